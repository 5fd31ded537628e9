"""From a part of the prepared page to its box in the photo, and to words for where it lies."""

import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.captures.legibility.defects import PixelRect
from docinspect.engine.captures.page.outline import SIDES
from docinspect.engine.captures.preparation.geometry import PageGeometry

_NINTHS = (
    ("top-left", "top", "top-right"),
    ("left", "middle", "right"),
    ("bottom-left", "bottom", "bottom-right"),
)
_MIDDLE = 0.38, 0.62  # of the page's side
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def photo_boxes(geometry: PageGeometry, boxes: np.ndarray) -> list[PixelRect]:
    """Where boxes of the prepared page lie in the photo. Each is two (x, y): its first and last."""
    corners = boxes[:, :1] + _CORNERS * (boxes[:, 1:] - boxes[:, :1])
    return boxes_around(geometry.to_photo(corners), geometry.photo_size)


def boxes_around(groups: ArrayLike, photo_size: tuple[int, int]) -> list[PixelRect]:
    """The box around each group of the photo's (x, y), cut down to what the photo shows."""
    points = np.asarray(groups)
    first = points.min(axis=1).round().clip(0, np.subtract(photo_size, 1))
    last = points.max(axis=1).round().clip(first + 1, photo_size)
    boxes = np.hstack([first, last - first]).astype(int).tolist()
    return [(x, y, width, height) for x, y, width, height in boxes]


def place_of(geometry: PageGeometry, centre: np.ndarray) -> str:
    """The key in `defects.PLACES` for an (x, y) of the prepared page."""
    column, row = np.digitize(centre / geometry.size, _MIDDLE)
    return _NINTHS[row][column]


def upright_side(geometry: PageGeometry, side: str) -> str:
    """What one of the photo's `SIDES` is called once the photo is upright."""
    index = SIDES.index(side) + geometry.turn // 90
    return SIDES[(-index if geometry.mirrored else index) % len(SIDES)]
