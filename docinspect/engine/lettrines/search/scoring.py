"""How each ranking scores a collection against one example, and how several examples combine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.blocks.alignment import Alignment
from docinspect.engine.lettrines.blocks.matching import find_block
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import Lettrine
from docinspect.engine.lettrines.zipf.pattern_index import INDEXED_CUTS
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS, Terms, peculiar, tfidf
from docinspect.engine.workers import Job

FEW_PATTERNS = 5
"""With fewer patterns kept than this, Zipf's scores take only a handful of values."""

_ENOUGH_PATTERNS = 20  # what a lower cut aims to keep
_UNLIKE_WEIGHT = 0.5  # how hard an unwanted example pushes, against a wanted one's pull


@dataclass(frozen=True)
class Scope:
    """Where a query looks."""

    collection: Collection
    catalogue: Catalogue
    among: np.ndarray
    """Which rows may be found."""
    job: Job


@dataclass(frozen=True)
class Scores:
    """A score of up to 1 for every row, higher for the more alike, and what it rests on."""

    values: np.ndarray
    terms: Terms | None = None
    """For one example ranked by Zipf's patterns."""
    lower_cut: float | None = None
    """A cut t that would keep more of that example's patterns, if it keeps few."""
    alignments: Mapping[int, Alignment] | None = None
    """The rows verified to be the same block, for a ranking that verifies."""


def by_descriptor(name: str, scope: Scope, query: Lettrine) -> Scores:
    """The cosine between descriptors. The query's is rounded as the stored ones were."""
    vector = getattr(query.descriptors, name).astype(np.float16).astype(np.float32)
    vectors = scope.catalogue.vectors
    products = vectors[name] @ (vector / (np.linalg.norm(vector) or 1))
    return Scores(products / vectors.lengths[name])


def by_alignment(scope: Scope, query: Lettrine) -> Scores:
    rows, blocks = np.flatnonzero(scope.among), scope.catalogue.vectors["block"]

    def thumbnails(places: Sequence[int]) -> list[Grey]:
        return scope.collection.grey_thumbnails(rows[list(places)])

    values = np.zeros(len(blocks), np.float32)
    values[rows], verified = find_block(
        query.grey, blocks if scope.among.all() else blocks[rows], thumbnails, scope.job
    )
    return Scores(values, alignments={int(rows[place]): fit for place, fit in verified.items()})


def by_patterns(scope: Scope, query: Lettrine) -> Scores:
    settings = scope.catalogue.settings
    index = scope.collection.idf_cache.index(scope.catalogue, settings.cut, scope.job)
    terms = index.compare(query.patterns, settings.cut)
    is_thin = terms.kept < FEW_PATTERNS
    lower_cut = _lower_cut(tfidf(query.patterns, index.idf), settings.cut) if is_thin else None
    return Scores(FORMULAS[settings.formula].score(terms), terms, lower_cut)


def mean_of(like: Sequence[Scores], unlike: Sequence[Scores]) -> Scores:
    values = np.mean([each.values for each in like], axis=0)
    if unlike:
        distance = 1 - np.mean([each.values for each in unlike], axis=0)
        values = (values + _UNLIKE_WEIGHT * distance.clip(max=1)) / (1 + _UNLIKE_WEIGHT)
    return Scores(values)


def best_of(like: Sequence[Scores], unlike: Sequence[Scores]) -> Scores:
    """A block that matches any one example is a find, unless it also matches an unwanted one."""
    values = np.max([each.values for each in like], axis=0)
    alignments = {row: fit for each in like for row, fit in (each.alignments or {}).items()}
    for unwanted in unlike:
        for row in unwanted.alignments or ():
            values[row] = 0
            alignments.pop(row, None)
    return Scores(values, alignments=alignments)


def _lower_cut(weights: np.ndarray, cut: float) -> float | None:
    """The highest cut that keeps enough patterns, or else as many as any does; None if no more."""
    kept = {each: len(peculiar(weights, each)) for each in INDEXED_CUTS}
    wanted = min(_ENOUGH_PATTERNS, max(kept.values()))
    best = max(each for each in INDEXED_CUTS if kept[each] >= wanted)
    return best if wanted > len(peculiar(weights, cut)) else None
