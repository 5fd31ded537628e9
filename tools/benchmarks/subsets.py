"""Time the subset search against a loop over subsets: python -m tools.benchmarks.subsets

The data is random and shaped like the paper's: 25 documents of 7 shots. The loop is timed on a
sample of the subsets, and scaled up.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from docinspect.engine.captures.calibration.subset_search import Pairing, search
from docinspect.engine.captures.focus.fusion import normalise
from docinspect.engine.captures.focus.measures import MEASURES

SHOTS = 7
SAMPLE = 2000
SUBSETS = 2 ** len(MEASURES) - 1


def made_up(documents: int) -> tuple[dict[str, np.ndarray], np.ndarray, list[list[int]]]:
    random = np.random.default_rng(0)
    truth = random.random(documents * SHOTS)
    values = {code: np.exp(truth + random.normal(0, 0.5, truth.size)) for code in MEASURES}
    return values, truth, np.arange(truth.size).reshape(documents, SHOTS).tolist()


def plain_loop(values: dict[str, np.ndarray], truth: np.ndarray, shots: list[list[int]]) -> float:
    scores = normalise(np.array(list(values.values())), "z-score")
    best = -1.0
    for mask in np.random.default_rng(0).integers(1, SUBSETS, SAMPLE):
        fused = scores[[bit for bit in range(len(scores)) if mask >> bit & 1]].min(axis=0)
        best = max(best, float(np.median([np.corrcoef(fused[s], truth[s])[0, 1] for s in shots])))
    return best


def timed(label: str, work: Callable[[], object], scale: float = 1) -> float:
    wall, core = time.perf_counter(), time.process_time()
    work()
    wall, core = scale * (time.perf_counter() - wall), scale * (time.process_time() - core)
    print(f"{label:<58}{wall:>10.1f} s{core:>10.1f} core-s", flush=True)
    return core


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for documents in 25, 143, 1430:
        values, truth, shots = made_up(documents)
        folds = [np.ravel(shots[fold::10]).tolist() for fold in range(10)]
        label = f"Up to 4 measures, 24 pairings, 10 folds, {truth.size:,} photos"
        timed(label, partial(search, values, truth, shots, folds))
    data = made_up(25)
    paper = [Pairing("z-score", "min")]
    fast = timed(
        f"All {SUBSETS:,} subsets, z-score and minimum, 175 photos",
        lambda: search(*data, largest=len(MEASURES), pairings=paper),
    )
    slow = timed("The same by a loop", lambda: plain_loop(*data), SUBSETS / SAMPLE)
    print(f"The search is {slow / fast:.0f} times faster, core for core.")


if __name__ == "__main__":
    main()
