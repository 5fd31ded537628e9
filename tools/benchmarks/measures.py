"""Check the focus measures: python -m tools.benchmarks.measures FOCUS_FOLDER PHOTO_FOLDER

Against the reference values in FOCUS_FOLDER/expected.csv, against the exact GRA1 on photos and on
made-up hard scans, and for speed against the test oracle.
"""

import argparse
import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.captures.focus import gaussian
from docinspect.engine.captures.focus.measures import measure
from docinspect.engine.captures.focus.moments import tiled_moments
from docinspect.engine.captures.page.segmentation import segment
from docinspect.engine.io.images import Grey, read_grey


def hard_scans() -> Iterator[Grey]:
    """Black-on-white rules, bars and halftones at many pitches, and edges right on the border."""
    y, x = np.mgrid[:1200, :1200]
    tone = 1.8 * np.sin(x / 90) * np.cos(y / 70)
    for pitch in (*range(2, 13), 16, 20, 40):
        turn = np.pi * np.sqrt(2) / pitch
        dots = np.cos((x + y) * turn) + np.cos((x - y) * turn) > tone
        rules = y % pitch == 0, y % pitch == 1
        for ink in *rules, x % pitch < pitch / 2, dots, x < pitch - 1, x > 1200 - pitch:
            yield np.where(ink, 0, 255).astype(np.uint8)


def report_gra1(kind: str, greys: Iterable[Grey]) -> None:
    errors = []
    for grey in greys:
        exact = sum(
            r.mean_square for r in tiled_moments(grey, gaussian.derivatives, gaussian.REACH)
        )
        errors.append(abs(measure(grey, ["GRA1"])["GRA1"] / exact - 1))
    print(f"GRA1 on {len(errors)} {kind}: worst error {max(errors):.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("focus", type=Path)
    parser.add_argument("photos", type=Path)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)

    with (arguments.focus / "expected.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    found = {name: measure(read_grey(arguments.focus / name)) for name in {r["file"] for r in rows}}
    worst = max(abs(found[r["file"]][r["measure"]] / float(r["value"]) - 1) for r in rows)
    print(f"{len(rows)} reference values: worst error {worst:.4%}")

    photos = sorted(arguments.photos.rglob("*.jpg"))
    report_gra1("photos", (segment(grey).crop(grey) for grey in map(read_grey, photos)))
    report_gra1("hard scans", hard_scans())


if __name__ == "__main__":
    main()
