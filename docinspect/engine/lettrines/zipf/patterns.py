"""An image as a bag of 3x3 patterns of black, grey and white."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.i18n import N_
from docinspect.engine.io.images import Grey

PATTERN_COUNT = 3**9
_ACROSS = np.array([1, 3, 9], np.float32)
_DOWN = _ACROSS**3
_GREYS = np.arange(256)


@dataclass(frozen=True)
class Patterns:
    """The patterns that an image holds, by ascending id, and how often each occurs."""

    ids: np.ndarray
    counts: np.ndarray


def _three_means(grey: Grey) -> tuple[int, int]:
    """The two thresholds that leave the least variance within three classes, found exactly."""
    histogram = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel().astype(float)
    greys = np.flatnonzero(histogram)
    if len(greys) < 3:  # two tones are black and white; one is paper
        return int(greys[-1]), int(greys[-1])
    # The variance is least where the three classes' (sum of greys)² / pixels add up to the most.
    running_counts, running_sums = np.cumsum([histogram[greys], histogram[greys] * greys], axis=1)
    counts, sums = running_counts[:-1], running_sums[:-1]
    dark = sums**2 / counts
    light = (running_sums[-1] - sums) ** 2 / (running_counts[-1] - counts)
    middle_counts = counts - counts[:, None]
    middle = (sums - sums[:, None]) ** 2 / np.maximum(middle_counts, 1)
    totals = np.where(middle_counts > 0, middle + dark[:, None] + light, 0)
    last_dark, last_middle = np.unravel_index(totals.argmax(), totals.shape)
    return int(greys[last_dark + 1]), int(greys[last_middle + 1])


@dataclass(frozen=True)
class Quantisation:
    title: str
    thresholds: Callable[[Grey], tuple[int, int]]
    """The darkest value that counts as grey, and the darkest that counts as white."""


QUANTISATIONS = {
    "means": Quantisation(N_("Fitted to each image (3-means)"), _three_means),
    "thirds": Quantisation(N_("Equal thirds"), lambda grey: (86, 171)),
}


def quantise(grey: Grey, levels: str = "means") -> np.ndarray:
    """Return 0 for black, 1 for grey and 2 for white. `levels` is one of `QUANTISATIONS`."""
    thresholds = QUANTISATIONS[levels].thresholds(grey)
    return cv2.LUT(grey, np.searchsorted(thresholds, _GREYS, side="right").astype(np.uint8))


def pattern_map(grey: Grey, levels: str = "means") -> np.ndarray:
    """The id of every 3x3 window that lies wholly inside the image: its levels, read in base 3."""
    ids = cv2.sepFilter2D(quantise(grey, levels), cv2.CV_16U, _ACROSS, _DOWN)
    return ids[1:-1, 1:-1]


def count_patterns(grey: Grey, levels: str = "means") -> Patterns:
    """Count an image's 3x3 windows by pattern, at the image's own resolution."""
    found = pattern_map(grey, levels)
    if not found.size:
        return Patterns(np.empty(0, np.uint16), np.empty(0, np.uint32))
    counts = cv2.calcHist([found], [0], None, [PATTERN_COUNT], [0, PATTERN_COUNT]).ravel()
    ids = np.flatnonzero(counts > 0)
    return Patterns(ids.astype(np.uint16), counts[ids].astype(np.uint32))


def glyph(pattern: int) -> np.ndarray:
    """A pattern's nine levels."""
    return (pattern // 3 ** np.arange(9) % 3).reshape(3, 3)


def occurrences(grey: Grey, pattern: int, levels: str = "means") -> np.ndarray:
    """Which pixels lie in a window that shows this pattern."""
    centres = np.zeros(grey.shape, np.uint8)
    centres[1:-1, 1:-1] = pattern_map(grey, levels) == pattern
    return cv2.dilate(centres, np.ones((3, 3), np.uint8)).astype(bool)
