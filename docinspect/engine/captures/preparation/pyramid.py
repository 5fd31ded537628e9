"""A photo with its reduced copies, and resampling it through a grid of points."""

from functools import cache, cached_property
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.io.images import (
    SIDEWAYS,
    Pixels,
    read_as_stored,
    to_grey,
    unpadded,
    upright,
)

_STRIP = 128  # rows resampled at a time, so that their map stays in the processor's cache
_MOST_SKIPPED = 1.5  # source pixels for each pixel made: more would alias, and fewer would blur


class Pyramid:
    """A photo, in grey or RGB, and its halvings. Each is made when it is first needed."""

    def __init__(self, pixels: Pixels, orientation: int = 1) -> None:
        """The pixels may be as they were stored: only the copies that are used are set upright."""
        self._stored = {1: np.ascontiguousarray(pixels)}
        self._upright: dict[int, Pixels] = {}
        self._orientation = orientation
        height, width = pixels.shape[:2]
        self.size = (height, width) if orientation in SIDEWAYS else (width, height)

    @classmethod
    def read(cls, path: Path, page: int = 1) -> Pyramid:
        _keep_freed_memory()
        picture = read_as_stored(path, page)
        return cls(picture.pixels, picture.orientation)

    @property
    def grey(self) -> Pyramid:
        return self if self._stored[1].ndim == 2 else self._grey_copy

    @cached_property
    def _grey_copy(self) -> Pyramid:
        return Pyramid(upright(to_grey(self._stored[1]), self._orientation))

    @property
    def pixels(self) -> Pixels:
        """The photo at its full size."""
        return self.level(1)[0]

    def level(self, step: float) -> tuple[Pixels, int]:
        """The copy to sample once in `step` pixels of the photo, and how much it is reduced."""
        copy, reduction = self._padded_level(step)
        return unpadded(copy), reduction

    def _padded_level(self, step: float) -> tuple[np.ndarray, int]:
        """The same with any fourth channel kept, as OpenCV resamples four faster than three."""
        reduction = 1
        while step / reduction > _MOST_SKIPPED and min(self.size) >= 2 * reduction:
            if 2 * reduction not in self._stored:
                self._stored[2 * reduction] = _halved(self._stored[reduction])
            reduction *= 2
        if reduction not in self._upright:
            self._upright[reduction] = upright(self._stored[reduction], self._orientation)
        return self._upright[reduction], reduction

    def sample(self, nodes: np.ndarray, size: tuple[int, int], *, sharp: bool = False) -> Pixels:
        """A picture of this width and height, spanned by an even grid of the photo's (x, y).

        `sharp` takes the slower, cubic interpolation. The photo's edges repeat outward.
        """
        width, height = size
        across = _mean_length(nodes[:, -1] - nodes[:, 0]) / width
        down = _mean_length(nodes[-1] - nodes[0]) / height
        source, reduction = self._padded_level((across * down) ** 0.5)
        places = (nodes / reduction - 0.5).astype(np.float32)
        rows = places.transpose(2, 0, 1) @ _blends(nodes.shape[1], width).T
        row_blends = _blends(len(nodes), height)
        method = cv2.INTER_CUBIC if sharp else cv2.INTER_LINEAR
        picture = np.empty((height, width, *source.shape[2:]), np.uint8)
        for top in range(0, height, _STRIP):
            strip = np.s_[top : top + _STRIP]
            used = row_blends[strip].any(axis=0)
            x, y = row_blends[strip, used] @ rows[:, used]
            cv2.remap(source, x, y, method, picture[strip], cv2.BORDER_REPLICATE)
        return unpadded(picture)

    def tiles(self, centres: np.ndarray, steps: np.ndarray, side: int) -> np.ndarray:
        """Squares of `side` pixels, one around each of the photo's (x, y) in `centres`.

        For each, `steps` has the two moves in the photo that go one pixel along its x and its y.
        """
        channels = self._stored[1].shape[2:]
        tiles = np.empty((len(centres), side, side, *channels), np.uint8)
        origins = centres - steps.sum(axis=1) * (side - 1) / 2
        strides = np.sqrt(np.abs(np.linalg.det(steps)))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        for tile, origin, axes, stride in zip(tiles, origins, steps, strides, strict=True):
            source, reduction = self._padded_level(stride)
            matrix = np.column_stack([axes.T / reduction, origin / reduction - 0.5])
            cv2.warpAffine(source, matrix, (side, side), tile, flags, cv2.BORDER_REPLICATE)
        return np.ascontiguousarray(tiles[..., :3]) if channels else tiles


def is_beyond_photo(shares: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """Which pixels of a picture lie off the photo. Its nodes are in shares of the photo's sides."""
    side = 512
    # A black photo in a white frame, sampled like the real one, shows where that one ends.
    frame = Pyramid(np.pad(np.zeros((side, side), np.uint8), 1, constant_values=255))
    sampled = frame.sample(shares * side + 1, (min(side, size[0]), min(side, size[1])))
    return cv2.resize(sampled, size) > 127


@cache
def _keep_freed_memory() -> None:
    """Have the allocator keep one photo's memory for the next, which saves a tenth of the time.

    glibc gives free memory back to the system once it exceeds twice the largest block ever freed,
    of up to 32 MiB. Every page of it then faults again. Other allocators are not affected.
    """
    np.empty(31 << 20, np.uint8)


def _mean_length(vectors: np.ndarray) -> float:
    lengths = np.linalg.norm(vectors, axis=-1)
    return float(lengths.mean())


def _halved(pixels: Pixels) -> Pixels:
    even = pixels[: pixels.shape[0] & ~1, : pixels.shape[1] & ~1]
    return cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA)


def _blends(nodes: int, pixels: int) -> np.ndarray:
    """For each pixel of a row, the share in it of each of the nodes that span the row."""
    centres = (np.arange(pixels, dtype=np.float32) + 0.5) * ((nodes - 1) / pixels)
    return np.maximum(0, 1 - np.abs(centres[:, None] - np.arange(nodes, dtype=np.float32)))
