"""The one decoder: a file becomes upright 8-bit pixels, or a named error."""

import io
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, cast

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from docinspect.engine.errors import FileError, as_file_error, damaged_or_cut_short
from docinspect.engine.i18n import tr
from docinspect.engine.io.decoders import eight_bits, headers, resolution, tiff
from docinspect.engine.io.decoders.headers import MAX_PIXELS
from docinspect.engine.io.files import stamp_of

type Grey = np.ndarray
"""Luminance: uint8, of shape (height, width)."""
type Pixels = np.ndarray
"""Either `Grey`, or red, green and blue: uint8, of shape (height, width, 3)."""

MAX_PAGES = 5_000

SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".tif", ".tiff", ".webp", ".avif", ".heic"}
    | {".heif", ".hif", ".jp2", ".j2k", ".jpf", ".jpx", ".bmp", ".gif", ".pbm", ".pgm", ".ppm"}
)
# For each EXIF orientation, the codes for cv2.rotate and then for cv2.flip.
_TURNS = dict.fromkeys((5, 6, 7), cv2.ROTATE_90_CLOCKWISE) | {8: cv2.ROTATE_90_COUNTERCLOCKWISE}
_FLIPS = {2: 1, 3: -1, 4: 0, 5: 1, 7: 0}
SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap an image's width and height."""
_SQUARE_ENOUGH = 0.02  # by which the dpi across and down may differ
_NEARLY_BLACK = 16  # all that is left of 12 bits when the top 8 of 16 are kept


@dataclass(frozen=True)
class Picture:
    pixels: Pixels
    size: tuple[int, int]
    """Width and height of the upright image at full resolution."""
    dpi: float | None
    """Pixels to an inch of the paper, at full resolution. None unless the file truly says."""
    orientation: int = 1
    """The EXIF turn that `pixels` still need. Only `read_as_stored` leaves one."""


@dataclass(frozen=True)
class Header:
    """What a page's header says, before anything is decoded."""

    size: tuple[int, int]
    """Width and height in pixels as stored, which may be sideways."""
    orientation: int = 1
    """EXIF's code for how the stored image is to be turned: 1 is upright."""


def read_grey(path: Path, page: int = 1) -> Grey:
    """Decode luminance alone, which for a JPEG is much the fastest way."""
    return read_picture(path, page, grey=True).pixels


def read_picture(
    path: Path, page: int = 1, *, grey: bool = False, longest: int | None = None
) -> Picture:
    """Decode a page, counted from 1. Given `longest`, reduce it until no side exceeds that."""
    picture = read_as_stored(path, page, grey=grey, longest=longest)
    pixels = upright((to_grey if grey else unpadded)(picture.pixels), picture.orientation)
    return Picture(shrink(pixels, longest) if longest else pixels, picture.size, picture.dpi)


def read_as_stored(
    path: Path, page: int = 1, *, grey: bool = False, longest: int | None = None
) -> Picture:
    """Decode a page, and leave `upright` and `unpadded` to the caller, for a reduced copy.

    `grey` and `longest` are hints, which a decoder follows where that saves it work.
    """
    with _opened(path) as (file, format):
        _check_page(path, page)
        if format == "PDF":
            return _read_pdf_page(path, page, grey, longest)
        return _read_image(path, file, format, page, grey, longest)


def read_header(path: Path, page: int = 1) -> Header:
    with _opened(path) as (file, format):
        _check_page(path, page)
        if format == "PDF":
            from docinspect.engine.io.pdf import reader

            return Header(reader.page_size(path, page))
        if format == "TIFF":
            return _tiff_header(_tiff_page(path, file, page))
        image = headers.open_image(file, format)
        return Header(image.size, _orientation(headers.read_tags(image)))


def count_pages(path: Path) -> int:
    """Only TIFF and PDF files have pages: other formats' further frames are previews or video."""
    with _opened(path) as (_, format):
        if format == "PDF":
            from docinspect.engine.io.pdf import reader

            pages = reader.count_pages(path, stamp_of(path))
        else:
            pages = len(_tiff_offsets(path)) if format == "TIFF" else 1
    if pages > MAX_PAGES:
        raise FileError(path, tr("the file has over {n} pages", n=MAX_PAGES), tr("Split it."))
    return pages


