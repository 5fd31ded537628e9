"""What a user changes in a collection. Applying an edit returns the edit that undoes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from docinspect.engine.errors import DocinspectError, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.folders import same_spelling
from docinspect.engine.io.tables import column_name, folded
from docinspect.engine.lettrines.collection.analysis import Analysis
from docinspect.engine.lettrines.collection.catalogue import (
    ALPHABET,
    BLOCK_NAME,
    INHERITED_COLUMNS,
    OFFERED_COLUMNS,
    RESERVED_COLUMNS,
    STANDARD_COLUMNS,
    UNSURE,
    Catalogue,
    Details,
    Pair,
    Relation,
    Settings,
    Wear,
    typed_dpi,
)
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import NO_LABELS, Column, Rows
from docinspect.engine.lettrines.features.descriptors import STYLES

_FRENCH_STYLES = {
    "hatched": ("hachuré", "hachurée", "hachures", "fond hachuré"),
    "white": ("blanc", "blanche", "fond blanc"),
    "crible": ("criblée", "fond criblé"),
    "black": ("noir", "noire", "fond noir"),
    "plain": ("sans ornement", "sans décor"),
    "other": ("autre",),
    UNSURE: ("incertain", "incertaine"),
}
_BY_COLUMN = ("labels", "filled", "fields")  # the parts of an `Edit` that are mappings of mappings
_ENTRIES = ("pairs", "books", "wear")  # those that the store keeps as logs


@dataclass(frozen=True)
class Edit:
    """A change, as a value. It is false if it changes nothing, and `a | b` does both."""

    labels: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    """By column, then row. An empty text clears the label."""
    removed: Mapping[int, bool] = field(default_factory=dict)
    pairs: Mapping[Pair, Relation | None] = field(default_factory=dict)
    settings: Settings | None = None
    filled: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    fields: Mapping[str, Mapping[int, Any]] = field(default_factory=dict)
    """By field of the records, then row."""
    books: Mapping[str, Details | None] = field(default_factory=dict)
    wear: Mapping[int, Wear | None] = field(default_factory=dict)
    analyses: Mapping[int, Analysis] = field(default_factory=dict)

    def __bool__(self) -> bool:
        parts = {each.name: getattr(self, each.name) for each in fields(self)}
        return any(
            any(part.values()) if name in _BY_COLUMN else part for name, part in parts.items()
        )

    def __or__(self, later: Edit) -> Edit:
        return together([self, later])


def together(edits: Iterable[Edit]) -> Edit:
    """One edit that does all of these. Where they differ, the later holds."""
    parts: dict[str, Any] = {name: {} for name in ("removed", "analyses", *_ENTRIES, *_BY_COLUMN)}
    for edit in edits:
        parts["settings"] = edit.settings or parts.get("settings")
        for name in ("removed", "analyses", *_ENTRIES):
            parts[name].update(getattr(edit, name))
        for name in _BY_COLUMN:
            for column, value_of in getattr(edit, name).items():
                parts[name].setdefault(column, {}).update(value_of)
    return Edit(**parts)


def apply(collection: Collection, edit: Edit) -> Edit:
    """Save all of an edit or none of it."""
    old_analyses = collection.analyses(list(edit.analyses)) if edit.analyses else []
    with collection.changing() as change:
        before = change.catalogue
        change.set_analyses(list(edit.analyses), list(edit.analyses.values()))
        for name, value_of in {"removed": edit.removed, **edit.fields}.items():
            change.set_records(list(value_of), **{name: list(value_of.values())})
        for group in ("labels", "filled"):
            for name, text_of in getattr(edit, group).items():
                change.set_labels(name, text_of, group)
        for name in _ENTRIES:
            change.set_entries(name, getattr(edit, name))
        if edit.settings:
            change.set_settings(edit.settings)

    def old_values(name: str, value_of: Mapping[int, Any]) -> dict[int, Any]:
        values = before.sources.records[name][list(value_of)].tolist()
        return dict(zip(value_of, values, strict=True))

    return Edit(
        labels=_old_texts(before.labels, edit.labels),
        removed=old_values("removed", edit.removed),
        pairs={pair: before.pairs.get(pair) for pair in edit.pairs},
        settings=edit.settings and before.settings,
        filled=_old_texts(before.filled, edit.filled),
        fields={name: old_values(name, value_of) for name, value_of in edit.fields.items()},
        books={name: before.books.get(name) for name in edit.books},
        wear={row: before.wear.get(row) for row in edit.wear},
        analyses=dict(zip(edit.analyses, old_analyses, strict=True)),
    )


def showing(rows: Rows) -> Edit:
    """Bring staged rows into the collection. They were stored first, so that this can be undone."""
    cleared = dict.fromkeys(map(int, rows), False)
    return Edit(removed=cleared, fields={"staged": cleared})


def confirming_boxes(rows: Rows) -> Edit:
    """Say that these found boxes are right."""
    return Edit(fields={"confirmed": dict.fromkeys(map(int, rows), True)})


def labelling(catalogue: Catalogue, typed: Mapping[str, Mapping[int, str]]) -> Edit:
    """The edit for labels as a user typed them: a known column or style keeps its one spelling."""
    labels: dict[str, dict[int, str]] = {}
    for typed_name, text_of in typed.items():
        name = own_column(catalogue, typed_name)
        spelt = spellings(catalogue, name, list(dict.fromkeys(text_of.values())))
        labels.setdefault(name, {}).update({int(row): spelt[text] for row, text in text_of.items()})
    cleared = {
        name: {row: "" for row, text in labels[name].items() if filled[row] and not text}
        for name, filled in catalogue.filled.items()
        if name in labels
    }
    return Edit(labels, filled=cleared)


def labelling_all(catalogue: Catalogue, rows: Rows, column: str, text: str) -> Edit:
    return labelling(catalogue, {column: dict.fromkeys(rows, text)})


def spellings(catalogue: Catalogue, column: str, typed: list[str]) -> dict[str, str]:
    """How each typed text is stored in a column."""
    spelt = {text: tidy(text) for text in typed}
    if column == "style":
        styles = {folded(style): style for style in reversed(known_styles(catalogue))}
        for style, french_names in _FRENCH_STYLES.items():
            styles |= {folded(name): style for name in (style, *french_names)}
        return {text: styles.setdefault(folded(clean), clean) for text, clean in spelt.items()}
    if column == "letter":
        return {text: clean.upper() if len(clean) == 1 else clean for text, clean in spelt.items()}
    if column == "dpi" and not all(typed_dpi(clean) for clean in spelt.values() if clean):
        raise DocinspectError(tr("A resolution is a number of dots per inch, such as 300."))
    return spelt


def describing_book(catalogue: Catalogue, book: str, typed: Details) -> Edit:
    """Set some of a book's fields. An empty text clears one."""
    rows = np.flatnonzero(catalogue.column("book").among({book}, len(catalogue)))
    return describing_rows_book(catalogue, book, rows, typed)


