"""Train the text finder, and then the tile judge: `python -m tools.training.legibility`."""

import argparse
import shutil
from pathlib import Path

import cv2
import torch

from docinspect.engine.captures.legibility import text_map, tiles
from tools.training import MODELS
from tools.training.legibility import lessons, text_finder, tile_judge, views
from tools.training.legibility.pooling import fit_pooling
from tools.training.legibility.stock import Stock
from tools.training.stems import speed_up_stem

SEED = 0
VIEWS = {views.random_view: 6_000, views.textless_view: 150}
LESSONS = {
    lessons.printed_lesson: 1_000,
    lessons.scrap_lesson: 5_400,
    lessons.handwritten_lesson: 150,
    lessons.foreign_lesson: 100,
    lessons.textless_lesson: 600,
}
POOLING_PAGES = 200  # that the judge has not seen
FINDER_STEPS, JUDGE_STEPS = 8_000, 12_000


def train_finder(stock: Stock, start: Path, path: Path) -> None:
    examples = [view for kind in VIEWS.items() for view in stock.examples(*kind)]
    text_finder.train(examples, FINDER_STEPS, SEED, start, path)


def train_judge(stock: Stock, start: Path, path: Path) -> None:
    examples = [lesson for kind in LESSONS.items() for lesson in stock.examples(*kind)]
    tile_judge.train(examples, JUDGE_STEPS, SEED, start, path)


TRAININGS = {"finder": (train_finder, text_map.MODEL), "judge": (train_judge, tiles.MODEL)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.training.legibility", description=__doc__)
    parser.add_argument("network", choices=TRAININGS)
    parser.add_argument("start", type=Path, help="the ONNX file of an earlier round to go on from")
    parser.add_argument(
        "--work", type=Path, default=Path("build/legibility"), help="a scratch folder"
    )
    parser.add_argument("--out", type=Path, default=MODELS, help="for the models")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # sums in another order would give other weights
    train, name = TRAININGS[arguments.network]
    trained = arguments.work / name  # kept as it is, for the next round to start from
    stock = Stock(arguments.work, SEED)
    train(stock, arguments.start, trained)
    speed_up_stem(Path(shutil.copy(trained, arguments.out / name)))
    if train is train_judge:
        pages = Stock(arguments.work, SEED + 1).examples(lessons.printed_lesson, POOLING_PAGES)
        print("predict._POOLING =", fit_pooling(pages).round(2))


if __name__ == "__main__":
    main()
