"""What a collection holds at one moment, but for its pictures. It is immutable."""

import math
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np

from docinspect.engine.errors import printable
from docinspect.engine.i18n import N_
from docinspect.engine.io.tables import folded
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox
from docinspect.engine.lettrines.zipf.tfidf import DEFAULT_CUT

Rows: TypeAlias = Sequence[int] | np.ndarray
"""A lettrine is known by its row, which it keeps for life."""
Pair: TypeAlias = tuple[int, int]
"""Two rows, the lower first."""

STANDARD_COLUMNS = ("style", "letter", "book", "notes")
OFFERED_COLUMNS = ("year", "printer", "shelfmark", "folio", "dpi")
COMPUTED_COLUMNS = (
    "suggested_style",
    "confidence",
    "width_mm",
    "height_mm",
    "repeated_block",
    "recorded_pairs",
    "file_missing",
)
QUERY_COLUMNS = ("query_rank", "query_score")
RESERVED_COLUMNS = frozenset({"file", *COMPUTED_COLUMNS, *QUERY_COLUMNS})
"""Columns that we write and never import."""
UNSURE = "unsure"
"""A style label that names no style: it is neither learned from nor scored."""

_MM_PER_INCH = 25.4

RECORD = np.dtype(
    [
        ("folder", "i4"),
        ("path", "i8"),  # where it starts among the store's paths
        ("hash", "S64"),
        ("bytes", "i8"),
        ("modified", "i8"),
        ("size", "i4", 2),
        ("dpi", "f4"),
        ("box", "f8", 4),
        ("origin", "u1"),
        ("levels", "S8"),
        ("thumbnail", "i8", 2),
        ("patterns", "i8", 2),
        ("block", "i4"),
        ("missing", "?"),
        ("removed", "?"),
    ]
)


class Origin(IntEnum):
    FILE = 0
    ZONE = 1
    """Cut where a layout file marks a drop capital."""
    HAND = 2
    """Cut by the user."""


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


@dataclass(frozen=True)
class Folder:
    path: Path
    whole: bool
    """Whether it was indexed, rather than being where some single files happen to lie."""


@dataclass(frozen=True, eq=False)
class Column:
    """A text for each row, as codes into the distinct texts. Rows past the end have none."""

    codes: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    texts: tuple[str, ...] = ("",)

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        code_of = {"": 0}
        codes = [code_of.setdefault(text, len(code_of)) for text in texts]
        return cls(np.array(codes, np.int32), tuple(code_of))

    def __getitem__(self, row: int) -> str:
        return self.texts[self.codes[row]] if row < len(self.codes) else ""

    def padded(self, length: int) -> np.ndarray:
        return np.pad(self.codes[:length], (0, max(length - len(self.codes), 0)))

    def at(self, rows: Rows) -> np.ndarray:
        rows = np.asarray(rows, int)
        return np.array(self.texts, object)[self.padded(rows.max(initial=-1) + 1)[rows]]

    def among(self, texts: Collection[str], length: int) -> np.ndarray:
        """Which rows hold one of these texts."""
        return np.array([text in texts for text in self.texts])[self.padded(length)]

    def counts(self, shown: np.ndarray) -> dict[str, int]:
        counts = np.bincount(self.padded(len(shown))[shown])
        return {self.texts[code]: int(counts[code]) for code in np.flatnonzero(counts)}

    @cached_property
    def code_of(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self.texts)}

    @cached_property
    def searchable(self) -> list[str]:
        return [folded(text) for text in self.texts]


