"""The paper's description of an image, its most peculiar patterns, and its similarity."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from docinspect.engine.i18n import N_
from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, Patterns

DEFAULT_CUT = 0.20


def inverse_frequencies(holders: np.ndarray, images: int) -> np.ndarray:
    """IDF, from how many images hold each pattern. One that no image holds weighs 0."""
    return np.log(np.where(holders > 0, images / np.maximum(holders, 1), 1))


def tfidf(patterns: Patterns, idf: np.ndarray) -> np.ndarray:
    """The weight of each of an image's patterns."""
    frequencies = patterns.counts / max(int(patterns.counts.sum()), 1)
    return (frequencies * idf[patterns.ids]).astype(np.float32)


def peculiar(weights: np.ndarray, cut: float) -> np.ndarray:
    """Which patterns lie on the steep, left-hand part of an image's TF-IDF curve."""
    return np.flatnonzero(weights > cut * weights.max(initial=0))


@dataclass(frozen=True)
class Terms:
    """The three parts of the similarity between a query and each image."""

    length_ratio: np.ndarray
    """R_L"""
    shared_ratio: np.ndarray
    """R_S"""
    distance: np.ndarray
    """D, which is 1 where no pattern is shared."""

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
        lambda t: t.length_ratio * t.shared_ratio * (1 - t.distance),
    ),
    "printed": Formula(
        N_("As printed: 1 − (1 − R_L × R_S) × D"),
        lambda t: 1 - (1 - t.length_ratio * t.shared_ratio) * t.distance,
    ),
}


@dataclass(frozen=True)
class PatternIndex:
    """For each pattern, the images that keep it: a query touches only what it shares."""

    idf: np.ndarray
    cut: float
    lengths: np.ndarray
    """How many patterns each image keeps."""
    starts: np.ndarray
    """Where each pattern's run begins in `rows` and `weights`."""
    rows: np.ndarray
    weights: np.ndarray
    largest: float

    @classmethod
    def build(cls, images: Iterable[Patterns], idf: np.ndarray, cut: float) -> Self:
        # Typed arrays grow in place, with no second copy and no long call that holds the GIL.
        ids, weights, kept_counts = array("H"), array("f"), array("i")
        for patterns in images:
            all_weights = tfidf(patterns, idf)
            kept = peculiar(all_weights, cut)
            ids.frombytes(patterns.ids[kept].tobytes())
            weights.frombytes(all_weights[kept].tobytes())
            kept_counts.append(len(kept))
        flat_ids, flat_weights, lengths = map(np.asarray, (ids, weights, kept_counts))
        order = np.argsort(flat_ids, kind="stable")
        starts = np.searchsorted(flat_ids[order], np.arange(PATTERN_COUNT + 1, dtype=np.uint16))
        rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[order]
        largest = float(flat_weights.max(initial=0))
        return cls(idf, cut, lengths.astype(np.float32), starts, rows, flat_weights[order], largest)

    def compare(self, query: Patterns) -> Terms:
        weights = tfidf(query, self.idf)
        kept = peculiar(weights, self.cut)
        # One scatter gathers both sums: the real part counts, the imaginary part adds differences.
        sums = np.zeros(len(self.lengths), np.complex64)
        for pattern, weight in zip(query.ids[kept].tolist(), weights[kept], strict=True):
            run = slice(self.starts[pattern], self.starts[pattern + 1])
            terms = np.ones(run.stop - run.start, np.complex64)
            np.abs(self.weights[run] - weight, out=terms.imag)
            np.add.at(sums, self.rows[run], terms)
        shared, differences = sums.real, sums.imag
        longer = np.maximum(self.lengths, max(len(kept), 1))
        distance = differences / (np.maximum(shared, 1) * (self.largest or 1))
        return Terms(
            np.minimum(self.lengths, len(kept)) / longer,
            shared / longer,
            np.where(shared > 0, np.minimum(distance, 1), 1),
        )
