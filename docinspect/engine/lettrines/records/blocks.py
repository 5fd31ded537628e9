"""Woodblocks: the matches that were found, corrected by the pairs that the user recorded."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.catalogue import (
    BLOCK_NAME,
    Catalogue,
    Pair,
    Relation,
    ordered,
)
from docinspect.engine.lettrines.collection.column import (
    Column,
    Groups,
    Rows,
    commonest,
    distinct_pairs,
)
from docinspect.engine.lettrines.collection.edits import Edit, labelling_all
from docinspect.engine.lettrines.collection.memo import per_catalogue, remembered
from docinspect.engine.lettrines.collection.sources import Sources
from docinspect.engine.lettrines.records.years import first_years
from docinspect.engine.scipy_parts import scipy_part


@dataclass(frozen=True, eq=False)
class Blocks:
    numbers: np.ndarray
    """Each row's block, or 0 if it was removed.

    A block is numbered after the first of its impressions to be indexed, so that it can be cited.
    """

    def rows(self, number: int) -> np.ndarray:
        return self._groups[number]

    def impressions(self, rows: Rows) -> np.ndarray:
        """All the rows of these rows' blocks."""
        wanted = self.numbers[np.asarray(rows, int)]
        return np.flatnonzero(np.isin(self.numbers, wanted[wanted > 0]))

    @cached_property
    def is_first(self) -> np.ndarray:
        """Which rows are their block's first impression, which stands for the block."""
        return self.numbers == np.arange(len(self.numbers)) + 1

    @cached_property
    def sizes(self) -> np.ndarray:
        """For each row, how many impressions its block has."""
        return np.where(self.numbers > 0, np.bincount(self.numbers)[self.numbers], 0)

    @cached_property
    def repeated(self) -> np.ndarray:
        """The numbers of the blocks with several impressions, the most printed first."""
        numbers = np.unique(self.numbers[self.sizes > 1])
        return numbers[np.argsort(-self.sizes[numbers - 1], kind="stable")]

    @cached_property
    def _groups(self) -> Groups:
        return Groups(self.numbers)


class NearMiss(NamedTuple):
    """Two lettrines of one design, whose lines agree too little to be sure of the block."""

    first: int
    second: int
    score: float


@per_catalogue
def blocks_of(catalogue: Catalogue) -> Blocks:
    return _blocks(catalogue.sources, catalogue.matches, catalogue.pairs)


@per_catalogue
def repeated_blocks(catalogue: Catalogue) -> dict[int, list[int]]:
    """Each repeated block's impressions, in the user's order of wear and otherwise by year."""
    blocks = blocks_of(catalogue)
    rows = np.flatnonzero(blocks.sizes > 1)
    ranks = np.full(len(catalogue), np.inf)
    ranks[list(catalogue.wear)] = [wear.rank or np.inf for wear in catalogue.wear.values()]
    years = first_years(catalogue.column("year"), len(catalogue))
    rows = rows[np.lexsort((years[rows], ranks[rows]))]
    impressions: dict[int, list[int]] = {number: [] for number in blocks.repeated.tolist()}
    for row, number in zip(rows.tolist(), blocks.numbers[rows].tolist(), strict=True):
        impressions[number].append(row)
    return impressions


def block_numbers(catalogue: Catalogue) -> dict[int, int]:
    """By row, for the impressions of repeated blocks alone."""
    return {row: number for number, rows in repeated_blocks(catalogue).items() for row in rows}


@per_catalogue
def crossing_books(catalogue: Catalogue) -> np.ndarray:
    """Which rows are impressions of a block that is in several books."""
    numbers = blocks_of(catalogue).numbers
    held, _, _ = distinct_pairs(numbers, catalogue.column("book").padded(len(catalogue)))
    return np.bincount(held, minlength=len(catalogue) + 1)[numbers] > 1


def by_block(catalogue: Catalogue, labels: Column) -> Column:
    """Give each row the label that is commonest among its block's impressions."""
    if not labels.codes.any():
        return labels
    numbers = blocks_of(catalogue).numbers
    return Column(commonest(numbers, labels.padded(len(numbers))), labels.texts)


@per_catalogue
def block_names(catalogue: Catalogue) -> Column:
    """The name or catalogue number of each row's block."""
    return by_block(catalogue, catalogue.own(BLOCK_NAME))


def block_title(catalogue: Catalogue, number: int) -> str:
    return block_names(catalogue)[number - 1] or tr("Block {n}", n=number)


def near_misses(catalogue: Catalogue) -> list[NearMiss]:
    """The pairs for the user to judge, the likeliest first: one for any two blocks."""
    matches = _best_first(catalogue.matches, same_block=False)
    number_of = blocks_of(catalogue).numbers.tolist()
    settled = {frozenset((number_of[a], number_of[b])) for a, b in catalogue.pairs}
    misses = []
    for first, second, score, _ in matches.tolist():
        blocks = frozenset((number_of[first], number_of[second]))
        if len(blocks) == 2 and 0 not in blocks and blocks not in settled:
            settled.add(blocks)
            misses.append(NearMiss(first, second, score))
    return misses


