"""The paper's experiment: every subset of the measures, under each normalisation and fusion.

A subset is a bit mask. Thousands are fused at once from tables of partial results, one table for
each byte of the mask, and correlated with the truth through three sparse matrix products.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from docinspect.engine.captures.calibration.correlation import FLAT
from docinspect.engine.captures.focus.fusion import NORMALISATIONS, PLAIN_FUSIONS, normalise
from docinspect.engine.scipy_parts import scipy_part
from docinspect.engine.workers import Job, parallel_map


class Pairing(NamedTuple):
    normalisation: str
    fusion: str


PAIRINGS = tuple(Pairing(*keys) for keys in product(NORMALISATIONS, PLAIN_FUSIONS))

type _Fuse = Callable[[np.ndarray], np.ndarray]
"""From the masks of some subsets of one size to their scores, of shape (photos, subsets)."""

_REDUCTIONS: dict[str, tuple[np.ufunc, float]] = {
    "max": (np.maximum, -np.inf),
    "min": (np.minimum, np.inf),
    "sum": (np.add, 0.0),
    "product": (np.multiply, 1.0),
}
_CORRELATES_AS = {"mean": "sum"}
_BLOCK = 50_000  # scores held at once, to stay in cache
_NARROWEST_BLOCK = 32
_TASK = 8_000_000  # scores between two chances to cancel
_DECIMALS = 9  # correlations that agree this far are a tie, which the smaller subset wins


@dataclass(frozen=True)
class Best:
    measures: tuple[str, ...]
    lcc: float


@dataclass(frozen=True)
class BestSubset:
    by_document: Best | None
    """The best median of the documents' LCCs, if there are any documents."""
    pooled: Best
    without_fold: tuple[Best, ...]
    """For each fold, the best pooled LCC on all the other photos."""


