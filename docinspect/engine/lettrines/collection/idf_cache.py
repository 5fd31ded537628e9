"""A collection's IDF and inverted index, worked out when first wanted and kept while they hold."""

import threading
from collections.abc import Callable, Iterator

import numpy as np

from docinspect.engine.lettrines.collection.catalogue import Catalogue, Sources
from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, Patterns
from docinspect.engine.lettrines.zipf.tfidf import PatternIndex, inverse_frequencies
from docinspect.engine.workers import Job


class IdfCache:
    def __init__(self, read: Callable[[np.ndarray], Iterator[Patterns]]) -> None:
        self._read = read
        self._lock = threading.RLock()
        self._holders = np.zeros(PATTERN_COUNT, int)
        self._counted = np.empty(
            (0, 2), int
        )  # the span of each row's patterns that `_holders` counts
        self._index: tuple[Sources, str, PatternIndex] | None = None

    def idf(self, catalogue: Catalogue, job: Job) -> np.ndarray:
        """Only what has changed since the last call is read."""
        spans = _spans(catalogue)
        with self._lock:
            more = max(len(spans) - len(self._counted), 0)
            self._counted = np.pad(self._counted, ((0, more), (0, 0)))
            wanted = np.pad(spans, ((0, len(self._counted) - len(spans)), (0, 0)))
            rows = np.flatnonzero((wanted != self._counted).any(axis=1))
            changes = zip(
                rows, self._read(self._counted[rows]), self._read(wanted[rows]), strict=True
            )
            for row, old, new in changes:
                job.check()
                self._holders[old.ids] -= 1
                self._holders[new.ids] += 1
                self._counted[row] = wanted[row]
            return inverse_frequencies(self._holders, int(_weighed(catalogue).sum()))

    def index(self, catalogue: Catalogue, cut: float, job: Job) -> PatternIndex:
        with self._lock:
            key = catalogue.sources, catalogue.settings.levels
            if not self._index or self._index[:2] != key or self._index[2].cut != cut:
                self._index = None
                idf = self.idf(catalogue, job)
                self._index = *key, PatternIndex.build(self._each(catalogue, job), idf, cut)
            return self._index[2]

    def _each(self, catalogue: Catalogue, job: Job) -> Iterator[Patterns]:
        for done, patterns in enumerate(self._read(_spans(catalogue))):
            job.report(done, len(catalogue))
            yield patterns


def _weighed(catalogue: Catalogue) -> np.ndarray:
    """Patterns counted under other grey levels are of another vocabulary until indexed again."""
    alike = catalogue.sources.records["levels"] == catalogue.settings.levels.encode()
    return catalogue.sources.present & alike


def _spans(catalogue: Catalogue) -> np.ndarray:
    return catalogue.sources.records["patterns"] * _weighed(catalogue)[:, None]
