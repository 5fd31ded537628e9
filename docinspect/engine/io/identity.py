"""Recognising files by their bytes, wherever they now are.

The user's work belongs to a picture, not to a path. `match_files` settles all that needs no
decoding. For a file that it leaves `changed` or unknown, `fingerprints` compares the pictures.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from docinspect.engine.errors import FileError, as_file_error, being_written
from docinspect.engine.io.files import Stamp, content_hash, stamp_of
from docinspect.engine.io.folders import same_spelling
from docinspect.engine.workers import Job, parallel_map

_TAIL_LENGTHS = (None, 4, 3, 2, 1, 0)  # files of equal bytes are told apart by how their paths end
_READ_ATTEMPTS = 3


class FileVersion(NamedTuple):
    stamp: Stamp
    hash: bytes


@dataclass(eq=False, slots=True)
class KnownFile:
    """A file as it was when a collection or a batch last read it."""

    path: str
    stamp: Stamp
    hash: bytes
    """Empty if it was never read."""
    missing: bool = False
    rows: list[int] = field(default_factory=list)
    """The caller's keys for what came from this file."""


@dataclass(eq=False, slots=True)
class FoundFile:
    """A file as it is now. `match_files` fills in what it has to do with the known ones."""

    path: str
    stamp: Stamp
    known: KnownFile | None = None
    changed: bool = False
    """It has the path of `known` but other bytes, so only its pictures can tell what it is."""
    copy_of: KnownFile | None = None
    """It is new, with the bytes of a known file that is also elsewhere."""
    replaces: KnownFile | None = None
    """It is new, at the path of a known file that was found elsewhere or is marked missing."""


def match_files(
    known: Iterable[KnownFile], found: Sequence[FoundFile], job: Job | None = None
) -> list[KnownFile]:
    """Pair found files with known ones, and return the known files that got no partner.

    Those may simply lie outside the folders that were searched: see `has_left`.
    Only files whose stamp is new, and whose size is that of a known file, are read.
    """
    job = job or Job()
    known = sorted(known, key=lambda file: file.missing)  # present files are paired first
    by_path = {file.path: file for file in found}
    for old in known:
        job.check()
        file = by_path.get(old.path)
        if file and not file.known and file.stamp == old.stamp:
            file.known = old
    if all(file.known for file in found):
        return _unpaired(known, found)

    _match_by_bytes(known, found, job)
    _match_by_name(_unpaired(known, found), [file for file in found if not file.known])
    for old in known:
        if (file := by_path.get(old.path)) and not file.known and not file.replaces:
            file.replaces = old
    return _unpaired(known, found)


def has_left(known: KnownFile) -> bool:
    """Whether the file's path no longer holds its bytes."""
    path = Path(known.path)
    try:
        stamp = stamp_of(path)
    except OSError:
        return True
    if stamp[0] != known.stamp[0]:
        return True
    return stamp != known.stamp and bool(known.hash) and _hash_or_nothing(known.path) != known.hash


def read_identified[Content](
    path: Path, read: Callable[[], Content]
) -> tuple[Content, FileVersion]:
    """Call `read`, which decodes the file, and say which bytes it decoded.

    If the file is replaced meanwhile, it is read again.
    """
    for _ in range(_READ_ATTEMPTS):
        with as_file_error(path):
            state = _state_of(path)
            try:
                content, hashed = read(), _hash_in_state(path, state)
            except FileError:
                if _state_of(path) == state:
                    raise
                continue
            if _state_of(path) == state:
                return content, FileVersion(state[0], hashed)
    raise being_written(path)


def _state_of(path: Path) -> tuple[Stamp, int]:
    """The stamp and the file's number, which tells a replacement that kept its size and date."""
    return stamp_of(path), path.stat().st_ino


@lru_cache(maxsize=64)  # the pages of one file are read one after another
def _hash_in_state(path: Path, state: tuple[Stamp, int]) -> bytes:
    return content_hash(path)


def _hash_or_nothing(path: str) -> bytes:
    with suppress(FileError):  # decoding the file will name the fault
        return content_hash(Path(path))
    return b""


def _unpaired(known: Sequence[KnownFile], found: Sequence[FoundFile]) -> list[KnownFile]:
    paired = {file.known for file in found}
    return [old for old in known if old not in paired]


def _match_by_bytes(known: Sequence[KnownFile], found: Sequence[FoundFile], job: Job) -> None:
    """Recognise touched, renamed, moved and copied files."""
    sizes = {old.stamp[0] for old in known if old.hash}
    files = [file for file in found if not file.known and file.stamp[0] in sizes]
    if not files:
        return
    paths = [file.path for file in files]
    hash_of = dict(zip(paths, list(parallel_map(_hash_or_nothing, paths, job)), strict=True))
    hashes = set(hash_of.values()) - {b""}
    searched = {_any_spelling(file.path) for file in found}
    free = [
        old
        for old in _unpaired(known, found)
        if old.hash in hashes and (_any_spelling(old.path) in searched or has_left(old))
    ]
    for length in _TAIL_LENGTHS:
        waiting = defaultdict(list)
        for old in reversed(_unpaired(free, files)):
            waiting[old.hash, _tail(old.path, length)].append(old)
        for file in files:
            twins = waiting.get((hash_of[file.path], _tail(file.path, length)))
            if twins and not file.known:
                file.known = twins.pop()
    originals = {old.hash: old for old in reversed(known) if old.hash in hashes}
    for file in files:
        if not file.known:
            file.copy_of = originals.get(hash_of[file.path])


def _match_by_name(known: Sequence[KnownFile], files: Sequence[FoundFile]) -> None:
    """Pair the rest by path. Missing files are left out: another picture may have their name."""
    by_path = defaultdict(list)
    for file in files:
        by_path[_any_spelling(file.path)].append(file)
    for old in known:
        if old.missing:
            continue
        for file in by_path.get(_any_spelling(old.path), ()):
            if not file.known and _is_respelling(old.path, file.path):
                file.known, file.changed, file.copy_of = old, True, None
                break


def _is_respelling(old: str, new: str) -> bool:
    """Whether two paths that differ at most in case or accents' form name the same file."""
    try:
        return old == new or Path(old).samefile(new)
    except OSError:  # the old spelling is gone
        return True


def _any_spelling(path: str) -> str:
    return same_spelling(path).casefold()


def _tail(path: str, length: int | None) -> tuple[str, ...]:
    """The last parts of a path. Only the whole path, for `None`, is taken letter for letter."""
    if length is None:
        return (path,)
    return tuple(reversed(_any_spelling(path).split(os.sep)))[:length]  # noqa: PTH206
