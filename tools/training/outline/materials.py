"""What the outline network's scenes are made of: miniature sheets, and surfaces to lay them on.

The network sees a whole capture in 192 pixels, where layout counts and letter shapes do not. So
these sheets are quick sketches, rich in what could be mistaken for a page's edge: frames, tables,
banners, panels and pictures.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.pictures import log_uniform, sample_photo, smooth_noise

SIDE = 384
"""Scenes are drawn at twice the network's size."""

_PHOTOS = "astronaut brick camera cat coffee coins grass gravel immunohistochemistry rocket"
_ALPHABETS = (
    "aaabcddeeeefghiiijklmnnooopqrrsstttuvwy" + " " * 8,
    "ABCDEEFGHIIKLMNOPRSTUW0123456789.:" + " " * 9,
    "0123456789.,-" + " " * 12,
    "".join(map(chr, range(0x5B50, 0x5C50))) + " " * 20,
)


def bumps(rng: Generator, across: int, down: int) -> np.ndarray:
    return smooth_noise(rng, (SIDE, SIDE), (down, across))


def _photo(rng: Generator, size: tuple[int, int] = (SIDE, SIDE)) -> np.ndarray:
    names = _PHOTOS.split()
    photo = np.rot90(sample_photo(names[rng.integers(len(names))]), rng.integers(4))
    height, width = (np.array(photo.shape) * rng.uniform(0.25, 1)).astype(int)
    top, left = rng.integers(np.array(photo.shape) - (height, width) + 1)
    crop = cv2.resize(photo[top : top + height, left : left + width], size) / np.float32(255)
    return (1 - crop if rng.random() < 0.2 else crop) ** log_uniform(rng, 0.5, 2)


def _plain(rng: Generator) -> np.ndarray:
    return 1 + log_uniform(rng, 0.002, 0.03) * bumps(rng, 12, 12)


