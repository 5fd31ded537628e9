"""A phone's camera, simulated: from a page on a desk to the JPEG that the phone saves.

Light, glare and blur act on linear light; noise comes after them, and the phone's own processing
last. Lengths are in pixels of the sensor, angles in degrees, places in fractions of the frame.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels, decode, encode, shrink, to_grey

GAMMA = 2.2
_TO_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** GAMMA
_FIELD_SIDE = 192  # light varies slowly, so it is worked out on a small grid
_FOCUS_BANDS = 6
_FINE_HUES = 400  # pixels: a picture this small keeps its hues at full resolution


@dataclass(frozen=True)
class Patch:
    """A soft-edged ellipse of shadow or glare."""

    centre: tuple[float, float]
    radii: tuple[float, float]
    """In fractions of the frame's longer side."""
    strength: float
    """Of a shadow, the share of light that it takes; of glare, the light that it adds."""
    angle: float = 0
    softness: float = 0.3
    """The width of the edge, in radii."""
    squareness: float = 2
    """2 for an ellipse; more for the reflection of a window or a lamp's tube."""

    def cover(self, size: tuple[int, int]) -> np.ndarray:
        """How much of its strength reaches each pixel of a frame of this width and height."""
        x, y = _offsets(size, self.centre)
        cos, sin = _direction(self.angle)
        along, across = (x * cos + y * sin) / self.radii[0], (y * cos - x * sin) / self.radii[1]
        power = self.squareness
        distance = (np.abs(along) ** power + np.abs(across) ** power) ** (1 / power)
        return 0.5 - 0.5 * np.tanh(2 * (distance - 1) / self.softness)


@dataclass(frozen=True)
class Shot:
    """How a photo is taken. The defaults make a good one."""

    exposure: float = 0.8
    falloff: float = 0.15
    """The share of the light that is lost from one side of the frame to the other."""
    shadow: Patch | None = None
    glare: Patch | None = None
    softness: float = 0.5
    """The Gaussian blur that even a focused lens has."""
    defocus: float = 0
    """The radius of the lens's disc."""
    far_defocus: float | None = None
    """The radius at the far side, where the phone is tilted and focus falls off."""
    far_angle: float = 270
    shake: float = 0
    """The length of the path that the hand moved along."""
    shake_angle: float = 0
    shake_bend: float = 0
    """How far that path turns from end to end."""
    shake_pauses: tuple[float, ...] = (1,)
    """How long the hand lingers at even steps along it. Two long pauses make a double image."""
    highlights: float = 1
    """The power of the light that a blur averages. Under 1, as in a camera that compresses its
    highlights, blur makes dark strokes bolder."""
    noise: float = 2
    """The deviation of the grain in grey levels, before denoising."""
    grain: float = 0.5
    """How far demosaicing spreads the noise."""
    denoising: float = 0
    sharpening: float = 0.4
    scale: float = 1
    """What an app resizes the photo by before saving it."""
    quality: int | None = 88
    """Of the JPEG; None for a lossless file."""


def corners_in_view(
    page: tuple[int, int],
    frame: tuple[int, int],
    *,
    fill: float = 0.85,
    turn: float = 0,
    tilt: tuple[float, float] = (0, 0),
    centre: tuple[float, float] = (0.5, 0.5),
) -> np.ndarray:
    """Where a page's corners fall, clockwise from its top left. Sizes are width and height.

    At a `fill` of 1, the page just fits the frame. `tilt` is about its two axes.
    """
    flat = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * (*page, 0) / 2
    posed = flat @ cv2.Rodrigues(np.radians([*tilt, 0]))[0].T
    seen = posed[:, :2] / (1 + posed[:, 2:] / (1.3 * max(page)))
    cos, sin = _direction(turn)
    seen = seen @ np.array([[cos, sin], [-sin, cos]])
    seen -= (seen.min(axis=0) + seen.max(axis=0)) / 2
    seen *= fill * (frame / np.ptp(seen, axis=0)).min()
    return (seen + np.multiply(centre, frame)).astype(np.float32)


def perspective(page: tuple[int, int], corners: np.ndarray) -> np.ndarray:
    """The matrix that takes a page of this width and height to these corners."""
    outline = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * page
    return cv2.getPerspectiveTransform(outline.astype(np.float32), np.asarray(corners, np.float32))


