"""Sample initials from imaginary books, drawn on demand for the demo and the tests."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from docinspect.engine.io.images import Pixels
from docinspect.samples.woodcuts import BLACK_INK, Colour, Manner, cut_block, print_block

SAMPLE_STYLES = ("hatched", "white", "crible", "black", "plain")


@dataclass(frozen=True)
class Sample:
    stem: str
    """A name for its file, without a suffix."""
    pixels: Pixels
    style: str
    letter: str
    book: str
    block: str
    """The same for all impressions of one woodblock."""


@dataclass(frozen=True)
class _Book:
    title: str
    manner: Manner
    letters: str
    paper: Colour
    ink: Colour = BLACK_INK


_BOOKS = (
    _Book("Herbal", Manner("hatched", lobes=3, leaf=34), "ADEMPS", (236, 224, 198)),
    _Book(
        "Atlas", Manner("hatched", pitch=10, slope=45, petals=8, rules=1), "BCLNRT", (226, 222, 210)
    ),
    _Book("Sonnets", Manner("white", lobes=3, leaf=32, rules=1), "ACEHQV", (244, 238, 224)),
    _Book(
        "Fables", Manner("white", stem=3, leaf=22, rules=0, solid=True), "DILMOS", (228, 206, 166)
    ),
    _Book("Hours", Manner("crible", leaf=30, petals=4), "ABDOPS", (238, 226, 202)),
    _Book(
        "Missal",
        Manner("crible", pitch=10, stem=7, leaf=36, lobes=3, rules=1),
        "CEGMRT",
        (242, 232, 214),
        ink=(160, 44, 32),
    ),
    _Book("Geometry", Manner("black", stem=4, leaf=22, petals=6), "AELNQS", (240, 234, 220)),
    _Book(
        "Chronicle", Manner("black", stem=8, leaf=40, lobes=4, rules=1), "BDHIPV", (222, 202, 168)
    ),
    _Book("Grammar", Manner("plain"), "ACMPRS", (234, 226, 208)),
)
# A block, the later book that it turns up in, its inking there, and its quarter turns.
_REPRINTS = (
    ("herbal-D", "Almanac", 0.7, 0),
    ("sonnets-Q", "Almanac", 0.5, 0),
    ("hours-S", "Almanac", -0.3, 2),
    ("hours-A", "Sermons", 0.6, 0),
    ("geometry-E", "Sermons", -0.4, 0),
    ("chronicle-B", "Sermons", 0.8, 0),
)
_LATER_PAPERS = {"Almanac": (214, 190, 148), "Sermons": (218, 214, 204)}


def draw_initial(style: str, letter: str, seed: int) -> Pixels:
    """Draw a capital from A to Z in one of `SAMPLE_STYLES`. Each seed cuts another block."""
    rng = np.random.default_rng([seed, ord(letter), SAMPLE_STYLES.index(style)])
    paper = _BOOKS[rng.integers(len(_BOOKS))].paper
    return print_block(cut_block(random_manner(style, rng), letter, rng), rng, paper)


def random_manner(style: str, rng: np.random.Generator) -> Manner:
    return Manner(
        style,
        pitch=rng.uniform(6.5, 11),
        slope=float(rng.choice([0, 0, 0, 45, 90, 135])),
        stem=rng.uniform(3, 9),
        leaf=rng.uniform(22, 42),
        lobes=int(rng.integers(1, 5)),
        petals=int(rng.integers(4, 9)),
        scroll=rng.uniform(40, 70),
        rules=int(rng.integers(0 if style == "white" else 1, 3)),
        solid=style == "white" and rng.random() < 0.4,
    )


def sample_initials(seed: int = 0) -> Iterator[Sample]:
    """Yield 60 initials: nine alphabets of six, then six of their blocks reprinted when worn."""
    rng = np.random.default_rng(seed)
    blocks = {}
    for book in _BOOKS:
        style = book.manner.style
        for letter in book.letters:
            name = f"{book.title.lower()}-{letter}"
            block = cut_block(book.manner, letter, rng)
            blocks[name] = block, style, letter
            pixels = print_block(block, rng, book.paper, book.ink, inking=rng.uniform(-0.2, 0.2))
            yield Sample(name, pixels, style, letter, book.title, name)
    for name, title, inking, turns in _REPRINTS:
        block, style, letter = blocks[name]
        pixels = print_block(block, rng, _LATER_PAPERS[title], wear=0.7, inking=inking)
        turned = np.ascontiguousarray(np.rot90(pixels, turns))
        yield Sample(f"{title.lower()}-{letter}", turned, style, letter, title, name)
