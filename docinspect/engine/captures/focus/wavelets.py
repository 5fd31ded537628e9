"""Daubechies-6 bands, each reconstructed alone, with symmetric extension."""

from functools import cache

import cv2
import numpy as np

from docinspect.engine.io.images import Grey

_TAPS = 12
_LEVELS = 3
REACH = 80  # of three levels, rounded up so that every tile keeps each level's phase


def bands(grey: Grey) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The three details of level 1, and the approximations of levels 1 to 3."""
    image = grey.astype(np.float32)
    height, width = image.shape
    half_height = _analysed(image, 0)
    pyramid = [image, _analysed(half_height, 1)]
    while len(pyramid) <= _LEVELS:
        pyramid.append(_analysed(_analysed(pyramid[-1], 0), 1))

    approximations = []
    for level in range(1, _LEVELS + 1):
        band = pyramid[level]
        for finer in reversed(pyramid[:level]):
            band = _synthesised(_synthesised(band, 1, finer.shape[1]), 0, finer.shape[0])
        approximations.append(band)

    # Along an axis the low and high bands add up to the image, so the high-pass filter is spared.
    low_down = _synthesised(half_height, 0, height)
    low_across = _synthesised(_analysed(image, 1), 1, width)
    horizontal = low_across - approximations[0]
    vertical = low_down - approximations[0]
    return [horizontal, vertical, image - low_down - horizontal], approximations


def _analysed(values: np.ndarray, axis: int) -> np.ndarray:
    margins = (_TAPS - 2, _TAPS - 1, 0, 0) if axis == 0 else (0, 0, _TAPS - 2, _TAPS - 1)
    extended = cv2.copyMakeBorder(values, *margins, cv2.BORDER_REFLECT)
    kept = _along(axis, slice(0, values.shape[axis] + _TAPS - 2, 2))
    return _filtered(extended, _low_pass()[::-1], axis)[kept]


def _synthesised(coefficients: np.ndarray, axis: int, length: int) -> np.ndarray:
    shape = list(coefficients.shape)
    shape[axis] *= 2
    spread = np.zeros(shape, np.float32)
    spread[_along(axis, slice(1, None, 2))] = coefficients
    return _filtered(spread, _low_pass(), axis)[_along(axis, slice(length))]


def _filtered(values: np.ndarray, taps: np.ndarray, axis: int) -> np.ndarray:
    kernel = np.expand_dims(taps, 1 - axis)
    return cv2.filter2D(values, -1, kernel, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)


def _along(axis: int, part: slice) -> tuple[slice, ...]:
    return (slice(None),) * axis + (part,)


@cache
def _low_pass() -> np.ndarray:
    import pywt

    return np.array(pywt.Wavelet("db6").dec_lo, np.float32)
