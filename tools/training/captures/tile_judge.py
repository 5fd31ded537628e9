"""The network that tells, from one tile, how well OCR would read it and what ails it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.legibility.tiles import (
    FACTS,
    FLOORS,
    SIDE,
    Cutting,
    cut,
    network_input,
    window_at,
)
from docinspect.engine.io.images import Grey
from tools.training.captures.blocks import Block
from tools.training.fitting import fit
from tools.training.networks import ANY_BATCH, Residual, export, layer
from tools.training.pictures import log_uniform

_BATCH = 96
_TILES_A_BLOCK, _TILES_A_PICTURE = 16, 8
_SIZE_ERROR = 0.2  # of the text finder, as a logarithm
_USUAL = (0, 0, -2.3, -1.9, 3, -0.4, -4)
"""Where each of the `tiles.TileScores` starts from."""
_MEASURE_WEIGHTS = (0.4, 0.3, 0.3, 0.4, 0.15)


@dataclass(frozen=True)
class Lessons:
    """One row a tile."""

    pixels: np.ndarray
    windows: np.ndarray
    grains: np.ndarray
    truth: np.ndarray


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
            nn.ReLU(), nn.Linear(128, 96), nn.ReLU(), nn.Linear(96, len(_USUAL))
        )
        self.head[-1].bias.data = torch.tensor(_USUAL)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        pixels = rows[:, : SIDE * SIDE].reshape(-1, 1, SIDE, SIDE)
        return self.head(self.seen(self.look(pixels)) + self.facts(rows[:, SIDE * SIDE :]))


def lessons(blocks: Iterable[Block], textless: Iterable[Grey], seed: int) -> Lessons:
    rng = np.random.default_rng(seed)
    pairs = [pair for block in blocks for pair in _of_block(rng, block)]
    pairs += [pair for photo in textless for pair in _of_textless(rng, photo)]
    return Lessons(
        np.array([cutting.pixels for cutting, _ in pairs]),
        np.array([cutting.window for cutting, _ in pairs]),
        np.array([cutting.grain for cutting, _ in pairs]),
        np.array([truth for _, truth in pairs], np.float32),
    )


def train(taught: Lessons, steps: int, seed: int, path: Path) -> None:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)

    def next_batch() -> tuple[np.ndarray, np.ndarray]:
        rows = rng.integers(len(taught.truth), size=_BATCH)
        pixels = taught.pixels[rows]
        pixels[::2] = pixels[::2, ::-1, ::-1]
        pixels[::3] = pixels[::3, :, ::-1]
        pixels[::17] = pixels[::17].swapaxes(1, 2)  # some lines run across the others
        return network_input(pixels, taught.windows[rows], taught.grains[rows]), taught.truth[rows]

    network = TileJudge()
    fit(network, next_batch, _losses, steps)
    export(network, torch.zeros(2, SIDE * SIDE + FACTS), "readings", path, ANY_BATCH)


def _of_block(rng: np.random.Generator, block: Block) -> Iterator[tuple[Cutting, np.ndarray]]:
    measures = block.defocus, block.shake, block.true_size, block.contrast, block.noise
    truth = np.array([block.accuracy, 1, *np.log(np.add(measures, FLOORS))])
    frame = block.photo.shape[::-1]
    for word in block.words[:_TILES_A_BLOCK]:
        photo = block.photo
        if rng.random() < 0.1:
            turn = cv2.getRotationMatrix2D(word.tolist(), rng.normal(0, 20), 1)
            photo = cv2.warpAffine(
                photo, turn, frame, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT
            )
        size = block.size * np.exp(rng.normal(0, _SIZE_ERROR))
        cutting = cut(photo, window_at(word + rng.normal(0, 0.25 * size, 2), size, frame))
        yield _beside_an_edge(rng, cutting, block) if rng.random() < 0.1 else cutting, truth


def _beside_an_edge(rng: np.random.Generator, cutting: Cutting, block: Block) -> Cutting:
    """As text is next to a picture, a dark band or the desk."""
    steps = np.arange(SIDE, dtype=np.float32) - SIDE / 2
    angle = np.radians(90 * rng.integers(4) + rng.normal(0, 4))
    beyond = steps * np.cos(angle) + steps[:, None] * np.sin(angle) - rng.uniform(10, 28)
    blur = 1 + (2 * block.defocus + 0.6 * block.shake) * block.size * SIDE / cutting.window
    darkened = cutting.pixels * (1 - rng.uniform(0.2, 0.85) * np.clip(beyond / blur, 0, 1))
    return replace(cutting, pixels=darkened.round().astype(np.uint8))


def _of_textless(rng: np.random.Generator, photo: Grey) -> Iterator[tuple[Cutting, np.ndarray]]:
    for _ in range(_TILES_A_PICTURE):
        window = window_at(
            rng.uniform(0, len(photo), 2), log_uniform(rng, 7, 50), photo.shape[::-1]
        )
        yield cut(photo, window), np.zeros(len(_USUAL))


def _losses(raw: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    on_text = truth[:, 1] / truth[:, 1].sum()
    odds = functional.binary_cross_entropy_with_logits(raw[:, :2], truth[:, :2], reduction="none")
    measures = functional.smooth_l1_loss(raw[:, 2:], truth[:, 2:], reduction="none", beta=0.2)
    firsts = torch.stack([2 * (odds[:, 0] * on_text).sum(), 0.5 * odds[:, 1].mean()])
    return torch.cat(
        [firsts, (measures * on_text[:, None]).sum(0) * torch.tensor(_MEASURE_WEIGHTS)]
    )
