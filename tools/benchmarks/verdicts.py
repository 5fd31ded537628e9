"""Measure accuracies, verdicts and defects: `python -m tools.benchmarks.verdicts FOLDER`."""

import argparse
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment import assess
from docinspect.engine.captures.correlation import agreement
from docinspect.engine.captures.defects import DEFECTS, where
from docinspect.engine.captures.verdict import Verdict
from docinspect.engine.tables import read_table
from tools.benchmarks.defect_cases import photo_with

POOR, GOOD = 0.7, 0.9


def score_folder(folder: Path) -> None:
    rows = read_table(folder / "labels.csv", ["file", "document", "accuracy"]).rows
    results = [assess(folder / row.cells["file"]) for row in rows]
    truth = np.array([float(row.cells["accuracy"]) for row in rows])
    verdicts = np.array([result.verdict for result in results])
    predicted = [result.accuracy or 0 for result in results]
    found = agreement(predicted, truth, [row.cells["document"] for row in rows])
    print(
        f"{folder.name}: pooled LCC {found.pooled_lcc:.3f}, median LCC per document "
        f"{found.median_lcc:.3f}, mean absolute error {found.mean_absolute_error:.3f}"
    )
    bands = {f"under {POOR}": truth < POOR, f"{GOOD} or more": truth >= GOOD, "all": truth >= 0}
    for name, band in bands.items():
        counts = ", ".join(f"{np.sum(verdicts[band] == each)} {each}" for each in Verdict)
        print(f"  {name} ({band.sum()}): {counts}")


def describe_folder(folder: Path) -> None:
    for row in read_table(folder / "index.csv", ["file"]).rows:
        result = assess(folder / row.cells["file"])
        findings = "; ".join(f"{each.defect} {where(each)}" for each in result.findings)
        print(row.cells["file"], result.verdict, result.accuracy, findings)


def score_defects(cases: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    outcomes = []
    for defect in [*DEFECTS, None] * cases:
        photo, truth = photo_with(defect, rng)
        outcomes.append((truth, set(assess(photo).defects)))
    for defect in DEFECTS:
        has, named = np.array([(defect in truth, defect in said) for truth, said in outcomes]).T
        print(f"{defect}: precision {has[named].mean():.2f}, recall {named[has].mean():.2f}")
    spotless = sum(not said for truth, said in outcomes if not truth)
    print(f"Sound photos with no defect named: {spotless} of {cases}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="holds series/, real/ and photos/")
    parser.add_argument("--cases", type=int, default=50, help="generated for each defect")
    parser.add_argument("--seed", type=int, default=11)
    arguments = parser.parse_args()
    if arguments.folder:
        score_folder(arguments.folder / "series")
        score_folder(arguments.folder / "real")
        describe_folder(arguments.folder / "photos")
    if arguments.cases:
        score_defects(arguments.cases, arguments.seed)


if __name__ == "__main__":
    main()
