"""The user's work belongs to a picture, whatever happens to its file."""

import shutil
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from docinspect.engine.io import images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.indexing.cuts import cutting
from docinspect.engine.lettrines.indexing.indexer import index, refresh
from docinspect.samples.books import sample_books
from tests.drawn import COUNT, noise, retag, row_of, write_image


@pytest.fixture
def labelled(collection, initials):
    """The file of the first lettrine, which has a letter."""
    apply(collection, Edit({"letter": {0: "A"}}))
    return initials / "crible" / "A.jpg"


def letters(collection):
    """Each labelled lettrine's name, and whether it is missing."""
    sources = collection.catalogue.sources
    return [
        (sources.name(row), bool(sources.records["missing"][row]))
        for row in collection.catalogue.own("letter").items()
    ]


def write_tiff(path, pages):
    first, *others = map(Image.fromarray, pages)
    first.save(path, save_all=True, append_images=others)
    return path


def test_another_picture_under_an_old_name_takes_no_label(collection, initials, labelled):
    original = labelled.read_bytes()
    labelled.write_bytes((initials / "crible" / "B.jpg").read_bytes())
    retag(labelled)
    report = index(collection, [initials])
    assert letters(collection) == [("A.jpg", True)]
    assert (report.added, report.missing) == (1, 1)
    assert collection.pixels(0)[1] is False
    labelled.write_bytes(original)
    index(collection, [initials])
    assert letters(collection) == [("A.jpg", False)]
    assert collection.catalogue.sources.records["missing"][COUNT]


def _with_a_speck(pixels):
    pixels = pixels.copy()
    pixels[20:28, 20:28] = 255
    return pixels


@pytest.mark.parametrize(
    "change",
    [lambda pixels: pixels, _with_a_speck, np.rot90, lambda pixels: pixels[8:-6, 10:]],
    ids=["saved again", "retouched", "turned", "trimmed"],
)
def test_a_picture_that_was_lightly_edited_keeps_its_row(collection, initials, labelled, change):
    write_image(labelled, change(images.read_picture(labelled).pixels), "JPEG", quality=85)
    report = index(collection, [initials])
    assert (report.added, report.updated, report.missing) == (0, 1, 0)
    assert letters(collection) == [("A.jpg", False)]


def test_a_file_that_was_retagged_and_moved_is_relinked(collection, labelled, tmp_path):
    (tmp_path / "new").mkdir()
    retag(labelled.rename(tmp_path / "new" / "first.jpg"))
    write_image(tmp_path / "new" / "stranger.png")
    assert index(collection, [tmp_path / "new"], add=False).added == 0
    assert letters(collection) == [("first.jpg", False)]


def test_a_file_that_is_empty_for_a_moment_changes_nothing(collection, initials, labelled):
    content = labelled.read_bytes()
    labelled.write_bytes(b"")
    report = index(collection, [initials])
    assert (len(report.problems), report.missing) == (1, 0)
    labelled.write_bytes(content)
    assert index(collection, [initials]).unchanged == COUNT


@pytest.mark.parametrize("name", ["É.JPG", unicodedata.normalize("NFD", "é.jpg")])
def test_a_name_that_is_only_respelt_doubles_no_row(collection, initials, labelled, name):
    accented = labelled.rename(labelled.with_name("é.jpg"))
    index(collection, [initials])
    aside = accented.rename(accented.with_name("aside"))  # Wine ignores a change of case alone
    retag(aside.rename(accented.with_name(name)))
    assert index(collection, [initials]).added == 0
    assert letters(collection) == [(name, False)]


def test_a_copy_starts_with_its_originals_labels(collection, initials, labelled):
    shutil.copy(labelled, initials / "copy.jpg")
    assert index(collection, [initials]).added == 1
    assert letters(collection) == [("A.jpg", False), ("copy.jpg", False)]


def test_pages_added_to_a_tiff_leave_the_others_their_labels(empty, tmp_path):
    first, second, third = (noise(seed) for seed in range(3))
    tiff = write_tiff(tmp_path / "pages.tif", [first])
    index(empty, [tiff], whole_images=True)
    apply(empty, Edit({"letter": {0: "A"}}))
    for pages, name in (([first, second], "page=1"), ([third, first, second], "page=2")):
        assert index(empty, [write_tiff(tiff, pages)], whole_images=True).added == 1
        assert letters(empty) == [(f"pages.tif#{name}", False)]
    assert empty.catalogue.column("folio").at(range(3)).tolist() == ["2", "3", "1"]


@pytest.mark.parametrize(
    "change",
    [lambda page: page[70:, 45:-20], lambda page: np.rot90(page, -1)],
    ids=["trimmed", "turned"],
)
def test_a_cut_stays_on_its_initial_when_its_page_is_edited(empty, tmp_path, change):
    drawn = sample_books()[1].pages[3]
    page = write_image(tmp_path / "page.jpg", drawn.pixels, "JPEG")
    apply(empty, cutting(empty, PageRef(page), drawn.initials[0].box) | Edit({"letter": {0: "R"}}))
    before = empty.pixels(0)[0].astype(int)
    write_image(page, change(drawn.pixels), "JPEG")
    assert refresh(empty).missing == 0
    after, is_from_file = empty.pixels(0)
    assert is_from_file
    assert min(np.abs(np.rot90(after, n) - before).mean() for n in (0, 1)) < 8


def test_another_book_under_an_old_name_takes_nothing_of_the_old_one(library):
    apply(library, Edit(books={"Herbal": {"printer": "Jean Lenoir"}}))
    count, herbal = len(library.catalogue), library.path.parent / "books" / "Herbal.pdf"
    sample_books()[1].write_pdf(herbal)
    report = index(library, [herbal])
    assert (report.added, report.missing) == (5, 6)
    shown = [library.catalogue.column(name)[count] for name in ("book", "printer")]
    assert shown == ["Herbal (2)", ""]


def test_a_change_of_grey_levels_counts_every_folder_again(collection, initials, tmp_path):
    before = next(collection.patterns([row_of(collection, "plain/A.jpg")]))
    apply(collection, Edit(settings=replace(collection.catalogue.settings, levels="thirds")))
    assert collection.catalogue.needs_counting
    index(collection, [write_image(tmp_path / "other" / "new.png")])
    assert set(collection.catalogue.sources.records["levels"]) == {b"thirds"}
    after = next(collection.patterns([row_of(collection, "plain/A.jpg")]))
    assert after.counts.tolist() != before.counts.tolist()
