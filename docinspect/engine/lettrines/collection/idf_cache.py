"""A collection's IDF and inverted index, worked out when first wanted and kept while they hold.

A collection of one segment is small enough to count again after every change. A larger one keeps
its IDF until many lettrines have changed, so that only their segments need rebuilding.
"""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.zipf.index_cache import IndexCache, name_for
from docinspect.engine.lettrines.zipf.pattern_index import (
    INDEXED_CUTS,
    SEGMENT_IMAGES,
    PatternIndex,
    Segment,
)
from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, Patterns
from docinspect.engine.lettrines.zipf.tfidf import inverse_frequencies
from docinspect.engine.workers import Job

_TOLERATED_CHANGE = 0.1
"""The share of a large collection that may change before its IDF is counted again.

Less keeps the IDF more exact, and rebuilds the index more often."""
_IDF_FILE = "idf"


@dataclass
class _Weighing:
    """The IDF for one state of a collection, and its index once that is wanted."""

    sources: object
    levels: str
    contents: np.ndarray
    idf: np.ndarray
    index: PatternIndex | None = None


class IdfCache:
    """`read` gives the patterns at some spans of the store."""

    def __init__(self, read: Callable[[np.ndarray], Iterator[Patterns]], store: Path) -> None:
        self._read = read
        self._store = store
        self._lock = threading.RLock()
        self._last: _Weighing | None = None

    def idf(self, catalogue: Catalogue, job: Job) -> np.ndarray:
        """One value for every pattern id."""
        return self._weighing(catalogue, job).idf

    def index(self, catalogue: Catalogue, cut: float, job: Job) -> PatternIndex:
        """An index of all rows that serves this cut. One serves all of `INDEXED_CUTS`."""
        with self._lock:
            weighing = self._weighing(catalogue, job)
            if weighing.index is None or cut not in weighing.index.cuts:
                if cut in INDEXED_CUTS and _is_large(catalogue):
                    weighing.index = self._cached_index(weighing, job)
                else:
                    images = self._patterns(weighing.contents, job, 0, len(catalogue))
                    cuts = INDEXED_CUTS if cut in INDEXED_CUTS else (cut,)
                    weighing.index = PatternIndex.build(images, weighing.idf, cuts)
            return weighing.index

    def prepare(self, catalogue: Catalogue, job: Job) -> None:
        """Bring a large collection's cached index up to date, so that no query has to."""
        if _is_large(catalogue):
            self.index(catalogue, INDEXED_CUTS[0], job)

    def _weighing(self, catalogue: Catalogue, job: Job) -> _Weighing:
        sources, levels = catalogue.sources, catalogue.settings.levels
        last = self._last
        if last and last.sources is sources and last.levels == levels:
            return last
        contents = _contents(catalogue)
        with self._lock:
            last = self._last
            if last and np.array_equal(last.contents, contents):
                self._last = _Weighing(sources, levels, contents, last.idf, last.index)
            else:
                weigh = self._cached_idf if _is_large(catalogue) else self._counted_idf
                self._last = _Weighing(sources, levels, contents, weigh(contents, job))
            return self._last

    def _counted_idf(self, contents: np.ndarray, job: Job) -> np.ndarray:
        holders = np.zeros(PATTERN_COUNT, int)
        for patterns in self._patterns(contents, job, 0, len(contents)):
            np.add.at(holders, patterns.ids, 1)
        return inverse_frequencies(holders, int(contents.any(axis=1).sum()))

    def _cached_idf(self, contents: np.ndarray, job: Job) -> np.ndarray:
        cache = IndexCache(self._store)
        saved = cache.load(_IDF_FILE)
        if saved and _share_changed(saved["contents"], contents) <= _TOLERATED_CHANGE:
            return saved["idf"].copy()
        del saved  # Windows replaces no file that is mapped
        idf = self._counted_idf(contents, job)
        cache.save(_IDF_FILE, {"idf": idf, "contents": contents})
        return idf

    def _cached_index(self, weighing: _Weighing, job: Job) -> PatternIndex:
        cache, total = IndexCache(self._store), len(weighing.contents)
        segments, names = [], {_IDF_FILE}
        for start in range(0, total, SEGMENT_IMAGES):
            contents = weighing.contents[start : start + SEGMENT_IMAGES]
            name = name_for(weighing.idf, contents)
            if (arrays := cache.load(name)) is None:
                images = self._patterns(contents, job, start, total)
                built = vars(Segment.build(images, weighing.idf, INDEXED_CUTS))
                cache.save(name, built)
                arrays = cache.load(name) or built
            segments.append(Segment(**arrays))
            names.add(name)
        cache.keep_only(names)
        return PatternIndex(weighing.idf, INDEXED_CUTS, segments)

    def _patterns(
        self, contents: np.ndarray, job: Job, first: int, total: int
    ) -> Iterator[Patterns]:
        for done, patterns in enumerate(self._read(contents[:, :2]), first):
            job.report(done, total)
            yield patterns


def _is_large(catalogue: Catalogue) -> bool:
    return len(catalogue) > SEGMENT_IMAGES


def _contents(catalogue: Catalogue) -> np.ndarray:
    """For each row, the span of its patterns and the start of its file's hash.

    They are zeros for a row that is not weighed: a removed one, or one whose patterns were counted
    under other grey levels.
    """
    sources = catalogue.sources
    records = sources.records
    weighed = sources.present & ~catalogue.has_other_levels
    hashes = records["hash"].astype("S8").view(np.int64)
    return np.column_stack([records["patterns"], hashes]) * weighed[:, None]


def _share_changed(then: np.ndarray, now: np.ndarray) -> float:
    """How many rows were added, removed or changed, as a share of those that were weighed then."""
    both = min(len(then), len(now))
    changed = (then[:both] != now[:both]).any(axis=1).sum() + abs(len(then) - len(now))
    return float(changed / max(then.any(axis=1).sum(), 1))
