import errno
import os
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.errors import FileError
from docinspect.engine.io import files
from docinspect.engine.io.files import add_file, atomic_write, safe_name


def write(path, content=b"new"):
    with atomic_write(path) as file:
        file.write(content)


def test_an_added_file_stays_inside_its_folder_and_overwrites_nothing(tmp_path):
    first, second, again = (
        add_file(tmp_path / "out", "../a.jpg", content) for content in (b"1", b"2", b"1")
    )
    assert first.parent == second.parent == tmp_path / "out"
    assert (first.read_bytes(), second.read_bytes(), again) == (b"1", b"2", first)


@pytest.mark.parametrize("name", ["con", "CON.jpg", "nul.tar.gz", "Aux .png", "com1.jpg", "LPT²"])
def test_a_windows_device_is_no_safe_name(name):
    assert safe_name(name) == "_" + name


@given(st.text(max_size=400))
def test_a_safe_name_is_one_short_name_and_stays_as_it_is(text):
    name = safe_name(text)
    assert Path(name).name == name == safe_name(name)
    assert 0 < len(name.encode()) < 250


@pytest.fixture
def hold_target(monkeypatch):
    """Refuse so many renames, as Windows does while another program has the target open."""

    def hold(times):
        refusals, replace = iter(range(times)), Path.replace

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(files.time, "sleep", lambda seconds: None)

    return hold


def test_a_file_that_an_antivirus_holds_for_a_moment_is_still_written(tmp_path, hold_target):
    hold_target(3)
    write(tmp_path / "r.csv")
    assert (tmp_path / "r.csv").read_bytes() == b"new"


def test_a_table_open_in_excel_asks_to_be_closed_and_is_kept(tmp_path, hold_target):
    write(tmp_path / "r.csv", b"old")
    hold_target(1_000)
    with pytest.raises(FileError, match="Close it"):
        write(tmp_path / "r.csv")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_share_that_refuses_to_sync_a_folder_stops_nothing(tmp_path, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", fsync)
    write(tmp_path / "r.csv")
    assert (tmp_path / "r.csv").read_bytes() == b"new"


def test_on_macos_the_drive_is_told_to_empty_its_cache(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda descriptor, what: asked.append(what))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    write(tmp_path / "r.csv")
    assert asked == [51]
