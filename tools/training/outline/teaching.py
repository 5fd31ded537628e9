"""Train the outline network, on scenes that are turned and exposed anew each time."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.page.page_net import SIDE, network_input
from tools.training.fitting import fit
from tools.training.networks import export
from tools.training.outline.network import OutlineNetwork
from tools.training.pictures import log_uniform

_BATCH = 24
_HIDDEN_OVER = 600  # weights: leaves out the first convolution and the last few
_Example = tuple[np.ndarray, np.ndarray]


def train(pictures: np.ndarray, masks: np.ndarray, steps: int, seed: int, path: Path) -> None:
    torch.manual_seed(seed)
    network = OutlineNetwork()
    batches = _batches(np.random.default_rng(seed), pictures, masks)
    fit(network, lambda: next(batches), _loss, steps, warm_up=100, hidden_over=_HIDDEN_OVER)
    export(nn.Sequential(network, nn.Sigmoid()), torch.zeros(1, 2, SIDE, SIDE), "maps", path, {})


def _batches(rng: Generator, pictures: np.ndarray, masks: np.ndarray) -> Iterator[_Example]:
    while True:
        order = rng.permutation(len(pictures))[: len(pictures) // _BATCH * _BATCH]
        for chosen in order.reshape(-1, _BATCH):
            pairs = (_varied(rng, pictures[each], masks[each]) for each in chosen)
            planes, truth = zip(*pairs, strict=True)
            yield np.stack(planes), np.stack(truth)


def _varied(rng: Generator, picture: np.ndarray, masks: np.ndarray) -> _Example:
    """The scene turned, and as another camera would have rendered it."""
    tone = (picture / np.float32(255)) ** log_uniform(rng, 0.65, 1.5)
    if rng.random() < 0.3:
        tone += rng.uniform(0.2, 1) * (tone - cv2.blur(tone, (3, 3)))
    tone *= 255 * (1 if rng.random() < 0.6 else log_uniform(rng, 0.25, 1.15))
    if rng.random() < 0.6:
        tone += log_uniform(rng, 0.5, 7) * (rng.random(tone.shape, np.float32) - 0.5)
    planes = network_input(cv2.convertScaleAbs(tone.clip(0)))
    turns, step = rng.choice([0, 0, 1, 2, 2, 3]), rng.choice([1, -1])
    return np.rot90(planes, turns, (1, 2))[..., ::step], np.rot90(masks, turns, (1, 2))[..., ::step]


def _loss(logits: torch.Tensor, masks: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, heaviest along the page's edge, plus an IoU term so that small pages count."""
    truth = masks / 255
    errors = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    page, guess = truth[:, 0], logits[:, 0].sigmoid()
    nearby = functional.avg_pool2d(page, 5, 1, 2, count_include_pad=False)
    weights = 1 + 8 * (nearby - page).abs()
    missed = (guess - page).abs().sum((1, 2)) / (torch.maximum(guess, page).sum((1, 2)) + 20)
    return (errors[:, 0] * weights).mean() + missed.mean() + 0.4 * errors[:, 1].mean()
