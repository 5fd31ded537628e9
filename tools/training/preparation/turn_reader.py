"""The network that scores how upright a strip of text looks. Of its four flips, the best wins."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.preparation.turn import STRIP_HEIGHT, TILE_SIDE, TYPE_SIZE, strip_of
from docinspect.engine.io.images import Grey
from docinspect.samples.camera import photograph
from tools.training.captures import shots
from tools.training.captures.pages import blank_page, hand_style, random_style, set_text, wear
from tools.training.captures.typefaces import BOOK_FACES
from tools.training.fitting import fit
from tools.training.networks import ANY_BATCH, Residual, export, layer
from tools.training.pictures import log_uniform, pick
from tools.training.preparation.examples import Example, Examples
from tools.training.stems import speed_up_stem

_BATCH = 24
_BLOCK_SIDE = 192
_GAIN = 6  # averaging along a strip makes its scores small, and slow to grow
_CYRILLIC = [face for face in BOOK_FACES if face.language == "ru"]


def turn_reader() -> nn.Module:
    return nn.Sequential(
        layer(1, 16, 2, kernel=4),
        layer(16, 32, 2),
        Residual(32),
        layer(32, 48, 2),
        nn.Conv2d(48, 48, (STRIP_HEIGHT // 8, 1), bias=False),
        nn.BatchNorm2d(48),
        nn.ReLU(),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(48, 1),
    )


def draw(rng: np.random.Generator) -> list[Example]:
    """Upright strips. The truth is always the first of their flips: none."""
    blocks = [_block(rng) for _ in range(24)]
    strips = [strip for block in blocks for strip in _strips(rng, *block)]
    return [(strip[None], np.array(0)) for strip in strips]


def train(examples: Examples, steps: int, path: Path) -> None:
    def next_batch() -> tuple[torch.Tensor, torch.Tensor]:
        strips, truths = examples.sample(_BATCH)
        return torch.cat([strips, strips.flip(3), strips.flip(2), strips.flip(2, 3)]), truths

    def losses(scores: torch.Tensor, truths: torch.Tensor) -> torch.Tensor:
        return functional.cross_entropy(_GAIN * scores.view(4, -1).T, truths.long())[None]

    network = turn_reader()
    fit(network, next_batch, losses, steps)
    network[-1].weight.data *= _GAIN
    export(network, torch.zeros(1, 1, STRIP_HEIGHT, TILE_SIDE), "scores", path, ANY_BATCH)
    speed_up_stem(path)


def _block(rng: np.random.Generator) -> tuple[Grey, np.ndarray]:
    """Upright text, photographed at any resolution and then brought to the size of a strip's,
    and the (x, y) of places in its words."""
    size = log_uniform(rng, 16, 24)
    side = round(_BLOCK_SIDE * size / TYPE_SIZE)
    page = blank_page((side, side), 240, int(rng.uniform(0, 150)))
    style = random_style(rng, size, any_script=rng.random() < 0.6)
    if style.face in BOOK_FACES and rng.random() < 0.15:
        style = replace(style, face=_CYRILLIC[rng.integers(len(_CYRILLIC))])
    style = pick(rng, {style: 20, hand_style(rng, size): 1})
    style = replace(style, words=pick(rng, {style.words: 6, "capitals": 1, "figures": 0.5}))
    set_text(rng, page, style, (0, 0, side, side))
    if rng.random() < 0.3:
        wear(rng, page, size)
    if rng.random() < 0.12:
        pitch = int(size * rng.uniform(1, 4))
        page.pixels[::pitch] = page.pixels[:, :: pitch * rng.integers(1, 4)] = rng.integers(200)
    if rng.random() < 0.05:
        page.pixels = ~page.pixels
    shot = shots.blurred(rng, shots.random_phone(rng), 0.65 * size, sharp=0.65)
    shot = replace(shot, scale=pick(rng, {1: 3, rng.uniform(9, 16) / size: 1}))
    photo = photograph(page.pixels, shot, rng)
    method = cv2.INTER_AREA if len(photo) > _BLOCK_SIDE else cv2.INTER_LINEAR
    places = np.argwhere(page.sizes.T) * _BLOCK_SIDE / side
    return cv2.resize(photo, (_BLOCK_SIDE, _BLOCK_SIDE), interpolation=method), places


def _strips(rng: np.random.Generator, block: Grey, places: np.ndarray) -> list[np.ndarray]:
    """Slightly distorted parts of a block, as a flattened page gives them."""
    strips = []
    for centre in rng.choice(places, 20) if len(places) else ():
        angle, shear, zoom, squeeze = rng.normal(0, (0.025, 0.07, 0.17, 0.14))
        axes = np.exp(zoom) * np.array([[np.exp(squeeze), shear - angle], [angle, 1]])
        tile = cv2.warpAffine(
            block,
            np.c_[axes, centre - axes.sum(axis=1) * TILE_SIDE / 2],
            (TILE_SIDE, TILE_SIDE),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_WRAP,
        )
        strips.append(strip_of(tile))
    return strips
