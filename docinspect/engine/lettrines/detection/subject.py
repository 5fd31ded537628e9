"""Tell a page, which is to be searched, from an image that is already one initial or graphic."""

from enum import StrEnum

import numpy as np
import scipy  # its parts load when first used

from docinspect.engine.io.images import Grey, Pixels, shrink, to_grey
from docinspect.engine.lettrines.features.preprocess import resized, signal, stretch
from docinspect.engine.networks import run_network

SUBJECT_FILE = "image_subject.onnx"
SIDE = 128
"""Of the square that the network sees, in pixels."""

_PAGE_FROM = 0.6
"""The probability from which an image is a page. A cut image taken for one may not be indexed."""
_INITIAL_FROM = 0.15
"""The same for an initial, among other images. Lower gives more graphics a style, and higher
leaves more initials with none."""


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
    page, initial, graphic, other = subject_probabilities(pixels)
    if page >= _PAGE_FROM:
        return Subject.PAGE
    if initial >= _INITIAL_FROM * (1 - page):
        return Subject.INITIAL
    return Subject.GRAPHIC if graphic >= other else Subject.OTHER


def subject_probabilities(pixels: Pixels) -> np.ndarray:
    """The probability of each `Subject`, in order."""
    square = letterboxed(to_grey(shrink(pixels, 2 * SIDE)))
    (logits,) = run_network(SUBJECT_FILE, signal(square)[None, None], "logits")
    return scipy.special.softmax(logits[0])


def letterboxed(grey: Grey) -> Grey:
    """Fit a picture in the middle of a grey square, keeping its shape."""
    scale = SIDE / max(grey.shape)
    picture = stretch(resized(grey, scale * grey.shape[1], scale * grey.shape[0]))
    square = np.full((SIDE, SIDE), 128, np.uint8)
    top, left = ((SIDE - side) // 2 for side in picture.shape)
    square[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
    return square
