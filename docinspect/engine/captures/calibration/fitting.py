"""The small fits that calibration makes. Each leans on a sensible default when photos are few."""

from dataclasses import replace

import numpy as np

from docinspect.engine.captures.assessment.verdict import Policy
from docinspect.engine.captures.calibration.correlation import varies
from docinspect.engine.scipy_parts import scipy_part

SURE = 0.8
"""A photo is accepted when it is this likely to be usable, and retaken when this likely not."""

_RIDGES = np.geomspace(1e-3, 10, 13)
_KNOTS = np.linspace(0, 1, 11)
_STIFFNESS = 3.0  # how many photos it takes to bend the map, from one knot to the next
_LEAST_RISE = 0.005  # so that the map never ties two photos
_LAPSES = 0.05  # the share of truths that are simply wrong
# Deviations of the prior on the thresholds. Larger ones let a few photos move them further.
_MIDDLE_DEVIATION, _LOG_WIDTH_DEVIATION = 0.12, 0.4


def fit_line(scores: np.ndarray, truth: np.ndarray) -> np.polynomial.Polynomial:
    """The least-squares line, but never a falling one: a higher score must mean a better photo."""
    slope = max(0, np.cov(scores, truth)[0, 1] / scores.var(ddof=1)) if varies(scores) else 0
    return np.polynomial.Polynomial([truth.mean() - slope * scores.mean(), slope])


def fit_weights(scores: np.ndarray, truth: np.ndarray, fold_of: np.ndarray) -> np.ndarray:
    """Ridge regression on a (measures, photos) table, its strength cross-validated by fold."""
    errors = np.zeros(len(_RIDGES))
    for fold in np.unique(fold_of):
        if (kept := fold_of != fold).any():
            weights = _ridge_path(scores[:, kept], truth[kept])
            centred = scores[:, ~kept] - scores[:, kept].mean(axis=1, keepdims=True)
            errors += ((weights @ centred + truth[kept].mean() - truth[~kept]) ** 2).sum(axis=1)
    strongest_best = len(errors) - 1 - errors[::-1].argmin()
    return np.asarray(_ridge_path(scores, truth)[strongest_best])


def fit_map(predicted: np.ndarray, true: np.ndarray) -> tuple[tuple[float, float], ...]:
    """A rising, piecewise linear curve through the photos; with none, the identity."""
    spacing, count = _KNOTS[1], len(_KNOTS)
    ramps = np.clip((predicted[:, None] - _KNOTS[:-1]) / spacing, 0, 1)
    # The unknowns are the curve's start, and its rise from each knot to the next.
    identity = np.array([0] + [spacing] * (count - 1))
    pull = np.sqrt(_STIFFNESS)
    optimize = scipy_part("optimize")
    rises = optimize.lsq_linear(
        np.vstack([np.column_stack([np.ones(len(true)), ramps]), pull * np.eye(count)]),
        np.concatenate([true, pull * identity]),
        bounds=([0] + [_LEAST_RISE] * (count - 1), 1),
        method="bvls",
    ).x
    heights = np.minimum(rises.cumsum(), 1 - _LEAST_RISE * np.arange(count)[::-1])
    return tuple(zip(_KNOTS.round(4).tolist(), heights.round(4).tolist(), strict=True))


def fit_thresholds(accuracies: np.ndarray, usable: np.ndarray, policy: Policy) -> Policy:
    """Put the thresholds where a photo becomes `SURE` to be usable, and `SURE` not to be.

    The chance of being usable is a logistic curve in the predicted accuracy: the most probable one,
    given these photos and a prior belief in the default thresholds.
    """
    usual = Policy()
    usual_middle = (usual.accept_from + usual.retake_below) / 2
    usual_width = usual.accept_from - usual.retake_below
    middles, widths = np.linspace(0, 1, 201), usual_width * np.geomspace(1 / 8, 8, 25)

    def loss(width: float) -> np.ndarray:
        """The negative log posterior, for each of `middles`."""
        lean = np.log(SURE / (1 - SURE)) * (accuracies - middles[:, None]) / width
        agreeing = 0.5 + (0.5 - _LAPSES) * np.tanh(np.where(usable, lean, -lean))
        prior = ((middles - usual_middle) / _MIDDLE_DEVIATION) ** 2
        prior += (np.log(width / usual_width) / _LOG_WIDTH_DEVIATION) ** 2
        return np.asarray(prior / 2 - np.log(agreeing).sum(axis=1))

    row, column = divmod(int(np.argmin([loss(width) for width in widths])), len(middles))
    low, high = np.clip(middles[column] + widths[row] * np.array([-0.5, 0.5]), 0, 1).round(3)
    return replace(policy, retake_below=float(low), accept_from=float(high))


def _ridge_path(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """One row of weights for each strength."""
    centred = scores - scores.mean(axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(centred @ centred.T / len(truth))
    along = axes.T @ (centred @ truth) / len(truth)
    return np.asarray(along / (variances + _RIDGES[:, None]) @ axes.T)
