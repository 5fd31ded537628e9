"""The names of the label columns that we offer, in the user's language."""

from docinspect.engine.i18n import N_, tr

_TITLES = {
    "style": N_("Style"),
    "letter": N_("Letter"),
    "book": N_("Book"),
    "notes": N_("Notes"),
    "year": N_("Year"),
    "printer": N_("Printer"),
    "shelfmark": N_("Shelfmark"),
    "folio": N_("Folio"),
    "dpi": N_("Scan (dpi)"),
}


def column_title(name: str) -> str:
    return tr(_TITLES[name]) if name in _TITLES else name
