"""Finding the images in what a user drops or names."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from docinspect.engine.errors import FileError, system_error
from docinspect.engine.io import images
from docinspect.engine.io.files import is_folder
from docinspect.engine.workers import Job

_SYSTEM_FOLDERS = frozenset({"__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information"})


def find_images(
    paths: Iterable[Path], job: Job | None = None, *, pdf: bool = False
) -> Iterator[Path | FileError]:
    """Yield the named files as they are, and each folder's images in natural order."""
    for path in paths:
        if is_folder(path):
            for entry in walk(path, job):
                if isinstance(entry, FileError):
                    yield entry
                elif is_image(entry, pdf=pdf):
                    yield Path(entry)
        else:
            yield path


def is_image(entry: os.DirEntry[str], *, pdf: bool = False) -> bool:
    """Whether a file is named like an image or, failing that, looks like one."""
    extension = suffix(entry.name)
    if extension in images.SUFFIXES or (pdf and extension == ".pdf"):
        return True
    return entry.is_file() and images.looks_like_image(Path(entry), pdf=pdf)


def suffix(name: str) -> str:
    return name[name.rfind(".") :].lower() if "." in name else ""


def walk(folder: Path, job: Job | None = None) -> Iterator[os.DirEntry[str] | FileError]:
    """Yield the visible files below a folder. Links are followed, to each folder once."""
    seen: set[str] = set()
    waiting, linked = [str(folder)], list[str]()
    while waiting or linked:
        current = (waiting or linked).pop()  # a folder goes by its own name rather than a link's
        if job:
            job.check()
        if (real := os.path.realpath(current)) in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(current) as listing:
                entries = sorted(listing, key=lambda entry: natural_key(entry.name))
        except OSError as error:
            yield system_error(Path(current), error)
            continue
        subfolders: list[str] = []
        for entry in entries:
            if entry.name.startswith(".") or entry.name in _SYSTEM_FOLDERS:
                continue
            if entry.is_symlink() and not os.access(entry, os.F_OK):
                continue  # a link to nothing, or to itself
            if entry.is_file():
                yield entry
            elif entry.is_dir():
                (linked if entry.is_symlink() else subfolders).append(entry.path)
        waiting += reversed(subfolders)


_DIGITS = re.compile(r"\d+")


def natural_key(text: str) -> str:
    """Sort "p2" before "P10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), text.casefold()) + "\0" + text


def same_spelling(text: str) -> str:
    """Spell accents one way: macOS and Windows store them differently."""
    return unicodedata.normalize("NFC", text)
