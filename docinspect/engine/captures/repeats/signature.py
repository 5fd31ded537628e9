"""What is kept of a page in order to know another shot of it."""

from typing import NamedTuple

import cv2
import numpy as np

from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import flatten
from docinspect.engine.io import images
from docinspect.engine.io.images import Grey

_LONGEST = 1000
_LAYOUT_SIDE = 24


class Signature(NamedTuple):
    layout: bytes
    """Where the ink lies, on a tiny grid. It picks the pages that are worth comparing."""
    ink: bytes
    """A JPEG file of the ink, light on black, in which words can just be told apart."""


def signature_of(photo: Pyramid, geometry: PageGeometry) -> Signature:
    ink = _ink(images.to_grey(flatten(photo, geometry, _LONGEST)))
    layout = cv2.resize(ink, (_LAYOUT_SIDE, _LAYOUT_SIDE), interpolation=cv2.INTER_AREA)
    return Signature(layout.tobytes(), images.encode(ink, quality=50))


def _ink(page: Grey) -> Grey:
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    return 255 - cv2.divide(page, paper, scale=255)