def naming_block(catalogue: Catalogue, number: int, text: str) -> Edit:
    return labelling_all(catalogue, blocks_of(catalogue).rows(number), BLOCK_NAME, text)


def joining_blocks(catalogue: Catalogue, rows: Rows) -> Edit:
    """Record that these lettrines, and so all their blocks' impressions, are of one block."""
    blocks = blocks_of(catalogue)
    members = set(blocks.impressions(rows).tolist())
    firsts = sorted({int(blocks.numbers[row]) - 1 for row in members})
    if len(firsts) < 2:
        return Edit()
    denials: dict[Pair, Relation | None] = {
        pair: None
        for pair, relation in catalogue.pairs.items()
        if relation != Relation.SAME and members.issuperset(pair)
    }
    return Edit(pairs=denials | _chain(firsts))


def splitting_block(catalogue: Catalogue, rows: Rows) -> Edit:
    """Record that these impressions are of a block of their own. The others keep its name."""
    blocks, chosen = blocks_of(catalogue), set(map(int, rows))
    edit = Edit()
    for number in {int(blocks.numbers[row]) for row in chosen} - {0}:
        members = blocks.rows(number).tolist()
        leaving = [row for row in members if row in chosen]
        staying = [row for row in members if row not in chosen]
        if not staying:
            continue
        crossing: dict[Pair, Relation | None] = {
            pair: None
            for pair, relation in catalogue.pairs.items()
            if relation == Relation.SAME and len(set(leaving).intersection(pair)) == 1
        }
        crossing[ordered(leaving[0], staying[0])] = Relation.DIFFERENT
        edit |= Edit(pairs=crossing | _chain(leaving) | _chain(staying))
        if name := block_names(catalogue)[number - 1]:
            edit |= Edit({BLOCK_NAME: dict.fromkeys(leaving, "") | dict.fromkeys(staying, name)})
    return edit


def _chain(rows: Iterable[int]) -> dict[Pair, Relation | None]:
    return dict.fromkeys(itertools.pairwise(rows), Relation.SAME)


def _best_first(matches: np.ndarray, *, same_block: bool) -> np.ndarray:
    """The scored matches that were verified as one block, or else those that were not."""
    scores: np.ndarray = matches["score"]
    is_verified: np.ndarray = matches["same_block"]
    rows = np.flatnonzero((is_verified == same_block) & (scores > 0))
    order = np.argsort(-scores[rows], kind="stable")
    return matches[rows[order]]


@remembered()
def _blocks(sources: Sources, matches: np.ndarray, pairs: Mapping[Pair, Relation]) -> Blocks:
    """A removed impression still links the others: it is still proof that they are one block."""
    matches = _best_first(matches, same_block=True)
    joined = [pair for pair, relation in pairs.items() if relation == Relation.SAME]
    apart = [pair for pair, relation in pairs.items() if relation != Relation.SAME]
    found = np.column_stack([matches["first"], matches["second"]])
    found = found[~sources.records["staged"][found].any(axis=1)]
    recorded = np.array(joined, int).reshape(-1, 2)
    groups = _connected(np.vstack([recorded, found]), len(sources))
    if disputed := [groups[a] for a, b in apart if groups[a] == groups[b]]:
        is_disputed = np.isin(groups[found[:, 0]], disputed)
        upheld = _upheld(joined, found[is_disputed].tolist(), apart)
        groups = _connected(np.vstack([recorded, found[~is_disputed], upheld]), len(sources))
    rows = np.flatnonzero(sources.present)
    first_rows = np.zeros(len(sources), np.int32)
    held, firsts = np.unique(groups[rows], return_index=True)
    first_rows[held] = rows[firsts]
    return Blocks(np.where(sources.present, first_rows[groups] + 1, 0))


def _connected(links: np.ndarray, length: int) -> np.ndarray:
    """A number for each row, shared by the rows that these pairs link."""
    if not len(links):
        return np.arange(length)
    graph = scipy_part("sparse").coo_array((np.ones(len(links), bool), links.T), (length, length))
    return scipy_part("sparse.csgraph").connected_components(graph, directed=False)[1]


def _upheld(joined: list[Pair], found: list[list[int]], apart: list[Pair]) -> np.ndarray:
    """The found links, taken in order, that join no two lettrines that the user set apart."""
    groups = scipy_part("cluster.hierarchy").DisjointSet(itertools.chain(*joined, *found, *apart))
    others = defaultdict(list)
    for a, b in apart:
        others[a].append(b)
        others[b].append(a)
    for a, b in joined:
        groups.merge(a, b)
    upheld = []
    for a, b in found:
        if not any(groups.connected(other, b) for row in groups.subset(a) for other in others[row]):
            groups.merge(a, b)
            upheld.append((a, b))
    return np.array(upheld, int).reshape(-1, 2)
