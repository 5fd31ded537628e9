"""The paper's description of an image, its most peculiar patterns, and its similarity."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from docinspect.engine.i18n import N_
from docinspect.engine.lettrines.zipf.patterns import Patterns

DEFAULT_CUT = 0.20
"""The paper's t: an image keeps the patterns that weigh more than this share of its heaviest."""


def inverse_frequencies(holders: np.ndarray, images: int) -> np.ndarray:
    """IDF, from how many images hold each pattern. One that no image holds weighs 0."""
    return np.log(np.where(holders > 0, images / np.maximum(holders, 1), 1))


def tfidf(patterns: Patterns, idf: np.ndarray) -> np.ndarray:
    """The weight of each of an image's patterns. `idf` holds one value for every pattern id."""
    frequencies = patterns.counts / max(int(patterns.counts.sum()), 1)
    return (frequencies * idf[patterns.ids]).astype(np.float32)


def peculiar(weights: np.ndarray, cut: float) -> np.ndarray:
    """Which patterns lie on the steep, left-hand part of an image's TF-IDF curve.

    `cut` is the paper's t, from 0 to 1. The result is positions in `weights`.
    """
    return np.flatnonzero(weights > cut * weights.max(initial=0))


@dataclass(frozen=True)
class Terms:
    """The three parts of the similarity between a query and each image."""

    length_ratio: np.ndarray
    """R_L: the shorter list of kept patterns, over the longer."""
    shared_ratio: np.ndarray
    """R_S: the patterns that both keep, over the longer list."""
    distance: np.ndarray
    """D: the mean difference in weight over the shared patterns; 1 where none is shared."""
    shared: np.ndarray
    """How many patterns both keep."""
    kept: int
    """How many patterns the query keeps."""

    def at(self, row: int) -> tuple[float, float, float]:
        return (
            float(self.length_ratio[row]),
            float(self.shared_ratio[row]),
            float(self.distance[row]),
        )


@dataclass(frozen=True)
class Formula:
    title: str
    score: Callable[[Terms], np.ndarray]
    """From 0 to 1, the higher the more alike."""


FORMULAS = {
    "product": Formula(
        N_("R_L × R_S × (1 − D)"),
        lambda terms: terms.length_ratio * terms.shared_ratio * (1 - terms.distance),
    ),
    "printed": Formula(
        N_("As printed: 1 − (1 − R_L × R_S) × D"),
        lambda terms: 1 - (1 - terms.length_ratio * terms.shared_ratio) * terms.distance,
    ),
}
