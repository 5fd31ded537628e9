"""The shape of a sheet that is not flat, and the shading that its slopes give it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.pictures import Size, clouds, log_uniform

_GRID = 200  # points along the longer side: more gives crisper creases, more slowly


@dataclass(frozen=True)
class Relief:
    shift: np.ndarray
    """How far each point of a grid over the sheet seems to move, in lengths of the sheet."""
    shading: np.ndarray
    """The share of the light that each point gets."""
    roughness: float
    """The typical slope, in radians, that small creases give a line of text."""


def random_relief(
    rng: Generator, size: Size, *, curl: float = 0, folds: int = 0, roughness: float = 0
) -> Relief:
    """`curl` is the typical slope, in radians, that broad bends and `folds` give a line of text."""
    grid = round(_GRID * size[0] / max(size)), round(_GRID * size[1] / max(size))
    y, x = np.indices(grid[::-1], np.float32) / _GRID
    broad = _at_unit_slope(clouds(rng, grid, _GRID * rng.uniform(0.5, 1.2))) * (0.3 if folds else 1)
    for _ in range(folds):
        angle = np.pi / 2 * rng.integers(2) + rng.normal(0, 0.03 if folds < 3 else 0.8)
        along = x * float(np.cos(angle)) + y * float(np.sin(angle))
        crease = float(np.quantile(along[::9, ::9], rng.uniform(0.15, 0.85)))
        broad += np.abs(along - crease) * rng.uniform(0.4, 1) * float(rng.choice([-1, 1]))
    broad = _at_unit_slope(broad - broad.mean())
    height = broad * (0.2 if folds else 1.5 * curl)
    shift = curl * np.dstack([broad * rng.normal(0, 0.6), broad * float(rng.choice([-1, 1]))])
    if roughness:
        cell = log_uniform(rng, 0.07, 0.2)
        layers = [_facets(rng, x, y, cell * share) for share in (1, 0.6, 0.3)]
        height += (0.1 + 2.5 * roughness) * rng.uniform(0.5, 1.3) * sum(layers) / 1.7
        shift += roughness * np.dstack([layers[1], 0.7 * (layers[0] + layers[1]) + 0.3 * layers[2]])
    down, across = np.gradient(height * _GRID)
    lamp = rng.normal(0, log_uniform(rng, 0.15, 0.6), 2).tolist()
    shading = 1 + lamp[0] * across + lamp[1] * down
    shading = np.clip(shading / np.quantile(shading[::4, ::4], 0.9), rng.uniform(0.3, 0.7), 1.04)
    return Relief(shift.astype(np.float32), shading.astype(np.float32), roughness)


def _facets(rng: Generator, x: np.ndarray, y: np.ndarray, cell: float) -> np.ndarray:
    """A surface of flat triangles about `cell` wide, whose typical slope is 1."""
    angle, stretch = rng.uniform(0, np.pi), rng.uniform(0.5, 1)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    bend = 0.25 * clouds(rng, x.shape[::-1], 2 * cell * _GRID)
    u, v = (x * cos + y * sin) * stretch / cell + bend, (y * cos - x * sin) / cell - bend
    u, v = u - u.min(), v - v.min()
    column, row = u.astype(int), v.astype(int)
    peaks = rng.laplace(size=(row.max() + 2, column.max() + 2)).astype(np.float32)
    u, v = u % 1, v % 1
    third = np.where(u > v, peaks[row, column + 1], peaks[row + 1, column])
    surface = peaks[row, column] * (1 - np.maximum(u, v)) + third * np.abs(u - v)
    return _at_unit_slope(surface + peaks[row + 1, column + 1] * np.minimum(u, v))


def _at_unit_slope(surface: np.ndarray) -> np.ndarray:
    slopes = [cv2.meanStdDev(np.diff(surface, axis=axis)) for axis in (0, 1)]
    return surface / float(np.sqrt(np.square(slopes).sum() / 2) * _GRID + 1e-9)
