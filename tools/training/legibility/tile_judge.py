"""The network that tells, from one tile, how well OCR reads it and what is wrong with it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.legibility.tiles import FACTS, FLOORS, OUTPUTS, SIDE
from tools.training.fitting import DEVICE, fit
from tools.training.legibility.lessons import Lesson
from tools.training.legibility.start import start_from
from tools.training.networks import ANY_BATCH, Residual, export, layer

_BATCH = 64
_RATE = 1.5e-3
_FACT_NOISE = 0.06  # without it, the facts would tell one photo from all the others
_WEIGHTS = {
    "accuracy": 2.5,
    "text": 0.5,
    "defocus": 0.4,
    "shake": 0.3,
    "size": 0.3,
    "contrast": 0.4,
    "noise": 0.15,
    "handwriting": 0.8,
    "marks": 1,
}

_LOSS_WEIGHTS = torch.tensor([_WEIGHTS[name] for name in OUTPUTS], device=DEVICE)
_IS_MEASURE = torch.tensor([name in FLOORS for name in OUTPUTS], device=DEVICE)


class TileJudge(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            layer(1, 16, 2, kernel=4),
            layer(16, 32, 2),
            Residual(32),
            layer(32, 64, 2),
            Residual(64),
            layer(64, 96, 2),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
        )
        self.facts = nn.Linear(FACTS, 128)
        self.seen = nn.Linear(96, 128)
        self.head = nn.Sequential(
            nn.ReLU(), nn.Linear(128, 96), nn.ReLU(), nn.Linear(96, len(OUTPUTS))
        )
        self.head[-1].bias.data.fill_(-3)  # handwriting and marks are rare

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        pixels = rows[:, : SIDE * SIDE].reshape(-1, 1, SIDE, SIDE)
        return self.head(self.seen(self.look(pixels)) + self.facts(rows[:, SIDE * SIDE :]))


def train(lessons: Sequence[Lesson], steps: int, seed: int, start: Path, path: Path) -> None:
    torch.manual_seed(seed)
    inputs = torch.as_tensor(np.concatenate([lesson.inputs for lesson in lessons]))
    truth = torch.as_tensor(np.concatenate([lesson.truth for lesson in lessons]))

    def next_batch() -> tuple[torch.Tensor, torch.Tensor]:
        rows = torch.randint(len(truth), (_BATCH,))
        return _varied(inputs[rows].float()), truth[rows]

    network = TileJudge()
    start_from(network, start, torch.cat([next_batch()[0] for _ in range(12)]))
    fit(network, next_batch, _losses, steps, rate=_RATE)
    export(network, torch.zeros(2, SIDE * SIDE + FACTS), "readings", path, ANY_BATCH)


def _varied(rows: torch.Tensor) -> torch.Tensor:
    pixels, facts = rows[:, : SIDE * SIDE], rows[:, SIDE * SIDE :]
    pixels[::8] = pixels[::8].flip(1)  # some lines of a page lie the other way up
    pixels[1::20] *= -1  # and some are light on dark
    facts += _FACT_NOISE * torch.randn_like(facts)
    return rows


def _losses(raw: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    is_known, truth = truth.isfinite(), truth.nan_to_num()
    errors = torch.where(
        _IS_MEASURE,
        functional.smooth_l1_loss(raw, truth, reduction="none", beta=0.2),
        functional.binary_cross_entropy_with_logits(raw, truth, reduction="none"),
    )
    return _LOSS_WEIGHTS * (errors * is_known).sum(0) / (is_known.sum(0) + 1)
