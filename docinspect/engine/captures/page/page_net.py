"""What the outline network sees in a capture: which parts are the page, and which are text."""

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, shrink
from docinspect.engine.networks import run_network

SIDE = 192
"""The network sees every capture squeezed into a square of this side."""


def network_input(square: Grey) -> np.ndarray:
    """Two planes: brightness, and local contrast with the faintest steps made large."""
    tone = square.astype(np.float32) + 8
    contrast = tone / cv2.blur(tone, (7, 7), borderType=cv2.BORDER_REPLICATE) - 1
    return np.stack([4 * tone / tone.max() - 2.5, 2 * contrast / (np.abs(contrast) + 0.04)])


def page_maps(square: Grey) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities of page and of text, at `SIDE`, in a square picture at least as large."""
    (maps,) = run_network("outline.onnx", network_input(shrink(square, SIDE))[None], "maps")
    page, text = (cv2.resize(each, (SIDE, SIDE)) for each in maps[0])
    return page, text
