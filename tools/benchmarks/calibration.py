"""Does a calibrated profile do better on other documents than the shipped one?

python -m tools.benchmarks.calibration SERIES/labels.csv
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.calibration.calibrate import CalibrationSample, calibrate
from docinspect.engine.captures.calibration.correlation import lcc
from docinspect.engine.captures.calibration.ground_truth import from_table
from tools.training.profile import measure_pages


def pooled_lcc(profile: Profile, examples: Sequence[CalibrationSample]) -> float:
    scores = [profile.fuse(example.values) for example in examples]
    return lcc(scores, [example.truth for example in examples]) or 0.0


def compare(examples: Sequence[CalibrationSample], share: float, splits: int) -> None:
    """Calibrate on a share of the documents and score the rest, over random splits."""
    documents = sorted({example.document for example in examples})
    random, count = np.random.default_rng(0), round(share * len(documents))
    figures, fusions = [], Counter[str]()
    for _ in range(splits):
        chosen = set(random.choice(documents, count, replace=False))
        known = [example for example in examples if example.document in chosen]
        others = [example for example in examples if example.document not in chosen]
        result = calibrate(known, name="Trial", base=default_profile())
        fusions[result.profile.fusion + " of logarithms" * result.profile.logarithmic] += 1
        scored = [pooled_lcc(profile, others) for profile in (default_profile(), result.profile)]
        figures.append([*scored, result.kept.cross_validated_lcc])
    shipped, calibrated, promised = np.array(figures).T
    print(
        f"{count} of {len(documents)} documents: shipped {shipped.mean():.3f}, "
        f"calibrated {calibrated.mean():.3f} (its own estimate {promised.mean():.3f}), "
        f"higher in {(calibrated > shipped).sum()} of {splits} splits; kept {dict(fusions)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--splits", type=int, default=50)
    arguments = parser.parse_args()
    truths = from_table(arguments.table)
    examples = [
        CalibrationSample(values, None, truth.accuracy, truth.document)
        for truth, values in zip(truths, measure_pages(truths), strict=True)
    ]
    print("Mean pooled LCC on the documents left out")
    for share in 0.3, 0.5, 0.7:
        compare(examples, share, arguments.splits)


if __name__ == "__main__":
    main()
