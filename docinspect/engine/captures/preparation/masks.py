"""Connected parts and neighbourhoods of grids of booleans."""

import cv2
import numpy as np


def parts_of(mask: np.ndarray, connectivity: int = 8) -> np.ndarray:
    """A number for each cell: that of its connected part of the mask, or 0."""
    return cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)[1]


def reached(is_open: np.ndarray, is_source: np.ndarray) -> np.ndarray:
    """The connected parts of `is_open` that hold a source."""
    parts = parts_of(is_open, connectivity=4)
    has_source = np.bincount(parts[is_source], minlength=parts.max() + 1) > 0
    return has_source[parts] & is_open


def grown(mask: np.ndarray, cells: int) -> np.ndarray:
    """The mask, and all within so many cells of it."""
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * cells + 1,) * 2)) > 0
