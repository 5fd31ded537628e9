"""Drawing examples on several cores, and keeping them all on the device that trains."""

import itertools
import multiprocessing
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch

from tools.training.fitting import DEVICE

type Example = tuple[np.ndarray, np.ndarray]
"""A network's input, and the truth about it."""
type Drawing = Callable[[np.random.Generator], list[Example]]


@dataclass(frozen=True)
class Budget:
    """A stage ends when either its count or its seconds run out."""

    examples: int
    drawing_seconds: float
    steps: int
    seconds: float


@dataclass(frozen=True)
class Examples:
    inputs: torch.Tensor
    truths: torch.Tensor

    def sample(self, count: int) -> tuple[torch.Tensor, torch.Tensor]:
        chosen = torch.randint(len(self.inputs), (count,), device=DEVICE)
        return self.inputs[chosen].float(), self.truths[chosen].float()

    def crops(self, count: int, cells: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Squares of so many cells, where each truth is a grid of cells over its picture."""
        pictures, maps = self.inputs, self.truths
        cell = pictures.shape[-1] // maps.shape[-1]
        for axis in (2, 3):
            start = int(torch.randint(maps.shape[axis] - cells + 1, ()))
            pictures = pictures.narrow(axis, start * cell, cells * cell)
            maps = maps.narrow(axis, start, cells)
        return Examples(pictures, maps).sample(count)


def draw_examples(draw: Drawing, budget: Budget, cores: int, seed: int) -> Examples:
    deadline = time.monotonic() + budget.drawing_seconds
    stores: list[torch.Tensor] = []
    count = 0
    with multiprocessing.get_context("spawn").Pool(cores) as pool:
        seeds = itertools.product([seed], range(budget.examples))
        for parts in pool.imap(partial(_drawn, draw), seeds):
            stores = stores or [_store(part, budget.examples) for part in parts]
            taken = min(len(parts[0]), budget.examples - count)
            for store, part in zip(stores, parts, strict=True):
                store[count : count + taken] = torch.from_numpy(part[:taken])
            count += taken
            if count == budget.examples or time.monotonic() > deadline:
                break
    print(f"{count} examples", flush=True)
    return Examples(*(store[:count] for store in stores))


def _drawn(draw: Drawing, seed: tuple[int, int]) -> list[np.ndarray]:
    inputs, truths = zip(*draw(np.random.default_rng(seed)), strict=True)
    return [np.array(inputs, np.float16), np.array(truths, np.float16)]


def _store(part: np.ndarray, count: int) -> torch.Tensor:
    return torch.empty((count, *part.shape[1:]), dtype=torch.float16, device=DEVICE)
