"""The outline network: a small U-shaped stack of plain convolutions, which OpenCV runs fastest."""

from itertools import pairwise

import torch
from torch import nn
from torch.nn import functional

from tools.training.networks import Residual, layer

WIDTHS = (16, 32, 48, 64, 64)
"""Channels at 1/2, 1/4, ... 1/32 of the input's side."""


class OutlineNetwork(nn.Module):
    """Maps a picture to two maps of logits, a quarter of its side: the page, and any text."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = layer(2, WIDTHS[0], stride=2, kernel=4)
        self.down = nn.ModuleList(
            nn.Sequential(layer(wide, wider, stride=2), *(Residual(wider) for _ in range(depth)))
            for (wide, wider), depth in zip(pairwise(WIDTHS), (0, 1, 1, 2), strict=True)
        )
        self.context = nn.Conv2d(WIDTHS[-1], WIDTHS[-1], 1)
        self.narrow = nn.ModuleList(
            layer(*pair, kernel=1) for pair in ((64, 64), (64, 32), (32, 16))
        )
        self.across = nn.ModuleList(
            layer(*pair, kernel=1) for pair in ((64, 64), (48, 32), (32, 16))
        )
        self.up = nn.ModuleList(Residual(width) for width in (64, 32, 16))
        self.head = nn.Conv2d(16, 2, 1)

    def forward(self, picture: torch.Tensor) -> torch.Tensor:
        levels = [self.stem(picture.contiguous(memory_format=torch.channels_last))]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        features = levels.pop()
        features = features * self.context(functional.adaptive_avg_pool2d(features, 1)).sigmoid()
        for narrow, across, up in zip(self.narrow, self.across, self.up, strict=True):
            enlarged = functional.interpolate(narrow(features), scale_factor=2.0)
            features = up(enlarged + across(levels.pop()))
        return self.head(features)
