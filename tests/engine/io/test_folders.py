import os

import pytest

from docinspect.engine.io.folders import find_images
from docinspect.engine.io.locks import SingleWriterFile
from tests.drawn import write_image


def found(folder):
    return [path.relative_to(folder).as_posix() for path in find_images([folder])]


def test_images_are_found_by_name_or_by_content_in_natural_order(tmp_path):
    for name in ("p10.PNG", "p2.png", "no extension", "sub/wrong.dat"):
        write_image(tmp_path / name)
    (tmp_path / "broken.jpg").write_text("it is named like an image, so its fault must be told")
    assert found(tmp_path) == ["broken.jpg", "no extension", "p2.png", "p10.PNG", "sub/wrong.dat"]


def test_a_systems_litter_is_passed_over(tmp_path):
    for name in ("Thumbs.db", ".DS_Store", "._x.jpg", "notes.txt"):
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    assert found(tmp_path) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pipes in folders")
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.jpg")
    assert found(tmp_path) == []


def test_the_users_other_files_are_listed_as_passed_over(tmp_path):
    for name in ("letter.docx", "Thumbs.db", "~$letter.docx", "d.batch", "c.h5", "c.h5.lock"):
        (tmp_path / name).write_bytes(b"PK")
    others = []
    assert list(find_images([tmp_path], passed_over=others.append)) == []
    assert others == [tmp_path / "letter.docx"]


def test_a_file_that_we_hold_open_is_not_opened_again_whatever_its_name(tmp_path):
    held = SingleWriterFile(write_image(tmp_path / "monday"))
    with held, held.opening(None):
        assert list(find_images([tmp_path, held.path])) == []
    assert found(tmp_path) == ["monday"]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only administrators make links")
def test_link_loops_end_and_give_each_image_once(tmp_path):
    write_image(tmp_path / "real" / "a.png")
    (tmp_path / "real" / "up").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    (tmp_path / "self.jpg").symlink_to(tmp_path / "self.jpg")
    assert found(tmp_path) == ["real/a.png"]
