"""Full-size photos of pages, scored as users' photos are: by Tesseract on the whole frame."""

from dataclasses import dataclass, replace

import numpy as np

from docinspect.engine.captures.camera import corners_in_view, photograph
from docinspect.engine.captures.ocr import ocr_accuracy
from docinspect.engine.captures.outline import Outline, outline_at, whole_frame
from docinspect.engine.images import Grey
from tools.training.captures import shots
from tools.training.captures.scenes import Scene, staged
from tools.training.pages import Page, random_page, wear
from tools.training.pictures import log_uniform, pick, texture

_CHARACTERS = range(200, 2400)  # more would only take longer to read


@dataclass(frozen=True)
class ReadPage:
    photo: Grey
    outline: Outline
    accuracy: float


def random_read_page(rng: np.random.Generator) -> ReadPage:
    length = round(log_uniform(rng, 900, 2100))
    page = random_page(rng, length, any_script=False)
    while not ((text := "\n".join(page.lines)).isascii() and len(text) in _CHARACTERS):
        page = random_page(rng, length, any_script=False)
    scene = Scene(page.pixels, page.sizes)
    if rng.random() < 0.25 and page.pixels.max() <= page.paper:
        wear(rng, page, scene.usual_size)
    scene, outline = _on_a_desk(rng, page)
    shot = shots.blurred(rng, shots.random_phone(rng), scene.usual_size, sharp=0.2)
    if not shot.shake and rng.random() < 0.3:
        near, far = shot.defocus * rng.uniform(0, 0.5), shot.defocus * rng.uniform(1.3, 2.2)
        shot = replace(shot, defocus=near, far_defocus=far, far_angle=rng.uniform(0, 360))
    photo = photograph(scene.pixels, shot, rng)
    return ReadPage(photo, outline, ocr_accuracy(photo, text))


def _on_a_desk(rng: np.random.Generator, page: Page) -> tuple[Scene, Outline]:
    height, width = page.pixels.shape
    fill = pick(rng, {1: 1, rng.uniform(0.7, 0.97): 5})
    if fill == 1:
        return Scene(page.pixels, page.sizes), whole_frame((width, height))
    frame = round(width / fill), round(height / fill * rng.uniform(1, 1.2))
    turn, tilt = rng.normal(0, 1.5), tuple(rng.normal(0, 5, 2))
    corners = corners_in_view((width, height), frame, fill=fill, turn=turn, tilt=tilt)
    desk = texture(rng, frame)
    desk = (desk + (desk.mean() - desk) * rng.uniform(0.3, 0.9)).astype(np.uint8)
    return staged(page, desk, corners), outline_at(corners, frame)
