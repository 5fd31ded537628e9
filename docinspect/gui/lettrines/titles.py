"""The names of the label columns that we offer, in the user's language."""

from docinspect.engine.language import phrase, tr

_TITLES = {
    "style": phrase("Style"),
    "letter": phrase("Letter"),
    "book": phrase("Book"),
    "notes": phrase("Notes"),
    "year": phrase("Year"),
    "printer": phrase("Printer"),
    "shelfmark": phrase("Shelfmark"),
    "folio": phrase("Folio"),
    "dpi": phrase("Scan (dpi)"),
}


def column_title(name: str) -> str:
    return tr(_TITLES[name]) if name in _TITLES else name
