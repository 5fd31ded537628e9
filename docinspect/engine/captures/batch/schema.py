"""The tables of a batch's file, and the steps that bring an old file up to date."""

import json
import posixpath
import secrets
import sqlite3
import zlib
from collections.abc import Callable, Sequence

from docinspect.engine.io.upgrades import latest_version

APPLICATION_ID = int.from_bytes(b"dinB")

TABLES = {
    "settings": "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT, crc INTEGER)",
    "captures": "CREATE TABLE captures (id INTEGER PRIMARY KEY, record TEXT, crc INTEGER)",
    "pictures": "CREATE TABLE pictures"
    " (id INTEGER, name TEXT, content BLOB, crc INTEGER, PRIMARY KEY (id, name))",
}
CHECKSUM = "checksum"
"""The setting that holds the sum of the CRCs of all captures and of all other settings."""


class Inconsistent(Exception):
    """The file's content fails one of our checks."""


def crc_of(*cells: object) -> int:
    """SQLite has no checksums of its own."""
    texts = (
        each if isinstance(each, bytes) else b"" if each is None else str(each).encode()
        for each in cells
    )
    return zlib.crc32(b"\0".join(texts))


def create_tables(database: sqlite3.Connection) -> None:
    for statement in TABLES.values():
        database.execute(statement)
    put_setting(database, CHECKSUM, "0")
    add_to_checksum(database, put_setting(database, "id", secrets.token_hex(8)))


def put_setting(database: sqlite3.Connection, name: str, value: str) -> int:
    """Return by how much the checksum must change."""
    old = database.execute("SELECT crc FROM settings WHERE name = ?", [name]).fetchone()
    crc = crc_of(name, value)
    database.execute("REPLACE INTO settings VALUES (?, ?, ?)", [name, value, crc])
    return crc - (old[0] if old else 0)


def put_capture(database: sqlite3.Connection, key: int, record: object) -> int:
    """Return by how much the checksum must change."""
    old = database.execute("SELECT crc FROM captures WHERE id = ?", [key]).fetchone()
    text = json.dumps(record, separators=(",", ":"))
    crc = crc_of(key, text)
    database.execute("REPLACE INTO captures VALUES (?, ?, ?)", [key, text, crc])
    return crc - (old[0] if old else 0)


def put_picture(database: sqlite3.Connection, key: int, name: str, content: bytes) -> None:
    cells = [key, name, content]
    database.execute("REPLACE INTO pictures VALUES (?, ?, ?, ?)", [*cells, crc_of(*cells)])


def add_to_checksum(database: sqlite3.Connection, change: int) -> None:
    (old,) = database.execute("SELECT value FROM settings WHERE name = ?", [CHECKSUM]).fetchone()
    put_setting(database, CHECKSUM, str(int(old) + change))


def check_pages(database: sqlite3.Connection, table: str) -> None:
    """Have SQLite check the structure of a table's pages."""
    if database.execute(f"PRAGMA quick_check({table})").fetchone()[0] != b"ok":
        raise Inconsistent


_CHECKED_IN_1 = (
    *("path", "relative", "page", "pages", "error", "turns", "removed"),
    *("stamp", "reading", "corners", "decision"),
)
_COLUMNS_IN_1 = {
    "settings": {"name", "value"},
    "captures": {*_CHECKED_IN_1, "id", "hash", "crc", "tiles", "thumbnail"},
}


def _from_version_1(database: sqlite3.Connection) -> None:
    """Make each capture one record, set its pictures apart, and add the checksums."""
    for table, columns in _COLUMNS_IN_1.items():
        found = database.execute("SELECT name FROM pragma_table_info(?)", [table])
        if {name for (name,) in found} != {column.encode() for column in columns}:
            raise Inconsistent
        check_pages(database, table)
        database.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    create_tables(database)
    checksum = 0
    for name, value in database.execute("SELECT name, value FROM old_settings").fetchall():
        try:
            checksum += put_setting(database, name.decode(), value.decode())
        except (UnicodeError, AttributeError) as error:
            raise Inconsistent from error
    subfolders = _subfolders(database.execute("SELECT path FROM old_captures").fetchall())
    rows = database.execute("SELECT * FROM old_captures")
    rows.row_factory = sqlite3.Row
    for key, row in enumerate(rows, 1):
        if (row["id"], row["crc"]) != (key, crc_of(*(row[name] for name in _CHECKED_IN_1))):
            raise Inconsistent
        checksum += put_capture(database, key, _record(row) | {"subfolder": subfolders[key - 1]})
        pictures = dict.fromkeys(("thumbnail", "fingerprint"), row["thumbnail"])
        for name, content in (pictures | {"tiles": row["tiles"]}).items():
            if content:
                put_picture(database, key, name, content)
    add_to_checksum(database, checksum)
    for table in _COLUMNS_IN_1:
        database.execute(f"DROP TABLE old_{table}")


def _record(row: sqlite3.Row) -> dict[str, object]:
    parsed = ("stamp", "reading", "corners", "decision")
    return {
        "path": [row[name].decode(errors="surrogateescape") for name in ("path", "relative")],
        "page": row["page"],
        "pages": row["pages"],
        "hash": row["hash"].decode("ascii", "ignore") if isinstance(row["hash"], bytes) else "",
        "error": row["error"].decode(),
        "turn": 90 * row["turns"] or None,
        "removed": bool(row["removed"]),
    } | {name: json.loads(row[name]) for name in parsed if row[name]}


def _subfolders(rows: Sequence[tuple[object]]) -> list[str]:
    """Version 1 did not keep the folder that was added: take the one that holds all the files."""
    paths = [path.decode(errors="replace") if isinstance(path, bytes) else "" for (path,) in rows]
    folders = [posixpath.dirname("/" + path.replace("\\", "/").lstrip("/")) for path in paths]
    common = posixpath.commonpath(folders) if folders else ""
    return [folder.removeprefix(common).lstrip("/") for folder in folders]


STEPS: Sequence[Callable[[sqlite3.Connection], None]] = (_from_version_1,)
VERSION = latest_version(STEPS)
