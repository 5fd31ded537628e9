"""Small tiles of text, cut at the scale of their own type, and what a network sees in each."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.legibility.text_map import PixelRect, TextMap
from docinspect.engine.io.images import Grey
from docinspect.engine.networks import run_network

MODEL = "tile_judge.onnx"
SIDE = 64
FACTS = 4  # numbers that follow a tile's pixels into the network
SURE_TEXT = 0.5
FLOORS = 0.04, 0.08, 0, 0, 0.004
"""Added to the five measures of `TileScores`, whose logarithms the network gives."""

_TYPE_SIZE = 15  # in a tile's own pixels
_SMALLEST_WINDOW = 40
_HALVINGS = 5  # of the text, which make 32 tiles
_FEWEST_CELLS = 6


@dataclass(frozen=True)
class Region:
    """A part of the text, and the place in it that speaks for it."""

    box: PixelRect
    window: PixelRect
    characters: float
    certainty: float
    """The text finder's, from `SURE_TEXT` to 1."""


@dataclass(frozen=True)
class Cutting:
    pixels: Grey
    window: int
    """The side of the square that was cut, in pixels of the image."""
    grain: float
    """The roughness of single pixels there, which reducing hides."""


@dataclass(frozen=True)
class TileScores:
    """One value a tile."""

    log_odds: np.ndarray
    """That OCR reads a character."""
    text: np.ndarray
    """The chance that this is text at all."""
    defocus: np.ndarray
    shake: np.ndarray
    """The lens's disc's radius and the hand's path's length, in sizes of the type."""
    size: np.ndarray
    """Of the type in pixels, before any enlargement."""
    contrast: np.ndarray
    noise: np.ndarray
    """Ink against paper before blur, and the deviation of bare paper, as shares of the lighter."""


def divide(found: TextMap, frame: tuple[int, int]) -> list[Region]:
    """Halve the text again and again, so that there are more regions where type is small."""
    rows, columns = np.nonzero(found.text > SURE_TEXT)
    if not len(rows):
        return []
    x, y = (found.x[1:] + found.x[:-1]) / 2, (found.y[1:] + found.y[:-1]) / 2
    places = np.stack([x[columns], y[rows]])
    sizes = found.size[rows, columns]
    cell_area = (found.x[1] - found.x[0]) * (found.y[1] - found.y[0])
    characters = found.text[rows, columns] * cell_area / (0.6 * sizes**2)
    crowding = cv2.GaussianBlur(found.text, (3, 3), 0)[rows, columns] / sizes
    groups = [np.arange(len(rows))]
    for _ in range(_HALVINGS):
        groups = [half for group in groups for half in _halves(group, places, characters * sizes)]
    regions = []
    for group in groups:
        weights = characters[group] / characters[group].sum()
        distances = ((places[:, group].T - places[:, group] @ weights) ** 2).sum(axis=1)
        heart = group[np.argmax(crowding[group] / (1 + 0.3 * distances / (distances.mean() + 1)))]
        window = window_at(places[:, heart], sizes[heart], frame)
        box = found.box(rows[group], columns[group])
        certainty = float(found.text[rows[group], columns[group]].mean())
        regions.append(Region(box, window, float(characters[group].sum()), certainty))
    return regions


def window_at(centre: np.ndarray, size: float, frame: tuple[int, int]) -> PixelRect:
    """The square to cut around a place with type of this size, kept inside the frame."""
    side = max(_SMALLEST_WINDOW, 2 * round(size * SIDE / _TYPE_SIZE / 2))
    width, height = min(side, frame[0]), min(side, frame[1])
    left = min(max(0, round(centre[0] - side / 2)), frame[0] - width)
    top = min(max(0, round(centre[1] - side / 2)), frame[1] - height)
    return left, top, width, height


def cut(grey: Grey, window: PixelRect, turns: int = 0) -> Cutting:
    left, top, width, height = window
    side = max(width, height, _SMALLEST_WINDOW)
    square = grey[top : top + height, left : left + width]
    if square.shape != (side, side):
        square = cv2.copyMakeBorder(square, 0, side - height, 0, side - width, cv2.BORDER_REFLECT)
    pixels = cv2.resize(cv2.resize(square, (2 * SIDE, 2 * SIDE)), (SIDE, SIDE))
    start = (side - _SMALLEST_WINDOW) // 2
    middle = square[start : start + _SMALLEST_WINDOW, start : start + _SMALLEST_WINDOW]
    roughness = np.sort(np.abs(cv2.Laplacian(middle, cv2.CV_32F)), axis=None)
    return Cutting(np.rot90(pixels, turns), side, float(roughness[: roughness.size // 2].mean()))


def network_input(pixels: np.ndarray, windows: np.ndarray, grains: np.ndarray) -> np.ndarray:
    """A row a tile: its pixels at unit contrast, then the facts that normalising took away."""
    flat = pixels.reshape(len(pixels), -1).astype(np.float32)
    mean, deviation = flat.mean(axis=1), flat.std(axis=1) + 0.5
    facts = np.log([windows / 100, deviation / 20, (mean + 8) / 150, (grains + 0.3) / 3]).T
    return np.hstack([(flat - mean[:, None]) / deviation[:, None], facts], dtype=np.float32)


def read(cuttings: Sequence[Cutting]) -> TileScores:
    batch = network_input(
        np.array([each.pixels for each in cuttings]),
        np.array([each.window for each in cuttings]),
        np.array([each.grain for each in cuttings]),
    )
    (outputs,) = run_network(MODEL, batch, "readings")
    log_odds, text, *logarithms = outputs.astype(float).clip(-12, 12).T
    measures = np.exp(logarithms) - np.array(FLOORS)[:, None]
    return TileScores(log_odds, chance(text), *np.maximum(measures, 1e-3))


def chance(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _halves(group: np.ndarray, places: np.ndarray, weights: np.ndarray) -> list[np.ndarray]:
    if len(group) < _FEWEST_CELLS:
        return [group]
    shares = weights[group] / weights[group].sum()
    offsets = places[:, group] - (places[:, group] @ shares)[:, None]
    before = offsets[np.argmax(offsets**2 @ shares)] < 0
    return [group[before], group[~before]]
