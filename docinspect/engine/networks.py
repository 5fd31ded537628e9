"""The small networks that ship in the package, run by OpenCV."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources

import cv2
import numpy as np


def model_bytes(name: str) -> bytes:
    """Read a file of the package's `models` folder."""
    return (resources.files("docinspect") / "models" / name).read_bytes()


def model_version(*names: str) -> str:
    """A short name for these files of the `models` folder, which changes whenever they do."""
    return hashlib.sha256(b"".join(map(model_bytes, names))).hexdigest()[:12]


def run_network(name: str, batch: np.ndarray, *outputs: str) -> list[np.ndarray]:
    """Run an ONNX model on a float32 batch and return the named outputs. Any thread may call it."""
    with _borrowed(name) as network:
        network.setInput(batch)
        return [np.array(output) for output in network.forward(list(outputs))]


@cache
def _idle(name: str) -> list[cv2.dnn.Net]:
    return []


@contextmanager
def _borrowed(name: str) -> Iterator[cv2.dnn.Net]:
    """A `Net` serves one thread at a time, and is slow to load: keep each for the next caller."""
    try:
        network = _idle(name).pop()
    except IndexError:
        network = cv2.dnn.readNetFromONNX(np.frombuffer(model_bytes(name), np.uint8))
    yield network
    _idle(name).append(network)
