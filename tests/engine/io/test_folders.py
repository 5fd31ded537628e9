import os

from docinspect.engine.io.files import add_file
from docinspect.engine.io.folders import find_images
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
    os.mkfifo(tmp_path / "pipe.jpg")
    assert found(tmp_path) == []


def test_link_loops_end_and_give_each_image_once(tmp_path):
    write_image(tmp_path / "real" / "a.png")
    (tmp_path / "real" / "up").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    (tmp_path / "self.jpg").symlink_to(tmp_path / "self.jpg")
    assert found(tmp_path) == ["real/a.png"]


def test_an_added_file_stays_inside_its_folder_and_overwrites_nothing(tmp_path):
    first, second, again = (
        add_file(tmp_path / "out", "../a.jpg", content) for content in (b"1", b"2", b"1")
    )
    assert first.parent == second.parent == tmp_path / "out"
    assert (first.read_bytes(), second.read_bytes(), again) == (b"1", b"2", first)
