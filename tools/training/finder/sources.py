"""The real pages and cut images that may be trained on, and their split by book."""

import csv
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from docinspect.engine.io.images import Grey, read_grey, shrink, to_grey
from docinspect.samples.books import draw_page
from docinspect.samples.initials import SAMPLE_STYLES
from tools.training.lettrines.corpus import read_corpus

_FOLDS = 4


@dataclass(frozen=True)
class Zone:
    kind: str
    """One of initial, plain, ornament and stamp."""
    rectangle: tuple[int, int, int, int]
    """Left, top, right and bottom, in pixels."""
    letter: str = ""


@dataclass(frozen=True, eq=False)
class Page:
    book: str
    grey: Grey
    zones: list[Zone]

    def cut(self, zone: Zone) -> Grey:
        left, top, right, bottom = zone.rectangle
        return self.grey[top:bottom, left:right]

    def cuts(self) -> list[Cut]:
        return [Cut(self.book, self.cut(zone), zone.kind, zone.letter) for zone in self.zones]


@dataclass(frozen=True, eq=False)
class Cut:
    """One initial or other graphic."""

    book: str
    grey: Grey
    kind: str
    """As for a `Zone`, or text for a piece of a page."""
    letter: str = ""
    licensed: bool = True
    path: Path | None = None


@dataclass(frozen=True)
class Material:
    pages: list[Page]
    cuts: list[Cut]
    """The zones of the pages are among them."""
    fonts: Path
    """A folder that holds the typefaces, at any depth."""

    def split(self, hold_out: bool) -> tuple[Material, Material]:
        """Return what may be trained on, and what is held out: nothing, unless `hold_out`."""
        held_pages = [page for page in self.pages if hold_out and is_held_out(page.book)]
        held_cuts = [cut for cut in self.cuts if hold_out and is_held_out(cut.book)]
        pages = [page for page in self.pages if page not in held_pages]
        cuts = [cut for cut in self.cuts if cut.licensed and cut not in held_cuts]
        return Material(pages, cuts, self.fonts), Material(held_pages, held_cuts, self.fonts)


def is_held_out(book: str) -> bool:
    """One book in four is left out of the first round of training, to be measured on."""
    return zlib.crc32(book.encode()) % _FOLDS == 0


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read_pages(data: Path) -> list[Page]:
    folder = data / "books"
    zones = defaultdict(list)
    for row in read_table(folder / "zones.csv"):
        x, y, width, height = (int(row[name]) for name in "xywh")
        rectangle = max(x, 0), max(y, 0), x + width, y + height
        zones[row["file"]].append(Zone(row["kind"], rectangle, row["letter"]))
    return [
        Page(row["book"], read_grey(folder / row["file"]), zones[row["file"]])
        for row in read_table(folder / "pages.csv")
    ]


def read_cuts(data: Path) -> list[Cut]:
    """Read the thumbnails of `initials`, `unlabelled` and `graphics`."""
    corpus = read_corpus(data)
    cuts = []
    for row, path in enumerate(corpus.paths):
        if corpus.folder[row] == "graphics":
            kind = "text" if corpus.style[row].startswith("text") else "ornament"
        else:
            kind = "plain" if corpus.style[row] == "plain" else "initial"
        book, letter = str(corpus.book[row]), str(corpus.letter[row])
        cuts.append(Cut(book, corpus.thumbnails[row], kind, letter, corpus.licensed[row], path))
    return cuts


def read_material(data: Path, fonts: Path) -> Material:
    pages, cuts = read_pages(data), read_cuts(data)
    for page in pages:
        cuts += page.cuts()
    return Material(pages, cuts, fonts)


def drawn_pages() -> list[Page]:
    """Pages like those of the demo, with other blocks, at the size of the real ones."""
    pages = []
    for seed, style in enumerate(3 * SAMPLE_STYLES):
        drawn = draw_page("GTOQF"[seed % 5 :][: seed % 3], 1000 + seed, style)
        grey = shrink(to_grey(drawn.pixels), 1000)
        zones = []
        for initial in drawn.initials:
            x, y, width, height = initial.box.in_pixels(*grey.shape[::-1])
            kind = "plain" if style == "plain" else "initial"
            zones.append(Zone(kind, (x, y, x + width, y + height)))
        pages.append(Page("drawn", grey, zones))
    return pages
