"""The layers that the small networks share, and the export of any network to ONNX."""

from pathlib import Path

import torch
from torch import nn

ANY_BATCH = {0: "batch"}
ANY_SIZE = {2: "height", 3: "width"}


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = layer(width, width)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.layer(features)


def export(
    network: nn.Module, example: torch.Tensor, output: str, path: Path, free: dict[int, str]
) -> None:
    """Write an ONNX file whose input has the example's shape, but for the `free` axes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["input"],
        output_names=[output],
        dynamic_axes={"input": free, output: ANY_BATCH if 0 in free else {}},
        dynamo=False,
    )
