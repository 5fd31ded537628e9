"""Pictures with no text in them: photographs, textures and patterns, for pages and desks."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np
import skimage.data

from docinspect.engine.io.images import Grey, to_grey

Size = tuple[int, int]

# Those that come inside scikit-image's wheel, and are CC0 or in the public domain.
_PHOTOGRAPHS = (
    "astronaut brick camera cat cell clock coffee coins grass gravel hubble_deep_field "
    "immunohistochemistry retina rocket"
)


def pick[Item](rng: np.random.Generator, chances: dict[Item, float]) -> Item:
    """One of the keys, with odds in proportion to the values."""
    odds = np.array(list(chances.values()), float)
    return list(chances)[rng.choice(len(odds), p=odds / odds.sum())]


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def random_picture(rng: np.random.Generator, size: Size) -> Grey:
    """A picture of this width and height."""
    return pick(rng, _KINDS)(rng, size)


def clouds(rng: np.random.Generator, size: Size, cell: float, stretch: float = 1) -> np.ndarray:
    """Smooth noise with a deviation near 1, whose features are `cell` pixels wide."""
    cells = int(size[1] / (cell * stretch)) + 2, int(size[0] / cell) + 2
    return smooth_noise(rng, size, cells)


def smooth_noise(rng: np.random.Generator, size: Size, cells: tuple[int, int]) -> np.ndarray:
    """Noise with a deviation near 1, and so many bumps down and across."""
    return cv2.resize(rng.standard_normal(cells, np.float32), size, interpolation=cv2.INTER_CUBIC)


@cache
def sample_photo(name: str) -> Grey:
    """One of scikit-image's."""
    return to_grey(getattr(skimage.data, name)())


def to_bytes(levels: np.ndarray) -> Grey:
    return np.clip(levels, 0, 255).astype(np.uint8)


def texture(rng: np.random.Generator, size: Size) -> Grey:
    """Wood, cloth, stone or plain plastic."""
    stretch, depth = pick(rng, {1: 2, 8: 1, 30: 1}), log_uniform(rng, 0.01, 0.25)
    turned = rng.random() < 0.5
    drawn = size[::-1] if turned else size
    layers = sum(clouds(rng, drawn, log_uniform(rng, 1, most), stretch) for most in (4, 20, 200))
    return to_bytes(rng.uniform(20, 235) * (1 + depth * (layers.T if turned else layers))).copy()


def drawing(rng: np.random.Generator, size: Size, paper: int = 240) -> Grey:
    """Boxes, arrows, curves and hatching, as in a chart or an engraving."""
    canvas = np.full(size[::-1], paper, np.uint8)
    ink, pen = int(rng.integers(0, 120)), max(1, round(max(size) * log_uniform(rng, 0.001, 0.01)))
    for _ in range(rng.integers(2, 25)):
        start, end = (rng.random((2, 2)) * size).astype(int).tolist()
        steps = rng.normal(0, max(size) / 80, (60, 2)) + rng.normal(0, max(size) / 150, 2)
        curve = (start + steps.cumsum(axis=0)).astype(np.int32)
        match rng.integers(5):
            case 0:
                cv2.rectangle(canvas, start, end, ink, pen)
            case 1:
                cv2.circle(canvas, start, end[0] // 4, ink, pen, cv2.LINE_AA)
            case 2:
                hatching = [curve[::12] + 4 * pen * n for n in range(rng.integers(1, 14))]
                cv2.polylines(canvas, hatching, False, ink, pen, cv2.LINE_AA)
            case _:
                cv2.polylines(canvas, [curve], False, ink, pen, cv2.LINE_AA)
    return canvas


def dashes(rng: np.random.Generator, width: int, size: float) -> np.ndarray:
    """The mask of a single or double rule of dashes or dots, to go with type of this size."""
    pen = max(1, round(size * rng.uniform(0.06, 0.16)))
    pitch = size * rng.uniform(0.3, 0.7)
    along = np.arange(width) % pitch < pitch * rng.uniform(0.3, 1)
    return np.outer(np.repeat([True, False, rng.random() < 0.3], pen), along)


def barcode(rng: np.random.Generator, size: Size) -> np.ndarray:
    """The mask of a code of bars, or of squares."""
    bars = int(rng.integers(50, 160))
    rows = pick(rng, {1: 3, bars * size[1] // size[0] + 1: 1})
    modules = (rng.random((rows, bars)) < 0.5).astype(np.uint8)
    return cv2.resize(modules, size, interpolation=cv2.INTER_NEAREST) > 0


def _photograph(rng: np.random.Generator, size: Size) -> Grey:
    photo = np.rot90(sample_photo(str(rng.choice(_PHOTOGRAPHS.split()))), rng.integers(4))
    scale = rng.uniform(0.35, 1) * min(photo.shape[1] / size[0], photo.shape[0] / size[1])
    width, height = (max(1, int(side * scale)) for side in size)
    top, left = rng.integers((photo.shape[0] - height + 1, photo.shape[1] - width + 1))
    return cv2.resize(photo[top : top + height, left : left + width], size)


def _heap(rng: np.random.Generator, size: Size) -> Grey:
    """Overlapping shapes of all sizes, which have the statistics of a natural scene."""
    canvas = texture(rng, size)
    for _ in range(int(log_uniform(rng, 5, 500))):
        sides = max(size) * log_uniform(rng, 0.008, 0.3) * rng.uniform(0.2, 1, 2)
        shape = (rng.random(2) * size).tolist(), sides.tolist(), rng.uniform(0, 180)
        tone = int(rng.integers(256))
        if rng.random() < 0.6:
            cv2.ellipse(canvas, shape, tone, -1)
        else:
            cv2.fillConvexPoly(canvas, cv2.boxPoints(shape).astype(np.int32), tone)
    return canvas


def _pattern(rng: np.random.Generator, size: Size) -> Grey:
    """Stripes, checks, dots or a grid."""
    period = log_uniform(rng, 4, 70)
    x, y = (
        np.sin(np.arange(side, dtype=np.float32) * 2 * np.pi / (period * rng.uniform(1, 1.5)))
        for side in size
    )
    y = y[:, None]
    wave = (x + 0 * y, y + 0 * x, x * y, x + y, np.maximum(x, y))[rng.integers(5)]
    marks = np.clip((wave - rng.uniform(0, 0.9)) * log_uniform(rng, 1, 10), 0, 1)
    ground, mark = rng.uniform(10, 250, 2).tolist()
    return to_bytes(ground + (mark - ground) * marks)


_KINDS: dict[Callable[[np.random.Generator, Size], Grey], float] = {
    _photograph: 5,
    texture: 2,
    _heap: 2,
    drawing: 1,
    _pattern: 1,
}
