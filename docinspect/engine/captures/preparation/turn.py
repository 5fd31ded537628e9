"""Which way up the text is, and whether it is mirrored, going by the shapes of its letters."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from docinspect.engine.captures.preparation.geometry import PageGeometry, pack_mesh
from docinspect.engine.captures.preparation.lines import LineMap
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.view import Sighting
from docinspect.engine.io.images import Grey, to_grey
from docinspect.engine.networks import run_network

MODEL = "turn_reader.onnx"
TYPE_SIZE = 16
"""The em in a strip, in pixels."""
TILE_SIDE = 96
"""A strip is cut from a square tile of this side, and is as long."""
STRIP_HEIGHT = 24

_POSES = (0, False), (0, True), (180, True), (180, False)
"""The turn and the mirroring that a flip of neither axis, of x, of y and of both amount to."""
_SEARCHED_ROWS = 48  # in the middle of a tile: about two lines of text
_ROUNDS = 5, 14, 40  # strips: the few settle most photos, and the many a blurred or an odd one
_SETTLED = 9  # the lead of the best pose over the next, in log odds, that needs no more strips
_MOST_DOUBT = 4  # in log odds: the most that one strip can count against a pose
_MIRROR_DOUBT = 0.45  # for each strip: mirrored photos are rare, and a page wrongly flipped is lost
_TURN_DOUBT = 0.06  # for each strip: in doubt, the photo stays as its sender held it


def set_upright(photo: Pyramid, level: PageGeometry, near: Sighting) -> PageGeometry:
    """Turn and flip a page whose lines are level, so that its text can be read.

    `near` is any sighting of the page's text.
    """
    nodes = level.nodes
    across, down = (nodes[:, -1] - nodes[:, 0]).mean(axis=0)
    level = replace(level, turn=-90 * round(np.arctan2(down, across) / (np.pi / 2)) % 360)
    rows, columns = _telling_cells(near.lines)
    places = near.places[rows, columns]
    ems = near.lines.type_size[rows, columns, None] / near.view.scale * level.scale
    steps = level.steps_at(level.to_page(places), ems)
    turn, mirrored = _read_pose(photo, places, steps, level.turn)
    upright = level.turned(level.turn + turn)
    if not mirrored:
        return upright
    return replace(upright, mirrored=True, mesh=pack_mesh(upright.nodes[:, ::-1], photo.size))


def _telling_cells(lines: LineMap) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of cells in the thick of the text, taken from all over the page."""
    thickness = cv2.blur(lines.text, (3, 2)) * lines.text * lines.is_text
    rows, columns = np.nonzero(thickness >= np.median(thickness[lines.is_text]))
    # Steps of the golden ratio spread any first few of them evenly.
    order = (np.arange(1, 1 + min(_ROUNDS[-1], len(rows))) * 0.618034 % 1 * len(rows)).astype(int)
    return rows[order], columns[order]


def _read_pose(
    photo: Pyramid, centres: np.ndarray, steps: np.ndarray, turn_so_far: int
) -> tuple[int, bool]:
    """The further turn, and the mirroring, that set some places of level text upright.

    For each place, `centres` has its (x, y) in the photo, and `steps` the two steps in the photo
    that go one em along the line and down from it.
    """
    doubts = [
        _TURN_DOUBT * ((turn_so_far + turn) % 360 == 180) + _MIRROR_DOUBT * mirrored
        for turn, mirrored in _POSES
    ]
    evidence = np.zeros(len(_POSES))
    for start, stop in pairwise((0, *_ROUNDS)):
        tiles = photo.tiles(centres[start:stop], steps[start:stop] / TYPE_SIZE, TILE_SIDE)
        strips = np.array([strip_of(to_grey(tile)) for tile in tiles])[:, None]
        flips = [strips, strips[..., ::-1], strips[..., ::-1, :], strips[..., ::-1, ::-1]]
        (scores,) = run_network(MODEL, np.concatenate(flips), "scores")
        scores = scores.reshape(len(flips), -1).T
        chances = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        evidence += (np.logaddexp(chances, -_MOST_DOUBT) - doubts).sum(axis=0)
        second, best = np.sort(evidence)[-2:]
        if best - second > _SETTLED or stop >= len(centres):
            break
    return _POSES[evidence.argmax()]


def strip_of(tile: Grey) -> np.ndarray:
    """The line of text nearest to the middle of a tile, at zero mean and unit contrast."""
    top = (TILE_SIDE - _SEARCHED_ROWS) // 2
    rows = tile[top : top + _SEARCHED_ROWS].astype(np.float32)
    strokes = np.abs(rows[:, 2:] - rows[:, :-2]).sum(axis=1)
    first = np.convolve(strokes, np.hanning(STRIP_HEIGHT) ** 2, "valid").argmax()
    strip = rows[first : first + STRIP_HEIGHT]
    return (strip - strip.mean()) / (strip.std() + 1)
