import errno
import gc
import os
import shutil
import weakref
from pathlib import Path

import h5py
import numpy as np
import pytest

from docinspect.engine.errors import FileError
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.search.rankings import search
from tests.drawn import COUNT, row_of, write_image

NOTE = Edit({"notes": {0: "worn"}})


def test_at_rest_it_is_one_file_that_plain_h5py_reads(store):
    with Collection(store) as collection:
        apply(collection, NOTE)
    assert sorted(path.name for path in store.parent.iterdir()) == ["initials", "initials.h5"]
    with h5py.File(store) as file:
        assert bytes(file["paths"][:]).startswith(b"crible/A.jpg\0")
        assert bytes(file["labels/texts/0"][:]).split(b"\0")[file["labels/codes/0"][0]] == b"worn"


def test_a_closed_collection_is_freed_without_the_cycle_collector(store, request):
    if gc.isenabled():
        gc.disable()
        request.addfinalizer(gc.enable)
    with Collection(store) as collection:
        catalogue = weakref.ref(collection.catalogue)
    del collection
    assert catalogue() is None


def test_saving_a_label_changes_the_file_in_place(collection):
    apply(collection, NOTE)
    before, inode = collection.path.read_bytes(), collection.path.stat().st_ino
    apply(collection, Edit({"notes": {1: "cracked"}}))
    after = collection.path.read_bytes()
    assert collection.path.stat().st_ino == inode
    assert (
        np.count_nonzero(np.frombuffer(before, "u1") != np.frombuffer(after[: len(before)], "u1"))
        < 200
    )


def test_a_second_opener_reads_and_is_told_who_has_it(collection):
    apply(collection, NOTE)
    with Collection(collection.path) as second:
        assert second.catalogue.column("notes")[0] == "worn"
        with pytest.raises(
            FileError, match=f"another docinspect window or command.*PID {os.getpid()}"
        ):
            apply(second, NOTE)
    apply(collection, Edit({"notes": {0: "still mine"}}))


def test_in_a_read_only_folder_it_opens_to_be_read(store, initials, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("portalocker.TemporaryFileLock.acquire", refuse)
    with Collection(store) as collection:
        assert len(search(collection, initials / "plain" / "A.jpg")) == 10
        with pytest.raises(FileError, match="read-only"):
            apply(collection, NOTE)


def test_a_failed_save_is_not_shown_as_saved(collection, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(FileError, match="the disk is full"):
        patch.setattr(os, "fsync", full)
        apply(collection, NOTE)
    assert collection.catalogue.column("notes")[0] == ""
    apply(collection, Edit({"book": {0: "Hours"}}))
    assert list(Collection(collection.path, write=False).catalogue.labels) == ["book"]


def _newer(path):
    with h5py.File(path, "r+") as file:
        file.attrs["version"] = 3


def _foreign(path):
    with h5py.File(path, "w") as file:
        file["temperatures"] = [1, 2]


def _scrambled(path):
    with h5py.File(path) as file:
        place = file["paths"].id.get_chunk_info(0).byte_offset
    with path.open("r+b") as file:
        file.seek(place)
        file.write(b"????")


def _linked_elsewhere(path):
    other = shutil.copy(path, path.with_name("other.h5"))
    with h5py.File(path, "r+") as file:
        del file["images/hash"]
        file["images/hash"] = h5py.ExternalLink(str(other), "images/hash")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (_newer, "newer version"),
        (_foreign, "not a docinspect collection"),
        (lambda path: path.write_bytes(b""), "not a docinspect collection"),
        (lambda path: os.truncate(path, 50_000), "damaged"),
        (_scrambled, "damaged"),
        (_linked_elsewhere, "damaged"),
    ],
)
def test_a_file_that_we_cannot_trust_is_named_and_left_alone(store, spoil, cause):
    spoil(store)
    content = store.read_bytes()
    with pytest.raises(FileError, match=cause):
        Collection(store, create=True)
    assert store.read_bytes() == content
    assert not list(store.parent.glob("*.lock"))


@pytest.mark.parametrize("write", [True, False])
def test_a_new_model_describes_again_from_the_thumbnails_and_keeps_the_labels(
    store, initials, write
):
    with Collection(store) as collection:
        apply(collection, NOTE)
        looks = collection.catalogue.vectors["look"]
    with h5py.File(store, "r+") as file:
        file["descriptors"].move(*file["descriptors"], "an older model")
    shutil.rmtree(initials)
    with Collection(store, write=write) as collection:
        assert (looks @ collection.catalogue.vectors["look"].T).argmax(axis=1).tolist() == list(
            range(COUNT)
        )
        assert collection.catalogue.column("notes")[0] == "worn"
    with h5py.File(store) as file:
        assert ("an older model" in file["descriptors"]) != write


def test_it_finds_its_images_whether_they_moved_with_it_or_stayed(store, tmp_path):
    Collection(store).close()
    moved = Path(shutil.move(store.parent, tmp_path / "elsewhere"))
    with Collection(moved / store.name) as collection:
        assert row_of(collection, (moved / "initials" / "crible" / "A.jpg").as_posix()) == 0
    with Collection(shutil.move(moved / store.name, tmp_path)) as collection:
        assert collection.catalogue.sources.path(0) == moved / "initials" / "crible" / "A.jpg"


def test_moved_alone_it_does_not_adopt_strangers_of_the_same_names(store, initials, tmp_path):
    Collection(store).close()
    for path in initials.rglob("*.jpg"):
        write_image(tmp_path / "other" / "initials" / path.relative_to(initials))
    with Collection(shutil.move(store, tmp_path / "other")) as collection:
        assert collection.catalogue.sources.folders[0].path == initials
