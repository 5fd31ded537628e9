"""The filtered images that the focus measures are made of, each computed once and on demand."""

import math
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from docinspect.engine.captures.focus import gaussian, wavelets
from docinspect.engine.captures.focus.moments import Moments, ratio, tiled_moments, tiles
from docinspect.engine.io.images import Grey

WINDOW = 15

_LAPLACIAN = np.array([[1, 4, 1], [4, -20, 4], [1, 4, 1]])  # times 6
_SECOND = np.array([[-1, 2, -1]])
_DIAGONAL = np.diag(_SECOND[0])
_SLOPE = np.array([[-1, 0, 1]] * 3)  # least-squares terms of a 3x3 window, times 6
_BEND = np.array([[1, -2, 1]] * 3)
_LARGE_TILE = (512, 768)


class Wavelets(NamedTuple):
    details: list[Moments]
    """Of abs Wh, abs Wv and abs Wd."""
    approximations: list[Moments]
    """Of abs A1, abs A2 and abs A3."""


class Responses:
    """Statistics of one grey image. Dx and Dy are the differences of neighbouring pixels."""

    def __init__(self, grey: Grey, threshold: float = 0) -> None:
        self.grey = grey
        self.threshold = threshold

    @cached_property
    def energy_across(self) -> float:
        return _mean_square_difference(self.grey[:, 1:], self.grey[:, :-1])

    @cached_property
    def gradient_energy(self) -> float:
        return self.energy_across + _mean_square_difference(self.grey[1:], self.grey[:-1])

    @cached_property
    def strong_energy_across(self) -> float:
        """mean(Dx²), counting as 0 each Dx that is below the threshold in size."""
        if not self.threshold:
            return self.energy_across

        def respond(grey: Grey) -> list[np.ndarray]:
            step = _distance(grey[:, 1:], grey[:, :-1])
            return [step * (step >= self.threshold)]

        return tiled_moments(self.grey, respond, 1)[0].mean_square

    @cached_property
    def strong_gradient(self) -> float:
        """The mean of max(abs Dx, abs Dy) where that exceeds the threshold."""

        def respond(grey: Grey) -> list[np.ndarray]:
            step = np.maximum(*_steps(grey, 1))
            strong = (step > math.floor(self.threshold)).view(np.uint8)
            return [step * strong, strong]

        steps, strong = tiled_moments(self.grey, respond, 1, _LARGE_TILE)
        return ratio(steps.total, strong.total)

    @cached_property
    def gradient_size(self) -> Moments:
        def respond(grey: Grey) -> list[np.ndarray]:
            across, down = (np.square(step, dtype=np.float32) for step in _steps(grey, 1))
            return [np.sqrt(across + down)]

        return tiled_moments(self.grey, respond, 1)[0]

    @cached_property
    def wide_gradient(self) -> Moments:
        return tiled_moments(
            self.grey, lambda grey: [np.maximum(*_steps(grey, 2))], 2, _LARGE_TILE
        )[0]

    @cached_property
    def gaussian_energy(self) -> float:
        estimate = gaussian.estimated_energy(self.grey, self.gradient_energy)
        if estimate is not None:
            return estimate
        return sum(
            r.mean_square for r in tiled_moments(self.grey, gaussian.derivatives, gaussian.REACH)
        )

    @cached_property
    def steered(self) -> Moments:
        """The strongest Gaussian derivative in any of eight directions."""

        def respond(grey: Grey) -> list[np.ndarray]:
            across, down = map(np.abs, gaussian.derivatives(grey))
            return [np.maximum(np.maximum(across, down), (across + down) * math.sqrt(0.5))]

        return tiled_moments(self.grey, respond, gaussian.REACH)[0]

    @cached_property
    def sobel_energy(self) -> Moments:
        def respond(grey: Grey) -> list[np.ndarray]:
            across, down = (
                cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx, borderType=cv2.BORDER_REPLICATE)
                for dx in (1, 0)
            )
            return [across * across + down * down]

        return tiled_moments(self.grey, respond, 1)[0]

    @cached_property
    def laplacian(self) -> Moments:
        sixfold = tiled_moments(self.grey, lambda grey: [_filtered(grey, _LAPLACIAN)], 1)[0]
        return Moments(sixfold.count, sixfold.total / 6, sixfold.squares / 36)

    @cached_property
    def straight_bends(self) -> float:
        return self._mean_size(_SECOND, _SECOND.T)

    @cached_property
    def diagonal_bends(self) -> float:
        return self._mean_size(_DIAGONAL, _DIAGONAL[::-1])

    @cached_property
    def curvature(self) -> float:
        return self._mean_size(_SLOPE, _SLOPE.T, _BEND, _BEND.T) / 6

    @cached_property
    def wavelets(self) -> Wavelets:
        def respond(grey: Grey) -> list[np.ndarray]:
            return [np.abs(band) for bands in wavelets.bands(grey) for band in bands]

        found = tiled_moments(self.grey, respond, wavelets.REACH, _LARGE_TILE)
        return Wavelets(found[:3], found[3:])

    @cached_property
    def levels(self) -> Moments:
        return tiled_moments(self.grey, lambda grey: [grey], 0, _LARGE_TILE)[0]

    @cached_property
    def level_range(self) -> float:
        darkest, brightest, _, _ = cv2.minMaxLoc(self.grey)
        return brightest - darkest

    @cached_property
    def entropy(self) -> float:
        counts = sum(  # by tile, as OpenCV counts in float32
            (
                cv2.calcHist([tile], [0], None, [256], [0, 256]).ravel()
                for tile, _ in tiles(self.grey, 0, _LARGE_TILE)
            ),
            np.zeros(256),
        )
        shares = counts[counts > 0] / self.grey.size
        return float(shares @ np.log2(1 / shares))

    @cached_property
    def local_variance(self) -> Moments:
        def respond(grey: Grey) -> list[np.ndarray]:
            n, squares = WINDOW**2, np.square(grey, dtype=np.uint16)
            total = _window_sums(grey, cv2.BORDER_REFLECT, cv2.CV_64F)
            spread = n * _window_sums(squares, cv2.BORDER_REFLECT, cv2.CV_64F) - total * total
            return [spread * (1 / (n * (n - 1)))]

        return tiled_moments(self.grey, respond, WINDOW // 2)[0]

    @cached_property
    def local_contrast(self) -> Moments:
        """The ratio of a pixel and its window's mean, the larger over the smaller."""

        def respond(grey: Grey) -> list[np.ndarray]:
            level = np.maximum(grey, 1) * np.float32(WINDOW**2)
            around = _window_sums(grey, cv2.BORDER_REPLICATE, cv2.CV_32F)
            np.copyto(around, level, where=grey == 0)
            return [np.maximum(around, level) / np.minimum(around, level)]

        return tiled_moments(self.grey, respond, WINDOW // 2)[0]

    @cached_property
    def autocorrelation(self) -> Moments:
        """I(y) (I(y+1) - I(y+2)), a row past the bottom being replaced by row y."""

        def respond(grey: Grey) -> list[np.ndarray]:
            near, far = (np.vstack([grey[lag:], grey[-lag:]]) for lag in (1, 2))
            return [grey * np.subtract(near, far, dtype=np.int32)]

        return tiled_moments(self.grey, respond, 2)[0]

    def _mean_size(self, *kernels: np.ndarray) -> float:
        """The mean of the summed absolute responses to some 3x3 kernels."""

        def respond(grey: Grey) -> list[np.ndarray]:
            return [np.add.reduce([np.abs(_filtered(grey, k)) for k in kernels], dtype=np.int16)]

        return tiled_moments(self.grey, respond, 1)[0].mean


def _mean_square_difference(first: Grey, second: Grey) -> float:
    return cv2.norm(first, second, cv2.NORM_L2SQR) / first.size if first.size else 0.0


def _steps(grey: Grey, lag: int) -> tuple[Grey, Grey]:
    """Absolute differences across and down, at the positions that have both."""
    here = grey[:-lag, :-lag]
    return _distance(grey[:-lag, lag:], here), _distance(grey[lag:, :-lag], here)


def _distance(first: Grey, second: Grey) -> Grey:
    return np.maximum(first, second) - np.minimum(first, second)


def _filtered(grey: Grey, kernel: np.ndarray) -> np.ndarray:
    taps = kernel.astype(np.float32)
    return cv2.filter2D(grey, cv2.CV_16S, taps, borderType=cv2.BORDER_REPLICATE)


def _window_sums(values: np.ndarray, border: int, depth: int) -> np.ndarray:
    return cv2.boxFilter(values, depth, (WINDOW, WINDOW), normalize=False, borderType=border)
