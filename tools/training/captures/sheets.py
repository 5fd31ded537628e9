"""A page as a sheet of paper, in colour, with what printers, scanners and use leave on it."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Pixels, to_grey
from tools.training.captures import typefaces
from tools.training.captures.damage import spoilt
from tools.training.captures.pages import Page, hand_style, random_page, random_style, set_text
from tools.training.pictures import clouds, drawing, log_uniform, pick, to_bytes


@dataclass
class Sheet:
    page: Page
    pixels: Pixels
    """RGB."""
    damaged: np.ndarray
    """From 0 to 1: where print was blurred, faded or erased past reading."""
    overprint: np.ndarray
    """The share of the light, from 0 to 1, that lines, stamps and other marks take."""
    type_size: float
    """The usual one, in pixels."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]


def plain_sheet(page: Page) -> Sheet:
    sizes = page.sizes[::3, ::3]
    type_size = np.quantile(sizes[sizes > 0], 0.4) if sizes.any() else len(page.pixels) / 60
    pixels = cv2.cvtColor(page.pixels, cv2.COLOR_GRAY2RGB)
    damaged, overprint = np.zeros((2, *page.pixels.shape), np.float32)
    return Sheet(page, pixels, damaged, overprint, float(type_size))


def add_marks(rng: Generator, sheet: Sheet, leaving_out: Container[object] = ()) -> None:
    """Give a sheet each of the `MARKS`, by its own chance."""
    for mark, chance in MARKS.items():
        if mark not in leaving_out and rng.random() < chance:
            mark(rng, sheet)


def damage(rng: Generator, sheet: Sheet) -> None:
    """Blur, fade, rub out or dissolve one part of the text, from a word to a paragraph."""
    words = cv2.findNonZero(sheet.page.sizes)
    if words is None:
        return
    centre = rng.choice(words.reshape(-1, 2)).tolist()
    sheet.pixels, damaged = spoilt(rng, sheet.pixels, centre, sheet.type_size)
    sheet.damaged = np.maximum(sheet.damaged, damaged)


def show_through(rng: Generator, sheet: Sheet) -> None:
    """The other side's print: mirrored, soft and pale."""
    width, height = sheet.size
    layouts = {"article": 3, "invoice": 1}
    back = random_page(rng, max(width, height), type_size=sheet.type_size, layouts=layouts)
    cover = (back.paper - back.pixels.astype(np.float32)) / (back.paper - back.ink)
    cover = cv2.resize(cover[:, ::-1].clip(0, 1), sheet.size)
    cover = cv2.GaussianBlur(cover, (0, 0), sheet.type_size * rng.uniform(0.035, 0.1))
    strongest = 0.25 * (1 - sheet.page.ink / sheet.page.paper) if sheet.page.phrases else 0.2
    _overprint(sheet, cover * strongest * rng.uniform(0.2, 1), (0, 0, 0))


def random_colour(rng: Generator, darkest: int = 20) -> tuple[int, ...]:
    hue = np.array([[[rng.integers(180), rng.integers(90, 256), rng.integers(darkest, 256)]]])
    return tuple(cv2.cvtColor(hue.astype(np.uint8), cv2.COLOR_HSV2RGB)[0, 0].tolist())


def _overprint(sheet: Sheet, cover: np.ndarray, colour: tuple[int, ...]) -> None:
    """Lay a transparent ink over the sheet. `cover` runs from 0 to 1."""
    passed = [cv2.convertScaleAbs(cover, alpha=tone - 255, beta=255) for tone in colour]
    sheet.pixels = cv2.multiply(sheet.pixels, cv2.merge(passed), scale=1 / 255)
    sheet.overprint += cover * (1 - to_grey(np.array([[colour]], np.uint8)).item() / 255)


def _bare(sheet: Sheet) -> np.ndarray:
    return np.zeros(sheet.damaged.shape, np.uint8)


