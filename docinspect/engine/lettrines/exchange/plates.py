"""A plate of captioned lettrines for publication, as PDF or HTML."""

import io
import itertools
import unicodedata
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import N_, percent, tr, tr_count
from docinspect.engine.io import images
from docinspect.engine.io.files import atomic_write, checked_suffix
from docinspect.engine.io.html import write_html
from docinspect.engine.io.images import Pixels
from docinspect.engine.io.outputs import check_target
from docinspect.engine.io.pdf import font
from docinspect.engine.io.pdf.lines import wrapped
from docinspect.engine.io.pdf.sheets import A4, MILLIMETRE, POINTS_PER_INCH, Sheet, embed_jpeg
from docinspect.engine.io.pdf.writer import write_pdf
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.exchange import plate_layout
from docinspect.engine.lettrines.exchange.captions import DEFAULT_FIELDS, caption
from docinspect.engine.lettrines.exchange.plate_layout import Figure, PlatePage, Section, lay_out
from docinspect.engine.lettrines.search.sorting import Group, by_alphabet, by_block, by_book
from docinspect.engine.workers import Job, parallel_map

MOST_FIGURES = 2_000

_DPI = 600  # finer pictures make a larger file, and print no better
_JPEG_QUALITY = 92
_CHARACTERS_NAMED = 12


class RowKind(NamedTuple):
    title: str
    groups: Callable[[Catalogue, np.ndarray], list[Group]]


ROW_KINDS = {
    "block": RowKind(N_("One row for each block"), by_block),
    "alphabet": RowKind(N_("One row for each alphabet"), by_alphabet),
    "book": RowKind(N_("One row for each book"), by_book),
}


@dataclass(frozen=True)
class PlateDesign:
    title: str = ""
    fields: Sequence[str] = DEFAULT_FIELDS
    """Among `captions.caption_fields`."""
    true_size: bool = True
    """Where the size is known. Otherwise every picture is fitted to one square."""
    one_row_per: str = ""
    """One of `ROW_KINDS`, or "" to keep the order in which the lettrines are given."""


@dataclass(frozen=True)
class PlatePreview:
    pixels: Pixels
    pages: int
    remarks: list[str]


def write_plate(
    path: Path, collection: Collection, rows: Rows, design: PlateDesign, job: Job | None = None
) -> list[str]:
    """Write PDF, or one HTML file that holds its pictures, as the name says.

    Return sentences on whatever the plate does not show as it was asked to.
    """
    catalogue = collection.catalogue
    is_pdf = checked_suffix(path, ".pdf", ".html") == ".pdf"
    check_target(path, catalogue.source_paths())
    plate, thumbnails = _Plate(catalogue, rows, design), 0

    def picture(figure: Figure) -> tuple[bytes, bool]:
        pixels, is_full = collection.pixels(figure.row)
        longest = round(max(figure.width, figure.height) / POINTS_PER_INCH * _DPI)
        return images.encode(images.shrink(pixels, max(longest, 1)), quality=_JPEG_QUALITY), is_full

    def jpegs() -> Generator[bytes]:
        nonlocal thumbnails
        for jpeg, is_full in parallel_map(
            picture, plate.figures, job, pixels=lambda each: catalogue.sources.pixel_count(each.row)
        ):
            thumbnails += not is_full
            yield jpeg

    with closing(jpegs()) as pictures:
        if is_pdf:
            pages = lay_out(design.title, plate.sections)
            with atomic_write(path) as file:
                write_pdf(file, (_sheet(page, pictures) for page in pages), design.title)
        else:
            _write_html(path, plate, pictures)
    return plate.remarks(is_pdf=is_pdf) + thumbnail_remarks(thumbnails)


def preview_plate(
    collection: Collection, rows: Rows, design: PlateDesign, page: int = 1, longest: int = 900
) -> PlatePreview:
    """Draw a page of the PDF, `longest` pixels high, from thumbnails. Past the end is the last."""
    from docinspect.engine.io.pdf.reader import render_paper

    plate = _Plate(collection.catalogue, rows, design)
    pages = lay_out(design.title, plate.sections)
    shown = pages[min(page, len(pages)) - 1]
    thumbnails = collection.thumbnails([figure.row for figure, _ in shown.pictures])
    file = io.BytesIO()
    write_pdf(file, [_sheet(shown, iter(thumbnails))])
    pixels = render_paper(file.getvalue(), longest)
    return PlatePreview(pixels, len(pages), plate.remarks(is_pdf=True))


def thumbnail_remarks(count: int) -> list[str]:
    remark = tr_count(
        "{n} picture is only a thumbnail, as its file is missing.",
        "{n} pictures are only thumbnails, as their files are missing.",
        count,
    )
    return [remark] if count else []


