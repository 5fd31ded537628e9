"""Rebuild the outline network, from generated scenes: `python -m tools.training.outline`."""

import argparse
from pathlib import Path

import numpy as np

from tools.training import MODELS
from tools.training.outline.materials import Materials
from tools.training.outline.scenes import scene
from tools.training.outline.teaching import train

SEED = 3
SHEETS, SCENES, STEPS = 4_000, 28_000, 14_000


def scenes(cache: Path) -> tuple[np.ndarray, np.ndarray]:
    if not cache.exists():
        rng = np.random.default_rng(SEED)
        materials = Materials.make(rng, SHEETS)
        pictures, masks = zip(*(scene(rng, materials) for _ in range(SCENES)), strict=True)
        np.savez(cache, pictures=pictures, masks=masks)
    with np.load(cache) as stored:
        return stored["pictures"], stored["masks"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.outline", description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/outline"), help="for the scenes")
    parser.add_argument("--out", type=Path, default=MODELS, help="for the model")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    train(*scenes(arguments.work / "scenes.npz"), STEPS, SEED, arguments.out / "outline.onnx")


if __name__ == "__main__":
    main()