@dataclass(frozen=True, eq=False)
class Sources:
    """Where each lettrine comes from."""

    folders: tuple[Folder, ...] = ()
    records: np.ndarray = field(default_factory=lambda: np.empty(0, RECORD))
    paths: Sequence[str] = ()
    """Each file's, within its folder, with forward slashes."""

    def __len__(self) -> int:
        return len(self.records)

    def path(self, row: int) -> Path:
        return self.folders[self.records["folder"][row]].path / self.paths[row]

    def box(self, row: int) -> RelativeBox:
        return RelativeBox(*self.records["box"][row].tolist())

    def box_in_pixels(self, row: int) -> tuple[int, int, int, int]:
        return self.box(row).in_pixels(*self.records["size"][row].tolist())

    def pixel_count(self, row: int) -> int:
        """Of its whole file."""
        return math.prod(self.records["size"][row].tolist())

    def fragment(self, row: int) -> str:
        """What tells a cut from its page, in a name; nothing for a whole file."""
        return (
            "" if self.box(row) == WHOLE else "#xywh={},{},{},{}".format(*self.box_in_pixels(row))
        )

    def name(self, row: int) -> str:
        return printable(self.paths[row].rpartition("/")[2]) + self.fragment(row)

    def lettrines_of(self, file: Path) -> dict[RelativeBox, int]:
        """The rows that come from a file, be they all of it or cuts."""
        file, found = file.resolve(), dict[RelativeBox, int]()
        for number, folder in enumerate(self.folders):
            if file.is_relative_to(folder.path):
                named = np.array(self.paths, object) == file.relative_to(folder.path).as_posix()
                rows = np.flatnonzero(named & (self.records["folder"] == number) & self.present)
                found |= {self.box(row): row for row in rows.tolist()}
        return found

    @cached_property
    def present(self) -> np.ndarray:
        """Which rows have not been removed."""
        return ~self.records["removed"]

    @cached_property
    def full_paths(self) -> list[str]:
        roots = [str(folder.path).rstrip(os.sep) + os.sep for folder in self.folders]
        places = zip(self.records["folder"].tolist(), self.paths, strict=True)
        return [roots[folder] + path.replace("/", os.sep) for folder, path in places]

    @cached_property
    def directories(self) -> Column:
        """Each row's subfolder, under its folder's name, or path if two have that name."""
        used = np.unique(self.records["folder"])
        taken = Counter(self.folders[folder].path.name for folder in used)
        roots = [
            each.path.name if taken[each.path.name] == 1 else each.path.as_posix()
            for each in self.folders
        ]
        places = zip(self.records["folder"].tolist(), self.paths, strict=True)
        column = Column.of(f"{roots[folder]}/{path}".rpartition("/")[0] for folder, path in places)
        return Column(column.codes, tuple(map(printable, column.texts)))

    @cached_property
    def names(self) -> Column:
        return Column.of(path.rpartition("/")[2] for path in self.paths)


@dataclass(frozen=True, eq=False)
class Vectors:
    """A matrix for each of the descriptors' fields."""

    matrices: Mapping[str, np.ndarray] = field(default_factory=dict)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.matrices[name]

    def __len__(self) -> int:
        return min(map(len, self.matrices.values()), default=0)

    @cached_property
    def lengths(self) -> dict[str, np.ndarray]:
        """Rounding for the store leaves them a little off 1, enough to reorder near twins."""
        squares = {name: np.einsum("ij,ij->i", rows, rows) for name, rows in self.matrices.items()}
        return {name: np.sqrt(square).clip(1e-6) for name, square in squares.items()}


NO_LABELS = Column()


def typed_dpi(text: str) -> float | None:
    number = re.fullmatch(r"([1-9]\d{0,4}(?:[.,]\d*)?)\s*(?:dpi|ppi|ppp)?", text.strip().lower())
    return float(number[1].replace(",", ".")) if number else None


@dataclass(frozen=True, eq=False)
class Catalogue:
    sources: Sources = field(default_factory=Sources)
    vectors: Vectors = field(default_factory=Vectors)
    labels: Mapping[str, Column] = field(default_factory=dict)
    pairs: Mapping[Pair, Relation] = field(default_factory=dict)
    settings: Settings = Settings()

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def rows(self) -> np.ndarray:
        """The rows that have not been removed."""
        return np.flatnonzero(self.sources.present)

    @property
    def columns(self) -> list[str]:
        """The standard label columns, then those of the user's own that hold anything."""
        own = [name for name, column in self.labels.items() if column.codes.any()]
        return list(
            dict.fromkeys(
                [*STANDARD_COLUMNS, *(name for name in OFFERED_COLUMNS if name in own), *own]
            )
        )

    def column(self, name: str) -> Column:
        return self.labels.get(name, NO_LABELS)

    def labelled(self) -> np.ndarray:
        """The rows that the user has given a style."""
        unlabelled = self.column("style").among({"", UNSURE}, len(self))
        return np.flatnonzero(self.sources.present & ~unlabelled)

    def dpi(self, row: int) -> float | None:
        """The scan's resolution as the user typed it, or else as its file says."""
        return typed_dpi(self.column("dpi")[row]) or float(self.sources.records["dpi"][row]) or None

    def millimetres(self, row: int) -> tuple[float, float] | None:
        """A lettrine's width and height on the page."""
        if (dpi := self.dpi(row)) is None:
            return None
        _, _, width, height = self.sources.box_in_pixels(row)
        return width / dpi * _MM_PER_INCH, height / dpi * _MM_PER_INCH
