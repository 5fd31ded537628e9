"""Cut the trunk from ResNet-18, then train it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from docinspect.engine.io.images import Grey
from tools.training.fitting import descend
from tools.training.lettrines.lessons import Lessons, random_crops
from tools.training.lettrines.pruning import pruned
from tools.training.lettrines.trunk import Trunk

BATCH = 32
_WARM_UP = 40


def taught(sources: Sequence[Grey], tokens: np.ndarray, steps: int, seed: int) -> Trunk:
    """Return a trunk trained on crops of `sources`, whose DINOv2 `tokens` are given."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    crops, _ = random_crops(sources, rng)
    trunk = pruned(crops[::10]).to(memory_format=torch.channels_last)
    lessons = Lessons(trunk, crops, tokens)
    kernels = [each for each in trunk.parameters() if each.ndim > 1]
    others = [each for each in trunk.parameters() if each.ndim == 1] + list(lessons.parameters())
    optimisers = (
        _Muon(kernels, 0.007),
        torch.optim.AdamW(others, 2e-3, weight_decay=0.05, fused=True),
    )

    def backward() -> Tensor:
        rows = rng.choice(len(sources), BATCH, replace=False)
        batch = random_crops([sources[row] for row in rows], rng)
        losses = lessons(trunk, torch.from_numpy(rows), *batch)
        for optimiser in optimisers:
            optimiser.zero_grad()
        losses.sum().backward()
        return losses

    descend(optimisers, backward, steps, _WARM_UP)
    return trunk


class _Muon(torch.optim.Optimizer):
    """Orthogonalised momentum (Jordan et al.) for convolutions, which PyTorch's own refuses.

    Steps are relative to each layer's own size, as the trunk has no normalisation layers.
    """

    def __init__(self, weights: Sequence[Tensor], lr: float) -> None:
        super().__init__(weights, {"lr": lr})
        self.velocities = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight, velocity in zip(group["params"], self.velocities, strict=True):
            velocity.lerp_(weight.grad, 0.1)
            step = functional.normalize(weight.grad.lerp(velocity, 0.9).flatten(), dim=0)
            step = step.view(len(weight), -1).bfloat16()
            for _ in range(4):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            size = group["lr"] * weight.norm() / (step.float().norm() + 1e-9)
            weight -= size * step.view(weight.shape)
