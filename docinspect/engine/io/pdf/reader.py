"""A PDF's pages as a viewer shows them, at the resolution that their scans and text need."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import Stamp
from docinspect.engine.io.pdf.framing import Bounds, PageContents
from docinspect.engine.io.pdf.sheets import POINTS_PER_INCH

_ROUNDING_ROOM = 0.01  # of a pixel; without it pdfium may stretch a scan by one pixel, and blur it

_pdfium_lock = threading.Lock()  # pdfium allows one call at a time in a process


@lru_cache(maxsize=16)
def count_pages(path: Path, stamp: Stamp) -> int:
    """Remembered for as long as the file's stamp holds."""
    with _document(path) as document:
        return len(document)


def page_labels(path: Path) -> list[str]:
    """What the PDF calls each page, such as "xii" or "A2r"; "" where it says nothing."""
    with _document(path) as document:
        return [document.get_page_label(index).strip() for index in range(len(document))]


def page_size(path: Path, number: int) -> tuple[int, int]:
    """About the width and height, in pixels, that reading a page gives. Nothing is decoded."""
    with _document(path) as document:
        return PageContents(document[number - 1]).framing(scan_is_opaque=True)[1]


def read_page(
    path: Path,
    number: int,
    grey: bool,
    longest: int | None,
    check_size: Callable[[tuple[int, int]], None],
) -> tuple[np.ndarray, tuple[int, int], float]:
    """Return a page's pixels, no side over `longest`; and its size and dpi at full resolution.

    A lone scan comes pixel for pixel, with no margin. It is rendered even then, since what is
    cropped, masked or blacked out must stay so.
    `check_size` sees every size before anything of it is decoded.
    """
    with _document(path) as document:
        document.init_forms()  # or the values in a filled form are not drawn
        page = document[number - 1]
        contents = PageContents(page)
        for image in contents.images:
            check_size(image.size)
        contents.check_whole()
        bounds, size = contents.framing(scan_is_opaque=contents.scan_is_opaque())
        check_size(size)
        scale = min(longest / max(size), 1) if longest else 1  # pdfium then decodes less of a scan
        width, height = (max(round(side * scale), 1) for side in size)
        rendered = _render(page, bounds, (width, height))
    pixels = cv2.cvtColor(rendered, cv2.COLOR_BGRA2GRAY if grey else cv2.COLOR_BGRA2RGB)
    return pixels, size, POINTS_PER_INCH * max(size) / max(bounds.width, bounds.height)


def render_paper(pdf: bytes, longest: int) -> np.ndarray:
    """The first page of a PDF of our own, margins and all, in RGB with no side over `longest`."""
    with _pdfium_lock, closing(pdfium.PdfDocument(pdf)) as document:
        paper = Bounds(*document[0].get_bbox())
        scale = longest / max(paper.width, paper.height)
        size = round(paper.width * scale), round(paper.height * scale)
        return cv2.cvtColor(_render(document[0], paper, size), cv2.COLOR_BGRA2RGB)


@contextmanager
def _document(path: Path) -> Iterator[pdfium.PdfDocument]:
    with _pdfium_lock:
        try:
            document = pdfium.PdfDocument(path)
        except pdfium.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise
            cause = tr("the PDF is locked with a password")
            raise FileError(path, cause, tr("Save a copy without one.")) from None
        with closing(document):
            yield document


def _render(page: pdfium.PdfPage, bounds: Bounds, size: tuple[int, int]) -> np.ndarray:
    """Draw a part of the page on white, to exactly this size. Return blue, green, red, padding."""
    cropped = bounds.widened(_ROUNDING_ROOM * max(bounds.width, bounds.height) / max(size))
    page.set_mediabox(*cropped)  # in memory only
    page.set_cropbox(*cropped)
    with closing(pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        arguments = (bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
        raw.FPDF_RenderPageBitmap(*arguments)
        if page.formenv:
            raw.FPDF_FFLDraw(page.formenv, *arguments)
        return np.asarray(bitmap.to_numpy())
