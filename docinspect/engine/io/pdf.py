"""PDF pages as images, and images as a PDF."""

import io
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr

RENDER_DPI = 300

_POINTS_PER_INCH = 72
_STAMPS = 3  # scanner apps add a line or two of their own to a scan
_HAIR = 0.01  # of a pixel: room for rounding, lest pdfium stretch a scan by one pixel and blur it

_pdfium_lock = threading.Lock()  # pdfium allows one call at a time in a process


def count_pages(path: Path, file: BinaryIO) -> int:
    with _document(path, file) as document:
        return len(document)


def pixel_count(path: Path, file: BinaryIO, number: int) -> int:
    """The most that reading a page could decode or render."""
    with _document(path, file) as document:
        page = document[number - 1]
        rendered = math.prod(page.get_size()) * (RENDER_DPI / _POINTS_PER_INCH) ** 2
        scans = [math.prod(image.get_px_size()) for image in _images(list(page.get_objects()))]
        return int(max([rendered, *scans]))


def read_page(
    path: Path,
    file: BinaryIO,
    number: int,
    grey: bool,
    check_size: Callable[[tuple[int, int]], None],
) -> Image.Image:
    """Return a page as a viewer shows it; if it is one scan, pixel for pixel and with no margin.

    It is rendered even then, since what is cropped, masked or blacked out must stay so.
    `check_size` sees every size before anything of it is decoded.
    """
    with _document(path, file) as document:
        with closing(document[number - 1]) as page:
            objects = list(page.get_objects())
            for image in _images(objects):
                check_size(image.get_px_size())
            scale = RENDER_DPI / _POINTS_PER_INCH
            if scan := _single_scan(objects, page):
                scale = _crop_to(scan, page)
        page = document[number - 1]
        check_size((round(page.get_width() * scale), round(page.get_height() * scale)))
        picture: Image.Image = page.render(scale, grayscale=grey).to_pil().copy()
    picture.info["dpi"] = (scale * _POINTS_PER_INCH,) * 2
    return picture


def make_pdf(pages: Sequence[tuple[bytes, float]]) -> memoryview:
    """Bind JPEG files, each with its dpi, without compressing them again."""
    file = io.BytesIO()  # pdfium would swallow a real file's errors
    with _pdfium_lock, closing(pdfium.PdfDocument.new()) as document:
        for jpeg, dpi in pages:
            image = pdfium.PdfImage.new(document)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            width, height = (side * _POINTS_PER_INCH / dpi for side in image.get_px_size())
            image.set_matrix(pdfium.PdfMatrix().scale(width, height))
            with closing(document.new_page(width, height)) as page:
                page.insert_obj(image)
                page.gen_content()
        document.save(file)
    return file.getbuffer()


@contextmanager
def _document(path: Path, file: BinaryIO) -> Iterator[pdfium.PdfDocument]:
    with _pdfium_lock:
        try:
            document = pdfium.PdfDocument(file)
        except pdfium.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise
            cause = tr("the PDF is locked with a password")
            raise FileError(path, cause, tr("Save a copy without one.")) from None
        with closing(document):
            yield document


def _images(objects: list[pdfium.PdfObject]) -> list[pdfium.PdfImage]:
    return [each for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE]


def _placement(image: pdfium.PdfImage) -> pdfium.PdfMatrix:
    """From the unit square to the page, through any forms that hold the image."""
    matrix, holder = image.get_matrix(), image.container
    while holder:
        matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
    return matrix


def _area(image: pdfium.PdfImage) -> float:
    a, b, c, d, _, _ = _placement(image).get()
    return float(abs(a * d - b * c))


def _single_scan(objects: list[pdfium.PdfObject], page: pdfium.PdfPage) -> pdfium.PdfImage | None:
    """The image of a page that shows little else. A layer of hidden OCR text does not count."""
    if (scan := max(_images(objects), key=_area, default=None)) is None:
        return None
    others = [
        each
        for each in objects
        if each is not scan
        and each.type != raw.FPDF_PAGEOBJ_FORM
        and raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    ]
    covers = _area(scan) / math.prod(page.get_size())
    rivals = sum(map(_area, _images(others)))
    if len(others) > _STAMPS or covers <= (0.5 if others else 0) or rivals > 0.1 * _area(scan):
        return None
    if scan.get_filters() == ["DCTDecode"] and b"\xff\xd9" not in bytes(scan.get_data())[-4096:]:
        raise EOFError("the scan is truncated")
    return scan


def _crop_to(scan: pdfium.PdfImage, page: pdfium.PdfPage) -> float:
    """Crop the page, in memory, and return the scale at which the scan keeps its resolution."""
    placement, (width, height) = _placement(scan), scan.get_px_size()
    a, b, c, d, _, _ = placement.get()
    scale = max(width / math.hypot(a, b), height / math.hypot(c, d))
    ours, theirs, hair = placement.on_rect(0, 0, 1, 1), page.get_bbox(), _HAIR / scale
    left, bottom = (max(ours[n], theirs[n]) - hair for n in (0, 1))
    right, top = (min(ours[n], theirs[n]) + hair for n in (2, 3))
    page.set_mediabox(left, bottom, right, top)
    page.set_cropbox(left, bottom, right, top)
    return float(
        scale * (1 - 2.5 * hair / min(right - left, top - bottom))
    )  # pixels are rounded up
