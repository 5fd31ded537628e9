"""What is dark on a flat page but is no shadow: solid print, and the desk around the sheet."""

from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.preparation.extent import parts_of
from docinspect.engine.captures.preparation.lines import LOG_LEVELS, STRIDE, find_lines
from docinspect.engine.io.images import Pixels, to_grey
from docinspect.engine.networks import run_network

MODEL = "surface_finder.onnx"
CELL = 4
"""The side of a cell of the maps, in pixels of the picture that the network sees."""

_AREA = 480 * 352
_LONGEST = 1280
_MOST_SCALE = 0.75  # keeps a thumbnail quick
_SOLID = 0.3, 0.6  # probabilities between which more and more of a dark area's tone is kept
_SURE_SOLID = 0.88
_SURE_SHARE = 0.08  # of a dark area: with fewer sure cells, it is the shade of a fold
_SURE_DESK = 0.85


@dataclass(frozen=True)
class Surfaces:
    """Maps from 0 to 1, on a coarse grid over the page."""

    solid: np.ndarray
    """A picture, a band, a logo, the stroke of a very large letter, or a thing on the page."""
    desk: np.ndarray


def find_surfaces(page: Pixels, has_desk: bool) -> Surfaces:
    """Map a flat page, or a reduced copy. Unless it `has_desk`, what looks like one is print."""
    size = np.array(page.shape[1::-1])
    scale = min(np.sqrt(_AREA / size.prod()), _LONGEST / size.max(), _MOST_SCALE)
    width, height = (np.maximum(1, size * scale / STRIDE).round() * STRIDE).astype(int).tolist()
    small = cv2.resize(page, (width, height), interpolation=cv2.INTER_AREA)
    rgb = small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2RGB)
    (maps,) = run_network(MODEL, network_input(rgb)[None], "maps")
    solid, desk = maps[0]
    if not has_desk:
        solid, desk = solid + desk, np.zeros_like(desk)
    is_desk = _sure_desk(desk, small)
    parts = parts_of(solid > _SOLID[0])
    sure_cells = np.bincount(parts.ravel(), (solid > _SURE_SOLID).ravel())
    solid = solid * (sure_cells > _SURE_SHARE * np.bincount(parts.ravel()))[parts]
    solid = np.interp(cv2.dilate(solid, np.ones((3, 3))), _SOLID, (0, 1)) * ~is_desk
    return Surfaces(solid.astype(np.float32), is_desk.astype(np.float32))


def _sure_desk(desk: np.ndarray, small: Pixels) -> np.ndarray:
    """Which cells may be blanked: those that reach the page's edge, and are far from any text.

    What is blanked is lost, so the line finder must agree that it is not paper.
    """
    is_desk = desk > 0.5
    if not (desk > _SURE_DESK).any():
        return np.zeros_like(is_desk)
    lines = find_lines(to_grey(small))
    text = cv2.resize(cv2.dilate(lines.text, np.ones((3, 3))), desk.shape[::-1])
    paper = cv2.resize(cv2.erode(lines.paper, np.ones((3, 3))), desk.shape[::-1])
    is_desk &= (text < 0.5) | (paper < 0.2)
    parts = parts_of(is_desk)
    rim = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    agreed = parts[(desk > _SURE_DESK) & (paper < 0.7)]
    is_desk &= np.isin(parts, np.intersect1d(rim, agreed))
    # The rim of the sheet goes too, with the shadow that it casts.
    return (cv2.dilate(is_desk.view(np.uint8), np.ones((3, 3))) > 0) & (is_desk | (text < 0.5))


def network_input(rgb: Pixels) -> np.ndarray:
    """The logarithm of each colour, less the paper's, so that the lamp's colour does not count."""
    levels = cv2.LUT(rgb, LOG_LEVELS)
    paper = np.quantile(levels[::8, ::8], 0.75, axis=(0, 1)).astype(np.float32)
    return np.ascontiguousarray((levels - paper).transpose(2, 0, 1))
