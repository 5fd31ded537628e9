"""A batch on the disk: one SQLite file. `docs/format-batch.md` specifies it."""

import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from docinspect.engine.captures.assessment.assess import Corners, Measurements
from docinspect.engine.captures.assessment.capture import Capture, Decision
from docinspect.engine.captures.legibility.predict import Tile
from docinspect.engine.errors import FileError, as_file_error, damaged, newer_version
from docinspect.engine.i18n import N_, tr
from docinspect.engine.io.files import atomic_write, relative_path
from docinspect.engine.workers import Job

SUFFIX = ".batch"
APPLICATION_ID = int.from_bytes(b"dinB")
VERSION = 1

_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE captures (
        id INTEGER PRIMARY KEY, path BLOB NOT NULL, relative BLOB NOT NULL,
        page INTEGER NOT NULL, pages INTEGER NOT NULL, stamp TEXT NOT NULL, hash BLOB,
        reading TEXT, error TEXT NOT NULL, corners TEXT, turns INTEGER NOT NULL,
        decision TEXT, removed INTEGER NOT NULL, crc INTEGER NOT NULL, tiles TEXT, thumbnail BLOB
    );
"""
_PLAIN = ("page", "pages", "error", "turns", "removed")
_JSON = {
    "stamp": tuple[int, int],
    "reading": Measurements,
    "corners": Corners,
    "decision": Decision,
}
_CHECKED = ("path", "relative", *_PLAIN, *_JSON)
_CAUSES = {
    sqlite3.SQLITE_FULL: N_("the disk is full"),
    sqlite3.SQLITE_READONLY: N_("the disk is read-only"),
    sqlite3.SQLITE_CANTOPEN: N_("permission was refused"),
    sqlite3.SQLITE_IOERR: N_("the disk could not be read or written"),
    sqlite3.SQLITE_BUSY: N_("another program is holding the file open"),
}


class BatchFile:
    """Captures are held in memory without their tiles and thumbnail, which are read on demand."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.Lock()

    def create(self) -> None:
        with as_file_error(self.path):
            self.path.with_name(self.path.name + "-journal").unlink(missing_ok=True)
        with closing(sqlite3.connect(":memory:")) as database, atomic_write(self.path) as file:
            database.executescript(_SCHEMA)
            file.write(database.serialize())

    def read(self, job: Job) -> tuple[dict[str, str], dict[int, Capture]]:
        """The settings, and the captures by id."""
        with as_file_error(self.path), self.path.open("rb") as file:
            header = file.read(72)
        if header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:]) != APPLICATION_ID:
            cause = tr("the file is not a docinspect batch")
            raise FileError(self.path, cause, tr("It was left as it is. Choose another."))
        with self._transaction() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise newer_version(self.path)
            rows = database.execute(f"SELECT id, crc, {', '.join(_CHECKED)} FROM captures")
            captures = {}
            for row in rows:
                job.check()
                captures[row["id"]] = self._capture(row)
            return dict(database.execute("SELECT name, value FROM settings").fetchall()), captures

    def write_settings(self, settings: Mapping[str, str]) -> None:
        with self._transaction() as database:
            database.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())

    def write(
        self, captures: Mapping[int, Capture], hashes: Mapping[int, bytes]
    ) -> dict[int, Capture]:
        """Save all or none, and return the captures as they are to be held."""
        held = {}
        with self._transaction() as database:
            for key, capture in captures.items():
                held[key], values = self._row(capture)
                values |= {"hash": hashes[key]} if key in hashes else {}
                names, marks = ", ".join(values), ", ?" * len(values)
                updates = ", ".join(f"{name} = excluded.{name}" for name in values)
                database.execute(
                    f"INSERT INTO captures (id, {names}) VALUES (?{marks})"
                    f" ON CONFLICT (id) DO UPDATE SET {updates}",
                    [key, *values.values()],
                )
        return held

    def tiles(self, key: int) -> tuple[Tile, ...]:
        return _parsed(tuple[Tile, ...], self._cell("tiles", key)) or ()

    def thumbnail(self, key: int) -> bytes:
        return self._cell("thumbnail", key) or b""

    def hash(self, key: int) -> bytes:
        return self._cell("hash", key) or b""

    def _cell(self, column: str, key: int) -> Any:
        with self._transaction() as database:
            return database.execute(
                f"SELECT {column} FROM captures WHERE id = ?", [key]
            ).fetchone()[0]

    def _capture(self, row: sqlite3.Row) -> Capture:
        if row["crc"] != _crc(row):
            raise damaged(self.path)
        path = Path(os.fsdecode(row["path"]))
        moved = os.path.normpath(self.path.parent / os.fsdecode(row["relative"]))
        if moved != str(path) and not os.access(path, os.F_OK) and os.access(moved, os.F_OK):
            path = Path(moved)
        values = {name: row[name] for name in _PLAIN} | {
            name: _parsed(kind, row[name]) for name, kind in _JSON.items()
        }
        return Capture(path, **values)

    def _row(self, capture: Capture) -> tuple[Capture, dict[str, object]]:
        values: dict[str, object] = {
            "path": os.fsencode(capture.path),
            "relative": os.fsencode(relative_path(capture.path, self.path.parent)),
        }
        if capture.thumbnail:
            values["thumbnail"] = capture.thumbnail
        reading = capture.reading
        if reading and (reading.legibility.tiles or reading.legibility.accuracy is None):
            values["tiles"] = _dumped(tuple[Tile, ...], reading.legibility.tiles)
            reading = replace(reading, legibility=replace(reading.legibility, tiles=()))
        held = replace(capture, reading=reading, thumbnail=b"")
        values |= {name: getattr(held, name) for name in _PLAIN} | {"removed": int(held.removed)}
        values |= {name: _dumped(kind, getattr(held, name)) for name, kind in _JSON.items()}
        return held, values | {"crc": _crc(values)}

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with (
                self._turn,
                closing(sqlite3.connect(f"{self.path.as_uri()}?mode=rw", uri=True)) as database,
                database,
            ):
                database.row_factory = sqlite3.Row
                yield database
        except (sqlite3.Error, ValueError, TypeError) as error:
            if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise FileError(self.path, tr(cause)) from error
            raise damaged(self.path) from error


def _crc(row: Mapping[str, object] | sqlite3.Row) -> int:
    """SQLite has no checksums of its own."""
    cells = (row[name] for name in _CHECKED)
    texts = (
        each if isinstance(each, bytes) else b"" if each is None else str(each).encode()
        for each in cells
    )
    return zlib.crc32(b"\0".join(texts))


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _parsed(kind: Any, text: str | None) -> Any:
    return None if text is None else _adapter(kind).validate_json(text)


def _dumped(kind: Any, value: object) -> str | None:
    return None if value is None else _adapter(kind).dump_json(value).decode()
