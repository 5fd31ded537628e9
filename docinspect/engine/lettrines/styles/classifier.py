"""Learn the user's own classes from a few examples of each, and suggest them for the rest.

Ridge regression gives each example's leave-one-out prediction for free. Those predictions
choose how much the ground counts against the manner, and calibrate the confidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from docinspect.engine.scipy_parts import scipy_part

_STYLE_SHARES = (0.03, 0.25, 0.7)
_RIDGES = (0.1, 0.5)
_SHARPNESS = np.geomspace(0.5, 40, 40)
_MOST_EXAMPLES = 1200
_CHUNK = 8192


@dataclass(frozen=True)
class _Fit:
    loss: float
    sharpness: float
    weights: np.ndarray
    """From a style and a look, end to end, to a score for each class."""


def learn_styles(
    style: np.ndarray, look: np.ndarray, rows: Sequence[int] | np.ndarray, names: Sequence[str]
) -> tuple[list[str], np.ndarray]:
    """Suggest one of `names`, the labels of `rows`, for every row, with its chance of being right.

    That chance assumes that every image belongs to one of the classes. With fewer than two classes
    there is nothing to tell apart: the suggestions are empty and the chances 0.
    """
    classes, codes = np.unique(np.asarray(names, object), return_inverse=True)
    confidences = np.zeros(len(style), np.float32)
    if len(classes) < 2:
        return [""] * len(style), confidences
    kept = _evenly_drawn(codes)
    examples = np.asarray(rows)[kept]
    truth = np.eye(len(classes))[codes[kept]]
    vectors = style[examples].astype(float), look[examples].astype(float)
    fits = (_fit(*vectors, truth, *setting) for setting in product(_STYLE_SHARES, _RIDGES))
    best = min(fits, key=lambda fit: fit.loss)
    weights = (best.sharpness * best.weights).astype(np.float32)
    suggested = np.zeros(len(style), int)
    for start in range(0, len(style), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        chances = scipy_part("special").softmax(
            np.hstack([style[chunk], look[chunk]]) @ weights, axis=1
        )
        suggested[chunk], confidences[chunk] = chances.argmax(axis=1), chances.max(axis=1)
    trust = len(examples) / (len(examples) + len(classes))  # lone examples cannot be left out
    return classes[suggested].tolist(), trust * confidences + (1 - trust) / len(classes)


def _evenly_drawn(codes: np.ndarray) -> np.ndarray:
    """Bound the work, by leaving out examples of the commonest classes."""
    shuffled = np.random.default_rng(0).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    place_in_class = np.arange(len(codes)) - np.searchsorted(codes[by_class], codes[by_class])
    return by_class[np.argsort(place_in_class, kind="stable")[:_MOST_EXAMPLES]]


def _fit(
    style: np.ndarray, look: np.ndarray, truth: np.ndarray, share: float, ridge: float
) -> _Fit:
    vectors = np.hstack([style, look])
    penalties = ridge / np.repeat([share, 1 - share], [style.shape[1], look.shape[1]])
    solver = np.linalg.solve(vectors.T @ vectors + np.diag(penalties), vectors.T)
    weights = solver @ truth
    leverage = np.einsum("ij,ji->i", vectors, solver)[:, None]
    left_out = (vectors @ weights - leverage * truth) / (1 - leverage)
    doubt = 1 / (len(truth) + 2)  # Laplace's rule: a few right answers do not make a certainty
    hoped = (1 - doubt) * truth + doubt * (1 - truth) / (truth.shape[1] - 1)
    losses = [
        -(hoped * scipy_part("special").log_softmax(each * left_out, axis=1)).sum()
        for each in _SHARPNESS
    ]
    return _Fit(min(losses), _SHARPNESS[np.argmin(losses)], weights)
