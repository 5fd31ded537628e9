"""Woodblocks printed more than once: what the search found, corrected by what the user recorded."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.blocks.matching import group_blocks
from docinspect.engine.lettrines.collection.catalogue import Catalogue, Relation
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.workers import Job

_YEAR = re.compile(r"\d{4}")


def find_repeats(collection: Collection, job: Job | None = None) -> None:
    """Search the whole collection for repeated blocks, and save the groups."""
    collection.check_writable()
    catalogue = collection.catalogue
    rows = catalogue.rows
    if not len(rows):
        return

    def thumbnails(places: Sequence[int]) -> list[Grey]:
        return collection.grey_thumbnails(rows[list(places)])

    numbers = np.zeros(len(rows), int)
    for number, group in enumerate(
        group_blocks(catalogue.vectors["block"][rows], thumbnails, job=job), start=1
    ):
        numbers[group] = number
    with collection.changing() as change:
        change.set_records(np.arange(len(catalogue)), block=0)
        change.set_records(rows, block=numbers)


def repeated_blocks(catalogue: Catalogue) -> dict[int, list[int]]:
    """Each repeated block's impressions in order of year, the most printed block first.

    A block is numbered after the first of its impressions to be indexed, so that it can be cited.
    """
    found, present = catalogue.sources.records["block"], catalogue.sources.present
    links = [pair for pair, relation in catalogue.pairs.items() if relation == Relation.SAME]
    recorded = len(links)
    apart = defaultdict(set)
    for (a, b), relation in catalogue.pairs.items():
        if relation != Relation.SAME:
            apart[a].add(b)
            apart[b].add(a)
    members: dict[int, list[int]] = defaultdict(list)
    for row in np.flatnonzero((found > 0) & present).tolist():
        earlier = members[found[row]]
        links += [(other, row) for other in earlier if other == earlier[0] or other in apart]
        earlier.append(row)

    group_of: dict[int, set[int]] = {}
    for number, (a, b) in enumerate(links):
        small, large = sorted((group_of.setdefault(a, {a}), group_of.setdefault(b, {b})), key=len)
        denied = number >= recorded and any(apart.get(row, set()) & large for row in small)
        if small is not large and not denied:
            large |= small
            group_of.update(dict.fromkeys(small, large))

    def year(row: int) -> tuple[str, int]:
        written = _YEAR.search(catalogue.column("year")[row])
        return written[0] if written else "unknown", row

    distinct = {id(group): group for group in group_of.values()}.values()
    groups = [sorted((row for row in group if present[row]), key=year) for group in distinct]
    groups.sort(key=lambda group: (-len(group), min(group, default=0)))
    return {min(group) + 1: group for group in groups if len(group) > 1}


def block_numbers(catalogue: Catalogue) -> dict[int, int]:
    return {row: number for number, rows in repeated_blocks(catalogue).items() for row in rows}