def _wood(rng: Generator) -> np.ndarray:
    grain = sum(bumps(rng, rng.integers(2, 14), n) * rng.random() for n in (10, 40, 110, 250))
    y, x = np.indices((SIDE, SIDE), np.float32)
    y += rng.uniform(0, 12) * bumps(rng, 4, 4)
    grain = cv2.remap(grain, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    for seam in rng.integers(SIDE, size=rng.choice([0, 0, 1, 4])):
        grain[seam : seam + 2] -= rng.uniform(-2, 5)
    return np.exp(log_uniform(rng, 0.015, 0.25) * grain)


def _stone(rng: Generator) -> np.ndarray:
    specks = sum(bumps(rng, n, n) * rng.random() ** 2 for n in (6, 16, 50, 120, 300))
    return np.exp(log_uniform(rng, 0.02, 0.35) * (np.abs(specks) if rng.random() < 0.3 else specks))


def _cloth(rng: Generator) -> np.ndarray:
    waves = np.sin(np.arange(SIDE, dtype=np.float32) * log_uniform(rng, 0.04, 1.2))
    stripes = (waves > rng.uniform(-0.95, 0.95)).astype(np.float32)
    pattern = rng.choice([np.add, np.maximum, np.multiply]).outer(stripes, stripes)
    pattern = np.tile(stripes, (SIDE, 1)) if rng.random() < 0.3 else pattern
    return _stone(rng) * np.exp(rng.normal(0, 0.5) * pattern)


def _keyboard(rng: Generator) -> np.ndarray:
    keys = np.zeros((SIDE, SIDE), np.float32)
    pitch = int(rng.integers(18, 70))
    for top in range(0, SIDE, pitch):
        for left in range(-rng.integers(pitch), SIDE, pitch):
            cv2.rectangle(keys, (left, top, pitch * 5 // 6, pitch * 5 // 6), 1, cv2.FILLED)
            cv2.circle(keys, (left + pitch // 3, top + pitch // 3), pitch // 14, 0, cv2.FILLED)
    return np.exp(rng.uniform(-2, 0.5) * keys)


_SURFACES: tuple[Callable[[Generator], np.ndarray], ...] = (
    *(_plain, _plain, _plain, _wood, _wood, _wood, _stone, _stone, _cloth, _keyboard),
    *(lambda rng: _photo(rng) + 0.05,) * 2,
)


def surface(rng: Generator) -> np.ndarray:
    """A square of texture whose mean is 1."""
    texture = _SURFACES[rng.integers(len(_SURFACES))](rng).astype(np.float32)
    return texture / texture.mean()


class _Sketch:
    """Fills a sheet by splitting it into ever smaller blocks. Each block gets views of the sheet's
    tone and of its text mask, stacked."""

    def __init__(self, rng: Generator, pitch: float, paper: float, ink: float) -> None:
        self.rng, self.pitch, self.paper, self.ink = rng, pitch, paper, ink
        self.font = cv2.FontFace(rng.choice(["sans", "sans", "italic"]))
        self.letters = list(_ALPHABETS[rng.choice(4, p=[0.5, 0.3, 0.05, 0.15])])
        self.weight = int(rng.integers(250, 600))
        self.fullness = rng.choice([1, 1, 0.8, 0.5])
        self.shares = rng.dirichlet([3, 0.6, 0.6, 0.4, 0.15, 0.6])

    def fill(self, block: np.ndarray, splits: int) -> None:
        rng = self.rng
        height, width = block.shape[1:]
        if min(height, width) < 6:
            return
        if splits > 0:
            axis = 2 if rng.random() < 0.3 * width / height else 1
            at = int(block.shape[axis] * rng.uniform(0.12, 0.88))
            first, _, second = np.split(block, [at, at + rng.integers(2, 16)], axis)
            for part in (first, second):
                self.fill(part, splits - rng.integers(1, 3))
            return
        kinds = (self.text, self.table, self.picture, self.panel, self.code, lambda block: None)
        kinds[rng.choice(len(kinds), p=self.shares)](block)

    def text(self, block: np.ndarray, ink: float | None = None) -> None:
        rng = self.rng
        height, width = block.shape[1:]
        if not block.size:
            return
        pitch = self.pitch * (rng.uniform(1.5, 4) if rng.random() < 0.12 else 1)
        size = max(3, round(pitch * rng.uniform(0.55, 0.9)))
        strokes = np.zeros((height, width), np.uint8)
        for y in np.arange(size, height, pitch).astype(int).tolist():
            if rng.random() < 0.12:
                continue
            share = 1 if rng.random() < self.fullness**2 * 0.85 else rng.uniform(0.1, 0.9)
            words = "".join(rng.choice(self.letters, int(2 * share * width / size) + 1))
            x = int((1 - share) * width * rng.choice([0, 0, 0.5, 1]))
            (end, _), _ = cv2.putText(strokes, words, (x, y), 255, self.font, size, self.weight)
            block[1, y - size : y + 2, x:end] = 1
        block[0] += ((self.ink if ink is None else ink) - block[0]) * strokes / 255

    def table(self, block: np.ndarray) -> None:
        rng = self.rng
        height, width = block.shape[1:]
        step = int(self.pitch * rng.uniform(1, 5))
        if rng.random() < 0.3:
            block[0, np.arange(height) // step % 2 == 0] *= rng.uniform(0.7, 0.95)
        if rng.random() < 0.85:
            self.text(block[:, 3:-3, 3 : rng.integers(width // 3, width) + 4])
        block[0, ::step] = self.ink
        block[0, :, rng.integers(width, size=rng.integers(7))] = self.ink
        if rng.random() < 0.7:
            self.frame(block)

    def picture(self, block: np.ndarray) -> None:
        block[0] = _photo(self.rng, (block.shape[2], block.shape[1]))

    def panel(self, block: np.ndarray) -> None:
        tone = self.rng.choice([self.rng.uniform(0.05, 1), self.paper * self.rng.uniform(0.8, 1)])
        block[0] = tone
        inset = self.rng.integers(2, 14)
        self.text(block[:, inset:-inset, inset:-inset], ink=0.1 if tone > 0.45 else 0.95)
        if self.rng.random() < 0.4:
            self.frame(block)

    def code(self, block: np.ndarray) -> None:
        height, width = block.shape[1:]
        side = min(height, width, 140)
        cells, wide = ((25, 25), side) if self.rng.random() < 0.5 else ((1, 70), width)
        bits = self.rng.integers(2, size=cells, dtype=np.uint8)
        marks = cv2.resize(bits, (wide, side), interpolation=cv2.INTER_NEAREST)
        block[0, :side, (width - wide) // 2 :][:, :wide][marks > 0] = self.ink

    def frame(self, block: np.ndarray) -> None:
        line = self.rng.choice([1, 1, 2, 3, 7])
        tone = block[0]
        tone[:line] = tone[-line:] = tone[:, :line] = tone[:, -line:] = self.ink


def sheet(rng: Generator) -> np.ndarray:
    """A page, card or receipt: uint8 (height, width, 2), its tone and where its text is."""
    is_receipt = rng.random() < 0.35
    aspect = (
        rng.uniform(0.22, 0.7) if is_receipt else rng.choice([0.7, 0.77, rng.uniform(0.6, 1.7)])
    )
    width, height = (np.array([aspect, 1]) * 448 / max(aspect, 1)).astype(int)
    paper = rng.choice([1, rng.uniform(0.6, 1), rng.uniform(0.1, 0.5)], p=[0.8, 0.15, 0.05])
    ink = paper * rng.choice([0.1, 0.3, rng.uniform(0.3, 0.85)]) if paper > 0.5 else 0.95
    pitch = width / rng.uniform(9, 26) if is_receipt else log_uniform(rng, 5.5, 17)
    sketch = _Sketch(rng, max(5, pitch), paper, ink)
    page = np.zeros((2, height, width), np.float32)
    page[0] = paper
    if is_receipt:
        sketch.shares = rng.dirichlet([8, 0.5, 0.05, 0.3, 1, 0.8])
    elif rng.random() < 0.08:
        sketch.picture(page)
    if rng.random() < 0.12:
        band = page[:, : rng.integers(15, 110)] if rng.random() < 0.7 else page[..., : width // 4]
        rng.choice([sketch.panel, sketch.picture])(band)
    left, right = (width * rng.uniform(0.02, 0.15) * rng.uniform(0.6, 1.3, 2)).astype(int) + 1
    top, bottom = (height * rng.uniform(0.02, (0.15, rng.choice([0.12, 0.12, 0.5])))).astype(int)
    body = page[:, top:-bottom, left:-right]
    if rng.random() < 0.15:  # one large figure or table, with a line or two about it
        head, foot = rng.integers(12, body.shape[1] // 3, size=2)
        sketch.text(body[:, : head - 3])
        sketch.text(body[:, 3 - foot :])
        rng.choice([sketch.picture, sketch.table, sketch.panel])(body[:, head:-foot])
    else:
        if rng.random() < 0.1:
            sketch.frame(body)
            body = body[:, 9:-9, 9:-9]
        sketch.fill(body, rng.integers(1, 5))
    return (page.transpose(1, 2, 0).clip(0, 1) * 255).astype(np.uint8, order="C")


@dataclass(frozen=True)
class Materials:
    """Made once, and shared by many scenes."""

    sheets: list[np.ndarray]
    surfaces: list[np.ndarray]

    @classmethod
    def make(cls, rng: Generator, sheets: int) -> Materials:
        return cls([sheet(rng) for _ in range(sheets)], [surface(rng) for _ in range(sheets // 4)])
