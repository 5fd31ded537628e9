"""An inverted index: for each pattern, the images that keep it. One index serves every cut t.

A pattern's images are listed from those that keep it at the highest cut to those that keep it
only at the lowest. So at any cut, a query reads the start of a few lists and nothing else.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Self

import numpy as np

from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, Patterns
from docinspect.engine.lettrines.zipf.tfidf import Terms, peculiar, tfidf
from docinspect.engine.scipy_parts import scipy_part

INDEXED_CUTS = tuple(hundredths / 100 for hundredths in range(5, 96))
"""The values of t that the window offers. A lower one would make the index much larger."""
SEGMENT_IMAGES = 8_192
"""A change to one image rebuilds its segment. Larger ones rank faster, and rebuild more slowly."""

_ONE_SHARED = 128.0
"""Added for each shared pattern, so that one sum both counts them and adds up their differences.
It is above any sum of differences, since an image's weights add up to at most log(images)."""


@dataclass(frozen=True)
class Segment:
    """The index of up to `SEGMENT_IMAGES` images."""

    starts: np.ndarray
    """Where each list begins in `images` and `weights`: by pattern, then by falling cut."""
    lengths: np.ndarray
    """How many patterns each image keeps: a row for each cut, and a column for each image."""
    largest: np.ndarray
    """The greatest weight, as an array of one."""
    weights: np.ndarray
    images: np.ndarray

    @classmethod
    def build(cls, images: Iterable[Patterns], idf: np.ndarray, cuts: Sequence[float]) -> Self:
        """`cuts` are the values of t to serve, in rising order."""
        shares = np.array(cuts, np.float32)
        lists, weights, lengths = [np.empty(0, np.int32)], [np.empty(0, np.float32)], []
        for patterns in images:
            all_weights = tfidf(patterns, idf)
            kept = peculiar(all_weights, cuts[0])
            thresholds = shares * all_weights.max(initial=0)
            cuts_failed = len(cuts) - thresholds.searchsorted(all_weights[kept])
            lists.append(patterns.ids[kept] * np.int32(len(cuts)) + cuts_failed.astype(np.int32))
            weights.append(all_weights[kept])
            lengths.append(np.bincount(cuts_failed, minlength=len(cuts)).cumsum()[::-1])
        ends = np.cumsum([len(each) for each in lists], dtype=np.int32)
        sparse = scipy_part("sparse")
        by_list = sparse.csr_array(
            (np.concatenate(weights), np.concatenate(lists), ends),
            shape=(len(lengths), PATTERN_COUNT * len(cuts)),
        ).tocsc()
        return cls(
            by_list.indptr,
            np.ascontiguousarray(np.transpose(lengths), np.uint16),
            np.array([by_list.data.max(initial=0)]),
            by_list.data,
            by_list.indices.astype(np.uint16),
        )

    def sums(self, ids: np.ndarray, weights: np.ndarray, level: int) -> np.ndarray:
        """For each image, its differences from these patterns' weights, each plus `_ONE_SHARED`.

        `level` is the cut's position among those that the segment was built for.
        """
        levels, image_count = self.lengths.shape
        starts, stops = self.starts[ids * levels], self.starts[(ids + 1) * levels - level]
        runs = [slice(0), *map(slice, starts.tolist(), stops.tolist(), strict=False)]
        differences = np.concatenate([self.weights[run] for run in runs])
        differences -= weights.repeat(stops - starts)
        terms = np.add(np.abs(differences, out=differences), _ONE_SHARED, dtype=np.float64)
        images = np.concatenate([self.images[run] for run in runs], dtype=np.intp)
        return np.bincount(images, terms, image_count)


@dataclass(frozen=True)
class PatternIndex:
    idf: np.ndarray
    cuts: tuple[float, ...]
    segments: Sequence[Segment]

    @classmethod
    def build(
        cls, images: Iterable[Patterns], idf: np.ndarray, cuts: tuple[float, ...] = INDEXED_CUTS
    ) -> Self:
        parts = batched(images, SEGMENT_IMAGES, strict=False)
        return cls(idf, cuts, [Segment.build(part, idf, cuts) for part in parts])

    @property
    def largest(self) -> float:
        """The greatest weight in the collection."""
        return max(float(segment.largest[0]) for segment in self.segments)

    def compare(self, query: Patterns, cut: float) -> Terms:
        """The terms of a query's similarity to each image, at one of the index's `cuts`."""
        level, weights = self.cuts.index(cut), tfidf(query, self.idf)
        kept = peculiar(weights, cut)
        ids, weights = query.ids[kept].astype(np.intp), weights[kept]
        sums = np.concatenate([segment.sums(ids, weights, level) for segment in self.segments])
        counts = np.floor(sums / _ONE_SHARED)
        differences = (sums - counts * _ONE_SHARED).astype(np.float32)
        shared = counts.astype(np.float32)
        lengths = np.concatenate([each.lengths[level] for each in self.segments], dtype=np.float32)
        longer = np.maximum(lengths, max(len(kept), 1))
        distance = differences / (np.maximum(shared, 1) * (self.largest or 1))
        return Terms(
            np.minimum(lengths, len(kept)) / longer,
            shared / longer,
            np.where(shared > 0, np.minimum(distance, 1), 1),
            shared,
            len(kept),
        )
