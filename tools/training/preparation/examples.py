"""Drawn examples, kept in memory at half precision, and batches of them."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch

type Example = tuple[np.ndarray, np.ndarray]
"""A network's input, and the truth about it."""
type Drawing = Callable[[np.random.Generator], list[Example]]


@dataclass(frozen=True)
class Examples:
    inputs: torch.Tensor
    truths: torch.Tensor

    def sample(self, count: int) -> tuple[torch.Tensor, torch.Tensor]:
        chosen = torch.randint(len(self.inputs), (count,))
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


def draw_examples(draw: Drawing, count: int, seed: int) -> Examples:
    drawings = (draw(np.random.default_rng((seed, number))) for number in itertools.count())
    examples = itertools.islice(itertools.chain.from_iterable(drawings), count)
    stores: list[np.ndarray] = []
    for index, example in enumerate(examples):
        stores = stores or [np.empty((count, *part.shape), np.float16) for part in example]
        for store, part in zip(stores, example, strict=True):
            store[index] = part
    return Examples(*map(torch.from_numpy, stores))
