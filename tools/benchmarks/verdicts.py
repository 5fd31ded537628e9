"""Measure the score, the verdicts and the defects: `python -m tools.benchmarks.verdicts FOLDER`."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import joblib
import numpy as np

from docinspect.engine.captures.assessment.assess import Assessment, assess
from docinspect.engine.captures.assessment.verdict import Verdict
from docinspect.engine.captures.legibility.defects import DEFECTS, where
from docinspect.engine.captures.preparation.render import prepare_page
from docinspect.engine.io import images
from docinspect.engine.io.tables import read_table
from docinspect.engine.ocr import ocr_accuracy
from tools.benchmarks.defect_cases import photo_with

_BAD, _GOOD = 0.8, 0.9  # true accuracies


@dataclass(frozen=True)
class Outcome:
    accuracy: float
    """What Tesseract read."""
    predicted: float
    is_accepted: bool


def outcomes_in(folder: Path, cache: joblib.Memory) -> Iterator[Outcome]:
    """OCR is run on the prepared page where there is a true text. Otherwise the table is used."""
    for row in read_table(folder / "labels.csv", ["file", "document"]).rows:
        pixels = images.read_picture(folder / row.cells["file"]).pixels
        result = assess(pixels)
        text = folder / "texts" / f"{row.cells['document']}.txt"
        if text.exists():
            language = row.cells.get("lang") or ("rus" if row.cells["kind"] == "form" else "eng")
            page = _as_exported(pixels, result)
            accuracy = cache.cache(ocr_accuracy)(page, text.read_text("utf-8"), language)
        else:
            accuracy = float(row.cells["accuracy"])
        yield Outcome(accuracy, result.accuracy or 0, result.verdict == Verdict.ACCEPT)


def _as_exported(pixels: images.Pixels, result: Assessment) -> images.Grey:
    assert result.reading.geometry
    page = prepare_page(pixels, result.reading.geometry)
    return images.to_grey(images.decode(images.encode(page, quality=90)))


def summarise(title: str, outcomes: list[Outcome]) -> None:
    true, predicted = np.array([(each.accuracy, each.predicted) for each in outcomes]).T
    is_accepted = np.array([each.is_accepted for each in outcomes])
    print(
        f"{title}, {len(true)} photos: LCC {np.corrcoef(true, predicted)[0, 1]:.3f},",
        f"mean absolute error {np.abs(true - predicted).mean():.3f};",
        f"{np.sum(true[is_accepted] < _BAD)} of {is_accepted.sum()} accepted read under {_BAD};",
        f"{is_accepted[true >= _GOOD].sum()} of {np.sum(true >= _GOOD)} that read {_GOOD} accepted",
    )


def describe_folder(folder: Path) -> None:
    for row in read_table(folder / "index.csv", ["file"]).rows:
        result = assess(folder / row.cells["file"])
        findings = "; ".join(f"{each.defect} {where(each)}" for each in result.findings)
        print(row.cells["file"], result.verdict, result.accuracy, findings)


def score_defects(cases: int, seed: int) -> None:
    """Only evident findings count: the others are offered as no more than the likeliest cause."""
    rng = np.random.default_rng(seed)
    outcomes = []
    for defect in [*DEFECTS, None] * cases:
        photo, truth = photo_with(defect, rng)
        findings = assess(photo).reading.legibility.findings
        outcomes.append((truth, {each.defect for each in findings if each.severity >= 1}))
    for defect in DEFECTS:
        has, named = np.array([(defect in truth, defect in said) for truth, said in outcomes]).T
        print(f"{defect}: precision {has[named].mean():.2f}, recall {named[has].mean():.2f}")
    spotless = sum(not said for truth, said in outcomes if not truth)
    print(f"Sound photos with no defect named: {spotless} of {cases}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="everyday, real, series and photos")
    parser.add_argument("--cache", type=Path, help="a folder that keeps what Tesseract read")
    parser.add_argument("--cases", type=int, default=25, help="drawn for each defect")
    parser.add_argument("--seed", type=int, default=12)
    arguments = parser.parse_args()
    if folder := arguments.folder:
        cache = joblib.Memory(arguments.cache, verbose=0)
        sets = {
            name: list(outcomes_in(folder / name, cache)) for name in ("everyday", "real", "series")
        }
        for name, outcomes in sets.items():
            summarise(name, outcomes)
        summarise("everyday and real", sets["everyday"] + sets["real"])
        describe_folder(folder / "photos")
    if arguments.cases:
        score_defects(arguments.cases, arguments.seed)


if __name__ == "__main__":
    main()
