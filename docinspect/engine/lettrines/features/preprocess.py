"""Bring any scan to one size and contrast, so that paper, margins and resolution do not count."""

import math

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, shrink

SIDE = 256
"""Thumbnails have about the area of this square."""
FRAME = 224
"""Likewise, the pictures that the network sees."""

_LONGEST = 4 * SIDE
STRIDE = 16
"""The side of the cells that the network describes."""
_LEAST_CONTRAST = 24  # grey levels; anything fainter is the grain of blank paper
_STRAY_INK = 0.002  # the share of the ink that trimming may cut from each side
_MOST_WITHIN_SURROUND = 0.7  # of the area; a thinner dark rim is the block's own frame


def reduce(pixels: Pixels) -> Pixels:
    """Make a thumbnail. It goes by area, so that long headpieces keep detail. Never enlarges."""
    short, long = sorted(pixels.shape[:2])
    return shrink(pixels, min(_LONGEST, round(SIDE * math.sqrt(long / short))))


def stretch(grey: Grey) -> Grey:
    """Make the ink black and the paper white."""
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel()
    ink, paper = _quantiles(counts, 0.01, 0.95)
    contrast = max(paper - ink, _LEAST_CONTRAST)
    levels = 255 + (np.arange(256) - paper) * 255 / contrast
    return cv2.LUT(grey, levels.clip(0, 255).astype(np.uint8))


def ink_box(grey: Grey) -> tuple[slice, slice]:
    """Return the rows and columns inside the blank margins, and inside any dark surround."""
    ink = cv2.compare(stretch(grey), 128, cv2.CMP_LT)  # type: ignore[call-overload]
    if ink[[0, -1]].all() and ink[:, [0, -1]].all():
        rows, columns = _extent(~ink)
        if (paper := grey[rows, columns]).size < _MOST_WITHIN_SURROUND * grey.size:
            down, across = ink_box(paper)
            return _moved(down, rows.start), _moved(across, columns.start)
    return _extent(ink)


def trimmed(grey: Grey) -> Grey:
    """Black ink on white paper, with no margin."""
    return stretch(grey[ink_box(grey)])


def resized(grey: Grey, width: float, height: float) -> Grey:
    """Resize without moiré, and several times faster than by `INTER_AREA` alone."""
    size = max(1, round(width)), max(1, round(height))
    if grey.shape[0] < 1.2 * size[1] and grey.shape[1] < 1.2 * size[0]:
        return cv2.resize(grey, size)
    while grey.shape[0] > 4 * size[1] and grey.shape[1] > 4 * size[0]:
        grey = cv2.pyrDown(grey)
    doubled = cv2.resize(grey, (2 * size[0], 2 * size[1]))
    return cv2.resize(doubled, size, interpolation=cv2.INTER_AREA)  # halving has a fast path


def frame(grey: Grey, side: int = FRAME) -> Grey:
    """Trim, stretch and resize a picture to about the area of a square, keeping its shape."""
    grey = trimmed(grey)
    height, width = grey.shape
    elongation = np.clip(math.sqrt(width / height), 0.25, 4)
    columns, rows = (STRIDE * round(side / STRIDE * each) for each in (elongation, 1 / elongation))
    much_larger = grey.size > 1.5 * rows * columns
    return cv2.resize(
        grey, (columns, rows), interpolation=cv2.INTER_AREA if much_larger else cv2.INTER_CUBIC
    )


def signal(pictures: Grey) -> np.ndarray:
    """Scale framed pictures as the network takes them: ink is -2 and paper is 2."""
    return pictures * np.float32(4 / 255) - np.float32(2)


def _quantiles(counts: np.ndarray, low: float, high: float) -> list[int]:
    running = counts.cumsum()
    return np.searchsorted(running, [low * running[-1], high * running[-1]]).tolist()


def _extent(mask: np.ndarray) -> tuple[slice, slice]:
    """The rows and columns that hold all but the stray pixels of a mask; all, if it is empty."""
    if not cv2.hasNonZero(mask):
        return slice(0, mask.shape[0]), slice(0, mask.shape[1])
    sums = (cv2.reduce(mask, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() for axis in (1, 0))
    (top, bottom), (left, right) = (_quantiles(each, _STRAY_INK, 1 - _STRAY_INK) for each in sums)
    return slice(top, bottom + 1), slice(left, right + 1)


def _moved(span: slice, by: int) -> slice:
    return slice(span.start + by, span.stop + by)
