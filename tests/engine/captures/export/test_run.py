import shutil
from dataclasses import replace

import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont

from docinspect.engine.captures.assessment.results import assess_all
from docinspect.engine.captures.batch import edits
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.export.run import ExportRun
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.io import images, outputs
from docinspect.samples.photos import printed_page
from tests.drawn import write_image
from tests.inbox import decide, delivered, jpeg, number_in, put, put_tiff, take

ALS_A, ALS_DARK, BOS_A = 1, 2, 3


@pytest.fixture
def batch(day, inbox):
    for name, number in {"al/a": 0, "al/dark": 1, "bo/a": 2}.items():
        put(inbox / f"{name}.jpg", number)
    take(day, inbox)
    return day


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def pages(target, **options):
    return Export(pages=target, look=Look.PHOTO, **options)


def numbers_in(pdf):
    return [number_in(pdf, page + 1) for page in range(images.count_pages(pdf))]


def test_passing_pages_keep_their_subfolders_and_follow_a_change_of_case(batch, out):
    assert batch.export(pages(out)).summary == "2 pages exported. 1 page left out."
    assert delivered(out) == {"al/a.jpg": 0, "bo/a.jpg": 2}
    batch.change(edits.move_to_case([BOS_A], "../Claim 7"))
    batch.export(pages(out, all_pages=True))
    assert delivered(out) == {"al/a.jpg": 0, "al/dark.jpg": 1, "_Claim 7/a.jpg": 2}


@pytest.mark.parametrize(
    "change",
    [
        lambda batch: decide(batch, ALS_A, False),
        lambda batch: batch.change({ALS_A: {"removed": True}}),
        lambda batch: put(batch.captures[ALS_A].path, 3),
    ],
)
def test_a_page_that_no_longer_passes_is_withdrawn_and_nothing_else(batch, out, change):
    batch.export(pages(out))
    put(out / "al" / "mine.jpg", 8)
    change(batch)
    batch.export(pages(out))
    assert 0 not in delivered(out).values()
    assert delivered(out) == {"al/mine.jpg": 8, "bo/a.jpg": 2}


def test_a_replaced_photo_is_scored_again_before_it_is_exported(batch, inbox, out):
    put(inbox / "al" / "dark.jpg", 4)
    put(inbox / "bo" / "a.jpg", 5)
    assert batch.export(pages(out)).problems == []
    assert delivered(out) == {"al/a.jpg": 0, "al/dark.jpg": 4}


def test_a_batch_that_is_open_elsewhere_is_exported_as_its_photos_are_now(batch, inbox, out):
    put(inbox / "bo" / "a.jpg", 5)
    with Batch(batch.path) as second:
        second.export(pages(out))
    assert delivered(out) == {"al/a.jpg": 0}


def test_pages_can_share_a_folder_with_exported_lettrines(batch, out):
    with outputs.OutputFolder(out) as folder:
        folder.put("lettrine", "A.png", "", b"pixels")
    assert batch.export(pages(out)).summary == "2 pages exported. 1 page left out."
    assert (out / "A.png").read_bytes() == b"pixels"


def test_the_last_page_is_withdrawn_too(batch, out):
    batch.export(pages(out))
    for key in (ALS_A, BOS_A):
        decide(batch, key, False)
    with pytest.raises(DocinspectError, match="No page passes"):
        batch.export(pages(out))
    assert delivered(out) == {}


@pytest.mark.parametrize("change", [{"decision": edits.decision(False)}, {"removed": True}])
def test_a_pdf_is_withdrawn_once_none_of_its_pages_passes(batch, tmp_path, change):
    batch.export(pages(pdf := tmp_path / "pages.pdf"))
    batch.change(dict.fromkeys(batch.captures, change))
    with pytest.raises(DocinspectError, match=r"No page passes.*1 earlier file withdrawn"):
        batch.export(pages(pdf))
    assert not pdf.exists()


def test_a_pdf_stays_if_no_photo_was_found_or_if_the_user_has_edited_it(batch, inbox, tmp_path):
    batch.export(pages(pdf := tmp_path / "pages.pdf"))
    with pytest.raises(DocinspectError, match="No page passes"):
        ExportRun(pages(pdf), list(assess_all(inbox / "mistyped"))).write()
    with pypdfium2.PdfDocument(pdf.read_bytes()) as edited:
        edited[0].set_rotation(90)
        edited.save(pdf)
    with pytest.raises(DocinspectError, match="No page passes"):
        batch.export(pages(pdf), [ALS_DARK])
    assert pdf.exists()


