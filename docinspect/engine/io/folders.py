"""Finding the images in what a user drops or names."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from docinspect.engine.errors import FileError, system_error
from docinspect.engine.io import images, locks, outputs
from docinspect.engine.workers import Job

_SYSTEM_NAMES = frozenset(
    {"__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information", "Thumbs.db", "desktop.ini"}
)
_OWN_ENDINGS = (".h5", ".batch", ".lock", ".h5-journal", ".batch-journal")


def find_images(
    paths: Iterable[Path],
    job: Job | None = None,
    *,
    pdf: bool = False,
    passed_over: Callable[[Path], object] = lambda path: None,
) -> Iterator[Path | FileError]:
    """Yield the named files as they are, and each folder's images in natural order.

    `passed_over` is called with each of a folder's other files.
    """
    for path in paths:
        if not path.is_dir():
            if not locks.is_open_here(path):
                yield path
            continue
        for entry in walk(path, job):
            if isinstance(entry, FileError):
                yield entry
            elif is_image(entry, pdf=pdf):
                yield Path(entry)
            else:
                passed_over(Path(entry))


def is_image(entry: os.DirEntry[str], *, pdf: bool = False) -> bool:
    """Whether a file is named like an image or, failing that, looks like one."""
    extension = suffix(entry.name)
    if extension in images.SUFFIXES or (pdf and extension == ".pdf"):
        return True
    return entry.is_file() and images.looks_like_image(Path(entry), pdf=pdf)


def is_system_name(name: str) -> bool:
    """Whether a file or folder is hidden, or one that a system or an office program leaves."""
    return name.startswith((".", "~$")) or name in _SYSTEM_NAMES


def suffix(name: str) -> str:
    """In lower case. Faster than making a `Path` for each of a million names."""
    return name[name.rfind(".") :].lower() if "." in name else ""


def walk(folder: Path, job: Job | None = None) -> Iterator[os.DirEntry[str] | FileError]:
    """Yield the user's files below a folder: no hidden ones, and nothing that we wrote.

    If we exported into this very folder, and it holds no other image, the user must mean those
    exports. They are then yielded too.
    """
    held_back, has_other_images = [], False
    for entry, exported_to in _walk(folder, job or Job()):
        if exported_to is None:
            yield entry
            if not has_other_images and not isinstance(entry, FileError):
                has_other_images = suffix(entry.name) in images.SUFFIXES | {".pdf"}
        elif exported_to == str(folder) and not has_other_images:
            held_back.append(entry)
    if not has_other_images:
        yield from held_back


def _walk(folder: Path, job: Job) -> Iterator[tuple[os.DirEntry[str] | FileError, str | None]]:
    """Yield each file, with the folder that we exported it to if we did.

    Links are followed, to each folder once.
    """
    seen: set[str] = set()
    exports: dict[str, tuple[int, str]] = {}
    waiting, linked = [str(folder)], list[str]()
    while waiting or linked:
        current = (waiting or linked).pop()  # links last, so that a folder goes by its own name
        job.check()
        if (real := os.path.realpath(current)) in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(current) as listing:
                entries = sorted(listing, key=lambda entry: natural_key(entry.name))
        except OSError as error:
            yield system_error(Path(current), error), None
            continue
        if any(entry.name == outputs.LIST_NAME for entry in entries):
            sizes = outputs.listed_sizes(Path(current))
            exports |= {path: (size, current) for path, size in sizes.items()}
        subfolders: list[str] = []
        for entry in filter(_belongs_to_user, entries):
            if entry.is_file():
                yield entry, _exported_to(entry, exports)
            elif entry.is_dir():
                (linked if entry.is_symlink() else subfolders).append(entry.path)
        waiting += reversed(subfolders)


def _belongs_to_user(entry: os.DirEntry[str]) -> bool:
    """False for a system's own files, a link to nothing, and our own collections and batches."""
    name = entry.name
    if is_system_name(name):
        return False
    if entry.is_symlink() and not os.access(entry, os.F_OK):
        return False
    if suffix(name) in images.SUFFIXES or entry.is_dir():
        return True
    return not name.lower().endswith(_OWN_ENDINGS) and not locks.is_open_here(Path(entry))


def _exported_to(entry: os.DirEntry[str], exports: dict[str, tuple[int, str]]) -> str | None:
    if exports and (listed := exports.get(os.path.normpath(entry))):
        size, folder = listed
        with suppress(OSError):  # taken away just now
            if entry.stat().st_size != size:
                return None
        return folder
    if suffix(entry.name) == ".pdf" and outputs.is_our_pdf(Path(entry)):
        return str(Path(entry).parent)
    return None


_DIGITS = re.compile(r"\d+")


def natural_key(text: str) -> str:
    """Sort "p2" before "P10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), text.casefold()) + "\0" + text


def same_spelling(text: str) -> str:
    """Spell accents one way: macOS and Windows store them differently."""
    return unicodedata.normalize("NFC", text)
