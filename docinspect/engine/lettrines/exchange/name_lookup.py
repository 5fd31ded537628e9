"""Which lettrine a name in a user's table means, and a name that means only one."""

import os
import re
from collections import defaultdict
from pathlib import Path

from docinspect.engine.errors import printable
from docinspect.engine.io.folders import same_spelling
from docinspect.engine.lettrines.collection.catalogue import Catalogue

_ABSOLUTE = re.compile(r"/|[a-z]:/", re.IGNORECASE)


class Names:
    """Names as a table in the folder `home` would give them."""

    def __init__(self, catalogue: Catalogue, home: Path) -> None:
        self._sources = sources = catalogue.sources
        self._home = _plain(str(home.resolve()))
        self._full: dict[int, str] = {}
        self._relative: dict[int, str] = {}
        self._by_relative, self._by_full, self._by_name = (
            defaultdict[str, list[int]](list) for _ in range(3)
        )
        is_cut = (sources.records["box"] != (0, 0, 1, 1)).any(axis=1).tolist()
        for row in sorted(
            catalogue.rows.tolist(), key=sources.records["missing"].tolist().__getitem__
        ):
            fragment = sources.fragment(row) if is_cut[row] else ""
            if (
                _plain(sources.full_paths[row]) + fragment in self._by_full
            ):  # another file has its name now
                fragment += f"#row={row}"
            self._full[row] = full = _plain(sources.full_paths[row]) + fragment
            self._relative[row] = relative = _plain(sources.paths[row]) + fragment
            self._by_full[full].append(row)
            self._by_relative[relative].append(row)
            name = relative.rpartition("/")[2].casefold()
            page = name.removesuffix(fragment)
            for key in {name} if "#row=" in fragment else {name, page, page.rpartition(".")[0]}:
                self._by_name[key].append(row)

    def rows(self, typed: str) -> list[int]:
        """All the rows that a name could mean."""
        name = _plain(typed).removeprefix("./")
        beside = self._by_full.get(_plain(os.path.normpath(Path(self._home, name))), [])
        inside = self._by_relative.get(name, [])
        if beside or inside:
            return beside if beside and set(beside) <= set(inside) else sorted({*beside, *inside})
        directory, _, file = name.casefold().rpartition("/")
        return [row for row in self._by_name.get(file, []) if self._lies_in(row, directory)]

    def name(self, row: int) -> str:
        """The shortest of a row's names that means no other."""
        if row not in self._full:  # it was removed
            return _plain(self._sources.full_paths[row]) + self._sources.fragment(row)
        full, relative = self._full[row], self._relative[row]
        with_folder = "/".join(full.split("/")[-relative.count("/") - 2 :])
        return next((name for name in (relative, with_folder) if self.rows(name) == [row]), full)

    def _lies_in(self, row: int, directory: str) -> bool:
        """Whether the two paths end alike, as a path from another computer may."""
        ours, theirs = self._full[row].casefold().split("/")[:-1], directory.split("/")
        depth = self._relative[row].count("/") + (0 if _ABSOLUTE.match(directory + "/") else 1)
        shared = min(max(depth, 1), len(theirs))
        return not directory or ours[-shared:] == theirs[-shared:]


def _plain(path: str) -> str:
    return same_spelling(printable(path)).replace("\\", "/")
