"""Layers that the networks share."""

import torch
from torch import Tensor, nn

from tools.training.networks import Residual, layer


class Patches(nn.Module):
    """Make each square of a grey picture one cell, with a channel for each of its pixels.

    OpenCV convolves eight channels at a time, and would waste seven on the picture itself.
    """

    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side

    def forward(self, pictures: Tensor) -> Tensor:
        return _SpaceToDepth.apply(pictures, self.side).contiguous(
            memory_format=torch.channels_last
        )


class _SpaceToDepth(torch.autograd.Function):
    """PyTorch's `pixel_unshuffle`, exported as the one ONNX operator that does the same."""

    @staticmethod
    def forward(_context: object, pictures: Tensor, side: int) -> Tensor:
        return nn.functional.pixel_unshuffle(pictures, side)

    @staticmethod
    def symbolic(graph: torch.Graph, pictures: torch.Value, side: int) -> torch.Value:
        return graph.op("SpaceToDepth", pictures, blocksize_i=side)


def stage(inputs: int, width: int, depth: int) -> nn.Sequential:
    """Halve the resolution, then refine `depth` times."""
    return nn.Sequential(layer(inputs, width, stride=2), *(Residual(width) for _ in range(depth)))
