"""How well two blocks go together in one alphabet, by their look, size, shape and letter.

The weights are in units of the looks' cosine. Most are a logistic regression's on real pairs.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.features.descriptors import STYLES
from docinspect.engine.scipy_parts import scipy_part

LEAST_KINSHIP = 0.55
"""The mean kinship at which two sets are one. Lower makes fuller alphabets, and mixes more."""

_EQUAL_HEIGHT, _SIMILAR_HEIGHT, _EQUAL_SHAPE = 0.17, 0.11, 0.15
_EQUAL, _SIMILAR = 0.06, 0.3  # log ratios, at which those weights have fallen to about a third
_USUAL_SIZE = 0.7
"""How much of the usual agreement in size is discounted. If all are of a size, it says little."""
_OTHER_STYLE = -0.3
_SAME_LETTER = -0.05  # one letter makes two looks alike, and an alphabet seldom has it twice
_PLAIN = -0.21  # every printer's plain capitals look alike, so only their book can join them


class Traits(NamedTuple):
    """An array for each, with a row for each lettrine."""

    looks: np.ndarray
    pixels: np.ndarray
    """Width and height."""
    height_mm: np.ndarray
    """NaN where it is not known."""
    letters: np.ndarray
    styles: np.ndarray
    """The probability of each."""
    books: np.ndarray
    """0 where it is not known."""


def traits_of(catalogue: Catalogue, rows: np.ndarray) -> Traits:
    vectors = catalogue.vectors
    return Traits(
        vectors["look"][rows],
        catalogue.sources.sizes_in_pixels[rows],
        catalogue.heights_mm[rows].astype(np.float32),
        vectors.get("letter", len(catalogue))[rows],
        vectors["probabilities"][rows],
        catalogue.column("book").padded(len(catalogue))[rows],
    )


def kinship(first: Traits, second: Traits) -> np.ndarray:
    """A score for each of `first` with each of `second`, to be set against `LEAST_KINSHIP`."""
    scores = first.looks @ second.looks.T
    if not scores.size:
        return scores
    sizes = _size_agreement(first, second)
    usual = np.add.outer(sizes.mean(axis=1), sizes.mean(axis=0)) / 2
    scores += sizes - _USUAL_SIZE * usual
    scores += _OTHER_STYLE * (1 - np.sqrt(first.styles) @ np.sqrt(second.styles).T)
    scores += np.float32(_SAME_LETTER) * np.equal.outer(first.letters, second.letters)
    plain = STYLES.index("plain")
    in_one_book = np.equal.outer(first.books, second.books) & (second.books > 0)
    plainness = np.maximum.outer(first.styles[:, plain], second.styles[:, plain])
    plainness[in_one_book] = 0
    return scores + _PLAIN * plainness


def group_into_alphabets(kinships: np.ndarray) -> np.ndarray:
    """A number for each row of a square matrix of kinships, by average linkage."""
    if len(kinships) < 2:
        return np.ones(len(kinships), int)
    highest = kinships.max()
    distance, hierarchy = scipy_part("spatial.distance"), scipy_part("cluster.hierarchy")
    distances = distance.squareform(highest - kinships, checks=False)
    tree = hierarchy.linkage(distances, "average")
    return hierarchy.fcluster(tree, highest - LEAST_KINSHIP, "distance")


def alike_parts(looks: np.ndarray, rows: np.ndarray, most: int) -> Iterator[np.ndarray]:
    """Halve the rows along the main axis of their looks, until no part has over `most` rows."""
    if len(rows) > most:
        sample = looks[rows[:: len(rows) // 128 + 1]]
        axis = np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False).Vh[0]
        along = np.concatenate([looks[slab] @ axis for slab in np.array_split(rows, 64)])
        for half in np.array_split(rows[np.argsort(along)], 2):
            yield from alike_parts(looks, half, most)
    elif len(rows):
        yield rows


def _size_agreement(first: Traits, second: Traits) -> np.ndarray:
    """Heights are compared on paper where both are known, and otherwise in pixels."""
    on_paper = _log_ratios(first.height_mm, second.height_mm)
    in_pixels = _log_ratios(first.pixels[:, 1], second.pixels[:, 1])
    heights = np.where(np.isnan(on_paper), in_pixels, on_paper)
    shapes = _log_ratios(*(each.pixels[:, 0] / each.pixels[:, 1] for each in (first, second)))
    return (
        _EQUAL_HEIGHT * np.exp(-heights / _EQUAL)
        + _SIMILAR_HEIGHT * np.exp(-heights / _SIMILAR)
        + _EQUAL_SHAPE * np.exp(-shapes / _EQUAL)
    )


def _log_ratios(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.abs(np.subtract.outer(np.log(first), np.log(second)))
