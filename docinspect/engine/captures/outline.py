"""Where the page lies in a capture, as four corners, and the page seen square-on."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.images import Grey, Pixels, shrink

SIDES = ("top", "right", "bottom", "left")

_USUAL_FOCAL_LENGTH = 0.7  # of the frame's diagonal: a phone's main camera


@dataclass(frozen=True)
class Outline:
    corners: tuple[tuple[float, float], ...]
    """Four (x, y) in pixels of the upright image, clockwise from the top left."""
    found: bool
    """False where the page fills the frame or none was seen: the corners are the frame's."""
    cut_sides: tuple[str, ...] = ()
    """The frame's `SIDES` that the page runs past, while other edges of it are seen."""


def whole_frame(size: tuple[int, int]) -> Outline:
    width, height = map(float, size)
    return Outline(((0.0, 0.0), (width, 0.0), (width, height), (0.0, height)), found=False)


def outline_at(corners: ArrayLike, size: tuple[int, int]) -> Outline:
    """Make sense of four corners in any order. Those that enclose nothing give the whole frame."""
    points = np.clip(np.nan_to_num(np.asarray(corners, np.float32)), 0, size).astype(np.float32)
    hull = cv2.convexHull(points)[:, 0]
    if cv2.contourArea(hull) < 16:
        return whole_frame(size)
    if len(hull) < 4:
        hull = cv2.boxPoints(cv2.minAreaRect(hull))
    hull = np.roll(hull, -np.argmin(hull.sum(axis=1)), axis=0)
    return Outline(tuple((float(x), float(y)) for x, y in hull), found=True)


def find_outline(grey: Grey) -> Outline:
    size = grey.shape[1], grey.shape[0]
    small = cv2.medianBlur(shrink(grey, 256), 5)
    _, bright = cv2.threshold(small, 0, 255, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hull = cv2.convexHull(max(contours, key=cv2.contourArea)) if contours else None
    if hull is None or len(hull) < 4 or not 0.1 < cv2.contourArea(hull) / small.size < 0.9:
        return whole_frame(size)
    return outline_at(cv2.approxPolyN(hull, 4).reshape(4, 2) * size / small.shape[::-1], size)


def rectify(pixels: Pixels, corners: ArrayLike) -> Pixels:
    """The page seen square-on, at its own resolution and in its true proportions."""
    quad = np.asarray(corners, np.float32)
    size = pixels.shape[1], pixels.shape[0]
    if np.array_equal(quad, whole_frame(size).corners):
        return pixels
    square = np.array(whole_frame((1, 1)).corners, np.float32)
    rays = cv2.getPerspectiveTransform(square, (quad - np.divide(size, 2)).astype(np.float32))
    rays[2] *= _USUAL_FOCAL_LENGTH * np.hypot(*size)
    sides = np.linalg.norm(rays[:, :2], axis=0)
    page = np.maximum(1, np.round(sides * np.sqrt(cv2.contourArea(quad) / sides.prod())))
    warp = cv2.getPerspectiveTransform(quad - 0.5, (square * page - 0.5).astype(np.float32))
    return cv2.warpPerspective(
        pixels, warp, (int(page[0]), int(page[1])), borderMode=cv2.BORDER_REPLICATE
    )
