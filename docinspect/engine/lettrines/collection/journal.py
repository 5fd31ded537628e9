"""A file whose changes reach the disk all together or not at all.

HDF5 is not crash-safe, so it never sees the real file. It writes to a `PageOverlay`, which holds
the changed pages in memory. Committing first saves the pages that will be overwritten to a journal
beside the file; whoever finds a journal later puts them back.
"""

import io
import math
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from docinspect.engine.io.files import retrying, sync, sync_folder
from docinspect.engine.io.locks import opened_locked

PAGE = 4096
_HEADER = struct.Struct("<IQ")  # CRC-32 of all that follows it; the file's size before the commit
_ENTRY = np.dtype([("page", "<u8"), ("old", "u1", PAGE), ("new", "u1", PAGE)])


def journal_of(path: Path) -> Path:
    return path.with_name(path.name + "-journal")


def recover(path: Path) -> None:
    if journal_of(path).exists():
        with opened_locked(path, write=True) as file:
            _roll_back(path, file)


@contextmanager
def reading(path: Path) -> Iterator[PageOverlay]:
    """See the file as its last finished commit left it, without writing to the disk."""
    with opened_locked(path, write=False) as file:
        yield _last_committed(path, file)


@contextmanager
def writing(path: Path) -> Iterator[PageOverlay]:
    """Commit what is written, unless the block raises."""
    journal = journal_of(path)
    with opened_locked(path, write=True) as file:
        _roll_back(path, file)
        draft = PageOverlay(file)
        yield draft
        try:
            with retrying(lambda: journal.open("wb")) as record:
                record.write(draft.journal())
                sync(record)
            sync_folder(path.parent)
            draft.flush_to_disk()
            retrying(journal.unlink)
        except BaseException:
            with suppress(OSError):  # the journal then stays, and the next writer rolls back
                _roll_back(path, file)
            raise
        sync_folder(path.parent)


class PageOverlay(io.RawIOBase):
    """A file with changed pages laid over it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._position = 0
        self._size_on_disk = self.size = file.seek(0, os.SEEK_END)
        self.pages: dict[int, bytearray] = {}

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        origins = {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self.size}
        self._position = origins[whence] + offset
        return self._position

    def truncate(self, size: int | None = None) -> int:
        self.size = self._position if size is None else size
        return self.size

    def readinto(self, buffer: Any) -> int:
        view = memoryview(buffer).cast("B")
        self._file.seek(self._position)
        count = self._file.readinto(view)  # type: ignore[attr-defined]
        view[count:] = bytes(len(view) - count)
        if self.pages:
            for page, within, part in self._spans(len(view)):
                if page in self.pages:
                    view[part] = self.pages[page][within]
        self._position += len(view)
        return len(view)

    def write(self, buffer: Any) -> int:
        view = memoryview(buffer).cast("B")
        for page, within, part in self._spans(len(view)):
            if page not in self.pages:
                self.pages[page] = self.on_disk(page)
            self.pages[page][within] = view[part]
        self._position += len(view)
        self.size = max(self.size, self._position)
        return len(view)

    def on_disk(self, page: int) -> bytearray:
        if page * PAGE >= self._size_on_disk:
            return bytearray(PAGE)
        self._file.seek(page * PAGE)
        return bytearray(self._file.read(PAGE).ljust(PAGE, b"\0"))

    def journal(self) -> bytes:
        """The way back from `flush_to_disk`, provided that it does not shorten the file."""
        self.size = max(self.size, self._size_on_disk)
        entries = b"".join(
            page.to_bytes(8, "little") + self.on_disk(page) + new
            for page, new in self.pages.items()
            if page * PAGE < self._size_on_disk
        )
        checked = self._size_on_disk.to_bytes(8, "little") + entries
        return zlib.crc32(checked).to_bytes(4, "little") + checked

    def flush_to_disk(self) -> None:
        for page in sorted(self.pages):
            self._file.seek(page * PAGE)
            rest = memoryview(self.pages[page])[: max(self.size - page * PAGE, 0)]
            while rest:
                rest = rest[self._file.write(rest) :]
        self._file.truncate(self.size)
        sync(self._file)

    def _spans(self, length: int) -> Iterator[tuple[int, slice, slice]]:
        """Each page that the next bytes touch, their place in it, and its place among them."""
        start, stop = self._position, self._position + length
        for page in range(start // PAGE, math.ceil(stop / PAGE)):
            base = page * PAGE
            low, high = max(start, base), min(stop, base + PAGE)
            yield page, slice(low - base, high - base), slice(low - start, high - start)


def _roll_back(path: Path, file: BinaryIO) -> None:
    if journal_of(path).exists():
        _last_committed(path, file).flush_to_disk()
        retrying(journal_of(path).unlink)


def _last_committed(path: Path, file: BinaryIO) -> PageOverlay:
    draft = PageOverlay(file)
    try:
        journal = retrying(journal_of(path).read_bytes)
    except FileNotFoundError:
        return draft
    if len(journal) < _HEADER.size or zlib.crc32(journal[4:]) != _HEADER.unpack_from(journal)[0]:
        return draft  # the crash came before the file was touched
    size = _HEADER.unpack_from(journal)[1]
    entries = np.frombuffer(journal, _ENTRY, offset=_HEADER.size)
    for entry in entries:
        found = np.frombuffer(draft.on_disk(int(entry["page"])), np.uint8)
        if draft.size < size or not ((found == entry["old"]) | (found == entry["new"])).all():
            return draft  # another file, such as a backup, has taken this one's name
    draft.pages = {int(entry["page"]): bytearray(entry["old"].tobytes()) for entry in entries}
    draft.size = size
    return draft
