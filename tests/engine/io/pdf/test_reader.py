import io

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from docinspect.engine.io import images
from docinspect.engine.io.pdf.sheets import embed_jpeg, scanned_sheet
from docinspect.engine.io.pdf.writer import write_pdf
from tests.drawn import noise, write_image
from tests.engine.io.test_images import SMOOTH, cause_of

PAPER = ImageReader(Image.new("L", (450, 450), 200))


@pytest.mark.parametrize(
    ("turns", "shape"), [(0, (3264, 1835)), (1, (40, 30)), (2, (701, 997)), (3, (99, 3000))]
)
def test_a_scan_in_a_pdf_keeps_its_own_pixels(tmp_path, turns, shape):
    jpeg = images.encode(noise(shape=shape))
    size = (shape[1] * 72 / 217, shape[0] * 72 / 217)
    write_pdf(file := io.BytesIO(), [scanned_sheet(embed_jpeg(jpeg), size)])
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        document[0].set_rotation(90 * turns)
        document.save(tmp_path / "scan.pdf")
    expected = np.rot90(images.decode(jpeg), -turns).astype(int)
    assert np.abs(images.read_grey(tmp_path / "scan.pdf") - expected).max() <= 1


@pytest.mark.parametrize("grey", [True, False])
def test_a_reduced_page_is_the_full_one_made_smaller(tmp_path, grey):
    scan = np.dstack([SMOOTH, SMOOTH // 2, 255 - SMOOTH]).repeat(8, axis=0).repeat(8, axis=1)
    with (tmp_path / "a.pdf").open("wb") as file:
        write_pdf(file, [scanned_sheet(embed_jpeg(images.encode(scan)), (256, 192))])
    reduced = images.read_picture(tmp_path / "a.pdf", grey=grey, longest=101)
    expected = images.shrink(images.to_grey(scan) if grey else scan, 101)
    assert (reduced.size, reduced.dpi) == ((1024, 768), 288)
    assert np.abs(reduced.pixels.astype(int) - expected).mean() < 2


def test_what_a_pdf_blacks_out_on_its_scan_stays_black(tmp_path):
    canvas = Canvas(str(tmp_path / "redacted.pdf"), pagesize=(140, 110))
    canvas.drawImage(str(write_image(tmp_path / "scan.png", SMOOTH)), 5.3, 7.1, 128, 96)
    canvas.rect(20, 20, 30, 30, fill=True)
    canvas.save()
    grey = images.read_grey(tmp_path / "redacted.pdf")
    assert not grey[56:80, 18:42].any()
    assert np.array_equal(grey[:, 60:], SMOOTH[:, 60:])


def test_a_pdf_of_text_is_rendered_at_300_dpi(tmp_path):
    canvas = Canvas(str(tmp_path / "text.pdf"), pagesize=(72, 144))
    canvas.drawString(10, 70, "Words")
    canvas.save()
    grey = images.read_grey(tmp_path / "text.pdf")
    assert grey.shape == pytest.approx((600, 300), abs=1)
    assert (grey.min(), grey.max()) == (0, 255)


def test_a_locked_pdf_says_so(tmp_path):
    canvas = Canvas(str(tmp_path / "locked.pdf"), encrypt="secret")
    canvas.showPage()
    canvas.save()
    assert "password" in cause_of(tmp_path / "locked.pdf")


def add_text(canvas):
    canvas.drawString(20, 10, "Certified")


def add_image(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (40, 20))), 20, 10, 20, 10)


def add_note(canvas):
    canvas.highlightAnnotation("Paid", (20, 10, 60, 25), Color=(0, 0, 0))


def add_filled_field(canvas):
    canvas.acroForm.textfield(value="Paid", x=20, y=8, width=60, height=20, borderWidth=0)


@pytest.mark.parametrize("add", [add_text, add_image, add_note, add_filled_field])
def test_what_lies_beside_a_scan_is_read_with_it(tmp_path, add):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(108, 144))
    canvas.drawImage(PAPER, 0, 36, 108, 108)
    add(canvas)
    canvas.save()
    grey = images.read_grey(tmp_path / "a.pdf")
    assert grey.shape == (600, 450)
    assert grey[460:].min() < 60


def test_text_over_a_coarse_background_is_rendered_finely(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(144, 144))
    canvas.drawImage(ImageReader(Image.new("L", (72, 72), 240)), 0, 0, 144, 144)
    add_text(canvas)
    canvas.save()
    assert images.read_grey(tmp_path / "a.pdf").shape == (600, 600)


def test_text_in_the_fine_mask_of_a_coarse_image_keeps_its_strokes(tmp_path):
    strokes = np.tile(np.array([0, 0, 255, 255], np.uint8), (600, 150))
    ink = ImageReader(Image.new("RGBA", (30, 30)))
    ink.getRGBData()
    ink._dataA = ImageReader(Image.fromarray(strokes))  # reportlab makes this the soft mask
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(144, 144))
    canvas.drawImage(ink, 0, 0, 144, 144, mask="auto")
    canvas.save()
    assert np.abs(images.read_grey(tmp_path / "a.pdf") - (255 - strokes.astype(int))).mean() < 10


def test_text_hidden_under_a_scan_does_not_change_its_resolution(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(6400, 4800))
    for line in range(10):
        canvas.drawString(50, 50 + 20 * line, "What OCR read")
    canvas.drawImage(ImageReader(Image.fromarray(SMOOTH)), 0, 0, 6400, 4800)
    canvas.save()
    picture = images.read_picture(tmp_path / "a.pdf", grey=True)
    assert np.array_equal(picture.pixels, SMOOTH)
    assert picture.dpi is None


def test_a_poster_is_rendered_more_coarsely_and_not_refused(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(4000, 6000))
    add_text(canvas)
    canvas.save()
    assert images.pixel_count(tmp_path / "a.pdf") == pytest.approx(100e6, rel=0.01)


def test_a_scan_may_have_a_trailer_but_may_not_be_cut_short(tmp_path):
    jpeg = images.encode(noise(shape=(200, 200)))
    for name, content in {"trailer": jpeg + bytes(9000), "cut": jpeg[:9000]}.items():
        with (tmp_path / name).open("wb") as file:
            write_pdf(file, [scanned_sheet(embed_jpeg(content), (72, 72))])
    picture = images.read_picture(tmp_path / "trailer")
    assert (picture.size, picture.dpi) == ((200, 200), 200)
    assert "cut short" in cause_of(tmp_path / "cut")


def test_page_labels_are_the_pdfs_own(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.addPageLabel(0, "ROMAN_LOWER")
    canvas.addPageLabel(2, "ARABIC", start=7, prefix="A")
    for _ in range(4):
        canvas.showPage()
    canvas.save()
    assert images.page_labels(tmp_path / "a.pdf") == ["i", "ii", "A7", "A8"]
