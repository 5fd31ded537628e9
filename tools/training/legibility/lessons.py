"""What the tile judge learns from: tiles of drawn photos, each with the truth about it."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.captures.legibility.text_map import find_text
from docinspect.engine.captures.legibility.tiles import (
    FLOORS,
    OUTPUTS,
    Tiles,
    crowding_of,
    cut,
    network_input,
)
from docinspect.engine.captures.preparation.geometry import interpolate, whole_photo
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.io.images import decode, to_grey
from tools.training.captures.decoys import textless_photo
from tools.training.legibility.photos import (
    random_foreign_photo,
    random_manuscript,
    random_photo,
    random_scrap,
)
from tools.training.legibility.readings import Reading, read_photo, read_scrap, unread
from tools.training.pictures import log_uniform

_CHARACTERS_A_TILE = 5
_TILES_ON_TEXT, _TILES_ANYWHERE = (8, 80), 5  # of each picture
_SIZE_ERROR = 0.17  # added to the text finder's own, as a logarithm
_ON_TEXT, _FAR_FROM_TEXT = 1.2, 3.5  # from a tile's centre to the nearest character, in type sizes
_LABEL_REACH = 2.5  # in type sizes: the characters within about this make up a tile's accuracy
_SOUND_ACCURACY = 0.98
_SOUND_RANGES = {
    "defocus": (0, 0.08),
    "shake": (0, 0.12),
    "size": (13, np.inf),
    "contrast": (0.4, 1),
    "noise": (0, 0.04),
    "marks": (0, 0.1),
}


@dataclass(frozen=True)
class Lesson:
    """A row for each of some tiles."""

    inputs: np.ndarray
    truth: np.ndarray
    """The `tiles.OUTPUTS`. What is not known is NaN."""


@dataclass(frozen=True)
class _Characters:
    """One value for each character on a sheet, in the sheet's pixels."""

    places: np.ndarray
    sizes: np.ndarray
    is_handwritten: np.ndarray
    is_read: np.ndarray


def printed_lesson(rng: Generator) -> Lesson:
    return _lesson_of(read_photo(random_photo(rng)), rng)


def scrap_lesson(rng: Generator) -> Lesson:
    return _lesson_of(read_scrap(random_scrap(rng)), rng)


def handwritten_lesson(rng: Generator) -> Lesson:
    """Handwriting is only to be recognised as such, which needs no OCR."""
    return _lesson_of(unread(random_manuscript(rng)), rng)


def foreign_lesson(rng: Generator) -> Lesson:
    """No OCR is run on other scripts. A sound tile counts as read, and any other as unknown."""
    lesson = _lesson_of(unread(random_foreign_photo(rng)), rng)
    truth = dict(zip(OUTPUTS, lesson.truth.T, strict=True))
    measures = truth | {name: np.exp(truth[name]) - floor for name, floor in FLOORS.items()}
    is_sound = np.ones(len(lesson.truth), bool)
    for name, (least, most) in _SOUND_RANGES.items():
        is_sound &= np.isclose(measures[name].clip(least, most), measures[name], atol=1e-3)
    truth["accuracy"][is_sound] = _SOUND_ACCURACY
    return lesson


def textless_lesson(rng: Generator) -> Lesson:
    photo = textless_photo(rng)
    size = photo.shape[1], photo.shape[0]
    centres = rng.uniform(0.2, 0.8, (_TILES_ANYWHERE, 2)) * size
    sizes = np.array([log_uniform(rng, 7, 40) for _ in centres])
    truth = np.full((len(centres), len(OUTPUTS)), np.nan)
    truth[:, OUTPUTS.index("text")] = 0
    return _lesson(cut(Pyramid(photo), whole_photo(size), centres, sizes), truth)


