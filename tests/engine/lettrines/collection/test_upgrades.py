import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

from docinspect.engine.lettrines.collection import journal
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import apply, describing_book
from docinspect.engine.lettrines.collection.hdf5 import Store
from docinspect.engine.lettrines.records.blocks import repeated_blocks
from docinspect.engine.lettrines.records.books import books_of

YEARS = ["1518", "1519", "M.D.XX", ""]


class Killed(BaseException):
    pass


@pytest.fixture
def old(tmp_path):
    """A collection of version 1, with one book of several years, and one repeated block."""
    path = Path(shutil.copy(Path(__file__).parents[3] / "formats" / "collection-1.h5", tmp_path))
    with Store(path, steps=()).writing() as columns:
        first = len(columns.texts("labels/names"))
        columns.append_texts("labels/names", ["book", "year"])
        for number, texts, codes in (
            (first, ["Hours"], [1] * 4),
            (first + 1, YEARS[:3], [1, 2, 3]),
        ):
            columns.append_texts(f"labels/texts/{number}", ["", *texts])
            columns.append(f"labels/codes/{number}", np.array(codes, np.int32))
        columns.put("images/block", np.array([1, 3]), np.array([5, 5], np.int32))
    return path


def version_of(path):
    with h5py.File(path) as file:
        return file.attrs["version"]


def assert_whole(catalogue):
    assert catalogue.column("year").at(range(4)).tolist() == YEARS
    assert catalogue.column("style")[1] == "fleuri"
    assert repeated_blocks(catalogue) == {2: [1, 3]}


def test_lettrines_of_one_book_keep_their_different_years(old):
    with Collection(old) as collection:
        assert_whole(collection.catalogue)
        assert books_of(collection.catalogue)["Hours"].details == {"year": "1518; 1519"}
        apply(collection, describing_book(collection.catalogue, "Hours", {"year": "1521"}))
    assert version_of(old) == 2
    assert Collection(old, write=False).catalogue.column("year").at(range(4)).tolist() == [
        *YEARS[:3],
        "1521",
    ]


def test_read_only_it_opens_whole_and_stays_as_it_is(old):
    content = old.read_bytes()
    with Collection(old, write=False) as collection:
        assert_whole(collection.catalogue)
        assert len(collection.thumbnails(range(4))) == len(collection.catalogue.vectors) == 4
    assert old.read_bytes() == content


@pytest.mark.parametrize("written", [0, 0.5, 1])
def test_a_kill_during_the_upgrade_loses_nothing(old, monkeypatch, written):
    flush = journal.PageOverlay.flush_to_disk

    def flush_a_part(overlay):
        pages = sorted(overlay.pages.items())
        overlay.pages = dict(pages[: round(written * len(pages))])
        flush(overlay)
        patch.setattr(journal, "_roll_back", lambda *_: None)  # a killed program tidies nothing
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(journal.PageOverlay, "flush_to_disk", flush_a_part)
        Collection(old)
    assert journal.journal_of(old).exists()
    assert_whole(Collection(old, write=False).catalogue)
    with Collection(old) as collection:
        assert_whole(collection.catalogue)
    assert version_of(old) == 2


def test_without_waiting_the_old_results_serve_until_the_new_are_all_there(store):
    with h5py.File(store, "r+") as file:
        file["letters"].move(*file["letters"], "an older model")
    with Collection(store, wait=False) as collection:
        assert collection.catalogue.vectors.versions["letters"] == "an older model"
        assert [model.name for model in collection.outdated_models()] == ["letters"]
        collection.update_models()
        assert collection.outdated_models() == []
    assert Collection(store, write=False, wait=False).outdated_models() == []


def test_a_fault_of_ours_in_a_transaction_is_not_called_damage(collection):
    with pytest.raises(KeyError), collection.changing() as change:
        change.set_labels("notes", {0: "lost"})
        raise KeyError
    assert Collection(collection.path, write=False).catalogue.labels == {}