def describing_rows_book(catalogue: Catalogue, book: str, rows: np.ndarray, typed: Details) -> Edit:
    """`describing_book`, for a caller that knows the book's rows.

    A label that all of the book's lettrines share is cleared, or it would hide the new value.
    """
    details, labels = dict(catalogue.books.get(book, {})), {}
    rows = rows[catalogue.sources.present[rows]]
    for name, text in typed.items():
        if name in INHERITED_COLUMNS and name not in details:
            own = {catalogue.own(name)[row] for row in rows.tolist()}
            if len(own) == 1 and own != {""}:
                labels[name] = dict.fromkeys(rows.tolist(), "")
        details[name] = spellings(catalogue, name, [text])[text]
    return Edit(labels, books={book: {name: text for name, text in details.items() if text}})


def adding_column(catalogue: Catalogue, typed: str) -> Edit:
    """Add a label column, which stays even while it is empty."""
    columns = tuple(dict.fromkeys([*catalogue.settings.columns, own_column(catalogue, typed)]))
    return Edit(settings=replace(catalogue.settings, columns=columns))


def renaming_column(catalogue: Catalogue, old: str, typed: str) -> Edit:
    """Move a column's labels to another name. One of the standard columns is left empty."""
    new = own_column(catalogue, typed)
    if new == old:
        new = column_name(tidy(typed))  # only its capitals change
    if new == old:
        return Edit()
    labels, there = catalogue.column(old).items(), catalogue.own(new)
    if any(there[row] not in ("", text) for row, text in labels.items()):
        raise DocinspectError(
            tr("The column {name} holds other labels. Choose another name.", name=new)
        )
    spelt = spellings(catalogue, new, list(set(labels.values())))
    columns = dict.fromkeys([*(name for name in catalogue.settings.columns if name != old), new])
    described = {book: details for book, details in catalogue.books.items() if old in details}
    return Edit(
        {
            old: dict.fromkeys(catalogue.own(old).items(), ""),
            new: {row: spelt[text] for row, text in labels.items()},
        },
        filled={old: dict.fromkeys(catalogue.filled.get(old, NO_LABELS).items(), "")},
        books={
            book: {new: details[old]} | {key: text for key, text in details.items() if key != old}
            for book, details in described.items()
        },
        settings=replace(catalogue.settings, columns=tuple(columns)),
    )


