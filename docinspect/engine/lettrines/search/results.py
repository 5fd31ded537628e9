"""What a search found, and how to say so honestly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import overload

import numpy as np

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.blocks.alignment import Alignment
from docinspect.engine.lettrines.collection.catalogue import Catalogue, Relation, ordered
from docinspect.engine.lettrines.features.extract import Lettrine
from docinspect.engine.lettrines.records.blocks import blocks_of
from docinspect.engine.lettrines.search.scoring import Scope, Scores, mean_of
from docinspect.engine.lettrines.search.sorting import Group


@dataclass(frozen=True)
class Ranking:
    """One way to rank a collection. Its texts are marked with `N_`."""

    title: str
    question: str
    score: Callable[[Scope, Lettrine], Scores]
    words: Callable[[Results, int], str]
    """Puts a row's score in a few words, since scores of different rankings cannot be compared."""
    headline: Callable[[Results], str] = lambda results: ""
    """What must be read before the hits, if anything."""
    combine: Callable[[Sequence[Scores], Sequence[Scores]], Scores] = mean_of
    """Makes one score of the wanted and the unwanted examples' scores."""
    verifies: bool = False
    """Whether it says yes or no to "the same block?". That takes about a second a query."""
    is_learned: bool = True
    """Whether it rests on the shipped model."""


@dataclass(frozen=True)
class Hit:
    row: int
    path: Path
    page: int
    box: tuple[int, int, int, int] | None
    """Where a cut lies on its page: x, y, width and height in pixels."""
    score: float
    words: str
    same_block: bool | None
    """None unless the ranking verifies. What the user has recorded overrules the verification."""
    relation: Relation | None
    alignment: Alignment | None
    terms: tuple[float, float, float] | None
    """R_L, R_S and D, for one example ranked by `zipf`."""


@dataclass
class Results:
    """Hits, the best first. In a ranking that verifies, the same block comes before all else."""

    ranking: Ranking = field(repr=False)
    scores: Scores = field(repr=False)
    catalogue: Catalogue = field(repr=False)
    among: np.ndarray = field(repr=False)
    top: int = field(repr=False)
    asked: frozenset[int] = frozenset()
    """The rows of the wanted examples that are themselves in the collection."""
    rows: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        values = self.scores.values
        self._relations = _relations(self.catalogue, self.asked, self.scores.alignments or {})
        self.same_block_rows = {
            row
            for row, relation in self._relations.items()
            # An unwanted example's block scores 0, and so does a row that was filtered out.
            if self.ranking.verifies and relation == Relation.SAME and values[row] > 0
        }
        if self.same_block_rows:
            values = values.copy()
            values[list(self.same_block_rows)] += 1
        self.rows = _best(values, self.among, self.top)

    def with_catalogue(self, catalogue: Catalogue) -> Results:
        """The same scores, under the pairs that have been recorded since."""
        return Results(self.ranking, self.scores, catalogue, self.among, self.top, self.asked)

    @property
    def headline(self) -> str:
        return self.ranking.headline(self) if len(self) else ""

    @property
    def lower_cut(self) -> float | None:
        return self.scores.lower_cut

    @property
    def groups(self) -> list[Group]:
        """The rows under their headings, in order."""
        if not self.ranking.verifies:
            return [Group("", self.rows)]
        same, alike = np.split(self.rows, [len(self.same_block_rows)])
        title = tr("Same block") if self.same_block_rows - self.asked else tr("The query itself")
        groups = Group(title, same), Group(tr("Look-alikes, not shown to be the same block"), alike)
        return [group for group in groups if len(group.rows)]

    def relation(self, row: int) -> Relation | None:
        """To the query: as the user recorded it, or else as it was verified."""
        return self._relations.get(row)

    def words(self, row: int) -> str:
        return self.ranking.words(self, row)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Hit]:
        return map(self._hit, self.rows.tolist())

    @overload
    def __getitem__(self, rank: int) -> Hit: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Hit]: ...
    def __getitem__(self, rank: int | slice) -> Hit | list[Hit]:
        if isinstance(rank, slice):
            return [self._hit(row) for row in self.rows[rank].tolist()]
        return self._hit(int(self.rows[rank]))

    def _hit(self, row: int) -> Hit:
        sources, terms = self.catalogue.sources, self.scores.terms
        return Hit(
            row=row,
            path=sources.path(row),
            page=sources.page(row).page,
            box=sources.box_in_pixels(row) if sources.is_cut[row] else None,
            score=min(float(self.scores.values[row]), 1),
            words=self.words(row),
            same_block=row in self.same_block_rows if self.ranking.verifies else None,
            relation=self.relation(row),
            alignment=(self.scores.alignments or {}).get(row),
            terms=terms.at(row) if terms else None,
        )


def _relations(
    catalogue: Catalogue, asked: frozenset[int], verified: Mapping[int, object]
) -> dict[int, Relation]:
    """Each step overrules those before it, and the user's own record of a pair comes last."""
    relations = dict.fromkeys(verified, Relation.SAME)
    if not asked:
        return relations
    blocks = blocks_of(catalogue)
    impressions = {row for each in asked for row in blocks.rows(blocks.numbers[each]).tolist()}
    for pair, relation in catalogue.pairs.items():
        for ours, other in (pair, pair[::-1]):
            if ours in impressions:
                relations |= dict.fromkeys(blocks.rows(blocks.numbers[other]).tolist(), relation)
    relations |= dict.fromkeys(impressions, Relation.SAME)
    for example in asked:
        for row in relations.keys() - asked:
            relations[row] = catalogue.pairs.get(ordered(example, row), relations[row])
    return relations


def _best(values: np.ndarray, among: np.ndarray, top: int) -> np.ndarray:
    """The top rows; among equals, those indexed first."""
    values = np.where(among, values, -np.inf)
    least = np.partition(values, -top)[-top] if top < len(values) else -np.inf
    rows = np.flatnonzero((values >= least) & among)
    return rows[np.argsort(-values[rows], kind="stable")[:top]]
