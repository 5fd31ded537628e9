"""Imaginary books, drawn page by page, whose initials, boxes and shared blocks are known."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.errors import as_file_error
from docinspect.engine.io.files import atomic_write
from docinspect.engine.io.images import Grey, Pixels, encode
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.samples.initials import random_manner
from docinspect.samples.typesetting import font, stamp, typeset
from docinspect.samples.woodcuts import BLACK_INK, Colour, Manner, cut_block

DPI = 200
BLOCK_MILLIMETRES = 30

# Lengths on the page, in pixels.
_WIDTH, _HEIGHT = 1000, 1500
_MARGIN = 110
_TYPE_SIZE, _LINE = 27, 36
_BLOCK = round(BLOCK_MILLIMETRES / 25.4 * DPI)
_GAP = 14

_LINES_BESIDE_BLOCK = 7
_LINES_A_PAGE = 33
_TEXT = """et in ad cum non quod est ut sed per de qui herba radix folia aqua terra semen flores
virtus natura tempore librum omnia dicitur habet contra autem quoque medicina stellae annus mensis
lumen verbum gratia populo sapientia hominum principio caelum montibus nascitur colore"""
_WORDS = _TEXT.split()


@dataclass(frozen=True)
class DrawnInitial:
    box: RelativeBox
    letter: str
    style: str
    block: str
    """The same for all impressions of one woodblock, in any book."""
    millimetres: float = BLOCK_MILLIMETRES
    """Its width on paper."""


@dataclass(frozen=True)
class DrawnPage:
    pixels: Pixels
    initials: tuple[DrawnInitial, ...]

    def jpeg(self) -> bytes:
        return encode(self.pixels, quality=88, dpi=(DPI, DPI))


@dataclass(frozen=True)
class DrawnBook:
    title: str
    printer: str
    place: str
    year: str
    """Empty, like the printer and the place, in a book that does not give it."""
    pages: tuple[DrawnPage, ...]

    def write_pages(self, folder: Path) -> list[Path]:
        """Write a JPEG file for each page, and return their paths in order."""
        with as_file_error(folder):
            folder.mkdir(parents=True, exist_ok=True)
        paths = [folder / f"page-{number:03}.jpg" for number in range(1, len(self.pages) + 1)]
        for path, page in zip(paths, self.pages, strict=True):
            with atomic_write(path) as file:
                file.write(page.jpeg())
        return paths

    def write_pdf(self, path: Path) -> None:
        """Write the book as a library would: one scan on each page, at its true size."""
        from reportlab.lib.utils import ImageReader
        from reportlab.pdfgen.canvas import Canvas

        points = _WIDTH * 72 / DPI, _HEIGHT * 72 / DPI
        with atomic_write(path) as file:
            canvas = Canvas(file, points, invariant=True)
            canvas.setTitle(self.title)
            for page in self.pages:
                canvas.drawImage(ImageReader(io.BytesIO(page.jpeg())), 0, 0, *points)
                canvas.showPage()
            canvas.save()


@dataclass(frozen=True)
class _Block:
    name: str
    letter: str
    style: str
    design: Grey


@dataclass(frozen=True)
class _Edition:
    title: str
    printer: str
    place: str
    year: str
    paper: Colour
    manner: Manner
    """That of its own alphabet."""
    pages: tuple[str, ...]
    """The blocks on each page: a letter of its own alphabet, or `title-letter` of another's."""


_EDITIONS = (
    _Edition(
        title="Herbal",
        printer="Jean Lenoir",
        place="Paris",
        year="1518",
        paper=(236, 224, 198),
        manner=Manner("crible", leaf=30, petals=4),
        pages=("A D", "", "E M", "P S"),
    ),
    _Edition(
        title="Sermons",
        printer="Claude Morel",
        place="Lyon",
        year="1547",
        paper=(226, 222, 210),
        manner=Manner("hatched", lobes=3, leaf=34),
        pages=("B C", "L N", "", "R"),
    ),
    _Edition(
        title="Almanac",
        printer="",
        place="",
        year="",
        paper=(222, 202, 168),
        manner=Manner("black", stem=8, leaf=40, lobes=4, rules=1),
        pages=("herbal-A H", "herbal-M sermons-C", "", "V herbal-S"),
    ),
)


@cache
def sample_books() -> tuple[DrawnBook, ...]:
    """Three books. The last is undated, and has three blocks of the first and one of the second."""
    rng = np.random.default_rng(0)
    blocks: dict[str, _Block] = {}

    def block(edition: _Edition, mark: str) -> _Block:
        if mark in blocks:
            return blocks[mark]
        name = f"{edition.title.lower()}-{mark}"
        blocks[name] = _cut(name, mark, edition.manner, rng)
        return blocks[name]

    books = []
    for edition in _EDITIONS:
        pages = tuple(
            _page(
                edition.title, [block(edition, each) for each in marks.split()], edition.paper, rng
            )
            for marks in edition.pages
        )
        books.append(DrawnBook(edition.title, edition.printer, edition.place, edition.year, pages))
    return tuple(books)


