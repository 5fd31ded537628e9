"""Train the small network that reads the letter off the cells of the lettrine model's trunk.

The trunk is slow beside it, so each example is drawn once and seen several times.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.descriptors import Framed
from docinspect.engine.lettrines.letters.reader import (
    GRID,
    HEAD_CHANNELS,
    HEAD_FILE,
    LETTERS,
    cell_grid,
)
from tools.training.finder.letter_confidence import export_sharpened, fitted_sharpness, lettered
from tools.training.finder.lettering import Letterer
from tools.training.finder.rounds import Round
from tools.training.finder.sources import Material
from tools.training.fitting import Batch, fit
from tools.training.networks import layer

_NEW_EXAMPLES = (13_000, 2_000)  # in each round
_SIDE = 192  # of an example, in pixels
_STEPS = 600
_BATCH, _UNALTERED = 128, 16  # so many of a batch are real initials, as they are

type Example = tuple[np.ndarray, int]


class LetterHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            *(nn.BatchNorm2d(HEAD_CHANNELS), nn.Dropout2d(0.15)),
            *(layer(HEAD_CHANNELS, 64, kernel=1), layer(64, 96, stride=2)),
            *(nn.Flatten(), nn.Dropout(0.4)),
        )
        self.letters = nn.Linear(96 * ((GRID + 1) // 2) ** 2, len(LETTERS))

    def forward(self, grids: Tensor) -> Tensor:
        return self.letters(self.shapes(grids))


def train(rounds: Sequence[Round]) -> None:
    """Each round trains a new head, on all the examples so far."""
    examples: list[Example] = []
    sharpness = 1.0
    for each, count in zip(rounds, _NEW_EXAMPLES, strict=True):
        examples += _drawn(each, count)
        head = _learnt(examples, _unaltered(each.material), each.rng)
        if each.held_out.cuts:
            grids, letters = zip(*_unaltered(each.held_out), strict=True)
            sharpness = fitted_sharpness(head, np.stack(grids), list(letters))
        export_sharpened(head, sharpness, (HEAD_CHANNELS, GRID, GRID), each.folder / HEAD_FILE)


def _grid(picture: Grey) -> np.ndarray:
    return cell_grid(Framed(picture)).astype(np.float16)


def _unaltered(material: Material) -> list[Example]:
    pictures, letters = lettered(material)
    return list(zip(map(_grid, pictures), letters, strict=True))


def _drawn(this_round: Round, count: int) -> list[Example]:
    letterer = Letterer(this_round.material, this_round.rng)
    drawn = (letterer.example(_SIDE) for _ in range(count))
    return [(_grid(picture), LETTERS.index(letter)) for letter, picture, _ in drawn]


def _learnt(examples: list[Example], unaltered: list[Example], rng: Generator) -> LetterHead:
    def next_batch() -> Batch:
        batch = [examples[row] for row in rng.integers(len(examples), size=_BATCH - _UNALTERED)]
        batch += [unaltered[row] for row in rng.integers(len(unaltered), size=_UNALTERED)]
        grids, letters = zip(*batch, strict=True)
        return torch.from_numpy(np.stack(grids)).float(), np.array(letters)

    head = LetterHead()
    fit(head, next_batch, _losses, _STEPS, warm_up=20)
    return head


def _losses(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(logits, truth.long(), label_smoothing=0.1)[None]
