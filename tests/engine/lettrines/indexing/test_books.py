"""From a whole book to its initials."""

import shutil

import pytest

from docinspect.engine.errors import FileError
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.edits import Edit, apply, describing_book, labelling_all
from docinspect.engine.lettrines.exchange.label_tables import labels_from_subfolders
from docinspect.engine.lettrines.indexing import planning, saving
from docinspect.engine.lettrines.indexing.book_names import folio_in
from docinspect.engine.lettrines.indexing.cuts import moving_cut, pages_around
from docinspect.engine.lettrines.indexing.indexer import index, refresh, search_whole_pages
from docinspect.engine.workers import Cancelled, Job
from docinspect.samples.books import sample_books
from tests.drawn import retag, sample_row, write_image


@pytest.fixture
def books(library):
    return library.path.parent / "books"


def test_each_initial_is_cut_and_knows_its_book_folio_and_size(library):
    catalogue = library.catalogue
    assert catalogue.column("book").counts(catalogue.sources.present) == {
        book.title: sum(len(page.initials) for page in book.pages) for book in sample_books()
    }
    in_pdf, in_folder = (
        sample_row(library, "Herbal", "herbal-M"),
        sample_row(library, "Sermons", "sermons-R"),
    )
    assert catalogue.sources.name(in_pdf).startswith("Herbal.pdf#page=3&xywh=")
    assert catalogue.sources.name(in_folder).startswith("page-004.jpg#xywh=")
    assert catalogue.column("folio").at([in_pdf, in_folder]).tolist() == ["3", "4"]
    assert catalogue.millimetres(in_pdf) == pytest.approx((30, 30), abs=2)
    assert catalogue.sources.unconfirmed.all()


def test_a_page_with_no_initial_is_counted_and_not_read_again(empty, books, monkeypatch):
    (books / "Sermons" / "notes.docx").write_bytes(b"PK")
    report = index(empty, [books / "Sermons"])
    assert (report.pages, report.empty_pages) == (4, 1)
    assert [path.name for path in report.passed_over] == ["notes.docx"]
    assert len(pages_around(empty.catalogue, empty.catalogue.sources.page(0))) == 4
    monkeypatch.setattr(PageRef, "read", None)
    assert refresh(empty, add=True).unchanged == report.added


def test_a_dismissed_or_moved_box_outlasts_new_tags_and_a_new_model(library, books, monkeypatch):
    dismissed, moved = (sample_row(library, "Sermons", f"sermons-{letter}") for letter in "BC")
    box = library.catalogue.sources.box(moved)
    half = box._replace(right=(box.left + box.right) / 2 - 0.01)
    apply(library, Edit(removed={dismissed: True}) | moving_cut(library, moved, half))
    retag(books / "Sermons" / "page-001.jpg")
    for module in (planning, saving):
        monkeypatch.setattr(module, "SEARCHED_BY", 7)
    report = index(library, [books / "Sermons" / "page-001.jpg"])
    assert (report.pages, report.added) == (1, 0)
    assert library.catalogue.sources.removed[dismissed]
    assert library.catalogue.sources.box(moved) == half


def test_moving_a_box_keeps_the_row_and_its_labels_and_can_be_undone(library, books):
    row, count = sample_row(library, "Sermons", "sermons-R"), len(library.catalogue)
    apply(library, Edit({"notes": {row: "worn"}}))
    box, thumbnail = library.catalogue.sources.box(row), library.thumbnails([row])
    undo = apply(library, moving_cut(library, row, box._replace(bottom=box.bottom + 0.05)))
    assert (len(library.catalogue), library.catalogue.column("notes")[row]) == (count, "worn")
    assert library.thumbnails([row]) != thumbnail
    apply(library, undo)
    assert (library.catalogue.sources.box(row), library.thumbnails([row])) == (box, thumbnail)
    write_image(books / "Sermons" / "page-004.jpg")
    with pytest.raises(FileError, match="has changed"):
        moving_cut(library, row, box)


def test_a_cancelled_book_is_resumed_as_the_same_book(empty, books):
    job = Job()
    with pytest.raises(Cancelled):
        index(
            empty,
            [books / "Herbal.pdf"],
            job,
            on_saved=lambda: len(empty.catalogue) and job.cancel(),
        )
    assert index(empty, [books / "Herbal.pdf"]).pages < 4
    assert empty.catalogue.column("book").counts(empty.catalogue.sources.present) == {"Herbal": 6}


