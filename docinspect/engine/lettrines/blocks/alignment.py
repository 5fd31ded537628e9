"""Lay one impression over another, and judge whether one woodblock printed both.

Local features propose how the two lie. The verdict rests on the pixels: tile by tile, the fine
lines must coincide, which those of a copy cut on another block do not.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.blocks.geometry import (
    magnification,
    mapped,
    nearest_affine,
    resizing,
    scaled,
    shift,
)
from docinspect.engine.lettrines.blocks.verification import verified
from docinspect.engine.lettrines.features.preprocess import ink_box, reduce, stretch

SAME_BLOCK = 0.45
"""The least score of two impressions of one block."""

_FEATURE_SIDE = 150  # SIFT doubles this; finer features would not outlast a change of inking
_LEAST_MATCHES, _AMPLE_MATCHES = 5, 9
_LEAST_LIKENESS, _AMPLE_LIKENESS = 0.35, 0.5  # of silhouettes
_LEAST_FRAGMENT = 1 / 6  # of the whole's side
_LEANING = 10  # how many times further off a feature may lie, under perspective
_SILHOUETTE = 24  # pixels


@dataclass(frozen=True)
class Alignment:
    homography: np.ndarray
    """The map, 3x3, from the second picture's pixels to the first's."""
    matrix: np.ndarray
    """The nearest map without perspective, 2x3."""
    score: float
    """How well the fine lines coincide, from 0 to 1."""
    same_block: bool
    negative: bool = False
    """Whether one picture has white ink on black paper, as on microfilm."""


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
    """Trim a picture and find its local features (RootSIFT: Arandjelović and Zisserman, 2012)."""
    rows, columns = ink_box(grey)
    trimmed = grey[rows, columns]
    picture = stretch(reduce(trimmed))
    origin = shift(columns.start, rows.start) @ resizing(picture, trimmed)
    small = scaled(picture, min(4, _FEATURE_SIDE / math.sqrt(picture.size)))
    keypoints, features = cv2.SIFT.create(600).detectAndCompute(small, None)
    if not keypoints:
        return Impression(picture, origin, np.empty((0, 2)), np.empty((0, 128)))
    points = mapped(np.array([each.pt for each in keypoints]), resizing(small, picture))
    root_sift = np.sqrt(features / np.maximum(features.sum(axis=1, keepdims=True), 1))
    return Impression(picture, origin, points, root_sift)


def align(a: Grey, b: Grey) -> Alignment | None:
    """Lay `b` over `a`. Copies of one design align too; unrelated pictures give None."""
    first = impression(a)
    as_given = match(first, impression(b))
    if as_given and as_given.same_block:
        return as_given
    return as_negative(match(first, impression(255 - b))) or as_given


def as_negative(alignment: Alignment | None) -> Alignment | None:
    """Mark the alignment of an inverted picture as such. Only a verified one means anything."""
    return replace(alignment, negative=True) if alignment and alignment.same_block else None


def match(a: Impression, b: Impression) -> Alignment | None:
    """Lay `b` over `a`, as `align` does, without trying its negative."""
    found = []
    for propose in (_by_features, _by_silhouette):
        if guess := propose(a, b):
            matrix, score = verified(a.picture, b.picture, guess.matrix)
            affine = np.vstack([nearest_affine(matrix, b.picture), [0, 0, 1]])
            matrix, affine = (
                a.origin @ each @ np.linalg.inv(b.origin) for each in (matrix, affine)
            )
            alignment = Alignment(matrix, affine[:2], score, score >= SAME_BLOCK)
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
    seen, places = b.points[mutual], a.points[nearest[mutual]]
    matrix, agreeing = cv2.estimateAffinePartial2D(
        seen, places, ransacReprojThreshold=tolerance, maxIters=600
    )
    if matrix is None or agreeing.sum() < _LEAST_MATCHES:
        return None
    matrix = np.vstack([matrix, [0, 0, 1]])
    relative_side = magnification(matrix, b.picture) * math.sqrt(b.picture.size / a.picture.size)
    if not _LEAST_FRAGMENT < relative_side < 1 / _LEAST_FRAGMENT:
        return None

    # A photo taken from one side: more features agree once perspective is allowed for.
    near = np.linalg.norm(mapped(seen, matrix) - places, axis=1) < _LEANING * tolerance
    if near.sum() >= max(_AMPLE_MATCHES, 1.5 * agreeing.sum()):
        leaning, agreeing_so = cv2.findHomography(seen[near], places[near], cv2.RANSAC, tolerance)
        more_agree = leaning is not None and agreeing_so.sum() >= max(12, 1.5 * agreeing.sum())
        if more_agree and _stays_near(leaning, matrix, b.picture):
            return _Guess(leaning, same_design=True)
    return _Guess(matrix, bool(agreeing.sum() >= _AMPLE_MATCHES))


def _stays_near(leaning: np.ndarray, matrix: np.ndarray, picture: Grey) -> bool:
    """Whether perspective moves no corner of the picture by over a third of its side."""
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * picture.shape[::-1]
    moved = mapped(corners, np.linalg.inv(matrix) @ leaning) - corners
    return bool(np.abs(moved).max() < max(picture.shape) / 3)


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


def _keeps_shape(matrix: np.ndarray) -> bool:
    return bool(np.linalg.cond(matrix[:2, :2]) < 1.25)
