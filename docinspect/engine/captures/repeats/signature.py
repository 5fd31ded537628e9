"""What is kept of a page in order to know another shot of it, from the coarsest to the finest.

A *sketch* picks likely pages among thousands, *landmarks* lay one page over another, and the *ink*
is then compared word by word.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import Self

import cv2
import numpy as np

from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import flatten
from docinspect.engine.io import images
from docinspect.engine.io.images import Grey

EM = 10
"""Pixels: the size of the ink's type. Less blurs figures together, and more is slower."""

_MOST_PIXELS = 1_000_000
_WIDEST_STROKE = 7  # pixels: anything darker and narrower than this is ink, not shadow
_MOST_LANDMARKS = 400
_FAINTEST_CORNER = 5e-5
# A landmark's patch is sampled here, in pixels of the ink at half size: about 8 letters by 3 lines.
_PATCH_X, _PATCH_Y = np.meshgrid(np.arange(-10, 11, 2), np.arange(-7, 8, 2))
_WAVES_DOWN, _WAVES_ACROSS = range(6), range(1, 9)  # not 0 across, which all lines of text share
_FEATURES = len(_WAVES_DOWN) * len(_WAVES_ACROSS)
_STORED = np.dtype([("point", "<u2", 2), ("patch", "i1", _FEATURES)])
_BUCKETS, _BUCKETS_A_LANDMARK = 128, 3


@dataclass(frozen=True)
class Landmarks:
    points: np.ndarray
    """The (x, y) in the ink of spots that stand out."""
    patches: np.ndarray
    """The letters around each, as a vector of norm 1: a dot product is a correlation."""

    def to_bytes(self) -> bytes:
        stored = np.empty(len(self.points), _STORED)
        stored["point"], stored["patch"] = self.points, (127 * self.patches).round()
        return stored.tobytes()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stored = np.frombuffer(content, _STORED)
        return cls(stored["point"].astype(np.float32), stored["patch"] * np.float32(1 / 127))


def ink_of(photo: Pyramid, geometry: PageGeometry) -> Grey:
    """The flat page's ink, light on black, with type of `EM` pixels."""
    scale = EM / ((geometry.type_size or EM) * geometry.scale)
    scale = min(scale, np.sqrt(_MOST_PIXELS / np.prod(geometry.size)))
    page = images.to_grey(flatten(photo, geometry, max(round(scale * max(geometry.size)), 1)))
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE,) * 2, np.uint8))
    ink = cv2.divide(cv2.subtract(paper, page), cv2.max(paper, 24), scale=255)
    ink = cv2.subtract(ink, _dark_bands(page))
    darkest = max(float(np.quantile(ink[::4, ::4], 0.997)), 12)
    ink = cv2.convertScaleAbs(ink, alpha=220 / darkest)
    return cv2.subtract(ink, _desk(ink, paper))


def landmarks_of(ink: Grey) -> Landmarks:
    soft = cv2.GaussianBlur(cv2.pyrDown(ink), (0, 0), 1.0)
    strength = cv2.cornerMinEigenVal(soft, 3)
    is_peak = strength >= cv2.dilate(strength, np.ones((5, 5), np.uint8))
    peaks = np.flatnonzero(is_peak & (strength > _FAINTEST_CORNER))
    strongest = peaks[np.argsort(-strength.flat[peaks])[:_MOST_LANDMARKS]]
    ys, xs = np.divmod(strongest, soft.shape[1])
    margin = _PATCH_X.max()
    rows, columns = ys[:, None] + _PATCH_Y.ravel(), xs[:, None] + _PATCH_X.ravel()
    samples = np.sqrt(np.pad(soft, margin)[rows + margin, columns + margin], dtype=np.float32)
    return Landmarks(2 * np.column_stack([xs, ys]).astype(np.float32), _unit(samples @ _waves()))


def sketch_of(landmarks: Landmarks) -> bytes:
    """Bits of which two shots of one page share more than two pages do, wherever the text lies.

    It is the sign of a VLAD vector (Jégou et al., 2010) over fixed random directions. The patches
    are whitened first, which takes out what a page owes to its typeface.
    """
    sums, directions = np.zeros((_BUCKETS, _FEATURES), np.float32), _directions()
    if len(landmarks.points) > 1:
        patches = landmarks.patches - landmarks.patches.mean(axis=0)
        variances, axes = np.linalg.eigh(patches.T @ patches)
        damped = np.sqrt(variances.clip(0) + 0.1 * variances.mean() + 1e-6)
        patches = _unit(patches @ (axes / damped) @ axes.T)
        nearness = patches @ directions.T
        least = np.sort(nearness, axis=1)[:, [-_BUCKETS_A_LANDMARK]]
        sums = (nearness >= least).T.astype(np.float32) @ patches
        sums -= (sums * directions).sum(axis=1, keepdims=True) * directions
    return np.packbits(sums > 0).tobytes()


def sketch_distances(sketch: bytes, others: bytes) -> np.ndarray:
    """In how many bits a sketch differs from each of several that are joined end to end."""
    own = np.frombuffer(sketch, np.uint64)
    return np.bitwise_count(np.frombuffer(others, np.uint64).reshape(-1, len(own)) ^ own).sum(1)


def _dark_bands(page: Grey) -> Grey:
    """255 on a black band, where the gaps between white letters would pass for ink."""
    size = max(page.shape[1] // 4, 1), max(page.shape[0] // 4, 1)
    ground = cv2.medianBlur(cv2.resize(page, size), 5)
    above_and_below = cv2.morphologyEx(ground, cv2.MORPH_CLOSE, np.ones((13, 1), np.uint8))
    bands = cv2.compare(ground, cv2.convertScaleAbs(above_and_below, alpha=0.55), cv2.CMP_LT)
    wider = cv2.dilate(bands, np.ones((3, 9), np.uint8))
    return cv2.resize(wider, page.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _desk(ink: Grey, paper: Grey) -> Grey:
    """255 on dark ground at the edge that bears only faint marks: a desk and its grain."""
    ground = paper[::4, ::4]
    rows, columns = ground.shape
    usual = np.median(ground[rows // 4 : rows - rows // 4, columns // 4 : columns - columns // 4])
    strongest = cv2.dilate(ink, np.ones((15, 25), np.uint8))[::4, ::4]
    _, regions = cv2.connectedComponents(
        ((ground < 0.7 * usual) & (strongest < 130)).view(np.uint8)
    )
    at_edge = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    desk = 255 * np.isin(regions, at_edge[at_edge > 0]).view(np.uint8)
    return cv2.resize(desk, ink.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


@cache
def _waves() -> np.ndarray:
    """The matrix that takes a patch's samples to its low frequencies, its centre counting most."""
    rows, columns = _PATCH_X.shape
    down = np.cos(np.pi * np.outer(_WAVES_DOWN, np.arange(rows) + 0.5) / rows)
    across = np.cos(np.pi * np.outer(_WAVES_ACROSS, np.arange(columns) + 0.5) / columns)
    waves = _unit(np.kron(down, across)).reshape(-1, rows, columns)
    waves *= np.exp(-((_PATCH_X / 12) ** 2) - (_PATCH_Y / 9) ** 2)
    waves -= waves.mean(axis=2, keepdims=True)
    return waves.reshape(_FEATURES, -1).T.astype(np.float32)


@cache
def _directions() -> np.ndarray:
    """Sketches are stored, so these must never change: they come from a hash, not from NumPy."""
    noise = hashlib.shake_128(b"sketch").digest(_BUCKETS * _FEATURES)
    return _unit(np.frombuffer(noise, np.int8).reshape(_BUCKETS, _FEATURES).astype(np.float32))