def test_an_export_counts_what_it_holds_and_what_it_has_withdrawn(batch, out):
    export = pages(out, copies=out, notes=out, report=out.with_suffix(".csv"))
    batch.export(export)
    decide(batch, BOS_A, False)
    assert batch.export(export).summary == (
        "1 page exported. 2 pages left out. 3 photos copied. 2 retake notes."
        " 3 photos in the report. 1 earlier file withdrawn."
    )


def test_a_renamed_folder_is_exported_as_before(batch, inbox, out):
    batch.export(pages(out))
    take(batch, inbox.rename(inbox.with_name("monday")))
    assert batch.export(pages(out)).withdrawn == 0
    assert delivered(out) == {"al/a.jpg": 0, "bo/a.jpg": 2}


def test_with_no_batch_a_renamed_folder_doubles_no_page_and_still_owns_them(inbox, out):
    def export(folder):
        ExportRun(pages(out, notes=out), list(assess_all(folder))).write()
        return sorted(path.name for path in out.glob("[!.]*"))

    put(inbox / "a.jpg", 0)
    put(inbox / "dark.jpg", 1)
    first, monday = export(inbox), inbox.rename(inbox.with_name("monday"))
    assert export(monday) == first
    put(monday / "a.jpg", 2)
    export(monday)
    assert delivered(out) == {"a.jpg": 2}


def test_with_no_batch_a_replaced_photo_is_withdrawn_but_other_days_pages_stay(inbox, out):
    put(inbox / "a.jpg", 0)
    put(inbox / "b.jpg", 2)
    ExportRun(pages(out), list(assess_all(inbox))).write()
    (inbox / "b.jpg").unlink()
    put(inbox / "a.jpg", 1)
    put(inbox / "c.jpg", 4)
    ExportRun(pages(out), list(assess_all(inbox))).write()
    assert delivered(out) == {"b.jpg": 2, "c.jpg": 4}


def test_an_export_limited_to_some_photos_leaves_the_others_files(batch, out):
    for key in (ALS_A, BOS_A):
        assert batch.export(pages(out), [key]).pages == 1
        batch.export(pages(out, pdf_per_case=True), [key])
    assert delivered(out) == {"al/a.jpg": 0, "bo/a.jpg": 2}
    assert sorted(path.name for path in out.glob("*.pdf")) == ["al.pdf", "bo.pdf"]


def test_no_repeat_is_left_out_unless_that_is_asked_for(batch, inbox, out):
    (again,) = take(batch, put(inbox / "al" / "b.jpg", 4))
    batch.change(edits.stack_together(batch, [ALS_A, again]))
    assert batch.export(pages(out)).pages == 3
    batch.export(pages(out, best_only=True))
    assert delivered(out) == {"al/a.jpg": 0, "bo/a.jpg": 2}


def test_of_two_photos_of_one_name_each_is_copied_to_its_own_place(day, inbox, out):
    first, second = take(day, put(inbox / "x" / "a.jpg", 0), put(inbox / "y" / "a.jpg", 2))
    for key in (first, second):
        decide(day, key, True)
    day.export(Export(copies=out))
    assert delivered(out) == {"accepted/a.jpg": 0, "accepted/a (2).jpg": 2}
    decide(day, second, False)
    day.export(Export(copies=out))
    assert delivered(out) == {"accepted/a.jpg": 0, "rejected/a.jpg": 2}
    assert (out / "rejected" / "a.jpg").read_bytes() == jpeg(2)


def test_the_clerks_turn_shows_in_pages_and_copies(batch, out):
    batch.change(edits.turn_by(batch, [ALS_A], 1))
    batch.export(Export(pages=out, copies=out))
    for name in ("al/a.jpg", "undecided/accept/al/a.jpg"):
        assert images.read_picture(out / name).size == (128, 96)


def test_pages_written_among_the_photos_are_never_taken_in(batch, inbox):
    batch.export(pages(inbox / "pages"))
    batch.export(pages(inbox / "pages.pdf"))
    assert take(batch, inbox) == [ALS_A, ALS_DARK, BOS_A]


