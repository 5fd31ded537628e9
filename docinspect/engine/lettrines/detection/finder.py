"""Find the initials on a page or a spread."""

from dataclasses import dataclass
from enum import StrEnum

from docinspect.engine.io.images import Pixels, to_grey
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

_LEAST_CONFIDENCE = 0.6  # lower finds more initials, and more things that are none
_LEAST_PLAIN_CONFIDENCE = 0.7  # a figure or a capital of the text looks much like a plain initial
_DISTANT_HEIGHT = 160  # pixels; for an initial too large to be seen whole at `PAGE_HEIGHT`
_LEAST_DISTANT_SIDE = 0.25  # of the picture's height
_LEAST_DISTANT_CONFIDENCE = 0.8  # from afar, an illustration looks much like an initial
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
    finds = [
        Find(tightened(page, each.box), Kind.PLAIN if each.plain else Kind.INITIAL, each.confidence)
        for each in distinct(candidates, by=lambda each: each.confidence)
        if is_likely(each)
    ]
    if ornaments:
        finds += [
            Find(tightened(page, box), Kind.ORNAMENT, confidence)
            for box, confidence in near.ornaments()
            if not any(find.box.overlap(box) > 0.3 for find in finds)
        ]
    is_spread = page.shape[1] > _SPREAD * page.shape[0]
    return sorted(finds, key=lambda find: (is_spread and find.box.left > 0.5, find.box.top))


def is_likely(candidate: Candidate) -> bool:
    """Whether a candidate is sure enough to be cut."""
    least = _LEAST_PLAIN_CONFIDENCE if candidate.plain else _LEAST_CONFIDENCE
    return candidate.confidence >= least


def _is_large(candidate: Candidate) -> bool:
    is_sure = not candidate.plain and candidate.confidence >= _LEAST_DISTANT_CONFIDENCE
    return is_sure and candidate.box.bottom - candidate.box.top > _LEAST_DISTANT_SIDE