def test_two_folders_of_one_name_are_two_books(library, books):
    other = books / "other" / "Sermons" / "jpg"
    other.mkdir(parents=True)
    (other / "f1.jpg").write_bytes(sample_books()[0].pages[0].jpeg())
    index(library, [other])
    assert library.catalogue.column("book")[len(library.catalogue) - 1] == "Sermons (2)"


def test_whole_pages_stay_until_the_user_has_them_searched(empty, books):
    index(empty, [books / "Sermons"], whole_images=True)
    assert (len(empty.catalogue), len(empty.catalogue.whole_pages)) == (4, 0)
    apply(empty, Edit(fields={"confirmed": dict.fromkeys(range(4), False)}))  # as format 1 has them
    apply(empty, labelling_all(empty.catalogue, range(4), "book", "Sermones"))
    apply(empty, Edit({"notes": {3: "a fine page"}}))
    assert index(empty, [books / "Sermons"]).added == 0
    assert len(empty.catalogue.whole_pages) == 4
    assert search_whole_pages(empty).added == 5
    catalogue = empty.catalogue
    assert catalogue.rows.tolist() == [3, 4, 5, 6, 7, 8]
    assert set(catalogue.column("book").at(catalogue.rows)) == {"Sermones"}
    assert not len(catalogue.whole_pages)


def test_a_moved_book_is_found_again_with_its_empty_pages(library, books, tmp_path):
    moved = shutil.move(books, tmp_path / "elsewhere")
    report = index(library, [moved])
    assert (report.moved, report.added, report.pages) == (len(library.catalogue), 0, 0)


@pytest.mark.parametrize(
    ("stem", "folio"),
    [
        ("0007", "7"),
        ("Herbal_1538_012v", "12v"),
        ("Herbal p. 1204 (2)", "1204"),
        ("Res_Y2_26_vol_1_f12v_17r_Merlin__f44", "f44"),
        ("28_8c7b1_default", "28"),
        ("OCR-D-IMG_00000083", "83"),
        ("a3v", "a3v"),
        ("IMG_0412", "IMG_0412"),
        ("Herbal 1538, the title page", ""),
    ],
)
def test_a_folio_is_the_page_number_in_a_files_name(stem, folio):
    assert folio_in(stem) == folio


def test_a_book_joins_the_record_that_a_bibliography_made_for_it(empty, books):
    apply(empty, describing_book(empty.catalogue, "hérbal", {"year": "1518"}))
    index(empty, [books / "Herbal.pdf"])
    assert set(empty.catalogue.column("year").at(empty.catalogue.rows)) == {"1518"}


def test_subfolder_names_leave_a_book_its_name_unless_it_is_a_file_in_a_subfolder(empty, books):
    (books / "Calendar").mkdir()
    (books / "Almanac.pdf").rename(books / "Calendar" / "scan.pdf")
    (books / "Sermons").rename(books / "jpg")
    (books / "Sermons").mkdir()
    (books / "jpg").rename(books / "Sermons" / "jpg")
    index(empty, [books])
    apply(empty, labels_from_subfolders(empty.catalogue, "book", empty.catalogue.rows))
    names = set(empty.catalogue.column("book").at(empty.catalogue.rows))
    assert names == {"Calendar", "Herbal", "Sermons"}


def test_a_second_copy_of_a_pdf_is_not_another_book(empty, books):
    index(empty, [books / "Herbal.pdf"])
    index(empty, [shutil.copy(books / "Herbal.pdf", books / "Herbal (1).pdf")])
    assert set(empty.catalogue.column("book").at(empty.catalogue.rows)) == {"Herbal"}


@pytest.mark.parametrize("is_original_known", [True, False])
def test_a_copied_folder_of_pages_is_not_another_book(empty, books, is_original_known):
    folders = [books / "Sermons", shutil.copytree(books / "Sermons", books / "Sermons - Copy")]
    if is_original_known:
        index(empty, folders[:1])
    index(empty, folders)
    assert set(empty.catalogue.column("book").at(empty.catalogue.rows)) == {"Sermons"}
