"""Each network is trained in two rounds, on examples that other processes draw.

The first round leaves out one book in four, and its network is kept to be measured on them. The
second goes on from there with all the books.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from tools.training import MODELS
from tools.training.finder.sources import Material, read_material
from tools.training.fitting import DEVICE, Batch, fit

SEED = 0

_FIRST_SHARE = 0.76  # of the time
_MOST_STEPS = 100_000

type Example = Sequence[np.ndarray | int]


@dataclass(frozen=True)
class Round:
    material: Material
    """What may be trained on."""
    held_out: Material
    """Empty in the second round."""
    folder: Path
    """Where its network goes."""
    deadline: float
    workers: int
    rng: Generator

    def batches(self, draw: Callable[[], Example], size: int) -> Iterator[list[Tensor]]:
        """Yield each part of `size` examples, stacked. `draw` takes its chances from `rng`."""
        loader = DataLoader(
            _Examples(draw, self.rng),
            size,
            num_workers=self.workers,
            collate_fn=lambda examples: [np.stack(part) for part in zip(*examples, strict=True)],
            multiprocessing_context="fork" if self.workers else None,
        )
        for parts in loader:
            yield [torch.from_numpy(part).to(DEVICE) for part in parts]

    def fit(
        self,
        network: nn.Module,
        batches: Iterator[Batch],
        losses_of: Callable[[Tensor, Tensor], Tensor],
    ) -> None:
        """Train until the deadline."""
        seconds = max(self.deadline - time.monotonic(), 1)
        fit(network, lambda: next(batches), losses_of, _MOST_STEPS, warm_up=100, seconds=seconds)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="holds books/, initials/, graphics/, unlabelled/")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="searched for them")
    parser.add_argument("--seconds", type=float, default=1800, help="for both rounds")
    parser.add_argument("--workers", type=int, default=min(4, os.cpu_count() - 1))
    parser.add_argument("--first", type=Path, default=Path("build/held-out"), help="for round one")
    parser.add_argument("--out", type=Path, default=MODELS)


def rounds(options: argparse.Namespace) -> list[Round]:
    """Seed the random numbers, read the data, and start the clock."""
    start, rng = time.monotonic(), np.random.default_rng(SEED)
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    cv2.setNumThreads(1)
    material = read_material(options.data, options.fonts)
    return [
        Round(*material.split(hold_out), folder, start + seconds, options.workers, rng)
        for hold_out, folder, seconds in (
            (True, options.first, _FIRST_SHARE * options.seconds),
            (False, options.out, options.seconds),
        )
    ]


class _Examples(IterableDataset):
    def __init__(self, draw: Callable[[], Example], rng: Generator) -> None:
        self._draw, self._rng = draw, rng

    def __iter__(self) -> Iterator[Example]:
        if worker := get_worker_info():  # or all the workers would draw the same examples
            self._rng.bit_generator.state = np.random.default_rng(worker.seed).bit_generator.state
        while True:
            yield self._draw()
