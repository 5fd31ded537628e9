"""How likely two blocks are to be of one alphabet, going by their look, letter and size."""

from typing import NamedTuple

import numpy as np
import scipy  # its parts load when first used

from docinspect.engine.lettrines.collection.catalogue import Catalogue


class Traits(NamedTuple):
    looks: np.ndarray


def traits_of(catalogue: Catalogue, rows: np.ndarray) -> Traits:
    return Traits(catalogue.vectors["look"][rows])


def kinship(first: Traits, second: Traits) -> np.ndarray:
    return first.looks @ second.looks.T


def group_into_alphabets(traits: Traits) -> np.ndarray:
    if len(traits.looks) < 2:
        return np.ones(len(traits.looks), int)
    tree = scipy.cluster.hierarchy.linkage(traits.looks, "average", "cosine")
    return scipy.cluster.hierarchy.fcluster(tree, 0.5, "distance")
