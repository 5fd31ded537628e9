"""Put what was read into the collection: known lettrines keep their rows, and others get new."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from docinspect.engine.io.identity import KnownFile
from docinspect.engine.lettrines.collection.catalogue import INHERITED_COLUMNS, Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.sources import Folder
from docinspect.engine.lettrines.collection.transaction import Transaction
from docinspect.engine.lettrines.features.extract import WHOLE
from docinspect.engine.lettrines.indexing.book_names import BookNames
from docinspect.engine.lettrines.indexing.planning import SEARCHED_BY, Options
from docinspect.engine.lettrines.indexing.reading import Cut, PageReading
from docinspect.engine.lettrines.indexing.recognition import Recogniser

_PAGE_COLUMNS = ("book", "folio", *INHERITED_COLUMNS)
"""Labels that are as true of a cut as of the page that it is on."""
_CUT_FIELDS = ("first_box", "origin", "confidence", "confirmed", "removed")


class Saver:
    """Saves one run's readings, and counts them."""

    def __init__(
        self, collection: Collection, roots: list[Folder], recogniser: Recogniser, options: Options
    ) -> None:
        self._collection, self._roots, self._options = collection, roots, options
        self._recogniser = recogniser
        self._names = BookNames(collection.catalogue)
        self._claimed: set[tuple[KnownFile, int]] = set()
        self._recognised_paths: set[str] = set()
        self.counts: Counter[str] = Counter()
        """Of lettrines `added`, of `pages` searched, and of `empty_pages` among them."""
        self.updated: set[int] = set()

    def save(self, readings: Sequence[PageReading]) -> None:
        with self._collection.changing() as change:
            draft = _Draft(change, self._roots)
            for reading in readings:
                self._add(draft, reading)
            draft.write()

    def _add(self, draft: _Draft, reading: PageReading) -> None:
        task, recognised, catalogue = reading.task, reading.recognised, draft.catalogue
        owned = task.known
        if recognised:
            self._recognised_paths.add(task.file.path)
            claim = recognised.earlier.file, recognised.earlier.number
            if claim[0] in self._recogniser.displaced and claim not in self._claimed:
                self._claimed.add(claim)
                owned = recognised.earlier
            elif not self._options.add:
                return
        row_of = {row: row for row in task.known.rows} if task.known else {}
        new_cuts = []
        for cut, analysis in reading.cuts:
            is_kept = owned is not None and cut.row is not None
            fields = {**reading.fields, "box": cut.box, **_cut_fields(cut, catalogue, is_kept)}
            row = draft.add_lettrine(cut.row if is_kept else None, task.file.path, fields, analysis)
            if cut.row is not None:
                row_of[cut.row] = row
            elif cut.box != WHOLE:
                new_cuts.append(row)
            if cut.row is not None and not is_kept:
                draft.copy_labels(cut.row, row, list(catalogue.labels))
            if cut.box != WHOLE or task.page_count > 1:
                self._fill(draft, reading, row)
            if not fields["removed"] and is_kept:
                self.updated.add(row)
            elif not fields["removed"]:
                self.counts["added"] += 1
        for old, row in row_of.items():
            if not catalogue.sources.is_cut[old] and (new_cuts or reading.was_searched):
                _replace_page_by_cuts(draft, old, row, new_cuts)
        self._add_page(draft, reading, owned.page_row if owned else None)
        self.counts["pages"] += reading.was_searched
        has_cuts = new_cuts or catalogue.sources.is_cut[list(row_of)].any()
        self.counts["empty_pages"] += reading.was_searched and not has_cuts

    def _add_page(self, draft: _Draft, reading: PageReading, row: int | None) -> None:
        earlier = reading.recognised.earlier.page_row if reading.recognised else None
        search: dict[str, Any] = {"searched_by": 0, "with_ornaments": False}
        if reading.was_searched:
            search = {"searched_by": SEARCHED_BY, "with_ornaments": self._options.ornaments}
        elif reading.recognised and reading.recognised.is_same_page and earlier is not None:
            search = {name: draft.catalogue.pages.records[name][earlier] for name in search}
        if reading.thumbnail:
            draft.add_page(
                row, reading.task.file.path, {**reading.fields, **search}, reading.thumbnail
            )
        elif reading.was_searched and row is not None:
            draft.change.set_pages([row], **search)

    def _fill(self, draft: _Draft, reading: PageReading, row: int) -> None:
        """Give a new lettrine its book and folio, and one that is now on another page its folio."""
        task, records = reading.task, draft.catalogue.sources.records
        is_added = row >= len(records)
        if is_added:
            is_same_file = task.file.known and not task.file.changed
            is_known = is_same_file or task.file.path in self._recognised_paths
            draft.filled["book"][row] = self._names.book(
                draft.change,
                task.page.path,
                reading.fields["hash"],
                task.page_count,
                is_new=task.page_count > 1 and not is_known,
            )
        if is_added or records["page"][row] != task.number:
            draft.filled["folio"][row] = self._names.folio(task.page, task.page_count)