def page_labels(path: Path) -> list[str]:
    """What a PDF calls each of its pages, such as "xii" or "A2r"; "" where a file says nothing."""
    pages = count_pages(path)
    with _opened(path) as (_, format):
        if format != "PDF":
            return [""] * pages
        from docinspect.engine.io.pdf import reader

        return reader.page_labels(path)


def looks_like_image(path: Path, *, pdf: bool = False) -> bool:
    """Whether a file's header is that of an image, whatever its name."""
    try:
        with _opened(path) as (_, format):
            return pdf if format == "PDF" else bool(read_header(path))
    except FileError:
        return False


def pixel_count(path: Path, page: int = 1) -> int:
    """How large an image is, going by its header; 0 where that says nothing."""
    try:
        return math.prod(read_header(path, page).size)
    except FileError:
        return 0


def upright(pixels: Pixels, orientation: int) -> Pixels:
    """Turn stored pixels as their EXIF orientation asks. It runs from 1 to 8."""
    if orientation in _TURNS:
        pixels = cv2.rotate(pixels, _TURNS[orientation])
    return cv2.flip(pixels, _FLIPS[orientation]) if orientation in _FLIPS else pixels


def unpadded(pixels: np.ndarray) -> Pixels:
    """Drop the unused fourth channel that a colour JPEG is decoded with."""
    return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB) if pixels.shape[2:] == (4,) else pixels


def to_grey(pixels: Pixels) -> Grey:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def shrink(pixels: Pixels, longest: int) -> Pixels:
    """Reduce by averaging until no side exceeds `longest`. Never enlarges."""
    height, width = pixels.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return pixels
    while max(pixels.shape[:2]) >= 2 * longest and min(pixels.shape[:2]) >= 64:
        even = pixels[: pixels.shape[0] & ~1, : pixels.shape[1] & ~1]  # halving has a fast path
        pixels = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def encode(pixels: Pixels, format: str = "JPEG", **options: object) -> bytes:
    """Make an image file's bytes. They carry no tags, so no location either."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, format, **options)
    return file.getvalue()


def decode(data: bytes) -> Pixels:
    """Undo `encode`."""
    file = io.BytesIO(data)
    return np.asarray(headers.open_image(file, headers.format_of(file)))


def check_whole(data: bytes) -> tuple[str, tuple[int, int]] | None:
    """The format and size of an image file's bytes. None unless all of it can be decoded."""
    file = io.BytesIO(data)
    try:
        format = headers.format_of(file)
        image = headers.open_image(file, format)
        if math.prod(size := image.size) > MAX_PIXELS:
            return None
        image.draft("L", (1, 1))
        image.load()
    except Exception:  # each codec has exceptions of its own
        return None
    return format, size


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, str]]:
    """Open a file and tell its format, and name whatever the decoders find wrong with it."""
    with as_file_error(path), path.open("rb") as file:
        if not file.peek(1):
            raise FileError(path, tr("the file is empty"), tr("Copy it again."))
        try:
            yield file, headers.format_of(file)
        except FileError:
            raise
        except UnidentifiedImageError:
            raise _unknown_kind(path) from None
        except Image.DecompressionBombError:
            raise _too_large(path) from None
        except MemoryError:
            raise FileError(path, tr("there is not enough memory to open it")) from None
        except Exception as error:  # each codec has exceptions of its own
            if any(word in str(error).lower() for word in ("truncated", "end of file")):
                raise FileError(path, tr("the file is cut short"), tr("Copy it again.")) from error
            raise damaged_or_cut_short(path) from error


def _read_pdf_page(path: Path, page: int, grey: bool, longest: int | None) -> Picture:
    from docinspect.engine.io.pdf import reader

    pixels, size, dpi = reader.read_page(path, page, grey, longest, partial(_check_size, path))
    is_true = dpi > resolution.PLACEHOLDER_DPI
    return Picture(pixels, size, round(dpi, 1) if is_true else None)


