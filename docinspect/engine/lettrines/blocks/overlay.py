"""Two lettrines laid over each other, so that a crack or a worn edge stands out."""

from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, shrink, to_grey
from docinspect.engine.lettrines.blocks.alignment import align, resizing
from docinspect.engine.lettrines.features.preprocess import reduce

SIZE_TOLERANCE = 0.05
"""Impressions of one block differ in size by less, even as paper shrinks."""

_LARGEST_OVERLAY = 4_000


@dataclass(frozen=True)
class Comparison:
    first: Pixels
    second: Pixels
    """Turned, scaled and moved onto the first; only stretched to its size if not `aligned`."""
    overlay: Pixels
    """Black where both have ink, red where only the first has, cyan where only the second."""
    aligned: bool
    same_block: bool
    scale: float
    """How many of the first's pixels one of the second's spans."""

    def size_difference(self, first_dpi: float | None, second_dpi: float | None) -> float | None:
        """By what share the two differ in size on paper, where both resolutions are known."""
        if not first_dpi or not second_dpi:
            return None
        ratio = self.scale * second_dpi / first_dpi
        return max(ratio, 1 / ratio) - 1


def compare(first: Pixels, second: Pixels) -> Comparison:
    small_first, small_second = to_grey(reduce(first)), to_grey(reduce(second))
    alignment = align(small_first, small_second)
    matrix = resizing(second, first)
    if alignment:
        fit = np.vstack([alignment.matrix, [0, 0, 1]])
        matrix = resizing(small_first, first) @ fit @ resizing(second, small_second)
    scale = float(np.sqrt(abs(np.linalg.det(matrix))))

    # Work at the finer of the two resolutions, so that neither loses detail.
    zoom = max(min(1 / scale, _LARGEST_OVERLAY / max(first.shape[:2])), 1)
    canvas = cv2.resize(first, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    source = shrink(second, max(round(max(second.shape[:2]) * scale * zoom), 1))
    matrix = resizing(first, canvas) @ matrix @ resizing(source, second)

    def laid(pixels: Pixels) -> Pixels:
        return cv2.warpAffine(
            pixels, matrix[:2], canvas.shape[1::-1], flags=cv2.INTER_CUBIC, borderValue=(255,) * 3
        )

    ours, theirs = _inked(canvas), laid(_inked(source))
    same_block = bool(alignment and alignment.same_block)
    return Comparison(
        canvas, laid(source), np.dstack([theirs, ours, ours]), bool(alignment), same_block, scale
    )


def _inked(pixels: Pixels) -> Grey:
    """Ink black and paper white, whatever their colours."""
    grey = to_grey(pixels)
    threshold, _ = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    dark = grey <= threshold
    if dark.all() or not dark.any():
        return grey
    levels = np.interp(np.arange(256), [grey[dark].mean(), grey[~dark].mean()], [0, 255])
    return cv2.LUT(grey, levels.astype(np.uint8))
