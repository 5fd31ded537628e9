"""Read an initial's letter with a small network."""

import unicodedata
from typing import NamedTuple

import cv2
import scipy  # its parts load when first used

from docinspect.engine.io.images import Grey, Pixels, to_grey
from docinspect.engine.lettrines.features.preprocess import reduce, resized, signal, trimmed
from docinspect.engine.networks import model_version, run_network

READER_FILE = "letter_reader.onnx"
READER_VERSION = model_version(READER_FILE)
LETTERS = "ABCDEFGHIKLMNOPQRSTVWXYZ"
"""Early printers had one capital for I and J, and one for U and V."""
SIDE = 96
"""Of the square that the network sees, in pixels."""

_NARROWEST = (
    0.7  # a narrower picture is padded, or a plain I would be stretched into a black square
)


class Reading(NamedTuple):
    letter: str
    """One of `LETTERS`."""
    confidence: float
    """The chance that it is right, given that the image is an initial."""


def read_letter(pixels: Pixels) -> Reading:
    """Read the letter of one upright initial. Its thumbnail will do."""
    square = squared(trimmed(to_grey(reduce(pixels))))
    (logits,) = run_network(READER_FILE, signal(square)[None, None], "logits")
    probabilities = scipy.special.softmax(logits[0])
    return Reading(LETTERS[probabilities.argmax()], float(probabilities.max()))


def canonical_letter(text: str) -> str:
    """Spell a label as `read_letter` would: in capitals, with no accent, I for J and V for U."""
    parts = unicodedata.normalize("NFD", text.strip().upper())
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return {"J": "I", "U": "V"}.get(bare, bare)


def squared(grey: Grey, side: int = SIDE) -> Grey:
    """Stretch a trimmed initial to a square."""
    above, beside = (max(0, round(_NARROWEST * max(grey.shape) - each) // 2) for each in grey.shape)
    padded = cv2.copyMakeBorder(grey, above, above, beside, beside, cv2.BORDER_CONSTANT, value=255)
    return resized(padded, side, side)
