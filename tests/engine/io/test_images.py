import struct
import zlib

import numpy as np
import pypdfium2
import pytest
from PIL import ExifTags, Image

from docinspect.engine.errors import FileError
from docinspect.engine.io import images
from docinspect.engine.io.pdf import make_pdf
from tests.drawn import noise, write_image

GREY = noise()
SMOOTH = np.add.outer(np.arange(96), np.arange(128)).astype(np.uint8)
FORMATS = ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "JPEG2000", "BMP", "HEIF"]

# What a camera stores, by the EXIF standard's table, for each orientation of an upright picture.
STORED = {
    1: lambda a: a,
    2: lambda a: a[:, ::-1],
    3: lambda a: a[::-1, ::-1],
    4: lambda a: a[::-1],
    5: lambda a: a.T,
    6: lambda a: a.T[::-1],
    7: lambda a: a.T[::-1, ::-1],
    8: lambda a: a.T[:, ::-1],
}


def cause_of(path):
    with pytest.raises(FileError) as caught:
        images.read_grey(path)
    return caught.value.cause


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_opens_whatever_its_name(tmp_path, format):
    grey = images.read_grey(write_image(tmp_path / "picture.txt", SMOOTH, format))
    assert np.abs(grey.astype(int) - SMOOTH).mean() < 2


@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_short_file_is_an_error_and_not_a_grey_picture(tmp_path, format):
    content = images.encode(noise(shape=(200, 200, 3)), format)
    (tmp_path / "cut").write_bytes(content[: len(content) * 2 // 3])
    assert "cut short" in cause_of(tmp_path / "cut")


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_each_orientation_comes_out_upright(tmp_path, orientation, format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    picture = images.read_picture(
        write_image(tmp_path / "a", STORED[orientation](GREY), format, exif=exif)
    )
    assert np.array_equal(picture.pixels, GREY)
    assert picture.size == (30, 40)


@pytest.mark.parametrize(
    ("format", "image"),
    [
        ("PNG", Image.fromarray(GREY.astype(np.uint16) * 257)),
        ("TIFF", Image.fromarray(GREY.astype(np.uint16) * 257)),
        ("TIFF", Image.fromarray(GREY / np.float32(255))),
        ("TIFF", Image.fromarray(GREY).convert("CMYK")),
        ("PNG", Image.fromarray(GREY).convert("P")),
        ("PNG", Image.fromarray(GREY).convert("RGBA")),
        ("PNG", Image.fromarray(np.dstack([0 * GREY, 255 - GREY]))),
    ],
    ids=["16-bit PNG", "16-bit TIFF", "float", "CMYK", "palette", "opaque", "ink on transparency"],
)
def test_one_picture_is_the_same_in_any_mode(tmp_path, format, image):
    image.save(tmp_path / "a", format)
    assert np.array_equal(images.read_grey(tmp_path / "a"), GREY)
    assert np.array_equal(images.to_grey(images.read_picture(tmp_path / "a").pixels), GREY)


def test_bilevel_is_black_and_white(tmp_path):
    Image.fromarray(GREY > 127).save(tmp_path / "a.tif", compression="group4")
    assert np.array_equal(images.read_grey(tmp_path / "a.tif"), (GREY > 127) * 255)


def test_each_bad_file_has_its_own_cause(tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "text.jpg").write_text("hello")
    assert cause_of(tmp_path / "empty.jpg") == "the file is empty"
    assert "not an image" in cause_of(tmp_path / "text.jpg")
    assert cause_of(tmp_path / "absent.jpg") == "no such file or folder"


@pytest.mark.filterwarnings("ignore:Image size")
@pytest.mark.parametrize("side", [18_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    content = bytearray(images.encode(GREY, "PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    (tmp_path / "huge.png").write_bytes(content)
    assert "300 megapixels" in cause_of(tmp_path / "huge.png")


def test_a_tiffs_pages_are_read_one_by_one(tmp_path):
    write_image(
        tmp_path / "a.tif", GREY, "TIFF", save_all=True, append_images=[Image.fromarray(SMOOTH)]
    )
    assert images.count_pages(tmp_path / "a.tif") == 2
    assert np.array_equal(images.read_grey(tmp_path / "a.tif", 2), SMOOTH)
    with pytest.raises(FileError, match="no page 3"):
        images.read_grey(tmp_path / "a.tif", 3)


@pytest.mark.parametrize(
    ("turns", "shape"), [(0, (3264, 1835)), (1, (40, 30)), (2, (701, 997)), (3, (99, 3000))]
)
def test_a_scan_in_a_pdf_keeps_its_own_pixels(tmp_path, turns, shape):
    jpeg = images.encode(noise(shape=shape))
    with pypdfium2.PdfDocument(bytes(make_pdf([(jpeg, 217)]))) as document:
        document[0].set_rotation(90 * turns)
        document.save(tmp_path / "scan.pdf")
    expected = np.rot90(images.decode(jpeg), -turns).astype(int)
    assert np.abs(images.read_grey(tmp_path / "scan.pdf") - expected).max() <= 1


def test_what_a_pdf_blacks_out_on_its_scan_stays_black(tmp_path):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(tmp_path / "redacted.pdf"), pagesize=(140, 110))
    canvas.drawImage(str(write_image(tmp_path / "scan.png", SMOOTH)), 5.3, 7.1, 128, 96)
    canvas.rect(20, 20, 30, 30, fill=True)
    canvas.save()
    grey = images.read_grey(tmp_path / "redacted.pdf")
    assert not grey[56:80, 18:42].any()
    assert np.array_equal(grey[:, 60:], SMOOTH[:, 60:])


def test_a_pdf_of_text_is_rendered_at_300_dpi(tmp_path):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(tmp_path / "text.pdf"), pagesize=(72, 144))
    canvas.drawString(10, 70, "Words")
    canvas.save()
    grey = images.read_grey(tmp_path / "text.pdf")
    assert grey.shape == pytest.approx((600, 300), abs=1)
    assert (grey.min(), grey.max()) == (0, 255)


def test_a_locked_pdf_says_so(tmp_path):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(tmp_path / "locked.pdf"), encrypt="secret")
    canvas.showPage()
    canvas.save()
    assert "password" in cause_of(tmp_path / "locked.pdf")
