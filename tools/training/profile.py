"""Rebuild the shipped profile: python -m tools.training.profile SERIES/labels.csv

Only the measures' statistics come from the photos. The choice of measures is the paper's.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment.profile import FORMAT, SHIPPED, VERSION, Profile
from docinspect.engine.captures.calibration.ground_truth import Truth, from_table
from docinspect.engine.captures.focus.fusion import Statistics
from docinspect.engine.captures.focus.measures import MEASURES, measure
from docinspect.engine.captures.page.segmentation import segment
from docinspect.engine.io.images import read_grey
from docinspect.engine.workers import parallel_map
from tools.training import MODELS


def measure_pages(truths: Sequence[Truth]) -> list[dict[str, float]]:
    """All 24 measures of each photo's segmented page."""

    def measure_page(truth: Truth) -> dict[str, float]:
        grey = read_grey(truth.path, truth.page)
        return measure(segment(grey).crop(grey))

    return list(parallel_map(measure_page, truths))


def paper_profile(pages: Sequence[dict[str, float]]) -> Profile:
    return Profile(
        format=FORMAT,
        version=VERSION,
        name="Default",
        measures=("GRA1", "GRA2", "GRA4", "STA8"),
        normalisation="z-score",
        fusion="min",
        statistics={code: Statistics.of(np.array([p[code] for p in pages])) for code in MEASURES},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    pages = measure_pages(from_table(parser.parse_args().table))
    fields = paper_profile(pages).model_dump_json(indent=2, exclude_unset=True)
    (MODELS / SHIPPED).write_text(fields + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
