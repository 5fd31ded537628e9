"""Flat printed sheets in colour: invoices, articles, receipts and covers, with their true maps."""

import itertools
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import skimage.data

from tools.training.captures import sheets as marks
from tools.training.captures.pages import Style, blank_page, hand_style, random_style, set_text
from tools.training.pictures import (
    Size,
    barcode,
    dashes,
    drawing,
    log_uniform,
    pick,
    random_picture,
)

_LONGEST = 720
_COLOUR_PHOTOS = ("astronaut", "cat", "coffee", "immunohistochemistry", "retina", "rocket")
_WHITE = np.full(3, 255.0)
_MARKS = {
    marks.show_through: 0.08,
    marks.squares: 0.04,
    marks.watermark: 0.04,
    marks.stamp: 0.08,
    marks.pen: 0.1,
    marks.highlighter: 0.05,
    marks.streaks: 0.03,
    marks.screen: 0.03,
}

type Rect = tuple[int, int, int, int]


@dataclass(frozen=True)
class Sheet:
    rgb: np.ndarray
    maps: np.ndarray
    """Three planes of bytes: the type size at each word, 255 on rules, and 255 on solid print."""
    type_size: float


def random_sheet(rng: np.random.Generator) -> Sheet:
    layout = pick(rng, {_invoice: 7, _article: 7, _receipt: 4, _cover: 1})
    aspect = rng.uniform(0.3, 0.7) if layout is _receipt else rng.uniform(0.65, 0.8)
    size = round(aspect * _LONGEST), _LONGEST
    if layout is not _receipt and rng.random() < 0.08:
        size = size[::-1]
    ems_across = rng.uniform(14, 30) if layout is _receipt else log_uniform(rng, 25, 80)
    style = random_style(rng, size[0] / ems_across)
    if rng.random() < 0.03:
        style = hand_style(rng, max(14, style.size))
    press = _Press(rng, size)
    layout(press, style)
    if rng.random() < 0.2:
        press.add_logo()
    return press.finished(style.size)


def colour_picture(rng: np.random.Generator, size: Size) -> np.ndarray:
    """A part of a photograph, or a grey picture given two hues."""
    if rng.random() < 0.55:
        photo = np.rot90(_colour_photo(str(rng.choice(_COLOUR_PHOTOS))), rng.integers(4))
        height, width = (np.array(photo.shape[:2]) * rng.uniform(0.3, 1)).astype(int)
        top, left = rng.integers((photo.shape[0] - height + 1, photo.shape[1] - width + 1))
        part = cv2.resize(photo[top : top + height, left : left + width], size)
        return part[..., rng.permutation(3) if rng.random() < 0.5 else np.arange(3)]
    palette = np.linspace(random_colour(rng, 0, 0.3), random_colour(rng, 0.6, 1), 256)
    return palette.astype(np.uint8)[random_picture(rng, size)]


def random_colour(rng: np.random.Generator, darkest: float, lightest: float) -> np.ndarray:
    """An RGB colour, grey one time in three. Lightness runs from 0 to 1."""
    lightness = rng.uniform(darkest, lightest)
    spread = pick(rng, {0: 1, 0.05 + 0.8 * min(lightness, 1 - lightness): 2})
    return 255 * np.clip(lightness + rng.uniform(-spread, spread, 3), 0, 1)


@cache
def _colour_photo(name: str) -> np.ndarray:
    return cv2.resize(getattr(skimage.data, name)(), (400, 400), interpolation=cv2.INTER_AREA)


