"""Drawn photos that each have one plain defect, or none."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Pixels
from docinspect.samples.camera import Shot, corners_in_view, photograph
from tools.training.captures import scenes, sheets, shots
from tools.training.captures.pages import random_page
from tools.training.captures.relief import random_relief
from tools.training.captures.scenes import STEP, Scene
from tools.training.captures.sheets import Sheet
from tools.training.pictures import log_uniform, pick

_PAGE_LENGTH = 1200
_TYPE_SIZES = 18, 28
_MARGIN = 240  # pixels of desk, across and down
_PRINTED = {"article": 2, "invoice": 1, "receipt": 1}


@dataclass(frozen=True)
class Case:
    scene: Scene
    shot: Shot


def photo_with(defect: str | None, rng: Generator) -> tuple[Pixels, set[str]]:
    """An RGB photo with this defect, and all the defects that it thereby has."""
    case = None
    while case is None:
        case = _FAULTS[defect](rng)
    truth = {defect} if defect else set()
    if defect == "text-cut-off":
        truth.add("page-cut-off")
    scenes.tint(rng, case.scene, case.shot)
    return photograph(case.scene.pixels, case.shot, rng), truth


def _sheet(rng: Generator, layouts: dict[str, float] = _PRINTED) -> Sheet:
    """Well printed, with a fair amount of text."""
    while True:
        page = random_page(rng, _PAGE_LENGTH, type_size=rng.uniform(*_TYPE_SIZES), layouts=layouts)
        is_dotted = any(phrase.style.face.has_pins for phrase in page.phrases)
        if len("".join(page.lines)) > 200 and page.ink < 0.35 * page.paper and not is_dotted:
            return sheets.plain_sheet(page)


def _sound(rng: Generator, sheet: Sheet | None = None, roughness: float = 0) -> Case:
    """A good photo, of a sheet that may be curled or folded."""
    sheet = sheet or _sheet(rng)
    frame = tuple(((np.add(sheet.size, _MARGIN)) // STEP * STEP).tolist())
    turn, tilt = rng.normal(0, 2), tuple(rng.normal(0, 5, 2))
    corners = corners_in_view(sheet.size, frame, fill=0.85, turn=turn, tilt=tilt)
    curl, folds = rng.uniform(0, 0.04), pick(rng, {0: 4, 1: 1, 2: 1})
    relief = random_relief(rng, sheet.size, curl=curl, folds=folds, roughness=roughness)
    scene = scenes.staged(sheet, scenes.random_desk(rng, frame), corners, relief)
    shot = replace(shots.random_phone(rng), noise=rng.uniform(0.6, 3))
    return Case(scene, replace(shot, exposure=rng.uniform(0.4, 1.1)))


def _shot(case: Case, **settings: object) -> Case:
    return replace(case, shot=replace(case.shot, **settings))


def _out_of_focus(rng: Generator) -> Case:
    case = _sound(rng)
    return _shot(case, defocus=case.scene.type_size * rng.uniform(0.22, 0.5))


def _motion_blur(rng: Generator) -> Case:
    case = _sound(rng)
    length = case.scene.type_size * rng.uniform(0.5, 1.2)
    return _shot(case, shake=length, shake_angle=rng.uniform(0, 180), shake_bend=rng.normal(0, 30))


def _too_dark(rng: Generator) -> Case:
    return _shot(_sound(rng), exposure=log_uniform(rng, 0.01, 0.035), noise=rng.uniform(0.4, 0.8))


def _faint(rng: Generator) -> Case:
    sheet = _sheet(rng)
    paper = sheet.page.paper
    kept = rng.uniform(0.08, 0.22) / (1 - sheet.page.ink / paper)
    sheet.pixels = cv2.convertScaleAbs(sheet.pixels, alpha=kept, beta=paper * (1 - kept))
    return _shot(_sound(rng, sheet), exposure=rng.uniform(0.4, 1))


def _noisy(rng: Generator) -> Case:
    exposure = rng.uniform(0.2, 0.7)
    return _shot(_sound(rng), noise=rng.uniform(14, 28), denoising=0, exposure=exposure)


def _glare(rng: Generator) -> Case | None:
    case = _shot(_sound(rng), glare=shots.random_glare(rng))
    is_hidden = scenes.hidden_by_glare(case.scene, case.shot) > 0.9
    return case if is_hidden[case.scene.words() > 0.5].mean() > 0.015 else None


def _shadow(rng: Generator) -> Case | None:
    case = _sound(rng)
    shadow = replace(shots.random_shadow(rng), strength=rng.uniform(0.65, 0.9))
    on_words = case.scene.words() > 0.5
    shaded = shadow.cover(on_words.shape[::-1])[on_words].mean()
    return _shot(case, shadow=shadow, exposure=rng.uniform(0.6, 1)) if 0.15 < shaded < 0.6 else None


def _text_too_small(rng: Generator) -> Case:
    case = _sound(rng)
    return _shot(case, scale=rng.uniform(4, 6) / case.scene.type_size)


def _page_cut_off(rng: Generator) -> Case | None:
    """Through a margin."""
    case, edge = _turned(rng)
    words = int(np.argmax(case.scene.words().any(axis=0)))
    return _cropped(case, (edge + words) // 2) if (words - edge) * STEP > 30 else None


def _text_cut_off(rng: Generator) -> Case | None:
    case, edge = _turned(rng)
    words = case.scene.words()
    left = round(edge + rng.uniform(0.1, 0.35) * words.shape[1])
    return _cropped(case, left) if words[:, left].sum() * STEP > 8 * case.scene.type_size else None


def _turned(rng: Generator) -> tuple[Case, int]:
    """A case after some quarter turns, and the column of its maps past the sheet's left edge."""
    case, turns = _sound(rng), rng.integers(4)
    scene = _changed(case.scene, lambda each: np.rot90(each, turns))
    on_sheet = scene.seen(np.ones(scene.sheet.damaged.shape)).sum(axis=0)
    return replace(case, scene=scene), int(np.argmax(on_sheet > 0.85 * on_sheet.max()))


