"""The smooth shift of each part of a picture that makes its lines level and its margins upright."""

from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.preparation.geometry import interpolate
from docinspect.engine.captures.preparation.lines import CELL, LineMap
from docinspect.engine.captures.preparation.masks import grown
from docinspect.engine.scipy_parts import scipy_part

SPACING = 2 * CELL
"""Between the nodes of a mesh, in pixels of the picture that was mapped."""

_STEEPEST = 0.75  # radians: a steeper angle is that of some other text, or a mistake
_GOOD_ERROR = 0.015  # radians: a cell with this expected error has a weight of 1
_INVERSION_STEPS = 6

Stencil = dict[tuple[int, int], np.ndarray | float]
"""The factor of each node in one equation, by the node's (row, column) offset."""


@dataclass(frozen=True)
class Stiffness:
    """What a mesh resists. More gives straighter rules on flat paper, and follows creases less."""

    bending: float
    """A change of slope along a line."""
    twisting: float
    """A difference of slope between neighbouring lines."""
    stretching: float
    """A change of the distance between lines."""
    sloping: float
    """Any slope, which decides what happens where the picture shows nothing."""


_FOR_LINES = Stiffness(bending=0.1, twisting=0.15, stretching=0.002, sloping=0.001)
_FOR_MARGINS = Stiffness(bending=2, twisting=2, stretching=0.01, sloping=0.003)


@dataclass(frozen=True)
class Mesh:
    shifts: np.ndarray
    """By how much (x, y) each node of the bent picture moves, as (rows, columns, 2)."""

    def to_flat(self, points: np.ndarray) -> np.ndarray:
        return points + interpolate(self.shifts, points / SPACING)

    def to_bent(self, points: np.ndarray) -> np.ndarray:
        bent = points
        for _ in range(_INVERSION_STEPS):
            bent = points - interpolate(self.shifts, bent / SPACING)
        return bent


@dataclass(frozen=True)
class Unevenness:
    """How far a page's text is from square, in degrees."""

    skew: float
    """The mean clockwise angle of the lines."""
    bending: float
    leaning: float
    """The root of the mean square by which the lines, and the margins, depart from that skew."""


def fit_mesh(lines: LineMap) -> Mesh:
    """Fit a mesh to the angles of a picture whose lines are already roughly level."""
    line_weights = _level_weights(lines, lines.line_angle, lines.line_error)
    margin_weights = _level_weights(lines, lines.margin_angle, lines.margin_error)
    down = _levelling(lines.line_angle, line_weights, _FOR_LINES)
    across = _levelling(-lines.margin_angle.T, margin_weights.T, _FOR_MARGINS).T
    return Mesh(np.dstack([across, down]) * SPACING)


def unevenness(lines: LineMap) -> Unevenness:
    line_weights, margin_weights = (
        _level_weights(lines, angles, errors) ** 0.5 * lines.is_text + 1e-12
        for angles, errors in (
            (lines.line_angle, lines.line_error),
            (lines.margin_angle, lines.margin_error),
        )
    )
    skew = np.average(lines.line_angle, weights=line_weights)
    bending = np.sqrt(np.average((lines.line_angle - skew) ** 2, weights=line_weights))
    leaning = np.sqrt(np.average((lines.margin_angle - skew) ** 2, weights=margin_weights))
    return Unevenness(*np.degrees([skew, bending, leaning]).tolist())


def angle_weights(lines: LineMap, errors: np.ndarray) -> np.ndarray:
    """How much each cell's angle counts: the inverse of its expected error, squared."""
    precision = 2 * _GOOD_ERROR**2 / (errors**2 + _GOOD_ERROR**2)
    return np.maximum(lines.paper, lines.text) ** 2 * precision


def _level_weights(lines: LineMap, angles: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Angles that are too steep do not count, nor do those beside steep text, which it sways."""
    is_steep = np.abs(angles) >= _STEEPEST
    is_swayed = grown(is_steep & lines.is_text, 2)
    return angle_weights(lines, errors) * ~(is_steep | is_swayed)


def _levelling(angles: np.ndarray, weights: np.ndarray, stiffness: Stiffness) -> np.ndarray:
    """The downward shift f of each node, in spacings, that makes y + f constant along a line.

    Along a line of slope m that means df/dx + m (1 + df/dy) = 0: one equation for each square of
    the mesh, solved by least squares together with those of the stiffness.
    """
    square_weights = _by_square(weights)
    slopes = _by_square(weights * np.tan(angles.clip(-1, 1))) / (square_weights + 1e-9)
    level: Stencil = {
        (0, 0): (-1 - slopes) / 2,
        (0, 1): (1 - slopes) / 2,
        (1, 0): (-1 + slopes) / 2,
        (1, 1): (1 + slopes) / 2,
    }
    system = _LeastSquares(slopes.shape[0] + 1, slopes.shape[1] + 1)
    system.add(level, square_weights, -slopes)
    system.add({(0, 0): 1, (0, 1): -2, (0, 2): 1}, stiffness.bending)
    system.add({(0, 0): 1, (0, 1): -1, (1, 0): -1, (1, 1): 1}, stiffness.twisting)
    system.add({(0, 0): -1, (1, 0): 1}, stiffness.stretching)
    system.add({(0, 0): -1, (0, 1): 1}, stiffness.sloping)
    system.add({(0, 0): 1}, 1e-7)  # without this, the whole mesh could slide
    return system.solve()


def _by_square(cells: np.ndarray) -> np.ndarray:
    scale = CELL / SPACING
    return cv2.resize(cells.astype(float), None, None, scale, scale, cv2.INTER_AREA)


class _LeastSquares:
    """Equations between neighbouring nodes of a grid. Their normal matrix is a narrow band."""

    def __init__(self, rows: int, columns: int) -> None:
        self._band = np.zeros((columns + 2, rows, columns))
        self._right_side = np.zeros((rows, columns))

    def add(
        self, stencil: Stencil, weights: np.ndarray | float, targets: np.ndarray | float = 0
    ) -> None:
        """Add the equation `stencil = target` at every place where the stencil fits."""
        all_rows, all_columns = self._right_side.shape
        rows = all_rows - max(row for row, _ in stencil)
        columns = all_columns - max(column for _, column in stencil)
        for (row, column), factor in stencil.items():
            nodes = np.s_[row : row + rows, column : column + columns]
            self._right_side[nodes] += weights * factor * targets
            for (other_row, other_column), other_factor in stencil.items():
                diagonal = (other_row - row) * all_columns + other_column - column
                if diagonal >= 0:
                    self._band[diagonal][nodes] += weights * factor * other_factor

    def solve(self) -> np.ndarray:
        band = self._band.reshape(len(self._band), -1)
        values = scipy_part("linalg").solveh_banded(
            band, self._right_side.ravel(), lower=True, check_finite=False
        )
        return values.reshape(self._right_side.shape)
