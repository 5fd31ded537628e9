import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from docinspect.engine.errors import FileError
from docinspect.engine.io import images
from tests.drawn import noise, write_image

pillow_heif.register_heif_opener()  # to write the test files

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


def test_pages_of_any_size_and_turn_come_in_any_order_without_reduced_copies(tmp_path):
    pages = [noise(seed, (20 + seed, 30)) for seed in range(4)]
    frames = [Image.fromarray(page) for page in (pages[0], GREY, pages[1], pages[2].T, pages[3])]
    tags = [{}, {254: 1}, {}, {274: 5}, {}]
    for frame, each in zip(frames, tags, strict=True):
        frame.encoderinfo = {"tiffinfo": each, "compression": "tiff_lzw"}
    frames[0].save(tmp_path / "a.tif", save_all=True, append_images=frames[1:])
    assert images.page_labels(tmp_path / "a.tif") == [""] * 4
    for number in (3, 1, 4, 2):
        assert np.array_equal(images.read_grey(tmp_path / "a.tif", number), pages[number - 1])


def test_importing_and_reading_leave_pillow_and_warnings_as_they_were(tmp_path):
    script = f"""
import pathlib, warnings, cv2, numpy
from PIL import Image, PngImagePlugin
state = lambda: (Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK, list(warnings.filters))
before = state()
from docinspect.engine.io import images
images.read_grey(pathlib.Path({str(write_image(tmp_path / "a.png"))!r}))
assert state() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF", "JPEG2000", "BMP", "WEBP"])
def test_our_limit_on_pixels_holds_and_not_pillows(tmp_path, monkeypatch, format):
    path = write_image(tmp_path / "a", SMOOTH, format)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert images.read_grey(path).shape == SMOOTH.shape
    assert Image.MAX_IMAGE_PIXELS == 100


COLOUR = np.dstack([SMOOTH, 255 - SMOOTH, SMOOTH // 2])
COLOUR[:8] = 255


@pytest.mark.parametrize("picture", [COLOUR, COLOUR[..., 1]], ids=["colour", "grey"])
@pytest.mark.parametrize(
    ("suffix", "kind", "white"),
    [
        (".tif", np.uint16, 4095),
        (".png", np.uint16, 4095),
        (".tif", np.uint16, 1023),
        (".tif", np.float32, 1),
        (".tif", np.float32, 255),
        (".tif", np.float32, 65535),
        (".jp2", np.uint16, 65535),
    ],
)
def test_deep_samples_are_scaled_to_the_range_that_they_use(tmp_path, picture, suffix, kind, white):
    stored = (picture[..., ::-1] if picture.ndim == 3 else picture) * (white / 255)
    options = [cv2.IMWRITE_TIFF_COMPRESSION, 1] if suffix == ".tif" else []
    (tmp_path / "a").write_bytes(cv2.imencode(suffix, stored.astype(kind), options)[1])
    assert np.abs(images.read_picture(tmp_path / "a").pixels - picture.astype(int)).max() <= 2


@pytest.mark.parametrize("compressed", [False, True])
def test_a_png_with_megabytes_of_metadata_opens(tmp_path, compressed):
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", "<history/>" * 300_000, zip=compressed)
    texts.add_text("Raw profile type 8bim", "ab" * 1_000_000, zip=compressed)
    assert np.array_equal(images.read_grey(write_image(tmp_path / "a", pnginfo=texts)), GREY)


@pytest.mark.parametrize("format", ["TIFF", "PNG", "JPEG"])
def test_a_faxs_oblong_pixels_are_made_square(tmp_path, format):
    path = write_image(tmp_path / "fax", noise(shape=(98, 204)), format, dpi=(204, 98))
    picture = images.read_picture(path)
    assert picture.size == picture.pixels.shape[::-1] == (204, 204)
    assert picture.dpi == pytest.approx(204, abs=0.1)
    assert images.read_picture(path, longest=50).pixels.shape == (50, 50)


@pytest.mark.parametrize(
    ("header", "tags", "dpi"),
    [
        (200, {}, 200),
        (72, {}, None),
        (72, {"XResolution": 400, "YResolution": 400}, 400),
        (0, {"XResolution": 100, "YResolution": 100, "ResolutionUnit": 3}, 254),
        (0, {"XResolution": 300, "Make": "NIKON CORPORATION"}, None),
        (300, {"Make": "A new maker", "FNumber": 2.8}, None),
        (0, {"XResolution": 300, "Make": "Canon", "Model": "CanoScan 9000F"}, 300),
        (600, {"Make": "Phase One", "FNumber": 8.0}, 600),
    ],
)
def test_only_a_true_resolution_is_given(tmp_path, header, tags, dpi):
    exif = Image.Exif()
    exif.update({ExifTags.Base[name]: value for name, value in tags.items()})
    path = write_image(tmp_path / "a", GREY, "JPEG", dpi=(header, header), exif=exif)
    assert images.read_picture(path).dpi == pytest.approx(dpi)
