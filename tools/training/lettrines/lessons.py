"""What the trunk learns, with no labels.

It imitates the textures that ResNet-18 sees and the subjects that DINOv2-small sees, and it tells
which picture a worn crop was cut from.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import STRIDE, signal
from tools.benchmarks import dinov2
from tools.training.lettrines import resnet
from tools.training.lettrines.pruning import refit
from tools.training.lettrines.trunk import CHANNELS, STAGES, Trunk, in_cells
from tools.training.lettrines.views import CROP, random_crop

_DINO_SIDE = 280
_COMPONENTS = 96  # kept of DINOv2's tokens
_IDENTITY = 128
_TEMPERATURE = 0.1
_DAMPING = 0.1  # so that Adam's first steps do not undo a layer that starts well fitted


def dino_tokens(pictures: Sequence[Grey]) -> np.ndarray:
    with torch.autocast("cpu", torch.bfloat16):
        return np.stack([dinov2.tokens(each, _DINO_SIDE).astype(np.float16) for each in pictures])


def random_crops(sources: Sequence[Grey], rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    """Return a crop of each source, and where each cell of it lies there, from -1 to 1."""
    y, x = np.mgrid[:CROP:STRIDE, :CROP:STRIDE]
    cells = np.stack([x, y, np.ones_like(x)], axis=-1)
    crops, places = [], []
    for source in sources:
        crop, matrix = random_crop(source, rng)
        crops.append(signal(crop)[None])
        places.append(2 * cells @ matrix.T / source.shape[::-1] - 1)
    return torch.from_numpy(np.stack(crops)), torch.from_numpy(np.stack(places)).float()


class Lessons(nn.Module):
    """The losses, with the layers that only they need."""

    def __init__(self, trunk: Trunk, crops: Tensor, tokens: np.ndarray) -> None:
        super().__init__()
        self.textures = _Textures(trunk, crops)
        self.subjects = _Subjects(tokens)
        self.even = nn.BatchNorm1d(CHANNELS, affine=False)
        self.identity = nn.Linear(CHANNELS, _IDENTITY)
        self.memory = torch.zeros(len(tokens), _IDENTITY)

    def forward(self, trunk: Trunk, rows: Tensor, crops: Tensor, places: Tensor) -> Tensor:
        cells = _cells(trunk, crops)
        pooled = self.even((cells.mean(dim=(2, 3)) + 1e-4).sqrt())
        identities = functional.normalize(self.identity(pooled))
        likeness = identities @ self.memory.clone().T / _TEMPERATURE
        self.memory[rows] = functional.normalize(self.memory[rows] + 0.5 * identities.detach())
        identity = 0.3 * functional.cross_entropy(likeness, rows)
        half = len(rows) // 2  # ResNet-18 is slow to ask
        textures = self.textures(cells[:half], crops[:half])
        subjects = self.subjects(cells, pooled, rows, places)
        return torch.stack([*textures, *subjects, identity])


class _Textures(nn.Module):
    """Predict ResNet-18's responses: in each cell, and whitened over the whole crop."""

    @torch.no_grad()
    def __init__(self, trunk: Trunk, crops: Tensor) -> None:
        super().__init__()
        wanted = torch.cat([_resnet_cells(batch) for batch in crops.split(32)])
        cells = torch.cat([_cells(trunk, batch) for batch in crops.split(32)])
        self.scale = wanted.std(dim=(0, 2, 3), keepdim=True) + 0.02
        variances, axes = torch.linalg.eigh((wanted / self.scale).mean(dim=(2, 3)).T.cov())
        softened = variances + 0.1 * variances.mean()
        self.whitening = axes / (softened * (variances / softened).sum()).sqrt()
        self.layer = nn.Conv2d(CHANNELS, wanted.shape[1], 1)
        refit(self.layer, _DAMPING * cells, wanted / self.scale)

    def forward(self, cells: Tensor, crops: Tensor) -> tuple[Tensor, Tensor]:
        error = self.layer(_DAMPING * cells) - _resnet_cells(crops) / self.scale
        overall = error.mean(dim=(2, 3)) @ self.whitening
        return 3 * error.square().mean(), 2 * overall.var(dim=0).sum()


class _Subjects(nn.Module):
    """Predict DINOv2's tokens: the one under each cell, and those of the whole picture."""

    def __init__(self, tokens: np.ndarray) -> None:
        super().__init__()
        patches = torch.from_numpy(tokens[:, 1:]).float()
        wholes = torch.cat([torch.from_numpy(tokens[:, 0]).float(), patches.mean(dim=1)], dim=1)
        side = _DINO_SIDE // dinov2.PATCH
        self.parts = _condensed(patches).transpose(1, 2).unflatten(2, (side, side))
        self.wholes = _condensed(wholes)
        self.part = nn.Conv2d(STAGES[-1][2], _COMPONENTS, 3, padding=1)
        self.whole = nn.Linear(CHANNELS, _COMPONENTS)

    def forward(
        self, cells: Tensor, pooled: Tensor, rows: Tensor, places: Tensor
    ) -> tuple[Tensor, Tensor]:
        with torch.autocast("cpu", torch.bfloat16):
            parts = self.part(cells[:, -self.part.in_channels :]).float()
        wanted = functional.grid_sample(self.parts[rows], places, "bilinear", "border", False)
        return (
            5 * (1 - functional.cosine_similarity(parts, wanted)).mean(),
            1 - functional.cosine_similarity(self.whole(pooled), self.wholes[rows]).mean(),
        )


@torch.autocast("cpu", torch.bfloat16)
def _cells(trunk: Trunk, crops: Tensor) -> Tensor:
    return trunk(crops).float()


@torch.autocast("cpu", torch.bfloat16)
def _resnet_cells(crops: Tensor) -> Tensor:
    maps = [response.outer.relu() for response in resnet.responses(crops)]
    return in_cells(maps[1:], (4, 2, 2, 1)).float()


def _condensed(tokens: Tensor) -> Tensor:
    """Keep the main components, half whitened, less what a token says merely of its place."""
    centred = tokens - tokens.mean(dim=0)
    rows = centred.flatten(0, -2)
    variances, axes = torch.linalg.eigh(rows.T @ rows)
    return centred @ (axes[:, -_COMPONENTS:] / variances[-_COMPONENTS:] ** 0.25)
