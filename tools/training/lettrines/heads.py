"""Fit the three affine heads. Each takes a mask of the images that it may learn from."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from sklearn.linear_model import LogisticRegression

from docinspect.engine.lettrines.features.descriptors import STYLES
from tools.training.lettrines.corpus import Corpus
from tools.training.lettrines.measuring import Features

# How much each group of features counts.
STYLE = {"mean": 1, "deviation": 1}
LOOK = {"mean": 1, "rim": 0.3, "spectrum": 0.3}
BLOCK = {"mean": 1, "deviation": 0.5}

_COMPONENTS = 400
_TYPICAL_BOOK = 10  # images; larger books count for no more
_DRAWN_SET = 6  # a generated initial counts as one of so many siblings
_REPRINTS_IN_LOOK = 0.3


def style_head(features: Features, corpus: Corpus, allowed: np.ndarray) -> np.ndarray:
    """Logistic regression on the labelled initials, their reprints, and generated initials.

    A book's initials of one style are near-siblings: the more there are, the less each counts.
    """
    space = _Space.of(features, allowed, STYLE)
    rows = corpus.scored[allowed[corpus.scored]]
    real = space(np.concatenate([features.clean[rows, None], features.views[rows]], axis=1))
    styles = np.repeat([STYLES.index(style) for style in corpus.style[rows]], real.shape[1])
    sets = list(zip(corpus.book[rows], corpus.style[rows], strict=True))
    sizes = np.repeat([sets.count(each) for each in sets], real.shape[1])
    weights = np.concatenate([sizes, np.full(len(features.drawn), _DRAWN_SET)]) ** -0.5
    regression = LogisticRegression(C=25 / real.shape[1], max_iter=500).fit(
        np.vstack([*real, space(features.drawn)]),
        np.concatenate([styles, features.drawn_styles]),
        sample_weight=weights / weights.mean(),
    )
    return space.head(regression.coef_.T, regression.intercept_)


def look_head(features: Features, corpus: Corpus, allowed: np.ndarray) -> np.ndarray:
    """Play down what varies within a book, and between the reprints of a block."""
    space = _Space.of(features, allowed, LOOK)
    rows = allowed & (corpus.folder != "graphics")
    clean, books = space(features.clean[rows]), corpus.book[rows]
    members = (clean[books == book] for book in np.unique(books))
    in_books = np.vstack(
        [
            (each - each.mean(axis=0)) / np.sqrt(max(1, len(each) / _TYPICAL_BOOK))
            for each in members
            if len(each) > 1
        ]
    )
    initials = corpus.initials[allowed[corpus.initials]]
    in_blocks = space(features.views[initials]) - space(features.clean[initials, None])
    noise = _scatter(in_books) + _REPRINTS_IN_LOOK * _scatter(in_blocks)
    axes = _discriminants(_scatter(clean - clean.mean(axis=0)), noise, 256, ridge=0.4)
    return space.head(axes, -clean.mean(axis=0) @ axes)


def block_head(features: Features, allowed: np.ndarray) -> np.ndarray:
    """Play down what changes when a block is worn, turned or seen in part."""
    space = _Space.of(features, allowed, BLOCK)
    clean = space(features.clean[allowed])
    noise = _scatter(space(features.parts[allowed]) - clean[:, None])
    return space.head(_discriminants(_scatter(clean), noise, 128, ridge=0.1), 0)


@dataclass(frozen=True)
class _Space:
    """The main components of the standardised, weighted features. Vectors are about 1 long."""

    centre: np.ndarray
    axes: np.ndarray

    @classmethod
    def of(cls, features: Features, allowed: np.ndarray, weights: dict[str, float]) -> _Space:
        clean = features.clean[allowed]
        centre, deviation = clean.mean(axis=0), clean.std(axis=0)
        scale = np.zeros_like(centre)
        for group, weight in weights.items():
            spread = deviation[features.groups == group]
            scale[features.groups == group] = 1.25 * weight / (spread + 0.25 * spread.mean())
        scaled = np.vstack([clean, features.parts[allowed, 0]]) - centre
        scaled *= scale
        used = scale > 0
        axes = np.zeros((len(scale), _COMPONENTS), np.float32)
        axes[used] = eigh(_scatter(scaled[:, used]), driver="evd")[1][:, -_COMPONENTS:]
        return cls(centre, scale[:, None] * axes / np.linalg.norm(scale * deviation))

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return np.tensordot(vectors - self.centre, self.axes, 1)

    def head(self, matrix: np.ndarray, offset: np.ndarray | float) -> np.ndarray:
        """Turn an affine map from this space into one from the raw features."""
        weights = self.axes @ matrix
        return np.vstack([weights, offset - self.centre @ weights], dtype=np.float32)


def _scatter(differences: np.ndarray) -> np.ndarray:
    rows = differences.reshape(-1, differences.shape[-1])
    return rows.T @ rows / len(rows)


def _discriminants(signal: np.ndarray, noise: np.ndarray, count: int, ridge: float) -> np.ndarray:
    """The axes with the most signal for their noise, best first, scaled to equal noise."""
    padded = noise + ridge * noise.diagonal().mean() * np.eye(len(noise))
    return eigh(signal, padded)[1][:, ::-1][:, :count]
