"""Lettrines laid over each other, so that a crack or a worn edge stands out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, shrink, to_grey
from docinspect.engine.lettrines.blocks.alignment import align
from docinspect.engine.lettrines.blocks.geometry import magnification, mapped, resizing, scaled
from docinspect.engine.lettrines.features.preprocess import reduce

SIZE_TOLERANCE = 0.05
"""Impressions of one block differ in size by less, even as paper shrinks."""

_LARGEST_OVERLAY = 4_000  # pixels


@dataclass(frozen=True)
class Comparison:
    first: Pixels
    second: Pixels
    """Turned, scaled and moved onto the first; only stretched to its size if not `aligned`."""
    overlay: Pixels
    """As `overlay_of` makes it."""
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


@dataclass(frozen=True)
class Laid:
    """One of several impressions, on the canvas that they share."""

    pixels: Pixels
    ink: Grey
    """Black where it has ink, and white elsewhere."""
    aligned: bool
    """If not, it is only stretched to the canvas."""
    same_block: bool
    scale: float
    """How many of the first impression's pixels one of its own spans."""
    homography: np.ndarray
    """From fractions of its own width and height to fractions of the canvas's."""

    def to_canvas(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the impression lies on the canvas, both in fractions."""
        return tuple(mapped(np.array([[x, y]]), self.homography)[0].tolist())

    def from_canvas(self, x: float, y: float) -> tuple[float, float]:
        """Undo `to_canvas`."""
        return tuple(mapped(np.array([[x, y]]), np.linalg.inv(self.homography))[0].tolist())


class _Fit(NamedTuple):
    pixels: Pixels
    """Inverted, if it is a negative of the first."""
    matrix: np.ndarray
    aligned: bool
    same_block: bool


def align_all(impressions: Sequence[Pixels]) -> list[Laid]:
    """Lay each impression over the first, at the finest resolution among them."""
    first = impressions[0]
    fits = [_Fit(first, np.eye(3), aligned=True, same_block=True)]
    fits += [_fitted(first, each) for each in impressions[1:]]
    scales = [magnification(fit.matrix, fit.pixels) for fit in fits]
    zoom = max(min(1 / min(scales), _LARGEST_OVERLAY / max(first.shape[:2])), 1)
    canvas = scaled(first, zoom)
    laid = []
    for (pixels, matrix, aligned, same_block), scale in zip(fits, scales, strict=True):
        source = shrink(pixels, max(round(max(pixels.shape[:2]) * scale * zoom), 1))
        onto = resizing(first, canvas) @ matrix @ resizing(source, pixels)
        warped, ink = (_warped(each, onto, canvas) for each in (source, _inked(source)))
        in_fractions = np.linalg.inv(_from_fractions(canvas)) @ onto @ _from_fractions(source)
        laid.append(Laid(warped, ink, aligned, same_block, scale, in_fractions))
    return laid


def overlay_of(first: Laid, second: Laid) -> Pixels:
    """Black where both have ink, red where only the first has, cyan where only the second."""
    return np.dstack([second.ink, first.ink, first.ink])


def compare(first: Pixels, second: Pixels) -> Comparison:
    """Lay the second picture over the first."""
    ours, theirs = align_all([first, second])
    overlay = overlay_of(ours, theirs)
    return Comparison(
        ours.pixels, theirs.pixels, overlay, theirs.aligned, theirs.same_block, theirs.scale
    )


def _fitted(first: Pixels, second: Pixels) -> _Fit:
    small_first, small_second = to_grey(reduce(first)), to_grey(reduce(second))
    alignment = align(small_first, small_second)
    if alignment is None:
        return _Fit(second, resizing(second, first), aligned=False, same_block=False)
    matrix = resizing(small_first, first) @ alignment.homography @ resizing(second, small_second)
    pixels = 255 - second if alignment.negative else second
    return _Fit(pixels, matrix, aligned=True, same_block=alignment.same_block)


def _warped(pixels: Pixels, matrix: np.ndarray, canvas: Pixels) -> Pixels:
    return cv2.warpPerspective(
        pixels, matrix, canvas.shape[1::-1], flags=cv2.INTER_CUBIC, borderValue=(255,) * 3
    )


def _from_fractions(pixels: Pixels) -> np.ndarray:
    height, width = pixels.shape[:2]
    return np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]])


def _inked(pixels: Pixels) -> Grey:
    """Ink black and paper white, whatever their colours."""
    grey = to_grey(pixels)
    threshold, _ = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    dark = grey <= threshold
    if dark.all() or not dark.any():
        return grey
    levels = np.interp(np.arange(256), [grey[dark].mean(), grey[~dark].mean()], [0, 255])
    return cv2.LUT(grey, levels.astype(np.uint8))
