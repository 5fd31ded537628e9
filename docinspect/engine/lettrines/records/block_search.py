"""Keeping the blocks up to date: each new lettrine is compared with those most like it."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from docinspect.engine.lettrines.blocks.alignment import Impression, impression, match
from docinspect.engine.lettrines.collection.analysis import version_tag
from docinspect.engine.lettrines.collection.catalogue import MATCH, Catalogue, Pair, ordered
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.descriptors import MODEL_VERSION
from docinspect.engine.workers import Job, parallel_map

COMPARED_BY = version_tag(MODEL_VERSION)

NEAR_MISS = 0.3
"""The least score of a pair that the user is asked about. Lower asks about more copies."""

_NEIGHBOURS = 5
_NEIGHBOURS_ELSEWHERE = 2
"""From other books: a block that is printed often in two books would otherwise stay two."""
_AT_ONCE = 64  # lettrines to a transaction
_KEPT_IMPRESSIONS = 512  # of about 300 KB each


def blocks_are_current(catalogue: Catalogue) -> bool:
    return not len(_uncompared(catalogue))


def update_blocks(
    collection: Collection, job: Job | None = None, *, on_saved: Callable[[], None] = lambda: None
) -> None:
    """Look for other impressions of each lettrine that has not been compared yet.

    Work is saved as it goes. Its time grows with the new lettrines times the collection's size.
    """
    job = job or Job()
    with collection.comparing.held(job):
        if blocks_are_current(collection.catalogue):
            return
        collection.check_writable()
        collection.update_models(job)
        catalogue = collection.catalogue
        rows, earlier = _uncompared(catalogue), _earlier_partners(catalogue)

        @lru_cache(_KEPT_IMPRESSIONS)
        def prepared(row: int) -> Impression:
            return impression(collection.grey_thumbnails([row])[0])

        def compared(pair: Pair) -> tuple[int, int, float, bool]:
            job.check()
            found = match(prepared(pair[0]), prepared(pair[1]))
            if found and (found.same_block or found.score >= NEAR_MISS):
                return *pair, found.score, found.same_block
            return *pair, 0, False

        done: set[Pair] = set()
        for start in range(0, len(rows), _AT_ONCE):
            job.report(start, len(rows))
            chunk = rows[start : start + _AT_ONCE]
            pairs = _shortlist(catalogue, chunk)
            pairs |= {pair for row in chunk.tolist() for pair in earlier.get(row, ())}
            matches = np.array(list(parallel_map(compared, sorted(pairs - done))), MATCH)
            done |= pairs
            with collection.changing() as change:
                change.set_matches(matches)
                change.set_records(chunk, compared_by=COMPARED_BY)
            on_saved()


def _uncompared(catalogue: Catalogue) -> np.ndarray:
    sources = catalogue.sources
    return np.flatnonzero(sources.present & (sources.records["compared_by"] != COMPARED_BY))


def _earlier_partners(catalogue: Catalogue) -> dict[int, list[Pair]]:
    """The matches of an older version, or of a box since moved, which have to be proved again."""
    is_old, matches = catalogue.sources.records["compared_by"] != COMPARED_BY, catalogue.matches
    partners = defaultdict(list)
    is_doubtful = (is_old[matches["first"]] | is_old[matches["second"]]) & (matches["score"] > 0)
    for first, second, _, _ in matches[is_doubtful].tolist():
        partners[first].append((first, second))
        partners[second].append((first, second))
    return partners


def _shortlist(catalogue: Catalogue, rows: np.ndarray) -> set[Pair]:
    """Pair each of these rows with the rows whose block descriptors are nearest."""
    descriptors, absent = catalogue.vectors["block"], ~catalogue.sources.present
    books = catalogue.column("book").padded(len(catalogue))
    pairs = set()
    for row, likeness in zip(rows, descriptors[rows] @ descriptors.T, strict=True):
        likeness[absent] = likeness[row] = -np.inf
        others = _highest(likeness, _NEIGHBOURS)
        if books[row]:
            likeness[books == books[row]] = -np.inf
            others += _highest(likeness, _NEIGHBOURS_ELSEWHERE)
        pairs |= {ordered(row, other) for other in others}
    return pairs


def _highest(values: np.ndarray, count: int) -> list[int]:
    count = min(count, len(values))
    places = np.argpartition(values, -count)[-count:]
    is_finite = np.isfinite(values[places])
    return places[is_finite].tolist()
