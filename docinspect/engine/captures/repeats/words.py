"""Word-sized pieces of two pages that lie over each other: finding them, and correlating them."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from docinspect.engine.captures.repeats.alignment import Warp, distances
from docinspect.engine.captures.repeats.signature import EM
from docinspect.engine.io.images import Grey

type Strokes = np.ndarray
"""A page's ink less its mean along the line, which leaves letters and takes out rules."""

_HALF = np.array([14, 6])  # pixels from a word's centre to its side and top: about five letters
_WIDTH, _HEIGHT = (2 * _HALF + 1).tolist()
_FARTHEST = 30 * EM  # from any anchor: beyond this, the warp is a guess
_STEP = 8  # along a line, in pixels at half size: each word overlaps half of the next
_FAINTEST = 0.35  # of usual text
_EVENNESS = 0.62  # of a word's ink along its line: a crease or an upright rule has less
_BENDS = np.array(  # a word narrowed, widened, turned and slanted, as a crease may leave it
    [
        [(0.86, 0), (0, 1)],
        [(1.16, 0), (0, 1)],
        [(1, -0.14), (0.14, 1)],
        [(1, 0.14), (-0.14, 1)],
        [(1, 0.25), (0, 1)],
        [(1, -0.25), (0, 1)],
    ]
)


class Words(NamedTuple):
    centres: np.ndarray
    """The (x, y) of each."""
    strengths: np.ndarray
    """Of its ink on each of the two pages, where 1 is that of usual text."""
    crowding: np.ndarray
    """The strength of the ink around it, as a share of its own. A carpet's is near 1."""
    reaches: np.ndarray
    """How far it is from the warp's nearest anchor, in pixels."""


def strokes_of(ink: Grey) -> Strokes:
    soft = cv2.GaussianBlur(ink, (5, 5), 0.7)
    return cv2.subtract(soft, cv2.blur(soft, (13, 1)), dtype=cv2.CV_32F)


def find_words(ours: Strokes, theirs: Strokes, warp: Warp, their_shape: tuple[int, ...]) -> Words:
    """The places where either page has letters, and both are in view.

    `theirs` has been drawn by `warp` from a page of `their_shape`.
    """
    anchors = tuple((warp.anchors[:, ::-1] / 2 - 1).astype(int).clip(0).T)
    densities = []
    for strokes in (ours, theirs):
        half = cv2.pyrDown(cv2.convertScaleAbs(strokes, alpha=2))
        density = cv2.boxFilter(half, cv2.CV_32F, (_WIDTH // 2 + 1, 3))
        densities.append(density / (np.median(density[anchors]) + 1e-3))
    denser = np.maximum(*densities)
    slices = denser[:, ::_STEP]
    is_on_line = slices >= cv2.dilate(slices, np.ones((7, 1), np.uint8))
    ys, xs = np.nonzero(is_on_line & (slices > _FAINTEST))
    xs = xs * _STEP
    centres = 2 * np.column_stack([xs, ys])
    strengths = np.column_stack([density[ys, xs] for density in densities])
    crowding = cv2.blur(denser, (15, 21))[ys, xs] / denser[ys, xs]
    points = centres.astype(np.float32)
    reaches = distances(points, warp.anchors).min(axis=1)
    keep = _is_inside(points, ours.shape) & _is_inside(warp(points), their_shape)
    keep &= reaches < _FARTHEST
    if keep.any():
        is_ours = (strengths[keep, 0] > strengths[keep, 1])[:, None, None]
        stronger = np.where(is_ours, patches(ours, centres[keep]), patches(theirs, centres[keep]))
        columns = np.abs(stronger).mean(axis=1)
        keep[keep] = columns.mean(axis=1) ** 2 > _EVENNESS * (columns**2).mean(axis=1)
    return Words(centres[keep], strengths[keep], crowding[keep], reaches[keep])


def patches(strokes: Strokes, centres: np.ndarray) -> np.ndarray:
    xs, ys = (centres - _HALF).T
    return sliding_window_view(strokes, (_HEIGHT, _WIDTH))[ys, xs]


def correlations(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Of each of some patches with its partner."""

    def products(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.einsum("nij,nij->n", x, y)

    return products(a, b) / np.sqrt(products(a, a) * products(b, b) + 1e-6)


def search(
    ours: Strokes, theirs: Strokes, centre: np.ndarray, radius: int
) -> tuple[float, np.ndarray]:
    """The best correlation of our word within `radius` of its place, and the move that gives it."""
    return _search(_around(ours, centre, 0), theirs, centre, radius)


def search_bent(ours: Strokes, theirs: Strokes, centre: np.ndarray, radius: int) -> float:
    """The best correlation of our word, bent in any way, within `radius` of its place."""
    flags, best = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, 0.0
    for bend in _BENDS:
        matrix = np.column_stack([bend, centre - bend @ _HALF])
        word = cv2.warpAffine(ours, matrix, (_WIDTH, _HEIGHT), flags=flags)
        best = max(best, _search(word, theirs, centre, radius)[0])
    return best


def _search(
    word: np.ndarray, strokes: Strokes, centre: np.ndarray, radius: int
) -> tuple[float, np.ndarray]:
    found = cv2.matchTemplate(_around(strokes, centre, radius), word, cv2.TM_CCORR_NORMED)
    _, best, _, corner = cv2.minMaxLoc(found)
    return best, np.maximum(centre - _HALF - radius, 0) + corner + _HALF - centre


def _around(strokes: Strokes, centre: np.ndarray, margin: int) -> np.ndarray:
    (x, y), across, down = centre.tolist(), _WIDTH // 2 + margin, _HEIGHT // 2 + margin
    return strokes[max(y - down, 0) : y + down + 1, max(x - across, 0) : x + across + 1]


def _is_inside(points: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    margin = _HALF + 2
    return ((points >= margin) & (points < shape[::-1] - margin)).all(axis=1)
