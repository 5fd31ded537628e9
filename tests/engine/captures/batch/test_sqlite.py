import errno
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest

from docinspect.engine.captures.batch import schema, sqlite
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.errors import FileError
from docinspect.engine.io import locks
from tests.inbox import decide, put, take

VERSION_1 = Path(__file__).parents[3] / "formats" / "batch-1.batch"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path))


def run(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchone()


def content_of(path):
    with Batch(path, write=False) as batch:
        return batch.captures, batch.settings


def test_an_old_batch_opened_to_read_is_whole_and_untouched(old):
    read = content_of(old)
    assert old.read_bytes() == VERSION_1.read_bytes()
    with Batch(old) as upgraded:
        assert (upgraded.captures, upgraded.settings) == read
    assert run(old, "PRAGMA user_version") == (2,)


def test_a_kill_in_the_middle_of_an_upgrade_loses_nothing(old):
    program = """if True:
        import os, sqlite3, sys
        from docinspect.engine.captures.batch import schema
        database = sqlite3.connect(sys.argv[1], isolation_level=None)
        database.text_factory = bytes
        database.execute("PRAGMA cache_size = 1")  # so that the file itself is written to
        database.execute("BEGIN IMMEDIATE")
        schema.STEPS[0](database)
        os._exit(9)
    """
    assert subprocess.run([sys.executable, "-c", program, old]).returncode == 9
    assert old.read_bytes() != VERSION_1.read_bytes()
    with Batch(old) as batch:
        assert [each.decision for each in batch.captures.values()] == [
            each.decision for each in content_of(VERSION_1)[0].values()
        ]


def test_a_bug_in_an_upgrade_is_not_called_damage_and_changes_nothing(old, monkeypatch):
    def mistaken(database):
        schema._from_version_1(database)
        database.execute("SELECT no_such_column FROM captures")

    monkeypatch.setattr(schema, "STEPS", [mistaken])
    with pytest.raises(sqlite3.OperationalError, match="no_such_column"):
        Batch(old)
    assert old.read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize("table", ["captures WHERE id = 2", "settings WHERE name = 'roots'"])
def test_a_row_that_drops_out_is_noticed(day, inbox, table):
    take(day, put(inbox / "a.jpg", 0), put(inbox / "b.jpg", 1).parent)
    day.close()
    run(day.path, f"DELETE FROM {table}")
    with pytest.raises(FileError, match="damaged"):
        Batch(day.path)


@pytest.mark.parametrize("version", [1, 2])
def test_a_flipped_bit_is_noticed_or_harmless(day, inbox, old, version):
    for number in range(3):
        put(inbox / f"{number}.jpg", number)
    decide(day, take(day, inbox)[0], False, "stained")
    day.close()
    path = old if version == 1 else day.path

    def work_in(path):
        captures, _ = content_of(path)
        return [(key, each.decision, each.reading) for key, each in captures.items()]

    sound, content, noticed = work_in(path), path.read_bytes(), 0
    random = np.random.default_rng(0)
    page_headers = [start + n for start in range(4096, 5 * 4096, 4096) for n in range(12)]
    for place in [*page_headers, *random.integers(0, len(content), 100)]:
        spoilt = bytearray(content)
        spoilt[place] ^= 1 << random.integers(3)
        path.write_bytes(spoilt)
        try:
            assert work_in(path) == sound
        except FileError:
            noticed += 1
    assert noticed > 20


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\day #1.batch", "file:////server/share/day%20%231.batch?mode=rw"),
        (r"C:\in\d.batch", "file:///C:/in/d.batch?mode=rw"),
    ],
)
def test_a_shares_host_goes_where_sqlite_accepts_it(path, uri):
    assert sqlite.uri_of(PureWindowsPath(path)) == uri


def test_macos_is_asked_to_flush_the_drives_cache(day):
    with day.file._transaction() as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_batch_is_kept_on_a_share_that_refuses_locks(old, monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(locks, "_lock_spare_byte", refuse)
    monkeypatch.setattr(sqlite, "_TIMEOUT", 0)
    with closing(sqlite3.connect(old)) as other:
        other.execute("BEGIN EXCLUSIVE")  # so that SQLite too is refused any lock that it asks for
        with Batch(old) as batch:
            decide(batch, 1, False, "on the share")
    assert content_of(old)[0][1].decision.reason == "on the share"


def test_a_batch_that_another_program_has_locked_is_not_written_to(old, monkeypatch):
    monkeypatch.setattr(sqlite, "_TIMEOUT", 0)
    with closing(sqlite3.connect(old)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(FileError, match="another program"):
            Batch(old)