def _coloured_print(rng: Generator, sheet: Sheet) -> None:
    """Print bands, logos and pictures in colour, and sometimes the text too."""
    page = sheet.page
    solid = cv2.blur(page.pixels, (int(sheet.type_size) + 1,) * 2) < 0.62 * page.paper
    chosen = (page.sizes == 0) | solid | (rng.random() < 0.3)
    ink = (1 - page.pixels / np.float32(page.paper)).clip(0, 1) * chosen
    first, second = random_colour(rng), random_colour(rng)
    patches = clouds(rng, sheet.size, sheet.type_size * pick(rng, {4: 1, 80: 2})) > 0
    planes = [
        to_bytes(page.pixels + ink * np.where(patches, np.float32(0.7 * a), np.float32(0.7 * b)))
        for a, b in zip(first, second, strict=True)
    ]
    sheet.pixels = np.minimum(cv2.merge(planes), max(page.paper, page.ink))


def squares(rng: Generator, sheet: Sheet) -> None:
    """Squared or ruled paper."""
    pitch, thickness = (
        sheet.type_size * rng.uniform(0.7, 2),
        sheet.type_size * rng.uniform(0.03, 0.09),
    )
    across, down = (
        np.clip(thickness - np.arange(side) % round(pitch + 2), 0, 1) for side in sheet.size
    )
    cover = np.maximum(across * (rng.random() < 0.7), down[:, None]).astype(np.float32)
    _overprint(sheet, cover * rng.uniform(0.2, 1), pick(rng, {(60, 90, 160): 2, (60, 60, 70): 1}))


def watermark(rng: Generator, sheet: Sheet) -> None:
    """A large word across the page, once or over and over."""
    face = random_style(rng, 48, any_script=False).face
    word = typefaces.drawn(face, str(rng.choice(typefaces.vocabulary(face, "capitals"))), 48)
    word = cv2.copyMakeBorder(word, 20, 20, 15, 15, cv2.BORDER_CONSTANT)
    centre = np.divide(word.shape[::-1], 2)
    scale = sheet.size[0] * rng.uniform(0.5, 1.1) / word.shape[1]
    placing = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(15, 55), scale)
    placing[:, 2] += np.divide(sheet.size, 2) - centre
    border = pick(rng, {cv2.BORDER_CONSTANT: 1, cv2.BORDER_WRAP: 1.5})
    cover = cv2.warpAffine(word, placing, sheet.size, borderMode=border) / np.float32(255)
    colour = pick(rng, {(70, 70, 70): 1, random_colour(rng, 140): 2})
    _overprint(sheet, cover * rng.uniform(0.15, 0.95), colour)


def streaks(rng: Generator, sheet: Sheet) -> None:
    """A dirty scanner's dark lines down the page."""
    cover = _bare(sheet)
    for x in rng.integers(sheet.size[0], size=rng.integers(1, 14)):
        cover[:, x : x + 1 + int(sheet.type_size * log_uniform(rng, 0.04, 0.6))] = 255
    _overprint(sheet, cover * np.float32(rng.uniform(0.4, 1) / 255), (10, 10, 10))


def dead_dots(rng: Generator, sheet: Sheet) -> None:
    """A worn thermal head's pale lines down the page."""
    for x in rng.integers(sheet.size[0], size=rng.integers(2, 30)):
        strip = sheet.pixels[:, x : x + 1 + int(sheet.type_size * rng.uniform(0, 0.12))]
        strip[:] = cv2.addWeighted(strip, 0.2, strip, 0, 0.8 * sheet.page.paper)


