"""Which part of a PDF's page to render, and how finely, going by what is drawn on it."""

import math
from collections.abc import Iterable, Iterator
from ctypes import c_float
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from docinspect.engine.io.pdf.sheets import POINTS_PER_INCH

_TEXT_SCALE = 300 / POINTS_PER_INCH  # pixels a point at which OCR reads ordinary type
_FINEST_SCALE = 600 / POINTS_PER_INCH  # a finer picture on a page of text gains nothing
_MOST_PIXELS = 100_000_000  # a poster is rendered more coarsely, rather than refused
_A4_PIXELS = 3508  # its height at 300 dpi; a scan's stated paper size is often wrong
# Of the scale for text. A scan this fine keeps its own pixels, even with text drawn over it.
_FINE_ENOUGH = 0.55
_FEW_SHAPES = 3  # more than a frame or a blacked-out line: perhaps letters drawn as outlines
_MINOR_IMAGE = 0.02  # of the page: a logo's resolution does not decide the page's
_MASK_PROBE = 64  # pixels a side
_STRETCH = 0.005  # as when a scan is fitted to a paper size in whole points
_SLACK = 1  # point by which a mark may overhang a scan and still lie on it
_UNDRAWN_ANNOTATIONS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


class Bounds(NamedTuple):
    """A rectangle in the PDF's points, which are measured upwards."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    def within(self, other: Bounds) -> Bounds:
        """The part of this rectangle that lies in the other."""
        return Bounds(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )

    def widened(self, margin: float) -> Bounds:
        return Bounds(
            self.left - margin, self.bottom - margin, self.right + margin, self.top + margin
        )

    def holds(self, other: Bounds) -> bool:
        return other.within(self.widened(_SLACK)) == other


@dataclass(frozen=True)
class Mark:
    """Something drawn on the page."""

    bounds: Bounds
    is_text: bool = False


@dataclass(frozen=True, kw_only=True)
class ImageMark(Mark):
    image: pdfium.PdfImage
    size: tuple[int, int]
    scale: float
    """Its pixels to a point."""


class PageContents:
    """What is drawn on a page. Its largest image is called its *scan*."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._paper = Bounds(*page.get_bbox())
        count = raw.FPDFPage_CountObjects(page)
        drawn = (raw.FPDFPage_GetObject(page, index) for index in range(count))
        self._marks = [*self._visible(drawn, pdfium.PdfMatrix()), *self._annotations()]
        self.images = [mark for mark in self._marks if isinstance(mark, ImageMark)]
        self._scan = max(self.images, key=lambda image: image.bounds.area, default=None)

    def framing(self, *, scan_is_opaque: bool) -> tuple[Bounds, tuple[int, int]]:
        """The part of the page that shows something, and its upright size in pixels."""
        bounds, scale = self._bounds_and_scale(scan_is_opaque)
        sides = [bounds.width * scale, bounds.height * scale]
        if self._page.get_rotation() % 180:
            sides.reverse()
        width, height = (self._snapped(side) for side in sides)
        return bounds, (width, height)

    def _snapped(self, side: float) -> int:
        """Round a side. One close to the scan's own becomes that, since resampling would blur."""
        nearest = min(self._scan.size if self._scan else [0], key=lambda own: abs(own - side))
        return nearest if abs(nearest - side) < _STRETCH * side else max(round(side), 1)

    def _bounds_and_scale(self, scan_is_opaque: bool) -> tuple[Bounds, float]:
        scan, paper = self._scan, self._paper
        others = self._beside_scan(scan_is_opaque)
        finest = max(
            (each.scale for each in self.images if each.bounds.area > _MINOR_IMAGE * paper.area),
            default=0,
        )
        if scan is None or (others and scan.bounds.area < paper.area / 2):
            scale = min(max(finest, _TEXT_SCALE), _FINEST_SCALE)
            return paper, min(scale, math.sqrt(_MOST_PIXELS / paper.area))

        bounds = scan.bounds if all(scan.bounds.holds(each.bounds) for each in others) else paper
        scale = max(scan.scale, min(finest, math.sqrt(_MOST_PIXELS / bounds.area)))
        for_text = min(_TEXT_SCALE, _A4_PIXELS / max(bounds.width, bounds.height))
        # A scan that is not opaque has a mask, which may hold its text at a finer resolution.
        has_text = (
            not scan_is_opaque or len(others) > _FEW_SHAPES or any(each.is_text for each in others)
        )
        return bounds, for_text if has_text and scale < _FINE_ENOUGH * for_text else scale

    def scan_is_opaque(self) -> bool:
        """Find out by drawing the largest image very small. The page keeps it decoded."""
        if self._scan is None:
            return True
        alone = len(self._marks) == 1
        if alone and max(self._scan.size) >= _FINE_ENOUGH * _A4_PIXELS:
            return True  # the answer would change nothing
        image = self._scan.image
        placement = image.get_matrix()
        image.set_matrix(pdfium.PdfMatrix().scale(_MASK_PROBE, _MASK_PROBE))
        try:
            bitmap = image.get_bitmap(render=True, scale_to_original=False)
            return bool(bitmap.to_numpy()[1:-1, 1:-1, 3].min() == 255)
        finally:
            image.set_matrix(placement)

    def check_whole(self) -> None:
        """Raise EOFError if the scan is a JPEG cut short: pdfium would fill it in with grey."""
        if self._scan is None or self._scan.image.get_filters() != ["DCTDecode"]:
            return
        jpeg, place = bytes(self._scan.image.get_data()), 2
        while jpeg[place : place + 1] == b"\xff" and jpeg[place + 1 : place + 2] != b"\xda":
            place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])  # a header may hold a preview
        if jpeg.rfind(b"\xff\xd9", place) < 0:
            raise EOFError("the scan is truncated")

    def _beside_scan(self, scan_is_opaque: bool) -> list[Mark]:
        """All that shows apart from the scan, which hides what was drawn beneath it."""
        if self._scan is None:
            return self._marks
        place = self._marks.index(self._scan)
        beneath = self._marks[:place]
        if scan_is_opaque:
            beneath = [each for each in beneath if not self._scan.bounds.holds(each.bounds)]
        return beneath + self._marks[place + 1 :]

    def _visible(self, objects: Iterable[Any], to_page: pdfium.PdfMatrix) -> Iterator[Mark]:
        """Uses pdfium's own calls, as a layer of OCR text may be thousands of objects."""
        for each in objects:
            kind = raw.FPDFPageObj_GetType(each)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                count = raw.FPDFFormObj_CountObjects(each)
                members = [raw.FPDFFormObj_GetObject(each, index) for index in range(count)]
                yield from self._visible(members, _matrix(each).multiply(to_page))
            elif raw.FPDFTextObj_GetTextRenderMode(each) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                yield from self._marks_of(each, kind, to_page)

    def _marks_of(self, drawn: Any, kind: int, to_page: pdfium.PdfMatrix) -> Iterator[Mark]:
        """Yield nothing for an object that lies off the paper."""
        sides = [c_float() for _ in Bounds._fields]
        raw.FPDFPageObj_GetBounds(drawn, *sides)
        bounds = Bounds(*to_page.on_rect(*(side.value for side in sides))).within(self._paper)
        if not bounds.area:
            return
        if kind != raw.FPDF_PAGEOBJ_IMAGE:
            yield Mark(bounds, is_text=kind == raw.FPDF_PAGEOBJ_TEXT)
            return
        image = pdfium.PdfObject(drawn, page=self._page, pdf=self._page.pdf)
        a, b, c, d, _, _ = _matrix(drawn).multiply(to_page).get()
        width, height = size = image.get_px_size()
        if a * d != b * c:
            scale = max(width / math.hypot(a, b), height / math.hypot(c, d))
            yield ImageMark(bounds, image=image, size=size, scale=scale)

    def _annotations(self) -> Iterator[Mark]:
        """Notes, stamps and the fields of a form."""
        for index in range(raw.FPDFPage_GetAnnotCount(self._page)):
            annotation, place = raw.FPDFPage_GetAnnot(self._page, index), raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, place)
            is_drawn = raw.FPDFAnnot_GetSubtype(annotation) not in _UNDRAWN_ANNOTATIONS
            is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
            raw.FPDFPage_CloseAnnot(annotation)
            left, right = sorted((place.left, place.right))
            bottom, top = sorted((place.bottom, place.top))
            bounds = Bounds(left, bottom, right, top).within(self._paper)
            if is_drawn and not is_hidden and bounds.area:
                yield Mark(bounds, is_text=True)


def _matrix(drawn: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawn, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)
