"""Whole drawn photos at full resolution, with what they say and how they were taken."""

import math
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import encode, to_grey
from docinspect.samples.camera import Shot, corners_in_view, photograph
from tools.training.captures import scenes, sheets, shots
from tools.training.captures.pages import (
    Page,
    Phrase,
    blank_page,
    negative,
    random_page,
    random_style,
    set_text,
    till_style,
    wear,
)
from tools.training.captures.relief import random_relief
from tools.training.captures.scenes import STEP, Scene
from tools.training.captures.typefaces import OTHER_SCRIPTS
from tools.training.pictures import Size, log_uniform, pick

# Each layout's odds, and its least and greatest length in sizes of its type. Tesseract's time goes
# with the number of characters, so the dense layouts are kept short.
_LAYOUTS = {
    "article": (36, 26, 42),
    "invoice": (22, 36, 62),
    "receipt": (33, 26, 48),
    "note": (4, 30, 50),
    "manuscript": (2, 22, 36),
    "stationery": (3, 30, 50),
}
# What makes a photo hard to read, with its odds. Real photos seldom have more than one of these.
_PRINT_TROUBLES = {
    "blur": 45,
    "small type": 16,
    "worn print": 12,
    "pale print": 8,
    "marks": 8,
    "dark": 4,
    "noise": 3,
    "shadow": 6,
}
_TROUBLES = _PRINT_TROUBLES | {"blur": 22, "creases": 24, "marks": 12, "shadow": 12, "glare": 2}
_TROUBLE_COUNTS = {0: 20, 1: 62, 2: 18}
_FINE_MARKS = {sheets.squares: 2, sheets.screen: 2, sheets.dead_dots: 1}
_HARMFUL_MARKS = _FINE_MARKS | {
    sheets.watermark: 4,
    sheets.streaks: 3,
    sheets.damage: 1.5,
    sheets.colour_on_colour: 0.5,
}
_PALE_INK = 0.45  # of the paper's brightness
_FEWEST_CHARACTERS = 60
_LONGEST_SHEET = 1500  # pixels
_FINEST_TYPE = 22  # pixels: smaller type is drawn at this size, and then reduced


@dataclass(frozen=True)
class Photo:
    file: bytes
    phrases: list[Phrase]
    maps: np.ndarray
    """A coarse grid over the photo. Each point has the x and y of the sheet that is seen there,
    the contrast of the ink, that of any marks over it, and whether an object lies there."""
    scale: float
    """Pixels of the photo to one of the sheet, leaving out any later enlargement."""
    type_size: float
    """The usual one, in pixels of the photo."""
    defocus: float
    shake: float
    """In pixels of the sheet. NaN for a defocus that changes across the page."""
    noise: float
    """The deviation of bare paper, in grey levels."""

    @property
    def transcription(self) -> str:
        return "\n".join(phrase.text for phrase in self.phrases)


def random_photo(rng: Generator) -> Photo:
    return _photo_of(rng, pick(rng, {name: odds for name, (odds, _, _) in _LAYOUTS.items()}))


def random_scrap(rng: Generator) -> Photo:
    """A few short lines on flat paper. Five are read in the time that one page takes."""
    troubles = _random_troubles(rng, _PRINT_TROUBLES)
    size, resizing = _random_size(rng, troubles)
    drawn_size = max(size, _FINEST_TYPE)
    is_receipt = rng.random() < 0.45
    style = (till_style if is_receipt else partial(random_style, any_script=False))(rng, drawn_size)
    style = replace(style, gaps=0, ragged=0)
    margin, width = round(2 * drawn_size), round(rng.uniform(12, 17) * drawn_size * style.squeeze)
    height = round((1.5 + 3 * style.leading) * drawn_size)
    paper = int(rng.integers(205, 256))
    ink = int(paper * _random_ink(rng, troubles))
    page = blank_page((width + 2 * margin, height + 2 * margin), paper, ink)
    set_text(rng, page, style, (margin, margin, width, height))
    if "worn print" in troubles or (is_receipt and rng.random() < 0.25):
        wear(rng, page, drawn_size)
    sheet = sheets.plain_sheet(page)
    if "marks" in troubles:
        pick(rng, _FINE_MARKS)(rng, sheet)
    frame = _frame_for(np.multiply(sheet.size, size / drawn_size))
    corners = corners_in_view(sheet.size, frame, fill=1.05, turn=rng.normal(0, 0.4))
    desk = np.full((*frame[::-1], 3), paper, np.uint8)
    scene = scenes.staged(sheet, desk, corners, random_relief(rng, sheet.size))
    return _taken(rng, scene, troubles, resizing)


