"""Train the network that reads the letter, and calibrate its confidence on the held-out books."""

from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from scipy.optimize import minimize_scalar
from torch import Tensor, nn
from torch.nn import functional

from docinspect.engine.lettrines.features.preprocess import signal, trimmed
from docinspect.engine.lettrines.letters.reader import (
    LETTERS,
    READER_FILE,
    SIDE,
    canonical_letter,
    squared,
)
from tools.training.finder.layers import Patches, stage
from tools.training.finder.lettering import Letterer
from tools.training.finder.sources import Cut, Material, is_held_out
from tools.training.fitting import fit
from tools.training.networks import Residual, export, layer

STEPS = 8000

_BATCH = 64
_MASK = SIDE // 8
_UNKNOWN_MASK = np.full((_MASK, _MASK), -1, np.float32)


class LetterNetwork(nn.Module):
    """Maps an initial to a logit for each letter.

    In training it also says where the letter lies, which teaches it sooner to ignore the ground.
    """

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(Patches(4), layer(16, 32), Residual(32), stage(32, 64, 3))
        self.shapes = nn.Sequential(stage(64, 112, 2), stage(112, 160, 1))
        self.letters = nn.Linear(160, len(LETTERS))
        self.mask = nn.Conv2d(64, 1, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        strokes = self.strokes(pictures)
        logits = self.letters(self.shapes(strokes).mean(dim=(2, 3)))
        return torch.cat([logits, self.mask(strokes).flatten(1)], 1) if self.training else logits


def train(material: Material, steps: int, rng: Generator, folder: Path) -> None:
    network, letterer = LetterNetwork(), Letterer(material.for_training(), rng)
    fit(network, lambda: _batch(letterer), _losses, steps)
    _calibrate(network, [cut for cut in material.cuts if is_held_out(cut.book)])
    export(network, torch.zeros(1, 1, SIDE, SIDE), "logits", folder / READER_FILE, {})


def _batch(letterer: Letterer) -> tuple[np.ndarray, np.ndarray]:
    """A row of the truth is the letter's number, then its mask."""
    pictures, truths = [], []
    for _ in range(_BATCH):
        letter, picture, mask = letterer.example()
        cells = _UNKNOWN_MASK
        if mask is not None:
            cells = cv2.resize(mask[::4, ::4], (_MASK, _MASK), interpolation=cv2.INTER_AREA) / 255
        pictures.append(picture)
        truths.append(np.append(LETTERS.index(letter), cells))
    return signal(np.stack(pictures))[:, None], np.stack(truths)


def _losses(outputs: Tensor, truth: Tensor) -> Tensor:
    logits, masks = outputs[:, : len(LETTERS)], outputs[:, len(LETTERS) :]
    drawn = truth[:, 1] >= 0
    return torch.stack(
        [
            functional.cross_entropy(logits, truth[:, 0].long(), label_smoothing=0.05),
            3 * functional.binary_cross_entropy_with_logits(masks[drawn], truth[drawn, 1:]),
        ]
    )


@torch.no_grad()
def _calibrate(network: LetterNetwork, cuts: list[Cut]) -> None:
    """Scale the logits by the one factor that makes the chances fit these initials best."""
    cuts = [cut for cut in cuts if canonical_letter(cut.letter) in set(LETTERS)]
    pictures = np.stack([squared(trimmed(cut.grey)) for cut in cuts])
    logits = network(torch.from_numpy(signal(pictures))[:, None])
    truth = torch.tensor([LETTERS.index(canonical_letter(cut.letter)) for cut in cuts])
    factor = minimize_scalar(
        lambda factor: functional.cross_entropy(factor * logits, truth).item(), bounds=(0.2, 3)
    ).x
    for weights in network.letters.parameters():
        weights *= factor
    right = (logits.argmax(dim=1) == truth).float().mean()
    print(f"{right:.1%} of {len(cuts)} held-out letters are right; logits scaled by {factor:.2f}")