def renaming_value(catalogue: Catalogue, column: str, old: str, typed: str) -> Edit:
    """Rename a value wherever it stands. Renaming it to one that is in use joins the two."""
    new = spellings(catalogue, column, [typed])[typed]
    if new == old and column == "style" and old not in (*STYLES, UNSURE):
        new = tidy(typed)  # only its capitals or accents change
    if new == old or not old:
        return Edit()

    def renamed(columns: Mapping[str, Column]) -> dict[str, dict[int, str]]:
        rows = np.flatnonzero(columns.get(column, NO_LABELS).among({old}, len(catalogue)))
        return {column: dict.fromkeys(rows.tolist(), new)}

    books: dict[str, Details | None] = {
        book: {key: text for key, text in {**details, column: new}.items() if text}
        for book, details in catalogue.books.items()
        if details.get(column) == old
    }
    edit = Edit(renamed(catalogue.labels), filled=renamed(catalogue.filled), books=books)
    if column == "book" and new and old in catalogue.books:
        edit |= _moving_details(catalogue, old, new)
    if column == "style" and old in catalogue.settings.styles:
        styles = dict.fromkeys(new if each == old else each for each in catalogue.settings.styles)
        edit |= Edit(settings=replace(catalogue.settings, styles=tuple(filter(None, styles))))
    return edit


def own_column(catalogue: Catalogue, typed: str) -> str:
    """The column that a typed name means, which may be a new one."""
    name = column_name(tidy(typed))
    if not name or name.casefold() in RESERVED_COLUMNS:
        raise DocinspectError(
            tr("The name {name} is taken in exported tables. Choose another.", name=typed)
        )
    known = (*STANDARD_COLUMNS, *OFFERED_COLUMNS, ALPHABET, BLOCK_NAME, *catalogue.columns)
    return {each.casefold(): each for each in known}.get(name.casefold(), name)


def known_styles(catalogue: Catalogue) -> list[str]:
    """The model's styles, those that the user has defined, then any other in use."""
    used = catalogue.column("style").counts(catalogue.sources.present)
    return [style for style in dict.fromkeys([*STYLES, *catalogue.settings.styles, *used]) if style]


def tidy(text: str) -> str:
    """A typed text as it is stored."""
    return same_spelling(printable(text)).replace("\0", "").replace("\r\n", "\n").strip()


def _moving_details(catalogue: Catalogue, old: str, new: str) -> Edit:
    """Give a book's details to another. Where the two differ, its lettrines keep theirs."""
    ours, theirs = catalogue.books[old], catalogue.books.get(new, {})
    rows = np.flatnonzero(catalogue.column("book").among({old}, len(catalogue))).tolist()
    labels = {
        name: {row: text for row in rows if not catalogue.own(name)[row]}
        for name, text in ours.items()
        if theirs.get(name, text) != text
    }
    return Edit(labels, books={old: None, new: {**ours, **theirs}})


def _old_texts(
    columns: Mapping[str, Column], new: Mapping[str, Mapping[int, str]]
) -> dict[str, dict[int, str]]:
    return {
        name: {row: columns.get(name, NO_LABELS)[row] for row in rows} for name, rows in new.items()
    }