class _Draft:
    """Gathers one transaction's rows, so that each column is written once."""

    def __init__(self, change: Transaction, roots: list[Folder]) -> None:
        self.change, self.catalogue, self._roots = change, change.catalogue, roots
        self.labels: dict[str, dict[int, str]] = defaultdict(dict)
        self.filled: dict[str, dict[int, str]] = defaultdict(dict)
        self.flags: dict[str, list[int]] = defaultdict(list)
        self._lettrines = _NewRows(len(self.catalogue))
        self._pages = _NewRows(len(self.catalogue.pages))
        self.add_lettrine, self.add_page = self._lettrines.add, self._pages.add

    def copy_labels(self, source: int, target: int, columns: Sequence[str]) -> None:
        for name in columns:
            if text := self.catalogue.own(name)[source]:
                self.labels[name][target] = text

    def write(self) -> None:
        change, lettrines, pages = self.change, self._lettrines, self._pages
        if lettrines.rows:
            places = addresses(change, lettrines.paths, self._roots)
            change.set_analyses(lettrines.rows, lettrines.pictures, **places, **lettrines.fields)
        if pages.rows:
            places = addresses(change, pages.paths, self._roots)
            thumbnails = change.add_thumbnails(pages.pictures)
            change.set_pages(pages.rows, thumbnail=thumbnails, **places, **pages.fields)
        for name, rows in self.flags.items():
            change.set_records(rows, **{name: True})
        for group in ("labels", "filled"):
            for name, text_of in getattr(self, group).items():
                change.set_labels(name, text_of, group)


class _NewRows:
    def __init__(self, length: int) -> None:
        self._length = length
        self.rows: list[int] = []
        self.paths: list[str] = []
        self.pictures: list[Any] = []
        self.fields: dict[str, list[Any]] = defaultdict(list)

    def add(self, row: int | None, path: str, fields: dict[str, Any], picture: Any) -> int:
        """Set a row anew, or with None add one. Return its number."""
        if row is None:
            row, self._length = self._length, self._length + 1
        self.rows.append(row)
        self.paths.append(path)
        self.pictures.append(picture)
        for name, value in fields.items():
            self.fields[name].append(value)
        return row


def _cut_fields(cut: Cut, catalogue: Catalogue, keeps_row: bool) -> dict[str, Any]:
    if cut.row is None:
        values = cut.box, cut.origin, cut.confidence, cut.confirmed, False
        return dict(zip(_CUT_FIELDS, values, strict=True))
    fields = {name: catalogue.sources.records[name][cut.row] for name in _CUT_FIELDS}
    if cut.origin is not None:
        fields["first_box"] = cut.box
    if cut.box == WHOLE and not keeps_row:
        # A dismissed box stays dismissed in a copy of its page, but a file was added on purpose.
        fields["removed"] = False
    return fields


def _replace_page_by_cuts(draft: _Draft, old: int, row: int, cuts: list[int]) -> None:
    """An uncut page hands its book to its cuts and is removed, unless the user said more of it."""
    catalogue = draft.catalogue
    for cut in cuts:
        draft.copy_labels(old, cut, _PAGE_COLUMNS)
    is_wanted = (
        catalogue.sources.records["confirmed"][old]
        or any(
            labels[old] for name, labels in catalogue.labels.items() if name not in _PAGE_COLUMNS
        )
        or any(old in pair for pair in catalogue.pairs)
    )
    draft.flags["confirmed" if is_wanted else "removed"].append(row)


def addresses(change: Transaction, paths: Sequence[str], roots: list[Folder]) -> dict[str, Any]:
    """The `folder` and `path` fields for these files. One of `roots` is added where need be."""
    folders = list(change.catalogue.sources.folders)
    number_of = {folder: number for number, folder in enumerate(folders)}
    offered = set(roots)

    @cache
    def address(directory: str) -> tuple[int, str]:
        here = Path(directory)
        indexed = [Folder(each, True) for each in (here, *here.parents)]
        known = [each for each in indexed if each in number_of]
        new = [each for each in indexed if each in offered]
        folder = next(iter(known + new), Folder(here, False))
        if folder not in number_of:
            number_of[folder] = len(folders)
            folders.append(folder)
        return number_of[folder], "".join(
            f"{part}/" for part in here.relative_to(folder.path).parts
        )

    split = [(address(directory), name) for directory, name in map(os.path.split, paths)]
    if len(folders) > len(change.catalogue.sources.folders):
        change.set_folders(folders)
    return {
        "folder": [number for (number, _), _ in split],
        "path": [within + name for (_, within), name in split],
    }
