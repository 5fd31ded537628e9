"""An image's two curves from Coustaty and Ogier's paper: sorted TF-IDF, and Zipf's law."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.io.tables import write_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.zipf.fit import ZipfFit, fit_zipf
from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, Patterns
from docinspect.engine.lettrines.zipf.tfidf import peculiar, tfidf
from docinspect.engine.workers import Job


@dataclass(frozen=True)
class Curves:
    patterns: np.ndarray
    """By descending weight."""
    weights: np.ndarray
    weighted: bool
    """False where no collection tells common patterns from rare, and the weights are TF alone."""
    zipf: ZipfFit

    def kept(self, cut: float) -> np.ndarray:
        """The patterns that weigh more than the share `cut` of the heaviest."""
        return self.patterns[peculiar(self.weights, cut)]


def curves(patterns: Patterns, collection: Collection | None, job: Job | None = None) -> Curves:
    """Weigh an image's patterns by a collection's IDF, or by their frequency alone."""
    idf = np.zeros(PATTERN_COUNT)
    if collection is not None:
        idf = collection.idf_cache.idf(collection.catalogue, job or Job())
    weights = tfidf(patterns, idf if idf.any() else idf + 1)
    order = np.argsort(-weights, kind="stable")
    return Curves(patterns.ids[order], weights[order], bool(idf.any()), fit_zipf(patterns.counts))


def write_curves(path: Path, named: Mapping[str, Curves]) -> None:
    """Both curves by rank. Each has its own order: `pattern` goes with `tfidf` alone."""
    rows: list[tuple[str | float, ...]] = []
    for name, each in named.items():
        columns = each.patterns.tolist(), each.weights.tolist(), each.zipf.occurrences.tolist()
        rows += [(name, rank, *cells) for rank, cells in enumerate(zip(*columns, strict=True), 1)]
    write_table(path, ("image", "rank", "pattern", "tfidf", "zipf_occurrences"), rows)
