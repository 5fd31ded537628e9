"""Rebuild the text finder and the tile judge: `python -m tools.training.captures`."""

import argparse
from pathlib import Path

import cv2
import torch

from docinspect.engine.captures.legibility import text_map, tiles
from tools.training import MODELS
from tools.training.captures import blocks, decoys, scenes, text_finder, tile_judge
from tools.training.captures.stock import Stock

SEED = 0
VIEWS, FINDER_STEPS = 10_000, 12_000
BLOCKS = {blocks.random_block: 12_000, blocks.smeared_block: 700, blocks.enlarged_block: 700}
TEXTLESS_PHOTOS, JUDGE_STEPS = 4_000, 11_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/captures"), help="for examples")
    parser.add_argument("--out", type=Path, default=MODELS, help="for the models")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # sums in another order would give other weights
    stock = Stock(arguments.work, SEED)

    textless = list(stock.examples(decoys.textless_photo, TEXTLESS_PHOTOS))
    views = [*stock.examples(scenes.random_view, VIEWS), *map(scenes.textless_view, textless[::2])]
    text_finder.train(views, FINDER_STEPS, SEED, arguments.out / text_map.MODEL)
    del views

    with_text = (block for kind in BLOCKS.items() for block in stock.examples(*kind))
    lessons = tile_judge.lessons(with_text, textless, SEED)
    tile_judge.train(lessons, JUDGE_STEPS, SEED, arguments.out / tiles.MODEL)


if __name__ == "__main__":
    main()
