"""Write the trunk as an ONNX file, in the form that OpenCV runs fastest."""

import copy
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional

from tools.training.lettrines.trunk import Trunk
from tools.training.networks import ANY_SIZE, export


def export_trunk(trunk: Trunk, path: Path) -> None:
    fast = copy.deepcopy(trunk).eval()
    fast.stem = _split(trunk.stem)
    export(fast, torch.zeros(1, 1, 64, 64), "cells", path, ANY_SIZE)


@torch.no_grad()
def _split(stem: nn.Conv2d) -> nn.Sequential:
    """The same 7x7 convolution, as one that stacks 2x4 pixels into channels and one over those.

    OpenCV works on eight channels at a time, so that one grey channel costs as much as eight.
    """
    stack = nn.Conv2d(1, 8, (2, 4), stride=2, padding=3, bias=False)
    stack.weight.copy_(torch.eye(8).view(8, 1, 2, 4))
    rest = nn.Conv2d(8, stem.out_channels, (4, 2), dilation=(1, 2))
    weight = functional.pad(stem.weight, (0, 1, 0, 1)).reshape(-1, 4, 2, 2, 4)
    rest.weight.copy_(weight.permute(0, 2, 4, 1, 3).flatten(1, 2))
    rest.bias.copy_(stem.bias)
    return nn.Sequential(stack, rest)
