"""Small blocks of text, photographed and then read by Tesseract: what tiles are cut from."""

import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import tesserocr
from PIL import Image

from docinspect.engine.io.images import Grey, decode, encode
from docinspect.engine.ocr import ONE_BLOCK, evenly_lit, scored_runs, share_read
from docinspect.samples.camera import GAMMA, Shot, photograph
from tools.training.captures import shots
from tools.training.captures.pages import Style, blank_page, random_style, set_text, wear
from tools.training.captures.typefaces import Face
from tools.training.pictures import clouds, log_uniform, pick, to_bytes

LANGUAGES = {"en": "eng", "ru": "rus"}

_TESSDATA = "/usr/share/tesseract-ocr/5/tessdata"
_STAND_IN = Face("LiberationSerif-Regular")
_WIDTH, _LINES, _MARGIN = 19, 4, 1.6  # in sizes of the type


@dataclass(frozen=True)
class Block:
    photo: Grey
    words: np.ndarray
    """Some places, as (x, y), that lie on a word."""
    size: float
    """Of the type, in the photo's pixels."""
    accuracy: float
    defocus: float
    """The lens's disc and any other even blur, as one radius, in sizes of the type."""
    shake: float
    """In sizes of the type."""
    true_size: float
    """The size of the type before any enlargement."""
    contrast: float
    """Between ink and paper before blur, as a share of the lighter."""
    noise: float
    """The deviation of bare paper, as a share of the lighter of ink and paper."""


@dataclass(frozen=True)
class _Setting:
    shot: Shot
    paper: int
    ink: int
    smoothing: float
    """A Gaussian blur that software applies afterwards."""
    seed: int


def random_block(rng: np.random.Generator) -> Block:
    size, scale = _random_size(rng)
    style = random_style(rng, size)
    setting = _random_setting(rng, size, scale)
    photo, words, text = _photographed(style, setting)
    if style.face.language in LANGUAGES:
        accuracy = _read(photo, text, style, setting)
    else:  # judged as Latin print would be in the same shot
        twin = replace(style, face=_STAND_IN)
        twin_photo, _, text = _photographed(twin, setting)
        accuracy = _read(twin_photo, text, twin, setting)
    return _described(photo, words, size, setting, accuracy)


def smeared_block(rng: np.random.Generator) -> Block:
    """Text blurred so far past reading that there is no need to ask Tesseract."""
    size = log_uniform(rng, 8, 30)
    setting = _random_setting(rng, size, 1)
    blur = size * log_uniform(rng, 0.45, 2.5)
    if rng.random() < 0.5:
        setting = replace(setting, shot=replace(setting.shot, defocus=blur))
    else:
        setting = replace(setting, smoothing=blur / 2)
    photo, words, _ = _photographed(random_style(rng, size), setting)
    return _described(photo, words, size, setting, accuracy=0)


def enlarged_block(rng: np.random.Generator) -> Block:
    """A tiny photo that some program has enlarged, crudely or well."""
    size, scale = rng.uniform(4, 10), rng.uniform(2.5, 7)
    style = random_style(rng, size, any_script=False)
    shot = replace(shots.random_phone(rng), softness=pick(rng, {0: 3, 0.5: 1}), sharpening=0)
    shot = replace(shot, noise=shot.noise / 3, quality=pick(rng, {None: 2, shot.quality: 1}))
    setting = _Setting(shot, 240, int(rng.integers(10, 110)), 0, int(rng.integers(2**32)))
    tiny, words, text = _photographed(style, setting)
    method = pick(rng, {cv2.INTER_LINEAR: 3, cv2.INTER_CUBIC: 2, cv2.INTER_NEAREST: 1})
    photo = cv2.resize(tiny, None, fx=scale, fy=scale, interpolation=method)
    if rng.random() < 0.6:
        photo = decode(encode(photo, quality=int(rng.integers(75, 96))))
    setting = replace(setting, shot=replace(shot, scale=scale))
    return _described(photo, words * scale, size, setting, _read(photo, text, style, setting))


def _described(
    photo: Grey, words: np.ndarray, size: float, setting: _Setting, accuracy: float
) -> Block:
    shot, scale = setting.shot, setting.shot.scale
    gain = shot.exposure ** (1 / GAMMA)
    dark, light = sorted(min(255, gain * tone) for tone in (setting.paper, setting.ink))
    margin = photo[: max(3, round(0.5 * size * scale))].astype(np.float32)
    return Block(
        photo,
        words,
        size * scale,
        accuracy,
        defocus=math.hypot(shot.defocus, 2 * setting.smoothing / scale) / size,
        shake=shot.shake / size,
        true_size=size * min(1, scale),
        contrast=1 - dark / light,
        noise=float((margin - cv2.blur(margin, (15, 15))).std()) / light,
    )


