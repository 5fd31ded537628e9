"""The network that maps text, its size, glare and shadow on a reduced photo."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.legibility.text_map import CELL, MAPS, network_input
from tools.training.captures.scenes import View
from tools.training.fitting import fit
from tools.training.networks import ANY_BATCH, ANY_SIZE, Residual, export, layer
from tools.training.pictures import log_uniform

_BATCH = 12
_CROP = 36  # cells
_USUAL_LOG_SIZE = 2.2


class TextFinder(nn.Module):
    """A U of plain convolutions, down to 1/32 of the photo and back up to 1/8."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(2, 24, 4, kernel=4), layer(24, 32, 2))
        self.middle = nn.Sequential(layer(32, 48, 2), Residual(48))
        self.coarse = nn.Sequential(layer(48, 48, 2), Residual(48), Residual(48), Residual(48))
        self.to_fine = layer(48, 32, kernel=1)
        self.head = nn.Sequential(Residual(32), nn.Conv2d(32, len(MAPS), 1))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        fine = self.fine(planes.contiguous(memory_format=torch.channels_last))
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.head(fine + functional.interpolate(self.to_fine(middle), scale_factor=2.0))


class _InOwnUnits(nn.Module):
    def forward(self, raw: torch.Tensor) -> torch.Tensor:
        shares = raw.sigmoid()
        return torch.cat([shares[:, :1], raw[:, 1:2] + _USUAL_LOG_SIZE, shares[:, 2:]], dim=1)


def train(views: Sequence[View], steps: int, seed: int, path: Path) -> None:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)

    def next_batch() -> tuple[np.ndarray, np.ndarray]:
        crops = [_crop(rng, views[index]) for index in rng.integers(len(views), size=_BATCH)]
        planes, maps = zip(*crops, strict=True)
        return np.array(planes), np.array(maps)

    network = TextFinder()
    fit(network, next_batch, _losses, steps)
    model = nn.Sequential(network, _InOwnUnits())
    export(model, torch.zeros(1, 2, 64, 64), "maps", path, ANY_BATCH | ANY_SIZE)


def _crop(rng: np.random.Generator, view: View) -> tuple[np.ndarray, np.ndarray]:
    tones = np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.6) * 255 * rng.uniform(0.8, 1.15)
    planes = network_input(cv2.LUT(view.photo, tones.clip(0, 255).round().astype(np.uint8)))
    top, left = rng.integers(view.maps.shape[1] - _CROP + 1, size=2)
    maps = view.maps[:, top : top + _CROP, left : left + _CROP].astype(np.float32)
    planes = planes[:, top * CELL : (top + _CROP) * CELL, left * CELL : (left + _CROP) * CELL]
    if rng.random() < 0.5:
        planes, maps = planes.swapaxes(1, 2), maps.swapaxes(1, 2)
        maps[MAPS.index("sideways")] = 1 - maps[MAPS.index("sideways")]
    flips = np.s_[:, :: rng.choice([1, -1]), :: rng.choice([1, -1])]
    return planes[flips], maps[flips]


def _losses(raw: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    errors = functional.binary_cross_entropy_with_logits(raw, truth, reduction="none")
    text, glare = truth[:, 0], truth[:, 3]
    on_text = text / (text.sum() + 1)
    near_text = functional.max_pool2d(text, 5, 1, 2)
    size = functional.smooth_l1_loss(
        raw[:, 1] + _USUAL_LOG_SIZE, truth[:, 1], reduction="none", beta=0.1
    )
    return torch.stack(
        [
            2 * errors[:, 0].mean(),
            (size * on_text).sum(),
            0.2 * (errors[:, 2] * on_text).sum(),
            6 * (errors[:, 3] * (1 + glare)).mean(),
            1.5 * (errors[:, 4] * (0.1 + near_text)).mean(),
        ]
    )
