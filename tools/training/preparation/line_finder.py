"""The network that maps paper, text, type size and the direction of lines on a reduced photo."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.preparation.lines import CELL, network_input
from docinspect.engine.io.images import to_grey
from docinspect.samples.camera import photograph
from tools.training.captures import shots
from tools.training.fitting import fit
from tools.training.networks import ANY_BATCH, ANY_SIZE, Residual, export, layer
from tools.training.pictures import log_uniform, pick, to_bytes
from tools.training.preparation.examples import Example, Examples
from tools.training.preparation.scenes import Pose, staged
from tools.training.preparation.sheets import random_sheet
from tools.training.stems import speed_up_stem

_BATCH = 12
_CROP = 28  # cells
_USUAL = (0, 0, 2, 1, 0, 1, 0, -2.5, -2.5)
"""Where each output starts from. They are in the order that `lines.find_lines` reads them."""


class LineFinder(nn.Module):
    """A U of plain convolutions, down to 1/32 of the photo and back up to 1/8."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(2, 24, 4, kernel=6), layer(24, 32, 2), Residual(32))
        self.middle = nn.Sequential(layer(32, 48, 2), Residual(48))
        self.coarse = nn.Sequential(layer(48, 48, 2), Residual(48), Residual(48), Residual(48))
        self.to_fine = layer(48, 32)
        self.head = nn.Sequential(Residual(32), nn.Conv2d(32, len(_USUAL), 1))
        self.head[-1].weight.data *= 0.1
        self.register_buffer("usual", torch.tensor(_USUAL).view(1, -1, 1, 1))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        fine = self.fine(planes.contiguous(memory_format=torch.channels_last))
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        fine = fine + functional.interpolate(self.to_fine(middle), scale_factor=2.0)
        fine = self.head[0](fine)
        with torch.autocast(fine.device.type, enabled=False):  # angles need the precision
            return self.head[1](fine.float()) + self.usual


def draw(rng: np.random.Generator) -> list[Example]:
    """Many views of a few sheets, since a sheet takes longer to draw than a view."""
    sheets = [random_sheet(rng) for _ in range(4)]
    examples = []
    for first, second in rng.integers(len(sheets), size=(16, 2)):
        pose = _random_pose(rng, sheets[first].type_size)
        scene = staged(rng, [sheets[first], sheets[second]], pose)
        photo = _photo(rng, scene.rgb, pose.scale * sheets[first].type_size)
        examples.append((network_input(photo), _true_maps(scene.maps, scene.directions)))
    return examples


def _random_pose(rng: np.random.Generator, sheet_type_size: float) -> Pose:
    """Of a first look at a whole photo or scan, or of a later one at a page that is near level."""
    bend = pick(rng, {0: 1, rng.uniform(0.2, 1): 2, 1.2: 2})
    if rng.random() < 0.55:
        type_size, turn = log_uniform(rng, 5, 10), rng.normal(0, 0.04)
        tilt, shear = pick(rng, {0.02: 1, 0.1: 1}), rng.normal(0, pick(rng, {0.02: 1, 0.1: 1}))
    else:
        type_size = pick(rng, {log_uniform(rng, 2.6, 9): 3, log_uniform(rng, 9, 36): 1})
        turn = pick(rng, {rng.normal(0, 0.15): 1, rng.uniform(0, np.pi): 1})
        tilt = pick(rng, {0.02: 1, 0.2: 2})
        shear = rng.normal(0, 0.6 * tilt)
    scale = float(np.clip(type_size / sheet_type_size, 0.22, 2.2))
    if rng.random() < 0.1:
        return Pose(scale, pick(rng, {0: 1, rng.normal(0, 0.015): 1}), tilt=0, bend=0)
    return Pose(scale, turn, tilt, bend, shear)


