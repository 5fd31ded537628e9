"""Describe a lettrine by one small network. A descriptor depends on its own image alone."""

import io
from dataclasses import dataclass
from functools import cache

import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.pooling import feature_groups
from docinspect.engine.lettrines.features.preprocess import FRAME, frame, signal
from docinspect.engine.networks import model_bytes, model_version, run_network

TRUNK_FILE, HEADS_FILE = "lettrines.onnx", "lettrines.npz"
MODEL_VERSION = model_version(TRUNK_FILE, HEADS_FILE)
STYLES = ("hatched", "white", "crible", "black", "plain", "other")

_LOOK_IN_STYLE = 128 - len(STYLES)
"""The last dimensions of `look`. Its first ones would favour like scans over like grounds."""


@dataclass(frozen=True)
class Descriptors:
    """Vectors of float32. The first three have unit length and are compared by dot product."""

    style: np.ndarray
    look: np.ndarray
    block: np.ndarray
    """Changes little when a block is worn, turned or seen in part."""
    probabilities: np.ndarray
    """The probability of each of `STYLES`."""


@dataclass(frozen=True)
class Heads:
    """Affine maps from the `feature_groups`, end to end. The last row of each is its offset."""

    style: np.ndarray
    look: np.ndarray
    block: np.ndarray

    def describe(self, features: np.ndarray) -> Descriptors:
        """Describe one picture by its features, or several by a row each."""
        logits, look, block = (
            features @ head[:-1] + head[-1] for head in (self.style, self.look, self.block)
        )
        odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
        probabilities = odds / odds.sum(axis=-1, keepdims=True)
        # Two images score their chance of sharing a style. Where that is in doubt, look decides.
        doubt = np.sqrt(
            np.maximum(1 - (probabilities * probabilities).sum(axis=-1, keepdims=True), 1e-3)
        )
        details = unit(look[..., -_LOOK_IN_STYLE:])
        style = np.concatenate([probabilities, doubt * details], axis=-1)
        return Descriptors(unit(style), unit(look), unit(block), probabilities)


class Framed:
    """A picture as the trunk sees it. A smaller `side` sees it as a part of some larger one."""

    def __init__(self, thumbnail: Grey, side: int = FRAME) -> None:
        self._picture = frame(thumbnail, side)
        self.cells = run_network(TRUNK_FILE, signal(self._picture)[None, None], "cells")[0][0]
        """The trunk's responses, by channel, row and column."""

    def describe(self) -> Descriptors:
        groups = feature_groups(self._picture, self.cells)
        return _heads().describe(np.concatenate([*groups.values()]))


def describe(thumbnail: Grey, side: int = FRAME) -> Descriptors:
    return Framed(thumbnail, side).describe()


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


@cache
def _heads() -> Heads:
    return Heads(**np.load(io.BytesIO(model_bytes(HEADS_FILE))))
