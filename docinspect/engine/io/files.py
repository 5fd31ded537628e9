"""Plain files: knowing when one has changed, and writing one so that a crash costs nothing."""

import hashlib
import itertools
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from docinspect.engine.errors import FileError, as_file_error, printable
from docinspect.engine.i18n import tr

Stamp: TypeAlias = tuple[int, int]
"""A file's size, and when it was last changed or renamed: while they hold, so does its content."""

Paths: TypeAlias = str | Path | Iterable[str | Path]

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]


def is_folder(path: Path) -> bool:
    """Unlike `Path.is_dir`, it never raises."""
    return os.path.isdir(path)  # noqa: PTH112


def relative_path(path: Path, home: Path) -> str:
    """The path from a document's folder, which holds if the two are moved together."""
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, home))
    return path.as_posix()


def stamp_of(path: Path | os.DirEntry[str]) -> Stamp:
    status = path.stat()
    return status.st_size, max(status.st_mtime_ns, status.st_ctime_ns)


def content_hash(path: Path) -> bytes:
    with as_file_error(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def decode_text(content: bytes) -> str | None:
    """Decode a text file as people's programs save it; None if it is no text."""
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    return None if best is None else str(best)


def checked_suffix(path: Path, *allowed: str) -> str:
    """The kind of file to write. Insisting on it keeps a slip from overwriting an original."""
    if path.suffix.lower() not in allowed:
        raise FileError(
            path, tr("the name must end in one of {suffixes}", suffixes=" ".join(allowed))
        )
    return path.suffix.lower()


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    with as_file_error(path):
        try:
            with draft.open("x+b") as file:
                yield file
                sync(file)
            draft.replace(path)
            sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def add_file(folder: Path, name: str, content: bytes) -> Path:
    """Put a file in a folder, never outside it and never over another, unless it is there."""
    wanted = folder / safe_name(name)
    with as_file_error(folder):
        folder.mkdir(parents=True, exist_ok=True)
        numbered = (wanted.with_stem(f"{wanted.stem} ({n})") for n in itertools.count(2))
        for path in itertools.chain([wanted], numbered):
            if not os.path.lexists(path):
                with atomic_write(path) as file:
                    file.write(content)
                break
            if (
                path.is_file()
                and path.stat().st_size == len(content)
                and path.read_bytes() == content
            ):
                break
    return path


def safe_name(name: str) -> str:
    """Make any text into the name of one file, on any system."""
    return _UNSAFE.sub("_", printable(name)).strip(" .") or "_"


def sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a file's creation or removal outlive a power cut. Windows needs no such step."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
