"""One capture as a file to hand on: its prepared page, a page of a PDF, or a copy of its photo."""

import hashlib
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from docinspect.engine import ocr
from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.preparation.render import Look, prepare_page
from docinspect.engine.errors import as_file_error
from docinspect.engine.io import images
from docinspect.engine.io.files import safe_name
from docinspect.engine.io.images import Pixels
from docinspect.engine.io.pdf import sheets

_QUALITY, _QUALITY_IN_PDF = 95, 90


class PreparedPage(NamedTuple):
    pixels: Pixels
    dpi: float | None
    """None where the file does not say how large its paper is, as no phone's does."""


def prepared_page(
    capture: Capture, look: Look = Look.CLEAN, *, longest: int | None = None
) -> PreparedPage:
    """Make the page of a scored capture, with no side over `longest` pixels."""
    picture = capture.read(longest=longest and 2 * longest)
    assert capture.geometry, "the capture is not scored"
    pixels = prepare_page(picture.pixels, capture.geometry, look, longest=longest)
    return PreparedPage(pixels, None if longest else capture.geometry.dpi(picture.dpi))


def page_file(capture: Capture, look: Look) -> bytes:
    pixels, dpi = prepared_page(capture, look)
    if dpi is None:
        return images.encode(pixels, quality=_QUALITY)
    return images.encode(pixels, quality=_QUALITY, dpi=(dpi, dpi))


def pdf_sheet(capture: Capture, look: Look, ocr_language: str = "") -> sheets.Sheet:
    """A page at its true size or, where that is not known, as long as an A4 sheet."""
    pixels, dpi = prepared_page(capture, look)
    if look == Look.BLACK_WHITE:
        image = sheets.embed_bilevel(pixels)
    else:
        image = sheets.embed_jpeg(images.encode(pixels, quality=_QUALITY_IN_PDF))
    points = sheets.POINTS_PER_INCH / dpi if dpi else max(sheets.A4) / max(image.size)
    words = ocr.read_words(images.to_grey(pixels), ocr_language) if ocr_language else []
    return sheets.scanned_sheet(image, (image.size[0] * points, image.size[1] * points), words)


def copy_file(capture: Capture) -> bytes:
    """The file byte for byte. A photo turned by hand, or one page of several, is a new image."""
    if _is_redrawn(capture):
        pixels = np.rot90(capture.read().pixels, -(capture.turn or 0) // 90)
        return images.encode(pixels, quality=_QUALITY)
    with as_file_error(capture.shown_path):
        content = capture.path.read_bytes()
    if not capture.error:
        capture.check_hash(hashlib.sha256(content).hexdigest().encode())
    return content


def page_name(capture: Capture) -> str:
    """Where its page goes within an output folder, with `/`."""
    number = f"_p{capture.page:03}" if capture.pages > 1 else ""
    return _in_subfolder(capture, f"{capture.path.stem}{number}.jpg")


def copy_name(capture: Capture) -> str:
    return page_name(capture) if _is_redrawn(capture) else _in_subfolder(capture, capture.path.name)


def _is_redrawn(capture: Capture) -> bool:
    return not capture.error and (capture.pages > 1 or bool(capture.turn))


def _in_subfolder(capture: Capture, name: str) -> str:
    """A case that the clerk has changed takes the place of the first subfolder."""
    _, _, below = capture.subfolder.partition("/")
    case = safe_name(capture.case) if capture.case else ""
    return PurePosixPath(case, below, name).as_posix()
