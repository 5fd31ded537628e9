"""What training the two networks has in common: their layers, the loop, and the export."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn

_LEARNING_RATE = 4e-3
_WARM_UP = 60  # steps
_REPORT_EVERY = 250


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = layer(width, width)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.layer(features)


def fit(
    network: nn.Module,
    next_batch: Callable[[], tuple[np.ndarray, np.ndarray]],
    losses_of: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    steps: int,
) -> None:
    """Minimise the sum of the losses. Muon moves the hidden weights, and AdamW the rest."""
    network.to(memory_format=torch.channels_last).train()
    hidden = {each: _as_matrix(each) for each in network.parameters() if each.numel() > 1500}
    rest = [each for each in network.parameters() if each not in hidden]
    optimisers = (
        torch.optim.Muon(hidden.values(), _LEARNING_RATE, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, _LEARNING_RATE, weight_decay=0),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min(step / _WARM_UP, 1 - step / steps))
        for each in optimisers
    ]
    history = []
    for step in range(1, steps + 1):
        inputs, truth = map(torch.from_numpy, next_batch())
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(inputs)
        losses = losses_of(outputs.float(), truth.float())
        network.zero_grad()
        losses.sum().backward()
        for weights, matrix in hidden.items():
            matrix.grad = _as_matrix(weights.grad)
        for each in (*optimisers, *schedules):
            each.step()
        history.append(losses.detach().numpy())
        if step % _REPORT_EVERY == 0:
            print(f"{step}/{steps}", np.mean(history[-_REPORT_EVERY:], axis=0).round(4), flush=True)
    network.eval()


def export(network: nn.Module, example: torch.Tensor, output: str, path: Path) -> None:
    """Write an ONNX file that takes any batch, and any height and width."""
    free = {0: "batch"} | ({2: "height", 3: "width"} if example.ndim == 4 else {})
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["input"],
        output_names=[output],
        dynamic_axes={"input": free, output: {0: "batch"}},
        dynamo=False,
    )


def _as_matrix(weights: torch.Tensor) -> torch.Tensor:
    """One row a unit. Of channels-last weights this is a view, so Muon updates them in place."""
    return weights.detach().movedim(1, -1).flatten(1)
