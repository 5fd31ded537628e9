import zipfile

import pytest

from docinspect.engine.errors import FileError
from docinspect.engine.io import archives
from docinspect.engine.workers import Job


def zipped(folder, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "in.zip", "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "in.zip"


def unpacked(archive):
    members = archives.unpack(archive, archive.parent / "ours", Job())
    return {member.name: member.path.read_bytes() for member in members}


def test_no_name_leads_out_of_our_folder_or_over_another_file(tmp_path):
    names = ["../../a.jpg", "/a.jpg", "C:\\x\\b.jpg", "A.jpg", "a.jpg/c.jpg", "con.jpg"]
    archive = zipped(tmp_path, {name: name for name in names})
    assert sorted(unpacked(archive).values()) == sorted(name.encode() for name in names)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.zip", "ours"]


def test_litter_is_ignored_and_other_files_are_passed_over(tmp_path):
    names = ["p10.jpg", "p2.pdf", "__MACOSX/._p2.pdf", ".DS_Store", "more.zip"]
    archive, others = zipped(tmp_path, dict.fromkeys(names, "")), []
    members = archives.unpack(archive, tmp_path / "ours", Job(), others.append)
    assert [member.name for member in members] == ["p2.pdf", "p10.jpg"]
    assert others == [archive / "more.zip"]


def test_a_macs_names_keep_their_accents(tmp_path):
    archive = zipped(tmp_path, {"reXXu.jpg": ""})
    archive.write_bytes(archive.read_bytes().replace(b"XX", "ç".encode()))
    assert list(unpacked(archive)) == ["reçu.jpg"]


def test_unpacking_again_touches_only_what_changed(tmp_path):
    unpacked(zipped(tmp_path, {"same.jpg": "1", "new.jpg": "2", "gone.jpg": "3"}))
    (same,) = tmp_path.rglob("same.jpg")
    before = same.stat().st_mtime_ns
    archive = zipped(tmp_path, {"same.jpg": "1", "new.jpg": "4"})
    assert unpacked(archive) == {"same.jpg": b"1", "new.jpg": b"4"}
    assert (same.stat().st_mtime_ns, list(tmp_path.rglob("gone.jpg"))) == (before, [])


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_FILES", 1, "over 1 images"),
        ("MAX_BYTES", 10**5, "GB"),
        ("_ANY_RATIO_UNDER", 0, "times"),
    ],
)
def test_an_archive_past_a_limit_is_refused_at_once(tmp_path, monkeypatch, limit, value, cause):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(FileError, match=cause):
        unpacked(zipped(tmp_path, {"a.bmp": bytes(10**6), "b.bmp": ""}))
    assert not (tmp_path / "ours").exists()


def test_an_archive_that_we_cannot_read_says_why(tmp_path):
    with pytest.raises(FileError, match="unusual way"):
        unpacked(zipped(tmp_path, {"a.jpg": "1"}, zipfile.ZIP_BZIP2))
    archive = zipped(tmp_path, {"a.jpg": "content"}, zipfile.ZIP_STORED)
    content = archive.read_bytes()
    flags = content.index(b"PK\1\2") + 8
    for spoilt, cause in [
        (content[:-9], "cut short"),
        (content.replace(b"content", b"contend"), "damaged"),
        (content[:flags] + b"\1" + content[flags + 1 :], "password"),
    ]:
        archive.write_bytes(spoilt)
        with pytest.raises(FileError, match=cause):
            unpacked(archive)
