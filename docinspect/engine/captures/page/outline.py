"""Where the page lies in a capture, as four corners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.captures.page import quadrilaterals
from docinspect.engine.captures.page.page_net import SIDE, page_maps
from docinspect.engine.io.images import Grey, Pixels, to_grey

SIDES = ("top", "right", "bottom", "left")

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_DETAIL = 4  # edges are sought on a copy this many times larger than the network's
_SMALLEST_IMAGE = 32  # pixels a side
_PAGE_SHARES = (0.02, 0.94)  # of the frame: less is no page, and more fills it
_LEAST_AGREEMENT = 0.55  # the IoU of the four sides with the network's map
_OVERHANG = 0.5  # of the frame: how far beyond it a corner may lie
_HAIR = 0.015  # of the frame: a distance too small to matter
_FLAP = 0.06  # of the frame: how far past a fold, mistaken for an edge, text is still the page's
_SPECK = 16  # the longest border, in the network's pixels, of what is too small to be a word
_CAPTION_SHARE = 0.003  # of the frame: about the area of half a line of text
_CUT_SHARE = 0.15  # of a side of the frame: a page that covers less has only lost a tip


@dataclass(frozen=True)
class Outline:
    corners: tuple[tuple[float, float], ...]
    """Four (x, y) in pixels of the upright image, clockwise from the top left. A corner of the
    page that the frame cuts off lies outside the image."""
    found: bool
    """False where the page fills the frame or none was seen: the corners are the frame's."""
    cut_sides: tuple[str, ...] = ()
    """The frame's `SIDES` that the page runs past, while other edges of it are seen."""


def whole_frame(size: tuple[int, int]) -> Outline:
    return Outline(_plain(_SQUARE * size), found=False)


def find_outline(pixels: Pixels) -> Outline:
    """Outline the page. In doubt, give the whole frame, which cuts nothing off."""
    size = pixels.shape[1], pixels.shape[0]
    if min(size) < _SMALLEST_IMAGE:
        return whole_frame(size)
    detail = to_grey(cv2.resize(pixels, (SIDE * _DETAIL,) * 2))
    page, text = page_maps(detail)
    corners = _page_corners(detail, page, text > 0.5)
    if corners is None:
        return whole_frame(size)
    return Outline(_clockwise(corners * size), found=True, cut_sides=_cut_sides(page))


def is_convex(corners: ArrayLike) -> bool:
    return cv2.isContourConvex(np.asarray(corners, np.float32))


def outline_at(corners: ArrayLike, size: tuple[int, int]) -> Outline:
    """Make sense of four corners in any order. Those that enclose nothing give the whole frame."""
    points = np.nan_to_num(np.asarray(corners, float))
    points = points.clip(np.multiply(size, -_OVERHANG), np.multiply(size, 1 + _OVERHANG))
    hull = cv2.convexHull(points.astype(np.float32))[:, 0]
    if len(hull) < 3 or quadrilaterals.shared_area(hull, _SQUARE * size) < 16:
        return whole_frame(size)
    if len(hull) < 4:
        hull = cv2.boxPoints(cv2.minAreaRect(hull))
    return Outline(_clockwise(hull), found=True)


def _page_corners(detail: Grey, page: np.ndarray, is_text: np.ndarray) -> np.ndarray | None:
    """The page's corners, as shares of the frame's width and height."""
    corners = quadrilaterals.fitted(_main_parts(page > 0.5), detail)
    if corners is None:
        return None
    inside = cv2.fillConvexPoly(np.zeros(page.shape, np.uint8), (corners * SIDE).astype(int), 1)
    agreement = np.minimum(inside, page).sum() / np.maximum(inside, page).sum()
    if agreement < max(_LEAST_AGREEMENT, inside.mean() + 0.05):
        return None  # it is not shaped like a page, or cropping would gain less than it risks
    if _is_upright(corners) and np.mean(is_text & (inside == 0)) > _CAPTION_SHARE:
        return None  # a table or a picture within a scan
    corners = quadrilaterals.enclosing(corners, _own_text(is_text, inside))
    framed = corners.clip(0, 1)
    corners = np.where(np.abs(corners - framed) < _HAIR, framed, corners)
    least, most = _PAGE_SHARES
    return corners if least < quadrilaterals.shared_area(corners, _SQUARE) < most else None


def _contours(mask: np.ndarray) -> Sequence[np.ndarray]:
    return cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]


def _points(contours: Iterable[np.ndarray]) -> np.ndarray:
    """The centres of the contours' pixels, as shares of the frame."""
    return (np.concatenate([np.empty((0, 1, 2)), *contours])[:, 0] + 0.5) / SIDE


def _main_parts(is_page: np.ndarray) -> np.ndarray:
    """The border of every large part, since a cable or a dark band can split a page."""
    contours = _contours(is_page)
    largest = max(map(cv2.contourArea, contours), default=0)
    return _points(each for each in contours if cv2.contourArea(each) > largest / 4)


def _own_text(is_text: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """The border of every block of text that lies mostly on the page, or on a flap beside it."""
    near = cv2.dilate(inside, np.ones((2 * round(_FLAP * SIDE) + 1,) * 2, np.uint8))
    blocks = (each for each in _contours(is_text) if len(each) > _SPECK)
    return _points(each for each in blocks if near[each[:, 0, 1], each[:, 0, 0]].mean() > 0.7)


def _is_upright(corners: np.ndarray) -> bool:
    """Whether the sides run along the frame's, as those of a hand-held photo seldom do."""
    sides = np.abs(np.roll(corners, -1, axis=0) - corners)
    return bool(sides.min(axis=1).max() < _HAIR)


def _cut_sides(page: np.ndarray) -> tuple[str, ...]:
    rims = dict(zip(SIDES, (page[0], page[:, -1], page[-1], page[:, 0]), strict=True))
    return tuple(side for side, rim in rims.items() if np.mean(rim > 0.9) > _CUT_SHARE)


def _clockwise(corners: np.ndarray) -> tuple[tuple[float, float], ...]:
    """Start a clockwise quadrilateral with the side that points most nearly to the right."""
    across, down = (np.roll(corners, -1, axis=0) - corners).T
    return _plain(np.roll(corners, -np.abs(np.arctan2(down, across)).argmin(), axis=0))


def _plain(corners: np.ndarray) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), float(y)) for x, y in corners)
