"""Bringing a collection up to date with folders of images, pages and books."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.io.files import Paths, as_paths
from docinspect.engine.io.identity import FoundFile, KnownFile
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.sources import Folder
from docinspect.engine.lettrines.indexing.file_scan import FileScan, scan_files
from docinspect.engine.lettrines.indexing.planning import Options, PageTask, Planner
from docinspect.engine.lettrines.indexing.reading import PageReading, read_page
from docinspect.engine.lettrines.indexing.recognition import Recogniser
from docinspect.engine.lettrines.indexing.saving import Saver, addresses
from docinspect.engine.workers import Job, in_batches, parallel_map

SAVE_EVERY = 0.5  # seconds; sooner shows results earlier, and costs more syncs
_SAVE_AT_MOST = 512  # pages


@dataclass(frozen=True)
class IndexReport:
    """Counts of lettrines, and the files that could not be read."""

    added: int
    updated: int
    moved: int
    unchanged: int
    missing: int
    problems: tuple[FileError, ...]
    pages: int = 0
    """How many were searched for initials."""
    empty_pages: int = 0
    """How many of those have none."""
    passed_over: tuple[Path, ...] = ()
    """The files of kinds that we do not read."""


def index(
    collection: Collection,
    paths: Paths,
    job: Job | None = None,
    *,
    add: bool = True,
    whole_images: bool = False,
    ornaments: bool = False,
    on_saved: Callable[[], None] = lambda: None,
) -> IndexReport:
    """Index folders, with all below them, and single files. Work is saved as it goes.

    A page gives its initials, and with `ornaments` its headpieces, devices and illustrations.
    An image that is already one lettrine stays whole, as all do with `whole_images`.

    A file that has not changed is not decoded. A picture that was renamed, moved or retouched
    keeps its labels, and one that is gone is marked missing. Without `add`, that is all: a relink.
    """
    job = job or Job()
    if collection.catalogue.needs_counting:
        refresh(collection, job, on_saved=on_saved)
    return _run(collection, as_paths(paths), Options(add, whole_images, ornaments), job, on_saved)


def refresh(
    collection: Collection,
    job: Job | None = None,
    *,
    add: bool = False,
    ornaments: bool = False,
    on_saved: Callable[[], None] = lambda: None,
) -> IndexReport:
    """Look again at every place that was indexed, and catch up with new models and grey levels.

    With `add`, what is new there is taken in. `ornaments` does so too, and cuts those as well.
    """
    options = Options(add or ornaments, ornaments=ornaments)
    return _run(collection, places(collection.catalogue), options, job or Job(), on_saved)


def search_whole_pages(
    collection: Collection, job: Job | None = None, *, on_saved: Callable[[], None] = lambda: None
) -> IndexReport:
    """Cut the initials from the pages that the collection holds whole.

    The cuts take the page's book. The page is then removed, unless it has labels of its own.
    """
    collection.update_models(job)
    catalogue = collection.catalogue
    rows = catalogue.whole_pages.tolist()
    options = Options(add=False, whole_pages=frozenset(rows))
    return _run(collection, map(catalogue.sources.path, rows), options, job or Job(), on_saved)


def places(catalogue: Catalogue) -> list[Path]:
    """The folders and single files that a collection's lettrines and pages come from."""
    sources, pages = catalogue.sources, catalogue.pages
    is_whole = np.array([folder.whole for folder in sources.folders], bool)
    found: list[Path] = []
    for table, is_held in ((sources, sources.present), (pages, ~pages.records["missing"])):
        numbers = table.records["folder"]
        used = np.unique(numbers[is_held])
        found += [table.folders[number].path for number in used[is_whole[used]]]
        found += map(table.path, np.flatnonzero(is_held & ~is_whole[numbers]).tolist())
    return list(dict.fromkeys(found))


