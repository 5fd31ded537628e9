"""Rebuild a network that prepares a page: `python -m tools.training.preparation lines`."""

import argparse
from pathlib import Path

import torch

from docinspect.engine.captures.preparation import lines, surfaces, turn
from tools.training import MODELS
from tools.training.preparation import line_finder, surface_finder, turn_reader
from tools.training.preparation.examples import draw_examples

TRAININGS = {
    "lines": (line_finder, lines.MODEL, 7_000, 7_000),
    "surfaces": (surface_finder, surfaces.MODEL, 3_000, 4_000),
    "turn": (turn_reader, turn.MODEL, 80_000, 7_000),
}
"""For each network: its module, its file, and its numbers of examples and of steps."""


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.preparation", description=__doc__)
    parser.add_argument("network", choices=TRAININGS)
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the model")
    parser.add_argument("--examples", type=int, help="to draw and hold in memory")
    parser.add_argument("--steps", type=int)
    given = parser.parse_args()
    module, model, count, steps = TRAININGS[given.network]
    seed = list(TRAININGS).index(given.network)
    torch.manual_seed(seed)
    examples = draw_examples(module.draw, given.examples or count, seed)
    module.train(examples, given.steps or steps, given.out / model)


if __name__ == "__main__":
    main()
