"""Sum up a framed picture in a few groups of numbers, from which the descriptors are derived."""

import numpy as np

from docinspect.engine.io.images import Grey

_TILE = 32
_WINDOW = np.outer(np.hanning(_TILE), np.hanning(_TILE)).astype(np.float32)


def feature_groups(picture: Grey, cells: np.ndarray) -> dict[str, np.ndarray]:
    """`cells` holds the network's responses to the picture, by channel, row and column."""
    rim = np.ones(cells.shape[1:], bool)
    rim[1:-1, 1:-1] = False
    responses = cells.reshape(len(cells), -1)
    weights = np.stack([np.full(rim.size, 1 / rim.size), rim.ravel() / rim.sum()], dtype=np.float32)
    mean, on_rim = weights @ responses.T
    deviation = np.sqrt(np.maximum((responses * responses) @ weights[0] - mean * mean, 0))
    return {
        "mean": _evened(mean),
        "rim": _evened(on_rim),  # the blocks of an alphabet share their frame
        "deviation": _evened(deviation),
        "spectrum": _spectrum(picture),  # and the pitch and direction of their lines
    }


def _evened(responses: np.ndarray) -> np.ndarray:
    return np.sqrt(responses + 1e-4)


def _spectrum(picture: Grey) -> np.ndarray:
    rows, columns = (side // _TILE for side in picture.shape)
    tiles = picture[: rows * _TILE, : columns * _TILE].reshape(rows, _TILE, columns, _TILE)
    tiles = np.ascontiguousarray(tiles.swapaxes(1, 2), np.float32)
    tiles -= tiles.mean(axis=(2, 3), keepdims=True)
    return np.log(np.abs(np.fft.rfft2(tiles * _WINDOW)).mean(axis=(0, 1)).ravel() + 20)
