"""Responses to the 15x15 Gaussian derivatives, and a quick way to their energy."""

from functools import cache, lru_cache

import cv2
import numpy as np

from docinspect.engine.io.images import Grey

REACH = 7
SIGMA = 2.8

_HALF_REACH = 4  # of the kernels at half size
_MARGIN = 12  # what they, `cv2.pyrDown` and the interpolation reach together, at full size
_STRIP = 384  # rows
_CUBIC = np.array([-1, 0, 9, 16, 9, 0, -1]) / 16  # interpolates the pixels between samples

# Where the estimate is not to be trusted.
_FEWEST_PIXELS = 1_000_000
_FAINTEST = 3.0  # rounding the half-size image to 8 bits adds up to 0.01
_FINEST = 8.0  # cut off at 15 taps, the exact kernels leak a little detail that halving removes


def derivatives(grey: Grey) -> tuple[np.ndarray, np.ndarray]:
    """Rx and Ry."""
    return _responses(grey, *_kernels())


def estimated_energy(grey: Grey, gradient_energy: float) -> float | None:
    """mean(Rx² + Ry²) from every second row and column; None where only the exact value will do.

    That is for small images, blank ones, and those made of little but detail as fine as a pixel.
    """
    if grey.size < _FEWEST_PIXELS:
        return None
    energy = sum(_strip_energy(grey, top) for top in range(0, len(grey), _STRIP)) / grey.size
    return energy if energy > max(_FAINTEST, gradient_energy / _FINEST) else None


def _strip_energy(grey: Grey, top: int) -> float:
    bottom = min(top + _STRIP, len(grey))
    above, below = min(_MARGIN, top), min(_MARGIN, len(grey) - bottom)
    missing = _MARGIN - above, _MARGIN - below, _MARGIN, _MARGIN
    strip = cv2.copyMakeBorder(grey[top - above : bottom + below], *missing, cv2.BORDER_REPLICATE)
    down, across = _shares(bottom - top), _shares(grey.shape[1])
    ends = np.flatnonzero(across != 2)
    return sum(
        float(down @ (2 * np.vecdot(each, each) + each[:, ends] ** 2 @ (across[ends] - 2)))
        for each in _responses(cv2.pyrDown(strip), *_half_kernels())
    )


@lru_cache(maxsize=8)
def _shares(length: int) -> np.ndarray:
    """How many pixels each sample stands for: 2, except near the ends and in the margins.

    The ends matter because a page's own edge often lies right on them.
    """
    return np.convolve(np.pad(np.ones(length), _MARGIN), _CUBIC, "same")[::2]


def _responses(grey: Grey, slope: np.ndarray, bell: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return (
        cv2.sepFilter2D(grey, cv2.CV_32F, slope, bell, borderType=cv2.BORDER_REPLICATE),
        cv2.sepFilter2D(grey, cv2.CV_32F, bell, slope, borderType=cv2.BORDER_REPLICATE),
    )


@cache
def _kernels() -> tuple[np.ndarray, np.ndarray]:
    x = np.arange(-REACH, REACH + 1)
    bell = np.exp(-(x**2) / (2 * SIGMA**2))
    return x * bell / np.abs(x * bell).sum(), bell / bell.sum()


@cache
def _half_kernels() -> tuple[np.ndarray, np.ndarray]:
    """The kernels that, applied after `cv2.pyrDown`, best match the exact ones' gains."""
    frequencies = np.linspace(0.01, np.pi / 2, 100)[:, None]
    halving = np.cos(frequencies / 2) ** 4
    importance = 1 / frequencies  # as in the spectra of edges
    offsets = np.arange(-_HALF_REACH, _HALF_REACH + 1)

    def fitted(kernel: np.ndarray, wave: np.ufunc, sign: int) -> np.ndarray:
        wanted = wave(frequencies * np.arange(-REACH, REACH + 1)) @ kernel
        reachable = halving * wave(frequencies * 2 * offsets)
        taps = np.linalg.lstsq(importance * reachable, importance[:, 0] * wanted)[0]
        return (taps + sign * taps[::-1]) / 2  # OpenCV is faster with an exact symmetry

    slope, bell = _kernels()
    return fitted(slope, np.sin, -1), fitted(bell, np.cos, 1)
