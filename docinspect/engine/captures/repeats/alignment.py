"""Laying one shot of a page over another, however each was bent."""

import cv2
import numpy as np

from docinspect.engine.captures.repeats.signature import EM, Landmarks
from docinspect.engine.io.images import Grey

_LEAST_CORRELATION = 0.6
_NEIGHBOURHOOD = 12 * EM
_STRETCH = 0.25  # how much the distance between two neighbours may differ from shot to shot
_FEWEST_NEIGHBOURS = 3
_MOST_ANCHORS = 120  # more follow finer creases, at a cost that grows as their cube
_GRID = 16  # pixels between the nodes at which the spline is worked out
_UNIT = 30 * EM  # the spline's unit of length
# The stiffness of each fit, and by how many pixels it may miss a pair before that is dropped.
_FITS = ((0.3, 2.0 * EM), (0.03, 0.8 * EM), (0.002, np.inf))


def match(first: Landmarks, second: Landmarks) -> tuple[np.ndarray, np.ndarray]:
    """The (x, y) on each page of the landmarks that they share.

    Those are each other's best match, and have neighbours that moved as they did.
    """
    if not len(first.points) or not len(second.points):
        return first.points[:0], second.points[:0]
    correlations = first.patches @ second.patches.T
    partners = correlations.argmax(axis=1)
    best = correlations[np.arange(len(partners)), partners]
    is_mutual = (best >= correlations.max(axis=0)[partners]) & (best > _LEAST_CORRELATION)
    here, there = first.points[is_mutual], second.points[partners[is_mutual]]
    apart, slips = distances(here, here), distances(there - here, there - here)
    agree = (apart < _NEIGHBOURHOOD) & (slips < 0.3 * EM + _STRETCH * apart)
    is_supported = agree.sum(axis=1) > _FEWEST_NEIGHBOURS
    return here[is_supported], there[is_supported]


def count_coherent(here: np.ndarray, there: np.ndarray) -> int:
    """How many pairs roughly follow one affine map. 0 unless most do: pages may share phrases."""
    if len(here) < _FEWEST_NEIGHBOURS:
        return 0
    _, inliers = cv2.estimateAffine2D(here, there, ransacReprojThreshold=3 * EM, maxIters=60)
    count = 0 if inliers is None else int(inliers.sum())
    return count if 2 * count > len(here) else 0


class Warp:
    """A thin-plate spline that takes the points `here` near to `there`, ignoring false pairs."""

    def __init__(self, here: np.ndarray, there: np.ndarray) -> None:
        chosen = np.linspace(0, len(here) - 1, min(len(here), _MOST_ANCHORS)).astype(int)
        points, moves = here[chosen], (there - here)[chosen]
        for stiffness, miss in _FITS:
            self.anchors, count = points, len(points)
            basis = self._basis(points)
            system = np.diag([stiffness] * count + [-1e-3] * 3)  # solvable for points on one line
            system[:count] += basis
            system[count:, :count] = basis[:, count:].T
            self._weights = np.linalg.solve(system, np.vstack([moves, np.zeros((3, 2))]))
            fits = np.linalg.norm(basis @ self._weights - moves, axis=1) < miss
            if fits.any():
                points, moves = points[fits], moves[fits]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return (points + self._basis(points) @ self._weights).astype(np.float32)

    def pull(self, picture: Grey, shape: tuple[int, ...]) -> Grey:
        """The picture that `there` lies on, redrawn in the frame of `here`, of this shape."""
        # With a node to spare on each side, since `resize` repeats the outermost ones.
        rows, columns = (side // _GRID + 3 for side in shape)
        nodes = (np.indices((rows, columns), np.float32)[::-1].reshape(2, -1).T - 0.5) * _GRID - 0.5
        places = cv2.resize(self(nodes).reshape(rows, columns, 2), None, fx=_GRID, fy=_GRID)
        inside = places[_GRID : _GRID + shape[0], _GRID : _GRID + shape[1]]
        return cv2.remap(picture, inside, None, cv2.INTER_LINEAR)

    def bending(self) -> float:
        """In pixels: by how much it departs from a change of perspective, at a usual anchor."""
        there = self(self.anchors)
        plane = cv2.findHomography(self.anchors, there)[0] if len(there) > 4 else None
        if plane is None:
            return 0
        misses = cv2.perspectiveTransform(self.anchors[None], plane)[0] - there
        return float(np.median(np.linalg.norm(misses, axis=1)))

    def _basis(self, points: np.ndarray) -> np.ndarray:
        r = distances(points, self.anchors) / _UNIT
        affine = points / _UNIT, np.ones(len(points), np.float32)
        return np.column_stack([r * r * np.log(r + 1e-9), *affine])


def distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """From each (x, y) of `a`, by row, to each of `b`."""
    across, down = a[:, :1] - b[:, 0], a[:, 1:] - b[:, 1]
    return np.sqrt(across * across + down * down)
