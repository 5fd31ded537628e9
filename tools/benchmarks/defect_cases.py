"""Generated photos that each have one plain fault, or none."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Grey
from docinspect.samples.camera import Shot, corners_in_view, perspective, photograph
from tools.training.captures import shots
from tools.training.captures.pages import Page, random_page
from tools.training.captures.scenes import Scene, hidden_by_glare, staged
from tools.training.pictures import log_uniform, texture

_PAGE_LENGTH = 1500
_LEAST_SIZE = 18
_GLANCE = 150, 150


@dataclass(frozen=True)
class Case:
    page: Page
    scene: Scene
    corners: np.ndarray
    shot: Shot


def photo_with(defect: str | None, rng: Generator) -> tuple[Grey, set[str]]:
    """A photo with this defect, and all the defects that it thereby has."""
    case = None
    while case is None:
        case = _sound_case(rng)
        if defect:
            case = _FAULTS[defect](rng, case)
    truth = {defect} if defect else set()
    if defect == "text-cut-off":
        truth.add("page-cut-off")
    return photograph(case.scene.pixels, case.shot, rng), truth


def _sound_case(rng: Generator) -> Case:
    while True:
        page = random_page(rng, _PAGE_LENGTH)
        legible = Scene(page.pixels, page.sizes).usual_size >= _LEAST_SIZE
        if legible and len("".join(page.lines)) > 200 and page.ink < 0.35 * page.paper:
            break
    size = page.pixels.shape[::-1]
    frame = size[0] + 300, size[1] + 300
    turn, tilt = rng.normal(0, 2), tuple(rng.normal(0, 5, 2))
    corners = corners_in_view(size, frame, fill=0.86, turn=turn, tilt=tilt)
    shot = replace(shots.random_phone(rng), noise=rng.uniform(0.6, 3))
    return Case(page, staged(page, texture(rng, frame), corners), corners, shot)


def _shot(case: Case, **settings: object) -> Case:
    return replace(case, shot=replace(case.shot, **settings))


def _out_of_focus(rng: Generator, case: Case) -> Case:
    return _shot(case, defocus=case.scene.usual_size * rng.uniform(0.22, 0.5))


def _motion_blur(rng: Generator, case: Case) -> Case:
    length = case.scene.usual_size * rng.uniform(0.5, 1.2)
    return _shot(case, shake=length, shake_angle=rng.uniform(0, 180), shake_bend=rng.normal(0, 30))


def _too_dark(rng: Generator, case: Case) -> Case:
    return _shot(case, exposure=log_uniform(rng, 0.01, 0.035), noise=rng.uniform(0.4, 0.8))


def _faint(rng: Generator, case: Case) -> Case:
    page = case.page
    kept = rng.uniform(0.08, 0.22) / (1 - page.ink / page.paper)
    faded = cv2.convertScaleAbs(page.pixels, alpha=kept, beta=page.paper * (1 - kept))
    scene = staged(replace(page, pixels=faded), case.scene.pixels, case.corners)
    return _shot(replace(case, scene=scene), exposure=min(1, case.shot.exposure))


def _noisy(rng: Generator, case: Case) -> Case:
    return _shot(case, noise=rng.uniform(14, 28), denoising=0, exposure=rng.uniform(0.2, 0.7))


def _glare(rng: Generator, case: Case) -> Case | None:
    case = _shot(case, glare=shots.random_glare(rng))
    hidden = hidden_by_glare(case.scene, case.shot, case.page) > 0.9
    on_words = cv2.resize(case.scene.sizes, hidden.shape[::-1]) > 0
    return case if hidden[on_words].mean() > 0.015 else None


def _shadow(rng: Generator, case: Case) -> Case | None:
    shadow = replace(shots.random_shadow(rng), strength=rng.uniform(0.65, 0.9))
    on_words = cv2.resize(case.scene.sizes, _GLANCE) > 0
    height, width = case.scene.sizes.shape
    shaded = cv2.resize(shadow.cover((width // 8, height // 8)), _GLANCE)[on_words].mean()
    return _shot(case, shadow=shadow, exposure=rng.uniform(0.6, 1)) if 0.15 < shaded < 0.6 else None


def _text_too_small(rng: Generator, case: Case) -> Case:
    return _shot(case, scale=rng.uniform(4.5, 7) / case.scene.usual_size)


def _page_cut_off(rng: Generator, case: Case) -> Case | None:
    """Through a margin."""
    case, reach = _turned(rng, case)
    edge, words = round(reach), int(np.argmax(case.scene.sizes.any(axis=0)))
    return _cropped(case, (edge + words) // 2) if words - edge > 30 else None


def _text_cut_off(rng: Generator, case: Case) -> Case | None:
    case, reach = _turned(rng, case)
    left = round(reach + rng.uniform(0.1, 0.35) * case.scene.sizes.shape[1])
    sizes = case.scene.sizes[:, left]
    return _cropped(case, left) if (1 / sizes[sizes > 0]).sum() > 8 else None


def _turned(rng: Generator, case: Case) -> tuple[Case, float]:
    """The scene after some quarter turns, and the column from which the left edge is all behind."""
    turns = rng.integers(4)
    pixels, sizes = (np.rot90(each, turns).copy() for each in (case.scene.pixels, case.scene.sizes))
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * pixels.shape[::-1]
    turning = perspective(case.scene.pixels.shape[::-1], np.roll(frame, turns, axis=0))
    columns = np.sort(cv2.perspectiveTransform(case.corners[None], turning)[0, :, 0])
    return replace(case, scene=Scene(pixels, sizes)), float(columns[1])


def _cropped(case: Case, left: int) -> Case:
    return replace(case, scene=Scene(case.scene.pixels[:, left:], case.scene.sizes[:, left:]))


_FAULTS: dict[str, Callable[[Generator, Case], Case | None]] = {
    "out-of-focus": _out_of_focus,
    "motion-blur": _motion_blur,
    "too-dark": _too_dark,
    "faint": _faint,
    "noisy": _noisy,
    "glare": _glare,
    "shadow": _shadow,
    "text-too-small": _text_too_small,
    "page-cut-off": _page_cut_off,
    "text-cut-off": _text_cut_off,
}
