"""A sheet on a desk, bent and partly covered, with exact maps of what lies where."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Pixels
from docinspect.samples.camera import GAMMA, Shot, perspective
from tools.training.captures.objects import place_object
from tools.training.captures.relief import Relief
from tools.training.captures.sheets import Sheet, random_colour
from tools.training.pictures import Size, clouds, pick, random_picture, texture, to_bytes

STEP = 4  # pixels of the scene from one point of its maps to the next

_HIDDEN_BELOW = 0.45  # the share of its contrast that print keeps under glare


@dataclass
class Scene:
    sheet: Sheet
    pixels: Pixels
    """RGB. Its sides are multiples of `STEP`."""
    origins: np.ndarray
    """For every `STEP`th pixel, the (x, y) of the sheet that is seen there."""
    scale: float
    """Pixels of the scene to one of the sheet."""
    objects: np.ndarray
    """For every `STEP`th pixel, from 0 to 1: whether something lies there."""

    @property
    def type_size(self) -> float:
        return self.sheet.type_size * self.scale

    def seen(self, on_sheet: np.ndarray) -> np.ndarray:
        """Carry a map of the sheet over to every `STEP`th pixel of the scene."""
        return cv2.remap(on_sheet.astype(np.float32), self.origins, None, cv2.INTER_NEAREST)

    def words(self) -> np.ndarray:
        """From 0 to 1, where words lie, be they visible or not."""
        window = (max(1, round(STEP / self.scale)),) * 2
        return self.seen(cv2.blur((self.sheet.page.sizes > 0).astype(np.float32), window))


def staged(sheet: Sheet, desk: Pixels, corners: np.ndarray, relief: Relief) -> Scene:
    """Lay a sheet on an RGB desk, with its corners at about these places."""
    frame = desk.shape[1], desk.shape[0]
    y, x = np.indices((frame[1] // STEP, frame[0] // STEP), np.float32) * STEP + (STEP - 1) / 2
    to_sheet = np.linalg.inv(perspective(sheet.size, corners))
    origins = cv2.perspectiveTransform(np.dstack([x, y]), to_sheet)
    on_grid = origins * np.float32(len(relief.shift) / sheet.size[1])
    shift = cv2.remap(relief.shift, on_grid, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    origins += shift * max(sheet.size)
    scale = math.sqrt(cv2.contourArea(corners) / math.prod(sheet.size))
    shading = cv2.resize(cv2.convertScaleAbs(relief.shading, alpha=200), sheet.size)
    shaded = cv2.multiply(sheet.pixels, cv2.merge([shading] * 3), scale=1 / 200)
    if scale < 0.8:  # remapping alone would alias
        shaded = cv2.GaussianBlur(shaded, (0, 0), 0.35 / scale)
    everywhere = cv2.resize(origins, frame)
    pixels = cv2.remap(shaded, everywhere, None, cv2.INTER_LINEAR, desk, cv2.BORDER_TRANSPARENT)
    return Scene(sheet, pixels, origins, scale, np.zeros(x.shape, np.float32))


def random_desk(rng: Generator, size: Size) -> Pixels:
    half = size[0] // 2, size[1] // 2
    grey = (texture if rng.random() < 0.65 else random_picture)(rng, half)
    hue = np.array(pick(rng, {(200, 140, 90): 2, (1, 1, 1): 2, random_colour(rng, 200): 2}))
    return cv2.resize(
        cv2.merge([cv2.convertScaleAbs(grey, alpha=a) for a in hue / hue.max()]), size
    )


def cover(rng: Generator, scene: Scene, *, on_text: bool) -> None:
    """Put a finger or an object on the text, or else near the edge of the sheet."""
    on_sheet = scene.seen(np.ones(scene.sheet.damaged.shape)).astype(np.uint8)
    inner = cv2.erode(on_sheet, np.ones((5, 5), np.uint8), borderValue=0)
    words = scene.words() > 0.5
    places = np.argwhere(words if on_text and words.any() else on_sheet > inner)
    target = rng.choice(places)[::-1] * float(STEP)
    mask = place_object(rng, scene.pixels, target, max(scene.sheet.size) * scene.scale)
    scene.objects = np.maximum(scene.objects, mask[STEP // 2 :: STEP, STEP // 2 :: STEP])


def tint(rng: Generator, scene: Scene, shot: Shot) -> None:
    """Light a scene in colour: warm or cold, unevenly, and with shadows of another hue."""
    grid = scene.objects.shape[::-1]
    strength = pick(rng, {0.025: 6, 0.09: 2.5, 0.28: 1.5})
    unevenness = clouds(rng, grid, max(grid) * rng.uniform(0.4, 1.2))[..., None]
    gains = rng.normal(0, strength, 3) + rng.normal(0, strength / 2, 3) * unevenness
    if shot.shadow:
        warmth = rng.normal(0, 0.08) * np.array([1, 0, -1])
        gains += shot.shadow.cover(grid)[..., None] * warmth
    gains = to_bytes(255 * np.exp(gains - gains.max(axis=2, keepdims=True)))
    everywhere = cv2.resize(gains, scene.pixels.shape[1::-1])
    scene.pixels = cv2.multiply(scene.pixels, everywhere, scale=1 / 255)


def hidden_by_glare(scene: Scene, shot: Shot) -> np.ndarray:
    """From 0 to 1: how far glare washes out text, or the gaps between its lines."""
    words, page = scene.words(), scene.sheet.page
    if not shot.glare:
        return np.zeros_like(words)
    veil = shot.glare.strength * shot.glare.cover(words.shape[::-1])
    lit = shot.exposure * (1 - shot.falloff / 2) * (np.array([page.paper, page.ink]) / 255) ** GAMMA
    clear, veiled = (
        np.ptp(np.minimum(1, lit[:, None, None] + extra) ** (1 / GAMMA), axis=0)
        for extra in (0, veil)
    )
    washed = np.clip((_HIDDEN_BELOW - veiled / (clear + 1e-6)) * 5 + 0.5, 0, 1)
    return washed * (cv2.blur(words, (5, 5)) > 0.12)
