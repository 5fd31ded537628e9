"""Real pages with more initials, capitals, ornaments and stamps pasted in."""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import ink_box, resized, stretch, trimmed
from docinspect.samples.initials import SAMPLE_STYLES, random_manner
from docinspect.samples.woodcuts import cut_block
from tools.training.finder import typefaces
from tools.training.finder.cards import card, stamp
from tools.training.finder.lettering import Letterer
from tools.training.finder.lombardic import draw_lombardic
from tools.training.finder.sources import Material, Page, Zone, drawn_pages
from tools.training.pictures import log_uniform, pick

_COARSE = 8  # the text is located on a copy this many times smaller
_KINDS = {"initial": 10, "plain": 4, "ornament": 3, "stamp": 2.5, "text": 1.5, "heading": 2}
_AWAY_FROM_THE_EDGE = {  # the chance that it does not open a line
    "initial": 0.12,
    "plain": 0,
    "ornament": 0.8,
    "stamp": 0.7,
    "text": 0.15,
    "heading": 0.7,
}
_HEIGHTS = {  # in pixels, on a page 1,000 high
    "initial": (42, 300),
    "plain": (36, 130),
    "ornament": (60, 380),
    "stamp": (60, 170),
    "text": (50, 200),
    "heading": (22, 75),
}


@dataclass(frozen=True)
class _Sheet:
    """A page, with what pasting needs to know of it."""

    grey: Grey
    zones: list[Zone]
    paper: Grey
    """The page without its ink."""
    ink: float
    """How bright the ink is, as a share of the paper's brightness."""
    line_starts: np.ndarray
    """The x and y of points on the left edge of the text."""


class Paster:
    def __init__(self, material: Material, rng: Generator) -> None:
        self._rng = rng
        self._sheets = [_sheet(page) for page in material.pages + drawn_pages()]
        self.stock: dict[str, list[Grey]] = defaultdict(list)
        """Pictures to paste, by kind: black on white, with no margin."""
        for cut in material.cuts:
            self.stock[cut.kind].append(trimmed(cut.grey))
        for kind, faces, count in (
            ("plain", typefaces.ROMAN + typefaces.GOTHIC, 300),
            ("initial", typefaces.DECORATED, 260),
        ):
            capitals = typefaces.draw_capitals(material.fonts, faces)
            self.stock[kind] += [
                capitals[each][1] for each in rng.permutation(len(capitals))[:count]
            ]
        letterer = Letterer(material, rng)
        self.stock["initial"] += [letterer.unframed() for _ in range(350)]
        self.stock["stamp"] += [stamp(self.stock["ornament"], rng) for _ in range(200)]
        for face in typefaces.ROMAN[::2] + typefaces.GOTHIC[::2]:
            self.stock["heading"] += typefaces.draw_headings(material.fonts, face, rng)
        self.stock["plain"] += [capital for _, capital in draw_lombardic(6, rng)]
        for letter in "ABCDEHILMNOPQRSTV":
            for style in SAMPLE_STYLES:
                block = trimmed(cut_block(random_manner(style, rng), letter, rng))
                self.stock["plain" if style == "plain" else "initial"].append(block)

    def page(self, pastes: int) -> tuple[Grey, list[Zone]]:
        """Return a random page, 1,000 pixels high, with at most so many things pasted in."""
        sheet = self._sheets[self._rng.integers(len(self._sheets))]
        page, zones = sheet.grey.copy(), list(sheet.zones)
        for _ in range(pastes if len(sheet.line_starts) else 0):
            kind = pick(self._rng, _KINDS)
            picture = self._picture(kind, sheet)
            zone = Zone(kind, self._place(kind, picture, sheet))
            _, _, right, bottom = zone.rectangle
            fits = right < page.shape[1] and bottom < page.shape[0]
            if fits and not any(touch(zone, other) for other in zones):
                self._paste(picture, zone, page, sheet)
                zones.append(zone)
        return page, zones

    def card(self) -> tuple[Grey, list[Zone]]:
        """Return one initial as a library photographs it, beside a credit, a chart or a ruler."""
        initials = self.stock["initial"]
        picture, rectangle = card(initials[self._rng.integers(len(initials))], self._rng)
        return picture, [Zone("initial", rectangle)]

    def _picture(self, kind: str, sheet: _Sheet) -> Grey:
        rng = self._rng
        side = log_uniform(rng, *_HEIGHTS[kind])
        if kind == "text":  # so that the traces of pasting are no sign of an initial
            x, y = sheet.line_starts[rng.integers(len(sheet.line_starts))]
            return stretch(sheet.grey[y : y + round(side), x : x + round(side)])
        picture = self.stock[kind][rng.integers(len(self.stock[kind]))]
        shape = picture.shape[1] / picture.shape[0] * log_uniform(rng, 0.85, 1.15)
        height = side / np.sqrt(shape) if kind == "ornament" else side
        picture = resized(picture, height * shape, height)
        if kind not in ("plain", "heading") and rng.random() < 0.3:
            picture = cv2.flip(picture, 1)
        return picture

    def _place(self, kind: str, picture: Grey, sheet: _Sheet) -> tuple[int, int, int, int]:
        rng = self._rng
        height, width = picture.shape
        x, y = sheet.line_starts[rng.integers(len(sheet.line_starts))].tolist()
        if rng.random() < _AWAY_FROM_THE_EDGE[kind]:
            x += int(rng.uniform(0, max(sheet.grey.shape[1] - 2 * x - width, 1)))
        elif kind == "initial" and rng.random() < 0.15:  # it juts into the margin
            x = max(x - int(rng.uniform(0, 0.5) * width), 0)
        return x, y, x + width, y + height

    def _paste(self, picture: Grey, zone: Zone, page: Grey, sheet: _Sheet) -> None:
        rng = self._rng
        left, top, right, bottom = zone.rectangle
        if zone.kind != "stamp" or rng.random() < 0.4:  # most stamps go over the text
            above, after, below = rng.integers(1, 11, 3)
            before = rng.integers(4, 20)
            if zone.kind in ("ornament", "heading") and rng.random() < 0.75:  # alone on its lines
                before, after = max(left - 20, 0), max(page.shape[1] - right - 20, 0)
            room = np.s_[
                max(top - above, 0) : bottom + below, max(left - before, 0) : right + after
            ]
            page[room] = sheet.paper[room]
        faintest = 0.75 if zone.kind == "stamp" else 0.5
        ink = min(sheet.ink * rng.uniform(0.5, 1.3) + rng.uniform(0, 0.5) ** 2, faintest)
        levels = ink + (1 - ink) * np.linspace(0, 1, 256) ** log_uniform(rng, 0.6, 2)
        shade = cv2.LUT(picture, (255 * levels).astype(np.uint8))
        place = np.s_[top:bottom, left:right]
        page[place] = cv2.multiply(page[place], shade, scale=1 / 255)


