"""Rebuild a network that prepares a page: `python -m tools.training.preparation lines`."""

import argparse
import math
from pathlib import Path

import torch

from docinspect.engine.captures.preparation import lines, surfaces, turn
from tools.training import MODELS
from tools.training.preparation import line_finder, surface_finder, turn_reader
from tools.training.preparation.examples import Budget, draw_examples

TRAININGS = {
    "lines": (line_finder, lines.MODEL, 7_000, 9_000),
    "surfaces": (surface_finder, surfaces.MODEL, 3_000, 4_000),
    "turn": (turn_reader, turn.MODEL, 80_000, 7_000),
}
"""For each network: its module, its file, and the examples and steps that made the shipped one."""


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.preparation", description=__doc__)
    parser.add_argument("network", choices=TRAININGS)
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the model")
    parser.add_argument("--cores", type=int, default=1, help="that draw the examples")
    parser.add_argument("--examples", type=int, help="the most to draw and hold in memory")
    parser.add_argument("--steps", type=int, help="the most to train for")
    parser.add_argument("--drawing-seconds", type=float, default=math.inf)
    parser.add_argument("--seconds", type=float, default=math.inf, help="of training")
    given = parser.parse_args()
    module, model, examples, steps = TRAININGS[given.network]
    budget = Budget(
        given.examples or examples, given.drawing_seconds, given.steps or steps, given.seconds
    )
    seed = list(TRAININGS).index(given.network)
    torch.manual_seed(seed)
    torch.backends.cudnn.benchmark = True
    module.train(draw_examples(module.draw, budget, given.cores, seed), budget, given.out / model)


if __name__ == "__main__":
    main()
