import errno
import io
import itertools
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.lettrines.collection import journal
from docinspect.engine.lettrines.collection.journal import PAGE, PageOverlay

OLD = bytes(range(256)) * 50
CHANGES = [(5, b"a" * 10), (2 * PAGE - 3, b"b" * 9), (len(OLD) - 2, b"c" * 2 * PAGE)]


def changed(file, changes=CHANGES):
    for place, content in changes:
        file.seek(place)
        file.write(content)
    return file


NEW = changed(io.BytesIO(OLD)).getvalue()


def committed(path):
    with journal.reading(path) as draft:
        return draft.read(draft.size)


@given(st.lists(st.tuples(st.integers(0, 5 * PAGE), st.binary(min_size=1).map(lambda b: b * 700))))
def test_a_draft_reads_like_the_file_that_it_stands_for(changes):
    disk = io.BytesIO(OLD)
    draft = changed(PageOverlay(disk), changes)
    draft.seek(0)
    assert draft.read(draft.size) == changed(io.BytesIO(OLD), changes).getvalue()
    assert disk.getvalue() == OLD


def test_a_crash_after_any_number_of_pages_leaves_the_old_content(tmp_path):
    path, draft = tmp_path / "file", changed(PageOverlay(io.BytesIO(OLD)))
    for written in range(0, len(NEW) + PAGE, PAGE // 2):
        journal.journal_of(path).write_bytes(draft.journal())
        path.write_bytes(NEW[:written] + OLD[written:])
        assert committed(path) == OLD
        journal.recover(path)
        assert path.read_bytes() == OLD
        assert not journal.journal_of(path).exists()


@pytest.mark.parametrize("kept", [0, 5, PAGE, -1])
def test_a_half_written_journal_is_ignored(tmp_path, kept):
    (tmp_path / "file").write_bytes(OLD)
    journal.journal_of(tmp_path / "file").write_bytes(
        changed(PageOverlay(io.BytesIO(OLD))).journal()[:kept]
    )
    assert committed(tmp_path / "file") == OLD


def test_a_crashs_journal_does_not_spoil_a_backup_put_in_the_files_place(tmp_path):
    (tmp_path / "file").write_bytes(b"backup" * 5000)
    journal.journal_of(tmp_path / "file").write_bytes(
        changed(PageOverlay(io.BytesIO(OLD))).journal()
    )
    journal.recover(tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"backup" * 5000


@pytest.mark.parametrize("failing", [0, 1])
def test_a_disk_that_fills_up_during_a_commit_leaves_the_old_content(
    tmp_path, monkeypatch, failing
):
    calls = itertools.count()

    def sync(file):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "file").write_bytes(OLD)
    monkeypatch.setattr(journal, "sync", sync)
    with pytest.raises(OSError, match="No space"), journal.writing(tmp_path / "file") as draft:
        changed(draft)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [OLD]


@pytest.mark.parametrize("step", ["open", "unlink"])
def test_a_journal_that_an_antivirus_holds_for_a_moment_costs_no_edit(tmp_path, monkeypatch, step):
    refusals, allowed = iter(range(2)), getattr(Path, step)

    def refusing(path, *arguments, **options):
        if path.name.endswith("-journal") and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return allowed(path, *arguments, **options)

    (tmp_path / "file").write_bytes(OLD)
    monkeypatch.setattr(Path, step, refusing)
    with journal.writing(tmp_path / "file") as draft:
        draft.write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new" + OLD[3:]]
