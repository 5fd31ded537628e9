"""What is on the disk now, and which of it a collection already knows."""

import os
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError, system_error
from docinspect.engine.io import folders, locks
from docinspect.engine.io.files import stamp_of
from docinspect.engine.io.identity import FoundFile, KnownFile, has_left, match_files
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.layouts import layouts_beside, match_layouts
from docinspect.engine.workers import Job


@dataclass(eq=False, slots=True)
class KnownPage:
    """What a collection holds of one page, as its file once was."""

    file: KnownFile
    number: int
    rows: list[int] = field(default_factory=list)
    """Its lettrines, the removed ones too."""
    page_row: int | None = None
    """Its row in the table of pages, if it has one."""


class KnownFiles:
    """Every version of a file that a collection has read. `rows` are each one's lettrines."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.page_rows: dict[KnownFile, list[int]] = {}
        self.at_path: dict[str, list[KnownFile]] = defaultdict(list)
        sources, pages = catalogue.sources, catalogue.pages
        stored = np.flatnonzero(~sources.records["staged"]), np.arange(len(pages))
        for table, rows in zip((sources, pages), stored, strict=True):
            names = ("hash", "bytes", "modified", "missing")
            values = (table.records[name][rows].tolist() for name in names)
            for row, hashed, size, modified, missing in zip(rows.tolist(), *values, strict=True):
                file = self._version(table.full_paths[row], (size, modified), hashed, missing)
                (file.rows if table is sources else self.page_rows.setdefault(file, [])).append(row)
        self.all = [file for versions in self.at_path.values() for file in versions]

    def pages_of(self, file: KnownFile | None) -> dict[int, KnownPage]:
        """By page number."""
        pages: dict[int, KnownPage] = {}
        if file:
            numbers = self._catalogue.sources.records["page"][file.rows].tolist()
            for row, number in zip(file.rows, numbers, strict=True):
                pages.setdefault(number, KnownPage(file, number)).rows.append(row)
            page_rows = self.page_rows.get(file, [])
            numbers = self._catalogue.pages.records["page"][page_rows].tolist()
            for row, number in zip(page_rows, numbers, strict=True):
                pages.setdefault(number, KnownPage(file, number)).page_row = row
        return pages

    def _version(self, path: str, stamp: tuple[int, int], hashed: bytes, lost: bool) -> KnownFile:
        for file in self.at_path[path]:
            if file.hash == hashed:
                file.missing |= lost
                return file
        self.at_path[path].append(file := KnownFile(path, stamp, hashed, lost))
        return file


@dataclass
class FileScan:
    known: KnownFiles
    found: list[FoundFile] = field(default_factory=list)
    lost: list[KnownFile] = field(default_factory=list)
    """Known files that belong in the places that were looked at, and are not there."""
    elsewhere: list[KnownFile] = field(default_factory=list)
    """Known files that were not looked for."""
    zones: dict[PageRef, tuple[RelativeBox, ...]] = field(default_factory=dict)
    problems: list[FileError] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)


def scan_files(catalogue: Catalogue, paths: Sequence[Path], job: Job) -> FileScan:
    """Look at these folders and files. Nothing is decoded, and only doubtful files are read."""
    scan = FileScan(KnownFiles(catalogue))
    found = _look(paths, scan, job)
    scan.found = list(found.values())
    named = set(map(str, paths))
    below = tuple(path.rstrip(os.sep) + os.sep for path in named if path not in found)
    for known in match_files(scan.known.all, scan.found, job):
        job.check()
        is_expected = known.path in named or known.path.startswith(below)
        is_lost = known.path in found or (is_expected and has_left(known))
        (scan.lost if is_lost else scan.elsewhere).append(known)
    return scan


def _look(paths: Sequence[Path], scan: FileScan, job: Job) -> dict[str, FoundFile]:
    files: deque[Path | os.DirEntry[str]] = deque()
    layouts: list[Path] = []
    for path in paths:
        if not path.is_dir():
            if not locks.is_open_here(path):
                files.append(path)
                layouts += layouts_beside(path)
            continue
        for entry in folders.walk(path, job):
            if isinstance(entry, FileError):
                scan.problems.append(entry)
            elif folders.suffix(entry.name) == ".xml":
                layouts.append(Path(entry))
            elif folders.is_image(entry, pdf=True):
                files.append(entry)
            else:
                scan.passed_over.append(Path(entry))
    found = {}
    while files:
        job.check()
        file = files.popleft()  # freeing them all at once would stall the window
        try:
            found[os.fspath(file)] = FoundFile(os.fspath(file), stamp_of(file))
        except OSError as error:
            scan.problems.append(system_error(Path(file), error))
    matched = match_layouts(dict.fromkeys(layouts), map(Path, found), job)
    scan.problems += matched.problems
    scan.zones = matched.zones
    scan.passed_over = list(dict.fromkeys(scan.passed_over))
    return found
