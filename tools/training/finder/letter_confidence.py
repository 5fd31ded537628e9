"""Calibrate a network that reads letters, on the held-out books."""

import copy
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import nn
from torch.nn import functional

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import reduce
from docinspect.engine.lettrines.letters.reader import LETTERS, canonical_letter
from tools.training.finder.sources import Material
from tools.training.networks import export


def lettered(material: Material) -> tuple[list[Grey], list[int]]:
    """The thumbnails of the real initials whose letter is known, and its place in `LETTERS`."""
    cuts = [cut for cut in material.cuts if canonical_letter(cut.letter) in set(LETTERS)]
    letters = [LETTERS.index(canonical_letter(cut.letter)) for cut in cuts]
    return [reduce(cut.grey) for cut in cuts], letters


@torch.no_grad()
def fitted_sharpness(network: nn.Module, inputs: np.ndarray, letters: list[int]) -> float:
    """The one factor on the logits that makes the probabilities fit these initials best."""
    logits, truth = network(torch.from_numpy(inputs).float()), torch.tensor(letters)
    factor = minimize_scalar(
        lambda factor: functional.cross_entropy(factor * logits, truth).item(), bounds=(0.2, 3)
    ).x
    right = (logits.argmax(dim=1) == truth).float().mean()
    print(f"{right:.1%} of {len(letters)} held-out letters are right; sharpness {factor:.2f}")
    return float(factor)


def export_sharpened(
    network: nn.Module, sharpness: float, shape: tuple[int, ...], path: Path
) -> None:
    """Export a network whose last layer is called `letters`, with its logits scaled."""
    sharpened = copy.deepcopy(network).requires_grad_(False)
    for weights in sharpened.get_submodule("letters").parameters():
        weights *= sharpness
    export(sharpened, torch.zeros(1, *shape), "logits", path, {})
