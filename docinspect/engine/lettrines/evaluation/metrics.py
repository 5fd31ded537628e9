"""How good a ranking is, from the score that each image gives each other image."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

type Names = Sequence[str] | np.ndarray
"""One label an image; empty where it has none."""

RECALLS = np.linspace(0, 1, 11)


@dataclass(frozen=True)
class Retrieval:
    """Means over the queries that have something to find."""

    queries: int
    average_precision: float
    precision_at_10: float
    first_hit: float
    curve: tuple[float, ...]
    """Interpolated precision at each of `RECALLS`."""


def same(names: Names) -> np.ndarray:
    """Which pairs of images share a label."""
    names = np.asarray(names, object)
    codes = np.unique(names, return_inverse=True)[1]
    return (codes[:, None] == codes) & (names != "")


def strangers(books: Names) -> np.ndarray:
    """Which pairs are neither one image twice nor from one book."""
    return ~same(books) & ~np.eye(len(books), dtype=bool)


def retrieval(
    scores: np.ndarray, names: Names, books: Names | None = None, queries: np.ndarray | None = None
) -> Retrieval | None:
    """Let each image query the others (of other books, given `books`) for those of its name.

    `queries` picks the images that ask. Ties are broken at random, since file order often follows
    the labels. Returns None if no query has anything to find.
    """
    relevant = same(names)
    allowed = strangers([""] * len(names) if books is None else books)
    shuffled = np.random.default_rng(0).permutation(len(names))
    asking = (relevant & allowed).any(axis=1) & (True if queries is None else queries)
    figures = []
    for query in np.flatnonzero(asking):
        candidates = shuffled[allowed[query, shuffled]]
        hits = relevant[query, candidates[np.argsort(-scores[query, candidates], kind="stable")]]
        ranks = np.flatnonzero(hits) + 1
        precision = np.arange(1, len(ranks) + 1) / ranks
        best_from_here = np.maximum.accumulate(precision[::-1])[::-1]
        needed = np.ceil(RECALLS * len(ranks) - 1e-9).astype(int).clip(1)
        figures.append([precision.mean(), hits[:10].mean(), hits[0], *best_from_here[needed - 1]])
    if not figures:
        return None
    mean_precision, at_10, first, *curve = np.mean(figures, axis=0).tolist()
    return Retrieval(len(figures), mean_precision, at_10, first, tuple(curve))
