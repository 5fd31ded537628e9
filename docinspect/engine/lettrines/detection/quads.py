"""Where an initial lies in a photo that was not taken straight on."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from docinspect.engine.io.images import Pixels
from docinspect.engine.lettrines.features.extract import RelativeBox

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


@dataclass(frozen=True)
class Quad:
    corners: tuple[tuple[float, float], ...]
    """Clockwise from the initial's top left, in fractions of the photo's width and height."""

    @classmethod
    def of(cls, box: RelativeBox) -> Self:
        left, top, right, bottom = box
        return cls(((left, top), (right, top), (right, bottom), (left, bottom)))

    @classmethod
    def through(cls, points: np.ndarray) -> Self:
        """From four rows of x and y."""
        return cls(tuple((x, y) for x, y in points.tolist()))

    @property
    def box(self) -> RelativeBox:
        return RelativeBox.around(np.array(self.corners))

    def cut_from(self, photo: Pixels) -> Pixels:
        """Return the initial as if seen from straight above, at the photo's own resolution."""
        corners = np.array(self.corners) * photo.shape[1::-1]
        top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
        size = max(1, round((top + bottom) / 2)), max(1, round((left + right) / 2))
        seen, square = (each.astype(np.float32) for each in (corners, UNIT_SQUARE * size))
        matrix = cv2.getPerspectiveTransform(seen - 0.5, square - 0.5)  # between pixel centres
        return cv2.warpPerspective(
            photo, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
