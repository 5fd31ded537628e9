"""Find the initial that a photo is meant to show."""

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, shrink, to_grey
from docinspect.engine.lettrines.detection.edges import block_corners
from docinspect.engine.lettrines.detection.finder import is_likely
from docinspect.engine.lettrines.detection.page_maps import (
    PAGE_HEIGHT,
    Candidate,
    PageMaps,
    distinct,
)
from docinspect.engine.lettrines.detection.quads import Quad
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.detection.tilt import levelled

_HEIGHTS = (PAGE_HEIGHT, 288, 160)  # pixels: the closer the shot, the smaller it must be seen
_DETAIL = 1600  # pixels along the photo
_LAST_RESORT = 0.35  # the confidence that will do when nothing is surer
_CLOSE_CONFIDENCE = 0.85
_CLOSE_AREAS = (0.15, 0.5)  # of the photo


def initials_in_photo(photo: Pixels) -> list[Quad]:
    """Return the initials in a page or a close-up: first the largest, surest and most central.

    There are none if the image is already one initial or graphic. It is then used whole.
    """
    grey = to_grey(shrink(photo, _DETAIL))
    level, back = levelled(grey)
    heights = (round(height * len(level) / len(grey)) for height in _HEIGHTS)
    found = [each for height in heights for each in PageMaps(level, height).initials()]
    candidates = distinct(found, by=_prominence)
    if subject_of(grey) is Subject.PAGE:
        chosen = [each for each in candidates if is_likely(each)]
        chosen = chosen or [each for each in candidates[:1] if each.confidence >= _LAST_RESORT]
    else:
        chosen = [each for each in candidates if _is_seen_closely(each, level, grey)]
    corners = (cv2.transform(block_corners(level, each.box)[None], back)[0] for each in chosen)
    return [Quad.through(each / grey.shape[::-1]) for each in corners]


def _is_seen_closely(candidate: Candidate, level: Grey, photo: Grey) -> bool:
    """Whether it is surely an initial with a little around it, and not a part of a cut image."""
    least, most = _CLOSE_AREAS
    is_sure = candidate.confidence >= _CLOSE_CONFIDENCE and not candidate.plain
    return is_sure and least < candidate.box.area * level.size / photo.size < most


def _prominence(candidate: Candidate) -> float:
    """Confidence counts most, or a doubtful large find would hide a sure one within it."""
    off_centre = np.linalg.norm(np.reshape(candidate.box, (2, 2)).mean(axis=0) - 0.5)
    return float(candidate.confidence**3 * np.sqrt(candidate.box.area) * (1 - off_centre))