def random_manuscript(rng: Generator) -> Photo:
    return _photo_of(rng, "manuscript")


def random_foreign_photo(rng: Generator) -> Photo:
    """In one of the `OTHER_SCRIPTS`."""
    return _photo_of(rng, "article", is_foreign=True)


def _photo_of(rng: Generator, layout: str, *, is_foreign: bool = False) -> Photo:
    troubles = _random_troubles(rng, _TROUBLES)
    size, resizing = _random_size(rng, troubles)
    page = _random_page(rng, layout, max(size, _FINEST_TYPE), is_foreign, troubles)
    scene = _random_scene(rng, _random_sheet(rng, page, troubles), size, troubles)
    return _taken(rng, scene, troubles, resizing)


def _taken(rng: Generator, scene: Scene, troubles: set[str], resizing: float) -> Photo:
    shot = replace(_random_shot(rng, scene.type_size, troubles), scale=resizing)
    scenes.tint(rng, scene, shot)
    pixels = photograph(scene.pixels, replace(shot, quality=None), rng)
    blur = math.hypot(shot.defocus, 2 * max(0, shot.softness - 0.9))
    return Photo(
        encode(pixels, quality=shot.quality or 98),
        scene.sheet.page.phrases,
        np.dstack([scene.origins, *_contrasts(scene), scene.objects])[1::3, 1::3].copy(),
        scene.scale * min(1, resizing),
        scene.type_size * resizing,
        (blur if shot.far_defocus is None else math.nan) / scene.scale,
        shot.shake / scene.scale,
        _noise(rng, shot),
    )


def _random_troubles(rng: Generator, odds: dict[str, float]) -> set[str]:
    return {pick(rng, odds) for _ in range(pick(rng, _TROUBLE_COUNTS))}


def _random_ink(rng: Generator, troubles: set[str]) -> float:
    return rng.uniform(_PALE_INK, 0.9) if "pale print" in troubles else rng.uniform(0, _PALE_INK)


def _frame_for(room: np.ndarray) -> Size:
    """The next size up on which the grid of `Photo.maps` fits exactly."""
    width, height = (np.ceil(room / (3 * STEP)).astype(int) * 3 * STEP).tolist()
    return width, height


def _random_size(rng: Generator, troubles: set[str]) -> tuple[float, float]:
    """The size of the type on the sensor, and how the photo is then resized."""
    reduction = rng.uniform(0.5, 0.9)
    if "small type" in troubles:
        size = log_uniform(rng, 6, 14)
        enlargement = rng.uniform(1.5, 4)
        return pick(rng, {(size, 1): 4, (size / reduction, reduction): 5, (size, enlargement): 1})
    usual, large = log_uniform(rng, 15, 38), rng.uniform(38, 60)
    reduced = log_uniform(rng, 13, 24) / reduction, reduction
    return pick(rng, {(usual, 1): 12, (large, 1): 1, reduced: 5})


def _random_scene(rng: Generator, sheet: sheets.Sheet, size: float, troubles: set[str]) -> Scene:
    scale = size / max(size, _FINEST_TYPE)
    fill = pick(rng, {rng.uniform(0.8, 0.97): 3, rng.uniform(0.97, 1.06): 1})
    room = np.multiply(sheet.size, scale / fill) * (rng.uniform(1, 1.2), 1)
    frame = _frame_for(room)
    turn = pick(rng, {rng.normal(0, 2.5): 5, rng.normal(0, 12): 1})
    tilt = tuple(rng.normal(0, pick(rng, {3: 1, 10: 1}), 2))
    corners = corners_in_view(sheet.size, frame, fill=fill, turn=turn, tilt=tilt)
    roughness = pick(rng, {0: 4, rng.uniform(0.003, 0.02): 1})
    if "creases" in troubles:
        roughness = log_uniform(rng, 0.02, 0.15)
    relief = random_relief(
        rng,
        sheet.size,
        curl=pick(rng, {rng.uniform(0, 0.015): 3, log_uniform(rng, 0.015, 0.1): 2}),
        folds=pick(rng, {0: 6, 1: 1, 2: 1, 5: 1}),
        roughness=roughness,
    )
    scene = scenes.staged(sheet, scenes.random_desk(rng, frame), corners, relief)
    if rng.random() < 0.04:
        scenes.cover(rng, scene, on_text=rng.random() < 0.5)
    return scene


