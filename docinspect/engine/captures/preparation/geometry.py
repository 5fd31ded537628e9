"""How a page lies in a photo: all that is needed to make it upright and flat."""

import base64
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

_STEPS = 1 << 14  # a node is stored to within this part of the photo's side
_NEWTON_STEPS = 8
_MOST_REMAPPED = 32_000  # points in one call: OpenCV's limit


@dataclass(frozen=True)
class PageGeometry:
    """Plain values only, so that it can be stored as JSON. Sizes are width and height in pixels."""

    photo_size: tuple[int, int]
    size: tuple[int, int]
    """Of the prepared page."""
    mesh: str
    """The packed `nodes`."""
    turn: int = 0
    """The clockwise degrees that set the photo upright: 0, 90, 180 or 270."""
    mirrored: bool = False
    """Whether the photo must also be flipped from left to right, after the turn."""
    type_size: float | None = None
    """The usual em in pixels of the photo, or None where no text was seen."""
    scale: float = 1
    """Pixels of the prepared page for each pixel of the photo."""
    is_scan: bool = False
    """Whether the page is the whole photo, which is left as it lies but for its turn."""
    bending: float = 0
    """How far the lines were from level at the last look, in degrees."""
    other_text: tuple[int, int, int, int] | None = None
    """The x, y, width and height in the photo of text on a second sheet. The page includes it."""

    @property
    def nodes(self) -> np.ndarray:
        """The photo's (x, y) under an even grid that spans the page, as (rows, columns, 2)."""
        return _unpack_mesh(self.mesh) * self.photo_size

    def to_photo(self, points: ArrayLike) -> np.ndarray:
        """Where points of the prepared page lie in the photo. The last axis is (x, y)."""
        nodes = self.nodes
        squares = np.subtract(nodes.shape[1::-1], 1)
        return interpolate(nodes, np.divide(points, self.size) * squares)

    def to_page(self, points: ArrayLike) -> np.ndarray:
        """Where points of the photo lie on the prepared page. Those off it go to its edge."""
        corners = np.multiply([(0, 0), (1, 0), (0, 1), (1, 1)], self.size)
        seen = self.to_photo(corners)
        inverse, *_ = np.linalg.lstsq(seen - seen.mean(axis=0), corners - corners.mean(axis=0))
        places = np.zeros(np.shape(points)) + corners.mean(axis=0)
        for _ in range(_NEWTON_STEPS):
            places = np.clip(places + (points - self.to_photo(places)) @ inverse, 0, self.size)
        return places

    def steps_at(self, points: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """The two moves in the photo that go so far along the page's x and y, at each point.

        `points` is (n, 2) and `lengths` (n, 1), in pixels of the page. The result is (n, 2, 2).
        """
        reaches = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])[:, None] * lengths / 2
        inside = np.clip(points, lengths / 2, self.size - lengths / 2)
        left, right, top, bottom = self.to_photo(inside + reaches)
        return np.stack([right - left, bottom - top], axis=1)

    def turned(self, turn: int) -> PageGeometry:
        """The same page, had `turn` been found as the clockwise degrees that set it upright."""
        quarters = (turn - self.turn) // 90 % 4
        if not quarters:
            return self
        nodes = np.rot90(self.nodes, quarters if self.mirrored else -quarters)
        size = self.size[::-1] if quarters % 2 else self.size
        return replace(self, turn=turn % 360, size=size, mesh=pack_mesh(nodes, self.photo_size))

    def dpi(self, photo_dpi: float | None) -> float | None:
        """The resolution of the prepared page, where that of the scan is known."""
        return photo_dpi * self.scale if photo_dpi else None


def whole_photo(size: tuple[int, int]) -> PageGeometry:
    """The geometry that leaves a photo of this width and height as it is."""
    return PageGeometry(size, size, pack_mesh(even_grid((0, 0), size, (2, 2)), size))


def pack_mesh(nodes: np.ndarray, photo_size: tuple[int, int]) -> str:
    """Make `PageGeometry.mesh`. A batch holds thousands of meshes, so each must be small.

    The differences between neighbours, taken down and then across, are tiny and compress well.
    """
    steps = (nodes / photo_size * _STEPS).round()
    differences = np.diff(np.diff(steps, axis=0, prepend=0), axis=1, prepend=0)
    numbers = np.concatenate([nodes.shape[:2], differences.ravel()]).astype("<i4")
    return base64.b64encode(zlib.compress(numbers.tobytes(), 4)).decode()


@lru_cache(maxsize=32)
def _unpack_mesh(mesh: str) -> np.ndarray:
    """The nodes, in shares of the photo's width and height."""
    numbers = np.frombuffer(zlib.decompress(base64.b64decode(mesh)), "<i4")
    differences = numbers[2:].reshape(*numbers[:2], 2)
    return differences.cumsum(axis=0).cumsum(axis=1) / _STEPS


def even_grid(first: ArrayLike, last: ArrayLike, counts: ArrayLike) -> np.ndarray:
    """Points from corner to corner, as (rows, columns, 2). All arguments are in (x, y) order."""
    ranges = zip(np.asarray(first), np.asarray(last), np.asarray(counts), strict=True)
    return np.dstack(np.meshgrid(*(np.linspace(start, stop, n) for start, stop, n in ranges)))


def interpolate(grid: np.ndarray, places: np.ndarray) -> np.ndarray:
    """A grid's (x, y) values at fractional (column, row) places. Its edges repeat outward."""
    points = places.reshape(1, -1, 2).astype(np.float32)
    planes = np.zeros((*grid.shape[:2], 3), np.float32)  # with two, OpenCV would round the places
    planes[..., :2] = grid
    values = np.empty((*points.shape[:2], 3), np.float32)
    for start in range(0, points.shape[1], _MOST_REMAPPED):
        part = np.s_[:, start : start + _MOST_REMAPPED]
        cv2.remap(planes, points[part], None, cv2.INTER_LINEAR, values[part], cv2.BORDER_REPLICATE)
    return values[..., :2].astype(float).reshape(places.shape)
