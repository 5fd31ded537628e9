"""The book and the folio that a page's file gives it."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import numpy as np

from docinspect.engine.io import images
from docinspect.engine.io.files import numbered_names
from docinspect.engine.io.iiif.book import FetchedBook, fetched_book
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.io.tables import folded
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.column import NO_LABELS
from docinspect.engine.lettrines.collection.edits import tidy
from docinspect.engine.lettrines.collection.transaction import Transaction

_FOLDERS_WITHIN_A_BOOK = frozenset(
    {"images", "image", "img", "pages", "scans", "jpg", "jpeg", "jp2", "png", "tif", "tiff"}
)
_WORD_START, _WORD_END = r"(?<![^\W_])", r"(?![^\W_])"
_PAGE_NUMBERS = [  # the surest first
    re.compile(_WORD_START + pattern + _WORD_END, re.IGNORECASE)
    for pattern in (
        r"(?:(?P<leaf>f)(?:ol|olio)?|p|page)[-_. ]*0*(?P<number>\d{1,4}[rv]?)",
        r"(?P<leaf>)0*(?P<number>\d{1,3}[rv]?)",  # four digits would more likely be a year
    )
]
_CAMERA_NAME = re.compile(r"_?(IMG|DSC|PXL)", re.IGNORECASE)
_LONGEST_FOLIO = 12  # characters


def folio_in(stem: str) -> str:
    """The number of the page or the leaf in a file's name; failing that, the name if it is short.

    A leaf keeps its "f". A camera numbers its shots, and not the pages.
    """
    for pattern in () if _CAMERA_NAME.match(stem) else _PAGE_NUMBERS:
        if found := list(pattern.finditer(stem)):
            return ((found[-1]["leaf"] or "") + found[-1]["number"]).lower()
    return stem if len(stem) <= _LONGEST_FOLIO else ""


def volume_of(path: Path, page_count: int) -> Path:
    """What holds all the pages of a book: a file of several pages, or else the file's folder."""
    return path if page_count > 1 else path.parent


class BookNames:
    """Names each volume, for one run. Two volumes never get one name, as they would be one book.

    A copied file stays in its original's book: a second book would seem to share all its blocks.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        filled, sources = catalogue.filled.get("book", NO_LABELS), catalogue.sources
        rows = np.flatnonzero(filled.codes)
        firsts = np.sort(rows[np.unique(filled.codes[rows], return_index=True)[1]]).tolist()
        counts = sources.records["page_count"]
        self._earlier = {volume_of(sources.path(row), counts[row]): filled[row] for row in firsts}
        self._taken = {filled[row] for row in firsts}
        self._given: dict[Path, str] = {}
        hashes, places = np.unique(sources.records["hash"][rows], return_index=True)
        books = filled.at(rows[places]).tolist()
        self._book_of_file: dict[bytes, str] = dict(zip(hashes.tolist(), books, strict=True))
        self._described = defaultdict[str, list[str]](list)
        for name in catalogue.books:
            self._described[folded(name).removesuffix(".pdf")].append(name)
        self._page_labels = lru_cache(maxsize=4)(images.page_labels)

    def book(
        self, change: Transaction, path: Path, hashed: bytes, page_count: int, *, is_new: bool
    ) -> str:
        """`is_new` says that the volume has nothing of the one that had its path before."""
        if hashed in self._book_of_file:
            return self._book_of_file[hashed]
        volume = volume_of(path, page_count)
        if volume not in self._given:
            earlier = None if is_new else self._earlier.get(volume)
            self._given[volume] = earlier or self._new_name(change, volume, page_count > 1)
        return self._book_of_file.setdefault(hashed, self._given[volume])

    def folio(self, page: PageRef, page_count: int) -> str:
        if page_count == 1:
            fetched = fetched_book(page.path.parent)
            return tidy((fetched and fetched.folio(page.path.name)) or folio_in(page.path.stem))
        return tidy(self._page_labels(page.path)[page.page - 1]) or str(page.page)

    def _new_name(self, change: Transaction, volume: Path, is_file: bool) -> str:
        fetched = None if is_file else fetched_book(volume)
        if not is_file and folded(volume.name) in _FOLDERS_WITHIN_A_BOOK:
            volume = volume.parent
        name = tidy((fetched and fetched.title) or (volume.stem if is_file else volume.name))
        if name not in change.catalogue.books:  # a bibliography may have come first
            described = [each for each in self._described[folded(name)] if each not in self._taken]
            name = described[0] if len(described) == 1 else name
        name = next(each for each in numbered_names(name) if each not in self._taken)
        self._taken.add(name)
        if fetched:
            details = {**_details_of(fetched), **change.catalogue.books.get(name, {})}
            change.set_entries("books", {name: details})
        return name


def _details_of(book: FetchedBook) -> dict[str, str]:
    details = {
        "title": book.title,
        "printer": book.printer,
        "place": book.place,
        "year": book.date,
        "shelfmark": book.shelfmark,
        "rights": book.rights,
        "attribution": book.attribution,
    }
    return {name: tidy(text) for name, text in details.items() if text}
