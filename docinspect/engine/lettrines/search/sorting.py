"""The orders in which a collection can be browsed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from docinspect.engine.i18n import N_, tr
from docinspect.engine.lettrines.collection.analysis import Vectors
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Catalogue, Relation
from docinspect.engine.lettrines.records.blocks import repeated_blocks
from docinspect.engine.lettrines.styles.suggestions import Suggestions, style_title

_CLUSTERED_AT_ONCE = 700


@dataclass(frozen=True)
class Group:
    title: str
    rows: np.ndarray


def _as_indexed(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    return [Group("", np.flatnonzero(shown))]


def _by_style(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    styles, tour = suggestions.shown, _similarity_order(catalogue.vectors)
    tour, counts = tour[shown[tour]], styles.counts(shown)
    return [
        Group(style_title(style), tour[styles.codes[tour] == styles.code_of[style]])
        for style in sorted(counts, key=lambda style: -counts[style])
    ]


def _by_doubt(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    rows = np.flatnonzero(shown & ~suggestions.confirmed)
    return [Group("", rows[np.argsort(suggestions.confidences[rows], kind="stable")])]


def _by_block(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    blocks = repeated_blocks(catalogue).items()
    return [Group(tr("Block {n}", n=n), np.array(rows)) for n, rows in blocks if shown[rows].any()]


def _by_pair(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    pairs = sorted(catalogue.pairs.items(), key=lambda item: list(Relation).index(item[1]))
    present = catalogue.sources.present
    return [
        Group(tr(RELATION_TITLES[relation]), rows)
        for pair, relation in pairs
        if shown[rows := np.array(pair)].any() and present[rows].all()
    ]


@dataclass(frozen=True)
class Order:
    title: str
    arrange: Callable[[Catalogue, Suggestions, np.ndarray], list[Group]]


ORDERS = {
    "file": Order(N_("In file order"), _as_indexed),
    "style": Order(N_("Grouped by style"), _by_style),
    "doubt": Order(N_("To confirm, least certain first"), _by_doubt),
    "block": Order(N_("Repeated blocks, by year"), _by_block),
    "pairs": Order(N_("The pairs that you recorded"), _by_pair),
}


@lru_cache(maxsize=1)
def _similarity_order(vectors: Vectors) -> np.ndarray:
    """All rows, with lettrines that look alike side by side."""
    return (
        _alike_together(vectors["look"], np.arange(len(vectors)))
        if len(vectors)
        else np.empty(0, int)
    )


def _alike_together(looks: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Halve along the main axis until a part is small enough to cluster."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform

    points = looks[rows]
    if len(rows) > _CLUSTERED_AT_ONCE:
        sample = points[:: len(rows) // 128]
        axis = np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False)[2][0]
        halves = np.array_split(rows[np.argsort(points @ axis)], 2)
        del points
        return np.concatenate([_alike_together(looks, half) for half in halves])
    if len(rows) < 3:
        return rows
    distances = squareform((1 - points @ points.T).clip(0), checks=False)
    return rows[leaves_list(linkage(distances, "average"))]
