"""The flat plane that best explains a page: from its outline, or from where its lines converge.

A plane is a 3 x 3 matrix from its own (x, y) to the photo's. Its origin is in the middle of the
page, and there one of its units is about one pixel.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

_FOCAL_LENGTH = 0.7  # of the frame's diagonal: a phone's main camera
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
_CONVERGENCE_PRIOR = 2e-4  # more keeps a few short lines from tilting the page, but fits less
_MOST_CONVERGENCE = 0.4  # the most that depth changes from the middle of the frame to its corner
_NEAREST_HORIZON = 0.2  # of the depth at the origin; what is deeper is drawn as at this
_OUTLIER = 0.06  # radians: an angle this far from the fit counts for half


@dataclass(frozen=True)
class Directions:
    """Places in the photo, with the angle there of the lines or of the margins."""

    points: np.ndarray
    angles: np.ndarray
    """In radians, clockwise from the photo's x axis."""
    weights: np.ndarray

    def mean_angle(self) -> float:
        return float(np.angle(self.weights @ np.exp(2j * self.angles))) / 2

    def errors(self, vanishing_point: np.ndarray) -> np.ndarray:
        """The sine of each angle's error, were all to point at this (x, y, w)."""
        x, y = (vanishing_point[:2] - vanishing_point[2] * self.points).T
        return np.abs(np.sin(np.arctan2(y, x) - self.angles))

    def mean_error(self, vanishing_point: np.ndarray) -> float:
        return float(self.weights @ self.errors(vanishing_point) / (self.weights.sum() + 1e-9))


def project(matrix: np.ndarray, points: ArrayLike) -> np.ndarray:
    """Apply a perspective to points whose last axis is (x, y)."""
    projected = np.asarray(points) @ matrix[:, :2].T + matrix[:, 2]
    return projected[..., :2] / np.maximum(projected[..., 2:], _NEAREST_HORIZON)


def plane_of_corners(corners: np.ndarray, photo_size: tuple[int, int]) -> np.ndarray:
    """The plane in which four corners, clockwise from the top left, make a rectangle."""
    matrix = cv2.getPerspectiveTransform(_CORNERS, corners.astype(np.float32))
    return _in_true_proportions(matrix, photo_size)


def plane_of_text(
    lines: Directions, margins: Directions, photo_size: tuple[int, int]
) -> np.ndarray:
    """The plane in which the lines run level, and the margins upright."""
    centre = np.average(lines.points, axis=0, weights=lines.weights)
    reach = float(np.hypot(*photo_size)) / 2
    angle = lines.mean_angle()
    along = _vanishing_point(lines, angle, centre, reach)
    down = _vanishing_point(margins, angle + np.pi / 2, centre, reach)
    return _in_true_proportions(np.column_stack([along, down, [*centre, 1]]), photo_size)


def square_plane(centre: np.ndarray, angle: float) -> np.ndarray:
    """A plane that faces the camera, with its x axis at this clockwise angle in radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, centre[0]], [sin, cos, centre[1]], [0, 0, 1]])


def _vanishing_point(
    directions: Directions, angle: float, centre: np.ndarray, reach: float
) -> np.ndarray:
    """The (x, y, w) that directions near `angle` point at, by robust least squares.

    With x along `angle`, the line from (x, y) to (1, s, w) has slope s - w (y - slope x).
    """
    frame = square_plane(centre, angle) @ np.diag([reach, reach, 1])
    x, y = project(np.linalg.inv(frame), directions.points).T
    slopes = np.tan(directions.angles - angle).clip(-1, 1)
    terms = np.column_stack([np.ones_like(x), slopes * x - y])
    weights = directions.weights * (np.abs(slopes) < 1)
    errors = np.zeros_like(slopes)
    for _ in range(3):
        shares = weights / (1 + (errors / _OUTLIER) ** 2)
        weighted = terms.T * shares / (shares.sum() + 1e-9)
        normal_matrix = weighted @ terms + _CONVERGENCE_PRIOR * np.eye(2)
        slope, convergence = np.linalg.solve(normal_matrix, weighted @ slopes)
        errors = terms @ (slope, convergence) - slopes
    return frame @ (1, slope, np.clip(convergence, -_MOST_CONVERGENCE, _MOST_CONVERGENCE))


def _in_true_proportions(matrix: np.ndarray, photo_size: tuple[int, int]) -> np.ndarray:
    """Undo the foreshortening that a camera aimed at the frame's centre gives, keeping areas."""
    rays = matrix[:, :2].copy()
    rays[:2] -= np.outer(np.divide(photo_size, 2), rays[2])
    rays[2] *= _FOCAL_LENGTH * np.hypot(*photo_size)
    matrix = matrix / [*np.linalg.norm(rays, axis=0), 1]
    unit = np.sqrt(abs(np.linalg.det(matrix)))
    return matrix / [unit, unit, 1]
