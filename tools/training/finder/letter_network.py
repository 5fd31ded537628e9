"""Train the network that reads the letter, and calibrate its confidence on the held-out books."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from docinspect.engine.lettrines.features.preprocess import signal, trimmed
from docinspect.engine.lettrines.letters.reader import (
    LETTERS,
    READER_FILE,
    SIDE,
    squared,
)
from tools.training.finder.layers import Patches, stage
from tools.training.finder.letter_confidence import export_sharpened, fitted_sharpness, lettered
from tools.training.finder.lettering import Letterer
from tools.training.finder.rounds import Round
from tools.training.networks import Residual, layer

_BATCH = 96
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


def train(rounds: Sequence[Round]) -> None:
    network, sharpness = LetterNetwork(), 1.0
    for each in rounds:
        _learn(network, each)
        if each.held_out.cuts:
            pictures, letters = lettered(each.held_out)
            squares = np.stack([squared(trimmed(picture)) for picture in pictures])
            sharpness = fitted_sharpness(network, signal(squares)[:, None], letters)
        export_sharpened(network, sharpness, (1, SIDE, SIDE), each.folder / READER_FILE)


def _learn(network: LetterNetwork, this_round: Round) -> None:
    letterer = Letterer(this_round.material, this_round.rng)
    batches = this_round.batches(lambda: _example(letterer), _BATCH)
    this_round.fit(network, ((signal(pictures), truth) for pictures, truth in batches), _losses)


def _example(letterer: Letterer) -> tuple[np.ndarray, np.ndarray]:
    """The truth is the letter's number, then its mask."""
    letter, picture, mask = letterer.example()
    cells = _UNKNOWN_MASK
    if mask is not None:
        cells = cv2.resize(mask[::4, ::4], (_MASK, _MASK), interpolation=cv2.INTER_AREA) / 255
    return picture[None], np.array([LETTERS.index(letter), *cells.flat], np.float32)


def _losses(outputs: Tensor, truth: Tensor) -> Tensor:
    logits, masks = outputs[:, : len(LETTERS)], outputs[:, len(LETTERS) :]
    letters, true_masks = truth[:, 0].long(), truth[:, 1:]
    drawn = (true_masks >= 0).float()
    return torch.stack(
        [
            functional.cross_entropy(logits, letters, label_smoothing=0.05),
            4 * functional.binary_cross_entropy_with_logits(masks, true_masks, drawn),
        ]
    )
