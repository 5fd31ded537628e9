"""Find the initial that a photo is meant to show, and square it up."""

from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.io.images import Pixels, to_grey
from docinspect.engine.lettrines.detection.finder import LEAST_CONFIDENCE
from docinspect.engine.lettrines.detection.page_maps import (
    PAGE_HEIGHT,
    Candidate,
    PageMaps,
    distinct,
)
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.features.extract import RelativeBox

_HEIGHTS = (PAGE_HEIGHT, 288, 160)  # pixels: the closer the shot, the smaller it must be seen
_LAST_RESORT = 0.25  # the confidence that will do when nothing is surer
_NEARLY_WHOLE = 0.6  # of the photo's area
_SECOND_LOOK, _SECOND_LOOK_MARGIN = 192, 48  # pixels


@dataclass(frozen=True)
class Quad:
    """Where an initial lies in a photo."""

    corners: tuple[tuple[float, float], ...]
    """Clockwise from its top left, in fractions of the photo's width and height."""

    @classmethod
    def of(cls, box: RelativeBox) -> "Quad":
        left, top, right, bottom = box
        return cls(((left, top), (right, top), (right, bottom), (left, bottom)))

    @property
    def box(self) -> RelativeBox:
        return RelativeBox.around(np.array(self.corners))

    def cut_from(self, photo: Pixels) -> Pixels:
        """Return the initial as if seen from straight above, at the photo's own resolution."""
        corners = np.array(self.corners) * photo.shape[1::-1]
        top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
        size = max(1, round((top + bottom) / 2)), max(1, round((left + right) / 2))
        return _warped(photo, _squaring(corners, size), size)


def initials_in_photo(photo: Pixels) -> list[Quad]:
    """Return the initials in a page or a close-up: first the largest, surest and most central.

    There are none if the image is already one initial or graphic. It is then used whole.
    """
    subject = subject_of(photo)
    if subject is Subject.GRAPHIC:
        return []
    maps = [PageMaps(to_grey(photo), _HEIGHTS[0])]
    maps += [PageMaps(maps[0].picture, height) for height in _HEIGHTS[1:]]
    candidates = distinct([candidate for each in maps for candidate in each.initials()])
    chosen = [each for each in candidates if each.confidence >= LEAST_CONFIDENCE]
    if subject is Subject.PAGE:
        chosen = chosen or [each for each in candidates[:1] if each.confidence >= _LAST_RESORT]
    else:
        chosen = []
    chosen.sort(key=_prominence, reverse=True)
    return [_looked_at_again(photo, each) for each in chosen]


def _prominence(candidate: Candidate) -> float:
    off_centre = np.linalg.norm(candidate.corners.mean(axis=0) - 0.5)
    return float(candidate.confidence * np.sqrt(candidate.box.area) * (1 - off_centre))


def _looked_at_again(photo: Pixels, candidate: Candidate) -> Quad:
    return Quad(tuple(map(tuple, candidate.corners.tolist())))


def _squaring(corners: np.ndarray, size: tuple[int, int], margin: float = 0) -> np.ndarray:
    """The map, 3x3, that takes four corners to those of a picture of this size, less a margin."""
    square = margin + np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.subtract(size, 2 * margin)
    pixel_centres = (each.astype(np.float32) - 0.5 for each in (corners, square))
    return cv2.getPerspectiveTransform(*pixel_centres)


def _warped(photo: Pixels, matrix: np.ndarray, size: tuple[int, int]) -> Pixels:
    return cv2.warpPerspective(
        photo, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
