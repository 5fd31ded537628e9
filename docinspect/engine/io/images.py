"""The one decoder: a file becomes upright 8-bit pixels, or a named error."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, TypeAlias

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import Stamp, stamp_of

Grey: TypeAlias = np.ndarray
"""Luminance: uint8, of shape (height, width)."""
Pixels: TypeAlias = np.ndarray
"""Either `Grey`, or red, green and blue: uint8, of shape (height, width, 3)."""

MAX_PIXELS = 300_000_000
MAX_PAGES = 5_000

_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF", "JPEG2000", "BMP", "GIF", "PPM")
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".tif", ".tiff", ".webp", ".avif", ".heic"}
    | {".heif", ".hif", ".jp2", ".j2k", ".jpf", ".jpx", ".bmp", ".gif", ".pbm", ".pgm", ".ppm"}
)
_UPRIGHTING = {  # by EXIF orientation: whether to transpose, and then how OpenCV is to flip
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}
_GREY_MODES = ("1", "L", "LA", "La")
_PLACEHOLDER_DPI = 96  # what software writes, or less, when it knows nothing of the true size

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")  # we name faults ourselves


@dataclass(frozen=True)
class Picture:
    pixels: Pixels
    size: tuple[int, int]
    """Width and height of the upright image at full resolution."""
    dpi: float | None


def read_grey(path: Path, page: int = 1) -> Grey:
    """Decode luminance alone, which for a JPEG is much the fastest way."""
    return read_picture(path, page, grey=True).pixels


def read_picture(
    path: Path, page: int = 1, *, grey: bool = False, longest: int | None = None
) -> Picture:
    """Decode a page, counted from 1. Given `longest`, reduce it until no side exceeds that."""
    with _opened(path) as file:
        if page != 1 and not 1 <= page <= count_pages(path):
            raise FileError(path, tr("the file has no page {n}", n=page))
        if _is_pdf(file):
            from docinspect.engine.io import pdf

            image = pdf.read_page(path, file, page, grey, lambda size: _check_size(path, size))
        else:
            image = Image.open(file, formats=_FORMATS)
            if image.format == "TIFF":
                image.seek(_page_frames(path, stamp_of(path))[page - 1])
                _check_layout(path, image)
            _check_size(path, image.size)
        size = image.size
        scale = min(1, longest / max(size)) if longest else 1
        image.draft("L" if grey else None, (math.ceil(size[0] * scale), math.ceil(size[1] * scale)))
        pixels, dpi = _decoded(image, grey), float(image.info.get("dpi", (0,))[0])
        is_transposed, flip = _orientation(image)
    if is_transposed:
        pixels, size = cv2.transpose(pixels), (size[1], size[0])
    if flip is not None:
        pixels = cv2.flip(pixels, flip)
    return Picture(
        shrink(pixels, longest) if longest else pixels,
        size,
        dpi if dpi > _PLACEHOLDER_DPI else None,
    )


def count_pages(path: Path) -> int:
    """Only TIFF and PDF files have pages: other formats' further frames are previews or video."""
    with _opened(path) as file:
        if _is_pdf(file):
            from docinspect.engine.io import pdf

            return _checked_pages(path, pdf.count_pages(path, file))
        is_tiff = Image.open(file, formats=_FORMATS).format == "TIFF"
        return len(_page_frames(path, stamp_of(path))) if is_tiff else 1


def looks_like_image(path: Path, *, pdf: bool = False) -> bool:
    """Whether a file's header is that of an image, whatever its name."""
    try:
        with _opened(path) as file:
            return pdf if _is_pdf(file) else bool(Image.open(file, formats=_FORMATS))
    except FileError:
        return False


def pixel_count(path: Path, page: int = 1) -> int:
    """How large an image is, going by its header; 0 where that says nothing."""
    try:
        with _opened(path) as file:
            if _is_pdf(file):
                from docinspect.engine.io import pdf

                return pdf.pixel_count(path, file, page)
            return math.prod(Image.open(file, formats=_FORMATS).size)
    except FileError:
        return 0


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
    return np.asarray(Image.open(io.BytesIO(data), formats=("JPEG", "PNG")))


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """Open a file, and name whatever the decoders find wrong with it."""
    with as_file_error(path), path.open("rb") as file:
        if not (start := file.peek(32)):
            raise FileError(path, tr("the file is empty"), tr("Copy it again."))
        try:
            yield file
        except FileError:
            raise
        except Image.DecompressionBombError:
            raise _too_large(path) from None
        except MemoryError:
            raise FileError(path, tr("there is not enough memory to open it")) from None
        except Exception as error:  # each codec has exceptions of its own
            if isinstance(error, UnidentifiedImageError) and not _begins_like_image(start):
                raise _unknown_kind(path) from None
            cut = any(word in str(error).lower() for word in ("truncated", "end of file"))
            cause = tr("the file is cut short") if cut else tr("the file is damaged or cut short")
            raise FileError(path, cause, tr("Copy it again.")) from error


