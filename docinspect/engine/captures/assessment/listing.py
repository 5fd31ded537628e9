"""From what a clerk drops or names to captures: the files, their subfolders, and their pages."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.errors import FileError, as_file_error, printable
from docinspect.engine.io import archives, folders, images
from docinspect.engine.io.files import relative_path, stamp_of
from docinspect.engine.workers import Job

type Roots = Mapping[Path, str]
"""The folders that were added, as absolute paths. Each has the subfolder that it counts as.

A ZIP file is among them only if it counts as another name than its own.
"""

type PassedOver = Callable[[Path], object]
"""Called with each file of a kind that we do not read."""


def absolute(path: Path) -> Path:
    """Links are not followed, so that the path stays the one that the user knows."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def roots_among(paths: Iterable[Path]) -> dict[Path, str]:
    """One folder is an inbox. Several are an inbox's subfolders, as `inbox/*` names them."""
    roots = list(dict.fromkeys(absolute(path) for path in paths if path.is_dir()))
    if len(roots) == 1:
        return {roots[0]: ""}
    uses = Counter(root.name for root in roots)
    return {
        root: root.name if uses[root.name] == 1 else f"{root.parent.name} {root.name}"
        for root in roots
    }


def own_cases(named: Sequence[Path], roots: Roots, known: Iterable[Capture]) -> dict[Path, str]:
    """Name the new folders and ZIP files whose photos would fall into another sender's case.

    That is a folder of loose photos that joins others, or a second `Photos.zip`. Paths are
    absolute. A known photo whose file has gone does not count: `named` may be its new place.
    """
    originals = {capture.archive or capture.path: capture.case for capture in known}
    cases = {case for path, case in originals.items() if os.path.lexists(path)}
    names = {}
    for path in filter(_may_be_a_senders, named):
        is_known = any(each.is_relative_to(path) for each in originals)
        if is_known or any(path.is_relative_to(root) for root in roots):
            continue
        if archives.is_archive(path):
            name = path.stem
            if name in cases:
                name = names[path] = f"{path.parent.name} {name}"
            cases.add(name)
        elif cases:
            is_taken = path.name in roots.values() or any(path.name == each.name for each in roots)
            names[path] = f"{path.parent.name} {path.name}" if is_taken else path.name
    return names


def find_files(
    paths: Iterable[Path], job: Job, passed_over: PassedOver = lambda path: None
) -> Iterator[Path | FileError]:
    """Yield the named files as they are, and each folder's images, PDFs and ZIP files."""
    for path in paths:
        others: list[Path] = []
        yield from folders.find_images([path], job, pdf=True, passed_over=others.append)
        for other in others:
            if archives.is_archive(other):
                yield other
            else:
                passed_over(other)


@dataclass(frozen=True)
class Lister:
    roots: Roots
    unpack_to: Path
    """Our own folder, for the content of ZIP files."""
    job: Job
    passed_over: PassedOver = lambda path: None

    def files(self, paths: Iterable[Path]) -> list[Capture]:
        """A capture for each file, with its stamp or an error. Its pages are not counted yet."""
        files = []
        for found in find_files(paths, self.job, self.passed_over):
            self.job.check()
            if isinstance(found, FileError):
                files.append(Capture(found.path, error=found.cause))
                continue
            file = _stamped(Capture(found, subfolder=self._subfolder(found)))
            files += self._members(file) if archives.is_archive(found) else [file]
        return files

    def loose_files(self, searched: Iterable[Path]) -> list[Capture]:
        """Like `files`, but with no ZIP file unpacked, and nothing said of what cannot be read."""
        found = folders.find_images(searched, self.job, pdf=True)
        paths = [path for path in found if isinstance(path, Path)]
        files = [_stamped(Capture(path, subfolder=self._subfolder(path))) for path in paths]
        return [file for file in files if not file.error]

    def unpacked_folder(self, archive: Path) -> Path:
        """It stays the same if the archive and our folder are moved together."""
        return self.unpack_to / archives.folder_name(relative_path(archive, self.unpack_to))

    def _members(self, archive: Capture) -> list[Capture]:
        path = archive.path
        folder = _joined(archive.subfolder, self.roots.get(path, path.stem))
        try:
            members = archives.unpack(path, self.unpacked_folder(path), self.job, self.passed_over)
        except FileError as error:
            return [replace(archive, subfolder=folder, error=error.cause)]
        files = []
        for name, copy in members:
            inner = PurePosixPath(name).parent.parts
            if inner[:1] == (path.stem,):  # a zipped folder holds itself
                inner = inner[1:]
            subfolder = _joined(folder, *inner)
            files.append(_stamped(Capture(copy, subfolder=subfolder, archive=path, member=name)))
        return files

    def _subfolder(self, path: Path) -> str:
        """Where a file lies below the outermost of the roots that hold it."""
        parents = absolute(path).parents
        for depth in reversed(range(len(parents))):
            if parents[depth] in self.roots:
                below = [parent.name for parent in reversed(parents[:depth])]
                return _joined(self.roots[parents[depth]], *below)
        return ""


def pages_of(file: Capture) -> list[Capture]:
    """A capture for each page of a listed file, or one with the error if it does not open."""
    if file.error:
        return [file]
    try:
        pages = images.count_pages(file.path)
    except FileError as error:
        return [replace(file, error=error.cause)]
    return [replace(file, page=page, pages=pages) for page in range(1, pages + 1)]


def list_captures(
    paths: Sequence[Path], unpack_to: Path, job: Job, passed_over: PassedOver = lambda path: None
) -> list[Capture]:
    """A capture for each page of these files, and of the files in these folders and ZIP files."""
    captures = []
    for file in Lister(roots_among(paths), unpack_to, job, passed_over).files(paths):
        job.check()
        captures += pages_of(file)
    return captures


def _may_be_a_senders(path: Path) -> bool:
    """A folder that holds subfolders or ZIP files is an inbox, and has its cases within it."""
    if not path.is_dir():
        return archives.is_archive(path)
    return not any(each.is_dir() or archives.is_archive(each) for each in path.glob("[!.]*"))


def _stamped(file: Capture) -> Capture:
    try:
        with as_file_error(file.path):
            return replace(file, stamp=stamp_of(file.path))
    except FileError as error:
        return replace(file, error=error.cause)


def _joined(*parts: str) -> str:
    return folders.same_spelling(printable("/".join(filter(None, parts))))
