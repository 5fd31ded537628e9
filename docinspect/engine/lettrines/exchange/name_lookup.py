"""Which lettrine a name in a user's table means, and a name that means only one."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from docinspect.engine.errors import printable
from docinspect.engine.io.folders import same_spelling
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.sources import Pages
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.planning import SAME_PLACE

_ABSOLUTE = re.compile(r"/|[a-z]:/", re.IGNORECASE)
_NAME = re.compile(
    r"""(?P<file>.*?)
    (?: [#]page=(?P<page>\d{1,9}) )?
    (?: [#&]xywh=(?P<box>\d{1,9}(?:,\d{1,9}){3}) )?
    (?: [#]row=(?P<row>\d{1,9}) )?""",
    re.VERBOSE | re.DOTALL,
)


class Name(NamedTuple):
    """A typed name such as `book.pdf#page=3&xywh=76,709,251,263`, taken apart."""

    file: str
    page: int | None = None
    box: tuple[int, ...] | None = None
    """Its x, y, width and height in pixels."""
    row: int | None = None

    @classmethod
    def of(cls, typed: str) -> Name:
        parts = _NAME.fullmatch(_plain(typed).removeprefix("./"))
        assert parts  # every part of the pattern is optional
        page, row = (int(parts[each]) if parts[each] else None for each in ("page", "row"))
        box = tuple(map(int, parts["box"].split(","))) if parts["box"] else None
        return cls(parts["file"], page, box, row)

    def box_on(self, size: list[int]) -> RelativeBox:
        """Its box on a page of this width and height."""
        x, y, width, height = self.box or (0, 0, *size)
        return RelativeBox(x / size[0], y / size[1], (x + width) / size[0], (y + height) / size[1])


class Names:
    """Names as a table in the folder `home` would give them."""

    def __init__(self, catalogue: Catalogue, home: Path) -> None:
        self._catalogue, self._sources = catalogue, catalogue.sources
        self._home = _plain(str(home.resolve()))
        self._relative: dict[str, str] = {}
        self._by_relative, self._by_name = (defaultdict[str, list[str]](list) for _ in range(2))
        self._rows = self._enter(catalogue.sources, catalogue.rows)
        self._page_rows = self._enter(
            catalogue.pages, np.flatnonzero(~catalogue.pages.records["missing"])
        )
        records = catalogue.sources.records
        self._pages, self._missing = records["page"].tolist(), records["missing"].tolist()
        self._is_cut = catalogue.sources.is_cut.tolist()
        self._directories = {file.casefold().split("/")[-2] for file in self._relative}

    def files(self, typed: str) -> list[str]:
        """All the files that a path, or the end of one, could mean."""
        beside = _plain(os.path.normpath(Path(self._home, typed)))
        inside = self._by_relative.get(typed, [])
        if beside in self._relative:
            return [beside] if beside in inside else [beside, *inside]
        directory, _, name = typed.casefold().rpartition("/")
        return inside or [f for f in self._by_name.get(name, []) if self._lies_in(f, directory)]

    def files_by_name(self, typed: str) -> list[str]:
        """The files of that name, for a path whose folder the collection does not know."""
        *folders, name = typed.casefold().split("/")
        is_known = bool(folders) and folders[-1] in self._directories
        return [] if is_known else self._by_name.get(name, [])

    def rows(self, name: Name, files: list[str]) -> list[int]:
        """All the lettrines in these files that a name could mean. A cut may lie a little off."""
        return [row for file in files for row in self._rows_in(file, name)]

    def page(self, name: Name, file: str) -> tuple[PageRef, list[int]] | None:
        """The page that a name is on, with its width and height, if the collection holds it."""
        for table, rows in ((self._catalogue.pages, self._page_rows), (self._sources, self._rows)):
            for row in rows.get(file, ()):
                record = table.records[row]
                if record["page"] == (name.page or 1) and not record["missing"]:
                    return table.page(row), record["size"].tolist()
        return None

    def name(self, row: int) -> str:
        """The shortest of a row's names that means no other."""
        full = _plain(self._sources.full_paths[row])
        is_plain = len(self._rows.get(full, ())) == 1 and not self._is_cut[row]
        fragment = self._sources.fragment(row)
        if not self._sources.present[row]:
            return full + fragment
        if not is_plain and self._rows_in(full, Name.of(fragment)) != [row]:
            fragment += f"#row={row}"  # another picture has taken its place
        relative = self._relative[full]
        with_folder = "/".join(full.split("/")[-relative.count("/") - 2 :])
        paths = (path for path in (relative, with_folder) if self.files(path) == [full])
        return next(paths, full) + fragment

    def _enter(self, table: Pages, rows: np.ndarray) -> dict[str, list[int]]:
        """Learn the files of these rows, and return each file's rows."""
        rows_of = defaultdict(list)
        for row in rows.tolist():
            file = _plain(table.full_paths[row])
            rows_of[file].append(row)
            if file not in self._relative:
                self._relative[file] = relative = _plain(table.paths[row])
                self._by_relative[relative].append(file)
                name = relative.rpartition("/")[2].casefold()
                for key in {name, name.rpartition(".")[0]}:
                    self._by_name[key].append(file)
        return rows_of

    def _rows_in(self, file: str, name: Name) -> list[int]:
        rows = self._rows.get(file, [])
        if name.row is not None:
            return [row for row in rows if row == name.row]
        on_page = [row for row in rows if self._pages[row] == (name.page or 1)]
        if name.box:
            # A tie goes to the picture that is there now.
            fits = {
                row: (self._overlap(name, row), not self._missing[row])
                for row in on_page
                if self._is_cut[row]
            }
            best = max(fits, key=fits.__getitem__, default=None)
            return [best] if best is not None and fits[best][0] >= SAME_PLACE else []
        if wholes := [row for row in on_page if not self._is_cut[row]]:
            return [min(wholes, key=self._missing.__getitem__)]
        return on_page if name.page else rows

    def _overlap(self, name: Name, row: int) -> float:
        size = self._sources.records["size"][row].tolist()
        return name.box_on(size).overlap(self._sources.box(row))

    def _lies_in(self, file: str, directory: str) -> bool:
        """Whether the two paths end alike, as a path from another computer may."""
        ours, theirs = file.casefold().split("/")[:-1], directory.split("/")
        depth = self._relative[file].count("/") + (0 if _ABSOLUTE.match(directory + "/") else 1)
        shared = min(max(depth, 1), len(theirs))
        return not directory or ours[-shared:] == theirs[-shared:]


def _plain(path: str) -> str:
    return same_spelling(printable(path)).replace("\\", "/")
