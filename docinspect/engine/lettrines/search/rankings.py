"""The ways to rank a collection against a query."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import overload

import numpy as np

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import N_
from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.blocks.alignment import Alignment
from docinspect.engine.lettrines.blocks.matching import find_block
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import Lettrine, read_lettrine
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS, Terms
from docinspect.engine.workers import Job

DEFAULT_RANKING = "style"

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
    """A score for every row, higher for the more alike, and what it rests on."""

    values: np.ndarray
    terms: Terms | None = None
    alignments: Mapping[int, Alignment] | None = None
    """The rows verified to be the same block, for a ranking that verifies."""


def _mean(like: Sequence[Scores], unlike: Sequence[Scores]) -> Scores:
    values = np.mean([each.values for each in like], axis=0)
    if unlike:
        distance = 1 - np.mean([each.values for each in unlike], axis=0)
        values = (values + _UNLIKE_WEIGHT * distance.clip(max=1)) / (1 + _UNLIKE_WEIGHT)
    return Scores(values)


def _any(like: Sequence[Scores], unlike: Sequence[Scores]) -> Scores:
    """A block that matches any one example is a find, unless it also matches an unwanted one."""
    values = np.max([each.values for each in like], axis=0)
    alignments = {row: fit for each in like for row, fit in (each.alignments or {}).items()}
    for row in (row for each in unlike for row in each.alignments or ()):
        values[row] = 0
        alignments.pop(row, None)
    return Scores(values, alignments=alignments)


def _cosine(descriptor: str, scope: Scope, query: Lettrine) -> Scores:
    vector = getattr(query.descriptors, descriptor).astype(np.float16).astype(np.float32)
    vectors = scope.catalogue.vectors
    products = vectors[descriptor] @ (vector / (np.linalg.norm(vector) or 1))
    return Scores(products / vectors.lengths[descriptor])


def _block(scope: Scope, query: Lettrine) -> Scores:
    rows, blocks = np.flatnonzero(scope.among), scope.catalogue.vectors["block"]

    def thumbnails(places: Sequence[int]) -> list[Grey]:
        return scope.collection.grey_thumbnails(rows[list(places)])

    values = np.zeros(len(blocks), np.float32)
    values[rows], verified = find_block(
        query.grey, blocks if scope.among.all() else blocks[rows], thumbnails, scope.job
    )
    return Scores(values, alignments={int(rows[place]): fit for place, fit in verified.items()})


def _zipf(scope: Scope, query: Lettrine) -> Scores:
    settings = scope.catalogue.settings
    terms = scope.collection.idf_cache.index(scope.catalogue, settings.cut, scope.job).compare(
        query.patterns, settings.cut
    )
    return Scores(FORMULAS[settings.formula].score(terms), terms)


@dataclass(frozen=True)
class Ranking:
    title: str
    question: str
    score: Callable[[Scope, Lettrine], Scores]
    combine: Callable[[Sequence[Scores], Sequence[Scores]], Scores] = _mean


RANKINGS = {
    "style": Ranking(
        N_("Style"),
        N_("The same kind of ground, whatever the letter or the book"),
        partial(_cosine, "style"),
    ),
    "look": Ranking(
        N_("Look"),
        N_("The closest in manner: finds the rest of an alphabet, and suits any graphic"),
        partial(_cosine, "look"),
    ),
    "block": Ranking(
        N_("Block"),
        N_("Other impressions of the same woodblock, verified line by line"),
        _block,
        _any,
    ),
    "zipf": Ranking(
        N_("Zipf"),
        N_("The paper's method: the same peculiar 3×3 patterns"),
        _zipf,
    ),
}


@dataclass(frozen=True)
class Hit:
    row: int
    path: Path
    box: tuple[int, int, int, int] | None
    """Where a cut lies on its page: x, y, width and height."""
    score: float
    same_block: bool | None
    """None unless the ranking verifies."""
    alignment: Alignment | None
    terms: tuple[float, float, float] | None
    """R_L, R_S and D, for one example ranked by `zipf`."""


@dataclass(frozen=True)
class Results:
    """Hits, the best first."""

    rows: np.ndarray
    scores: Scores = field(repr=False)
    catalogue: Catalogue = field(repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Hit]:
        return map(self._hit, range(len(self)))

    @overload
    def __getitem__(self, rank: int) -> Hit: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Hit]: ...
    def __getitem__(self, rank: int | slice) -> Hit | list[Hit]:
        return (
            [self._hit(each) for each in range(len(self))[rank]]
            if isinstance(rank, slice)
            else self._hit(rank)
        )

    def _hit(self, rank: int) -> Hit:
        row, sources = int(self.rows[rank]), self.catalogue.sources
        terms, alignments = self.scores.terms, self.scores.alignments
        return Hit(
            row,
            sources.path(row),
            sources.box_in_pixels(row) if sources.fragment(row) else None,
            min(float(self.scores.values[row]), 1),
            None if alignments is None else row in alignments,
            (alignments or {}).get(row),
            terms.at(row) if terms else None,
        )


QueryInput = Lettrine | str | Path


def search(
    collection: Collection,
    *like: QueryInput,
    unlike: QueryInput | Sequence[QueryInput] = (),
    by: str = DEFAULT_RANKING,
    top: int = 10,
    among: np.ndarray | None = None,
    catalogue: Catalogue | None = None,
    job: Job | None = None,
) -> Results:
    """Rank a collection against one or more images. `among` marks the rows that may be found.

    `catalogue` stands in for the collection's latest, to rank under other settings.
    """
    if by not in RANKINGS or not like or top < 1:
        raise DocinspectError(
            f"Give an image, a `top` of 1 or more, and a ranking: {', '.join(RANKINGS)}."
        )
    catalogue = collection.catalogue if catalogue is None else catalogue
    among = catalogue.sources.present if among is None else among
    scope = Scope(collection, catalogue, among, job or Job())
    ranking, levels = RANKINGS[by], catalogue.settings.levels
    wanted, unwanted = (
        [
            each if isinstance(each, Lettrine) else read_lettrine(Path(each), levels=levels)
            for each in examples
        ]
        for examples in (like, [unlike] if isinstance(unlike, QueryInput) else unlike)
    )
    if not among.any():
        return Results(np.empty(0, int), Scores(np.empty(0)), catalogue)
    scored = [ranking.score(scope, lettrine) for lettrine in wanted + unwanted]
    scores = (
        scored[0] if len(scored) == 1 else ranking.combine(scored[: len(like)], scored[len(like) :])
    )
    return Results(_best(scores.values, among, top), scores, catalogue)


def _best(values: np.ndarray, among: np.ndarray, top: int) -> np.ndarray:
    """The top rows; among equals, those indexed first."""
    values = np.where(among, values, -np.inf)
    least = np.partition(values, -top)[-top] if top < len(values) else -np.inf
    rows = np.flatnonzero((values >= least) & among)
    return rows[np.argsort(-values[rows], kind="stable")[:top]]
