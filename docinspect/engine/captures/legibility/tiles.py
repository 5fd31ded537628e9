"""Small tiles of text, cut at the scale of their own type, and what a network sees in each."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from docinspect.engine.captures.legibility.text_map import TextMap
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import page_tiles
from docinspect.engine.io.images import Grey
from docinspect.engine.networks import run_network
from docinspect.engine.scipy_parts import scipy_part

MODEL = "tile_judge.onnx"
SIDE = 64
FACTS = 4
"""How many numbers follow a tile's pixels into the network."""
FLOORS = {"defocus": 0.04, "shake": 0.08, "size": 0, "contrast": 0, "noise": 0.004}
"""The network gives the logarithm of each of these measures, after its floor is added."""
OUTPUTS = ("accuracy", "text", *FLOORS, "handwriting", "marks")
"""What the network gives, in order. All but the measures are log odds."""

_TYPE_SIZE = 15  # in a tile's own pixels
_SMALLEST_WINDOW = 40  # in pixels of the photo: fewer are too few to tell blur from grain
_HALVINGS = 5  # of the text, which make 32 tiles: more are steadier, and slower
_FEWEST_CELLS = 6  # in a region that is halved again
_MIDDLE_LINE = slice(24, 40)  # the rows of a tile that hold the line it was cut for
_LEVELS = np.array([0.03, 0.5, 0.97])  # the quantiles that stand for darkest, usual and lightest
_WELL_LIT, _MOST_GAIN = 142, 2  # a tile's mean grey, and how much a darker one is brightened
_LETTER_AREA = 0.6  # what a character takes up, in squares of the type's size


@dataclass(frozen=True)
class Regions:
    """Parts of the text, a row for each. Lengths are in pixels of the prepared page."""

    boxes: np.ndarray
    """The top left and the bottom right (x, y)."""
    centres: np.ndarray
    """The (x, y) of the tile that stands for the region."""
    sizes: np.ndarray
    """Of the type there."""
    characters: np.ndarray
    certainty: np.ndarray
    """How sure the text finder is that this is text."""


@dataclass(frozen=True)
class Tiles:
    """A row for each tile."""

    pixels: np.ndarray
    centres: np.ndarray
    windows: np.ndarray
    """The (x, y) and the side of the square that was cut, in pixels of the photo."""
    grains: np.ndarray
    """The roughness of single pixels there, which reducing hides."""


@dataclass(frozen=True)
class TileScores:
    """One value for each tile."""

    accuracy: np.ndarray
    """The share of its characters that OCR reads from the prepared page."""
    text: np.ndarray
    handwriting: np.ndarray
    """The chances that it is text at all, and that it is written by hand."""
    marks: np.ndarray
    """How dark the lines, stamps or streaks across it are, from 0 to 1."""
    defocus: np.ndarray
    shake: np.ndarray
    """The radius of the lens's disc and the length of the hand's path, in sizes of the type."""
    size: np.ndarray
    """Of the type in pixels of the photo, before any enlargement."""
    contrast: np.ndarray
    noise: np.ndarray
    """Ink against paper before blur, and the deviation of bare paper, as shares of the lighter."""


def divide(found: TextMap) -> Regions:
    """Halve the text again and again, so that there are more regions where type is small.

    The map must hold some text.
    """
    rows, columns = np.nonzero(found.is_text)
    places, sizes = found.centres(rows, columns), found.size[rows, columns]
    text = found.text[rows, columns]
    characters = text * found.cell.prod() / (_LETTER_AREA * sizes**2)
    crowding = crowding_of(found)[rows, columns]
    region = np.zeros(len(rows), int)
    for _ in range(_HALVINGS):
        region = _halved(region, places, characters * sizes)
    chosen = _most_typical(region, places, crowding)
    counts = np.bincount(region)
    in_order, starts = places[np.argsort(region)], counts.cumsum() - counts
    first, last = np.minimum.reduceat(in_order, starts), np.maximum.reduceat(in_order, starts)
    return Regions(
        np.stack([first - found.cell / 2, last + found.cell / 2], axis=1),
        places[chosen],
        sizes[chosen],
        np.bincount(region, characters),
        np.bincount(region, text) / counts,
    )


def crowding_of(found: TextMap) -> np.ndarray:
    """For each cell, how well a tile there would be filled with letters.

    How sure the finder is does not count, or spoilt print would seldom be looked at.
    """
    is_text = found.is_text.astype(np.float32)
    return cv2.GaussianBlur(is_text, (3, 3), 0) * is_text / found.size


