"""Lay one impression over another, and judge whether one woodblock printed both.

Local features propose how the two lie. The verdict rests on the pixels: tile by tile, the fine
lines must coincide, which those of a copy cut on another block do not.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import SIDE, ink_box, reduce, stretch

SAME_BLOCK = 0.45
"""The least score of two impressions of one block."""

_FEATURE_SIDE = 150  # SIFT doubles this; finer features would not outlast a change of inking
_LEAST_MATCHES, _AMPLE_MATCHES = 5, 9
_LEAST_LIKENESS, _AMPLE_LIKENESS = 0.35, 0.5  # of silhouettes
_LEAST_FRAGMENT = 1 / 6  # of the whole's side
_SILHOUETTE = 24
_LEAST_SIDE = 128
_TILE = 24
_FLAT = 6  # grey levels: the deviation of a tile with no lines in it
_LEAST_TILES = 6
_AMPLE_TILES = 45  # fewer must agree more closely, or any two bare letters would pass


@dataclass(frozen=True)
class Alignment:
    matrix: np.ndarray
    """The affine map, 2x3, from the second picture's pixels to the first's."""
    score: float
    """How well the fine lines coincide, from 0 to 1."""
    same_block: bool


@dataclass(frozen=True)
class Impression:
    """What matching needs of a picture, computed once however often it is matched."""

    picture: Grey
    """Trimmed, stretched and of thumbnail size."""
    origin: np.ndarray
    """The map, 3x3, from `picture` back to the pixels that it was made from."""
    points: np.ndarray
    features: np.ndarray


@dataclass(frozen=True)
class _Guess:
    matrix: np.ndarray
    same_design: bool


def impression(grey: Grey) -> Impression:
    rows, columns = ink_box(grey)
    trimmed = grey[rows, columns]
    picture = stretch(reduce(trimmed))
    origin = _shift(columns.start, rows.start) @ resizing(picture, trimmed)
    small = _scaled(picture, min(4, _FEATURE_SIDE / math.sqrt(picture.size)))
    keypoints, features = cv2.SIFT.create(600).detectAndCompute(small, None)
    if not keypoints:
        return Impression(picture, origin, np.empty((0, 2)), np.empty((0, 128)))
    points = _mapped(np.array([each.pt for each in keypoints]), resizing(small, picture))
    root_sift = np.sqrt(features / np.maximum(features.sum(axis=1, keepdims=True), 1))
    return Impression(picture, origin, points, root_sift)


def align(a: Grey, b: Grey) -> Alignment | None:
    """Lay `b` over `a`. Copies of one design align too; unrelated pictures give None."""
    return match(impression(a), impression(b))


def match(a: Impression, b: Impression) -> Alignment | None:
    found = []
    for propose in (_by_features, _by_silhouette):
        if guess := propose(a, b):
            matrix, score = _verified(a.picture, b.picture, guess.matrix)
            matrix = a.origin @ matrix @ np.linalg.inv(b.origin)
            alignment = Alignment(matrix[:2], score, score >= SAME_BLOCK)
            if alignment.same_block:
                return alignment
            if guess.same_design:
                found.append(alignment)
    return max(found, key=lambda alignment: alignment.score, default=None)


def _by_features(a: Impression, b: Impression) -> _Guess | None:
    if min(len(a.points), len(b.points)) < _LEAST_MATCHES:
        return None
    likeness = b.features @ a.features.T
    nearest = likeness.argmax(axis=1)
    mutual = np.flatnonzero(likeness.argmax(axis=0)[nearest] == np.arange(len(nearest)))
    mutual = mutual[np.argsort(-likeness[mutual, nearest[mutual]])[:80]]
    if len(mutual) < _LEAST_MATCHES:
        return None
    tolerance = 0.015 * math.sqrt(a.picture.size)
    matrix, agreeing = cv2.estimateAffinePartial2D(
        b.points[mutual], a.points[nearest[mutual]], ransacReprojThreshold=tolerance, maxIters=600
    )
    if matrix is None or agreeing.sum() < _LEAST_MATCHES:
        return None
    relative_side = _scale(matrix) * math.sqrt(b.picture.size / a.picture.size)
    if not _LEAST_FRAGMENT < relative_side < 1 / _LEAST_FRAGMENT:
        return None
    return _Guess(np.vstack([matrix, [0, 0, 1]]), bool(agreeing.sum() >= _AMPLE_MATCHES))


def _by_silhouette(a: Impression, b: Impression) -> _Guess | None:
    """Lay outline on outline, for pictures too bare or too differently cut to share features."""
    size = _SILHOUETTE, _SILHOUETTE
    first, second = (
        cv2.resize(each.picture, size, interpolation=cv2.INTER_AREA) for each in (a, b)
    )
    if not (np.ptp(first) and np.ptp(second)):
        return None
    quarter_turn = np.array([[0, 1, 0], [-1, 0, _SILHOUETTE - 1], [0, 0, 1]])
    best, needed = None, _LEAST_LIKENESS
    for turns in range(4):
        turn = np.linalg.matrix_power(quarter_turn, turns)
        matrix = resizing(first, a.picture) @ turn @ resizing(b.picture, second)
        likeness = cv2.matchTemplate(first, np.rot90(second, turns), cv2.TM_CCOEFF_NORMED).item()
        if likeness > needed and _keeps_shape(matrix):
            best, needed = _Guess(matrix, likeness >= _AMPLE_LIKENESS), likeness
    return best


def _verified(a: Grey, b: Grey, matrix: np.ndarray) -> tuple[np.ndarray, float]:
    """Refine a map from `b` to `a` and score it, at the resolution of the coarser picture."""
    scale = _scale(matrix)
    shared_side = min(math.sqrt(a.size), scale * math.sqrt(b.size))
    zoom = min(max(min(1, 1 / scale), _LEAST_SIDE / shared_side), 3 * SIDE / math.sqrt(a.size))
    first, second = _scaled(a, zoom), _scaled(b, zoom * scale)
    into_first, into_second = resizing(a, first), resizing(b, second)
    matrix = into_first @ matrix @ np.linalg.inv(into_second)
    first, second = _lines(first), _lines(second)
    for reach in (6, 3):
        matrix = _correction(*_tiles(first, second, matrix, reach)) @ matrix
    likeness = _tiles(first, second, matrix, 1)[2].clip(0, 1)
    score = 0.0
    if len(likeness) >= _LEAST_TILES:
        score = float(np.quantile(likeness, 0.35) ** max(1, _AMPLE_TILES / len(likeness)))
    return np.linalg.inv(into_first) @ matrix @ into_second, score


def _correction(centres: np.ndarray, shifts: np.ndarray, likeness: np.ndarray) -> np.ndarray:
    """The slight affine map that brings most of the tiles that were found to their places."""
    found = likeness > 0.4
    if found.sum() >= _LEAST_TILES:
        matrix, _ = cv2.estimateAffine2D(
            (centres + shifts)[found], centres[found], ransacReprojThreshold=1.5, maxIters=200
        )
        if matrix is not None and np.abs(matrix[:, :2] - np.eye(2)).max() < 0.2:
            return np.vstack([matrix, [0, 0, 1]])
    return np.eye(3)


def _lines(picture: Grey) -> np.ndarray:
    """Keep the band of detail that tells blocks apart, without grain or uneven inking."""
    tones = picture.astype(np.float32)
    return cv2.GaussianBlur(tones, (0, 0), 1) - cv2.GaussianBlur(tones, (0, 0), 3)


def _tiles(
    first: np.ndarray, second: np.ndarray, matrix: np.ndarray, reach: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Find each tile of `first` in `second`, within `reach`: its centre, shift and correlation."""
    height, width = first.shape
    padded = (_shift(reach, reach) @ matrix)[:2]
    laid = cv2.warpAffine(second, padded, (width + 2 * reach, height + 2 * reach))
    tops, lefts = (np.arange(side % _TILE // 2, side - _TILE + 1, _TILE) for side in first.shape)
    corners = np.stack(np.meshgrid(lefts, tops), axis=-1).reshape(-1, 2)
    middle = (_TILE - 1) / 2
    there = _mapped(corners + middle, np.linalg.inv(matrix))
    inside = ((there > _TILE / 3) & (there < np.array(second.shape[::-1]) - _TILE / 3)).all(axis=1)
    found = []
    for x, y in corners[inside].tolist():
        tile = first[y : y + _TILE, x : x + _TILE]
        around = laid[y : y + _TILE + 2 * reach, x : x + _TILE + 2 * reach]
        if max(cv2.norm(tile), cv2.norm(around[reach:-reach, reach:-reach])) > _FLAT * _TILE:
            _, peak, _, (dx, dy) = cv2.minMaxLoc(
                cv2.matchTemplate(around, tile, cv2.TM_CCORR_NORMED)
            )
            found.append((x + middle, y + middle, dx - reach, dy - reach, peak))
    table = np.array(found).reshape(-1, 5)
    return table[:, :2], table[:, 2:4], table[:, 4]


def _scaled(picture: Grey, scale: float) -> Grey:
    size = [max(1, round(side * scale)) for side in picture.shape[::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def resizing(source: Grey, target: Grey) -> np.ndarray:
    """The map between the pixel centres of two sizes of one picture."""
    down, across = np.divide(target.shape[:2], source.shape[:2])
    return _shift(-0.5, -0.5) @ np.diag([across, down, 1]) @ _shift(0.5, 0.5)


def _shift(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def _mapped(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return points @ matrix[:2, :2].T + matrix[:2, 2]


def _scale(matrix: np.ndarray) -> float:
    return math.sqrt(abs(np.linalg.det(matrix[:2, :2])))


def _keeps_shape(matrix: np.ndarray) -> bool:
    return bool(np.linalg.cond(matrix[:2, :2]) < 1.25)
