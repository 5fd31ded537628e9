"""Start a network from the weights of an earlier, narrower one, to save most of the training."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import nn

_NEW_WEIGHTS = 0.05  # how much new inputs count at first in an old unit: enough to learn from


def start_from(network: nn.Module, path: Path, batch: torch.Tensor) -> None:
    """Copy an ONNX file's layers, in the order in which they run, into the first units of each.

    The file has its batch normalisations folded in. They are set up again from a typical `batch`.
    """
    graph = onnx.load(path).graph
    arrays = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    layers = (node.input[1:] for node in graph.node if node.op_type in ("Conv", "Gemm"))
    biases = []

    def copy_weights(layer: nn.Module, _: tuple[torch.Tensor]) -> None:
        weights, bias = (arrays[name] for name in next(layers))
        units, inputs = weights.shape[:2]
        layer.weight[:units] *= _NEW_WEIGHTS
        layer.weight[:units, :inputs] = weights
        if layer.bias is None:
            biases.append(bias)
        else:
            layer.bias[:units] = bias

    def undo_normalisation(layer: nn.Module, features: tuple[torch.Tensor]) -> None:
        bias = biases.pop()
        old = features[0][:, : len(bias)]
        layer.weight[: len(bias)] = old.std(dim=(0, 2, 3))
        layer.bias[: len(bias)] = old.mean(dim=(0, 2, 3)) + bias

    steps = {nn.Conv2d: copy_weights, nn.Linear: copy_weights, nn.BatchNorm2d: undo_normalisation}
    hooks = [
        layer.register_forward_pre_hook(steps[type(layer)])
        for layer in network.modules()
        if type(layer) in steps
    ]
    with torch.no_grad():
        network.train()(batch)
    for hook in hooks:
        hook.remove()
