"""Train the page outline network on generated scenes: `python -m tools.training.outline`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from docinspect.engine.captures.page_maps import SIDE, network_input
from tools.training.outline_network import OutlineNetwork
from tools.training.outline_scenes import Stock, scene
from tools.training.pictures import log_uniform

SEED = 3
SHEETS = 4_000
SCENES = 28_000
STEPS = 14_000
BATCH = 24
LEARNING_RATE = 4e-3
MODEL = Path(__file__).parents[2] / "docinspect" / "models" / "outline.onnx"


def scenes(cache: Path) -> tuple[np.ndarray, np.ndarray]:
    if not cache.exists():
        rng = np.random.default_rng(SEED)
        stock = Stock.make(rng, SHEETS)
        pictures, masks = zip(*(scene(rng, stock) for _ in range(SCENES)), strict=True)
        np.savez(cache, pictures=pictures, masks=masks)
    with np.load(cache) as stored:
        return stored["pictures"], stored["masks"]


def varied(rng: Generator, picture: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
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


def batches(pictures: np.ndarray, masks: np.ndarray) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    rng = np.random.default_rng(SEED)
    while True:
        order = rng.permutation(len(pictures))[: len(pictures) // BATCH * BATCH]
        for chosen in order.reshape(-1, BATCH):
            pairs = (varied(rng, pictures[each], masks[each]) for each in chosen)
            inputs, truth = (torch.from_numpy(np.stack(part)) for part in zip(*pairs, strict=True))
            yield inputs.contiguous(memory_format=torch.channels_last), truth / 255


def loss_of(logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, heaviest along the page's edge, plus an IoU term so that small pages count."""
    errors = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    page, guess = truth[:, 0], logits[:, 0].sigmoid()
    nearby = functional.avg_pool2d(page, 5, 1, 2, count_include_pad=False)
    weights = 1 + 8 * (nearby - page).abs()
    missed = (guess - page).abs().sum((1, 2)) / (torch.maximum(guess, page).sum((1, 2)) + 20)
    return (errors[:, 0] * weights).mean() + missed.mean() + 0.4 * errors[:, 1].mean()


def as_matrix(kernels: torch.Tensor) -> torch.Tensor:
    """One row a kernel. Of channels-last weights this is a view, so Muon updates them in place."""
    return kernels.detach().permute(0, 2, 3, 1).flatten(1)


def train(pictures: np.ndarray, masks: np.ndarray, checkpoint: Path) -> OutlineNetwork:
    torch.manual_seed(SEED)
    network = OutlineNetwork().to(memory_format=torch.channels_last)
    hidden = {  # every convolution but the first and the last
        each: as_matrix(each) for each in network.parameters() if each.numel() > 600
    }
    rest = [each for each in network.parameters() if each not in hidden]
    optimisers = (
        torch.optim.Muon(hidden.values(), LEARNING_RATE, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, LEARNING_RATE, weight_decay=0),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min(step / 100, 1 - step / STEPS))
        for each in optimisers
    ]
    losses = []
    for step, (inputs, truth) in zip(range(1, STEPS + 1), batches(pictures, masks), strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(inputs)
        loss = loss_of(logits.float(), truth)
        network.zero_grad()
        loss.backward()
        for kernels, matrix in hidden.items():
            matrix.grad = as_matrix(kernels.grad)
        for each in (*optimisers, *schedules):
            each.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step} of {STEPS}: loss {np.mean(losses[-500:]):.4f}", flush=True)
            torch.save(network.state_dict(), checkpoint)
    return network


def export(network: OutlineNetwork, path: Path) -> None:
    model = nn.Sequential(network, nn.Sigmoid()).eval()
    example = torch.zeros(1, 2, SIDE, SIDE)
    torch.onnx.export(model, (example,), path, output_names=["maps"], dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/outline"), help="for the scenes")
    parser.add_argument("--out", type=Path, default=MODEL)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    pictures, masks = scenes(arguments.work / "scenes.npz")
    export(train(pictures, masks, arguments.work / "checkpoint.pt"), arguments.out)


if __name__ == "__main__":
    main()