def draw_page(letters: str = "AB", seed: int = 0, style: str = "hatched") -> DrawnPage:
    """Draw a page with up to three initials, in one of `SAMPLE_STYLES`. Each seed cuts others."""
    rng = np.random.default_rng([seed, *letters.encode()])
    manner = random_manner(style, rng)
    blocks = [_cut(f"{style}-{seed}-{letter}", letter, manner, rng) for letter in letters]
    return _page("Liber", blocks, _EDITIONS[0].paper, rng)


def close_up(
    page: DrawnPage, initial: DrawnInitial, tilt: float = 12, seed: int = 0, distance: float = 2.4
) -> Pixels:
    """Photograph an initial and the text around it, by lamplight and `tilt` degrees askew.

    The photo shows `distance` times the initial's side, from top to bottom.
    """
    rng = np.random.default_rng(seed)
    x, y, width, height = initial.box.in_pixels(*page.pixels.shape[1::-1])
    centre = complex(x + width / 2, y + height / 2) + width * complex(*rng.uniform(0, 0.2, 2))
    frame = np.array([-4 - 3j, 4 - 3j, 4 + 3j, -4 + 3j])
    leaning = frame + rng.normal(0, 0.2, 8).view(complex)
    seen = centre + distance / 6 * max(width, height) * leaning * np.exp(1j * np.radians(tilt))
    shown = 150 * (frame - frame[0])
    on_page, in_photo = (
        each.astype(np.complex64).view(np.float32).reshape(4, 2) for each in (seen, shown)
    )
    matrix = cv2.getPerspectiveTransform(on_page, in_photo)
    photo = cv2.warpPerspective(page.pixels, matrix, (1200, 900), borderValue=(70, 55, 45))
    lamp = rng.uniform(0.55, 1, (2, 2, 1)) * [1, 0.9, 0.72]
    light = cv2.resize(lamp.astype(np.float32), (1200, 900))
    return cv2.multiply(photo, light, dtype=cv2.CV_8U)


def _cut(name: str, letter: str, manner: Manner, rng: np.random.Generator) -> _Block:
    design = cut_block(manner, letter, rng)
    x, y, width, height = cv2.boundingRect(255 - design)
    inked = design[y : y + height, x : x + width]
    scale = _BLOCK / max(width, height)
    design = cv2.resize(inked, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return _Block(name, letter, manner.style, design)


def _page(
    title: str, blocks: Sequence[_Block], paper: Colour, rng: np.random.Generator
) -> DrawnPage:
    """Set a running title and lines of text, in which each block opens a chapter."""
    sheet = np.full((_HEIGHT, _WIDTH), 255, np.uint8)
    heading = _word(" ".join(title.upper()))
    stamp(sheet, heading, (_WIDTH - heading.shape[1]) // 2, _MARGIN - _LINE)
    chapter_lines = _LINES_A_PAGE // max(len(blocks), 1)
    spare_lines = min(chapter_lines - _LINES_BESIDE_BLOCK - 2, 6)
    openings = {
        number * chapter_lines + int(rng.integers(spare_lines)): block
        for number, block in enumerate(blocks)
    }
    initials, indent, indented_until = [], 0, 0
    for line in range(_LINES_A_PAGE):
        top = _MARGIN + (line + 1) * _LINE
        if block := openings.get(line):
            height, width = block.design.shape
            stamp(sheet, block.design, _MARGIN, top)
            right, bottom = _MARGIN + width, top + height
            box = RelativeBox(_MARGIN / _WIDTH, top / _HEIGHT, right / _WIDTH, bottom / _HEIGHT)
            millimetres = round(width / DPI * 25.4, 1)
            initials.append(DrawnInitial(box, block.letter, block.style, block.name, millimetres))
            indent, indented_until = width + _GAP, line + _LINES_BESIDE_BLOCK
        if line + 1 not in openings:
            start = _MARGIN + (indent if line < indented_until else 0)
            for left, word in _justified(start, _WIDTH - _MARGIN, rng):
                stamp(sheet, word, left, top)
    return DrawnPage(_printed(sheet, paper, rng), tuple(initials))


def _justified(start: int, end: int, rng: np.random.Generator) -> Iterator[tuple[int, Grey]]:
    """Yield the words of one line, each with its left edge."""
    words: list[Grey] = []
    room = end - start
    for index in rng.integers(len(_WORDS), size=24):
        word = _word(_WORDS[index])
        if word.shape[1] + len(words) * _TYPE_SIZE // 3 <= room:
            words.append(word)
            room -= word.shape[1]
    for word in words:
        yield start, word
        start += word.shape[1] + room // (len(words) - 1)


def _printed(sheet: Grey, paper: Colour, rng: np.random.Generator) -> Pixels:
    """Ink a page unevenly, and print it on grainy paper."""
    size = sheet.shape[::-1]
    pressure = cv2.resize(rng.integers(215, 250, (12, 8), np.uint8), size)
    grain = cv2.resize(rng.integers(0, 14, (_HEIGHT // 3, _WIDTH // 3), np.uint8), size)
    inked = cv2.multiply(255 - cv2.GaussianBlur(sheet, (3, 3), 0.5), pressure, scale=1 / 255)
    palette = np.linspace(paper, BLACK_INK, 256).astype(np.uint8)
    return cv2.applyColorMap(cv2.add(inked, grain), palette[:, None])


def _word(text: str) -> Grey:
    return typeset(text, font("DejaVuSerif.ttf", _TYPE_SIZE), _LINE)
