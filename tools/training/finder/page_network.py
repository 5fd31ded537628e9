"""Train the page network: where the initials, ornaments and stamps are, and each initial's box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.detection.page_maps import (
    CELL,
    CENTRE,
    CORNERS,
    FINDER_FILE,
    ORNAMENT,
    PAGE_HEIGHT,
    PLAIN,
    STAMP,
)
from docinspect.engine.lettrines.features.preprocess import signal, stretch
from tools.training.finder.layers import Patches
from tools.training.finder.pasting import Paster, touch
from tools.training.finder.rounds import Round
from tools.training.finder.scanning import rescanned
from tools.training.finder.sources import Material, Zone
from tools.training.networks import ANY_SIZE, Residual, export, layer
from tools.training.pictures import log_uniform, random_picture

_CROP = 192
_CELLS = _CROP // CELL
_BATCH = 24
_CROPS_A_PAGE = 5
_WIDTHS = (48, 64, 96)
"""Channels at 1/8, 1/16 and 1/32 of the input's side."""
_UNIT_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)
_CELL_CENTRES = (np.indices((_CELLS, _CELLS))[::-1].transpose(1, 2, 0) + 0.5) * CELL
_NEARNESS, _WEIGHT = CORNERS.stop, CORNERS.stop + 1  # the truth has these two channels more


class PageNetwork(nn.Module):
    """Maps a page to four logits and the offsets to four corners, in pixels, for each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            Patches(4),
            layer(16, _WIDTHS[0], stride=2, kernel=4),
            Residual(_WIDTHS[0]),
        )
        self.down = nn.ModuleList(
            nn.Sequential(layer(wide, wider, stride=2), *(Residual(wider) for _ in range(depth)))
            for (wide, wider), depth in zip(pairwise(_WIDTHS), (2, 3), strict=True)
        )
        self.narrow = nn.ModuleList(layer(*pair, kernel=1) for pair in ((96, 64), (64, 32)))
        self.across = nn.ModuleList(layer(*pair, kernel=1) for pair in ((64, 64), (48, 32)))
        self.up = nn.ModuleList(Residual(width) for width in (64, 32))
        self.logits, self.size, self.shape = (nn.Conv2d(32, count, 1) for count in (4, 1, 8))
        with torch.no_grad():
            for head, start in (
                (self.logits, torch.tensor([-4.0, 0, -3, -4])),
                (self.size, torch.tensor([3.0])),
                (self.shape, torch.from_numpy(_UNIT_SQUARE).flatten()),
            ):
                head.weight.mul_(0.1)
                head.bias.copy_(start)

    def forward(self, page: Tensor) -> Tensor:
        levels = [self.stem(page)]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        features = levels.pop()
        for narrow, across, up in zip(self.narrow, self.across, self.up, strict=True):
            enlarged = functional.interpolate(narrow(features), scale_factor=2.0)
            features = up(enlarged + across(levels.pop()))
        with torch.autocast(page.device.type, enabled=False):  # 16 bits are too few for a corner
            features = features.float()
            corners = self.shape(features) * self.size(features).exp()
            return torch.cat([self.logits(features), corners], dim=1)


def train(rounds: Sequence[Round]) -> None:
    network, is_trained = PageNetwork(), False
    for each in rounds:
        material = _with_mistakes(each.material, network) if is_trained else each.material
        examples = _shuffled(Paster(material, each.rng), each.rng)
        batches = each.batches(examples.__next__, _BATCH)
        each.fit(network, ((signal(crops), truth) for crops, truth in batches), _losses)
        example, is_trained = torch.zeros(1, 1, _CROP, _CROP), True
        export(network, example, "maps", each.folder / FINDER_FILE, ANY_SIZE)


@torch.no_grad()
def _with_mistakes(material: Material, network: PageNetwork) -> Material:
    """Mark as zones of text the places that the network takes for initials, to be seen often."""
    pages = []
    for page in material.pages:
        scale = PAGE_HEIGHT / page.grey.shape[0]
        width = max(32, 32 * round(scale * page.grey.shape[1] / 32))
        seen = stretch(cv2.resize(page.grey, (width, PAGE_HEIGHT), interpolation=cv2.INTER_AREA))
        centre = network(torch.from_numpy(signal(seen))[None, None])[0, CENTRE].sigmoid().numpy()
        peaks = np.argwhere((centre == cv2.dilate(centre, np.ones((5, 5)))) & (centre > 0.35))
        places = ((peaks + 0.5) / centre.shape * page.grey.shape).astype(int).tolist()
        marks = [Zone("text", (max(x - 20, 0), max(y - 20, 0), x + 20, y + 20)) for y, x in places]
        letters = [zone for zone in page.zones if zone.kind in ("initial", "plain")]
        marks = [mark for mark in marks if not any(touch(mark, zone) for zone in letters)]
        pages.append(replace(page, zones=page.zones + marks))
    return replace(material, pages=pages)


def _shuffled(paster: Paster, rng: Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield crops and their truth for ever, channels first, with those of a page kept apart."""
    while True:
        examples = [each for _ in range(_BATCH) for each in _examples(paster, rng)]
        for index in rng.permutation(len(examples)):
            crop, truth = examples[index]
            yield crop[None], truth.transpose(2, 0, 1).astype(np.float16)


