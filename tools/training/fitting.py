"""The training loop."""

import math
import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import nn

DEVICE = torch.device("cuda" if torch.cuda.device_count() else "cpu")

type Batch = tuple[np.ndarray | torch.Tensor, np.ndarray | torch.Tensor]

_LEARNING_RATE = 4e-3
_REPORT_EVERY = 250


def descend(
    optimisers: Sequence[torch.optim.Optimizer],
    backward: Callable[[], torch.Tensor],
    steps: int,
    warm_up: int,
    seconds: float = math.inf,
) -> None:
    """Step at a rate that rises, then falls to 0 as the steps or the seconds run out.

    `backward` sets the gradients and returns the losses.
    """
    start = time.monotonic()

    def rate(step: int) -> float:
        return min(step / warm_up, 1 - step / steps, 1 - (time.monotonic() - start) / seconds)

    schedules = [torch.optim.lr_scheduler.LambdaLR(each, rate) for each in optimisers]
    history = []
    for step in range(1, steps + 1):
        history.append(backward().detach())
        for each in (*optimisers, *schedules):
            each.step()
        if step % _REPORT_EVERY == 0:
            losses = torch.stack(history).float().mean(dim=0).cpu().numpy()
            print(f"{step}/{steps}", losses.round(4), flush=True)
            history.clear()
        if rate(step) <= 0:
            break


def fit(
    network: nn.Module,
    next_batch: Callable[[], Batch],
    losses_of: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    steps: int,
    *,
    warm_up: int = 60,
    hidden_over: int = 1500,
    seconds: float = math.inf,
) -> None:
    """Minimise the sum of the losses, on the GPU if there is one. The network ends on the CPU.

    Muon moves the layers that have more than `hidden_over` weights, and AdamW the rest.
    """
    network.to(DEVICE, memory_format=torch.channels_last).train()
    hidden = {each: _as_matrix(each) for each in network.parameters() if each.numel() > hidden_over}
    rest = [each for each in network.parameters() if each not in hidden]
    optimisers = (
        torch.optim.Muon(hidden.values(), _LEARNING_RATE, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, _LEARNING_RATE, weight_decay=0),
    )

    def backward() -> torch.Tensor:
        inputs, truth = (torch.as_tensor(each, device=DEVICE) for each in next_batch())
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=DEVICE.type == "cuda"):
            outputs = network(inputs)
        losses = losses_of(outputs.float(), truth.float())
        network.zero_grad()
        losses.sum().backward()
        for weights, matrix in hidden.items():
            matrix.grad = _as_matrix(weights.grad)
        return losses

    descend(optimisers, backward, steps, warm_up, seconds)
    network.cpu().eval()


def _as_matrix(weights: torch.Tensor) -> torch.Tensor:
    """One row a unit. Of channels-last weights this is a view, so Muon updates them in place."""
    return weights.detach().movedim(1, -1).flatten(1)
