"""PDF pages as images: the scan that a page wraps, or else a rendering."""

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
from docinspect.engine.language import tr

RENDER_DPI = 300
_POINTS_PER_INCH = 72
_STAMPS = 3  # scanner apps add a line or two of their own to a scan

_pdfium_lock = threading.Lock()  # pdfium allows one call at a time in a process


def count_pages(path: Path, file: BinaryIO) -> int:
    with _document(path, file) as document:
        return len(document)


def read_page(
    path: Path, file: BinaryIO, number: int, check_size: Callable[[tuple[int, int]], None]
) -> Image.Image:
    """Return a page, upright. `check_size` sees every size before anything of it is decoded."""
    with _document(path, file) as document:
        page = document[number - 1]
        objects = list(page.get_objects())
        images = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE]
        for image in images:
            check_size(image.get_px_size())
        scan = max(images, key=_area, default=None)
        if scan and not _is_whole_page(scan, objects, page):
            scan = None
        scale = RENDER_DPI / _POINTS_PER_INCH
        if scan:
            scale = math.sqrt(math.prod(scan.get_px_size()) / _area(scan))
        picture = _extracted(scan, page.get_rotation()) if scan else None
        if picture is None:
            check_size((round(page.get_width() * scale), round(page.get_height() * scale)))
            picture = page.render(scale).to_pil().copy()
        picture.info["dpi"] = (scale * _POINTS_PER_INCH,) * 2
        return picture


def write_pdf(file: BinaryIO, pages: Sequence[tuple[bytes, float]]) -> None:
    """Bind JPEG files, each with its dpi, into a PDF. They are not compressed again."""
    with _pdfium_lock, closing(pdfium.PdfDocument.new()) as document:
        for jpeg, dpi in pages:
            image = pdfium.PdfImage.new(document)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            width, height = (side * _POINTS_PER_INCH / dpi for side in image.get_px_size())
            image.set_matrix(pdfium.PdfMatrix().scale(width, height))
            page = document.new_page(width, height)
            page.insert_obj(image)
            page.gen_content()
            page.close()
        document.save(file)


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
        try:
            yield document
        finally:
            document.close()


def _area(image: pdfium.PdfImage) -> float:
    a, b, c, d, _, _ = image.get_matrix().get()
    return float(abs(a * d - b * c))


def _is_whole_page(
    image: pdfium.PdfImage, objects: list[pdfium.PdfObject], page: pdfium.PdfPage
) -> bool:
    """Whether the page shows little else. A layer of hidden OCR text does not count."""
    others = [
        each
        for each in objects
        if each is not image
        and each.type != raw.FPDF_PAGEOBJ_FORM
        and raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    ]
    rivals = [each for each in others if each.type == raw.FPDF_PAGEOBJ_IMAGE]
    covers = _area(image) / math.prod(page.get_size())
    return (
        image.level == 0
        and len(others) <= _STAMPS
        and covers > (0.5 if others else 0)
        and sum(map(_area, rivals)) < 0.1 * _area(image)
    )


def _extracted(scan: pdfium.PdfImage, rotation: int) -> Image.Image | None:
    """The scan's own pixels, which rendering would resample; None where only rendering is right."""
    a, b, c, d, _, _ = scan.get_matrix().get()
    turn = math.degrees(math.atan2(b, a)) - rotation
    is_stencil = scan.get_metadata().colorspace == raw.FPDF_COLORSPACE_UNKNOWN
    if is_stencil or a * d < b * c or abs(math.remainder(turn, 90)) > 0.01:
        return None
    picture: Image.Image = scan.get_bitmap().to_pil()
    return picture.rotate(round(turn), expand=True)
