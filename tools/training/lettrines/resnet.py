"""The first five blocks of ResNet-18 (He et al.; weights by Wightman, Apache 2.0), for grey."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

_BLOCKS = ("layer1.0", "layer1.1", "layer2.0", "layer2.1", "layer3.0")


@dataclass(frozen=True)
class Response:
    """What one block computes, each before its ReLU."""

    inner: Tensor
    shortcut: Tensor
    outer: Tensor


def stem_weights() -> tuple[Tensor, Tensor]:
    weight, bias = _folded("conv1", "bn1")
    return weight.sum(dim=1, keepdim=True), bias


def stem(pictures: Tensor) -> Tensor:
    maps = functional.conv2d(pictures, *stem_weights(), 2, 3)
    return functional.max_pool2d(maps.contiguous(memory_format=torch.channels_last), 3, 2, 1).relu()


def responses(pictures: Tensor) -> Iterator[Response]:
    maps = stem(pictures)
    for name in _BLOCKS:
        halves = f"{name}.downsample.0.weight" in _weights()
        inner = _convolve(maps, f"{name}.conv1", f"{name}.bn1", 2 if halves else 1)
        if halves:
            maps = _convolve(maps, f"{name}.downsample.0", f"{name}.downsample.1", 2)
        outer = maps + _convolve(inner.relu(), f"{name}.conv2", f"{name}.bn2", 1)
        yield Response(inner, maps, outer)
        maps = outer.relu()


@cache
def _weights() -> dict[str, Tensor]:
    return load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))


@cache
def _folded(convolution: str, norm: str) -> tuple[Tensor, Tensor]:
    weights = _weights()
    gain = weights[f"{norm}.weight"] / (weights[f"{norm}.running_var"] + 1e-5).sqrt()
    bias = weights[f"{norm}.bias"] - gain * weights[f"{norm}.running_mean"]
    return weights[f"{convolution}.weight"] * gain[:, None, None, None], bias


def _convolve(maps: Tensor, convolution: str, norm: str, stride: int) -> Tensor:
    weight, bias = _folded(convolution, norm)
    return functional.conv2d(maps, weight, bias, stride, weight.shape[-1] // 2)
