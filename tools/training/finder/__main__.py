"""Train one of the three networks. One book in four is held out, to measure it on."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from tools.training import MODELS
from tools.training.finder import letter_network, page_network, subject_network
from tools.training.finder.sources import read_material

SEED = 0
NETWORKS = {"pages": page_network, "subjects": subject_network, "letters": letter_network}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.finder", description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("data", type=Path, help="holds books/, initials/, graphics/, unlabelled/")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="searched for them")
    parser.add_argument("--steps", type=int, help="fewer than usual, for a trial")
    parser.add_argument("--out", type=Path, default=MODELS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # sums then come out the same on every run
    cv2.setNumThreads(1)
    torch.manual_seed(SEED)
    network = NETWORKS[arguments.network]
    network.train(
        read_material(arguments.data, arguments.fonts),
        arguments.steps or network.STEPS,
        np.random.default_rng(SEED),
        arguments.out,
    )


if __name__ == "__main__":
    main()
