"""Score page outlines against labelled corners: `python -m tools.benchmarks.outlines FOLDER`."""

import argparse
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.captures.page.outline import find_outline, whole_frame
from docinspect.engine.captures.page.quadrilaterals import area, shared_area
from docinspect.engine.captures.page.segmentation import segment
from docinspect.engine.io.images import Grey, read_grey
from docinspect.engine.io.tables import read_table
from docinspect.samples.camera import perspective

COORDINATES = [f"{corner}_{axis}" for corner in ("tl", "tr", "br", "bl") for axis in "xy"]
TRIM = 0.96


def iou(corners: ArrayLike, truth: np.ndarray) -> float:
    found = np.asarray(corners)
    shared = shared_area(found, truth)
    return shared / (area(found) + area(truth) - shared)


def papers_box(grey: Grey) -> np.ndarray:
    left, top, width, height = segment(grey).box
    return np.add(whole_frame((width, height)).corners, (left, top))


FINDERS = {"Outline": lambda grey: find_outline(grey).corners, "Paper's box": papers_box}


def as_scan(grey: Grey, truth: np.ndarray) -> Grey:
    """The page alone, trimmed of its edges, so that any outline found in it is a false one."""
    centre = truth.mean(axis=0)
    corners = centre + TRIM * (truth - centre)
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1).astype(int).tolist()
    matrix = np.linalg.inv(perspective((width, height), corners))
    return cv2.warpPerspective(grey, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def report_photos(folder: Path) -> None:
    scores: dict[str, list[float]] = {name: [] for name in FINDERS}
    kept_whole = []
    for row in read_table(folder / "labels.csv", ["file", *COORDINATES]).rows:
        grey = read_grey(folder / row.cells["file"])
        truth = np.array([float(row.cells[name]) for name in COORDINATES]).reshape(4, 2)
        for name, finder in FINDERS.items():
            scores[name].append(iou(finder(grey), truth))
        kept_whole.append(not find_outline(as_scan(grey, truth)).found)
        print(*(f"{each[-1]:.3f}" for each in scores.values()), row.cells["file"])
    for name, values in scores.items():
        print(
            f"{name}: mean IoU {np.mean(values):.3f}, median {np.median(values):.3f}, "
            f"least {min(values):.3f}, {np.sum(np.array(values) >= 0.9)} of {len(values)} over 0.9"
        )
    print(f"Pages cropped to fill the frame: {sum(kept_whole)} of {len(kept_whole)} kept whole")


def report_scans(count: int) -> None:
    """These pages come from the legibility model's renderer, which the outline never saw."""
    from tools.training.captures.pages import random_page

    rng = np.random.default_rng(5)
    kept_whole = sum(not find_outline(random_page(rng, 700).pixels).found for _ in range(count))
    print(f"Rendered pages: {kept_whole} of {count} kept whole")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="photos, and labels.csv with their corners")
    parser.add_argument("--scans", type=int, default=0, help="also try so many rendered pages")
    arguments = parser.parse_args()
    report_photos(arguments.folder)
    if arguments.scans:
        report_scans(arguments.scans)


if __name__ == "__main__":
    main()
