"""Text, or a page, that runs off the photo."""

from collections.abc import Iterator

import cv2
import numpy as np

from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.captures.legibility.evidence import Evidence
from docinspect.engine.captures.legibility.places import boxes_around, upright_side
from docinspect.engine.captures.page.outline import SIDES, Outline
from docinspect.engine.captures.preparation.extent import is_within
from docinspect.engine.io.images import Grey

_CUT_STROKES = 5  # fewer would take specks and the ends of rules for text
_LINE_GAP = 0.4  # of the type's size: where the page runs on, text this near the edge does too
_DESK_CONTRAST = 2.5  # an edge so much darker or brighter than the paper is a patterned desk
_UNFILLED = 128  # the grey that a JPEG decoder leaves where it has no data
_STRIP = 1 / 25  # of the photo: how wide an edge is marked


def cut_off(grey: Grey, outline: Outline, evidence: Evidence) -> Iterator[Finding]:
    """The `text-cut-off` and `page-cut-off` findings of a photo, if it has them."""
    height, width = grey.shape
    reach = min(width, height) * _STRIP
    strips = {
        "top": [(0, 0), (width, reach)],
        "right": [(width - reach, 0), (width, height)],
        "bottom": [(0, height - reach), (width, height)],
        "left": [(0, 0), (reach, height)],
    }
    through_text = tuple(
        side
        for side in SIDES
        if _strokes_at(grey, outline, evidence, side) >= _CUT_STROKES or _is_unfilled(grey, side)
    )
    through_page = outline.cut_sides or (through_text if outline.found else ())
    for defect, sides in (("text-cut-off", through_text), ("page-cut-off", through_page)):
        if sides:
            corners = [corner for side in sides for corner in strips[side]]
            (box,) = boxes_around([corners], (width, height))
            names = {upright_side(evidence.geometry, side) for side in sides}
            yield Finding(defect, box, tuple(sorted(names, key=SIDES.index)))


def _from_side(grey: Grey, side: str) -> Grey:
    """A view of the photo whose first row lies along this side."""
    rows = grey.T if side in ("left", "right") else grey
    return rows if side in ("top", "left") else rows[::-1]


def _is_unfilled(grey: Grey, side: str) -> bool:
    """A JPEG that was cut and then closed properly decodes, and ends in pure grey."""
    rows = _from_side(grey, side)
    return bool((rows[0] == _UNFILLED).all() and not (rows[-1] == _UNFILLED).all())


def _strokes_at(grey: Grey, outline: Outline, evidence: Evidence, side: str) -> int:
    """How many strokes of the page's text meet one side of the photo."""
    found, scale = evidence.found, evidence.geometry.scale
    rows, cell = _from_side(grey, side), float(found.cell.mean()) / scale
    is_text = found.is_text & is_within(outline, found.in_photo)
    x, y = found.in_photo[is_text].T
    along, depth = (y, x) if side in ("left", "right") else (x, y)
    is_near = (depth if side in ("top", "left") else len(rows) - depth) < cell
    if not is_near.any():
        return 0
    type_size = max(3, round(float(np.median(found.size[is_text][is_near])) / scale))
    has_text = np.zeros(rows.shape[1], bool)
    for middle in along[is_near]:
        has_text[max(0, round(middle - cell / 2)) : round(middle + cell / 2) + 1] = True
    band = cv2.blur(np.ascontiguousarray(rows[: 2 * type_size]), (type_size // 10 + 1,) * 2)
    band = np.ascontiguousarray(band[:, has_text])
    paper = np.median(evidence.tiles.pixels[:, ::4, ::4]) + 1
    if not 1 / _DESK_CONTRAST < (np.median(band[: type_size // 2]) + 1) / paper < _DESK_CONTRAST:
        return 0
    if band.mean() > np.median(band):  # light text on dark
        band = cv2.bitwise_not(band)
    ink = cv2.morphologyEx(band, cv2.MORPH_BLACKHAT, np.ones((1, type_size | 1), np.uint8))
    gap = _LINE_GAP if side in outline.cut_sides else 0
    at_edge = ink[: 1 + round(gap * type_size)].max(axis=0)
    is_inked = at_edge > max(6, 0.5 * np.quantile(ink, 0.98))
    return int(np.count_nonzero(is_inked[1:] & ~is_inked[:-1]))
