"""How well scores agree with true OCR accuracies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

FEWEST_SHOTS = 3  # any two points lie on a line
FLAT = 1e-6
"""Values whose deviation is under this share of their size count as all equal."""


@dataclass(frozen=True)
class Agreement:
    """Each figure is None where it is undefined."""

    median_lcc: float | None
    median_srocc: float | None
    pooled_lcc: float | None
    pooled_srocc: float | None
    mean_absolute_error: float | None
    """Meaningful only where the scores are themselves accuracies."""


def agreement(scores: ArrayLike, truth: ArrayLike, documents: Sequence[str]) -> Agreement:
    """Compare within each document, as the paper does, and over all photos pooled."""
    scores, truth = np.asarray(scores, float), np.asarray(truth, float)
    groups = comparable_shots(truth, documents)

    def median(correlate: Callable[[ArrayLike, ArrayLike], float | None]) -> float | None:
        # A score that cannot tell a document's shots apart counts as 0 there, and is not skipped.
        found = [correlate(scores[shots], truth[shots]) or 0.0 for shots in groups]
        return float(np.median(found)) if found else None

    error = float(np.abs(scores - truth).mean()) if truth.size else None
    return Agreement(median(lcc), median(srocc), lcc(scores, truth), srocc(scores, truth), error)


def lcc(scores: ArrayLike, truth: ArrayLike) -> float | None:
    """Pearson's linear correlation."""
    if not varies(scores) or not varies(truth):
        return None
    return float(np.corrcoef(np.asarray(scores), np.asarray(truth))[0, 1])


def srocc(scores: ArrayLike, truth: ArrayLike) -> float | None:
    """Spearman's rank correlation. Ties share their mean rank."""
    return lcc(_ranks(scores), _ranks(truth))


def _ranks(values: ArrayLike) -> np.ndarray:
    _, places, counts = np.unique(np.asarray(values), return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def varies(values: ArrayLike) -> bool:
    values = np.asarray(values, float)
    return values.size > 1 and bool(values.std() > FLAT * np.sqrt(np.mean(values**2)))


def shots_by_document(documents: Sequence[str]) -> dict[str, list[int]]:
    """The positions of each named document's photos."""
    shots: dict[str, list[int]] = {}
    for position, document in enumerate(documents):
        if document:
            shots.setdefault(document, []).append(position)
    return shots


def comparable_shots(truth: np.ndarray, documents: Sequence[str]) -> list[list[int]]:
    """The photos of each document within which a correlation means something."""
    groups = shots_by_document(documents).values()
    return [shots for shots in groups if len(shots) >= FEWEST_SHOTS and varies(truth[shots])]
