"""The network that tells solid print and the desk from mere shadows on a flat page."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.preparation.surfaces import CELL, network_input
from tools.training.fitting import fit
from tools.training.networks import ANY_BATCH, ANY_SIZE, Residual, export, layer
from tools.training.pictures import log_uniform, pick, to_bytes
from tools.training.preparation.examples import Example, Examples
from tools.training.preparation.scenes import SIDE, Pose, staged
from tools.training.preparation.sheets import Sheet, random_sheet

_BATCH = 10
_CROP = 64  # cells


class SurfaceFinder(nn.Module):
    """A U of plain convolutions, down to 1/32 of the page and back up to 1/4."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                layer(3, 16, 4, kernel=6),
                nn.Sequential(layer(16, 32, 2), Residual(32)),
                nn.Sequential(layer(32, 48, 2), Residual(48)),
                nn.Sequential(layer(48, 48, 2), Residual(48), Residual(48), Residual(48)),
            ]
        )
        self.up = nn.ModuleList([layer(48, 48, kernel=1), layer(48, 32), layer(32, 16, kernel=1)])
        self.head = nn.Sequential(Residual(16), nn.Conv2d(16, 2, 1))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        levels = [planes.contiguous(memory_format=torch.channels_last)]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        features = levels.pop()
        for stage in self.up:
            features = levels.pop() + functional.interpolate(stage(features), scale_factor=2.0)
        return self.head(features)


def draw(rng: np.random.Generator) -> list[Example]:
    sheets = [random_sheet(rng) for _ in range(4)]
    return [_example(rng, sheets) for _ in range(12)]


def _example(rng: np.random.Generator, sheets: list[Sheet]) -> Example:
    """A page as it is once flattened, and each cell's shares of solid print and of desk."""
    chosen = [sheets[index] for index in rng.integers(len(sheets), size=2)]
    turn = pick(rng, {0: 8, np.pi / 2: 1}) + rng.normal(0, 0.01)
    scale = pick(rng, {rng.uniform(0.42, 0.72): 4, rng.uniform(0.72, 1.6): 1})
    scene = staged(rng, chosen, Pose(scale, turn, tilt=0.02, bend=rng.uniform(0, 0.35)))
    rgb = scene.rgb + log_uniform(rng, 0.3, 3) * rng.standard_normal((SIDE, SIDE, 1), np.float32)
    if rng.random() < 0.2:
        rgb = cv2.GaussianBlur(rgb, (0, 0), rng.uniform(0.5, 1.5))
    pixels = to_bytes(rgb)
    if rng.random() < 0.15:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    planes = network_input(pixels) * np.float32(log_uniform(rng, 0.7, 1.5))
    solid, is_desk = scene.maps[..., 2], scene.maps[..., 3] == 0
    cells = SIDE // CELL, SIDE // CELL
    maps = cv2.resize(np.dstack([solid, is_desk]), cells, interpolation=cv2.INTER_AREA)
    return planes, maps.transpose(2, 0, 1)


def train(examples: Examples, steps: int, path: Path) -> None:
    def next_batch() -> tuple[torch.Tensor, torch.Tensor]:
        planes, maps = examples.crops(_BATCH, _CROP)
        axes = [axis for axis in (2, 3) if torch.rand(1) < 0.5]
        planes = planes.roll(int(torch.randint(3, ())), 1) if torch.rand(1) < 0.3 else planes
        return planes.flip(axes), maps.flip(axes)

    network = SurfaceFinder()
    fit(network, next_batch, _losses, steps, hidden_over=2000)
    model = nn.Sequential(network, nn.Sigmoid())
    export(model, torch.zeros(1, 3, 64, 64), "maps", path, ANY_BATCH | ANY_SIZE)


def _losses(logits: torch.Tensor, maps: torch.Tensor) -> torch.Tensor:
    errors = functional.binary_cross_entropy_with_logits(logits, maps, reduction="none")
    weights = 1 + maps[:, :1]  # bleached print is worse than a kept shadow
    return (errors * weights).mean((0, 2, 3))
