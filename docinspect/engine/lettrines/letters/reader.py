"""Read an initial's letter with two small networks: one on its pixels, one on the trunk's cells."""

import unicodedata
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, to_grey
from docinspect.engine.lettrines.features.descriptors import TRUNK_FILE, Framed
from docinspect.engine.lettrines.features.preprocess import reduce, resized, signal, trimmed
from docinspect.engine.networks import model_version, run_network
from docinspect.engine.scipy_parts import scipy_part

READER_FILE, HEAD_FILE = "letter_reader.onnx", "letter_head.onnx"
READER_VERSION = model_version(READER_FILE, HEAD_FILE, TRUNK_FILE)
LETTERS = "ABCDEFGHIKLMNOPQRSTVWXYZ"
"""Early printers had one capital for I and J, and one for U and V."""
SIDE = 96
"""Of the square that the reader sees, in pixels."""
GRID = 7
"""The side of the square that the head sees, in cells."""
HEAD_CHANNELS = 256
"""The head sees the trunk's last and deepest channels."""

_NARROWEST = 0.7  # a narrower picture is padded, or a plain I would become a black square


class Reading(NamedTuple):
    letter: str
    """One of `LETTERS`."""
    confidence: float
    """The chance that it is right, given that the image is an initial."""


def read_letter(pixels: Pixels, framed: Framed | None = None) -> Reading:
    """Read the letter of one upright initial. Its thumbnail will do; it may be `framed` too."""
    grey = to_grey(reduce(pixels))
    (by_pixels,) = run_network(READER_FILE, signal(squared(trimmed(grey)))[None, None], "logits")
    (by_cells,) = run_network(HEAD_FILE, cell_grid(framed or Framed(grey))[None], "logits")
    probabilities = scipy_part("special").softmax((by_pixels[0] + by_cells[0]) / 2)
    return Reading(LETTERS[probabilities.argmax()], float(probabilities.max()))


def canonical_letter(text: str) -> str:
    """Spell a label as `read_letter` would: in capitals, with no accent, I for J and V for U."""
    parts = unicodedata.normalize("NFD", text.strip().upper())
    bare = "".join(part for part in parts if not unicodedata.combining(part))
    return {"J": "I", "U": "V"}.get(bare, bare)


def cell_grid(framed: Framed) -> np.ndarray:
    """The trunk's responses, averaged over a square grid whatever the picture's shape."""
    cells = framed.cells[-HEAD_CHANNELS:]
    averages = cells.reshape(HEAD_CHANNELS, -1) @ _averaging(*cells.shape[1:]).T
    return np.sqrt(averages).reshape(-1, GRID, GRID)


@cache
def _averaging(rows: int, columns: int) -> np.ndarray:
    """The matrix that averages so many cells into the grid's, both taken row by row."""
    down, across = (
        np.eye(count, dtype=np.float32).repeat(GRID, axis=0).reshape(GRID, count, -1).mean(axis=1)
        for count in (rows, columns)
    )
    return np.kron(down, across)


def squared(grey: Grey, side: int = SIDE) -> Grey:
    """Stretch a trimmed initial to a square."""
    above, beside = (max(0, round(_NARROWEST * max(grey.shape) - each) // 2) for each in grey.shape)
    padded = cv2.copyMakeBorder(grey, above, above, beside, beside, cv2.BORDER_CONSTANT, value=255)
    return resized(padded, side, side)