def _lesson_of(reading: Reading, rng: Generator) -> Lesson:
    """Tiles from where the text finder sees text, rightly or not, and a few from anywhere."""
    pixels, geometry = decode(reading.photo.file), reading.geometry
    found = find_text(Pyramid(pixels), geometry)
    crowding = crowding_of(found).ravel().astype(float) ** 2
    cells = rng.integers(crowding.size, size=_TILES_ANYWHERE)
    if crowding.any():
        count = int(np.clip(len(reading.photo.transcription) / _CHARACTERS_A_TILE, *_TILES_ON_TEXT))
        cells = np.append(cells, rng.choice(crowding.size, count, p=crowding / crowding.sum()))
    rows, columns = np.unravel_index(cells, found.text.shape)
    centres = found.centres(rows, columns) + rng.uniform(-0.4, 0.4, (len(cells), 2)) * found.cell
    sizes = found.size[rows, columns] * np.exp(rng.normal(0, _SIZE_ERROR, len(cells)))
    tiles = cut(Pyramid(to_grey(pixels)), geometry, centres, sizes)
    return _lesson(tiles, _truth(reading, tiles.centres, found.is_text[rows, columns]))


def _lesson(tiles: Tiles, truth: np.ndarray) -> Lesson:
    is_of_use = np.isfinite(truth).any(axis=1)
    inputs = network_input(tiles)[is_of_use]
    return Lesson(inputs.astype(np.float16), truth[is_of_use].astype(np.float32))


def _truth(reading: Reading, in_photo: np.ndarray, seems_text: np.ndarray) -> np.ndarray:
    photo = reading.photo
    truth = np.full((len(in_photo), len(OUTPUTS)), np.nan)
    if not photo.phrases:
        truth[:, OUTPUTS.index("text")] = 0
        return truth
    on_grid = in_photo / reading.geometry.photo_size * photo.maps.shape[1::-1] - 0.5
    on_sheet = interpolate(photo.maps[..., :2], on_grid)
    contrast, marks = interpolate(photo.maps[..., 2:4], on_grid).T
    characters = _characters(reading)
    distances = np.linalg.norm(on_sheet[:, None] - characters.places, axis=2) / characters.sizes
    nearest, gaps = distances.argmin(axis=1), distances.min(axis=1)
    size = characters.sizes[nearest]
    shares = np.exp(-((distances / _LABEL_REACH) ** 2)) * np.isfinite(characters.is_read)
    accuracy = shares @ np.nan_to_num(characters.is_read) / (shares.sum(axis=1) + 1e-9)
    values = {
        "accuracy": np.where(shares.sum(axis=1) > 1, accuracy, np.nan),
        "text": 1,
        "defocus": photo.defocus / size,
        "shake": photo.shake / size,
        "size": photo.scale * size,
        "contrast": contrast.clip(0.02),
        "noise": photo.noise / _paper_level(reading, in_photo),
        "handwriting": characters.is_handwritten[nearest],
        "marks": marks.clip(0, 1),
    }
    values |= {name: np.log(values[name] + floor) for name, floor in FLOORS.items()}
    known = np.column_stack(np.broadcast_arrays(*(values[name] for name in OUTPUTS)))
    on_text = (gaps < _ON_TEXT) & seems_text
    truth[on_text] = known[on_text]
    truth[gaps > _FAR_FROM_TEXT, OUTPUTS.index("text")] = 0
    return truth


def _paper_level(reading: Reading, in_photo: np.ndarray) -> np.ndarray:
    small = cv2.resize(to_grey(decode(reading.photo.file)), (48, 48), interpolation=cv2.INTER_AREA)
    columns, rows = (in_photo / reading.geometry.photo_size * 48).clip(0, 47).astype(int).T
    return cv2.dilate(small, None)[rows, columns] + 1.0


def _characters(reading: Reading) -> _Characters:
    return _Characters(*map(np.array, zip(*_each_character(reading), strict=True)))


def _each_character(reading: Reading) -> Iterator[tuple[tuple[float, float], float, bool, float]]:
    for phrase in reading.photo.phrases:
        left, top, right, bottom = phrase.box
        is_read = np.full(len(phrase.text.replace(" ", "")), np.nan)
        if reading.text is not None:
            scored = reading.characters_read(phrase.text)
            is_read[: len(scored)] = scored
        style = phrase.style
        for x, read in zip(np.linspace(left, right, len(is_read) + 2)[1:-1], is_read, strict=True):
            yield (x, (top + bottom) / 2), style.size, style.face.handwritten, read
