"""Bringing a collection up to date with folders of images."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.io import images
from docinspect.engine.io.files import Paths, as_paths, content_hash, is_folder, stamp_of
from docinspect.engine.lettrines.collection.catalogue import Catalogue, Folder, Origin
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.schema import Transaction
from docinspect.engine.lettrines.features.extract import WHOLE, Lettrine, RelativeBox, analyse
from docinspect.engine.lettrines.indexing.file_scan import FileScan, ScannedFile, scan_files
from docinspect.engine.workers import Job, in_batches, parallel_map

SAVE_EVERY = 1.0  # seconds
_SAVE_AT_MOST = 512  # files
_SAME_ZONE = 0.5  # overlap from which a redrawn zone is still the same lettrine


@dataclass(frozen=True)
class IndexReport:
    """Counts of lettrines, and the files that could not be read."""

    added: int
    updated: int
    moved: int
    unchanged: int
    missing: int
    problems: tuple[FileError, ...]


@dataclass(frozen=True)
class _Cut:
    box: RelativeBox
    origin: Origin
    row: int | None = None
    """None until it is in the collection."""


@dataclass(frozen=True)
class _Analysed:
    cut: _Cut
    path: str
    lettrine: Lettrine
    record: dict[str, object]


def index(
    collection: Collection,
    paths: Paths,
    job: Job | None = None,
    *,
    add: bool = True,
    on_saved: Callable[[], None] = lambda: None,
) -> IndexReport:
    """Index folders, with all below them, and single files. Work is saved as it goes.

    A file that has not changed is not decoded. One that was renamed or moved keeps its labels,
    and one that is gone is marked missing. Without `add`, that is all: a relink.
    """
    collection.check_writable()
    job = job or Job()
    while not collection.indexing.acquire(timeout=0.1):
        job.check()
    try:
        named = list(dict.fromkeys(path.resolve() for path in as_paths(paths)))
        return _index(collection, named, job, add, on_saved)
    finally:
        collection.indexing.release()


def _index(
    collection: Collection, named: list[Path], job: Job, add: bool, on_saved: Callable[[], None]
) -> IndexReport:
    seen = scan_files(collection.catalogue.sources, named, job)
    roots = [
        Folder(path, True) if is_folder(path) else Folder(path.parent, False) for path in named
    ]
    roots = list(dict.fromkeys(roots))
    moved = _follow(collection, seen, roots)
    on_saved()

    catalogue = collection.catalogue
    levels = catalogue.settings.levels
    stale = (catalogue.sources.records["levels"] != levels.encode()).tolist()
    work = [
        (file, cuts)
        for file in seen.found
        if (cuts := _cuts_to_analyse(catalogue, file, stale, add))
    ]

    def analysed(task: tuple[ScannedFile, list[_Cut]]) -> list[_Analysed] | FileError:
        try:
            return _analyse(Path(task[0].path), task[1], levels)
        except FileError as problem:
            return problem

    results = parallel_map(
        analysed, work, job, pixels=lambda task: images.pixel_count(Path(task[0].path))
    )
    problems, added, updated = seen.problems, 0, 0
    for batch in in_batches(results, SAVE_EVERY, _SAVE_AT_MOST):
        problems += [result for result in batch if isinstance(result, FileError)]
        if done := [each for result in batch if isinstance(result, list) for each in result]:
            _save(collection, done, roots)
            added += sum(each.cut.row is None for each in done)
            updated += sum(each.cut.row is not None for each in done)
            on_saved()

    present = catalogue.sources.present.tolist()
    known = sum(present[row] for file in seen.found if file.known for row in file.known.rows)
    missing = sum(present[row] for lost in seen.lost for row in lost.rows)
    while seen.found:  # freeing them all in one go would hold the GIL, and the window
        del seen.found[-_SAVE_AT_MOST:]
    return IndexReport(
        added, updated, moved, max(known - updated - moved, 0), missing, tuple(problems)
    )


def places(catalogue: Catalogue) -> list[Path]:
    """What to give `index` to look at a whole collection again."""
    sources = catalogue.sources
    folder_of = np.where(sources.present, sources.records["folder"], -1)
    found: list[Path] = []
    for number, folder in enumerate(sources.folders):
        if len(rows := np.flatnonzero(folder_of == number)):
            found += [folder.path] if folder.whole else map(sources.path, rows.tolist())
    return found


def add_cut(collection: Collection, page: Path, box: RelativeBox, *, removed: bool = False) -> int:
    """Add a part of a page to the collection, and return its row."""
    page = page.resolve()
    cut = _analyse(page, [_Cut(box, Origin.HAND)], collection.catalogue.settings.levels)
    cut[0].record["removed"] = removed
    return _save(collection, cut, [Folder(page.parent, False)])[0]


def _follow(collection: Collection, seen: FileScan, roots: list[Folder]) -> int:
    """Record which files have moved, gone or come back. Return how many lettrines have moved."""
    sources = collection.catalogue.sources
    missing = sources.records["missing"].tolist()
    known = [(file, file.known) for file in seen.found if file.known and not file.changed]
    noted = [
        (row, file)
        for file, was in known
        if (file.path, file.stamp) != (was.path, was.stamp) or was.missing
        for row in was.rows
    ]
    gone = [row for lost in seen.lost for row in lost.rows if not missing[row]]
    if noted or gone:
        with collection.changing() as change:
            change.set_records(gone, missing=True)
            change.set_records(
                [row for row, _ in noted],
                **_addresses(change, [file.path for _, file in noted], roots),
                bytes=[file.stamp[0] for _, file in noted],
                modified=[file.stamp[1] for _, file in noted],
                missing=False,
            )
    return sum(sources.full_paths[row] != file.path for row, file in noted)


def _cuts_to_analyse(
    catalogue: Catalogue, file: ScannedFile, stale: list[bool], add: bool
) -> list[_Cut]:
    sources = catalogue.sources
    rows = file.known.rows if file.known else []
    origins = sources.records["origin"]
    cuts = {
        row: _Cut(sources.box(row), Origin(origins[row]), row)
        for row in rows
        if file.changed or stale[row]
    }
    if file.zones is None:
        return [_Cut(WHOLE, Origin.FILE)] if add and not rows else list(cuts.values())
    new = []
    unmatched = {row: sources.box(row) for row in rows if origins[row] == Origin.ZONE}
    for zone in file.zones:
        overlaps = {row: zone.overlap(box) for row, box in unmatched.items()}
        row = max(overlaps, key=overlaps.__getitem__, default=None)
        if row is None or overlaps[row] < _SAME_ZONE:
            new += [_Cut(zone, Origin.ZONE)] * add
        elif unmatched.pop(row) != zone:
            cuts[row] = _Cut(zone, Origin.ZONE, row)
    return [*cuts.values(), *new]


def _analyse(path: Path, cuts: Sequence[_Cut], levels: str) -> list[_Analysed]:
    with as_file_error(path):
        size, modified = stamp_of(
            path
        )  # before reading, so that a change meanwhile shows next time
    picture = images.read_picture(path)
    record: dict[str, object] = {
        "hash": content_hash(path),
        "bytes": size,
        "modified": modified,
        "size": picture.size,
        "dpi": picture.dpi or 0,
        "levels": levels,
        "missing": False,
    }
    return [
        _Analysed(cut, str(path), analyse(cut.box.cut_from(picture.pixels), levels), record)
        for cut in cuts
    ]


def _save(collection: Collection, done: Sequence[_Analysed], roots: list[Folder]) -> list[int]:
    with collection.changing() as change:
        new_rows = iter(range(len(change.catalogue), len(change.catalogue) + len(done)))
        rows = [next(new_rows) if each.cut.row is None else each.cut.row for each in done]
        _retire_whole_pages(
            change,
            {each.path for each in done if each.cut.origin == Origin.ZONE and each.cut.row is None},
        )
        change.set_lettrines(
            rows,
            [each.lettrine for each in done],
            **_addresses(change, [each.path for each in done], roots),
            **{name: [each.record[name] for each in done] for name in done[0].record},
            box=[each.cut.box for each in done],
            origin=[each.cut.origin for each in done],
        )
    return rows


def _retire_whole_pages(change: Transaction, pages: set[str]) -> None:
    """A page indexed before it had a layout file gives way to its zones, unless it was labelled."""
    catalogue = change.catalogue
    wholes = (
        np.flatnonzero(catalogue.sources.records["origin"] == Origin.FILE).tolist() if pages else []
    )
    rows = [row for row in wholes if catalogue.sources.full_paths[row] in pages]
    labels = catalogue.labels.values()
    change.set_records(
        [row for row in rows if not any(column[row] for column in labels)], removed=True
    )


def _addresses(change: Transaction, paths: Sequence[str], roots: list[Folder]) -> dict[str, Any]:
    """Give each file a folder, adding one of `roots` where need be, and its path within it."""
    folders = list(change.catalogue.sources.folders)

    @cache
    def address(directory: str) -> tuple[int, str]:
        def holding(candidates: list[Folder]) -> list[Folder]:
            here = Path(directory)
            held = [
                each
                for each in candidates
                if (here.is_relative_to(each.path) if each.whole else here == each.path)
            ]
            return sorted(held, key=lambda each: (each.whole, len(each.path.parts)), reverse=True)

        known, offered = holding(folders), holding(roots)
        folder = (
            known[0]
            if known and (known[0].whole or not offered or not offered[0].whole)
            else offered[0]
        )
        if folder not in folders:
            folders.append(folder)
        parts = Path(directory).relative_to(folder.path).parts
        return folders.index(folder), "".join(f"{part}/" for part in parts)

    split = [(address(directory), name) for directory, name in map(os.path.split, paths)]
    if len(folders) > len(change.catalogue.sources.folders):
        change.set_folders(folders)
    return {
        "folder": [number for (number, _), _ in split],
        "path": [within + name for (_, within), name in split],
    }