class _Plate:
    """The figures of a plate, numbered, sized and captioned."""

    def __init__(self, catalogue: Catalogue, rows: Rows, design: PlateDesign) -> None:
        if not 0 < len(rows) <= MOST_FIGURES:
            raise DocinspectError(
                tr("A plate holds from 1 to {n} lettrines. Select some first.", n=MOST_FIGURES)
            )
        self.design = design
        self._catalogue = catalogue
        rows = np.asarray(rows, int)
        self._unsized = sum(catalogue.dpi(row) is None for row in rows) if design.true_size else 0
        self._is_to_scale = design.true_size and self._unsized < len(rows)
        self._shortened = 0
        kind = ROW_KINDS.get(design.one_row_per)
        groups = kind.groups(catalogue, rows) if kind else [Group("", rows)]
        numbers = itertools.count(1)
        self.sections = [
            Section(
                group.title,
                [self._figure(row, next(numbers), group.title) for row in group.rows.tolist()],
            )
            for group in groups
        ]
        self.figures = [figure for section in self.sections for figure in section.figures]

    def remarks(self, *, is_pdf: bool) -> list[str]:
        remarks = []
        if self._unsized:
            remarks.append(
                tr_count(
                    "{n} lettrine is not at true size, since its resolution is not known. Give it"
                    " in a “dpi” column.",
                    "{n} lettrines are not at true size, since their resolution is not known. Give"
                    " it in a “dpi” column.",
                    self._unsized,
                )
            )
        if self._shortened:
            remarks.append(
                tr_count(
                    "{n} caption was too long, and is cut short.",
                    "{n} captions were too long, and are cut short.",
                    self._shortened,
                )
            )
        if is_pdf and (missing := self._missing_characters()):
            remarks.append(
                tr(
                    "The PDF’s typeface lacks these characters, which are printed as […]:"
                    " {characters}. A plate in HTML shows them.",
                    characters=" ".join(missing[:_CHARACTERS_NAMED]),
                )
            )
        return remarks

    def _missing_characters(self) -> str:
        texts = [self.design.title, *(section.heading for section in self.sections)]
        texts += [line for figure in self.figures for line in figure.lines]
        return font.missing_characters(
            unicodedata.normalize("NFC", "".join("".join(texts).split()))
        )

    def _figure(self, row: int, number: int, heading: str) -> Figure:
        width, height, note = self._size(row)
        texts = [
            each for each in caption(self._catalogue, row, self.design.fields) if each != heading
        ]
        if texts and not texts[0][0].isdecimal():
            texts[0] = f"{number}. {texts[0]}"
        else:  # "1. 13 mm" would read as 1.13
            texts.insert(0, f"{number}.")
        room = max(width, plate_layout.COLUMN_WIDTH)
        lines = [line for text in texts for line in wrapped(text, room, plate_layout.CAPTION_SIZE)]
        if len(lines) > plate_layout.MOST_CAPTION_LINES:
            lines[plate_layout.MOST_CAPTION_LINES - 1 :] = ["…"]
            self._shortened += 1
        lines += [note] if note else []
        return Figure(row, width, height, lines, self._is_to_scale and not note)

    def _size(self, row: int) -> tuple[float, float, str]:
        """A picture's width and height in points, and a note if it is unlike the plate's scale."""
        millimetres = self._catalogue.millimetres(row)
        if not self._is_to_scale or millimetres is None:
            _, _, width, height = self._catalogue.sources.box_in_pixels(row)
            scale = plate_layout.COLUMN_WIDTH / max(width, height)
            return width * scale, height * scale, tr("(not to scale)") if self._is_to_scale else ""
        size = np.multiply(millimetres, MILLIMETRE)
        scale = min(1, *(plate_layout.LARGEST_FIGURE / size))
        note = tr("(reduced to {share})", share=percent(scale)) if scale < 1 else ""
        return scale * size[0], scale * size[1], note


def _sheet(page: PlatePage, jpegs: Iterator[bytes]) -> Sheet:
    pictures = [(embed_jpeg(next(jpegs)), place) for _, place in page.pictures]
    return Sheet(A4, pictures, page.texts, rules=page.rules)


def _write_html(path: Path, plate: _Plate, jpegs: Iterator[bytes]) -> None:
    has_scale = any(figure.is_true_size for figure in plate.figures)
    write_html(
        path,
        "plate.html",
        title=plate.design.title,
        sections=plate.sections,
        next_jpeg=jpegs.__next__,
        scale_millimetres=plate_layout.SCALE_MILLIMETRES if has_scale else 0,
        scale_text=plate_layout.scale_text(),
    )