def _read_image(
    path: Path, file: BinaryIO, format: str, page: int, grey: bool, longest: int | None
) -> Picture:
    if format == "TIFF":
        return _read_tiff_page(path, _tiff_page(path, file, page), grey)
    image = headers.open_image(file, format)
    _check_size(path, size := image.size)
    if format == "JPEG":
        scale = min(1, longest / max(size)) if longest else 1
        image.draft("L" if grey else None, (math.ceil(size[0] * scale), math.ceil(size[1] * scale)))
    bits = eight_bits.jpeg_2000_bits(file) if format == "JPEG2000" else 8
    if bits > 8 and image.mode.startswith("RGB"):
        pixels = eight_bits.decode_deep_colour(file, bits=bits)
    else:
        pixels = eight_bits.decode(image, grey)
    if format == "PNG" and _may_have_lost_bits(image, pixels):
        pixels = eight_bits.decode_deep_colour(file)
    tags = headers.read_tags(image)
    orientation = _orientation(tags)
    stored = Picture(pixels, size, None, orientation)
    return _with_square_pixels(path, stored, orientation, image.info, tags)


def _read_tiff_page(path: Path, page: tiff.TiffPage, grey: bool) -> Picture:
    """Both Pillow and OpenCV turn a TIFF upright themselves."""
    header, file = _tiff_header(page), cast(BinaryIO, page)
    _check_size(path, header.size)
    if page.is_scrambled:
        raise _unknown_kind(path)
    if page.is_float_colour:
        tags, pixels = dict(page.tags), eight_bits.decode_deep_colour(file, page.header)
    else:
        image = headers.open_image(file, "TIFF")
        tags, pixels = headers.read_tags(image), eight_bits.decode(image, grey)
        if _may_have_lost_bits(image, pixels):
            pixels = eight_bits.decode_deep_colour(file, page.header)
    return _with_square_pixels(
        path, Picture(pixels, header.size, None), header.orientation, {}, tags
    )


def _may_have_lost_bits(image: Image.Image, pixels: Pixels) -> bool:
    return image.mode == "RGB" and pixels.max() < _NEARLY_BLACK


def _with_square_pixels(
    path: Path,
    decoded: Picture,
    orientation: int,
    info: Mapping[Any, Any],
    tags: Mapping[int, Any],
) -> Picture:
    """Give a picture its upright size, its dpi, and square pixels: a fax's are twice as high."""
    (width, height), stated = decoded.size, resolution.stated_dpi(info, tags)
    across, down = stated or (1, 1)
    if orientation in SIDEWAYS:
        width, height, across, down = height, width, down, across
    dpi = max(across, down)
    if abs(across - down) > _SQUARE_ENOUGH * dpi:
        width, height = round(width * dpi / across), round(height * dpi / down)
        _check_size(path, (width, height))
        pixels = upright(decoded.pixels, decoded.orientation)
        pixels = cv2.resize(pixels, None, fx=dpi / across, fy=dpi / down)
        decoded = replace(decoded, pixels=pixels, orientation=1)
    is_true = stated and not resolution.is_nominal(dpi, tags)
    return replace(decoded, size=(width, height), dpi=dpi if is_true else None)


def _tiff_offsets(path: Path) -> list[int]:
    return tiff.page_offsets(path, stamp_of(path), MAX_PAGES + 1)


def _tiff_page(path: Path, file: BinaryIO, page: int) -> tiff.TiffPage:
    return tiff.TiffPage(file, _tiff_offsets(path)[page - 1])


def _tiff_header(page: tiff.TiffPage) -> Header:
    size = page.tags[ExifTags.Base.ImageWidth], page.tags[ExifTags.Base.ImageLength]
    return Header(size, _orientation(page.tags))


def _orientation(tags: Mapping[int, Any]) -> int:
    orientation = tags.get(ExifTags.Base.Orientation, 1)
    return int(orientation) if orientation in range(1, 9) else 1


def _check_page(path: Path, page: int) -> None:
    if page != 1 and not 1 <= page <= count_pages(path):
        raise FileError(path, tr("the file has no page {n}", n=page))


def _unknown_kind(path: Path) -> FileError:
    cause = tr("the file is not an image of a kind that we read")
    return FileError(path, cause, tr("Save it as JPEG, PNG or TIFF."))


def _check_size(path: Path, size: tuple[int, int]) -> None:
    if math.prod(size) > MAX_PIXELS:
        raise _too_large(path)


def _too_large(path: Path) -> FileError:
    cause = tr("the image has over {n} megapixels", n=MAX_PIXELS // 10**6)
    return FileError(path, cause, tr("Reduce it first."))