def screen(rng: Generator, sheet: Sheet) -> None:
    """A display's grid of pixels, and the moire that it makes in a camera."""
    x, y = (np.arange(side, dtype=np.float32) for side in sheet.size)
    pitch = max(2.1, sheet.type_size * rng.uniform(0.08, 0.2))
    grid = np.maximum(np.sin(x * 2 * np.pi / pitch), np.sin(y * 2 * np.pi / pitch)[:, None])
    phase = (x * rng.normal() + y[:, None] * rng.normal()) / sheet.type_size * rng.uniform(1, 6)
    moire = np.sin(phase + 4 * clouds(rng, sheet.size, sheet.size[0] / 2))
    cover = rng.uniform(0, 0.12) * (1 + grid) + rng.uniform(0.01, 0.07) * (1 + moire)
    _overprint(sheet, cover, pick(rng, {(0, 0, 0): 2, random_colour(rng): 1}))


def stamp(rng: Generator, sheet: Sheet) -> None:
    cover = _bare(sheet)
    centre = (rng.uniform(0.15, 0.85, 2) * sheet.size).tolist()
    sides = sheet.type_size * rng.uniform(5, 11, 2)
    thickness, angle = max(1, round(sheet.type_size / 7)), rng.uniform(0, 180)
    for share in (1, 0.7):
        cv2.ellipse(cover, (centre, (share * sides).tolist(), angle), 255, thickness, cv2.LINE_AA)
    scale = sides.min() / 130
    corner = int(centre[0] - 40 * scale), int(centre[1] + 10 * scale)
    cv2.putText(cover, "PAID", corner, cv2.FONT_HERSHEY_SIMPLEX, scale, 255, thickness)
    colour = pick(rng, {(220, 50, 60): 1, (50, 60, 190): 1})
    _overprint(sheet, cover * np.float32(rng.uniform(0.4, 1) / 255), colour)


def pen(rng: Generator, sheet: Sheet) -> None:
    """A few handwritten words or a scribble, as a signature or a note is."""
    width, height = sheet.size
    hand = hand_style(rng, sheet.type_size * rng.uniform(1.2, 2))
    box = int(width * rng.uniform(0.1, 0.6)), int(height * rng.uniform(0.05, 0.9))
    note = replace(sheet.page, pixels=_bare(sheet), paper=0, ink=255)
    if rng.random() < 0.6:
        set_text(rng, note, hand, (*box, width // 3, int(1.5 * hand.size)))
    else:
        area = note.pixels[box[1] :, box[0] :][: int(3 * hand.size), : width // 3]
        area[:] = 255 - drawing(rng, area.shape[::-1], 255)
    _overprint(sheet, note.pixels / np.float32(255), pick(rng, {(30, 40, 150): 2, (40,) * 3: 1}))


def highlighter(rng: Generator, sheet: Sheet) -> None:
    cover = _bare(sheet)
    for index in rng.permutation(len(sheet.page.phrases))[:3]:
        left, top, right, bottom = map(int, sheet.page.phrases[index].box)
        cover[top:bottom, left:right] = 1
    colour = pick(rng, {(255, 250, 80): 2, (255, 130, 210): 1, (140, 255, 140): 1})
    _overprint(sheet, cover.astype(np.float32), colour)


def colour_on_colour(rng: Generator, sheet: Sheet) -> None:
    """Ink and paper that differ in hue, and little or not at all in brightness."""
    hues = np.array([[random_colour(rng, 150), random_colour(rng, 150)]], np.uint8)
    greys = to_grey(hues)[0].astype(float)
    paper, ink = hues[0] * (greys.min() / greys)[:, None]
    page = sheet.page
    cover = ((page.paper - np.arange(256)) / (page.paper - page.ink)).clip(0, 1)[:, None]
    sheet.pixels = to_bytes(paper + cover * (ink * rng.uniform(0.8, 1) - paper))[page.pixels]


MARKS: dict[Callable[[Generator, Sheet], None], float] = {
    _coloured_print: 0.3,
    colour_on_colour: 0.03,
    show_through: 0.18,
    dead_dots: 0.04,
    squares: 0.05,
    watermark: 0.08,
    stamp: 0.06,
    pen: 0.08,
    highlighter: 0.03,
    streaks: 0.035,
    screen: 0.04,
}
"""Each mark with the share of sheets that have it."""
