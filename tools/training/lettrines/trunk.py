"""The trunk: the first five blocks of a ResNet-18, at about half its width."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

STAGES = ((32, 2, 96), (80, 2, 192), (160, 1, 256))
"""Each stage's channels, its blocks, and the channels that it adds to the output."""
CHANNELS = sum(tapped for _, _, tapped in STAGES)


class _Block(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        halves = inputs != width
        self.first = nn.Conv2d(inputs, width, 3, 2 if halves else 1, 1)
        self.second = nn.Conv2d(width, width, 3, 1, 1)
        self.shortcut = nn.Conv2d(inputs, width, 1, 2) if halves else nn.Identity()

    def forward(self, maps: Tensor) -> Tensor:
        return (self.second(self.first(maps).relu()) + self.shortcut(maps)).relu()


class Trunk(nn.Module):
    """Maps a picture to `CHANNELS` responses for each cell of 16x16 pixels."""

    def __init__(self) -> None:
        super().__init__()
        inputs = STAGES[0][0]
        self.stem = nn.Conv2d(1, inputs, 7, 2, 3)
        self.stages, self.taps = nn.ModuleList(), nn.ModuleList()
        for width, blocks, tapped in STAGES:
            rest = (_Block(width, width) for _ in range(blocks - 1))
            self.stages.append(nn.Sequential(_Block(inputs, width), *rest))
            self.taps.append(nn.Conv2d(width, tapped, 1))
            inputs = width

    def forward(self, pictures: Tensor) -> Tensor:
        maps = functional.max_pool2d(self.stem(pictures).relu(), 3, 2, 1)
        tapped = []
        for stage, tap in zip(self.stages, self.taps, strict=True):
            maps = stage(maps)
            tapped.append(tap(maps).relu())
        return in_cells(tapped, (4, 2, 1))


def in_cells(maps: Sequence[Tensor], sides: Sequence[int]) -> Tensor:
    """Average maps of several resolutions down to one, and stack their channels."""
    pairs = zip(maps, sides, strict=True)
    return torch.cat([functional.avg_pool2d(m, side) if side > 1 else m for m, side in pairs], 1)