def _run(
    collection: Collection,
    paths: Iterable[Path],
    options: Options,
    job: Job,
    on_saved: Callable[[], None],
) -> IndexReport:
    collection.check_writable()
    named = list(dict.fromkeys(path.resolve() for path in paths))
    roots = [Folder(path, True) for path in named if path.is_dir()]
    with collection.indexing.held(job):
        collection.update_models(job)
        catalogue = collection.catalogue
        scan = scan_files(catalogue, named, job)
        recogniser = Recogniser(collection, scan)
        planner = Planner(catalogue, scan, recogniser, options)
        planned = list(planner.tasks(job))
        moved = _follow_files(collection, scan, roots, planner.counted)
        on_saved()

        def read(task: PageTask) -> PageReading | FileError:
            try:
                return read_page(task, catalogue, recogniser, options)
            except FileError as problem:
                return problem

        tasks = [each for each in planned if isinstance(each, PageTask)]
        problems = scan.problems + [each for each in planned if isinstance(each, FileError)]
        saver = Saver(collection, roots, recogniser, options)
        results = parallel_map(read, tasks, job, pixels=lambda task: task.page.pixel_count())
        for batch in in_batches(results, SAVE_EVERY, _SAVE_AT_MOST):
            problems += [each for each in batch if isinstance(each, FileError)]
            if readings := [each for each in batch if isinstance(each, PageReading)]:
                saver.save(readings)
                on_saved()
        replaced = _mark_replaced(collection, scan, {str(each.path) for each in problems})
        on_saved()
        collection.idf_cache.prepare(collection.catalogue, job)
    return _report(collection.catalogue, scan, saver, moved, replaced, problems)


def _follow_files(
    collection: Collection, scan: FileScan, roots: list[Folder], counted: dict[KnownFile, int]
) -> list[int]:
    """Record which files have moved, gone or come back. Return the lettrines that have moved."""
    noted = [
        (file, known)
        for file in scan.found
        if (known := file.known) and not file.changed and _has_news(file, known)
    ]
    if not (noted or counted or any(not known.missing for known in scan.lost)):
        return []
    with collection.changing() as change:
        for count in set(counted.values()):
            rows = [row for known, n in counted.items() if n == count for row in known.rows]
            change.set_records(rows, page_count=count)
        for write, rows_of in (
            (change.set_records, lambda known: known.rows),
            (change.set_pages, lambda known: scan.known.page_rows.get(known, ())),
        ):
            write([row for known in scan.lost for row in rows_of(known)], missing=True)
            files = {row: file for file, known in noted for row in rows_of(known)}
            write(
                list(files),
                **addresses(change, [file.path for file in files.values()], roots),
                bytes=[file.stamp[0] for file in files.values()],
                modified=[file.stamp[1] for file in files.values()],
                missing=False,
            )
    return [row for file, known in noted if file.path != known.path for row in known.rows]


def _has_news(file: FoundFile, known: KnownFile) -> bool:
    return known.missing or (file.path, file.stamp) != (known.path, known.stamp)


def _mark_replaced(collection: Collection, scan: FileScan, unreadable: set[str]) -> list[int]:
    """Mark as missing what a changed file no longer holds, and return those lettrines.

    A file that cannot be read may be half written, so it changes nothing.
    """
    files = [
        file.known
        for file in scan.found
        if file.known and file.changed and file.path not in unreadable
    ]
    sources, pages = collection.catalogue.sources.records, collection.catalogue.pages.records

    def is_left_behind(record: np.void, file: KnownFile) -> bool:
        return record["hash"] == file.hash and record["modified"] == file.stamp[1]

    rows = [row for file in files for row in file.rows if is_left_behind(sources[row], file)]
    page_rows = [
        row
        for file in files
        for row in scan.known.page_rows.get(file, ())
        if is_left_behind(pages[row], file)
    ]
    if rows or page_rows:
        with collection.changing() as change:
            change.set_records(rows, missing=True)
            change.set_pages(page_rows, missing=True)
    return rows


def _report(
    catalogue: Catalogue,
    scan: FileScan,
    saver: Saver,
    moved: list[int],
    replaced: list[int],
    problems: list[FileError],
) -> IndexReport:
    present, counts = catalogue.sources.present, saver.counts
    is_missing = present & catalogue.sources.records["missing"]
    same = [
        row for file in scan.found if file.known and not file.changed for row in file.known.rows
    ]
    lost = [row for known in scan.lost for row in known.rows]
    while scan.found:  # freeing them all in one go would hold the GIL, and the window
        del scan.found[-_SAVE_AT_MOST:]
    return IndexReport(
        added=counts["added"],
        updated=len(saver.updated),
        moved=int(present[moved].sum()),
        unchanged=int(present[list(set(same) - saver.updated - set(moved))].sum()),
        missing=int(is_missing[lost + replaced].sum()),
        problems=tuple({(each.path, each.cause): each for each in problems}.values()),
        pages=counts["pages"],
        empty_pages=counts["empty_pages"],
        passed_over=tuple(scan.passed_over),
    )
