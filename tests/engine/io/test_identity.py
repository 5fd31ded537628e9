import os
import shutil
import unicodedata

import pytest

from docinspect.engine.io.files import content_hash, stamp_of
from docinspect.engine.io.identity import FoundFile, KnownFile, match_files, read_identified


def write(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return KnownFile(str(path), stamp_of(path), content_hash(path))


def matched(known, folder):
    """What is in the folder now, by name; and the known files that were not found."""
    paths = filter(os.path.isfile, sorted(folder.rglob("*")))
    found = {
        path.relative_to(folder).as_posix(): FoundFile(str(path), stamp_of(path)) for path in paths
    }
    return found, match_files(known, list(found.values()))


def test_a_moved_file_is_followed_and_a_stranger_under_its_old_name_is_new(tmp_path):
    old = write(tmp_path / "today" / "a.jpg", b"first")
    (tmp_path / "today").rename(tmp_path / "monday")
    write(tmp_path / "today" / "a.jpg", b"another")
    found, lost = matched([old], tmp_path)
    assert (found["monday/a.jpg"].known, found["today/a.jpg"].known, lost) == (old, None, [])
    assert found["today/a.jpg"].replaces is old


def test_a_copy_does_not_take_the_place_of_an_original_outside_the_search(tmp_path):
    old = write(tmp_path / "here" / "a.jpg", b"first")
    shutil.copytree(tmp_path / "here", tmp_path / "there")
    found, lost = matched([old], tmp_path / "there")
    assert (found["a.jpg"].known, found["a.jpg"].copy_of, lost) == (None, old, [old])


def test_files_of_equal_bytes_are_told_apart_by_their_names(tmp_path):
    known = [write(tmp_path / "old" / name, b"same") for name in ("b.jpg", "a.jpg")]
    (tmp_path / "old").rename(tmp_path / "new")
    found, _ = matched(known, tmp_path)
    assert [found["new/b.jpg"].known, found["new/a.jpg"].known] == known


@pytest.mark.parametrize("name", ["CRIBLÉ.JPG", unicodedata.normalize("NFD", "criblé.jpg")])
@pytest.mark.parametrize("content", [b"first", b"with a tag"])
def test_a_name_in_another_case_or_unicode_form_is_the_same_file(tmp_path, name, content):
    old = write(tmp_path / "criblé.jpg", b"first")
    (tmp_path / "criblé.jpg").rename(tmp_path / name).write_bytes(content)
    found, lost = matched([old], tmp_path)
    (file,) = found.values()
    assert (file.known, file.changed, lost) == (old, content != b"first", [])


def test_the_hash_is_that_of_the_bytes_that_were_read(tmp_path):
    write(path := tmp_path / "a.jpg", b"first")
    replacements = [b"the second"]

    def read():
        content = path.read_bytes()
        if replacements:
            path.write_bytes(replacements.pop())
        return content

    content, version = read_identified(path, read)
    assert (content, version) == (b"the second", (stamp_of(path), content_hash(path)))
