"""Run the page network, and read initials and ornaments off its maps."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, shrink
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.features.preprocess import signal, stretch
from docinspect.engine.networks import run_network
from docinspect.engine.scipy_parts import scipy_part

FINDER_FILE = "initial_finder.onnx"
CELL = 8
"""The side of the squares that the network describes, in pixels."""
PAGE_HEIGHT = 512
"""In pixels. A taller page would show smaller capitals, and take longer."""

# The channels of the maps. The first four are logits.
CENTRE, PLAIN, ORNAMENT, STAMP, CORNERS = 0, 1, 2, 3, slice(4, 12)

_COARSEST_CELL = 32
_WIDEST = 3  # times the height; a longer strip is seen smaller
_LEAST_PEAK = 0.25
_LEAST_ORNAMENT_CELLS = 12


class Candidate(NamedTuple):
    """Something that may be an initial."""

    box: RelativeBox
    confidence: float
    plain: bool


class PageMaps:
    """What the network sees in a picture that is brought to `height` pixels."""

    def __init__(self, grey: Grey, height: int) -> None:
        scale = height / max(grey.shape[0], grey.shape[1] / _WIDEST)
        width, height = (max(1, round(scale * side)) for side in grey.shape[::-1])
        self.picture = cv2.resize(shrink(grey, max(width, height)), (width, height))
        below, beside = -height % _COARSEST_CELL, -width % _COARSEST_CELL
        padded = np.pad(stretch(self.picture), ((0, below), (0, beside)), constant_values=255)
        (maps,) = run_network(FINDER_FILE, signal(padded)[None, None], "maps")
        self._offsets = maps[0, CORNERS]
        self._probabilities = scipy_part("special").expit(maps[0, : CORNERS.start])
        self._size = np.array([width, height])

    def initials(self) -> list[Candidate]:
        """One candidate for each peak of the centre map. Neighbouring peaks may be one initial."""
        centre = self._probabilities[CENTRE]
        peaks = (centre == cv2.dilate(centre, np.ones((3, 3)))) & (centre > _LEAST_PEAK)
        return [self._candidate(row, column) for row, column in np.argwhere(peaks).tolist()]

    def stamp_chance(self, box: RelativeBox) -> float:
        """The mean probability, over a box, that it is on a stamp."""
        columns, rows = np.ceil(self._size / CELL).astype(int)
        return float(box.cut_from(self._probabilities[STAMP, :rows, :columns]).mean())

    def ornaments(self) -> list[tuple[RelativeBox, float]]:
        """The box and the confidence of each patch of ornament."""
        probabilities = self._probabilities[ORNAMENT]
        ornament = probabilities > np.maximum(self._probabilities[STAMP], 0.5)
        _, labels, patches, _ = cv2.connectedComponentsWithStats(
            ornament.view(np.uint8), connectivity=4
        )
        found = []
        for label, (x, y, width, height, cells) in enumerate(patches[1:], 1):
            if cells >= _LEAST_ORNAMENT_CELLS:
                corners = CELL * np.array([[x, y], [x + width, y + height]]) / self._size
                found.append(
                    (RelativeBox.around(corners), float(probabilities[labels == label].mean()))
                )
        return found

    def _candidate(self, row: int, column: int) -> Candidate:
        """Average what the cells around a peak say, each by how central it takes itself to be."""
        near = np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        centre = self._probabilities[CENTRE][near]
        weights = centre**2 / (centre**2).sum()
        rows, columns = np.mgrid[near][:, : centre.shape[0], : centre.shape[1]]
        middle = CELL * (np.array([(weights * columns).sum(), (weights * rows).sum()]) + 0.5)
        offsets = (self._offsets[:, *near] * weights).sum(axis=(1, 2)).reshape(4, 2)
        plain = (self._probabilities[PLAIN][near] * weights).sum() > 0.5
        box = RelativeBox.around((middle + offsets) / self._size)
        return Candidate(box, float(centre.max()), bool(plain))


def distinct(candidates: list[Candidate], by: Callable[[Candidate], float]) -> list[Candidate]:
    """Of candidates that lie on one another, keep the highest `by` a measure. It sorts them too."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=by, reverse=True):
        if candidate.box.area and not any(_collide(candidate.box, other.box) for other in kept):
            kept.append(candidate)
    return kept


def _collide(first: RelativeBox, second: RelativeBox) -> bool:
    """Whether a third or more of the smaller box lies in the larger."""
    return 3 * first.intersection(second).area >= min(first.area, second.area)
