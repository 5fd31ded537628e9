"""What a collection holds at one moment, apart from its pictures. It is immutable."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docinspect.engine.i18n import N_
from docinspect.engine.lettrines.collection.analysis import SUBJECT_CODES, Vectors
from docinspect.engine.lettrines.collection.column import NO_LABELS, Column
from docinspect.engine.lettrines.collection.memo import remembered
from docinspect.engine.lettrines.collection.sources import Origin, Pages, Sources
from docinspect.engine.lettrines.detection.subject import Subject
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.zipf.tfidf import DEFAULT_CUT

type Pair = tuple[int, int]
"""Two rows, the lower first."""
type Details = Mapping[str, str]
"""What is known of a book, by field."""

BLOCK_NAME, ALPHABET = "block_name", "alphabet"
"""The label columns that name a lettrine's block, and the alphabet that the user put it in."""
BOOK_FIELDS = ("title", "printer", "place", "year", "shelfmark")
INHERITED_COLUMNS = (*BOOK_FIELDS, "dpi")
"""A lettrine shows its book's, unless it has its own."""
STANDARD_COLUMNS = ("style", "letter", "book", "notes")
OFFERED_COLUMNS = ("year", "printer", "place", "title", "shelfmark", "folio", "dpi")
COMPUTED_COLUMNS = (
    "suggested_style",
    "confidence",
    "width_mm",
    "height_mm",
    "repeated_block",
    "recorded_pairs",
    "file_missing",
    "suggested_letter",
    "letter_confidence",
    "library_url",
)
QUERY_COLUMNS = ("query_rank", "query_score")
RESERVED_COLUMNS = frozenset({"file", *COMPUTED_COLUMNS, *QUERY_COLUMNS})
"""Columns that we write and never import."""
UNSURE = "unsure"
"""A style label that names no style: it is neither learned from nor scored."""

MATCH = np.dtype([("first", "i4"), ("second", "i4"), ("score", "f4"), ("same_block", "?")])
"""Two lettrines that align: one block, or a near miss. A score of 0 withdraws the match."""

_MM_PER_INCH = 25.4
_THOUSANDS = re.compile(r"(?<![\d.,])([1-9]\d?)[\s,.'’](\d{3})(?![\d,])")
_DPI = re.compile(r"([1-9]\d{1,4}(?:[.,]\d*)?)\s*(?:dpi|ppi|ppp)?")


class Relation(StrEnum):
    SAME = "same block"
    COPY = "copy"
    DIFFERENT = "different"


RELATION_TITLES = {
    Relation.SAME: N_("Same block"),
    Relation.COPY: N_("Copy"),
    Relation.DIFFERENT: N_("Different"),
}


@dataclass(frozen=True)
class Settings:
    levels: str = "means"
    cut: float = DEFAULT_CUT
    formula: str = "product"
    styles: tuple[str, ...] = ()
    """Styles that the user has defined, whether or not a lettrine has one yet."""
    columns: tuple[str, ...] = ()
    """Label columns that the user has added, likewise."""


class Mark(NamedTuple):
    """A crack or a break. Its box is on the page, so it stays put if the cut is moved."""

    box: RelativeBox
    note: str = ""


class Wear(NamedTuple):
    """What the user has noted of one impression's state."""

    rank: int = 0
    """Its place among its block's impressions, from 1 for the freshest; 0 if not ordered."""
    note: str = ""
    marks: tuple[Mark, ...] = ()

    def __bool__(self) -> bool:
        return any(self)


def ordered(a: int, b: int) -> Pair:
    return int(min(a, b)), int(max(a, b))


def typed_dpi(text: str) -> float | None:
    """Read "300", "299,5 ppp" or "1,200 dpi". None if it is no resolution of 10 dpi or more."""
    text = text.strip().lower()
    grouped = _THOUSANDS.match(text)
    if grouped and int(grouped[1]) <= 12:  # "72.000" is 72, but nothing is scanned at 1.2 dpi
        text = _THOUSANDS.sub(r"\1\2", text, count=1)
    number = _DPI.fullmatch(text)
    return float(number[1].replace(",", ".")) if number else None


