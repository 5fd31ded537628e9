"""Imitation woodcuts: cut a block in an alphabet's manner, then print it on old paper."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from docinspect.engine.io.images import Grey, Pixels
from docinspect.samples.typesetting import font

type Colour = tuple[int, int, int]

SIDE = 400
BLACK_INK = (38, 31, 28)
_INK, _PAPER = 0, 255
_LAYOUT_STEP = 4  # pixels between the places where an ornament may go
_SUBPIXEL = 4  # bits of fraction in the points that OpenCV draws


@dataclass(frozen=True)
class Manner:
    """What the blocks of one alphabet share. Lengths are in pixels of a block `SIDE` wide."""

    style: str
    pitch: float = 8
    """The spacing of the ground's lines or dots."""
    slope: float = 0
    """The direction of hatching, in degrees."""
    stem: float = 5
    leaf: float = 28
    lobes: int = 1
    petals: int = 5
    scroll: float = 55
    """The radius of the largest scroll."""
    rules: int = 2
    solid: bool = False
    """Whether the letter and foliage on a white ground are inked, or only outlined."""


def cut_block(manner: Manner, letter: str, rng: np.random.Generator) -> Grey:
    """Return a block's design, black on white."""
    shape = _letter(letter)
    if manner.style == "plain":
        return _PAPER - shape
    edge = 8 + 9 * manner.rules
    halo = _grown(shape, 3)
    foliage = _Foliage(manner, rng, halo, edge)
    foliage.grow()
    block = _ground(manner, cv2.max(foliage.cover, halo), rng)
    cv2.copyTo(foliage.lines, foliage.cover, block)
    if manner.solid:
        block = cv2.subtract(cv2.max(block, _grown(shape, 5)), shape)
    else:
        block = cv2.max(cv2.subtract(block, halo), shape)
    if manner.rules:
        block[:edge] = block[-edge:] = block[:, :edge] = block[:, -edge:] = _PAPER
    for rule in range(manner.rules):
        inset = edge - 11 * rule
        cv2.rectangle(block, (inset, inset), (SIDE - inset, SIDE - inset), _INK, 3 + rule)
    return block


