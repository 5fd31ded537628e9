"""Sheets bent, folded and crumpled on a desk, with the exact direction of their lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tools.training.captures.objects import place_object
from tools.training.outline.materials import surface
from tools.training.pictures import clouds, log_uniform, pick, texture, to_bytes
from tools.training.preparation.sheets import Sheet, colour_picture, random_colour

SIDE = 320

_GRID = SIDE // 2  # the shape of a sheet is worked out at half the resolution
_POINTS = np.indices((_GRID, _GRID), np.float32)[::-1] * 2 + 0.5 - SIDE / 2


@dataclass
class Scene:
    rgb: np.ndarray
    """In float32, from 0 to 255."""
    maps: np.ndarray
    """At half the resolution, the planes of `Sheet.maps` and a fourth with the number of
    the sheet that is seen there, or 0."""
    directions: np.ndarray
    """At half the resolution, in radians: the angle of the lines, and of the margins less 90°."""


@dataclass(frozen=True)
class Pose:
    scale: float
    """Pixels of the scene for each pixel of the sheet."""
    turn: float
    """In radians."""
    tilt: float
    """How strong the perspective is: 0 for none, 0.3 for a steep view."""
    bend: float
    """How much a sheet's relief shifts its print: 0 for not at all, 1 for a steep view."""
    shear: float = 0
    """How far the margins lean against the lines, in radians."""


def staged(rng: np.random.Generator, sheets: Sequence[Sheet], pose: Pose) -> Scene:
    """The first sheet in this pose, sometimes with the second beside it, unevenly lit."""
    scene = Scene(
        _desk(rng), np.zeros((_GRID, _GRID, 4), np.float32), np.zeros((_GRID, _GRID, 2), np.float32)
    )
    paper = random_colour(rng, 0.8, 0.97) / 255 if rng.random() < 0.2 else rng.uniform(0.8, 0.97)
    extent = np.array(sheets[0].rgb.shape[1::-1]) * pose.scale
    centre = rng.uniform(-1, 1, 2) * (np.abs(extent - SIDE) / 2 + 12)
    if rng.random() < 0.15:
        heading = pose.turn + rng.choice([0, np.pi])
        widths = extent[0] + sheets[1].rgb.shape[1] * pose.scale
        beside = np.array([np.cos(heading), np.sin(heading)]) * widths * rng.uniform(0.5, 0.62)
        other = replace(pose, turn=pose.turn + rng.normal(0, 0.12))
        _lay(rng, scene, sheets[1], other, centre + 0.65 * beside, paper)
        centre -= 0.35 * beside
    _lay(rng, scene, sheets[0], pose, centre, paper)
    if rng.random() < 0.12:
        _add_object(rng, scene, float(extent.max()))
    scene.rgb *= cv2.resize(_light(rng), (SIDE, SIDE))
    scene.rgb *= 255 * rng.uniform(0.6, 1.05) / max(30, np.quantile(scene.rgb[::8, ::8], 0.97))
    return scene


def _add_object(rng: np.random.Generator, scene: Scene, page_length: float) -> None:
    """A finger or a pen. On the paper it hides the print, and is itself no shadow."""
    rgb = to_bytes(scene.rgb)
    is_hidden = place_object(rng, rgb, rng.uniform(0, SIDE, 2), page_length)[::2, ::2]
    scene.rgb = rgb.astype(np.float32)
    scene.maps[is_hidden, :3] = 0, 0, 1
    scene.maps[..., 2] *= scene.maps[..., 3] > 0


def _desk(rng: np.random.Generator) -> np.ndarray:
    size = SIDE, SIDE
    kind = pick(rng, {"plain": 2, "patterned": 5, "cluttered": 1.5, "cloth": 2})
    if kind == "patterned":
        turn = cv2.getRotationMatrix2D(
            (SIDE / 2, SIDE / 2), rng.uniform(0, 180), rng.uniform(0.8, 2)
        )
        grain = cv2.warpAffine(surface(rng), turn, size, borderMode=cv2.BORDER_REFLECT)
        return np.minimum(255, grain[..., None] * np.float32(random_colour(rng, 0.05, 0.8) + 5))
    if kind == "cluttered":
        return colour_picture(rng, size) * np.float32(rng.uniform(0.3, 0.9))
    if kind == "cloth":  # as white and as creased as the sheet
        shade = _shading(rng, _crumples(rng, *_POINTS / SIDE) * SIDE)
        return cv2.merge([cv2.resize(shade * rng.uniform(170, 240), size)] * 3)
    return texture(rng, size)[..., None] * rng.uniform(0.6, 1, 3).astype(np.float32)


