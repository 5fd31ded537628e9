"""Plain files: knowing when one has changed, and writing one so that a crash costs nothing."""

import errno
import hashlib
import itertools
import os
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from docinspect.engine.errors import FileError, as_file_error, in_use, printable
from docinspect.engine.i18n import tr

type Stamp = tuple[int, int]
"""A file's size, and when it was last changed or renamed: while they hold, so does its content."""

type Paths = str | Path | Iterable[str | Path]


_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
# Any bytes decode as Windows-1252. These signs show that the text was really UTF-8 or Mac Roman.
_NOT_WESTERN_TEXT = re.compile(r"[ÂÃÅâ][\xa0-\xbf€“’‰]|[ƒˆ˜]|[a-z][ŠŽŸ]")
_LONGEST_NAME = 240  # bytes: systems allow 255, and a number may be added
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]


def relative_path(path: Path, home: Path) -> str:
    """The path as seen from the folder `home`: it stays true if the two are moved together."""
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, home))
    return path.as_posix()


def stamp_of(path: Path | os.DirEntry[str]) -> Stamp:
    status = path.stat()
    return status.st_size, max(status.st_mtime_ns, status.st_ctime_ns)


def content_hash(path: Path) -> bytes:
    """The file's SHA-256, as 64 hexadecimal digits."""
    with as_file_error(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def decode_text(content: bytes) -> str | None:
    """Decode UTF-8, UTF-16 or Windows-1252. None for anything else, rather than wrong letters."""
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None or (best.encoding == "cp1252" and _NOT_WESTERN_TEXT.search(str(best))):
        return None
    return str(best)


def checked_suffix(path: Path, *allowed: str) -> str:
    """The suffix of a file to write, in lower case. Any but the `allowed` ones is an error."""
    if path.suffix.lower() not in allowed:
        raise FileError(
            path, tr("the name must end in one of {suffixes}", suffixes=" ".join(allowed))
        )
    return path.suffix.lower()


def retrying[Result](action: Callable[[], Result]) -> Result:
    """Try for a second or two: an antivirus or an indexer holds each new file for a moment."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    with as_file_error(path):
        try:
            with draft.open("x+b") as file:
                yield file
                sync(file)
            move_into_place(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def move_into_place(draft: Path, path: Path) -> None:
    """Give a finished file its name, in one step that outlives a power cut."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, path)
    try:
        retrying(lambda: draft.replace(path))
    except PermissionError as error:  # the folder is writable, so another program has the file
        raise in_use(path) from error
    sync_folder(path.parent)


def add_file(folder: Path, name: str, content: bytes) -> Path:
    """Put a file in a folder under a free name, or find the same content there. Return its path."""
    with as_file_error(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for path in numbered(folder / safe_name(name)):
            if not os.path.lexists(path):
                with atomic_write(path) as file:
                    file.write(content)
                break
            if path.is_file() and path.read_bytes() == content:
                break
    return path


def numbered(path: Path) -> Iterator[Path]:
    """`a.jpg`, then `a (2).jpg`, `a (3).jpg` and so on."""
    return map(path.with_stem, numbered_names(path.stem))


def numbered_names(name: str) -> Iterator[str]:
    """`a`, then `a (2)`, `a (3)` and so on."""
    yield name
    for number in itertools.count(2):
        yield f"{name} ({number})"


def safe_name(name: str) -> str:
    """Make any text into the name of one file, on any system."""
    name = _UNSAFE.sub("_", printable(name)).strip(" .") or "_"
    if len(name.encode()) > _LONGEST_NAME:
        ending = name[-8:]
        room = _LONGEST_NAME - len(ending.encode())
        name = name.encode()[:room].decode(errors="ignore") + ending
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def sync(file: BinaryIO) -> None:
    """Make what was written outlive a power cut."""
    file.flush()
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # network shares refuse it
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a file's creation or removal outlive a power cut. Windows needs no such step."""
    if os.name != "posix":
        return
    with suppress(OSError):  # a network share may refuse it, and syncs by itself
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
