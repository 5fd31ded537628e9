"""A label column as the user sees it when filtering or sorting: its title, and its values."""

from docinspect.engine.i18n import N_, tr
from docinspect.engine.lettrines.collection.catalogue import ALPHABET, BLOCK_NAME, Catalogue
from docinspect.engine.lettrines.collection.column import Column
from docinspect.engine.lettrines.collection.memo import remembered
from docinspect.engine.lettrines.letters.reader import canonical_letter
from docinspect.engine.lettrines.records.alphabets import alphabet_names
from docinspect.engine.lettrines.records.blocks import block_names
from docinspect.engine.lettrines.styles.suggestions import Suggestions

FILE, SIZE = "file", "height_mm"
"""Sorted and printed like labels. No column of the user's can have these names."""

_TITLES = {
    FILE: N_("File"),
    SIZE: N_("Size"),
    BLOCK_NAME: N_("Block"),
    ALPHABET: N_("Alphabet"),
    "style": N_("Style"),
    "letter": N_("Letter"),
    "book": N_("Book"),
    "notes": N_("Notes"),
    "title": N_("Title"),
    "year": N_("Year"),
    "printer": N_("Printer"),
    "place": N_("Place"),
    "shelfmark": N_("Shelfmark"),
    "folio": N_("Folio"),
    "dpi": N_("Scan (dpi)"),
}


def column_title(name: str) -> str:
    """In the user's language. The names of the user's own columns are theirs."""
    return tr(_TITLES[name]) if name in _TITLES else name


def shown_column(catalogue: Catalogue, suggestions: Suggestions, name: str) -> Column:
    """A style or letter counts whether it is confirmed or suggested. J counts as I, and U as V."""
    if name == "style":
        return suggestions.shown
    if name == "letter":
        return _canonical(suggestions.shown_letters)
    if name == BLOCK_NAME:
        return block_names(catalogue)
    if name == ALPHABET:
        return alphabet_names(catalogue)
    return catalogue.column(name)


@remembered()
def _canonical(letters: Column) -> Column:
    return letters.mapped(canonical_letter)
