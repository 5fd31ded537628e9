"""All that we compute from one image, whether it is being indexed or is a query."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from docinspect.engine.io import images
from docinspect.engine.io.images import Grey, Pixels
from docinspect.engine.lettrines.features.descriptors import Descriptors, Framed
from docinspect.engine.lettrines.features.preprocess import reduce
from docinspect.engine.lettrines.zipf.patterns import Patterns, count_patterns

_THUMBNAIL_QUALITY = 80


class RelativeBox(NamedTuple):
    """A part of a page, in fractions of its width and height, so that it outlives a rescan."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    @classmethod
    def around(cls, points: np.ndarray) -> RelativeBox:
        """The least box that holds these points, one x and y a row, as far as the page goes."""
        on_page = points.clip(0, 1)
        return cls(*on_page.min(axis=0).tolist(), *on_page.max(axis=0).tolist())

    def in_pixels(self, width: int, height: int) -> tuple[int, int, int, int]:
        """As x, y, width and height: on the page, and at least one pixel."""
        x = min(max(round(self.left * width), 0), width - 1)
        y = min(max(round(self.top * height), 0), height - 1)
        right, bottom = (
            min(round(self.right * width), width),
            min(round(self.bottom * height), height),
        )
        return x, y, max(right - x, 1), max(bottom - y, 1)

    def cut_from(self, page: Pixels) -> Pixels:
        x, y, width, height = self.in_pixels(page.shape[1], page.shape[0])
        return page[y : y + height, x : x + width]

    def intersection(self, other: RelativeBox) -> RelativeBox:
        """What both boxes cover. Its area is 0 if they lie apart."""
        return RelativeBox(
            *map(max, self[:2], other[:2], strict=False),
            *map(min, self[2:], other[2:], strict=False),
        )

    def overlap(self, other: RelativeBox) -> float:
        """Intersection over union."""
        shared = self.intersection(other).area
        return shared / (self.area + other.area - shared) if shared else 0

    @property
    def area(self) -> float:
        return max(self.right - self.left, 0) * max(self.bottom - self.top, 0)


WHOLE = RelativeBox()


@dataclass(frozen=True)
class Lettrine:
    thumbnail: bytes
    """A JPEG file."""
    patterns: Patterns
    descriptors: Descriptors

    @cached_property
    def grey(self) -> Grey:
        return grey_thumbnail(self.thumbnail)


class Cutout:
    """A lettrine's pixels, with what several models need of them, made once."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self._thumbnail = reduce(pixels)
        self.grey = images.to_grey(self._thumbnail)

    @cached_property
    def framed(self) -> Framed:
        return Framed(self.grey)

    def analyse(self, levels: str) -> Lettrine:
        return Lettrine(
            images.encode(self._thumbnail, quality=_THUMBNAIL_QUALITY),
            count_patterns(images.to_grey(self._pixels), levels),
            self.framed.describe(),
        )


def analyse(pixels: Pixels, levels: str = "means") -> Lettrine:
    return Cutout(pixels).analyse(levels)


def read_lettrine(path: Path, box: RelativeBox = WHOLE, levels: str = "means") -> Lettrine:
    return analyse(box.cut_from(images.read_picture(path).pixels), levels)


def grey_thumbnail(thumbnail: bytes) -> Grey:
    return images.to_grey(images.decode(thumbnail))
