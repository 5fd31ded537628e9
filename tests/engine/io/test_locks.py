import errno

import portalocker
import pytest

from docinspect.engine.errors import FileError
from docinspect.engine.io.locks import opened_locked, owning


def test_a_second_owner_is_refused_until_the_first_lets_go(tmp_path):
    path = tmp_path / "c.h5"
    with owning(path), pytest.raises(FileError, match="another docinspect"), owning(path):
        pass
    with owning(path):
        pass
    assert list(tmp_path.iterdir()) == []


def test_many_may_read_at_once(tmp_path):
    (path := tmp_path / "c.h5").write_bytes(b"kept")
    with opened_locked(path, write=False) as one, opened_locked(path, write=False) as other:
        assert one.read() == other.read() == b"kept"


def test_a_share_without_locks_stops_nothing_and_blames_no_other_window(tmp_path, monkeypatch):
    def refuse(*_):
        raise portalocker.LockException(OSError(errno.ENOLCK, "No locks available"))

    monkeypatch.setattr(portalocker.portalocker, "lock", refuse)
    (path := tmp_path / "c.h5").write_bytes(b"old")
    with owning(path), opened_locked(path, write=True) as file:
        file.write(b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]
