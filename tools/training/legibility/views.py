"""What the text finder learns from: small views of flattened pages, with exact maps."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.captures.legibility.text_map import CELL, MAPS
from docinspect.engine.io.images import Pixels
from docinspect.samples.camera import Shot, corners_in_view, photograph
from tools.training.captures import scenes, sheets, shots
from tools.training.captures.decoys import textless_photo
from tools.training.captures.pages import PRINTED, negative, random_page, wear
from tools.training.captures.relief import Relief, random_relief
from tools.training.captures.scenes import Scene
from tools.training.pictures import log_uniform, pick

VIEW = 384, 384
ROUGHEST = 0.15
"""The `Relief.roughness` at which the map of creases reaches 1."""


@dataclass(frozen=True)
class View:
    """A small RGB picture, and the `text_map.MAPS` that the text finder should draw of it."""

    photo: Pixels
    maps: np.ndarray


def random_view(rng: Generator) -> View:
    length = pick(rng, {log_uniform(rng, 480, 800): 12, rng.uniform(250, 480): 2})
    sheet = _random_sheet(rng, round(1.25 * length))
    relief = _left_by_flattening(rng, sheet.size)
    flattened = rng.random() < 0.8
    turn = rng.normal(0, 0.7 if flattened else 5) + pick(rng, {0: 30, 180: 2, 90: 1})
    overhang = np.maximum(0, np.divide(sheet.size, 1.25 * VIEW[0]) - 0.9) / 2
    corners = corners_in_view(
        sheet.size,
        VIEW,
        fill=length / VIEW[0],
        turn=turn,
        tilt=tuple(rng.normal(0, 2 if flattened else 9, 2)),
        centre=tuple(0.5 + rng.uniform(-1, 1, 2) * overhang),
    )
    scene = scenes.staged(sheet, scenes.random_desk(rng, VIEW), corners, relief)
    if rng.random() < 0.33:
        scenes.cover(rng, scene, on_text=rng.random() < 0.6)
    shot = _random_shot(rng, scene.type_size)
    if sheet.page.ink > 0.55 * sheet.page.paper > 60:  # pale print must stay visible to be learnt
        shot = replace(shot, exposure=rng.uniform(0.3, 1), noise=min(shot.noise, 1.5))
    scenes.tint(rng, scene, shot)
    return View(photograph(scene.pixels, shot, rng), _maps(scene, shot, relief))


def textless_view(rng: Generator) -> View:
    grey = cv2.resize(textless_photo(rng), VIEW)
    hues = scenes.random_desk(rng, VIEW).astype(np.float32) + 20
    photo = cv2.convertScaleAbs(grey[..., None] * hues / hues.max(axis=2, keepdims=True))
    maps = np.zeros((len(MAPS), VIEW[1] // CELL, VIEW[0] // CELL), np.float16)
    return View(photo, maps)


def _random_sheet(rng: Generator, longest: int) -> sheets.Sheet:
    page = random_page(rng, longest, layouts=PRINTED | {"manuscript": 1, "stationery": 1.6})
    if rng.random() < 0.15 and page.phrases:
        wear(rng, page, page.phrases[-1].style.size)
    if rng.random() < 0.04:
        return sheets.plain_sheet(negative(page))
    sheet = sheets.plain_sheet(page)
    sheets.add_marks(rng, sheet)
    if not page.phrases and rng.random() < 0.6:
        sheets.show_through(rng, sheet)
    if page.ink < 0.6 * page.paper and rng.random() < 0.36:
        sheets.damage(rng, sheet)
    return sheet


def _left_by_flattening(rng: Generator, size: tuple[int, int]) -> Relief:
    """Flattening takes out most of the bends, but none of the shading and few of the creases."""
    roughness = pick(rng, {0: 6, rng.uniform(0.003, 0.04): 2, rng.uniform(0.04, ROUGHEST): 1.5})
    folds = pick(rng, {0: 5, 1: 1, 2: 1, 5: 1})
    curl = log_uniform(rng, 0.003, 0.05)
    return random_relief(rng, size, curl=curl, folds=folds, roughness=roughness)


def _maps(scene: Scene, shot: Shot, relief: Relief) -> np.ndarray:
    words, sizes = scene.words(), scene.seen(scene.sheet.page.sizes) * scene.scale
    grid = words.shape[::-1]
    visible = 1 - scene.objects
    among_words = np.minimum(1, 4 * cv2.blur(words, (3, 3)))
    shadow = max(0, shot.shadow.strength) * shot.shadow.cover(grid) if shot.shadow else 0 * words
    maps = [
        np.minimum(1, 2 * _by_cell(words * visible)),
        _by_cell(np.log(np.maximum(1, sizes))) / np.maximum(_by_cell(sizes > 0), 1e-3),
        np.full(np.floor_divide(words.shape, 2), relief.roughness / ROUGHEST),
        _by_cell(scenes.hidden_by_glare(scene, shot) * visible),
        _by_cell(shadow),
        _by_cell(scene.objects),
        _by_cell(scene.objects * among_words),
        _by_cell(scene.seen(scene.sheet.damaged) * among_words * visible),
    ]
    maps[0] *= maps[1] > 0  # a cell that only grazes a word has no size to learn
    return np.array(maps, np.float16)


def _random_shot(rng: Generator, size: float) -> Shot:
    """As a photo looks once reduced, which averages most of its noise away."""
    shot = shots.scanner(rng) if rng.random() < 0.12 else shots.random_phone(rng)
    shot = replace(
        shots.blurred(rng, shot, min(size, 20), sharp=0.65),
        exposure=pick(rng, {shot.exposure: 12, log_uniform(rng, 0.002, 0.2): 1, 1.6: 0.7}),
        falloff=shot.falloff * rng.uniform(1, 1.6),
        softness=pick(rng, {0: 2, 0.5: 1}),
        noise=shot.noise * pick(rng, {0.3: 8, 1: 2, 3: 1}),
        sharpening=shot.sharpening / 3,
        quality=pick(rng, {None: 4, shot.quality: 1}),
    )
    if rng.random() < 0.06:
        blur = min(size, 14) * log_uniform(rng, 0.4, 2.2)
        disc = rng.random() < 0.6
        shot = replace(shot, defocus=blur) if disc else replace(shot, softness=blur / 2)
    shadow = shots.random_shadow(rng)
    fingerlike = replace(shadow, radii=(rng.uniform(0.2, 0.6), rng.uniform(0.05, 0.15)))
    mild = replace(shadow, strength=rng.uniform(0.1, 0.55))
    spotlight = replace(shots.random_glare(rng), strength=-rng.uniform(0.2, 1), softness=1.5)
    glare = shots.random_glare(rng)
    sheen = replace(glare, strength=log_uniform(rng, 0.05, 0.6) * shot.exposure)
    if rng.random() < 0.12:
        sunbeam = shots.random_sunbeam(rng)
        return replace(shot, shadow=sunbeam, exposure=shot.exposure / (1 - sunbeam.strength))
    return replace(
        shot,
        shadow=pick(rng, {None: 12, shadow: 3, fingerlike: 1.5, mild: 2, spotlight: 2}),
        glare=pick(rng, {None: 20, glare: 5, sheen: 3}),
    )


def _by_cell(values: np.ndarray) -> np.ndarray:
    scale = scenes.STEP / CELL
    return cv2.resize(values.astype(np.float32), None, None, scale, scale, cv2.INTER_AREA)
