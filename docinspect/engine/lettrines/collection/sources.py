"""Where each lettrine comes from: a folder, a file, a page of it and a box on that page."""

import math
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np

from docinspect.engine.errors import printable
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.column import Column, pair_keys
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox

_PAGE_FIELDS: list[tuple[str, str] | tuple[str, str, int]] = [
    ("folder", "i4"),
    ("path", "i8"),  # where it starts among the store's paths
    ("hash", "S64"),
    ("bytes", "i8"),
    ("modified", "i8"),
    ("page", "i4"),
    ("page_count", "i4"),
    ("size", "i4", 2),
    ("dpi", "f4"),
    ("thumbnail", "i8", 2),
    ("missing", "?"),
]
PAGE_RECORD = np.dtype([*_PAGE_FIELDS, ("searched_by", "u4"), ("with_ornaments", "?")])
"""A page that lettrines were sought on, or cut from."""
RECORD = np.dtype(
    [
        *_PAGE_FIELDS,
        ("box", "f8", 4),
        ("first_box", "f4", 4),
        ("origin", "u1"),
        ("confidence", "f4"),
        ("confirmed", "?"),
        ("levels", "S8"),
        ("patterns", "i8", 2),
        ("removed", "?"),
        ("staged", "?"),
        ("compared_by", "u4"),
        ("proposal", "i4"),
        ("proposed_by", "u4"),
        ("placed_by_hand", "?"),
    ]
)
"""A lettrine. `docs/format-collection.md` describes each field."""


class Origin(IntEnum):
    FILE = 0
    ZONE = 1
    """Cut where a layout file marks a drop capital."""
    HAND = 2
    """Cut by the user."""
    FOUND = 3
    """Cut where the model found an initial."""
    ORNAMENT = 4
    """Cut where it found a headpiece, a device or an illustration."""


@dataclass(frozen=True)
class Folder:
    path: Path
    whole: bool
    """Whether it was indexed, rather than being where some single files happen to lie."""


@dataclass(frozen=True, eq=False)
class Locations:
    """Each row's file. It is apart from the records, so that its caches outlive most edits."""

    folders: tuple[Folder, ...] = ()
    folder_numbers: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    paths: Sequence[str] = ()

    @cached_property
    def full_paths(self) -> list[str]:
        roots = [str(folder.path).rstrip(os.sep) + os.sep for folder in self.folders]
        places = zip(self.folder_numbers.tolist(), self.paths, strict=True)
        return [roots[folder] + path.replace("/", os.sep) for folder, path in places]

    @cached_property
    def directories(self) -> Column:
        used = [self.folders[number] for number in np.unique(self.folder_numbers)]
        taken = Counter(folder.path.name for folder in used)
        roots = [
            each.path.name if taken[each.path.name] == 1 else each.path.as_posix()
            for each in self.folders
        ]
        within = Column.of([path[: path.rfind("/") + 1] for path in self.paths])
        keys = pair_keys(self.folder_numbers, within.codes)
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        distinct = Column.of(
            printable(f"{roots[self.folder_numbers[row]]}/{within[row]}".removesuffix("/"))
            for row in firsts.tolist()
        )
        return Column(distinct.codes[places], distinct.texts)

    @cached_property
    def names(self) -> Column:
        return Column.of(path.rpartition("/")[2] for path in self.paths)


@dataclass(frozen=True, eq=False)
class Pages:
    """A table whose rows each name a page of a file."""

    locations: Locations = field(default_factory=Locations)
    records: np.ndarray = field(default_factory=lambda: np.empty(0, PAGE_RECORD))

    def __len__(self) -> int:
        return len(self.records)

    @property
    def folders(self) -> tuple[Folder, ...]:
        return self.locations.folders

    @property
    def paths(self) -> Sequence[str]:
        """Each file's, within its folder, with forward slashes."""
        return self.locations.paths

    @property
    def full_paths(self) -> list[str]:
        return self.locations.full_paths

    def path(self, row: int) -> Path:
        return self.folders[self.records["folder"][row]].path / self.paths[row]

    def page(self, row: int) -> PageRef:
        return PageRef(self.path(row), int(self.records["page"][row]))

    def pixel_count(self, row: int) -> int:
        """The size of the whole page that a row is on."""
        return math.prod(self.records["size"][row].tolist())

    def rows_on(self, page: PageRef) -> list[int]:
        """The rows from this page, whatever their state."""
        file, found = page.path.resolve(), list[int]()
        for number, folder in enumerate(self.folders):
            if file.is_relative_to(folder.path):
                path = file.relative_to(folder.path).as_posix()
                near = (self.records["folder"] == number) & (self.records["page"] == page.page)
                found += [row for row in np.flatnonzero(near).tolist() if self.paths[row] == path]
        return found


@dataclass(frozen=True, eq=False)
class Sources(Pages):
    """The lettrines' table."""

    records: np.ndarray = field(default_factory=lambda: np.empty(0, RECORD))

    def box(self, row: int) -> RelativeBox:
        return RelativeBox(*self.records["box"][row].tolist())

    def box_in_pixels(self, row: int) -> tuple[int, int, int, int]:
        return self.box(row).in_pixels(*self.records["size"][row].tolist())

    def fragment(self, row: int) -> str:
        """What follows the file's name in a lettrine's; nothing if it is the whole file."""
        parts = []
        if self.records["page_count"][row] > 1:
            parts.append(f"page={self.records['page'][row]}")
        if self.is_cut[row]:
            parts.append("xywh={},{},{},{}".format(*self.box_in_pixels(row)))
        return "#" + "&".join(parts) if parts else ""

    def file_name(self, row: int) -> str:
        return printable(self.paths[row].rpartition("/")[2])

    def name(self, row: int) -> str:
        return self.file_name(row) + self.fragment(row)

    def address(self, row: int) -> str:
        """Its file's whole path, and its fragment."""
        return f"{self.path(row)}{self.fragment(row)}"

    def lettrines_of(self, page: PageRef) -> dict[RelativeBox, int]:
        """The lettrines on a page as it now is, by their boxes."""
        rows, missing = self.rows_on(page), self.records["missing"]
        return {self.box(row): row for row in rows if self.present[row] and not missing[row]}

    @cached_property
    def present(self) -> np.ndarray:
        """Which rows are in the collection."""
        return ~self.records["removed"]

    @cached_property
    def removed(self) -> np.ndarray:
        """Which rows the user has removed, and may restore."""
        return self.records["removed"] & ~self.records["staged"]

    @cached_property
    def is_cut(self) -> np.ndarray:
        return (self.records["box"] != WHOLE).any(axis=1)

    @cached_property
    def unconfirmed(self) -> np.ndarray:
        """Which rows have a box that the model found, and that the user has not confirmed."""
        return (self.records["origin"] >= Origin.FOUND) & ~self.records["confirmed"]

    @cached_property
    def sizes_in_pixels(self) -> np.ndarray:
        """Each lettrine's width and height."""
        boxes: np.ndarray = self.records["box"]
        sizes: np.ndarray = np.tile(self.records["size"], 2)
        corners = np.rint(boxes * sizes)
        return (corners[:, 2:] - corners[:, :2]).clip(1).astype(np.float32)

    @property
    def directories(self) -> Column:
        """Each row's subfolder, under its folder's name, or path if two have that name."""
        return self.locations.directories

    @property
    def names(self) -> Column:
        """Each row's file name."""
        return self.locations.names
