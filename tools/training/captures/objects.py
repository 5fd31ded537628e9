"""Things that lie on a page or hold it: fingers, pens, coins, keys, sweets and sticky notes."""

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Pixels
from tools.training.captures.sheets import random_colour
from tools.training.pictures import Size, clouds, log_uniform, pick, random_picture, to_bytes

_PALEST_SKIN, _DARKEST_SKIN = np.array([245, 195, 170]), np.array([95, 58, 42])


def place_object(rng: Generator, scene: Pixels, target: np.ndarray, page: float) -> np.ndarray:
    """Draw something into an RGB scene, reaching the point `target`, and return its mask.

    `page` is the length of the page in pixels, which sets the object's size.
    """
    size = scene.shape[1], scene.shape[0]
    draw = pick(rng, {_finger: 5, _lump: 4, _pen: 1, _card: 1.5})
    mask, colours = draw(rng, size, target, page)
    if rng.random() < 0.85:
        colours = colours * _rounded(rng, mask)[..., None]
        reach = page * log_uniform(rng, 0.004, 0.03)
        move = np.array([[1, 0, rng.normal(0, reach)], [0, 1, rng.normal(0, reach)]])
        shadow = cv2.blur(cv2.warpAffine(mask, move, size), (int(1.5 * reach) + 2,) * 2)
        light = cv2.convertScaleAbs(shadow, alpha=-rng.uniform(0.1, 0.6), beta=255)
        scene[:] = cv2.multiply(scene, cv2.merge([light] * 3), scale=1 / 255)
    cover = cv2.blur(mask, (1 + int(page * rng.uniform(0, 0.006)),) * 2) / np.float32(255)
    colours = np.ascontiguousarray(np.broadcast_to(to_bytes(colours), scene.shape))
    scene[:] = cv2.blendLinear(colours, scene, cover, 1 - cover)
    return mask > 0


def _rounded(rng: Generator, mask: np.ndarray) -> np.ndarray:
    """The shading of a solid with this outline, lit from one side."""
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3).clip(0, max(mask.shape))
    deepest = float(depth.max()) + 1
    dome = cv2.blur(np.sqrt(1 - (1 - depth / deepest) ** 2), (int(deepest / 3) + 1,) * 2)
    down, across = np.gradient(dome * deepest)
    lit = 1 - rng.uniform(0, 0.45) * (1 - dome) + rng.normal(0, 0.1) * across
    return np.clip(lit + rng.normal(0, 0.1) * down, 0.35, 1.3)


def _finger(
    rng: Generator, size: Size, tip: np.ndarray, page: float
) -> tuple[np.ndarray, np.ndarray]:
    """One finger or several, coming in from the nearer side of the frame."""
    outward = (tip - np.divide(size, 2)) / size + rng.normal(0, 0.12, 2)
    outward /= np.linalg.norm(outward)
    width = page * log_uniform(rng, 0.05, 0.18)
    mask, nails = np.zeros((2, size[1], size[0]), np.uint8)
    for number in range(pick(rng, {1: 5, 2: 1, 3: 1})):
        start = tip + outward * width * (0.3 + number * rng.uniform(0, 0.8))
        start = start + outward[::-1] * (1, -1) * width * number
        for far, thickness in ((0, 1), (1.3 * width, rng.uniform(1, 1.25))):
            ends = (start + outward * far).astype(int), (start + outward * 2 * page).astype(int)
            cv2.line(mask, *(end.tolist() for end in ends), 255, int(width * thickness))
        angle = np.degrees(np.arctan2(outward[1], outward[0]))
        cv2.ellipse(nails, (start.tolist(), (0.8 * width, 0.62 * width), angle), 1, -1)
    skin = _DARKEST_SKIN + (_PALEST_SKIN - _DARKEST_SKIN) * rng.random() ** 0.6
    skin = skin * rng.normal(1, 0.04, 3) * rng.uniform(0.7, 1.05)
    nail = pick(rng, {tuple(skin): 3, tuple(skin * (1.05, 1.08, 1.2)): 5, random_colour(rng): 1})
    grain = 1 + rng.uniform(0, 0.05) * clouds(rng, size, width * log_uniform(rng, 0.05, 0.7))
    return mask, np.array([skin, nail], np.float32)[nails] * grain[..., None]


def _lump(
    rng: Generator, size: Size, centre: np.ndarray, page: float
) -> tuple[np.ndarray, np.ndarray]:
    """A coin, a key or a wrapped sweet: round or ragged, plain or gaudy."""
    mask = np.zeros(size[::-1], np.uint8)
    width = page * log_uniform(rng, 0.06, 0.25)
    for _ in range(pick(rng, {1: 2, 3: 2, 6: 1})):
        sides = width * rng.uniform(0.8, 1), width * pick(rng, {1: 1, rng.uniform(0.3, 1): 2})
        cv2.ellipse(mask, (centre.tolist(), sides, rng.uniform(0, 180)), 255, -1)
        centre = centre + rng.normal(0, 0.35 * width, 2)
    return mask, _surface(rng, size, width)


def _pen(
    rng: Generator, size: Size, middle: np.ndarray, page: float
) -> tuple[np.ndarray, np.ndarray]:
    sides = page * rng.uniform(0.4, 0.7), page * rng.uniform(0.025, 0.05)
    return _block(size, middle, sides, rng.uniform(8, 172)), _surface(rng, size, sides[0])


def _card(
    rng: Generator, size: Size, middle: np.ndarray, page: float
) -> tuple[np.ndarray, np.ndarray]:
    """A sticky note, a bank card or a phone."""
    sides = (page * log_uniform(rng, 0.1, 0.3) * rng.uniform(0.6, 1.2, 2)).tolist()
    return _block(size, middle, sides, rng.uniform(3, 87)), _surface(rng, size, sides[0])


def _block(size: Size, middle: np.ndarray, sides: tuple[float, float], angle: float) -> np.ndarray:
    corners = cv2.boxPoints((middle.tolist(), sides, angle)).astype(np.int32)
    return cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), corners, 255)


def _surface(rng: Generator, size: Size, width: float) -> np.ndarray:
    grey = (int(rng.integers(15, 170)),) * 3
    base = pick(rng, {random_colour(rng, 60): 3, grey: 1})
    if rng.random() < 0.35:
        return np.array(base, np.float32)
    palette = np.array([base, base, random_colour(rng), random_colour(rng, 150)], np.float32)
    patches = clouds(rng, size, width * log_uniform(rng, 0.2, 1)) * rng.uniform(0.4, 1.5) + 1.2
    depth = rng.uniform(0.1, 0.9)
    pattern = 1 - depth / 2 + random_picture(rng, size) * np.float32(depth / 255)
    return palette[patches.clip(0, 3).astype(int)] * pattern[..., None]