class _Press:
    """Prints on one sheet, and keeps the maps of what it has printed."""

    def __init__(self, rng: np.random.Generator, size: Size) -> None:
        self.rng = rng
        self.width, self.height = size
        self.type = blank_page(size, paper=0, ink=255)  # how much ink covers each pixel
        self.ground = np.full((*size[::-1], 3), 255, np.uint8)
        self.ink = np.empty_like(self.ground)
        self.ink[:] = random_colour(rng, 0, pick(rng, {0.25: 4, 0.7: 1}))
        self.accent = random_colour(rng, 0.05, 0.92)
        self.rules = np.zeros(size[::-1], np.uint8)
        self.solid = np.zeros_like(self.rules)

    def text(self, style: Style, box: Rect) -> None:
        if min(box[2:]) > 0:
            set_text(self.rng, self.type, style, box)

    def headline(self, style: Style, box: Rect) -> int:
        """Print one large line, and return its height."""
        style = replace(style, size=style.size * log_uniform(self.rng, 1.2, 5))
        x, y, width, _ = box
        height = int(1.5 * style.size)
        self.text(style, (x, y, width, height))
        area = np.s_[y : y + height, x : x + width]
        if self.rng.random() < 0.4:
            self.ink[area] = np.minimum(self.accent, 215)
        self.solid[area] |= cv2.erode(self.type.pixels[area], np.ones((3, 3)))
        return height

    def band(self, box: Rect, colour: np.ndarray) -> None:
        x, y, width, height = box
        area = np.s_[y : y + height, x : x + width]
        self.ground[area], self.solid[area] = colour, 255
        if colour.mean() < self.rng.uniform(110, 180):
            self.ink[area] = _WHITE
        cv2.rectangle(self.rules, box, 255)

    def frame(self, box: Rect, colour: np.ndarray) -> None:
        """Draw a box, or a rule if the box is one pixel tall."""
        cv2.rectangle(self.ground, box, colour.tolist())
        cv2.rectangle(self.rules, box, 255)

    def picture(self, box: Rect) -> None:
        x, y, width, height = box
        area = np.s_[y : y + height, x : x + width]
        size = self.solid[area].shape[::-1]
        if min(size) < 8:
            return
        if self.rng.random() < 0.2:
            self.ground[area] = drawing(self.rng, size, 255)[..., None]
        else:
            self.ground[area], self.solid[area] = colour_picture(self.rng, size), 255

    def table(self, style: Style, box: Rect) -> None:
        rng = self.rng
        x, y, width, height = box
        pitch = int(style.size * rng.uniform(1.5, 3))
        edges = np.cumsum([0, *rng.uniform(1, 3, rng.integers(2, 6))])
        edges = (x + edges / edges[-1] * width).astype(int).tolist()
        rule_colour = pick(rng, {0: 1, 1: 1}) * self.accent + rng.uniform(0, 120)
        has_header, is_striped, has_rows, has_columns = rng.random(4) < (0.65, 0.2, 0.5, 0.4)
        filled_rows = rng.integers(2, 14)
        for row, top in enumerate(range(y, y + height - pitch + 1, pitch)):
            if has_header and row == 0:
                self.band((x, top, width, pitch), self.accent)
            elif is_striped and row % 2 == 0:
                self.band((x, top, width, pitch), 255 - (255 - self.accent) * 0.3)
            if has_rows:
                self.frame((x, top + pitch, width, 1), rule_colour)
            for left, right in itertools.pairwise(edges):
                if has_columns:
                    self.frame((left, top, 1, pitch), rule_colour)
                if row < filled_rows:
                    words = pick(rng, {"figures": 1, style.words: 1})
                    inset = int(pitch - 1.35 * style.size) // 2
                    cell = left + 3, top + inset, right - left - 6, int(1.5 * style.size)
                    self.text(replace(style, words=words, ragged=0.8), cell)

    def add_logo(self) -> None:
        rng = self.rng
        centre = rng.uniform(0.1, 0.9, 2) * (self.width, self.height)
        shape = centre.tolist(), rng.uniform(12, 110, 2).tolist(), 0
        cv2.ellipse(self.ground, shape, random_colour(rng, 0.05, 0.9).tolist(), -1)
        cv2.ellipse(self.solid, shape, 255, -1)

    def finished(self, type_size: float) -> Sheet:
        cover = self.type.pixels / np.float32(255)
        rgb = cv2.blendLinear(self.ink, self.ground, cover, 1 - cover)
        page = replace(self.type, pixels=~self.type.pixels, paper=255, ink=0)
        marked = marks.Sheet(page, rgb, np.zeros_like(cover), np.zeros_like(cover), type_size)
        for mark, chance in _MARKS.items():
            if self.rng.random() < chance:
                before = marked.pixels
                mark(self.rng, marked)
                if mark in (marks.watermark, marks.highlighter):
                    self.solid[(before - marked.pixels).max(axis=2) > 20] = 255
        sizes = page.sizes.round().clip(0, 255).astype(np.uint8)
        rules = cv2.dilate(self.rules, np.ones((5, 5)))
        return Sheet(marked.pixels, cv2.merge([sizes, rules, self.solid]), type_size)


