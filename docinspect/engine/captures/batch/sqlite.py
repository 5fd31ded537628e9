"""A batch on the disk: one SQLite file. `docs/format-batch.md` specifies it."""

import errno
import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.batch import pictures, schema
from docinspect.engine.captures.batch.pictures import Pictures
from docinspect.engine.captures.legibility.predict import Tile
from docinspect.engine.errors import FileError, as_file_error, damaged, system_error
from docinspect.engine.i18n import N_, tr
from docinspect.engine.io.files import atomic_write, relative_path
from docinspect.engine.io.identity import KnownFile, has_left
from docinspect.engine.io.locks import has_no_locks
from docinspect.engine.io.upgrades import upgrade
from docinspect.engine.workers import Job

SUFFIX = ".batch"

_TIMEOUT = 20  # seconds to wait for another process's transaction
# Not `nolock=1`, which still asks about locks when it finds the journal of a crash.
_WITHOUT_LOCKS = "&vfs=win32-none" if os.name == "nt" else "&vfs=unix-none"
_CAUSES = {
    sqlite3.SQLITE_READONLY: N_("the disk is read-only"),
    sqlite3.SQLITE_CANTOPEN: N_("permission was refused"),
    sqlite3.SQLITE_IOERR: N_("the disk could not be read or written"),
    sqlite3.SQLITE_BUSY: N_("another program is holding the file open"),
}
_CAPTURE = TypeAdapter(Capture)


class BatchFile:
    """Captures are held in memory without their pictures, which are read on demand."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._upgraded_copy: sqlite3.Connection | None = None

    def create(self) -> None:
        with as_file_error(self.path):
            self.path.with_name(self.path.name + "-journal").unlink(missing_ok=True)
        with closing(_connect(":memory:")) as database, atomic_write(self.path) as file:
            database.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {schema.VERSION}")
            schema.create_tables(database)
            file.write(database.serialize())

    def close(self) -> None:
        with self._lock:
            if self._upgraded_copy:
                self._upgraded_copy.close()
            self._upgraded_copy = None

    def read(self, job: Job, *, writable: bool) -> tuple[dict[str, str], dict[int, Capture]]:
        """The settings, and the captures by key.

        An old file is upgraded first: on the disk if it is `writable`, or else in memory.
        """
        with as_file_error(self.path):
            self.path.stat()
        self._upgrade(writable)
        with self._transaction() as database:
            tables = database.execute("SELECT sql FROM sqlite_schema").fetchall()
            if not {(sql.encode(),) for sql in schema.TABLES.values()} <= set(tables):
                raise schema.Inconsistent
            stored = dict(_checked_rows(database, "settings"))
            settings = {name.decode(): value.decode() for name, value in stored.items()}
            checksum = sum(schema.crc_of(*row) for row in stored.items())
            checksum -= schema.crc_of(schema.CHECKSUM, settings.get(schema.CHECKSUM))
            captures = {}
            for key, record in _checked_rows(database, "captures"):
                job.check()
                checksum += schema.crc_of(key, record)
                captures[key] = self._capture(json.loads(record))
            if str(checksum) != settings.get(schema.CHECKSUM):  # a row has dropped out
                raise schema.Inconsistent
        return settings, captures

    def write(
        self,
        captures: Mapping[int, Capture],
        new_pictures: Mapping[int, Pictures],
        settings: Mapping[str, str],
    ) -> None:
        """Save all or none."""
        with self._transaction(write=True) as database:
            change = sum(schema.put_setting(database, *setting) for setting in settings.items())
            for key, capture in captures.items():
                change += schema.put_capture(database, key, self._record(capture))
            for key, by_name in new_pictures.items():
                for name, content in by_name.items():
                    schema.put_picture(database, key, name, content)
            schema.add_to_checksum(database, change)

    def picture(self, key: int, name: str) -> bytes:
        """One of a capture's `pictures`. Empty if it has none, or if that one is damaged."""
        return self.pictures([key], name)[key]

    def pictures(self, keys: Iterable[int], name: str) -> dict[int, bytes]:
        query, found = "SELECT content, crc FROM pictures WHERE id = ? AND name = ?", {}
        with self._transaction() as database:
            for key in keys:
                content, crc = database.execute(query, [key, name]).fetchone() or (b"", None)
                found[key] = content if crc == schema.crc_of(key, name, content) else b""
        return found

    def thumbnail(self, key: int) -> bytes:
        return self.picture(key, pictures.THUMBNAIL)

    def tiles(self, key: int) -> tuple[Tile, ...]:
        return pictures.parse_tiles(self.picture(key, pictures.TILES))

    def stored_path(self, path: Path) -> list[str]:
        """A path as it is stored: absolute, and from the batch's folder."""
        return [str(path), relative_path(path, self.path.parent)]

    def places(self, stored: list[str]) -> tuple[Path, Path]:
        """Where a stored path was, and where it is if it has moved along with the batch."""
        return Path(stored[0]), Path(os.path.normpath(self.path.parent / stored[1]))

    def _upgrade(self, writable: bool) -> None:
        with self._transaction() as database:
            if database.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise _not_a_batch(self.path)
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version == schema.VERSION:
                return
            if not writable:
                self._upgraded_copy = _connect(":memory:")
                database.backup(self._upgraded_copy)
        with self._transaction(write=True) as database:
            upgrade(self.path, database, version, schema.STEPS)
            database.execute(f"PRAGMA user_version = {schema.VERSION}")

    def _record(self, capture: Capture) -> dict[str, Any]:
        record = _CAPTURE.dump_python(capture, mode="json", exclude={"path", "archive"})
        archive = self.stored_path(capture.archive) if capture.archive else None
        return {"path": self.stored_path(capture.path), "archive": archive, **record}

    def _capture(self, record: dict[str, Any]) -> Capture:
        record["path"] = self._file_of(record)
        if record.get("archive"):
            old, moved = self.places(record["archive"])
            record["archive"] = moved if os.access(moved, os.F_OK) else old
        try:
            return _CAPTURE.validate_python(record)
        except ValidationError as error:
            raise schema.Inconsistent from error

    def _file_of(self, record: dict[str, Any]) -> Path:
        """Of a file's two possible places, the one that holds its bytes. Names prove nothing."""
        old, moved = self.places(record["path"])
        if old == moved or not os.access(moved.parent, os.F_OK):
            return old

        def holds_it(path: Path) -> bool:
            size, time = record["stamp"]
            return not has_left(KnownFile(str(path), (size, time), record["hash"].encode()))

        if holds_it(moved):
            return moved
        is_either_there = os.access(old, os.F_OK) or os.access(moved, os.F_OK)
        return moved if is_either_there and not holds_it(old) else old

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """The disk's faults and the file's get a name. Any other error is a bug, and stays one."""
        uri = uri_of(self.path) + (_WITHOUT_LOCKS if has_no_locks(self.path) else "")
        try:
            with self._lock, ExitStack() as stack:
                database = self._upgraded_copy or stack.enter_context(closing(_connect(uri)))
                with database:
                    database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield database
        except schema.Inconsistent as error:
            raise damaged(self.path) from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_FULL:
                raise system_error(self.path, OSError(errno.ENOSPC, str(error))) from error
            if code in _CAUSES:
                raise FileError(self.path, tr(_CAUSES[code])) from error
            if code == sqlite3.SQLITE_NOTADB:
                raise _not_a_batch(self.path) from error
            if code == sqlite3.SQLITE_CORRUPT:
                raise damaged(self.path) from error
            raise


