"""The paper's page segmentation: the bounding box of the largest bright region."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, shrink

MEDIAN_WINDOW = 31  # pixels at full size
_SMALLEST_WINDOW = 5  # any less would leave the text of a large photo standing
LONGEST = 600
"""Pixels: no side of the reduced copy exceeds this."""


@dataclass(frozen=True)
class Segmentation:
    box: tuple[int, int, int, int]
    """Left, top, width and height, in full-size pixels."""
    median: Grey
    """The reduced photo, its text wiped out by the median filter."""
    mask: Grey
    """At the same reduced size: 255 on the page, 0 elsewhere."""

    def crop(self, grey: Grey) -> Grey:
        x, y, width, height = self.box
        return grey[y : y + height, x : x + width]


def segment(grey: Grey, size: tuple[int, int] | None = None) -> Segmentation:
    """Find the page on a reduced copy. An image with no bright region is all page.

    Where `grey` is itself reduced, `size` is the width and height of the photo.
    """
    width, height = size or grey.shape[::-1]
    reduction = 1 << (max(height, width) // LONGEST).bit_length()  # halving is the fast way
    reduced = shrink(grey, max(height, width) // reduction)
    median = cv2.medianBlur(reduced, max(_SMALLEST_WINDOW, MEDIAN_WINDOW // reduction | 1))
    _, bright = cv2.threshold(median, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    count, regions = cv2.connectedComponents(bright)
    largest = (
        1 + np.bincount(np.asarray(regions, np.int32).ravel())[1:].argmax() if count > 1 else 0
    )
    mask = (regions == int(largest)).view(np.uint8) * np.uint8(255)
    x, y, across, down = cv2.boundingRect(mask)
    left, right = _enlarged(x, x + across, mask.shape[1], width)
    top, bottom = _enlarged(y, y + down, mask.shape[0], height)
    return Segmentation((left, top, right - left, bottom - top), median, mask)


def _enlarged(start: int, stop: int, reduced: int, full: int) -> tuple[int, int]:
    return start * full // reduced, math.ceil(stop * full / reduced)
