"""The training loop."""

import math
import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import nn

DEVICE = torch.device("cuda" if torch.cuda.device_count() else "cpu")

type Batch = tuple[np.ndarray | torch.Tensor, np.ndarray | torch.Tensor]

_WEIGHT_DECAY = 0.05
_MOMENTUM = 0.95
_NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315
_REPORT_EVERY = 250


class _Muon(torch.optim.Optimizer):
    """Muon (Jordan et al., 2024), scaled to move weights as far as AdamW does.

    torch's own works in bfloat16, which takes most processors ten times as long.
    """

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            velocity = self.state[matrix].setdefault("velocity", torch.zeros_like(matrix))
            velocity.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonal(matrix.grad.lerp(velocity, _MOMENTUM))
            matrix.mul_(1 - group["lr"] * _WEIGHT_DECAY)
            matrix.sub_(direction, alpha=0.2 * group["lr"] * math.sqrt(max(matrix.shape)))


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """The same matrix with all its singular values brought near 1."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(
            gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear
        )
    return matrix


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
    rate: float = 4e-3,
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
        _Muon(hidden.values(), {"lr": rate}),
        torch.optim.AdamW(rest, rate, weight_decay=0),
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
