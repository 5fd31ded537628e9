"""What is on the disk now, and which of it a collection already knows, by name or by content."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from docinspect.engine.errors import FileError, system_error
from docinspect.engine.io import folders
from docinspect.engine.io.files import Stamp, content_hash, is_folder, stamp_of
from docinspect.engine.lettrines.collection.catalogue import Sources
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.layouts import match_layouts
from docinspect.engine.workers import Job, parallel_map

_TAIL_LENGTHS = (4, 3, 2, 1, 0)  # twins by content are told apart by how their paths end


@dataclass(slots=True)
class IndexedFile:
    """A file as it was when its rows were indexed."""

    path: str
    hash: bytes
    stamp: Stamp
    missing: bool
    rows: list[int]


@dataclass(slots=True)
class ScannedFile:
    """A file as it is."""

    path: str
    stamp: Stamp
    zones: tuple[RelativeBox, ...] | None = None
    """None if it has no layout file."""
    known: IndexedFile | None = None
    changed: bool = False
    """Whether its content is other than what is known."""


@dataclass
class FileScan:
    found: list[ScannedFile] = field(default_factory=list)
    lost: list[IndexedFile] = field(default_factory=list)
    problems: list[FileError] = field(default_factory=list)


def scan_files(sources: Sources, paths: Sequence[Path], job: Job) -> FileScan:
    """Look at these folders and files. Nothing is decoded, and only doubtful files are read."""
    result = FileScan()
    found = _look(paths, result.problems, job)
    result.found = list(found.values())
    doubtful = []
    for known in _known_files(sources):
        job.check()
        file = found.get(known.path)
        if file and not file.known and file.stamp == known.stamp:
            file.known = known
        else:
            doubtful.append(known)
    doubtful = _match_by_content(
        [file for file in result.found if not file.known], doubtful, found, job
    )
    named = set(map(str, paths))
    below = tuple(path.rstrip(os.sep) + os.sep for path in named if path not in found)
    for known in doubtful:
        file = found.get(known.path)
        if file and not file.known and not known.missing:  # a lost file's name may go to a stranger
            file.known, file.changed = known, True
        elif file or ((known.path in named or known.path.startswith(below)) and _is_gone(known)):
            result.lost.append(known)
    return result


def _look(paths: Sequence[Path], problems: list[FileError], job: Job) -> dict[str, ScannedFile]:
    files: list[Path | os.DirEntry[str]] = []
    layouts: list[Path] = []
    for path in paths:
        if not is_folder(path):
            files.append(path)
            layouts += filter(os.path.isfile, [path.with_suffix(".xml")])
            continue
        for entry in folders.walk(path, job):
            if isinstance(entry, FileError):
                problems.append(entry)
            elif folders.suffix(entry.name) == ".xml":
                layouts.append(Path(entry))
            elif folders.is_image(entry):
                files.append(entry)
    found = {}
    for file in files:
        job.check()
        try:
            found[os.fspath(file)] = ScannedFile(os.fspath(file), stamp_of(file))
        except OSError as error:
            problems.append(system_error(Path(file), error))
    matched = match_layouts(layouts, map(Path, found), job)
    problems += matched.problems
    for page, zones in matched.zones.items():
        if page.page == 1:
            found[str(page.path)].zones = zones
    return found


def _known_files(sources: Sources) -> list[IndexedFile]:
    """Those not marked missing come first, as they have the better claim to their path."""
    files: dict[tuple[str, bytes], IndexedFile] = {}
    hashes, sizes, times, missing = (
        sources.records[name].tolist() for name in ("hash", "bytes", "modified", "missing")
    )
    for row in sorted(range(len(sources)), key=missing.__getitem__):
        key = sources.full_paths[row], hashes[row]
        if key in files:
            files[key].rows.append(row)
        else:
            files[key] = IndexedFile(*key, (sizes[row], times[row]), missing[row], [row])
    return list(files.values())


def _match_by_content(
    files: list[ScannedFile], doubtful: list[IndexedFile], found: dict[str, ScannedFile], job: Job
) -> list[IndexedFile]:
    """Recognise touched, renamed and moved files. Return the known files that remain unmatched."""
    sizes = {known.stamp[0] for known in doubtful}
    files = [file for file in files if file.stamp[0] in sizes]
    if not files:
        return doubtful

    def hashed(file: ScannedFile) -> bytes:
        with suppress(FileError):  # decoding it will name the fault
            return content_hash(Path(file.path))
        return b""

    hash_of = dict(
        zip((file.path for file in files), list(parallel_map(hashed, files, job)), strict=True)
    )
    hashes = set(hash_of.values())
    free = [
        known
        for known in doubtful
        if known.hash in hashes and (known.path in found or _is_gone(known))
    ]
    matched = set()
    for length in (None, *_TAIL_LENGTHS):
        waiting = defaultdict(list)
        for known in reversed(free):
            if id(known) not in matched:
                waiting[known.hash, _tail(known.path, length)].append(known)
        for file in files:
            if not file.known and (
                twins := waiting.get((hash_of[file.path], _tail(file.path, length)))
            ):
                file.known = twins.pop()
                matched.add(id(file.known))
    return [known for known in doubtful if id(known) not in matched]


def _tail(path: str, length: int | None) -> tuple[str, ...]:
    return tuple(reversed(path.split(os.sep)))[:length]  # noqa: PTH206


def _is_gone(known: IndexedFile) -> bool:
    return not os.access(known.path, os.F_OK)
