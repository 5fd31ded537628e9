"""What a user changes in a collection. Applying an edit returns the edit that undoes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from docinspect.engine.errors import DocinspectError, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.folders import same_spelling
from docinspect.engine.io.tables import column_name, folded
from docinspect.engine.lettrines.collection.catalogue import (
    RESERVED_COLUMNS,
    UNSURE,
    Catalogue,
    Pair,
    Relation,
    Rows,
    Settings,
)
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.descriptors import STYLES

_FRENCH_STYLES = {
    "hachure": "hatched",
    "blanc": "white",
    "noir": "black",
    "sans ornement": "plain",
    "autre": "other",
    "incertain": UNSURE,
}


@dataclass(frozen=True)
class Edit:
    labels: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    """By column, then row. An empty text clears the label."""
    removed: Mapping[int, bool] = field(default_factory=dict)
    pairs: Mapping[Pair, Relation | None] = field(default_factory=dict)
    settings: Settings | None = None


def apply(collection: Collection, edit: Edit) -> Edit:
    """Save all of an edit or none of it."""
    with collection.changing() as change:
        before = change.catalogue
        for name, text_of in edit.labels.items():
            change.set_labels(name, text_of)
        change.set_records(list(edit.removed), removed=list(edit.removed.values()))
        change.set_pairs(edit.pairs)
        if edit.settings:
            change.set_settings(edit.settings)
    return Edit(
        {
            name: {row: before.column(name)[row] for row in rows}
            for name, rows in edit.labels.items()
        },
        {row: not before.sources.present[row] for row in edit.removed},
        {pair: before.pairs.get(pair) for pair in edit.pairs},
        edit.settings and before.settings,
    )


def labelling(catalogue: Catalogue, typed: Mapping[str, Mapping[int, str]]) -> Edit:
    """The edit for labels as a user typed them: a known column or style keeps its one spelling."""
    styles = {
        folded(style): style for style in (*reversed(known_styles(catalogue)), *STYLES, UNSURE)
    }
    styles = _FRENCH_STYLES | styles
    labels: dict[str, dict[int, str]] = {}
    for typed_name, text_of in typed.items():
        name = own_column(catalogue, typed_name)
        spelt = {text: _tidy(text) for text in dict.fromkeys(text_of.values())}
        if name == "style":
            spelt = {text: styles.setdefault(folded(tidy), tidy) for text, tidy in spelt.items()}
        if name == "letter":
            spelt = {text: tidy.upper() if len(tidy) == 1 else tidy for text, tidy in spelt.items()}
        labels.setdefault(name, {}).update({int(row): spelt[text] for row, text in text_of.items()})
    return Edit(labels)


def labelling_all(catalogue: Catalogue, rows: Rows, column: str, text: str) -> Edit:
    return labelling(catalogue, {column: dict.fromkeys(rows, text)})


def own_column(catalogue: Catalogue, typed: str) -> str:
    """The column that a typed name means, which may be a new one."""
    name = column_name(_tidy(typed))
    if name.casefold() in RESERVED_COLUMNS:
        raise DocinspectError(
            tr("The name {name} is taken in exported tables. Choose another.", name=typed)
        )
    return {known.casefold(): known for known in (*catalogue.labels, "dpi")}.get(
        name.casefold(), name
    )


def known_styles(catalogue: Catalogue) -> list[str]:
    """The model's styles, those that the user has defined, then any other in use."""
    used = catalogue.column("style").counts(catalogue.sources.present)
    return [style for style in dict.fromkeys([*STYLES, *catalogue.settings.styles, *used]) if style]


def _tidy(text: str) -> str:
    return same_spelling(printable(text)).replace("\0", "").replace("\r\n", "\n").strip()
