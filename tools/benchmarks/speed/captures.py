"""Judging photos, through the API and the command line."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

import docinspect
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.export.reports import write_report
from docinspect.engine.captures.export.run import ExportRun
from docinspect.engine.captures.focus.measures import measure as take_measures
from docinspect.engine.captures.page.segmentation import segment
from docinspect.engine.io import images
from tests.engine.captures.focus import oracle
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import command, say, seconds


def papers_pipeline(path: Path) -> list[float]:
    """Its segmentation and its four measures, written the plain way."""
    grey = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    _, bright = cv2.threshold(cv2.medianBlur(grey, 31), 0, 255, cv2.THRESH_OTSU)
    regions = cv2.connectedComponentsWithStats(bright)[2][1:]
    x, y, width, height, _ = regions[regions[:, -1].argmax()]
    page = grey[y : y + height, x : x + width].astype(np.float64)
    bell = cv2.getGaussianKernel(15, 2.8)
    slope = bell * np.arange(-7, 8)[:, None]
    slope /= np.abs(slope).sum()
    across, down = (
        cv2.sepFilter2D(page, -1, *pair, borderType=cv2.BORDER_REPLICATE)
        for pair in ((slope, bell), (bell, slope))
    )
    dx, dy = (np.mean(np.diff(page, axis=axis) ** 2) for axis in (1, 0))
    return [np.mean(across**2 + down**2), dx + dy, dx, np.ptp(page)]


@contextmanager
def on_cores(cores: list[int]) -> Iterator[None]:
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    cv2.setNumThreads(len(cores))
    with threadpool_limits(len(cores)):
        yield
    os.sched_setaffinity(0, before)
    cv2.setNumThreads(len(before))


def beside(
    ours: Callable[[Path], object], paths: list[Path], repeats: int = 15
) -> tuple[float, float]:
    """Our time and that of decoding, taken in turns so that both meet the same noise."""

    def decode(path: Path) -> None:
        cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)

    times = [
        [[seconds(partial(work, path)) for work in (ours, decode)] for _ in range(repeats)]
        for path in paths
    ]
    return tuple(np.median(times, axis=1).mean(axis=0).tolist())


def measure(inputs: Inputs) -> None:
    photos, cores = inputs.photos(), sorted(os.sched_getaffinity(0))
    docinspect.assess(photos[0])
    for kind, paths in (("drawn", photos), ("real", inputs.real_photos())):
        if paths:
            weight = np.mean([path.stat().st_size for path in paths]) / 1e6
            ours, decoding = beside(docinspect.assess, paths)
            say(
                f"`assess`, {len(paths)} {kind} 12 MP JPEGs of {weight:.1f} MB",
                ours,
                "decoding to grey",
                decoding,
            )
            theirs = np.mean([seconds(partial(papers_pipeline, path)) for path in paths])
            say("the same", ours, "the paper's pipeline", theirs, faster=True)
            with on_cores(cores[:1]):
                ours, decoding = beside(docinspect.assess, paths)
            say(
                "the same on one core, as each photo of a batch has",
                ours,
                "decoding to grey",
                decoding,
            )
    for size in ((480, 640), (6120, 8160)):
        ours, decoding = beside(docinspect.assess, inputs.photos(size)[:1], 5)
        say(
            f"`assess`, {size[0] * size[1] / 1e6:.2g} MP",
            ours,
            "decoding to grey",
            decoding,
        )
    page = segment(grey := images.read_grey(photos[0])).crop(grey)
    say(
        "All 24 measures",
        seconds(lambda: take_measures(page), 3),
        "the test oracle",
        seconds(lambda: oracle.all_measures(page)),
        faster=True,
    )

    def batch(count: int) -> float:
        folder = inputs.many("batch", photos, count)
        return seconds(lambda: list(docinspect.assess_all([folder])))

    with on_cores(cores[:1]):
        alone = batch(200)
    with on_cores(cores[:2]):
        together = batch(200)
    say("200 photos on 2 cores", together, "on 1", alone, faster=True)
    say("the same", together, "20 photos", batch(20))
    say(
        "the same, by the command line",
        command("assess", inputs.many("batch", photos, 200), "--json"),
        "the API",
        together,
    )
    say("One photo, by the command line", command("assess", photos[0]))
    results = list(docinspect.assess_all([inputs.many("batch", photos, 20)]))
    say(
        "An HTML report of 20 photos",
        seconds(lambda: write_report(inputs.fresh("report.html"), results)),
    )
    passing = sum(result.passes for result in results)
    say(
        f"{passing} prepared pages as a PDF",
        seconds(lambda: ExportRun(Export(pages=inputs.fresh("pages.pdf")), results).write()),
    )
