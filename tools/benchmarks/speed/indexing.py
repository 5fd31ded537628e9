"""Indexing and working on a collection of ordinary size, through the API and the command line."""

import statistics
from pathlib import Path

import cv2

import docinspect
from docinspect.engine.io import images
from docinspect.engine.lettrines.exchange.plates import PlateDesign, write_plate
from docinspect.engine.lettrines.records.block_search import update_blocks
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import command, say, seconds


def indexed(store: Path, folder: Path) -> float:
    def work() -> None:
        with docinspect.Collection(store, create=True) as collection:
            docinspect.index(collection, [folder])

    return seconds(work)


def measure(inputs: Inputs) -> None:
    cv2.setNumThreads(1)
    initials = inputs.initials()
    count, folder, store = len(initials), initials[0].parent, inputs.fresh("small.h5")
    indexed(inputs.fresh("warm.h5"), inputs.many("initials", initials, 20))
    first = statistics.median(indexed(inputs.fresh(store.name), folder) for _ in range(3))
    say(
        f"`index`, {count} initials, again with nothing changed",
        indexed(store, folder),
        "the first run",
        first,
        faster=True,
    )
    tenfold = indexed(inputs.fresh("tenfold.h5"), inputs.many("initials", initials, 10 * count))
    say(f"`index`, {10 * count:,} initials", tenfold, str(count), first)
    say(
        f"`index`, {count}, by the command line",
        command("index", folder, "--store", inputs.fresh("warm.h5")),
        "the API",
        first,
    )
    say("`search` in them, by the command line", command("search", initials[0], "--store", store))
    with docinspect.Collection(store) as collection:
        say(
            f"Finding the repeated blocks among {count}", seconds(lambda: update_blocks(collection))
        )
        say(
            "A PDF plate of 100",
            seconds(
                lambda: write_plate(
                    inputs.fresh("plate.pdf"), collection, range(100), PlateDesign()
                )
            ),
        )

    from tools.benchmarks import dinov2  # last, as PyTorch's threads would disturb the rest

    def embed(some: list[Path]) -> None:
        for path in some:
            dinov2.embed(images.read_picture(path).pixels)

    embed(initials[:3])
    sample = initials[:: count // 60]
    theirs = seconds(lambda: embed(sample), 3) / len(sample)
    say(
        "`index`, an initial, on 2 cores",
        first / count,
        "DINOv2-small in PyTorch",
        theirs,
        faster=True,
    )
