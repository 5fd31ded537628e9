"""Where a page's text is, and what hides or spoils it: a network's maps of a reduced view."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.io.images import Pixels, to_grey
from docinspect.engine.networks import run_network

MODEL = "text_finder.onnx"
CELL = 8
"""The side of a cell of the maps, in pixels of the view."""
MAPS = ("text", "log_size", "creases", "glare", "shadow", "object", "covered", "damaged")
"""What the network draws, in order."""
SURE_TEXT = 0.5
"""The `TextMap.text` from which a cell counts as text."""

_AREA = 600 * 450  # of the view, in pixels: more finds smaller type, and takes longer
_LARGEST_TYPE = 11  # in pixels of the view: large type needs no more, so its view is smaller
_LONGEST = 1280
_STRIDE = 32  # the view's sides are multiples of this
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 6)
_SOFT_LOGARITHMS = 3 * np.log(np.arange(256, dtype=np.float32) + 30)  # dark hues are mostly noise


@dataclass(frozen=True)
class TextMap:
    """A grid of cells over the prepared page. Those beyond the photo's edges hold nothing."""

    cell: np.ndarray
    """The width and height of a cell, in pixels of the prepared page."""
    in_photo: np.ndarray
    """The photo's (x, y) at the centre of each cell."""
    level: np.ndarray
    """The grey of the paper, or of whatever is brightest in the cell."""
    size: np.ndarray
    """Of the type, in pixels of the prepared page."""
    text: np.ndarray
    """How surely and how fully a cell holds visible text. This and the rest run from 0 to 1."""
    creases: np.ndarray
    """How crumpled the paper is."""
    glare: np.ndarray
    """How surely glare hides text."""
    shadow: np.ndarray
    """The share of the light that a shadow takes."""
    object: np.ndarray
    """How surely a finger or an object lies here."""
    covered: np.ndarray
    """How surely it hides text."""
    damaged: np.ndarray
    """How surely the print here is blurred, faded or erased, unlike that around it."""

    @property
    def is_text(self) -> np.ndarray:
        return self.text > SURE_TEXT

    def centres(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The (x, y) of some cells, in pixels of the prepared page."""
        return (np.stack([columns, rows], axis=-1) + 0.5) * self.cell

    def around(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The top left and the bottom right (x, y) of the box around some cells."""
        corners = [(columns.min(), rows.min()), (columns.max() + 1, rows.max() + 1)]
        return np.multiply(corners, self.cell)


def find_text(photo: Pyramid, geometry: PageGeometry, distance: float = 1) -> TextMap:
    """Map the page. A greater `distance` shows large type."""
    view = photo.sample(geometry.nodes, _view_size(geometry, distance))
    (outputs,) = run_network(MODEL, network_input(view)[None], "maps")
    maps = dict(zip(MAPS, outputs[0], strict=True))
    grid = outputs.shape[3], outputs.shape[2]
    cell = np.divide(geometry.size, grid)
    in_photo = geometry.to_photo((np.stack([*np.indices(grid[::-1])[::-1]], axis=-1) + 0.5) * cell)
    is_seen = ((in_photo >= 0) & (in_photo < geometry.photo_size)).all(axis=2)
    size = np.exp(maps.pop("log_size").clip(0, 6)) * math.sqrt(cell.prod()) / CELL
    level = cv2.resize(
        cv2.dilate(to_grey(view), np.ones((5, 5))), grid, interpolation=cv2.INTER_AREA
    )
    return TextMap(cell, in_photo, level, size, **{name: maps[name] * is_seen for name in maps})


def network_input(view: Pixels) -> np.ndarray:
    """Four planes that neither the exposure nor the colour of the light changes.

    They are fine detail, brightness against the paper's, and two hues against the paper's.
    """
    planes = np.zeros((4, *view.shape[:2]), np.float32)
    level = cv2.LUT(to_grey(view), _LOGARITHMS)
    around = cv2.blur(level, (9, 9))
    detail = level - around
    np.divide(detail, np.abs(detail) + 0.1, out=planes[0])
    brightness = np.sort(around[::CELL, ::CELL], axis=None)
    np.subtract(level, brightness[int(0.8 * len(brightness))], out=planes[1])
    if view.ndim == 3:
        red, green, blue = (cv2.LUT(each, _SOFT_LOGARITHMS) for each in cv2.split(view))
        is_paper = around[::CELL, ::CELL] >= brightness[len(brightness) // 2]
        for plane, hue in zip(planes[2:], (red - green, blue - green), strict=True):
            on_paper = hue[::CELL, ::CELL][is_paper]
            plane[:] = hue - float(np.median(on_paper))
    return planes


def _view_size(geometry: PageGeometry, distance: float) -> tuple[int, int]:
    scales = [math.sqrt(_AREA / math.prod(geometry.size)), _LONGEST / max(geometry.size)]
    scales.append(2 / geometry.scale)  # enlarging a small photo further shows nothing new
    if geometry.type_size:
        scales.append(max(scales[0] / 2, _LARGEST_TYPE / (geometry.type_size * geometry.scale)))
    strides = np.multiply(geometry.size, min(scales) / distance / _STRIDE).round().clip(1)
    return int(strides[0]) * _STRIDE, int(strides[1]) * _STRIDE