@dataclass(frozen=True, eq=False)
class Catalogue:
    sources: Sources = field(default_factory=Sources)
    pages: Pages = field(default_factory=Pages)
    vectors: Vectors = field(default_factory=Vectors)
    labels: Mapping[str, Column] = field(default_factory=dict)
    """What the user has given each lettrine."""
    filled: Mapping[str, Column] = field(default_factory=dict)
    """What indexing read from the names of files and pages: `book` and `folio`."""
    books: Mapping[str, Details] = field(default_factory=dict)
    matches: np.ndarray = field(default_factory=lambda: np.empty(0, MATCH))
    pairs: Mapping[Pair, Relation] = field(default_factory=dict)
    wear: Mapping[int, Wear] = field(default_factory=dict)
    settings: Settings = Settings()

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def rows(self) -> np.ndarray:
        """The rows that have not been removed."""
        return np.flatnonzero(self.sources.present)

    @cached_property
    def columns(self) -> list[str]:
        """The standard label columns, then those that hold anything or that the user added."""
        names = dict.fromkeys([*OFFERED_COLUMNS, *self.labels, *self.settings.columns])
        others = [
            name for name in names if name in self.settings.columns or self.column(name).codes.any()
        ]
        return list(dict.fromkeys([*STANDARD_COLUMNS, *others]))

    def own(self, name: str) -> Column:
        """The labels that the user gave to the lettrines themselves."""
        return self.labels.get(name, NO_LABELS)

    def column(self, name: str) -> Column:
        """What each lettrine shows: its own label, or else its book's, or what was filled in."""
        if name not in self._shown:
            self._shown[name] = self._with_inherited(name)
        return self._shown[name]

    @cached_property
    def _shown(self) -> dict[str, Column]:
        """Kept here too: the window still shows one catalogue while a worker reads the next."""
        return {}

    def _with_inherited(self, name: str) -> Column:
        if name in self.filled:
            return _over(self.own(name), self.filled[name])
        if name in INHERITED_COLUMNS and self.books:
            return _over(self.own(name), _from_books(self.column("book"), self.books, name))
        return self.own(name)

    def labelled(self) -> np.ndarray:
        """The rows that the user has given a style."""
        unlabelled = self.column("style").among({"", UNSURE}, len(self))
        return np.flatnonzero(self.sources.present & ~unlabelled)

    @cached_property
    def is_initial(self) -> np.ndarray:
        """Which rows show an initial. A loose cut may look like a page, but was meant as one."""
        origins = self.sources.records["origin"]
        looks_like_one = self.shows(Subject.INITIAL) | ("subject" not in self.vectors.matrices)
        return (
            np.isin(origins, (Origin.ZONE, Origin.FOUND))
            | ((origins == Origin.FILE) & looks_like_one)
            | ((origins == Origin.HAND) & ~self.shows(Subject.GRAPHIC))
            | (self.own("letter").padded(len(self)) > 0)
        )

    @property
    def has_other_levels(self) -> np.ndarray:
        """Which rows' patterns were counted under other grey levels than the collection's."""
        return self.sources.records["levels"] != self.settings.levels.encode()

    @property
    def needs_counting(self) -> bool:
        """Whether some patterns must be counted again, and their files are there."""
        is_readable = self.sources.present & ~self.sources.records["missing"]
        return bool((self.has_other_levels & is_readable).any())

    @cached_property
    def whole_pages(self) -> np.ndarray:
        """The rows that are uncut pages, which the user has not chosen to keep so."""
        sources = self.sources
        is_settled = sources.is_cut | sources.records["confirmed"] | sources.records["missing"]
        return np.flatnonzero(self.shows(Subject.PAGE) & sources.present & ~is_settled)

    def dpi(self, row: int) -> float | None:
        """The scan's resolution as the user typed it, or else as its file says."""
        return typed_dpi(self.column("dpi")[row]) or float(self.sources.records["dpi"][row]) or None

    def millimetres(self, row: int) -> tuple[float, float] | None:
        """A lettrine's width and height on the page."""
        if (dpi := self.dpi(row)) is None:
            return None
        _, _, width, height = self.sources.box_in_pixels(row)
        return width / dpi * _MM_PER_INCH, height / dpi * _MM_PER_INCH

    @cached_property
    def heights_mm(self) -> np.ndarray:
        """Every lettrine's height on the page; NaN where the resolution is not known."""
        column = self.column("dpi")
        typed = np.array([typed_dpi(text) or 0 for text in column.texts])[column.padded(len(self))]
        dpi = np.where(typed > 0, typed, self.sources.records["dpi"])
        return self.sources.sizes_in_pixels[:, 1] / np.where(dpi > 0, dpi, np.nan) * _MM_PER_INCH

    def source_paths(self) -> Iterator[str]:
        """Every file that the collection has read: no export may land on one."""
        yield from self.sources.full_paths
        yield from self.pages.full_paths

    def shows(self, subject: Subject) -> np.ndarray:
        """Which rows show this subject, according to the model."""
        return self.vectors.get("subject", len(self)) == SUBJECT_CODES[subject]


@remembered(size=16)
def _over(own: Column, inherited: Column) -> Column:
    return own.over(inherited)


@remembered(size=len(INHERITED_COLUMNS))
def _from_books(names: Column, books: Mapping[str, Details], name: str) -> Column:
    return names.mapped(lambda book: books.get(book, {}).get(name, ""))
