"""Random printed pages: articles, invoices, tables, receipts, notes and near-empty sheets."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from docinspect.engine.io.images import Grey
from tools.training.captures import typefaces
from tools.training.captures.typefaces import DRAWN_SIZES, WORD_HEIGHT, Face
from tools.training.pictures import (
    Size,
    barcode,
    clouds,
    dashes,
    drawing,
    log_uniform,
    pick,
    random_picture,
)

PRINTED = {"article": 7, "invoice": 4, "receipt": 5, "note": 2, "stationery": 1}


@dataclass(frozen=True)
class Style:
    face: Face
    size: float
    """In pixels; about the font's em."""
    words: str = "prose"
    leading: float = 1.3
    squeeze: float = 1
    gaps: float = 0
    """The chance of a wide gap after a word, as in a table or a form."""
    ragged: float = 0.1
    """The chance that a line ends early."""
    centred: bool = False


@dataclass(frozen=True)
class Phrase:
    """Words that follow each other with no wide gap: a line, or a cell of a table."""

    text: str
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in pixels of the page."""
    style: Style


@dataclass
class Page:
    pixels: Grey
    sizes: np.ndarray
    """The size of the type at each pixel of a word; 0 where there is no text."""
    paper: int
    ink: int
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def lines(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]


def blank_page(size: Size, paper: int = 245, ink: int = 30) -> Page:
    return Page(np.full(size[::-1], paper, np.uint8), np.zeros(size[::-1], np.float32), paper, ink)


def random_style(rng: np.random.Generator, size: float, *, any_script: bool = True) -> Style:
    odds = {typefaces.BOOK_FACES: 7, typefaces.TILL_FACES: 2, typefaces.OTHER_SCRIPTS: any_script}
    faces = pick(rng, odds)
    if faces is typefaces.TILL_FACES:
        return till_style(rng, size)
    return Style(
        faces[rng.integers(len(faces))],
        size,
        pick(rng, {"prose": 20, "capitals": 1, "figures": 1}),
        leading=pick(rng, {rng.uniform(1.1, 1.45): 3, rng.uniform(1.45, 2.5): 1}),
        squeeze=rng.uniform(0.9, 1.1),
        gaps=pick(rng, {0: 5, 0.2: 1}),
    )


def set_text(
    rng: np.random.Generator, page: Page, style: Style, box: tuple[int, int, int, int]
) -> None:
    """Fill a box (x, y, width, height) of a page with as many lines as fit."""
    x, y, width, height = box
    area = np.s_[y : y + height, x : x + width]
    height, width = page.pixels[area].shape
    size = next((each for each in DRAWN_SIZES if each >= style.size), DRAWN_SIZES[-1])
    zoom, tall = size / style.size, round(WORD_HEIGHT * size)
    cover = np.zeros((round(height * zoom), round(width * zoom / style.squeeze)), np.uint8)
    if cover.shape[0] < tall or cover.shape[1] < size:
        return
    words = np.zeros_like(cover)
    for top in range(0, cover.shape[0] - tall + 1, round(style.leading * size)):
        rows = np.s_[top : top + tall]
        for text, start, end in _set_line(rng, style, size, cover[rows], words[rows]):
            left, right = (x + edge * style.squeeze / zoom for edge in (start, end))
            place = left, y + top / zoom, right, y + (top + tall) / zoom
            page.phrases.append(Phrase(text, place, style))
    cover = cv2.resize(cover, (width, height), interpolation=cv2.INTER_AREA) / np.float32(255)
    page.pixels[area] = page.pixels[area] * (1 - cover) + page.ink * cover
    page.sizes[area][cv2.resize(words, (width, height)) > 0] = style.size


def hand_style(rng: np.random.Generator, size: float) -> Style:
    face = typefaces.HAND_FACES[rng.integers(len(typefaces.HAND_FACES))]
    return Style(face, size, "prose", rng.uniform(1.2, 2.2), rng.uniform(0.85, 1.4), ragged=0.3)


def random_page(
    rng: np.random.Generator,
    longest: int = 1000,
    *,
    any_script: bool = True,
    type_size: float | None = None,
    layouts: dict[str, float] | None = None,
    ink: float | None = None,
) -> Page:
    """A page whose longer side is `longest` pixels.

    `layouts` gives the odds of each kind, and `ink` is the ink's share of the paper's brightness.
    """
    layout = _LAYOUTS[pick(rng, layouts or PRINTED)]
    aspect = rng.uniform(0.3, 0.8) if layout is _receipt else rng.uniform(0.62, 0.8)
    size = round(aspect * longest), longest
    if layout is not _receipt and rng.random() < 0.1:
        size = size[::-1]
    paper = int(rng.integers(205, 256))
    if ink is None:
        ink = pick(rng, {rng.uniform(0, 0.35): 6, rng.uniform(0.35, 0.88): 1})
    page = blank_page(size, paper, int(paper * ink))
    usual = longest / (rng.uniform(28, 70) if layout is _receipt else log_uniform(rng, 35, 125))
    layout(rng, page, random_style(rng, type_size or usual, any_script=any_script))
    return page


def negative(page: Page) -> Page:
    """Light text on a dark ground, as on a slide or a screen."""
    return replace(page, pixels=~page.pixels, paper=255 - page.paper, ink=255 - page.ink)


def wear(rng: np.random.Generator, page: Page, size: float) -> None:
    """Spread, thin and fade the ink unevenly, as presses, ribbons and thermal heads do."""
    shape = page.pixels.shape[1], page.pixels.shape[0]
    cover = (page.paper - page.pixels.astype(np.float32)) / (page.paper - page.ink)
    cover = cv2.GaussianBlur(cover, (0, 0), size * rng.uniform(0.015, 0.035))
    cover += rng.uniform(0, 0.25) * clouds(rng, shape, max(1, size / 12)) * np.sqrt(np.abs(cover))
    cover = np.clip((cover - rng.uniform(0.2, 0.5)) * 2.5 + 0.5, 0, 1) * (cover > 0.03)
    fading = clouds(rng, shape, size * log_uniform(rng, 0.15, 2), pick(rng, {1: 2, 30: 1}))
    cover *= np.clip(1 - rng.uniform(0, 0.25) * fading, 0.2, 1)
    page.pixels = (page.paper - cover * (page.paper - page.ink)).astype(np.uint8)


def _set_line(
    rng: np.random.Generator, style: Style, size: int, cover: np.ndarray, words: np.ndarray
) -> list[tuple[str, int, int]]:
    """Stamp words along one line. Return its phrases, each with its first and last column."""
    end = cover.shape[1] * (rng.uniform(0.2, 1) if rng.random() < style.ragged else 1)
    space = round(size * rng.uniform(0.25, 0.55))
    vocabulary, figures = (typefaces.vocabulary(style.face, k) for k in (style.words, "figures"))
    start = left = round((cover.shape[1] - end) / 2) if style.centred else 0
    end += start
    phrases: list[tuple[str, int, int]] = []
    joined = False
    for choice, figure, gap in rng.random((80, 3)).tolist():
        source = figures if figure < 0.03 + style.gaps else vocabulary
        word = source[int(choice * len(source))]
        stamp = typefaces.drawn(style.face, word, size)
        right = left + stamp.shape[1]
        if right > end and phrases:
            break
        if right > end:
            continue
        np.maximum(cover[:, left:right], stamp, out=cover[:, left:right])
        words[size // 6 : -size // 6, left : right + space // 2] = 255
        if joined:
            before, start, _ = phrases.pop()
            phrases.append((f"{before} {word}", start, right))
        else:
            phrases.append((word, left, right))
        extra = round(size * 7 * gap / style.gaps) if gap < style.gaps else 0
        left, joined = right + space + extra, extra < size
    return phrases


def till_style(rng: np.random.Generator, size: float) -> Style:
    face = typefaces.TILL_FACES[rng.integers(len(typefaces.TILL_FACES))]
    words = pick(rng, {"prose": 1, "capitals": 1, "items": 1})
    leading = pick(rng, {rng.uniform(1.1, 1.7): 3, rng.uniform(0.85, 1.1): 2})
    return Style(face, size, words, leading, rng.uniform(0.55, 1.1), 0.25, 0.3)


def _article(rng: np.random.Generator, page: Page, style: Style) -> None:
    height, width = page.pixels.shape
    left, top = (rng.uniform(0.03, 0.14, 2) * (width, height)).astype(int).tolist()
    bottom = height - top if rng.random() < 0.75 else int(height * rng.uniform(0.4, 0.9))
    if rng.random() < 0.5:
        headline = replace(style, size=style.size * log_uniform(rng, 1.3, 5), leading=1.2)
        tall = int(headline.size * pick(rng, {1.5: 3, 2.7: 1}))
        set_text(rng, page, headline, (left, top, width - 2 * left, tall))
        top += tall
    columns = pick(rng, {1: 6, 2: 3, 3: 1}) if width > 50 * style.size else 1
    pitch = (width - 2 * left) // columns
    parts = {set_text: 10} if rng.random() < 0.35 else _PARTS
    for x in range(left, left + columns * pitch, pitch):
        y = top
        while (room := bottom - y) > 2 * style.size:
            tall = min(room, int(style.size * rng.uniform(3, 18)))
            varied = replace(style, size=style.size * pick(rng, {1: 8, 0.8: 1, 1.3: 1}))
            pick(rng, parts)(rng, page, varied, (x, y, pitch - int(style.size), tall))
            y += tall + int(style.size * pick(rng, {0: 3, 1: 3, 4: 1}))


def _receipt(rng: np.random.Generator, page: Page, style: Style) -> None:
    height, width = page.pixels.shape
    style = till_style(rng, style.size)
    left, y = int(width * rng.uniform(0.03, 0.12)), int(height * rng.uniform(0.02, 0.15))
    while (room := int(0.95 * height) - y) > 2 * style.size:
        tall = min(room, int(style.size * rng.uniform(1.5, 9)))
        taller, wider = pick(rng, {(1, 1): 14, (1.8, 1): 1, (1.8, 0.55): 1, (1, 1.9): 0.5})
        varied = replace(style, size=style.size * taller, squeeze=style.squeeze * wider)
        pick(rng, _RECEIPT_PARTS)(rng, page, varied, (left, y, width - 2 * left, tall))
        y += tall + int(style.size * pick(rng, {0: 3, 1: 2, 3: 1}))


def _invoice(rng: np.random.Generator, page: Page, style: Style) -> None:
    """Short phrases with much bare paper between them: addresses, items and totals."""
    height, width = page.pixels.shape
    left, y = int(width * rng.uniform(0.05, 0.12)), int(height * rng.uniform(0.03, 0.1))
    inner, bottom = width - 2 * left, int(height * rng.uniform(0.6, 0.95))
    title = replace(style, size=style.size * rng.uniform(1.3, 3.5), words="capitals", ragged=1)
    pale = replace(page, ink=max(page.ink, int(page.paper * rng.uniform(0, 0.95))))
    set_text(rng, pale, title, (left, y, inner * 2 // 3, int(1.5 * title.size)))
    if rng.random() < 0.4:
        logo = left + inner * 3 // 4, y, inner // 4, int(1.5 * title.size)
        _illustration(rng, page, style, logo)
    y += int(2 * title.size)
    while (room := bottom - y) > 2 * style.size:
        tall = min(room, int(style.size * rng.uniform(3, 10)))
        part = pick(rng, {_columns: 6, _priced: 2, _table: 2, _totals: 2})
        if rng.random() < 0.25:
            band = int(2 * style.size)
            _panel(rng, page, replace(style, gaps=0.7), (left, y, inner, band))
            y += band
        part(rng, page, style, (left, y, inner, tall))
        y += tall + int(style.size * rng.uniform(0.5, 4))


def _manuscript(rng: np.random.Generator, page: Page, style: Style) -> None:
    """A handwritten letter, perhaps under a printed heading."""
    height, width = page.pixels.shape
    left, top = int(width * rng.uniform(0.04, 0.12)), int(height * rng.uniform(0.04, 0.15))
    if rng.random() < 0.3:
        set_text(rng, page, style, (left, top, width // 2, int(1.5 * style.size)))
        top += int(3 * style.size)
    hand = hand_style(rng, max(style.size, height / 45))
    set_text(rng, page, hand, (left, top, width - 2 * left, int(height * rng.uniform(0.4, 0.8))))


def _columns(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    x, y, width, height = box
    pitch = width // int(rng.integers(2, 5))
    for left in range(x, x + width - pitch + 1, pitch):
        if left == x or rng.random() < 0.6:
            column = replace(style, words=pick(rng, {style.words: 3, "figures": 1}), ragged=1)
            set_text(rng, page, column, (left, y, int(0.9 * pitch), height))


def _priced(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    """Items on the left, and their prices on the right."""
    x, y, width, height = box
    prices = min(width // 2, int(4.5 * style.size * style.squeeze))
    items = replace(style, gaps=0, ragged=0.9)
    set_text(rng, page, items, (x, y, int(0.9 * (width - prices)), height))
    figures = replace(style, words="figures", gaps=0, ragged=0)
    set_text(rng, page, figures, (x + width - prices, y, prices, height))


def _totals(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    x, y, width, height = box
    _priced(rng, page, style, (x + width // 3, y, width - width // 3, height))


def _centred(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    set_text(rng, page, replace(style, centred=True, ragged=1, gaps=0), box)


def _note(rng: np.random.Generator, page: Page, style: Style) -> None:
    """A few lines on an empty page, or on a slide."""
    height, width = page.pixels.shape
    style = replace(style, size=style.size * pick(rng, {1: 3, log_uniform(rng, 1, 6): 2}))
    top = int(height * rng.uniform(0.05, 0.6))
    for _ in range(rng.integers(1, 4)):
        left, tall = int(width * rng.uniform(0.05, 0.4)), int(style.size * rng.uniform(1.5, 6))
        set_text(rng, page, style, (left, top, int((width - left) * rng.uniform(0.4, 0.95)), tall))
        top += tall + int(height * rng.uniform(0, 0.2))


def _stationery(rng: np.random.Generator, page: Page, style: Style) -> None:
    """No text: a bare sheet, a ruled one, or a picture."""
    height, width = page.pixels.shape
    kind = rng.integers(3)
    if kind == 1:
        page.pixels[:: int(2 * style.size)] = rng.integers(60, 200)
    elif kind == 2:
        _illustration(rng, page, style, (width // 8, height // 8, width * 3 // 4, height // 2))


def _table(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    x, y, width, height = box
    style = replace(style, leading=rng.uniform(1.5, 2.4), gaps=0.35)
    set_text(rng, page, style, (x + 2, y, width - 2, height))
    pen = max(1, round(style.size / 16))
    for row in np.arange(y + 1.25 * style.size, y + height, style.leading * style.size):
        page.pixels[int(row) : int(row) + pen, x : x + width] = page.ink
    if rng.random() < 0.5:
        cv2.rectangle(page.pixels, box, page.ink, pen)


def _panel(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    """Text on a tint, or light on a dark band."""
    x, y, width, height = box
    tone = int(page.paper * rng.uniform(0.1, 0.9))
    cv2.rectangle(page.pixels, box, tone, -1)
    inked = replace(page, ink=page.paper if tone < 110 else min(page.ink, 50))
    pad = int(style.size / 2)
    set_text(rng, inked, style, (x + pad, y + pad, width - 2 * pad, max(0, height - pad)))


def _illustration(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    x, y, width, height = box
    size = int(width * rng.uniform(0.4, 1)), height
    picture = drawing(rng, size, page.paper) if rng.random() < 0.4 else random_picture(rng, size)
    page.pixels[y : y + height, x : x + size[0]] = np.minimum(picture, page.paper)
    if (beside := width - size[0] - int(style.size)) > 8 * style.size:
        set_text(rng, page, style, (x + width - beside, y, beside, height))


def _dashes(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    x, y, width, height = box
    rule = dashes(rng, width, style.size)
    page.pixels[y : y + len(rule), x : x + width][rule] = page.ink
    set_text(rng, page, style, (x, y + int(style.size), width, height - int(style.size)))


def _barcode(rng: np.random.Generator, page: Page, style: Style, box: tuple[int, ...]) -> None:
    x, y, width, height = box
    code = barcode(rng, (int(width * rng.uniform(0.4, 1)), min(height, int(3 * style.size))))
    page.pixels[y : y + len(code), x : x + code.shape[1]][code] = page.ink


_PARTS: dict[Callable[..., None], float] = {
    set_text: 10,
    _table: 2,
    _panel: 1.2,
    _illustration: 2,
    _dashes: 1,
    _barcode: 0.3,
}
_RECEIPT_PARTS: dict[Callable[..., None], float] = {
    set_text: 3,
    _priced: 6,
    _centred: 4,
    _totals: 1,
    _dashes: 2,
    _barcode: 0.8,
    _panel: 0.3,
    _illustration: 0.4,
}
_LAYOUTS = {
    "article": _article,
    "invoice": _invoice,
    "receipt": _receipt,
    "note": _note,
    "stationery": _stationery,
    "manuscript": _manuscript,
}
