"""Find other impressions of a woodblock: shortlist by descriptor, then verify by alignment."""

from collections.abc import Callable, Sequence

import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.blocks.alignment import (
    SAME_BLOCK,
    Alignment,
    Impression,
    as_negative,
    impression,
    match,
)
from docinspect.engine.lettrines.features.descriptors import describe
from docinspect.engine.lettrines.features.preprocess import FRAME, reduce
from docinspect.engine.workers import Job, parallel_map

type Thumbnails = Callable[[Sequence[int]], list[Grey]]
"""Reads the thumbnails of these rows. Any thread may call it."""

_SHARES = (1, 0.7, 0.5)  # of its block's side, that a query may show
_SHORTLIST = 40
_LONGEST_SHORTLIST = 1000
_NEGATIVES = 10  # rows verified against the query's negative
_CHUNK = 2048


def find_block(
    query: Grey,
    blocks: np.ndarray,
    thumbnails: Thumbnails,
    job: Job | None = None,
    prepare: Callable[[Grey], Impression] = impression,
) -> tuple[np.ndarray, dict[int, Alignment]]:
    """Score each row of `blocks`, the collection's block descriptors, from 0 to 1.

    Verified rows score `SAME_BLOCK` or more and the rest less. Also returns each verified row's
    alignment, from its thumbnail's pixels to the query's. A caller with many queries can pass a
    `prepare` that remembers its results.
    """
    job = job or Job()
    likeness = _likeness(reduce(query), blocks, _SHARES)
    scores = 0.5 * SAME_BLOCK * likeness
    wanted = impression(query)
    verified: dict[int, Alignment] = {}
    order = np.argsort(-likeness, kind="stable")[:_LONGEST_SHORTLIST].tolist()
    for start in range(0, len(order), _SHORTLIST):
        job.check()
        rows = order[start : start + _SHORTLIST]
        found = parallel_map(lambda each: match(wanted, prepare(each)), thumbnails(rows))
        for row, alignment in zip(rows, found, strict=True):
            if alignment and alignment.same_block:
                scores[row], verified[row] = alignment.score, alignment
            elif alignment:
                scores[row] += 0.5 * alignment.score
        if verified.keys().isdisjoint(rows[_SHORTLIST // 2 :]):
            break  # only a block that was printed very often needs a longer list

    # The query, or an image of the collection, may be a negative.
    inverted = 255 - query
    rows = np.argsort(-_likeness(reduce(inverted), blocks, (1,)))[:_NEGATIVES].tolist()
    rows = [row for row in rows if row not in verified]
    wanted = impression(inverted)
    found = parallel_map(lambda each: as_negative(match(wanted, prepare(each))), thumbnails(rows))
    for row, alignment in zip(rows, found, strict=True):
        if alignment:
            scores[row], verified[row] = alignment.score, alignment
    return scores, verified


def _likeness(query: Grey, blocks: np.ndarray, shares: Sequence[float]) -> np.ndarray:
    """Each row's best likeness, from 0 to 1, to the query in any turn and at any of `shares`."""
    probes = np.stack(
        [
            describe(np.ascontiguousarray(np.rot90(query, turns)), round(share * FRAME)).block
            for turns in range(4)
            for share in shares
        ]
    )
    likeness = np.empty(len(blocks), np.float32)
    for start in range(0, len(blocks), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        likeness[chunk] = (probes @ blocks[chunk].astype(np.float32).T).max(axis=0)
    return np.clip((1 + likeness) / 2, 0, 1)
