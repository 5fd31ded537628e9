"""ZIP files, unpacked within limits into a folder of ours.

No name in an archive decides where a file goes: each lands two levels down, under a safe name.
"""

import hashlib
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from docinspect.engine.errors import FileError, as_file_error, damaged_or_cut_short
from docinspect.engine.i18n import number, tr
from docinspect.engine.io import folders, images
from docinspect.engine.io.files import atomic_write, safe_name, stamp_of
from docinspect.engine.workers import Job

SUFFIX = ".zip"
MAX_FILES = 20_000
MAX_BYTES = 20 * 10**9
"""The most that an archive may unpack to."""
MAX_RATIO = 200
"""Of the unpacked size to the archive's. Photos shrink by a few percent, and scans 50 times."""

_ANY_RATIO_UNDER = 200 * 10**6  # bytes: a few blank bitmaps may shrink a thousand times
_STAMP_NAME = ".stamp"
_ENCRYPTED, _NAMES_IN_UTF_8 = 0x1, 0x800  # an entry's flags
_USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Member(NamedTuple):
    name: str
    """Its path within the archive, with `/`."""
    path: Path
    """The unpacked copy."""


def is_archive(path: Path) -> bool:
    return folders.suffix(path.name) == SUFFIX


def unpack(
    archive: Path, folder: Path, job: Job, passed_over: Callable[[Path], object] = lambda path: None
) -> list[Member]:
    """Make `folder` hold the archive's images and PDFs and nothing else. Return them in order.

    A file that is already there as it should be is left untouched. `passed_over` is called for
    each file of another kind, with a path that leads through the archive.
    """
    with _opened(archive) as zipped:
        stamp, stamp_file = str(stamp_of(archive)), folder / _STAMP_NAME
        entries = _wanted_entries(archive, zipped, passed_over)
        _check_limits(archive, list(entries.values()))
        members = [Member(name, folder / _place(name)) for name in entries]
        was_unpacked = stamp_file.exists() and stamp_file.read_text() == stamp
        if was_unpacked and all(member.path.exists() for member in members):
            return members
        for done, member in enumerate(members):
            job.report(done, len(members))
            _unpack_member(zipped, entries[member.name], member.path)
        for stale in set(folder.glob("*/*")) - {member.path for member in members}:
            stale.unlink()
        if members:
            stamp_file.write_text(stamp)
    return members


def folder_name(text: str) -> str:
    """A short and safe name that stands for any text."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


@contextmanager
def _opened(archive: Path) -> Iterator[zipfile.ZipFile]:
    with as_file_error(archive):
        try:
            with zipfile.ZipFile(archive) as zipped:
                yield zipped
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise damaged_or_cut_short(archive) from error


def _wanted_entries(
    archive: Path, zipped: zipfile.ZipFile, passed_over: Callable[[Path], object]
) -> dict[str, zipfile.ZipInfo]:
    """The images and PDFs by name, in natural order. A name that comes twice is numbered."""
    entries, seen = {}, Counter[str]()
    for entry in zipped.infolist():
        parts = [part for part in _name_of(entry).split("/") if part not in ("", ".", "..")]
        if entry.is_dir() or not parts or any(map(folders.is_system_name, parts)):
            continue
        name = PurePosixPath(*map(safe_name, parts))
        if name.suffix.lower() not in images.SUFFIXES | {".pdf"}:
            passed_over(archive / name)
            continue
        spelling = folders.same_spelling(str(name)).casefold()
        seen[spelling] += 1
        if seen[spelling] > 1:
            name = name.with_stem(f"{name.stem} ({seen[spelling]})")
        entries[str(name)] = entry
    return {name: entries[name] for name in sorted(entries, key=folders.natural_key)}


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and some Windows programs use backslashes."""
    name = entry.filename
    if not entry.flag_bits & _NAMES_IN_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _check_limits(archive: Path, entries: list[zipfile.ZipInfo]) -> None:
    """The sizes that entries declare can be trusted, for `zipfile` never reads beyond them."""
    size = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_FILES:
        cause = tr("the ZIP file holds over {n} images", n=number(MAX_FILES))
    elif size > MAX_BYTES:
        cause = tr("the ZIP file unpacks to over {n} GB", n=MAX_BYTES // 10**9)
    elif size > max(MAX_RATIO * archive.stat().st_size, _ANY_RATIO_UNDER):
        cause = tr("the ZIP file unpacks to over {n} times its size", n=MAX_RATIO)
    elif any(entry.flag_bits & _ENCRYPTED for entry in entries):
        cause = tr("the ZIP file has a password")
    elif any(entry.compress_type not in _USUAL_METHODS for entry in entries):
        cause = tr("the ZIP file is compressed in an unusual way")
    else:
        return
    raise FileError(archive, cause, tr("If you trust it, unpack it yourself and add the folder."))


def _place(name: str) -> Path:
    member = PurePosixPath(name)
    return Path(folder_name(str(member.parent)), member.name)


def _unpack_member(zipped: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> None:
    if path.exists() and path.stat().st_size == entry.file_size and _crc_of(path) == entry.CRC:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipped.open(entry) as packed, atomic_write(path) as file:
        shutil.copyfileobj(packed, file)


def _crc_of(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc
