"""Find the initials on a page or a spread."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from docinspect.engine.io.images import Grey, Pixels, to_grey
from docinspect.engine.lettrines.detection.edges import tightened
from docinspect.engine.lettrines.detection.page_maps import (
    FINDER_FILE,
    PAGE_HEIGHT,
    Candidate,
    PageMaps,
    distinct,
)
from docinspect.engine.lettrines.detection.subject import SUBJECT_FILE
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.networks import model_version

FINDER_VERSION = model_version(FINDER_FILE, SUBJECT_FILE)

_LEAST_CONFIDENCE = 0.55  # lower finds more initials, and more things that are none
_LEAST_PLAIN_CONFIDENCE = 0.7  # a figure or a capital of the text looks much like a plain initial
_DOUBTFUL = (0.35, 0.75)  # the confidences at which a candidate is looked at again
_CLOSE_HEIGHT = 160  # pixels; of the part of the page that is then seen
_CLOSE_SIDES = (40, 64)  # pixels; of the candidate in it, one for each look
_DISTANT_HEIGHT = 160  # pixels; for an initial too large to be seen whole at `PAGE_HEIGHT`
_LEAST_DISTANT_SIDE = 0.25  # of the picture's height
_LEAST_DISTANT_CONFIDENCE = 0.8  # from afar, an illustration looks much like an initial
_SAME_PLACE = 0.3  # intersection over union
_SPREAD = 1.15  # width over height, from which a picture is read as two pages


class Kind(StrEnum):
    INITIAL = "initial"
    PLAIN = "plain"
    """A large capital with no ornament."""
    ORNAMENT = "ornament"
    """A headpiece, a device or an illustration."""


@dataclass(frozen=True)
class Find:
    box: RelativeBox
    kind: Kind
    confidence: float
    """From 0 to 1."""


def find_initials(page: Pixels, *, ornaments: bool = False) -> list[Find]:
    """Return a page's initials, and on request its ornaments, from top to bottom of each page.

    The page is upright, in grey or colour, and of any size. Boxes are as exact as its pixels.
    """
    page = to_grey(page)
    near = PageMaps(page, PAGE_HEIGHT)
    distant = PageMaps(near.picture, _DISTANT_HEIGHT)
    candidates = near.initials() + [each for each in distant.initials() if _is_large(each)]
    candidates = distinct(candidates, by=lambda each: each.confidence)
    finds = [
        Find(tightened(page, each.box), Kind.PLAIN if each.plain else Kind.INITIAL, each.confidence)
        for each in (_reconsidered(candidate, page) for candidate in candidates)
        if is_likely(each)
    ]
    if ornaments:
        finds += [
            Find(tightened(page, box), Kind.ORNAMENT, confidence)
            for box, confidence in near.ornaments()
            if not any(find.box.overlap(box) > _SAME_PLACE for find in finds)
        ]
    is_spread = page.shape[1] > _SPREAD * page.shape[0]
    return sorted(finds, key=lambda find: (is_spread and find.box.left > 0.5, find.box.top))


def is_likely(candidate: Candidate) -> bool:
    """Whether a candidate is sure enough to be cut."""
    least = _LEAST_PLAIN_CONFIDENCE if candidate.plain else _LEAST_CONFIDENCE
    return candidate.confidence >= least


def _reconsidered(candidate: Candidate, page: Grey) -> Candidate:
    """Average a doubtful candidate's confidence with those of closer looks."""
    if not _DOUBTFUL[0] < candidate.confidence < _DOUBTFUL[1]:
        return candidate
    closer = [_confidence_at(side, candidate.box, page) for side in _CLOSE_SIDES]
    return candidate._replace(confidence=float(np.mean([candidate.confidence, *closer])))


def _confidence_at(side: int, box: RelativeBox, page: Grey) -> float:
    """How sure the network is of a box that it sees `side` pixels long. A stamp counts against."""
    page_size = np.array(page.shape[::-1])
    corners = np.reshape(box, (2, 2)) * page_size
    reach = (corners[1] - corners[0]).max() * _CLOSE_HEIGHT / side / 2
    view = RelativeBox.around((corners.mean(axis=0) + np.array([[-reach], [reach]])) / page_size)
    left, top, width, height = view.in_pixels(*page_size)
    maps = PageMaps(view.cut_from(page), round(_CLOSE_HEIGHT * height / (2 * reach)))
    seen = RelativeBox.around((corners - [left, top]) / [width, height])
    again = (each.confidence for each in maps.initials() if each.box.overlap(seen) > _SAME_PLACE)
    return max(again, default=0) - maps.stamp_chance(seen)


def _is_large(candidate: Candidate) -> bool:
    is_sure = not candidate.plain and candidate.confidence >= _LEAST_DISTANT_CONFIDENCE
    return is_sure and candidate.box.bottom - candidate.box.top > _LEAST_DISTANT_SIDE
