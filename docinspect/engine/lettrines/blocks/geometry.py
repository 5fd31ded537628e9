"""Maps between the pixels of two pictures. Each is a 3x3 matrix, and may hold perspective."""

import math

import cv2
import numpy as np

from docinspect.engine.io.images import Pixels


def shift(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def resizing(source: Pixels, target: Pixels) -> np.ndarray:
    """The map between the pixel centres of two sizes of one picture."""
    down, across = np.divide(target.shape[:2], source.shape[:2])
    return shift(-0.5, -0.5) @ np.diag([across, down, 1]) @ shift(0.5, 0.5)


def mapped(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Carry points, one x and y a row, through a map."""
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    return projected[:, :2] / projected[:, 2:]


def nearest_affine(matrix: np.ndarray, source: Pixels) -> np.ndarray:
    """The map without perspective, 2x3, that best follows `matrix` at the corners of `source`."""
    height, width = source.shape[:2]
    corners = np.array([[0, 0, 1], [width, 0, 1], [width, height, 1], [0, height, 1]], float)
    return np.linalg.lstsq(corners, mapped(corners[:, :2], matrix))[0].T


def magnification(matrix: np.ndarray, source: Pixels) -> float:
    """How many pixels one pixel of `source` spans after the map, on average."""
    return math.sqrt(abs(np.linalg.det(nearest_affine(matrix, source)[:, :2])))


def scaled(picture: Pixels, scale: float) -> Pixels:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