def print_block(
    block: Grey,
    rng: np.random.Generator,
    paper: Colour,
    ink: Colour = BLACK_INK,
    wear: float = 0.2,
    inking: float = 0,
) -> Pixels:
    """Make one impression. `wear` runs from 0 to 1, and `inking` from -1, starved, to 1, heavy."""
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.uniform(-1.2, 1.2), 0.96)
    relief = cv2.warpAffine(_PAPER - block, turn, (SIDE, SIDE))
    for _ in range(round(4 * wear)):
        wormhole = rng.integers(SIDE, size=2).tolist()
        cv2.circle(relief, wormhole, int(rng.integers(3, 7)), 0, cv2.FILLED)
    if wear > 0.5:
        top = int(rng.integers(SIDE))
        cv2.line(relief, (top, 0), (top + int(rng.integers(-30, 30)), SIDE // 2), 0, 2)
    fibres, blotches = _noise(rng, SIDE // 3), _noise(rng, 7)
    pressure = cv2.GaussianBlur(relief, (0, 0), 1.1).astype(np.float32) / 255
    pressure *= 1 + (0.09 + 0.12 * wear) * fibres + (0.04 + 0.08 * wear) * blotches
    cover = np.clip(3 * (pressure - 0.5 + 0.15 * inking) + 0.5, 0, 1)
    tone = 0.06 + 0.86 * cover + 0.018 * fibres + 0.012 * blotches
    palette = np.linspace(paper, ink, 256).astype(np.uint8)
    return cv2.applyColorMap(cv2.convertScaleAbs(tone, alpha=255), palette[:, None])


class _Foliage:
    """Scrolls, leaves and flowers, each set in the largest room that is left."""

    def __init__(self, manner: Manner, rng: np.random.Generator, letter: Grey, edge: int) -> None:
        self.manner, self.rng, self.letter, self.edge = manner, rng, letter, edge
        self.fill, self.vein = (_INK, _PAPER) if manner.solid else (_PAPER, _INK)
        self.lines = np.full((SIDE, SIDE), _INK, np.uint8)
        self.cover = np.zeros((SIDE, SIDE), np.uint8)

    def grow(self) -> None:
        shows_ground = self.manner.style in ("hatched", "crible")
        least = self.manner.leaf * (0.62 if shows_ground else 0.33)
        for _ in range(50):
            centre, radius = self._largest_room()
            if radius < least:
                break
            heading = np.exp(2j * np.pi * self.rng.random())
            if radius > 24:
                self._scroll(centre, min(radius, self.manner.scroll), heading)
            elif self.rng.random() < 0.25:
                self._flower(centre, 0.8 * radius)
            else:
                self._leaf(centre - radius * heading, 2 * radius * heading)

    def _largest_room(self) -> tuple[complex, float]:
        free = (cv2.max(self.cover, self.letter)[::_LAYOUT_STEP, ::_LAYOUT_STEP] == 0).astype(
            np.uint8
        )
        edge = self.edge // _LAYOUT_STEP
        free[:edge] = free[-edge:] = free[:, :edge] = free[:, -edge:] = 0
        room: np.ndarray = cv2.distanceTransform(free, cv2.DIST_L2, 3)
        room *= 1 + 0.3 * self.rng.random(room.shape, np.float32)
        _, radius, _, (x, y) = cv2.minMaxLoc(room)
        return _LAYOUT_STEP * complex(x, y), 0.85 * _LAYOUT_STEP * radius

    def _scroll(self, centre: complex, radius: float, heading: complex) -> None:
        along = np.linspace(0, 1, 60)
        reach = radius * (1 - 0.68 * along + 0.7 * np.exp(-14 * along))
        path = centre + reach * heading * np.exp(self.rng.choice([-1, 1]) * 8.5j * along)
        for at in range(3, 40, int(self.rng.integers(6, 10))):
            tangent = path[at + 1] - path[at]
            size = self.manner.leaf * self.rng.uniform(0.8, 1.25)
            self._leaf(path[at], size * tangent / abs(tangent) * np.exp(0.8j * (-1) ** at))
        stem = round(self.manner.stem)
        self._stroke(self.cover, path, 255, stem + 4)
        self._stroke(self.lines, path, _INK, stem + 4)
        self._stroke(self.lines, path, self.fill, stem - 1)
        self._flower(centre, 0.42 * radius)

    def _leaf(self, base: complex, span: complex) -> None:
        along = np.linspace(0, 1, 24)
        midrib = along + 1j * self.rng.uniform(-0.3, 0.3) * along**2
        lobed = 0.55 + 0.45 * np.abs(np.sin(np.pi * self.manner.lobes * along))
        width = 0.3j * np.sin(np.pi * along**0.85) * lobed
        self._shape(base + span * np.concatenate([midrib + width, (midrib - width)[::-1]]))
        self._stroke(self.lines, base + span * midrib[3:17], self.vein, 1)

    def _flower(self, centre: complex, radius: float) -> None:
        petals = self.manner.petals
        angles = np.linspace(0, 2 * np.pi, 12 * petals + 1)
        around = radius * np.exp(1j * (angles + self.rng.uniform(0, np.pi)))
        self._shape(centre + around * (0.6 + 0.45 * np.abs(np.sin(petals * angles / 2))))
        for spoke in around[::12]:
            self._stroke(self.lines, centre + spoke * np.array([0.3, 0.6]), self.vein, 1)
        self._stroke(self.lines, centre + 0.26 * around, self.vein, 2)

    def _shape(self, outline: np.ndarray) -> None:
        for layer, fill, rim in ((self.cover, 255, 255), (self.lines, self.fill, _INK)):
            cv2.fillPoly(layer, [_points(outline)], fill, shift=_SUBPIXEL)
            self._stroke(layer, outline, rim, 2)

    @staticmethod
    def _stroke(layer: Grey, path: np.ndarray, tone: int, width: int) -> None:
        cv2.polylines(layer, [_points(path)], False, tone, width, cv2.LINE_8, _SUBPIXEL)


def _ground(manner: Manner, taken: Grey, rng: np.random.Generator) -> Grey:
    if manner.style == "hatched":
        y, x = np.indices((SIDE, SIDE), np.float32)
        slope = math.radians(manner.slope)
        across = y * math.cos(slope) + x * math.sin(slope) + 0.9 * _noise(rng, 14)
        wave = np.sin(2 * np.pi / manner.pitch * across)
        return np.clip(110 + 300 * wave, 0, 255).astype(np.uint8)
    ground = np.full((SIDE, SIDE), _PAPER if manner.style == "white" else _INK, np.uint8)
    if manner.style == "crible":
        spacing, radius = 1.5 * manner.pitch, round(manner.pitch / 3)
        rows, columns = np.indices((int(SIDE / spacing) + 1,) * 2).reshape(2, -1)
        places = np.column_stack([columns + rows % 2 / 2, rows])
        places = spacing * (places + rng.normal(0, 0.11, places.shape))
        crowded = _grown(taken, 1)
        for x, y in np.clip(places, 0, SIDE - 1).astype(int).tolist():
            if not crowded[y, x]:
                cv2.circle(ground, (x, y), radius, _PAPER, cv2.FILLED)
    return ground


@cache
def _letter(letter: str) -> Grey:
    """The capital's shape, white on black, centred and as large as the frame allows."""
    sheet = Image.new("L", (2 * SIDE, 2 * SIDE))
    ImageDraw.Draw(sheet).text((SIDE, SIDE), letter, 255, font("cinzel-capitals.ttf", SIDE), "mm")
    glyph = sheet.crop(sheet.getbbox())
    glyph.thumbnail((int(0.78 * SIDE), int(0.74 * SIDE)))
    sheet = Image.new("L", (SIDE, SIDE))
    sheet.paste(glyph, ((SIDE - glyph.width) // 2, (SIDE - glyph.height) // 2))
    return np.asarray(sheet)


def _grown(shape: Grey, by: int) -> Grey:
    return cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * by + 1,) * 2))


def _noise(rng: np.random.Generator, cells: int) -> np.ndarray:
    coarse = rng.standard_normal((cells, cells), np.float32)
    return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _points(path: np.ndarray) -> np.ndarray:
    return (path.view(float).reshape(-1, 2) * 2**_SUBPIXEL).astype(np.int32)
