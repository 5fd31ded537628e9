"""Where the text is, how large, and how it is lit: a small network's view of a reduced copy."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.page.outline import Outline
from docinspect.engine.io.images import Grey
from docinspect.engine.networks import run_network

MODEL = "text_finder.onnx"
CELL = 8  # pixels of the reduced copy that make one cell of the map
MAPS = ("text", "log_size", "sideways", "glare", "shadow")

_AREA = 600 * 450
_LONGEST = 1280
_STRIDE = 32
_CROP_STEPS = 16  # a coarse crop stays put when a corner moves a little

PixelRect = tuple[int, int, int, int]
"""x, y, width and height, in pixels of the upright image."""


@dataclass(frozen=True)
class TextMap:
    """A grid of cells over the page. Cells outside its outline hold nothing."""

    x: np.ndarray
    y: np.ndarray
    """The edges of the columns and of the rows, in pixels of the image."""
    text: np.ndarray
    """From 0 to 1: how surely and how fully a cell holds visible text."""
    size: np.ndarray
    """Of the type, in pixels of the image."""
    glare: np.ndarray
    """From 0 to 1: how surely glare hides text."""
    shadow: np.ndarray
    """The share of the light that a shadow takes."""
    level: np.ndarray
    """The mean grey."""
    turns: int
    """The quarter turns that lay the lines level, upright or upside down."""

    def box(self, rows: np.ndarray, columns: np.ndarray) -> PixelRect:
        """The box around some cells."""
        left, right = round(self.x[columns.min()]), round(self.x[columns.max() + 1])
        top, bottom = round(self.y[rows.min()]), round(self.y[rows.max() + 1])
        return left, top, max(1, right - left), max(1, bottom - top)


def find_text(grey: Grey, outline: Outline, distance: float = 1) -> TextMap:
    """Map the text within an outline. From a greater `distance`, only large type is seen."""
    left, top, right, bottom = _crop(grey, outline)
    small = _reduced(grey[top:bottom, left:right], distance)
    turns = _usual_pose(small)
    (maps,) = run_network(MODEL, network_input(np.rot90(small, turns))[None], "maps")
    text, log_size, sideways, glare, shadow = np.rot90(maps[0], -turns, axes=(1, 2))
    rows, columns = text.shape
    cell = np.array([(right - left) / columns, (bottom - top) / rows])
    inside = np.zeros(text.shape, np.uint8)
    corners = (np.subtract(outline.corners, (left, top)) / cell - 0.5) * 16
    cv2.fillPoly(inside, [corners.round().astype(np.int32)], 1, shift=4)
    text = text * inside * (1 - glare)
    return TextMap(
        np.linspace(left, right, columns + 1),
        np.linspace(top, bottom, rows + 1),
        text,
        np.exp(log_size.clip(0, 6)) * math.sqrt(cell.prod()) / CELL,
        glare * inside,
        shadow * inside,
        cv2.resize(small, (columns, rows), interpolation=cv2.INTER_AREA),
        turns + int((text**2 * (sideways - 0.5)).sum() > 0),
    )


def network_input(small: Grey) -> np.ndarray:
    """Two planes that exposure does not change: fine detail, and brightness against the paper's."""
    level = cv2.LUT(np.ascontiguousarray(small), np.log(np.arange(6, 262, dtype=np.float32)))
    around = cv2.blur(level, (9, 9))
    detail = level - around
    paper = np.quantile(around[::CELL, ::CELL], 0.8)
    return np.stack([detail / (np.abs(detail) + 0.1), level - paper], dtype=np.float32)


def _crop(grey: Grey, outline: Outline) -> tuple[int, int, int, int]:
    size = np.array(grey.shape[::-1])
    steps = np.divide(outline.corners, size) * _CROP_STEPS
    first = np.floor(steps.min(axis=0)).clip(0, _CROP_STEPS - 1)
    last = np.ceil(steps.max(axis=0)).clip(first + 1, _CROP_STEPS)
    left, top = np.floor(first * size / _CROP_STEPS).astype(int).tolist()
    right, bottom = np.ceil(last * size / _CROP_STEPS).astype(int).tolist()
    return left, top, right, bottom


def _reduced(page: Grey, distance: float) -> Grey:
    scale = min(math.sqrt(_AREA / page.size), _LONGEST / max(page.shape), 2) / distance
    size = [max(1, round(side * scale / _STRIDE)) * _STRIDE for side in page.shape[::-1]]
    while page.shape[1] >= 2 * size[0] and page.shape[0] >= 2 * size[1]:
        even = page[: page.shape[0] & ~1, : page.shape[1] & ~1]
        page = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(page, size)


def _usual_pose(small: Grey) -> int:
    """Quarter turns to a pose that is the same whichever way the phone was held."""
    poses = [np.rot90(small, turns) for turns in range(4)]
    ranks = [(len(pose), int(pose[: len(pose) // 2].sum(dtype=np.uint32))) for pose in poses]
    return ranks.index(max(ranks))