def test_nothing_is_exported_into_the_watched_folder(batch, inbox):
    batch.set_settings(replace(batch.settings, watched=inbox))
    with pytest.raises(FileError, match="watched folder"):
        batch.export(pages(inbox / "pages"))


def test_no_original_is_written_over_even_if_it_was_removed(batch, inbox):
    Image.new("L", (99, 99), 200).save(inbox / "scan.pdf", resolution=300)
    original = (inbox / "scan.pdf").read_bytes()
    batch.change({take(batch, inbox / "scan.pdf")[0]: {"removed": True}})
    with pytest.raises(FileError, match="one of the originals"):
        batch.export(pages(inbox / "scan.pdf"))
    batch.export(pages(inbox))
    assert (inbox / "scan.pdf").read_bytes() == original
    assert (inbox / "al" / "a.jpg").read_bytes() == jpeg(0)


def test_each_case_gets_a_pdf_with_a_bookmark_for_each_file(batch, inbox, out):
    take(batch, put_tiff(inbox / "al" / "scan.tif", 4, 5, 6))
    batch.export(pages(out, pdf_per_case=True))
    assert (numbers_in(out / "al.pdf"), numbers_in(out / "bo.pdf")) == ([0, 4, 6], [2])
    with pypdfium2.PdfDocument(out / "al.pdf") as pdf:
        marks = [(each.get_title(), each.get_dest().get_index()) for each in pdf.get_toc()]
    assert marks == [("al/a.jpg", 0), ("al/scan.tif", 1)]
    decide(batch, BOS_A, False)
    batch.export(pages(out, pdf_per_case=True))
    assert [path.name for path in out.glob("*.pdf")] == ["al.pdf"]


def test_a_photo_that_is_away_is_named_and_the_rest_are_written(batch, inbox, out):
    (inbox / "al" / "a.jpg").unlink()
    exported = batch.export(pages(out.with_suffix(".pdf")))
    assert (exported.pages, [each.path for each in exported.problems]) == (1, [inbox / "al/a.jpg"])
    assert numbers_in(out.with_suffix(".pdf")) == [2]


def test_a_page_carries_no_location(day, inbox, out):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    take(day, put(inbox / "a.jpg", 0, exif=exif))
    day.export(Export(pages=out))
    with Image.open(out / "a.jpg") as page:
        assert not page.getexif()


@pytest.mark.parametrize("look", [Look.CLEAN, Look.BLACK_WHITE])
def test_a_scan_keeps_its_paper_size_in_a_pdf(day, inbox, out, look):
    a5 = images.shrink(printed_page(), 1240)
    take(day, write_image(inbox / "a5.png", a5, dpi=(150, 150)))
    day.export(Export(pages=out.with_suffix(".pdf"), look=look))
    with pypdfium2.PdfDocument(out.with_suffix(".pdf")) as pdf:
        assert pdf[0].get_size() == pytest.approx((420, 595), abs=2)


def test_without_tesseract_a_searchable_pdf_is_refused_before_any_work(day, inbox, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *names, **options: None)
    day.add([put(inbox / "a.jpg", 0)])
    with pytest.raises(DocinspectError, match="apt install tesseract"):
        day.export(pages(inbox.parent / "p.pdf", ocr_language="eng"))
    assert day.unscored() == [1]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_searchable_pdf_has_its_words_where_they_appear(day, inbox, out):
    page = printed_page(lines=0)
    image = Image.fromarray(page)
    font = ImageFont.load_default(50)
    places = {"Invoice": (150, 200), "Marseille": (900, 1500)}
    for word, place in places.items():
        ImageDraw.Draw(image).text(place, f"{word} number", 20, font, anchor="lm")
    image.save(inbox / "a.png", dpi=(144, 144))
    take(day, inbox)
    day.export(Export(pages=out.with_suffix(".pdf"), ocr_language="eng"))
    with pypdfium2.PdfDocument(out.with_suffix(".pdf")) as pdf:
        text, height = pdf[0].get_textpage(), pdf[0].get_height()
        for word, (x, y) in places.items():
            left, bottom, _, top = text.get_charbox(text.search(word).get_next()[0])
            assert (left, height - (top + bottom) / 2) == pytest.approx((x / 2, y / 2), abs=6)