def _sheet(page: Page) -> _Sheet:
    grey = page.grey
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((15, 15))), (15, 15))
    shade = grey / np.maximum(paper, 1)
    ink = float(np.quantile(shade[100:-100, 100:-100], 0.02))
    printed = ((shade < (1 + ink) / 2) & (paper > 0.6 * np.median(paper))).astype(np.float32)
    density = cv2.resize(
        printed, None, fx=1 / _COARSE, fy=1 / _COARSE, interpolation=cv2.INTER_AREA
    )
    text = cv2.morphologyEx((density > 0.06).view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 3)))
    text = cv2.morphologyEx(text, cv2.MORPH_OPEN, np.ones((5, 13)))
    rows, columns = np.nonzero(text[:, 1:] > text[:, :-1])
    starts = np.column_stack([columns, rows]) * _COARSE
    bare = np.median(shade[shade > (1 + ink) / 2])  # closing gives the paper's brightest fibres
    zones = [_tightened(page, zone) for zone in page.zones]
    return _Sheet(grey, zones, cv2.convertScaleAbs(paper, alpha=bare), ink, starts)


def _tightened(page: Page, zone: Zone) -> Zone:
    """Bring a box to the ink, as the boxes of the sources are often loose."""
    if zone.kind == "plain":
        return _largest_patch(page, zone)
    rows, columns = ink_box(page.cut(zone))
    left, top, _, _ = zone.rectangle
    return Zone(
        zone.kind, (left + columns.start, top + rows.start, left + columns.stop, top + rows.stop)
    )


def touch(first: Zone, second: Zone, gap: int = 10) -> bool:
    starts = np.maximum(first.rectangle[:2], second.rectangle[:2])
    return bool((starts < np.minimum(first.rectangle[2:], second.rectangle[2:]) + gap).all())


def _largest_patch(page: Page, zone: Zone) -> Zone:
    """A plain capital without the parts of the letters beside it, unless it is in pieces."""
    ink = cv2.threshold(page.cut(zone), 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    patches = cv2.connectedComponentsWithStats(ink)[2][1:]
    x, y, width, height, area = patches[patches[:, cv2.CC_STAT_AREA].argmax()].tolist()
    if area < 0.6 * ink.sum():
        return zone
    left, top = zone.rectangle[0] + x, zone.rectangle[1] + y
    return Zone(zone.kind, (left, top, left + width, top + height))