def uri_of(path: PurePath) -> str:
    """The URI by which SQLite opens a file without creating it.

    It refuses a host's name in the usual place, so a share's goes in the path: file:////server/.
    """
    posix = path.as_posix()
    rooted = posix if posix.startswith("/") else f"/{posix}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}?mode=rw"


def _connect(uri: str) -> sqlite3.Connection:
    database = sqlite3.connect(
        uri, timeout=_TIMEOUT, isolation_level=None, check_same_thread=False, uri=True
    )
    database.text_factory = bytes  # damaged text must reach its CRC, not fail to decode
    try:
        database.execute("PRAGMA fullfsync = ON")  # or macOS leaves data in the drive's own cache
        database.execute("SELECT count(*) FROM sqlite_schema")
    except (sqlite3.Error, UnicodeError) as error:
        database.close()
        # No bug of ours can fail this query: SQLite could not make sense of the file's tables.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
            raise schema.Inconsistent from error
        raise
    return database


def _checked_rows(database: sqlite3.Connection, table: str) -> Iterator[tuple[Any, bytes]]:
    schema.check_pages(database, table)
    for key, content, crc in database.execute(f"SELECT * FROM {table}"):
        if crc != schema.crc_of(key, content):
            raise schema.Inconsistent
        yield key, content


def _not_a_batch(path: Path) -> FileError:
    cause = tr("the file is not a docinspect batch")
    return FileError(path, cause, tr("It was left as it is. Choose another."))
