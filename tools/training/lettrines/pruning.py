"""Cut a slim grey trunk out of ResNet-18, keeping the channels that woodcuts need.

Pivoted QR picks the channels that best span each layer's output. Least squares then refits the
layer, so that its fewer inputs give what the whole network gave on those channels.
"""

from itertools import islice

import torch
from scipy.linalg import qr
from torch import Tensor, nn
from torch.nn import functional

from tools.training.lettrines import resnet
from tools.training.lettrines.trunk import Trunk

_RIDGE = 1e-3


@torch.no_grad()
def pruned(pictures: Tensor) -> Trunk:
    """Make a trunk that responds to pictures like these much as ResNet-18 does."""
    trunk = Trunk()
    slim = resnet.stem(pictures)
    kept = _spanning(slim, trunk.stem.out_channels)
    for ours, theirs in zip(trunk.stem.parameters(), resnet.stem_weights(), strict=True):
        ours.copy_(theirs[kept])
    slim = slim[:, kept]
    responses = resnet.responses(pictures)
    for stage, tap in zip(trunk.stages, trunk.taps, strict=True):
        wanted = list(islice(responses, len(stage)))
        outers = [response.outer for response in wanted]
        if isinstance(stage[0].shortcut, nn.Conv2d):
            kept = _spanning(torch.cat(outers), stage[0].second.out_channels)
            refit(stage[0].shortcut, slim, wanted[0].shortcut[:, kept])
        for block, response in zip(stage, wanted, strict=True):
            _refit_to_best(block.first, slim, response.inner)
            residual = response.outer[:, kept] - block.shortcut(slim)
            refit(block.second, block.first(slim).relu(), residual)
            slim = block(slim)
        _refit_to_best(tap, slim, torch.cat(outers, dim=1))
    return trunk


@torch.no_grad()
def refit(layer: nn.Conv2d, inputs: Tensor, wanted: Tensor) -> None:
    """Set a layer's weights by ridge regression."""
    patches = _rows(functional.unfold(inputs, layer.kernel_size, 1, layer.padding, layer.stride))
    targets = _rows(wanted)
    centre = patches.mean(dim=0)
    patches = patches - centre
    gram = patches.T @ patches
    gram += _RIDGE * gram.diag().mean() * torch.eye(len(gram))
    weight = torch.linalg.solve(gram, patches.T @ targets).T
    layer.weight.copy_(weight.reshape(layer.weight.shape))
    layer.bias.copy_(targets.mean(dim=0) - weight @ centre)


def _refit_to_best(layer: nn.Conv2d, inputs: Tensor, offered: Tensor) -> None:
    refit(layer, inputs, offered[:, _spanning(offered, layer.out_channels)])


def _rows(maps: Tensor) -> Tensor:
    return maps.flatten(2).transpose(1, 2).flatten(0, 1)


def _spanning(maps: Tensor, count: int) -> Tensor:
    rows = _rows(maps.relu())
    rows = rows[torch.randperm(len(rows))[:20_000]]
    order = qr((rows - rows.mean(dim=0)).numpy(), mode="r", pivoting=True)[1]
    return torch.from_numpy(order[:count]).long()
