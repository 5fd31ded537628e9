"""A rewrite of a network's first convolution that OpenCV runs several times as fast.

OpenCV works on channels in blocks of eight, so with one or two it mostly multiplies zeros. Moving
each square of four pixels into channels fills the blocks, and the result is the same.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def speed_up_stem(path: Path) -> None:
    """Rewrite an ONNX file. Its first stride, and the sides of its inputs, must be even."""
    model = onnx.load(path)
    graph = model.graph
    index, stem = next(each for each in enumerate(graph.node) if each[1].op_type == "Conv")
    settings = {each.name: helper.get_attribute_value(each) for each in stem.attribute}
    stored = next(each for each in graph.initializer if each.name == stem.input[1])
    weights = numpy_helper.to_array(stored)
    outputs, inputs, side, _ = weights.shape
    half = (side + 1) // 2
    squares = np.pad(weights, [(0, 0), (0, 0), (0, side % 2), (0, side % 2)])
    squares = squares.reshape(outputs, inputs, half, 2, half, 2).transpose(0, 3, 5, 1, 2, 4)
    stored.CopyFrom(numpy_helper.from_array(squares.reshape(outputs, -1, half, half), stored.name))

    top, left, bottom, right = settings["pads"]
    pads = np.array([0, 0, top, left, 0, 0, bottom, right], np.int64)
    graph.initializer.append(numpy_helper.from_array(pads, "stem_pads"))
    strides = [each // 2 for each in settings["strides"]]
    nodes = (
        helper.make_node("Pad", [stem.input[0], "stem_pads"], ["stem_padded"]),
        helper.make_node("SpaceToDepth", ["stem_padded"], ["stem_squares"], blocksize=2),
        helper.make_node(
            "Conv",
            ["stem_squares", *stem.input[1:]],
            stem.output,
            kernel_shape=[half, half],
            strides=strides,
        ),
    )
    del graph.node[index]
    for node in reversed(nodes):
        graph.node.insert(index, node)
    onnx.save(model, path)
