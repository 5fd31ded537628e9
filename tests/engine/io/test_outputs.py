import json
import sqlite3
from contextlib import closing

import pytest

from docinspect.engine.errors import FileError
from docinspect.engine.io import files
from docinspect.engine.io.folders import find_images
from docinspect.engine.io.outputs import LIST_NAME, PDF_MARK, OutputFolder, check_target
from tests.drawn import write_image


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST_NAME)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def put(folder, key, name, content):
    with OutputFolder(folder) as output:
        output.put(key, name, content.decode(), content)


def withdraw(folder, key, sources=()):
    with OutputFolder(folder, sources=sources) as output:
        output.withdraw(key)


def test_no_export_lands_on_a_source_however_it_is_spelt_nor_on_a_batch(tmp_path):
    (book := tmp_path / "book.pdf").write_bytes(b"%PDF-")
    (tmp_path / "sub").mkdir()
    with pytest.raises(FileError, match="originals"):
        check_target(tmp_path / "sub" / ".." / "book.pdf", [tmp_path / "gone.jpg", book])
    with closing(sqlite3.connect(tmp_path / "desk.csv")) as batch:
        batch.execute("create table captures (id)")
    with pytest.raises(FileError, match="batch"):
        check_target(tmp_path / "desk.csv")


def test_of_all_pdfs_only_our_own_may_be_written_over(tmp_path):
    with pytest.raises(FileError, match="not made by docinspect"):
        check_target(write_image(tmp_path / "book.pdf", format="PDF"))
    for creator in (PDF_MARK, "PDFium"):
        (tmp_path / "pages.pdf").write_bytes(f"%PDF-1.4 /Creator({creator})".encode())
        check_target(tmp_path / "pages.pdf")


def test_our_file_is_replaced_moved_and_withdrawn(tmp_path):
    put(tmp_path, "a", "accepted/a.jpg", b"1")
    put(tmp_path, "a", "accepted/a.jpg", b"2")
    assert held(tmp_path) == {"accepted/a.jpg": b"2"}
    put(tmp_path, "a", "rejected/a.jpg", b"2")
    assert held(tmp_path) == {"rejected/a.jpg": b"2"}
    withdraw(tmp_path, "a")
    assert [path.name for path in tmp_path.iterdir()] == [LIST_NAME]


def test_two_files_of_one_name_each_keep_theirs(tmp_path):
    put(tmp_path, "x/a", "a.jpg", b"same")
    put(tmp_path, "y/a", "a.jpg", b"same")
    withdraw(tmp_path, "x/a")
    put(tmp_path, "y/a", "a.jpg", b"new")
    assert held(tmp_path) == {"a (2).jpg": b"new"}


@pytest.mark.parametrize("content", [b"ours", b"mine"])
def test_a_file_that_was_there_before_is_never_replaced_or_withdrawn(tmp_path, content):
    (tmp_path / "a.jpg").write_bytes(content)
    put(tmp_path, "a", "a.jpg", b"ours")
    assert len(held(tmp_path)) == len({content, b"ours"})
    withdraw(tmp_path, "a")
    assert held(tmp_path) == {"a.jpg": content}


def test_our_file_is_the_users_once_it_is_edited_or_made_a_source(tmp_path):
    put(tmp_path, "a", "a.jpg", b"ours")
    put(tmp_path, "b", "b.jpg", b"ours")
    (tmp_path / "a.jpg").write_bytes(b"mine")
    withdraw(tmp_path, "a")
    withdraw(tmp_path, "b", sources=[tmp_path / "b.jpg"])
    assert held(tmp_path) == {"a.jpg": b"mine", "b.jpg": b"ours"}


def test_a_file_that_was_collected_stays_delivered_and_frees_its_name(tmp_path):
    put(tmp_path, "x/a", "a.jpg", b"1")
    (tmp_path / "a.jpg").unlink()
    put(tmp_path, "y/a", "a.jpg", b"1")
    with OutputFolder(tmp_path) as output:
        assert output.was_delivered("x/a", "a.jpg", "1")
        assert not output.is_current("x/a", "a.jpg", "1")
        output.withdraw("x/a")
    assert held(tmp_path) == {"a.jpg": b"1"}


def test_a_crash_before_the_rename_leaves_the_earlier_file_ours(tmp_path, monkeypatch):
    put(tmp_path, "a", "a.jpg", b"1")
    with OutputFolder(tmp_path) as output, monkeypatch.context() as crashing:
        crashing.setattr(files, "move_into_place", lambda draft, path: None)
        output.put("a", "a.jpg", "2", b"2")
    with (tmp_path / LIST_NAME).open("ab") as listed:
        listed.write(b'{"key": "half a li')
    with OutputFolder(tmp_path) as output:
        assert output.is_current("a", "a.jpg", "1")
        output.withdraw("a")
    assert held(tmp_path) == {}


def test_a_list_cannot_name_a_file_outside_its_folder(tmp_path):
    put(out := tmp_path / "out", "a", "a.jpg", b"1")
    (out / "a.jpg").rename(tmp_path / "a.jpg")
    line = json.loads((out / LIST_NAME).read_text()) | {"name": "../a.jpg"}
    (out / LIST_NAME).unlink()
    (out / LIST_NAME).write_text(json.dumps(line))
    withdraw(out, "a")
    assert held(tmp_path) == {"a.jpg": b"1"}


@pytest.mark.parametrize("below", ["", "pages"])
def test_what_we_wrote_is_taken_in_only_from_a_folder_named_for_it(tmp_path, below):
    put(tmp_path / below, "a", "sub/page.jpg", b"1")
    (tmp_path / below / "all.pdf").write_bytes(f"%PDF-1.4 /Creator ({PDF_MARK})".encode())
    assert [path.name for path in find_images([tmp_path / below], pdf=True)] == [
        "all.pdf",
        "page.jpg",
    ]
    photo = write_image(tmp_path / "z.png")
    assert list(find_images([tmp_path], pdf=True)) == [photo]
