"""Measure accuracies, verdicts and defects: `python -m tools.benchmarks.verdicts FOLDER`."""

import argparse
from dataclasses import asdict
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment.assess import assess
from docinspect.engine.captures.assessment.profile import default_profile
from docinspect.engine.captures.calibration.dataset import evaluate, read_known
from docinspect.engine.captures.calibration.ground_truth import from_table
from docinspect.engine.captures.legibility.defects import DEFECTS, where
from docinspect.engine.io.tables import read_table
from tools.benchmarks.defect_cases import photo_with


def score_folder(folder: Path) -> None:
    profile = default_profile()
    known, problems = read_known(from_table(folder / "labels.csv"), profile.measures)
    if problems:
        raise problems[0]
    found = evaluate(known, profile)
    figures = (f"{name} {x:.3f}" for name, x in asdict(found.predicted).items() if x is not None)
    print(f"{folder.name}:", ", ".join(figures))
    for band, counts in found.verdicts.items():
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
        print(f"  {band} ({sum(counts.values())}): {verdicts}")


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
