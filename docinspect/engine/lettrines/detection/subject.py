"""Tell a page, which is to be searched, from an image that is already one initial or graphic."""

from enum import StrEnum

import numpy as np

from docinspect.engine.io.images import Grey, Pixels, to_grey
from docinspect.engine.lettrines.features.preprocess import reduce, resized, signal, stretch
from docinspect.engine.networks import run_network
from docinspect.engine.scipy_parts import scipy_part

SUBJECT_FILE = "image_subject.onnx"
SIDE = 128
"""Of the square that the network sees, in pixels."""

_PAGE_FROM = 0.7
"""The probability from which an image is a page. A cut image taken for one may not be indexed."""
_DOUBTFUL = (0.4, 0.95)  # the probabilities of a page at which the mirror image is asked too
_INITIAL_FROM = 0.15
"""The probability from which any other image is an initial. Lower gives more graphics a style, and
higher leaves more initials with none."""


class Subject(StrEnum):
    PAGE = "page"
    """Also a spread, a blank page, or an initial with much text or other matter around it."""
    INITIAL = "initial"
    GRAPHIC = "graphic"
    """An ornament, an illustration, or a sample of type."""
    OTHER = "other"
    """Nothing from a book."""


def subject_of(pixels: Pixels) -> Subject:
    """Say what an image shows. Its thumbnail will do."""
    square = letterboxed(to_grey(reduce(pixels)))
    probabilities = _probabilities(square)
    if _DOUBTFUL[0] < probabilities[0] < _DOUBTFUL[1]:
        probabilities = (probabilities + _probabilities(square[:, ::-1])) / 2
    page, initial, graphic, other = probabilities
    if page >= _PAGE_FROM:
        return Subject.PAGE
    if initial >= _INITIAL_FROM * (1 - page):
        return Subject.INITIAL
    return Subject.GRAPHIC if graphic >= other else Subject.OTHER


def _probabilities(square: Grey) -> np.ndarray:
    """The probability of each `Subject`, in order."""
    (logits,) = run_network(SUBJECT_FILE, signal(square)[None, None], "logits")
    return scipy_part("special").softmax(logits[0])


def letterboxed(grey: Grey) -> Grey:
    """Fit a picture in the middle of a grey square, keeping its shape."""
    scale = SIDE / max(grey.shape)
    picture = stretch(resized(grey, scale * grey.shape[1], scale * grey.shape[0]))
    square = np.full((SIDE, SIDE), 128, np.uint8)
    top, left = ((SIDE - side) // 2 for side in picture.shape)
    square[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
    return square
