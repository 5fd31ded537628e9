"""The training loop."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import nn

_LEARNING_RATE = 4e-3
_REPORT_EVERY = 250


def descend(
    optimisers: Sequence[torch.optim.Optimizer],
    backward: Callable[[], torch.Tensor],
    steps: int,
    warm_up: int,
) -> None:
    """Step at a rate that rises, then falls to 0. `backward` sets gradients and returns losses."""
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min(step / warm_up, 1 - step / steps))
        for each in optimisers
    ]
    history = []
    for step in range(1, steps + 1):
        history.append(backward().tolist())
        for each in (*optimisers, *schedules):
            each.step()
        if step % _REPORT_EVERY == 0:
            print(f"{step}/{steps}", np.mean(history[-_REPORT_EVERY:], axis=0).round(4), flush=True)


def fit(
    network: nn.Module,
    next_batch: Callable[[], tuple[np.ndarray, np.ndarray]],
    losses_of: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    steps: int,
    *,
    warm_up: int = 60,
    hidden_over: int = 1500,
) -> None:
    """Minimise the sum of the losses.

    Muon moves the layers that have more than `hidden_over` weights, and AdamW the rest.
    """
    network.to(memory_format=torch.channels_last).train()
    hidden = {each: _as_matrix(each) for each in network.parameters() if each.numel() > hidden_over}
    rest = [each for each in network.parameters() if each not in hidden]
    optimisers = (
        torch.optim.Muon(hidden.values(), _LEARNING_RATE, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, _LEARNING_RATE, weight_decay=0),
    )

    def backward() -> torch.Tensor:
        inputs, truth = map(torch.from_numpy, next_batch())
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(inputs)
        losses = losses_of(outputs.float(), truth.float())
        network.zero_grad()
        losses.sum().backward()
        for weights, matrix in hidden.items():
            matrix.grad = _as_matrix(weights.grad)
        return losses

    descend(optimisers, backward, steps, warm_up)
    network.eval()


def _as_matrix(weights: torch.Tensor) -> torch.Tensor:
    """One row a unit. Of channels-last weights this is a view, so Muon updates them in place."""
    return weights.detach().movedim(1, -1).flatten(1)
