"""Recognising a style by the weighted vote of the nearest labelled images."""

import numpy as np

TRAINING_IMAGES = 10
NEIGHBOURS = (1, 3, 5)

_DRAWS = 20  # one draw is mostly luck; more than this hardly changes the rates


def vote(scores: np.ndarray, classes: np.ndarray, k: int) -> np.ndarray:
    """Each query's class, by the vote of its k nearest known images, weighted by their scores.

    `scores` has a row for each query and a column for each known image, whose class is in
    `classes`. An image whose score is -inf does not vote, and a query with no voter gets -1.
    """
    nearest = np.argsort(-scores, axis=1, kind="stable")[:, :k]
    nearness = np.take_along_axis(scores, nearest, axis=1)
    # The slight extra weight, falling with rank, settles ties in favour of the nearest.
    weights = (nearness.clip(0) + 1e-9 / np.arange(1, nearest.shape[1] + 1)) * np.isfinite(nearness)
    ballots = np.zeros((len(scores), classes.max(initial=0) + 1))
    np.add.at(ballots, (np.arange(len(scores))[:, None], classes[nearest]), weights)
    return np.where(ballots.any(axis=1), ballots.argmax(axis=1), -1)


def held_out_votes(
    scores: np.ndarray, classes: np.ndarray, allowed: np.ndarray, k: int
) -> np.ndarray:
    """Let only the `allowed` pairs vote, in an order that says nothing of the classes."""
    shuffled = np.random.default_rng(0).permutation(len(classes))
    return vote(np.where(allowed, scores, -np.inf)[:, shuffled], classes[shuffled], k)


def recognition_rates(scores: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """The paper's experiment: a row for each class and one for all, a column for each k.

    Ten images of each class are known (half, of a class that has no more), and the rest are
    recognised. The rates are means over seeded draws of the ten.
    """
    random = np.random.default_rng(0)
    sizes = np.bincount(classes)
    known_sizes = np.where(sizes > TRAINING_IMAGES, TRAINING_IMAGES, sizes // 2)
    right = np.zeros((len(sizes), len(NEIGHBOURS)))
    for _ in range(_DRAWS):
        draws = [
            random.choice(np.flatnonzero(classes == each), size, replace=False)
            for each, size in enumerate(known_sizes)
        ]
        known = random.permutation(np.concatenate(draws))
        asked = np.setdiff1d(np.arange(len(classes)), known)
        for column, k in enumerate(NEIGHBOURS):
            is_right = vote(scores[np.ix_(asked, known)], classes[known], k) == classes[asked]
            right[:, column] += np.bincount(classes[asked], is_right, len(sizes))
    asked_sizes = (sizes - known_sizes) * _DRAWS
    return np.vstack([right / asked_sizes[:, None], right.sum(axis=0) / asked_sizes.sum()])