def _begins_like_image(start: bytes) -> bool:
    accepts = (Image.OPEN[format][1] for format in _FORMATS if format in Image.OPEN)
    return any(accept(start) for accept in accepts if accept)


def _is_pdf(file: BinaryIO) -> bool:
    start = file.read(32)
    file.seek(0)
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


@lru_cache(maxsize=16)
def _page_frames(path: Path, stamp: Stamp) -> list[int]:
    """A TIFF's frames that are pages, and not reduced copies of one."""
    frames: list[int] = []
    with Image.open(path, formats=["TIFF"]) as image, suppress(EOFError):
        for frame in range(2 * MAX_PAGES + 2):
            image.seek(frame)
            if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
                frames.append(frame)
    _checked_pages(path, len(frames))
    return frames or [0]


def _orientation(image: Image.Image) -> tuple[bool, int | None]:
    with suppress(Exception):  # broken tags are no reason to refuse sound pixels
        return _UPRIGHTING[image.getexif()[ExifTags.Base.Orientation]]
    return False, None


def _checked_pages(path: Path, pages: int) -> int:
    if pages > MAX_PAGES:
        raise FileError(path, tr("the file has over {n} pages", n=MAX_PAGES), tr("Split it."))
    return pages


def _check_layout(path: Path, tiff: Image.Image) -> None:
    """Pillow scrambles uncompressed 16-bit colour that is stored plane by plane."""
    tags = tiff.getexif()
    wanted = {"PlanarConfiguration": 2, "Compression": 1, "BitsPerSample": (16, 16, 16)}
    if all(tags.get(ExifTags.Base[name]) == value for name, value in wanted.items()):
        raise _unknown_kind(path)


def _unknown_kind(path: Path) -> FileError:
    cause = tr("the file is not an image of a kind that we read")
    return FileError(path, cause, tr("Save it as JPEG, PNG or TIFF."))


def _check_size(path: Path, size: tuple[int, int]) -> None:
    if math.prod(size) > MAX_PIXELS:
        raise _too_large(path)


def _too_large(path: Path) -> FileError:
    cause = tr("the image has over {n} megapixels", n=MAX_PIXELS // 10**6)
    return FileError(path, cause, tr("Reduce it first."))


def _decoded(image: Image.Image, grey: bool) -> Pixels:
    if image.format not in ("JPEG", "MPO") or image.mode != "L":
        image.load()
        return np.asarray(_flattened(image, grey))
    # Decode straight into an array: getting pixels out of Pillow afterwards copies them twice.
    pixels = np.empty(image.size[::-1], np.uint8)
    image.im = Image.frombuffer("L", image.size, pixels, "raw", "L", 0, 1).im
    image.load()
    return pixels


def _flattened(image: Image.Image, grey: bool) -> Image.Image:
    """Bring any mode to 8-bit grey or RGB, as a viewer would show it on white."""
    if image.mode.startswith("I") or image.mode == "F":
        return Image.fromarray(_in_eight_bits(image))
    mode = "L" if grey or image.mode in _GREY_MODES else "RGB"
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # a profile that does not fit is passed over
            screen = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB")
                or image
            )
    elif image.mode == "LAB":
        image = image.convert("RGB")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == mode else image.convert(mode)


def _in_eight_bits(image: Image.Image) -> Grey:
    tags, values = getattr(image, "tag_v2", {}), np.asarray(image)
    if image.mode == "I" and tags.get(ExifTags.Base.SampleFormat, (1,)) == (1,):
        values = values.view(np.uint32)
    values = np.fmax(values.astype(np.float32), 0)
    if image.mode == "F":
        white = 1 if values.max() < 2 else 255
    else:
        bits = (
            12
            if tags.get(ExifTags.Base.BitsPerSample) == (12,)
            else 16
            if values.max() < 2**16
            else 32
        )
        white = 2**bits - 1
    grey = cv2.convertScaleAbs(values, alpha=255 / white)
    return 255 - grey if tags.get(ExifTags.Base.PhotometricInterpretation) == 0 else grey