def _random_size(rng: np.random.Generator) -> tuple[float, float]:
    """The size of the type on the sensor, and how the photo is then resized."""
    small, usual, large = log_uniform(rng, 4, 13), log_uniform(rng, 12, 44), rng.uniform(40, 80)
    reduced = log_uniform(rng, 6.5, 28)
    reduction = rng.uniform(0.45, 0.9)
    enlargement = rng.uniform(1.5, 6)
    return pick(
        rng,
        {
            (usual, 1): 60,
            (small, 1): 6,
            (large, 1): 6,
            (reduced / reduction, reduction): 22,
            (small, enlargement): 6,
        },
    )


def _random_setting(rng: np.random.Generator, size: float, scale: float) -> _Setting:
    shot = shots.scanner(rng) if rng.random() < 0.1 else shots.random_phone(rng)
    shot = replace(shot, scale=scale, falloff=shot.falloff / 4)
    paper = int(rng.integers(205, 256))
    ink = int(paper * pick(rng, {rng.uniform(0, 0.4): 6, rng.uniform(0.4, 0.93): 1}))
    light = pick(rng, {"usual": 84, "dark": 6, "noisy": 6, "shadow": 4})
    if light == "dark":
        shot = replace(shot, exposure=log_uniform(rng, 0.002, 0.15))
    elif light == "noisy":
        shot = replace(shot, noise=log_uniform(rng, 5, 30))
    elif light == "shadow":
        shot = replace(shot, shadow=replace(shots.random_shadow(rng), softness=0.6))
    smoothing = 0.0
    if rng.random() < 0.08:
        smoothing = size * scale * pick(rng, {rng.uniform(0.02, 0.16): 4, rng.uniform(0.1, 0.5): 1})
    else:
        troubled = light != "usual" or size * min(1, scale) < 12 or ink > 0.5 * paper
        shot = shots.blurred(rng, shot, size, sharp=0.65 if troubled else 0.17)
    if rng.random() < 0.08:
        paper, ink = int(rng.integers(5, 100)), paper
    return _Setting(shot, paper, ink, smoothing, int(rng.integers(2**32)))


def _photographed(style: Style, setting: _Setting) -> tuple[Grey, np.ndarray, str]:
    rng = np.random.default_rng(setting.seed)
    finer = max(1, 30 / style.size)  # print has more detail than the sensor sees
    size = style.size * finer
    margin = round(_MARGIN * size)
    box = margin, margin, round(_WIDTH * size), round(((_LINES - 1) * style.leading + 1.5) * size)
    frame = box[2] + 2 * margin, box[3] + 2 * margin
    page = blank_page(frame, setting.paper, setting.ink)
    while not scored_runs("\n".join(page.lines)):
        page = blank_page(frame, setting.paper, setting.ink)
        set_text(rng, page, replace(style, size=size), box)
    if rng.random() < 0.35:
        wear(rng, page, size)
    if rng.random() < 0.12:
        rules = margin + size * (1.3 + style.leading * np.arange(_LINES))
        for y in rules[rng.random(_LINES) < 0.6].astype(int):
            page.pixels[y : y + round(size / 18), margin:-margin] = setting.ink
    if rng.random() < 0.3:
        stains = rng.uniform(0, 0.025) * clouds(rng, frame, size * log_uniform(rng, 0.1, 3))
        page.pixels = to_bytes(page.pixels * (1 + stains))
    turn = cv2.getRotationMatrix2D((frame[0] / 2, frame[1] / 2), rng.normal(0, 1.2), 1)
    scene = cv2.warpAffine(page.pixels, turn, frame, borderValue=setting.paper)
    scene = cv2.resize(scene, None, fx=1 / finer, fy=1 / finer, interpolation=cv2.INTER_AREA)
    photo = photograph(scene, setting.shot, rng)
    if setting.smoothing:
        photo = cv2.GaussianBlur(photo, (0, 0), setting.smoothing)
    words = rng.choice(cv2.findNonZero(page.sizes).reshape(-1, 2), 64) @ turn[:, :2].T + turn[:, 2]
    return photo, (words * setting.shot.scale / finer).astype(np.float32), "\n".join(page.lines)


def _read(photo: Grey, text: str, style: Style, setting: _Setting) -> float:
    reader = _tesseract(LANGUAGES[style.face.language])
    reader.SetImage(Image.fromarray(evenly_lit(~photo if setting.ink > setting.paper else photo)))
    return share_read(text, reader.GetUTF8Text())


@cache
def _tesseract(language: str) -> tesserocr.PyTessBaseAPI:
    """Starting the program anew for each block would take longer than reading it."""
    settings = {"user_defined_dpi": "300", "tessedit_do_invert": "0", "debug_file": "/dev/null"}
    return tesserocr.PyTessBaseAPI(_TESSDATA, language, ONE_BLOCK, variables=settings)
