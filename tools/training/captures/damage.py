"""What makes a part of a page unreadable, and blemishes that only look as if they might."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Pixels, to_grey
from tools.training.pictures import clouds, log_uniform, pick, to_bytes


def spoilt(
    rng: Generator, pixels: Pixels, centre: Sequence[float], type_size: float
) -> tuple[Pixels, np.ndarray]:
    """Blur, fade, rub out or dissolve an area. Also return its mask, from 0 to 1."""
    size = pixels.shape[1], pixels.shape[0]
    kind = pick(rng, {"blurred": 3, "faded": 3, "rubbed": 3, "dissolved": 3})
    area = _area(rng, pixels, centre, type_size, is_ragged=kind == "dissolved")
    paper = cv2.dilate(pixels, np.ones((int(type_size) | 1,) * 2, np.uint8))
    if kind == "blurred":
        worst = cv2.GaussianBlur(pixels, (0, 0), type_size * rng.uniform(0.17, 0.45))
    elif kind == "faded":
        worst = cv2.addWeighted(pixels, kept := rng.uniform(0.04, 0.2), paper, 1 - kept, 0)
    elif kind == "dissolved":  # grease takes thermal print away, and leaves a pale stain
        worst = _stained(rng, cv2.dilate(paper, None, iterations=3))
    else:
        specks = clouds(rng, size, type_size * rng.uniform(0.15, 0.6), pick(rng, {1: 2, 0.3: 1}))
        kept = np.clip(1.5 * (specks - rng.uniform(0.2, 1)), rng.uniform(0, 0.1), 0.9)
        worst = cv2.blendLinear(pixels, paper, kept, 1 - kept)
    return cv2.blendLinear(worst, pixels, area, 1 - area), np.clip(4 * area - 2.5, 0, 1)


def blemished(rng: Generator, pixels: Pixels, centre: Sequence[float], type_size: float) -> Pixels:
    """Stain, smudge or wrinkle an area, and leave its print as it is."""
    area = _area(rng, pixels, centre, type_size, is_ragged=True)
    if rng.random() < 0.35:
        return cv2.blendLinear(_stained(rng, pixels), pixels, area, 1 - area)
    size = pixels.shape[1], pixels.shape[0]
    relief = clouds(rng, size, type_size * log_uniform(rng, 0.5, 4), log_uniform(rng, 0.3, 3))
    if rng.random() < 0.6:  # a crease is where the slope changes its sign
        relief = np.sign(relief) * np.exp(-2 * np.abs(relief))
    shading = 1 + area * log_uniform(rng, 0.015, 0.1) * (relief - rng.uniform(0, 1))
    return to_bytes(pixels * shading[..., None])


def shown_through(rng: Generator, pixels: Pixels, type_size: float) -> Pixels:
    """Let the page's own print show from behind, often on the same lines, as in a book."""
    grey = to_grey(pixels)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((int(type_size) | 1,) * 2, np.uint8))
    ink = 1 - cv2.divide(grey, cv2.max(paper, 1), dtype=cv2.CV_32F)
    across, down = rng.integers(len(ink), size=2)
    ink = np.roll(ink[:, ::-1], (pick(rng, {0: 1, down: 1}), across), (0, 1))
    ink = cv2.GaussianBlur(ink, (0, 0), type_size * rng.uniform(0.02, 0.12))
    return to_bytes(pixels * (1 - rng.uniform(0.05, 0.25) * ink)[..., None])


def _stained(rng: Generator, pixels: Pixels) -> Pixels:
    passed = 1 - rng.uniform(0.01, 0.1) * np.array([1, 1.1, rng.uniform(1, 2.5), 0])
    return cv2.multiply(pixels, tuple(passed.tolist()))


def _area(
    rng: Generator, pixels: Pixels, centre: Sequence[float], type_size: float, *, is_ragged: bool
) -> np.ndarray:
    """A soft-edged patch, as large as a word or a paragraph."""
    sides = type_size * log_uniform(rng, 5, 24), type_size * log_uniform(rng, 1.8, 12)
    area = np.zeros(pixels.shape[:2], np.float32)
    if rng.random() < 0.5:
        cv2.ellipse(area, (centre, sides, rng.normal(0, 15)), 1, -1)
    else:
        cv2.fillConvexPoly(area, cv2.boxPoints((centre, sides, 0)).astype(np.int32), 1)
    if is_ragged:
        bumps = clouds(rng, area.shape[::-1], type_size)
        ragged = cv2.blur(area, (int(3 * type_size),) * 2) * (1 + 0.45 * bumps)
        area = (ragged > 0.4).astype(np.float32)
    return cv2.blur(area, (int(type_size * log_uniform(rng, 0.1, 1.5)) + 1,) * 2)