def search(
    values: Mapping[str, np.ndarray],
    truth: np.ndarray,
    documents: Sequence[Sequence[int]] = (),
    folds: Sequence[Sequence[int]] = (),
    *,
    largest: int = 4,
    pairings: Iterable[Pairing] = PAIRINGS,
    job: Job | None = None,
) -> dict[Pairing, BestSubset]:
    """Find each pairing's best subsets of up to `largest` measures.

    `values` holds each measure's raw value for every photo. `documents` and `folds` hold
    positions of photos, and the folds, if any, cover each photo once. An undefined LCC counts as 0.
    """
    codes, table = list(values), np.array(list(values.values()), float)
    twins = {
        Pairing(key, fusion): Pairing(key, _CORRELATES_AS.get(fusion, fusion))
        for key, fusion in pairings
    }
    correlate = _Correlator(truth, documents, folds or [range(len(truth))])
    width = max(_NARROWEST_BLOCK, _BLOCK // len(truth))
    step = max(width, _TASK // len(truth))
    runs = [run for masks in _masks_by_size(len(codes), largest) for run in _cut(masks, step)]
    tasks = list(product(dict.fromkeys(twins.values()), runs))

    @lru_cache(maxsize=2)
    def fuser(pairing: Pairing) -> _Fuse:
        scores = normalise(table, pairing.normalisation)
        if pairing.fusion == "median":
            return _median(scores)
        return _reducing(scores, *_REDUCTIONS[pairing.fusion])

    def best_of(task: tuple[Pairing, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        fuse, masks = fuser(task[0]), task[1]
        figures = np.hstack([correlate(fuse(block)) for block in _cut(masks, width)])
        figures = figures.round(_DECIMALS)
        return figures.max(axis=1), masks[figures.argmax(axis=1)]

    leaders: dict[Pairing, tuple[np.ndarray, np.ndarray]] = {}
    for (pairing, _), (figures, masks) in zip(
        tasks, parallel_map(best_of, tasks, job), strict=True
    ):
        record, holders = leaders.setdefault(pairing, (figures, masks))
        better = figures > record
        record[better], holders[better] = figures[better], masks[better]

    def found(pairing: Pairing) -> BestSubset:
        by_document, pooled, *others = (
            Best(tuple(code for bit, code in enumerate(codes) if mask >> bit & 1), float(figure))
            for figure, mask in zip(*leaders[pairing], strict=True)
        )
        return BestSubset(by_document if documents else None, pooled, tuple(others[: len(folds)]))

    return {pairing: found(twin) for pairing, twin in twins.items()}


def _masks_by_size(count: int, largest: int) -> list[np.ndarray]:
    """For each size from 1 up, the masks of that many bits, in rising order."""
    sizes = [np.zeros(1, np.uint32)]
    for _ in range(min(largest, count)):
        smaller = sizes[-1]
        tops = (np.uint32(1 << bit) for bit in range(count))
        sizes.append(np.concatenate([smaller[: smaller.searchsorted(top)] | top for top in tops]))
    return sizes[1:]


def _cut(masks: np.ndarray, length: int) -> list[np.ndarray]:
    return [masks[start : start + length] for start in range(0, len(masks), length)]


def _reducing(scores: np.ndarray, combine: np.ufunc, neutral: float) -> _Fuse:
    """Fuse by an operation for which order and grouping do not matter."""
    tables = []
    for first in range(0, len(scores), 8):
        table = np.full((scores.shape[1], 1), neutral, scores.dtype)
        for row in scores[first : first + 8]:
            table = np.hstack([table, combine(table, row[:, None])])
        tables.append(table)

    def fuse(masks: np.ndarray) -> np.ndarray:
        fused, *others = (
            table.take(masks >> 8 * byte & 255, axis=1, mode="wrap")
            for byte, table in enumerate(tables)
        )
        for other in others:
            combine(fused, other, out=fused)
        return fused

    return fuse


def _median(scores: np.ndarray) -> _Fuse:
    """Renumber a mask's bits by each photo's own ranking of the measures: no sorting is left."""
    ranks = scores.argsort(axis=0).argsort(axis=0)
    ranked = _reducing((1 << ranks).astype(np.uint32), np.bitwise_or, 0)
    ordered = np.sort(scores.T, axis=1).ravel()
    starts = np.arange(0, scores.size, len(scores))[:, None]

    def lowest(bits: np.ndarray) -> np.ndarray:
        return ordered.take(starts + np.bitwise_count(~bits & (bits - 1)))

    def fuse(masks: np.ndarray) -> np.ndarray:
        size, bits = int(masks[0]).bit_count(), ranked(masks)
        for _ in range((size - 1) // 2):
            bits &= bits - 1  # drops the lowest
        return lowest(bits) if size % 2 else (lowest(bits) + lowest(bits & (bits - 1))) / 2

    return fuse


class _Correlator:
    """Gives each subset's median LCC by document, its pooled LCC, then that without each fold."""

    def __init__(
        self, truth: np.ndarray, documents: Sequence[Sequence[int]], folds: Sequence[Sequence[int]]
    ) -> None:
        groups = [*documents, *folds]
        photos = np.concatenate(groups)
        starts = np.cumsum([0, *map(len, groups)])
        shape = len(groups), len(truth)
        sparse = scipy_part("sparse")
        self._members = sparse.csr_array((np.ones(len(photos)), photos, starts), shape)
        self._weighted = sparse.csr_array((truth[photos].astype(float), photos, starts), shape)
        self._documents = len(documents)
        self._pools = np.vstack([np.ones(len(folds)), 1 - np.eye(len(folds))])
        column = truth[:, None]
        self._counts = np.maximum(self._sums(self._members, np.ones_like(column)), 1)
        total = self._sums(self._members, column)
        self._truth_means = total / self._counts
        self._truth_spreads = self._spreads(total, self._sums(self._weighted, column))

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        total = self._sums(self._members, scores)
        products = self._sums(self._weighted, scores) - total * self._truth_means
        spreads = self._spreads(total, self._sums(self._members, np.square(scores, out=scores)))
        figures = products / np.sqrt(spreads * self._truth_spreads)
        count = self._documents
        if not count:
            return np.vstack([figures[:1], figures])
        ordered = np.sort(np.ascontiguousarray(figures[:count].T))  # far faster than np.median
        return np.vstack(
            [(ordered[:, (count - 1) // 2] + ordered[:, count // 2]) / 2, figures[count:]]
        )

    def _sums(self, groups: Any, values: np.ndarray) -> np.ndarray:
        """Sum over each document, over all photos, and over all but each fold."""
        sums = groups @ values
        return np.vstack([sums[: self._documents], self._pools @ sums[self._documents :]])

    def _spreads(self, total: np.ndarray, squares: np.ndarray) -> np.ndarray:
        """Sums of squared deviations. Infinite for flat values, which makes their LCC 0."""
        spreads = squares - total * total / self._counts
        spreads[spreads <= FLAT**2 * squares] = np.inf
        return spreads
