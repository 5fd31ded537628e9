"""Whole photos of pages on desks, with exact maps of their text, glare and shadow."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docinspect.engine.captures.legibility.text_map import CELL, MAPS
from docinspect.engine.io.images import Grey
from docinspect.samples.camera import (
    GAMMA,
    Shot,
    corners_in_view,
    lay,
    perspective,
    photograph,
)
from tools.training.captures import shots
from tools.training.captures.pages import Page, random_page
from tools.training.pictures import (
    Size,
    clouds,
    log_uniform,
    pick,
    random_picture,
    texture,
    to_bytes,
)

VIEW = 448, 448

_HIDDEN_BELOW = 0.45  # of its contrast, under glare


@dataclass(frozen=True)
class Scene:
    pixels: Grey
    sizes: np.ndarray
    """The size of the type at each pixel of a word; 0 where there is no text."""

    @property
    def usual_size(self) -> float:
        sizes = self.sizes[::3, ::3]
        return float(np.quantile(sizes[sizes > 0], 0.4)) if sizes.any() else 8


@dataclass(frozen=True)
class View:
    """A photo as reduced for the text finder, and the `text_map.MAPS` that it should draw."""

    photo: Grey
    maps: np.ndarray


def staged(page: Page, desk: Grey, corners: np.ndarray) -> Scene:
    matrix = perspective(page.pixels.shape[::-1], corners)
    sizes = cv2.warpPerspective(page.sizes, matrix, desk.shape[::-1], flags=cv2.INTER_NEAREST)
    scale = math.sqrt(cv2.contourArea(corners) / page.pixels.size)
    return Scene(lay(page.pixels, desk, corners), sizes * scale)


def hidden_by_glare(scene: Scene, shot: Shot, page: Page) -> np.ndarray:
    """By cell, from 0 to 1: how far glare washes out text, or the gaps between its lines."""
    text = _by_cell(scene.sizes > 0)
    if not shot.glare:
        return np.zeros_like(text)
    veil = shot.glare.strength * shot.glare.cover(text.shape[::-1])
    lit = shot.exposure * (1 - shot.falloff / 2) * (np.array([page.paper, page.ink]) / 255) ** GAMMA
    clear, veiled = (
        np.ptp(np.minimum(1, lit[:, None, None] + extra) ** (1 / GAMMA), axis=0)
        for extra in (0, veil)
    )
    washed = np.clip((_HIDDEN_BELOW - veiled / (clear + 1e-6)) * 5 + 0.5, 0, 1)
    return washed * (cv2.blur(text, (3, 3)) > 0.12)


def random_view(rng: np.random.Generator) -> View:
    length = pick(rng, {log_uniform(rng, 330, 800): 14, rng.uniform(200, 330): 1})
    page = random_page(rng, round(1.4 * length))
    if rng.random() < 0.07:
        page = replace(page, pixels=~page.pixels, paper=255 - page.paper, ink=255 - page.ink)
    if rng.random() < 0.4:
        _crumple(rng, page)
    size = page.pixels.shape[::-1]
    turn = 90 * rng.integers(4) + pick(rng, {0: 1, rng.normal(0, 4): 6, rng.uniform(-45, 45): 1})
    corners = corners_in_view(
        size,
        VIEW,
        fill=length / VIEW[0],
        turn=turn,
        tilt=tuple(rng.normal(0, pick(rng, {0: 1, 9: 4}), 2)),
        centre=tuple(rng.uniform(0.38, 0.62, 2)),
    )
    desk = (texture if rng.random() < 0.5 else random_picture)(rng, VIEW)
    scene = staged(page, desk, corners)
    if rng.random() < 0.12:
        scene = Scene(random_picture(rng, VIEW), np.zeros_like(scene.sizes))
    shot = _random_shot(rng, scene.usual_size)
    cover = _by_cell(scene.sizes > 0)
    shadow = shot.shadow and max(0, shot.shadow.strength) * shot.shadow.cover(cover.shape[::-1])
    maps = np.broadcast_arrays(
        np.minimum(1, 2 * cover),
        _by_cell(np.log(np.maximum(1, scene.sizes))) / np.maximum(cover, 1e-3),
        math.sin(math.radians(turn)) ** 2,
        hidden_by_glare(scene, shot, page),
        0 if shadow is None else shadow,
    )
    return View(photograph(scene.pixels, shot, rng), np.array(maps, np.float16))


def textless_view(photo: Grey) -> View:
    return View(photo, np.zeros((len(MAPS), *_by_cell(photo).shape), np.float16))


def _random_shot(rng: np.random.Generator, size: float) -> Shot:
    """As a photo looks once reduced, which averages most of its noise away."""
    shot = shots.scanner(rng) if rng.random() < 0.12 else shots.random_phone(rng)
    shot = replace(
        shots.blurred(rng, shot, min(size, 20), sharp=0.5),
        exposure=pick(rng, {shot.exposure: 12, log_uniform(rng, 0.002, 0.2): 1}),
        falloff=shot.falloff * rng.uniform(1, 1.6),
        softness=pick(rng, {0: 2, 0.5: 1}),
        noise=shot.noise * pick(rng, {0.3: 8, 1: 2, 3: 1}),
        sharpening=shot.sharpening / 3,
        quality=pick(rng, {None: 4, shot.quality: 1}),
    )
    if rng.random() < 0.08:
        blur = min(size, 14) * log_uniform(rng, 0.4, 2.2)
        disc = rng.random() < 0.6
        shot = replace(shot, defocus=blur) if disc else replace(shot, softness=blur / 2)
    shadow = shots.random_shadow(rng)
    mild = replace(shadow, strength=rng.uniform(0.1, 0.55))
    spotlight = replace(shots.random_glare(rng), strength=-rng.uniform(0.2, 1), softness=1.5)
    glare = shots.random_glare(rng)
    sheen = replace(glare, strength=log_uniform(rng, 0.05, 0.6) * shot.exposure)
    return replace(
        shot,
        shadow=pick(rng, {None: 12, shadow: 4, mild: 2, spotlight: 2}),
        glare=pick(rng, {None: 12, glare: 5, sheen: 3}),
    )


def _crumple(rng: np.random.Generator, page: Page) -> None:
    size: Size = page.pixels.shape[1], page.pixels.shape[0]
    longest = max(size)
    bend = longest * rng.uniform(0, 0.008)
    x = np.arange(size[0], dtype=np.float32) + bend * clouds(rng, size, longest / 2)
    y = np.arange(size[1], dtype=np.float32)[:, None] + bend * clouds(rng, size, longest / 4)
    folds = clouds(rng, size, longest * log_uniform(rng, 0.04, 0.5), pick(rng, {1: 1, 4: 1}))
    slopes = np.tanh(folds * log_uniform(rng, 1, 30)) * np.exp(-np.abs(folds))
    shading = 0.95 + log_uniform(rng, 0.01, 0.12) * slopes * clouds(rng, size, longest / 8)
    bent = cv2.remap(page.pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    page.pixels = to_bytes(bent * shading)
    page.sizes = cv2.remap(page.sizes, x, y, cv2.INTER_NEAREST)


def _by_cell(values: np.ndarray) -> np.ndarray:
    scale = 1 / CELL
    return cv2.resize(values.astype(np.float32), None, None, scale, scale, cv2.INTER_AREA)