def _examples(paster: Paster, rng: Generator) -> Iterator[tuple[Grey, np.ndarray]]:
    """Yield crops of one page, with their truth. Some are tilted close-ups."""
    page, zones = paster.page(pastes=rng.choice([0, 0, 2, 4, 6, 8]))
    if rng.random() < 0.03:
        page, zones = paster.card()
    elif rng.random() < 0.02:
        page, zones = random_picture(rng, page.shape[::-1]), []
    page = stretch(page)
    softened = cv2.blur(page, (2, 2), anchor=(0, 0))
    for _ in range(_CROPS_A_PAGE):
        scale = PAGE_HEIGHT / 1000 * log_uniform(rng, 0.65, 1.35)
        centre = rng.uniform(0.12, 0.88, 2) * page.shape[::-1]
        tilt, perspective = rng.normal(0, 1.2), np.zeros(2)
        if zones and rng.random() < 0.55:
            left, top, right, bottom = zones[rng.integers(len(zones))].rectangle
            if rng.random() < 0.4:
                scale = min(log_uniform(rng, 40, 160) / max(bottom - top, right - left), 1.3)
                lean = rng.choice([0.05, 1], p=[0.25, 0.75])
                tilt, perspective = lean * rng.uniform(-24, 24), lean * rng.normal(0, 0.0007, 2)
            centre = np.array([left + right, top + bottom]) / 2 + rng.uniform(-65, 65, 2) / scale
        matrix = _view(centre, scale, tilt, log_uniform(rng, 0.88, 1.14), perspective)
        crop = cv2.warpPerspective(
            softened if scale < 0.7 else page,
            matrix,
            (_CROP, _CROP),
            borderValue=int(rng.choice([0, 255, rng.integers(256)])),
        )
        crop = rescanned(crop, rng)
        yield 255 - crop if rng.random() < 0.04 else crop, _truth(zones, matrix)


def _view(
    centre: np.ndarray, scale: float, tilt: float, widening: float, perspective: np.ndarray
) -> np.ndarray:
    """The 3x3 map from a page to a crop around `centre`. The tilt is in degrees."""
    turn = np.vstack([cv2.getRotationMatrix2D(centre.tolist(), tilt, scale), [0, 0, 1]])
    turn[:2, 2] -= centre
    turn[0] *= widening
    lean, shift = np.eye(3), np.eye(3)
    lean[2, :2], shift[:2, 2] = perspective, _CROP / 2
    return shift @ lean @ turn


def _truth(zones: list[Zone], matrix: np.ndarray) -> np.ndarray:
    truth = np.zeros((_CELLS, _CELLS, _WEIGHT + 1), np.float32)
    truth[..., _WEIGHT] = 1
    on_page = cv2.perspectiveTransform(_CELL_CENTRES, np.linalg.inv(matrix))
    for zone in zones:
        start, end = np.reshape(zone.rectangle, (2, 2))
        middle, half = (start + end) / 2, (end - start) / 2
        offsets = np.abs(on_page - middle) / half
        distance = np.maximum(offsets[..., 0], offsets[..., 1])  # 1 on the zone's edge
        inside = distance < 1
        if zone.kind in ("text", "heading") or not inside.any():
            continue
        corners = cv2.perspectiveTransform((middle + half * _UNIT_SQUARE)[None], matrix)[0]
        if zone.kind == "ornament":
            truth[inside, ORNAMENT] = 1
        elif zone.kind == "stamp":
            truth[inside, STAMP] = 1
            truth[inside, _WEIGHT] = 2
        elif corners.min() < -12 or corners.max() > _CROP + 12:
            truth[inside, _WEIGHT] = 0  # too little of it shows to ask for either answer
        else:
            nearness = np.clip(1.6 - 1.6 * distance[inside], 0.02, 1)
            truth[inside, CENTRE] = nearness
            truth[inside, PLAIN] = zone.kind == "plain"
            truth[inside, CORNERS] = (corners - _CELL_CENTRES[inside, None]).reshape(-1, 8)
            truth[inside, _NEARNESS] = nearness / nearness.sum()
            truth[inside, _WEIGHT] = np.clip(16 / nearness.sum(), 0.3, 3)
    return truth


def _losses(maps: Tensor, truth: Tensor) -> Tensor:
    """A focal loss on the centres, cross-entropy on the kinds, and the corners' relative error."""
    errors = functional.binary_cross_entropy_with_logits(
        maps[:, :4], truth[:, :4], reduction="none"
    )
    nearness = truth[:, _NEARNESS]
    initials = nearness.sum().clamp(min=8)
    difficulty = (maps[:, CENTRE].sigmoid() - truth[:, CENTRE]).abs()
    corners = truth[:, CORNERS]
    diagonal = (corners[:, 4:6] - corners[:, 0:2]).abs().sum(dim=1).clamp(min=20)
    missed = (maps[:, CORNERS] - corners).abs().mean(dim=1) / diagonal
    return torch.stack(
        [
            0.2 * (errors[:, CENTRE] * difficulty * truth[:, _WEIGHT]).sum() / initials,
            0.3 * (errors[:, PLAIN] * nearness).sum() / initials,
            3 * errors[:, ORNAMENT].mean() + 6 * errors[:, STAMP].mean(),
            16 * (missed * nearness).sum() / initials,
        ]
    )
