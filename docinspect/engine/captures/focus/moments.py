"""Means and variances of filtered images, gathered tile by tile so that memory stays small."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from docinspect.engine.io.images import Grey

TILE = (128, 768)  # a few float32 copies fit a core's own cache


@dataclass(frozen=True)
class Moments:
    """Of no values at all, the mean and the variance are 0."""

    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: np.ndarray) -> Moments:
        if not values.size:
            return cls()
        return cls(values.size, cv2.sumElems(values)[0], cv2.norm(values, cv2.NORM_L2SQR))

    def __add__(self, other: Moments) -> Moments:
        return Moments(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    @property
    def mean(self) -> float:
        return ratio(self.total, self.count)

    @property
    def mean_square(self) -> float:
        return ratio(self.squares, self.count)

    @property
    def variance(self) -> float:
        return max(0.0, self.mean_square - self.mean**2)


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0


def tiled_moments(
    grey: Grey,
    respond: Callable[[Grey], Sequence[np.ndarray]],
    reach: int,
    tile: tuple[int, int] = TILE,
) -> list[Moments]:
    """The moments of each array in `respond(grey)`, without ever making those arrays whole.

    The arrays share the image's top left corner, and may stop short of its other edges. Each of
    their values depends only on the pixels within `reach` of it.
    """
    found = [
        [Moments.of(response[core]) for response in respond(pixels)]
        for pixels, core in tiles(grey, reach, tile)
    ]
    return [sum(parts, Moments()) for parts in zip(*found, strict=True)]


def tiles(
    grey: Grey, reach: int, tile: tuple[int, int]
) -> Iterator[tuple[Grey, tuple[slice, slice]]]:
    """Yield each tile with its surroundings, where the image has any, and its place in them."""
    for (rows, own_rows), (columns, own_columns) in product(
        _spans(grey.shape[0], tile[0], reach), _spans(grey.shape[1], tile[1], reach)
    ):
        yield grey[rows, columns], (own_rows, own_columns)


def _spans(length: int, step: int, reach: int) -> Iterator[tuple[slice, slice]]:
    for start in range(0, length, step):
        before = min(start, reach)
        yield slice(start - before, start + step + reach), slice(before, before + step)
