"""Refine how one impression lies on another, and score how well their fine lines coincide."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.blocks.geometry import (
    magnification,
    mapped,
    resizing,
    scaled,
    shift,
)
from docinspect.engine.lettrines.features.preprocess import SIDE

_LEAST_SIDE = 128  # pixels; smaller pictures are enlarged, to have tiles enough
_TILE = 24  # pixels
_FLAT = 6  # grey levels: the deviation of a tile with no lines in it
_LEAST_TILES = 6
_AMPLE_TILES = 45  # fewer must agree more closely, or any two bare letters would pass
_DISAGREEING = 0.35  # the share of the tiles that wear, dirt or a stamp may spoil
_FOUND = 0.4  # the correlation from which a tile counts as found in the other picture
_LEAST_FOR_PERSPECTIVE = 16  # tiles; fewer could be bent to fit another block's
_MOST_ROUNDS = 5
_PATCH = 3  # tiles along the side of the least patch that can tell two pictures apart


@dataclass(frozen=True)
class _Tiles:
    """The tiles of one picture, as found in another. Each array has a row for each tile."""

    centres: np.ndarray
    shifts: np.ndarray
    correlations: np.ndarray
    in_both: np.ndarray
    """Whether both pictures have strong lines there."""


def verified(a: Grey, b: Grey, matrix: np.ndarray) -> tuple[np.ndarray, float]:
    """Refine a map from `b` to `a`, and score it from 0 to 1 at the coarser one's resolution."""
    scale = magnification(matrix, b)
    shared_side = min(math.sqrt(a.size), scale * math.sqrt(b.size))
    zoom = min(max(min(1, 1 / scale), _LEAST_SIDE / shared_side), 3 * SIDE / math.sqrt(a.size))
    first, second = scaled(a, zoom), scaled(b, zoom * scale)
    into_first, into_second = resizing(a, first), resizing(b, second)
    matrix = into_first @ matrix @ np.linalg.inv(into_second)
    first, second = _lines(first), _lines(second)

    # Under perspective the first map holds only in part, and each round widens that part.
    for _ in range(_MOST_ROUNDS):
        correction = _correction(_tiles(first, second, matrix, reach=6))
        matrix = correction @ matrix
        if not correction[2, :2].any():
            break
    near = _tiles(first, second, matrix, reach=3)
    matrix = _correction(near) @ matrix
    score = _score(_tiles(first, second, matrix, reach=1).correlations)
    return np.linalg.inv(into_first) @ matrix @ into_second, min(score, _worst_patch(near))


def _score(correlations: np.ndarray) -> float:
    if len(correlations) < _LEAST_TILES:
        return 0
    reached = np.quantile(correlations.clip(0, 1), _DISAGREEING)
    return float(reached ** max(1, _AMPLE_TILES / len(correlations)))


def _worst_patch(tiles: _Tiles) -> float:
    """The correlation in a patch where both pictures show other lines; 1 if there is none.

    Wear takes lines away, and dirt adds to them. Where they are replaced, the pictures share no
    more than a library's credit line, ruler or colour chart.
    """
    if not tiles.in_both.any():
        return 1
    columns, rows = (tiles.centres[tiles.in_both] // _TILE).astype(int).T
    grid = np.full((rows.max() + _PATCH, columns.max() + _PATCH), np.inf)
    grid[rows, columns] = tiles.correlations[tiles.in_both]
    worst = np.lib.stride_tricks.sliding_window_view(grid, (_PATCH, _PATCH)).mean(axis=(2, 3)).min()
    return max(float(worst), 0) if worst < _FOUND else 1


def _correction(tiles: _Tiles) -> np.ndarray:
    """The slight map that brings most of the tiles that were found to their places.

    It holds perspective only where that places clearly more of them.
    """
    found = tiles.correlations > _FOUND
    if found.sum() < _LEAST_TILES:
        return np.eye(3)
    seen, places = (tiles.centres + tiles.shifts)[found], tiles.centres[found]
    affine, placed = cv2.estimateAffine2D(seen, places, ransacReprojThreshold=1.5, maxIters=200)
    if affine is None or np.abs(affine[:, :2] - np.eye(2)).max() > 0.2:
        return np.eye(3)
    if placed.sum() >= _LEAST_FOR_PERSPECTIVE:
        leaning, placed_so = cv2.findHomography(seen, places, cv2.RANSAC, 1.5, maxIters=200)
        if leaning is not None and placed_so.sum() > 1.08 * placed.sum():
            return leaning
    return np.vstack([affine, [0, 0, 1]])


def _lines(picture: Grey) -> np.ndarray:
    """Keep the band of detail that tells blocks apart, without grain or uneven inking."""
    tones = picture.astype(np.float32)
    return cv2.GaussianBlur(tones, (0, 0), 1) - cv2.GaussianBlur(tones, (0, 0), 3)


def _tiles(first: np.ndarray, second: np.ndarray, matrix: np.ndarray, reach: int) -> _Tiles:
    """Look for each tile of `first` in `second`, up to `reach` pixels from its mapped place."""
    height, width = first.shape
    laid = cv2.warpPerspective(
        second, shift(reach, reach) @ matrix, (width + 2 * reach, height + 2 * reach)
    )
    tops, lefts = (np.arange(side % _TILE // 2, side - _TILE + 1, _TILE) for side in first.shape)
    corners = np.stack(np.meshgrid(lefts, tops), axis=-1).reshape(-1, 2)
    middle = (_TILE - 1) / 2
    there = mapped(corners + middle, np.linalg.inv(matrix))
    inside = ((there > _TILE / 3) & (there < np.array(second.shape[::-1]) - _TILE / 3)).all(axis=1)
    rows = []
    for x, y in corners[inside].tolist():
        tile = first[y : y + _TILE, x : x + _TILE]
        around = laid[y : y + _TILE + 2 * reach, x : x + _TILE + 2 * reach]
        fainter, stronger = sorted((cv2.norm(tile), cv2.norm(around[reach:-reach, reach:-reach])))
        if stronger > _FLAT * _TILE:
            _, peak, _, (dx, dy) = cv2.minMaxLoc(
                cv2.matchTemplate(around, tile, cv2.TM_CCORR_NORMED)
            )
            in_both = fainter > max(_FLAT * _TILE, stronger / 2)
            rows.append((x + middle, y + middle, dx - reach, dy - reach, peak, in_both))
    table = np.array(rows).reshape(-1, 6)
    return _Tiles(table[:, :2], table[:, 2:4], table[:, 4], table[:, 5] > 0)