def cut(photo: Pyramid, geometry: PageGeometry, centres: np.ndarray, sizes: np.ndarray) -> Tiles:
    """Cut a grey photo around some places of its prepared page, which have type of these sizes."""
    in_photo = geometry.to_photo(centres)
    steps = geometry.to_photo(centres + np.eye(2)[:, None]) - in_photo
    reduction = np.sqrt(np.abs(np.linalg.det(steps.swapaxes(0, 1)))).clip(1e-3)
    windows = np.maximum(_SMALLEST_WINDOW, sizes * reduction * SIDE / _TYPE_SIZE)
    pixels = page_tiles(photo, geometry, centres, windows / reduction, SIDE)
    return Tiles(pixels, in_photo, windows, _grains(photo.pixels, in_photo))


def network_input(tiles: Tiles) -> np.ndarray:
    """A row for each tile: its pixels at unit contrast, then the facts that this took away."""
    windows, grains = tiles.windows, tiles.grains
    flat = tiles.pixels.reshape(-1, SIDE * SIDE).astype(np.float32)
    mean, deviation = flat.mean(axis=1), flat.std(axis=1) + 0.5
    facts = np.log([windows / 100, deviation / 20, (mean + 8) / 150, (grains + 0.3) / 3]).T
    return np.hstack([(flat - mean[:, None]) / deviation[:, None], facts], dtype=np.float32)


def score(tiles: Tiles) -> TileScores:
    """Run the tile judge."""
    (outputs,) = run_network(MODEL, network_input(_as_ocr_sees(tiles)), "readings")
    raw = dict(zip(OUTPUTS, outputs.astype(float).clip(-12, 12).T, strict=True))
    measures = {name: (np.exp(raw.pop(name)) - FLOORS[name]).clip(1e-3) for name in FLOORS}
    return TileScores(**measures, **{name: scipy_part("special").expit(raw[name]) for name in raw})


def _as_ocr_sees(tiles: Tiles) -> Tiles:
    """Preparing a page lifts its shadows, and OCR reads a line of light text in negative."""
    middle_line = tiles.pixels[:, _MIDDLE_LINE, ::2].reshape(len(tiles.pixels), -1)
    levels = np.sort(middle_line).astype(int)
    darkest, usual, lightest = levels[:, (_LEVELS * levels.shape[1]).astype(int)].T
    is_light_text = lightest - usual > 2 * (usual - darkest)
    pixels = np.where(is_light_text[:, None, None], ~tiles.pixels, tiles.pixels)
    gains = (_WELL_LIT / (pixels.mean(axis=(1, 2)) + 1)).clip(1, _MOST_GAIN).astype(np.float32)
    return replace(tiles, pixels=pixels * gains[:, None, None], grains=tiles.grains * gains)


def _halved(region: np.ndarray, places: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Split each region across its longer extent, at its centre of weight, and number them anew."""
    offsets = places - _region_means(region, places, weights)
    longer = _region_means(region, offsets**2, weights).argmax(axis=1)
    is_past = np.choose(longer, offsets.T) >= 0
    is_large = np.bincount(region)[region] >= _FEWEST_CELLS
    return np.unique_inverse(2 * region + (is_past & is_large)).inverse_indices


def _most_typical(region: np.ndarray, places: np.ndarray, crowding: np.ndarray) -> np.ndarray:
    """For each region, the index of a cell that is both full of text and near its middle."""
    even = np.ones(len(region))
    distances = ((places - _region_means(region, places, even)) ** 2).sum(axis=1, keepdims=True)
    remoteness = (distances / (_region_means(region, distances, even) + 1)).ravel()
    best_first = np.argsort(-crowding / (1 + 0.3 * remoteness), stable=True)
    return best_first[np.unique(region[best_first], return_index=True)[1]]


def _region_means(region: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each cell, the weighted mean of each column of `values` over the cell's region."""
    sums = np.column_stack([np.bincount(region, weights * column) for column in values.T])
    return (sums / np.bincount(region, weights)[:, None])[region]


def _grains(grey: Grey, centres: np.ndarray) -> np.ndarray:
    """The mean size of the Laplacian, over the smoother half of the pixels around each place."""
    side = _SMALLEST_WINDOW
    last = np.maximum(0, np.subtract(grey.shape[::-1], side))
    corners = (centres - side / 2).clip(0, last).astype(int).tolist()
    laplacians = [cv2.Laplacian(grey[y : y + side, x : x + side], cv2.CV_16S) for x, y in corners]
    roughness = np.sort(np.abs(laplacians).reshape(len(corners), -1))
    return roughness[:, : roughness.shape[1] // 2 + 1].mean(axis=1)