def _lay(
    rng: np.random.Generator,
    scene: Scene,
    sheet: Sheet,
    pose: Pose,
    centre: np.ndarray,
    paper: np.ndarray | float,
) -> None:
    size = (np.array(sheet.rgb.shape[1::-1]) * pose.scale).round().astype(int).tolist()
    longest = max(size)
    x, y = (_POINTS - centre[:, None, None].astype(np.float32)) / longest
    cos, sin = float(np.cos(pose.turn)), float(np.sin(pose.turn))
    tilt_x, tilt_y = (rng.normal(0, 1, 2).clip(-1.6, 1.6) * pose.tilt).tolist()
    depth = np.maximum(0.3, 1 + tilt_x * x + tilt_y * y)
    u, v = (cos * x + sin * y) / depth, (cos * y - sin * x) / depth
    relief = _relief(rng, u, v, size[0] / longest)
    view_u, view_v = (rng.normal(0, 0.3, 2).clip(-0.55, 0.55)).tolist()
    u, v = (
        (u + pose.shear * v + pose.bend * relief * (view_u - 0.7 * u.clip(-0.6, 0.6))) * longest,
        (v + pose.bend * relief * (view_v - 0.7 * v.clip(-0.6, 0.6))) * longest,
    )
    places = cv2.merge([u + size[0] / 2, v + size[1] / 2])
    method = cv2.INTER_AREA if pose.scale < 1 else cv2.INTER_LINEAR
    printed = cv2.cvtColor(cv2.resize(sheet.rgb, size, interpolation=method), cv2.COLOR_RGB2RGBA)
    printed[[0, -1], :, 3] = printed[:, [0, -1], 3] = 0
    fine_places = cv2.resize(places, (SIDE, SIDE))
    seen = cv2.remap(printed, fine_places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    cover = seen[..., 3] / np.float32(255)
    shade = _shading(rng, relief * longest)[..., None] * np.float32(np.ones(3) * paper)
    lit = seen[..., :3] * cv2.resize(shade, (SIDE, SIDE))
    cast = cv2.blur(np.roll(cover, rng.integers(-3, 4, 2), (0, 1)), (int(rng.integers(2, 9)),) * 2)
    scene.rgb = cv2.blendLinear(lit, scene.rgb, cover, 1 - cover)
    scene.rgb *= (1 - log_uniform(rng, 0.05, 0.6) * cast * (1 - cover))[..., None]

    on_sheet = cover[::2, ::2] > 0.5
    maps = cv2.remap(sheet.maps, places / pose.scale, None, cv2.INTER_NEAREST)
    maps = np.dstack([maps * np.float32([pose.scale, 1 / 255, 1 / 255]), on_sheet])
    maps[..., 3] += scene.maps[..., 3].max()
    (u_y, u_x), (v_y, v_x) = np.gradient(u), np.gradient(v)
    directions = np.dstack([np.arctan2(-v_x, v_y), np.arctan2(u_y, u_x)])
    np.copyto(scene.maps, maps, where=on_sheet[..., None])
    np.copyto(scene.directions, directions, where=on_sheet[..., None])


def _relief(rng: np.random.Generator, u: np.ndarray, v: np.ndarray, width: float) -> np.ndarray:
    """The height of the sheet above the desk. All lengths are in sheet lengths."""
    height = np.zeros_like(u)
    is_curled, has_gutter, is_folded, is_crumpled = rng.random(4) < (0.45, 0.2, 0.4, 0.38)
    if is_curled:
        across = _distance(u, v, _fold_angle(rng), rng.uniform(-0.3, 0.3))
        waves = rng.uniform(2, 9)
        height += rng.normal(0, 0.35) / waves * np.cos(waves * across)
    if has_gutter:
        reach = rng.uniform(0.04, 0.2)
        from_spine = np.maximum(0, width / 2 + float(rng.choice([-1, 1])) * u)
        height -= rng.uniform(0.3, 1.2) * reach * np.exp(-from_spine / reach)
    if is_folded:
        angle, slope = _fold_angle(rng), rng.normal(0, 0.3)
        for offset in np.sort(rng.uniform(-0.4, 0.4, rng.integers(1, 6))).tolist():
            angle = angle if rng.random() < 0.6 else _fold_angle(rng)
            height += 0.15 * slope * np.tanh(np.abs(_distance(u, v, angle, offset)) / 0.15)
            slope *= -1
    if is_crumpled:
        height += _crumples(rng, u, v)
    return height


def _crumples(rng: np.random.Generator, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """Many short creases, and sometimes a net of winding ones over the whole sheet."""
    height, strength = np.zeros_like(u), log_uniform(rng, 0.12, 0.65)
    for _ in range(rng.integers(10, 40)):
        at_u, at_v = rng.uniform(-0.5, 0.5, 2).tolist()
        angle, length = rng.uniform(0, np.pi), log_uniform(rng, 0.07, 0.4)
        across = _distance(u - at_u, v - at_v, angle, 0) / (length * rng.uniform(0.15, 0.5))
        along = _distance(u - at_u, v - at_v, angle + np.pi / 2, 0) / length
        ridge = np.maximum(0, 1 - np.abs(across) - along**2)
        height += rng.normal(0, strength) * 0.3 * length * ridge * (0.5 + 0.5 * ridge)
    if rng.random() < 0.5:
        places = cv2.merge([(u + 1).astype(np.float32), (v + 1).astype(np.float32)]) * _GRID
        for spacing in (0.25, 0.15, 0.08):
            noise = clouds(rng, (2 * _GRID, 2 * _GRID), spacing * _GRID)
            waves = cv2.remap(noise, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
            height += rng.normal(0, 0.25 * strength) * spacing * np.abs(waves)
    return height


def _fold_angle(rng: np.random.Generator) -> float:
    return pick(rng, {0: 2, np.pi / 2: 3, rng.uniform(0, np.pi): 2}) + rng.normal(0, 0.04)


def _distance(u: np.ndarray, v: np.ndarray, angle: float, offset: float) -> np.ndarray:
    return u * float(np.cos(angle)) + v * float(np.sin(angle)) - offset


def _shading(rng: np.random.Generator, height: np.ndarray) -> np.ndarray:
    """How a lamp to one side lights a surface whose height is given in the scene's pixels."""
    down, across = np.gradient(height, 2)
    lamp_x, lamp_y = rng.normal(0, log_uniform(rng, 0.2, 1.2), 2).tolist()
    slope = lamp_x * across + lamp_y * down
    return 0.9 + np.where(slope > 0, 0.15 * np.tanh(3 * slope), 0.5 * np.tanh(slope))


def _light(rng: np.random.Generator) -> np.ndarray:
    """Uneven lamps, which may be coloured, and the shadows of hands and phones."""
    size = _GRID, _GRID
    light = np.exp(log_uniform(rng, 0.01, 0.2) * clouds(rng, size, _GRID))[..., None]
    hues = np.dstack([clouds(rng, size, _GRID * 2) for _ in range(3)])
    light = light * np.exp(pick(rng, {0.02: 3, 0.08: 1, 0.25: 1}) * hues)
    for _ in range(pick(rng, {0: 5, 1: 3, 2: 1})):
        if rng.random() < 0.5:
            shadow = (clouds(rng, size, rng.uniform(30, 160)) > rng.normal(0.3, 0.4)) * 255
        else:
            corners = rng.uniform(0, _GRID, 2) + rng.normal(0, 90, (rng.integers(3, 7), 2))
            shadow = cv2.fillPoly(np.zeros(size, np.uint8), [corners.astype(np.int32)], 255)
        softness = (int(log_uniform(rng, 1, 20)),) * 2
        shadow = cv2.blur(cv2.blur(shadow.astype(np.float32) / 255, softness), softness)
        loss = rng.uniform(0.15, 0.65) * (1 + rng.normal(0.05, 0.1) * np.array([1, 0, -1]))
        light *= 1 - shadow[..., None] * loss.clip(0, 0.8).astype(np.float32)
    return light