def _cropped(case: Case, left: int) -> Case:
    columns = case.scene.objects.shape[1]
    scene = _changed(case.scene, lambda each: each[:, left * each.shape[1] // columns :])
    return replace(case, scene=scene)


def _changed(scene: Scene, change: Callable[[np.ndarray], np.ndarray]) -> Scene:
    names = "pixels", "origins", "objects"
    return replace(scene, **{name: change(getattr(scene, name)).copy() for name in names})


def _covered(rng: Generator) -> Case | None:
    """At least about ten characters are hidden."""
    case = _sound(rng)
    scenes.cover(rng, case.scene, on_text=True)
    return case if 10 < _characters(case.scene, case.scene.objects) < 200 else None


def _unreadable_area(rng: Generator) -> Case | None:
    sheet = _sheet(rng)
    sheets.damage(rng, sheet)
    case = _sound(rng, sheet)
    return case if 10 < _characters(case.scene, case.scene.seen(sheet.damaged)) < 200 else None


def _characters(scene: Scene, mask: np.ndarray) -> float:
    return float((scene.words() * mask).sum()) * STEP**2 / (0.55 * scene.type_size**2)


def _several_pages(rng: Generator) -> Case:
    """Two sheets, side by side."""
    case, other = _sound(rng), _sheet(rng)
    height, width = case.scene.pixels.shape[:2]
    beside = round(height * rng.uniform(0.4, 0.8) / STEP) * STEP
    frame = width + beside, height
    desk = scenes.random_desk(rng, frame)
    for sheet, room, left in ((case.scene.sheet, width, 0), (other, beside, width)):
        fill, turn = rng.uniform(0.75, 0.92), rng.normal(0, 4)
        corners = corners_in_view(sheet.size, (room, height), fill=fill, turn=turn)
        corners[:, 0] += left
        scene = scenes.staged(sheet, desk, corners, random_relief(rng, sheet.size))
        desk = scene.pixels
    return replace(case, scene=scene)


def _marked(rng: Generator) -> Case | None:
    sheet = _sheet(rng)
    pick(rng, {sheets.squares: 1, sheets.watermark: 1})(rng, sheet)
    window = np.ones((int(2.5 * sheet.type_size),) * 2, np.uint8)
    is_marked = cv2.dilate(sheet.overprint, window)[sheet.page.sizes > 0] > 0.45
    return _sound(rng, sheet) if is_marked.mean() > 0.5 else None


def _held(rng: Generator) -> Case | None:
    """A sound photo. One in three has a finger or an object clear of the text."""
    case = _sound(rng)
    if rng.random() < 1 / 3:
        scenes.cover(rng, case.scene, on_text=False)
    return None if _characters(case.scene, cv2.dilate(case.scene.objects, None)) else case


_FAULTS: dict[str | None, Callable[[Generator], Case | None]] = {
    None: _held,
    "out-of-focus": _out_of_focus,
    "motion-blur": _motion_blur,
    "too-dark": _too_dark,
    "faint": _faint,
    "noisy": _noisy,
    "glare": _glare,
    "shadow": _shadow,
    "text-too-small": _text_too_small,
    "marked": _marked,
    "page-cut-off": _page_cut_off,
    "text-cut-off": _text_cut_off,
    "covered": _covered,
    "several-pages": _several_pages,
    "handwriting": lambda rng: _sound(rng, _sheet(rng, {"manuscript": 1})),
    "unreadable-area": _unreadable_area,
    "crumpled": lambda rng: _sound(rng, roughness=rng.uniform(0.14, 0.22)),
}