def lay(page: Pixels, desk: Pixels, corners: np.ndarray) -> Pixels:
    """The scene of a page on a desk, both grey or both in colour."""
    longest_side = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).max()
    page = shrink(page, math.ceil(1.4 * longest_side))  # warping alone would alias
    matrix = perspective((page.shape[1], page.shape[0]), corners)
    frame = desk.shape[1], desk.shape[0]
    return cv2.warpPerspective(page, matrix, frame, desk.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def photograph(scene: Pixels, shot: Shot, rng: np.random.Generator) -> Pixels:
    """Take a photo of a scene, in grey or in colour as the scene is."""
    light = _lit(cv2.LUT(to_grey(scene), _TO_LINEAR), shot, rng)
    blurred = _blurred(cv2.pow(light, shot.highlights), shot)
    photo = _developed(cv2.pow(blurred.clip(0), 1 / shot.highlights), shot, rng)
    if scene.ndim == 3:
        photo = _coloured(photo, scene)
    if shot.scale != 1:
        size = [max(1, round(side * shot.scale)) for side in photo.shape[1::-1]]
        method = cv2.INTER_AREA if shot.scale < 1 else cv2.INTER_CUBIC
        photo = cv2.resize(photo, size, interpolation=method)
    return photo if shot.quality is None else decode(encode(photo, quality=shot.quality))


def _lit(light: np.ndarray, shot: Shot, rng: np.random.Generator) -> np.ndarray:
    size = light.shape[1], light.shape[0]
    reduction = min(1, _FIELD_SIDE / max(size))
    grid = math.ceil(size[0] * reduction), math.ceil(size[1] * reduction)
    lamp = shot.exposure * (1 - shot.falloff * _ramp(grid, rng.uniform(0, 360)))
    if shot.shadow:
        lamp *= 1 - shot.shadow.strength * shot.shadow.cover(grid)
    light *= cv2.resize(lamp, size)
    if shot.glare:
        light += cv2.resize(shot.glare.strength * shot.glare.cover(grid), size)
    return light


def _blurred(light: np.ndarray, shot: Shot) -> np.ndarray:
    if shot.softness:
        light = cv2.GaussianBlur(light, (0, 0), shot.softness)
    if shot.shake:
        light = cv2.filter2D(light, -1, _path(shot))
    if shot.far_defocus is None:
        return cv2.filter2D(light, -1, _disc(shot.defocus)) if shot.defocus else light
    depth = _ramp((light.shape[1], light.shape[0]), shot.far_angle) * (_FOCUS_BANDS - 1)
    blend = np.zeros_like(light)
    for band, radius in enumerate(np.linspace(shot.defocus, shot.far_defocus, _FOCUS_BANDS)):
        blend += cv2.filter2D(light, -1, _disc(radius)) * np.maximum(0, 1 - np.abs(depth - band))
    return blend


def _disc(radius: float) -> np.ndarray:
    steps = np.arange(-math.ceil(radius), math.ceil(radius) + 1, dtype=np.float32)
    disc = np.clip(radius + 0.5 - np.hypot(steps, steps[:, None]), 0, 1)
    return disc / disc.sum()


def _path(shot: Shot) -> np.ndarray:
    steps = 8 * math.ceil(shot.shake) + 8
    heading = np.radians(shot.shake_angle + shot.shake_bend * np.linspace(-0.5, 0.5, steps))
    points = np.cumsum([np.sin(heading), np.cos(heading)], axis=1) * shot.shake / steps
    points -= points.mean(axis=1, keepdims=True)
    reach = math.ceil(np.abs(points).max())
    rows, columns = np.maximum(0, 1 - np.abs(points[..., None] - np.arange(-reach, reach + 1)))
    pauses = shot.shake_pauses
    times = np.interp(np.linspace(0, len(pauses) - 1, steps), range(len(pauses)), pauses)
    return (rows.T * times @ columns / times.sum()).astype(np.float32)


def _developed(light: np.ndarray, shot: Shot, rng: np.random.Generator) -> Grey:
    tones = cv2.pow(np.clip(light, 1e-6, 1.1), 1 / GAMMA) * 255
    if shot.noise:
        grain = rng.standard_normal(tones.shape, np.float32)
        if shot.grain:
            kernel = cv2.getGaussianKernel(7, shot.grain)
            kernel = kernel / np.linalg.norm(kernel)
            grain = cv2.sepFilter2D(grain, -1, kernel, kernel).astype(np.float32, copy=False)
        tones += shot.noise * grain
    if shot.denoising:
        tones = cv2.bilateralFilter(tones, 5, shot.denoising * (2 + 2 * shot.noise), 2)
    if shot.sharpening:
        soft = cv2.GaussianBlur(tones, (0, 0), 1.3)
        tones = cv2.addWeighted(tones, 1 + shot.sharpening, soft, -shot.sharpening, 0)
    return cv2.convertScaleAbs(np.maximum(tones, 0))


def _coloured(photo: Grey, scene: Pixels) -> Pixels:
    """Give a photo the scene's hues, which JPEG would keep at low resolution anyway."""
    small = shrink(scene, max(_FINE_HUES, max(photo.shape) // 4)).astype(np.float32) + 1
    hues = cv2.convertScaleAbs(small / to_grey(small)[..., None], alpha=100)
    grey = cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB)
    return cv2.multiply(grey, cv2.resize(hues, photo.shape[::-1]), scale=1 / 100)


def _ramp(size: tuple[int, int], angle: float) -> np.ndarray:
    """From 0 at one side of a frame to 1 at the side that the angle points to."""
    x, y = _offsets(size, (0.5, 0.5))
    cos, sin = _direction(angle)
    span = (abs(cos) * size[0] + abs(sin) * size[1]) / max(size)
    return x * (cos / span) + (y * (sin / span) + 0.5)


def _offsets(size: tuple[int, int], centre: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
    x, y = (
        (np.arange(side, dtype=np.float32) + 0.5 - float(at) * side) / max(size)
        for side, at in zip(size, centre, strict=True)
    )
    return x, y[:, None]


def _direction(angle: float) -> tuple[float, float]:
    return math.cos(math.radians(angle)), math.sin(math.radians(angle))
