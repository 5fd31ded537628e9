"""What printing, ageing, scanning and photographing do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Grey
from tools.training.pictures import log_uniform, smooth_noise


def retoned(picture: Grey, rng: Generator) -> Grey:
    """Another exposure, or the hard black and white of microfilm."""
    levels = np.linspace(0, 1, 256) ** log_uniform(rng, 0.6, 1.7)
    if rng.random() < 0.15:
        levels = np.clip(0.5 + rng.uniform(2, 6) * (levels - rng.uniform(0.35, 0.65)), 0, 1)
    ink = rng.uniform(0, 0.4) * (rng.random() < 0.4)
    paper = 1 - rng.uniform(0, 0.25) * (rng.random() < 0.5)
    return cv2.LUT(picture, (255 * (ink + (paper - ink) * levels)).astype(np.uint8))


def rescanned(picture: Grey, rng: Generator) -> Grey:
    """Another sharpness, exposure, light and grain."""
    size = picture.shape[::-1]
    sharpness = rng.random()
    if sharpness < 0.25:
        picture = cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.4, 1.0))
    elif sharpness < 0.45:
        gain = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + gain, cv2.blur(picture, (3, 3)), -gain, 0)
    picture = retoned(picture, rng)
    if rng.random() < 0.4:
        light = 0.85 + rng.uniform(0.02, 0.11) * smooth_noise(rng, size, (3, 3))
        picture = cv2.multiply(picture, light, dtype=cv2.CV_8U)
    if rng.random() < 0.25:
        grain = rng.integers(0, rng.integers(4, 24), picture.shape, np.uint8)
        picture = cv2.subtract(picture, grain)
    return picture
