"""What is printed under a lettrine. Only what the user has confirmed is: no suggestion."""

import re
from collections.abc import Callable, Collection
from pathlib import PurePath

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.catalogue import BLOCK_NAME, UNSURE, Catalogue
from docinspect.engine.lettrines.records.blocks import block_names, block_title, blocks_of
from docinspect.engine.lettrines.search.labels import FILE, SIZE, column_title
from docinspect.engine.lettrines.styles.suggestions import style_title

DEFAULT_FIELDS = (
    *("letter", "style", SIZE, "book", "printer", "year"),
    *("shelfmark", "folio", BLOCK_NAME, FILE),
)

_SHARED_LINES = (  # any other field has a line of its own
    ("letter", "style", SIZE),
    ("book", "title", "printer", "place", "year"),
    ("shelfmark", "folio"),
)
_NO_BREAK = "\N{NO-BREAK SPACE}"


def caption_fields(catalogue: Catalogue) -> dict[str, str]:
    """The title of each field that a caption can show, in the order in which they are printed."""
    offered = dict.fromkeys([*catalogue.columns, SIZE, BLOCK_NAME, FILE])
    first = [name for line in _SHARED_LINES for name in line if name in offered]
    return {name: column_title(name) for name in (*first, *offered)}


def caption(catalogue: Catalogue, row: int, fields: Collection[str] = DEFAULT_FIELDS) -> list[str]:
    """The lines that these fields give for a lettrine. Empty ones are left out."""
    texts = {
        name: _TEXTS[name](catalogue, row) if name in _TEXTS else catalogue.column(name)[row]
        for name in fields
    }
    if texts.get("folio") and texts.get("book") == PurePath(catalogue.sources.file_name(row)).stem:
        texts.pop(FILE, None)  # it would only repeat those two
    lines = []
    for names in _SHARED_LINES:
        # Each text is printed once: a book may be named by its title.
        parts = dict.fromkeys(texts.pop(name, "") for name in names)
        lines.append(", ".join(filter(None, parts)))
    return list(filter(None, [*lines, *texts.values()]))


def size_text(catalogue: Catalogue, row: int) -> str:
    """A lettrine's width and height on the page; "" if they are not known."""
    size = catalogue.millimetres(row)
    return tr("{width:.0f} × {height:.0f} mm", width=size[0], height=size[1]) if size else ""


def _style(catalogue: Catalogue, row: int) -> str:
    style = catalogue.column("style")[row]
    return "" if style == UNSURE else style_title(style)


def _folio(catalogue: Catalogue, row: int) -> str:
    """A bare number is a leaf if the user typed it, and a page if indexing counted it."""
    folio = catalogue.column("folio")[row]
    if folio.isdecimal() and not catalogue.own("folio")[row]:
        return _page(folio)
    if re.fullmatch(r"\d+[rv]?", folio):
        return tr("f. {folio}", folio=folio).replace(" ", _NO_BREAK)
    return folio


def _page(number: object) -> str:
    return tr("p. {page}", page=number).replace(" ", _NO_BREAK)


def _block(catalogue: Catalogue, row: int) -> str:
    blocks = blocks_of(catalogue)
    is_worth_naming = blocks.sizes[row] > 1 or block_names(catalogue)[row]
    return block_title(catalogue, int(blocks.numbers[row])) if is_worth_naming else ""


def _file(catalogue: Catalogue, row: int) -> str:
    record, name = catalogue.sources.records[row], catalogue.sources.file_name(row)
    return f"{name}, {_page(record['page'])}" if record["page_count"] > 1 else name


_TEXTS: dict[str, Callable[[Catalogue, int], str]] = {
    "style": _style,
    SIZE: lambda catalogue, row: size_text(catalogue, row).replace(" ", _NO_BREAK),
    "folio": _folio,
    BLOCK_NAME: _block,
    FILE: _file,
}
