"""Other ways that a block might have been inked, scanned and cropped."""

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, decode, encode, shrink
from docinspect.engine.lettrines.features.preprocess import FRAME, SIDE, frame, reduce, stretch
from tools.training.pictures import smooth_noise

SOURCE_SIDE = 320
"""Views are cut from pictures framed at this size, which has some detail to spare."""
CROP = 160


def random_crop(source: Grey, rng: np.random.Generator) -> tuple[Grey, np.ndarray]:
    """Return a square part of a reprint, and the 2x3 matrix from its pixels to the source's."""
    step = SOURCE_SIDE / SIDE * np.exp(rng.uniform(-0.25, 0.25))
    angle = np.radians(rng.normal(0, 2.5))
    linear = step * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear[:, 0] *= rng.choice([-1, 1]) * np.exp(rng.normal(0, 0.03))
    size = np.array(source.shape[::-1])
    slack = np.maximum(size - 0.9 * step * CROP, 0)
    centre = size / 2 + slack * rng.uniform(-0.5, 0.5, 2)
    matrix = np.column_stack([linear, centre - linear @ [CROP / 2, CROP / 2]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(source, matrix, (CROP, CROP), flags=flags, borderValue=255)
    return stretch(_reprinted(crop, rng)), matrix


def random_view(source: Grey, rng: np.random.Generator, longest: int) -> Grey:
    """Return a whole reprint, askew, loosely cropped and no longer than `longest`, framed."""
    height, width = source.shape
    size = (np.array([width, height]) * rng.uniform(0.94, 1.15, 2)).astype(int)
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 2), 1)
    matrix[:, 2] += (size - [width, height]) * rng.random(2)
    view = cv2.warpAffine(source, matrix, size.tolist(), borderValue=255)
    view = reduce(cv2.flip(view, 1) if rng.random() < 0.5 else view)
    view = shrink(_reprinted(view, rng), longest)
    return frame(decode(encode(view, quality=int(rng.integers(60, 95)))))


def random_part(source: Grey, rng: np.random.Generator) -> Grey:
    """Return a reprint or a fragment of one, in any quarter turn, at the scale of the whole."""
    share = rng.choice([1, rng.uniform(0.45, 0.9)])
    height, width = (round(share * side) for side in source.shape)
    top, left = (rng.integers(slack + 1) for slack in np.subtract(source.shape, (height, width)))
    part = np.rot90(source[top : top + height, left : left + width], rng.integers(4))
    return frame(_reprinted(reduce(np.ascontiguousarray(part)), rng), round(share * FRAME))


def _reprinted(picture: Grey, rng: np.random.Generator) -> Grey:
    size = picture.shape[::-1]

    def noise(cells: int) -> np.ndarray:
        return smooth_noise(rng, size, (cells, cells))

    tone = picture.astype(np.float32) / 255
    if rng.random() < 0.35:
        spread = cv2.GaussianBlur(tone, (0, 0), rng.uniform(0.3, 0.8))
        edge = rng.uniform(0.35, 0.65) + 0.05 * noise(4) + rng.uniform(0, 0.08) * noise(90)
        tone = np.clip(0.5 + rng.uniform(1.2, 4) * (spread - edge), 0, 1)
    if rng.random() < 0.35:
        starved = rng.uniform(0, 0.13) * noise(int(rng.integers(40, 130))) + 0.05 * noise(4)
        tone += (1 - tone) * np.clip(starved + 0.1, 0, 1)
    if rng.random() < 0.35:
        scale = rng.uniform(0.4, 0.9)
        small = cv2.resize(tone, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        tone = cv2.resize(small, size, interpolation=cv2.INTER_CUBIC).clip(0, 1)
    tone = 0.15 + 0.7 * tone ** np.float32(np.exp(rng.normal(0, 0.2)))
    if rng.random() < 0.5:
        tone *= 1 + rng.uniform(0, 0.04) * noise(5) + rng.uniform(0, 0.025) * noise(100)
    return cv2.convertScaleAbs(tone, alpha=255)
