"""Turn a photo so that its lines of text are level."""

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, shrink

_ANGLES = np.arange(-35, 35.1, 0.5)  # degrees
_DETAIL = 480  # pixels along the photo
_MOST_POINTS = 15_000


def tilt_of(grey: Grey) -> float:
    """The clockwise angle, in degrees, along which the ink falls most sharply into lines."""
    strokes = cv2.morphologyEx(shrink(grey, _DETAIL), cv2.MORPH_BLACKHAT, np.ones((11, 11)))
    rows, columns = np.nonzero(cv2.threshold(strokes, 0, 1, cv2.THRESH_OTSU)[1])
    if not len(rows):
        return 0
    # Points on the pixel grid would always line up best at 0 degrees: move each within its pixel.
    rng = np.random.default_rng(0)
    points = rng.permutation(np.column_stack([columns, rows]))[:_MOST_POINTS]
    x, y = (points + rng.random(points.shape)).T

    def sharpness(radians: float) -> float:
        heights = y * np.cos(radians) - x * np.sin(radians)
        profile = np.bincount(((heights - heights.min()) / 2).astype(int))
        return float(np.square(np.diff(profile)).sum())

    return float(_ANGLES[np.argmax([sharpness(angle) for angle in np.radians(_ANGLES)])])


def levelled(grey: Grey) -> tuple[Grey, np.ndarray]:
    """Return all of the photo, turned level, and the map, 2x3, from there back to its pixels."""
    size = np.array(grey.shape[::-1])
    matrix = cv2.getRotationMatrix2D((size / 2).tolist(), tilt_of(grey), 1)
    turned_size = (np.abs(matrix[:, :2]) @ size).round().astype(int)
    matrix[:, 2] += (turned_size - size) / 2
    level = cv2.warpAffine(grey, matrix, turned_size.tolist(), borderValue=cv2.mean(grey))
    return level, cv2.invertAffineTransform(matrix)
