"""The orders in which a collection can be browsed, and the groups that it falls into."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from docinspect.engine.i18n import N_, tr
from docinspect.engine.io.folders import natural_key
from docinspect.engine.io.tables import folded
from docinspect.engine.lettrines.collection.analysis import Vectors
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Catalogue, Relation
from docinspect.engine.lettrines.collection.column import Column
from docinspect.engine.lettrines.collection.memo import remembered
from docinspect.engine.lettrines.records.alphabets import alphabet_numbers, alphabets_of
from docinspect.engine.lettrines.records.blocks import block_title, repeated_blocks
from docinspect.engine.lettrines.records.kinship import alike_parts
from docinspect.engine.lettrines.records.years import read_years
from docinspect.engine.lettrines.search.labels import FILE, SIZE, column_title, shown_column
from docinspect.engine.lettrines.styles.suggestions import Suggestions, style_title, suggest
from docinspect.engine.scipy_parts import scipy_part

_SIZE_BAND = 5  # millimetres
_CLUSTERED_AT_ONCE = 700  # clustering takes time as the square of this


@dataclass(frozen=True)
class Group:
    title: str
    rows: np.ndarray


def sort_keys(catalogue: Catalogue) -> dict[str, str]:
    """The title of each thing that lettrines can be sorted or grouped by."""
    return {name: column_title(name) for name in (FILE, SIZE, *catalogue.columns)}


def arrange_by(
    catalogue: Catalogue,
    suggestions: Suggestions,
    shown: np.ndarray,
    sort_by: str = FILE,
    *,
    descending: bool = False,
    group_by: str = "",
) -> list[Group]:
    """Sort and group the rows marked in `shown`, by `sort_keys`. Those with no value come last."""
    rows = np.flatnonzero(shown)
    keys = _keys(catalogue, suggestions, sort_by)[rows]
    rows = rows[np.argsort(-keys if descending else keys, kind="stable")]
    if not group_by:
        return [Group("", rows)]
    return _grouped(catalogue, suggestions, rows, group_by, descending and group_by == sort_by)


def by_book(catalogue: Catalogue, rows: np.ndarray) -> list[Group]:
    return _grouped(catalogue, suggest(catalogue), rows, "book")


def by_block(catalogue: Catalogue, rows: np.ndarray) -> list[Group]:
    """These rows under their repeated blocks, each in order of wear or year; then the rest."""
    wanted, groups = set(rows.tolist()), []
    for number, impressions in repeated_blocks(catalogue).items():
        if held := [row for row in impressions if row in wanted]:
            groups.append(Group(block_title(catalogue, number), np.array(held)))
    return _with_the_rest(groups, rows, tr("Known from one impression"))


def by_alphabet(catalogue: Catalogue, rows: np.ndarray) -> list[Group]:
    """These rows under their alphabets, each from A to Z; then the rest."""
    rows = rows[np.argsort(_keys(catalogue, suggest(catalogue), "letter")[rows], kind="stable")]
    numbers, alphabets = alphabet_numbers(catalogue)[rows], alphabets_of(catalogue)
    groups = [
        Group(alphabets[number - 1].title, rows[numbers == number])
        for number in np.unique(numbers[numbers > 0])
    ]
    return _with_the_rest(groups, rows, tr("In no alphabet"))


def _with_the_rest(groups: list[Group], rows: np.ndarray, title: str) -> list[Group]:
    rest = rows[~np.isin(rows, [row for group in groups for row in group.rows])]
    return [*groups, Group(title, rest)] if len(rest) else groups


def _keys(catalogue: Catalogue, suggestions: Suggestions, name: str) -> np.ndarray:
    """For each row, a number to sort by; NaN where it has no value."""
    if name == FILE:
        return np.arange(len(catalogue), dtype=float)
    if name == SIZE:
        heights = catalogue.heights_mm
        # Pixels say nothing beside millimetres, but are better than no order at all.
        return catalogue.sources.sizes_in_pixels[:, 1] if np.isnan(heights).all() else heights
    column = shown_column(catalogue, suggestions, name)
    return _ranks(column, name)[column.padded(len(catalogue))]


def _ranks(column: Column, name: str) -> np.ndarray:
    """Each text's place in order: "p2" before "P10", and "M.D.L." before "1551"."""

    def key(code: int) -> tuple[float, str]:
        text = _value_title(name, column.texts[code])
        years = read_years(text) if name == "year" else None
        return years.first if years else np.inf, natural_key(folded(text))

    ranks = np.full(len(column.texts), np.nan)
    codes = sorted(range(1, len(column.texts)), key=key)
    ranks[codes] = range(len(codes))
    return ranks