def _margins(press: _Press) -> tuple[int, int, int, int]:
    """The left and top margins, the width between the margins, and where the print ends."""
    rng = press.rng
    left, top = (rng.uniform(0.03, 0.13, 2) * (press.width, press.height)).astype(int).tolist()
    bottom = press.height - top if rng.random() < 0.65 else press.height * rng.uniform(0.4, 0.9)
    return left, top, press.width - 2 * left, int(bottom)


def _invoice(press: _Press, style: Style) -> None:
    rng = press.rng
    left, y, width, bottom = _margins(press)
    if rng.random() < 0.15:
        press.band((0, 0, press.width, y + int(rng.uniform(0, 6) * style.size)), press.accent)
    if rng.random() < 0.2:
        press.picture((left + width * 3 // 4, y, width // 5, int(rng.uniform(30, 80))))
    y += press.headline(style, (left, y, width * 2 // 3, 0))
    while (room := bottom - y) > 3 * style.size:
        height = min(room, int(style.size * rng.uniform(3, 9)))
        kind = pick(rng, {"addresses": 4, "table": 3, "total": 1.5})
        if kind == "table":
            height = min(room, 2 * height)
            press.table(style, (left, y, width, height))
        elif kind == "total":
            press.table(style, (left + width * 2 // 3, y, width // 3, height))
        else:
            columns = int(rng.integers(2, 4))
            for x in range(left, left + width - columns, width // columns):
                if rng.random() < 0.7:
                    press.text(replace(style, ragged=1), (x, y, width // columns - 5, height))
        y += height + int(style.size * rng.uniform(0.5, 6))


def _article(press: _Press, style: Style) -> None:
    rng = press.rng
    left, top, width, bottom = _margins(press)
    if rng.random() < 0.4:
        top += press.headline(style, (left, top, width, 0))
    columns = pick(rng, {1: 5, 2: 3, 3: 1}) if width > 38 * style.size else 1
    pitch, is_plain = width // columns, rng.random() < 0.5
    for x in range(left, left + columns * pitch, pitch):
        y = top
        while (room := bottom - y) > 2 * style.size:
            box = x, y, pitch - int(style.size), min(room, int(style.size * rng.uniform(4, 25)))
            kind = "text" if is_plain else pick(rng, {"text": 5, "picture": 3, "panel": 1})
            if kind == "picture":
                press.picture(box)
            else:
                if kind == "panel":
                    press.band(box, random_colour(rng, 0.05, 0.92))
                press.text(style, box)
            y += box[3] + int(style.size * pick(rng, {0: 3, 1: 3, 4: 1}))


def _receipt(press: _Press, style: Style) -> None:
    rng = press.rng
    left, y, width, bottom = _margins(press)
    while rng.random() < 0.85 and not (style.gaps == 0.25 and style.ragged == 0.3):
        style = random_style(rng, style.size)  # mostly a till's face
    if rng.random() < 0.5:
        y += press.headline(style, (left, y, width, 0))
    while (room := bottom - y) > 2 * style.size:
        height = min(room, int(style.size * rng.uniform(1.5, 9)))
        kind = pick(rng, {"text": 8, "centred": 3, "dashes": 2, "barcode": 1})
        if kind == "text":
            press.text(style, (left, y, width, height))
        elif kind == "centred":
            indent = int(width * rng.uniform(0.1, 0.3))
            press.text(style, (left + indent, y, width - 2 * indent, height))
        else:
            size = width, min(height, int(3 * style.size))
            bars = dashes(rng, width, style.size) if kind == "dashes" else barcode(rng, size)
            area = np.s_[y : y + len(bars), left : left + width]
            press.type.pixels[area][bars], press.rules[area] = 255, 255
            height = len(bars) + int(style.size)
        y += height


def _cover(press: _Press, style: Style) -> None:
    """A sheet that is mostly a picture, or mostly one dark colour."""
    rng = press.rng
    left, top, width, bottom = _margins(press)
    height = int(press.height * pick(rng, {1: 1, rng.uniform(0.3, 0.8): 1}))
    if rng.random() < 0.6:
        press.picture((0, 0, press.width, height))
        top = height * 3 // 4
    else:
        press.band((0, 0, press.width, height), random_colour(rng, 0.03, 0.4))
    top += press.headline(style, (left, top, width, 0))
    press.text(style, (left, top, width, bottom - top))