def _photo(rng: np.random.Generator, rgb: np.ndarray, type_size: float) -> np.ndarray:
    shot = shots.blurred(rng, shots.random_phone(rng), min(type_size, 14), sharp=0.7)
    shot = replace(
        shot,
        exposure=1,
        softness=pick(rng, {0: 3, 0.5: 1}),
        noise=shot.noise * pick(rng, {0.3: 4, 1: 1}),
        sharpening=shot.sharpening / 2,
        glare=pick(rng, {None: 15, shots.random_glare(rng): 1}),
        quality=None,
    )
    tones = np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.5) * 255 * rng.uniform(0.8, 1.1)
    return cv2.LUT(photograph(to_grey(to_bytes(rgb)), shot, rng), to_bytes(tones))


def _true_maps(scene_maps: np.ndarray, angles: np.ndarray) -> np.ndarray:
    """By cell: paper, text, log type size, two directions as (cos, sin) of twice their angles,
    and the rules and edges of paper that show those directions."""
    sizes, rules, _, numbers = cv2.split(scene_maps)
    # A gap along the edge of the upper sheet sets it apart from the lower one.
    is_gap = cv2.dilate(numbers, np.ones((9, 9))) > numbers
    paper = ((numbers > 0) & ~is_gap).astype(np.float32)
    text = _by_cell(sizes > 0)
    edges = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, np.ones((3, 3))) * paper
    along, across = cv2.split(2 * angles)
    directions = [wave(angle) for angle in (along, across) for wave in (np.cos, np.sin)]
    maps = [
        _by_cell(paper),
        np.minimum(1, 2 * text),
        _by_cell(np.log(np.maximum(1, sizes))) / np.maximum(text, 1e-3),
        *(_by_cell(each * paper) / np.maximum(_by_cell(paper), 1e-3) for each in directions),
        np.minimum(1, 4 * _by_cell(np.maximum(rules, edges))),
    ]
    return np.array(maps)


def train(examples: Examples, steps: int, path: Path) -> None:
    def next_batch() -> tuple[torch.Tensor, torch.Tensor]:
        planes, maps = examples.crops(_BATCH, _CROP)
        if torch.rand(1) < 0.12:
            planes, maps = planes.mT, maps.mT.contiguous()
            maps[:, 3:7:2] *= -1  # the cosines
        for axis in (2, 3):
            if torch.rand(1) < 0.5:
                planes, maps = planes.flip(axis), maps.flip(axis)
                maps[:, 4:7:2] *= -1  # the sines
        return planes, maps

    network = LineFinder()
    fit(network, next_batch, _losses, steps, hidden_over=2000)
    export(network, torch.zeros(1, 2, 64, 64), "maps", path, ANY_BATCH | ANY_SIZE)
    speed_up_stem(path)


def _by_cell(values: np.ndarray) -> np.ndarray:
    scale = 2 / CELL  # a scene's maps are at half its resolution
    return cv2.resize(values.astype(np.float32), None, None, scale, scale, cv2.INTER_AREA)


def _losses(outputs: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    """The directions count most where there is text, a rule or an edge to show them."""
    paper, text, marks = truth[:, 0], truth[:, 1], truth[:, 7]
    masks = functional.binary_cross_entropy_with_logits(
        outputs[:, :2], truth[:, :2], reduction="none"
    )
    size = functional.smooth_l1_loss(outputs[:, 2], truth[:, 2], reduction="none", beta=0.1)
    squares = (outputs[:, 3:7] - truth[:, 3:7]) ** 2
    errors = (squares[:, ::2] + squares[:, 1::2] + 1e-4).sqrt()
    log_errors = outputs[:, 7:]
    weights = ((paper > 0.1) * (0.15 + torch.maximum(text, marks)))[:, None]
    # Cells that can be got right count for more, since the mesh will rest on those.
    focused = weights * (-0.5 * log_errors.detach().clamp(-4, 0)).exp()
    along, across = (errors * focused).sum((0, 2, 3)) / focused.sum((0, 2, 3)).clamp(min=1)
    doubt = errors.detach() * (-log_errors).exp() + log_errors
    return torch.stack(
        [
            0.7 * masks[:, 0].mean(),
            1.5 * masks[:, 1].mean(),
            (size * text).sum() / (text.sum() + 1),
            8 * along,
            4 * across,
            0.3 * (doubt * weights).sum() / (2 * weights.sum() + 1),
        ]
    )