def _value_title(name: str, text: str) -> str:
    return style_title(text) if name == "style" else text


def _grouped(
    catalogue: Catalogue,
    suggestions: Suggestions,
    rows: np.ndarray,
    name: str,
    descending: bool = False,
) -> list[Group]:
    """Part rows by their value, and keep their order within each part."""
    if name == SIZE:
        keys = np.round(catalogue.heights_mm) // _SIZE_BAND * _SIZE_BAND
    else:
        keys = _keys(catalogue, suggestions, name)

    def title(row: int) -> str:
        if np.isnan(keys[row]):
            return tr("{label}: not known", label=column_title(name))
        if name == SIZE:
            least = int(keys[row])
            return tr("{least} to {most} mm high", least=least, most=least + _SIZE_BAND - 1)
        return _value_title(name, shown_column(catalogue, suggestions, name)[row])

    rows = rows[np.argsort(-keys[rows] if descending else keys[rows], kind="stable")]
    starts = np.flatnonzero(np.diff(np.nan_to_num(keys[rows], nan=-1))) + 1
    return [Group(title(part[0]), part) for part in np.split(rows, starts) if len(part)]


def _by_style(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    tour = _similarity_order(catalogue.vectors)
    groups = _grouped(catalogue, suggestions, tour[shown[tour]], "style")
    return sorted(groups, key=lambda group: -len(group.rows))


def _by_doubt(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    """The initials whose style or letter is only suggested, by the lesser of the two chances."""
    style = np.where(suggestions.confirmed, np.inf, suggestions.confidences)
    letter = np.where(suggestions.letter_confirmed, np.inf, suggestions.letter_confidences)
    least = np.minimum(style, letter)
    rows = np.flatnonzero(shown & catalogue.is_initial & np.isfinite(least))
    return [Group("", rows[np.argsort(least[rows], kind="stable")])]


def _by_box(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    rows = np.flatnonzero(shown & catalogue.sources.unconfirmed)
    confidences = catalogue.sources.records["confidence"][rows]
    return [Group("", rows[np.argsort(confidences, kind="stable")])]


def _by_pair(catalogue: Catalogue, suggestions: Suggestions, shown: np.ndarray) -> list[Group]:
    groups = []
    for pair in sorted(
        catalogue.pairs, key=lambda pair: list(Relation).index(catalogue.pairs[pair])
    ):
        rows = np.array(pair)
        if shown[rows].any() and catalogue.sources.present[rows].all():
            groups.append(Group(tr(RELATION_TITLES[catalogue.pairs[pair]]), rows))
    return groups


@dataclass(frozen=True)
class Order:
    title: str
    arrange: Callable[[Catalogue, Suggestions, np.ndarray], list[Group]]


ORDERS = {
    FILE: Order(N_("In file order"), arrange_by),
    "style": Order(N_("Grouped by style"), _by_style),
    "doubt": Order(N_("To confirm, least certain first"), _by_doubt),
    "boxes": Order(N_("Found boxes, least certain first"), _by_box),
    "pairs": Order(N_("The pairs that you recorded"), _by_pair),
}


@remembered()
def _similarity_order(vectors: Vectors) -> np.ndarray:
    """All rows, with lettrines that look alike side by side."""
    rows = np.arange(len(vectors))
    if not len(rows):
        return rows
    parts = alike_parts(vectors["look"], rows, _CLUSTERED_AT_ONCE)
    return np.concatenate([_alike_together(vectors["look"], part) for part in parts])


def _alike_together(looks: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The rows in the order of the leaves of a clustering of their looks."""
    if len(rows) < 3:
        return rows
    points = looks[rows]
    distance, hierarchy = scipy_part("spatial.distance"), scipy_part("cluster.hierarchy")
    distances = distance.squareform((1 - points @ points.T).clip(0), checks=False)
    return rows[hierarchy.leaves_list(hierarchy.linkage(distances, "average"))]