def _random_page(
    rng: Generator, layout: str, type_size: float, is_foreign: bool, troubles: set[str]
) -> Page:
    longest = min(_LONGEST_SHEET, round(type_size * rng.uniform(*_LAYOUTS[layout][1:])))
    ink = _random_ink(rng, troubles)
    while True:
        page = random_page(
            rng, longest, any_script=is_foreign, type_size=type_size, layouts={layout: 1}, ink=ink
        )
        wanted = [each for each in page.phrases if (each.style.face in OTHER_SCRIPTS) == is_foreign]
        if sum(len(each.text) for each in wanted) >= _FEWEST_CHARACTERS or layout == "stationery":
            break
    if "worn print" in troubles or (layout == "receipt" and rng.random() < 0.2):
        wear(rng, page, type_size)
    return page


def _random_sheet(rng: Generator, page: Page, troubles: set[str]) -> sheets.Sheet:
    if rng.random() < 0.02:
        return sheets.plain_sheet(negative(page))
    sheet = sheets.plain_sheet(page)
    sheets.add_marks(rng, sheet, leaving_out=_HARMFUL_MARKS)
    if not page.phrases:
        sheets.show_through(rng, sheet)
    if "marks" in troubles:
        pick(rng, _HARMFUL_MARKS)(rng, sheet)
    return sheet


def _random_shot(rng: Generator, size: float, troubles: set[str]) -> Shot:
    shot = replace(shots.random_phone(rng), exposure=rng.uniform(0.35, 1.3))
    if rng.random() < 0.06:
        shot = shots.scanner(rng)
    if "dark" in troubles:
        shot = replace(shot, exposure=log_uniform(rng, 0.004, 0.2))
    if "noise" in troubles:
        shot = replace(shot, noise=log_uniform(rng, 5, 25))
    if "shadow" in troubles or rng.random() < 0.1:
        shot = replace(shot, shadow=shots.random_shadow(rng))
    if "glare" in troubles:
        shot = replace(shot, glare=shots.random_glare(rng))
    if "blur" in troubles and rng.random() < 0.25:  # a cheap lens, or software that smooths
        return replace(shot, softness=size * rng.uniform(0.04, 0.14))
    shot = shots.blurred(rng, shot, size, sharp="blur" not in troubles)
    if rng.random() < 0.15 and shot.defocus > 0.12 * size:
        near, angle = shot.defocus * rng.uniform(0, 0.4), rng.uniform(0, 360)
        shot = replace(shot, defocus=near, far_defocus=1.3 * shot.defocus, far_angle=angle)
    return shot


def _contrasts(scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """Of the print and of the marks over it, within two letters, as shares of the light."""
    window = np.ones((int(2.5 * scene.sheet.type_size),) * 2, np.uint8)
    grey = to_grey(scene.sheet.pixels)
    marks = cv2.convertScaleAbs(scene.sheet.overprint, alpha=255)
    darkest, lightest = scene.seen(cv2.erode(grey, window)), scene.seen(cv2.dilate(grey, window))
    marks = scene.seen(cv2.morphologyEx(marks, cv2.MORPH_GRADIENT, window))
    return 1 - darkest / (lightest + 1), marks / 255


def _noise(rng: Generator, shot: Shot) -> float:
    even = replace(shot, falloff=0, shadow=None, glare=None, defocus=0, far_defocus=None, shake=0)
    return float(photograph(np.full((64, 64), 200, np.uint8), even, rng).std())
