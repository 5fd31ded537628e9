"""Lettrines for publication: a captioned plate as PDF or HTML, or an image file each."""

import io
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.io.files import add_file, atomic_write, checked_suffix
from docinspect.engine.io.html import write_html
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.records.blocks import block_numbers
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.engine.workers import Job, parallel_map

MOST_FIGURES = 2_000

_LONGEST = 1_000  # pixels: 600 dpi across a figure
_ACROSS = 5
_FONT = "DejaVuSerif"


@dataclass(frozen=True)
class Figure:
    jpeg: bytes
    shape: tuple[int, ...]
    caption: list[str]
    is_full: bool


def caption(catalogue: Catalogue, row: int) -> list[str]:
    """What the user has said of a lettrine, its size, and its file. Suggestions are left out."""

    def line(*names: str) -> str:
        return ", ".join(filter(None, (catalogue.column(name)[row] for name in names)))

    what = ", ".join(
        filter(None, [line("letter"), style_title(line("style")), size_text(catalogue, row)])
    )
    lines = [
        what,
        line("book", "printer", "year"),
        line("shelfmark", "folio"),
        catalogue.sources.name(row),
    ]
    return list(filter(None, lines))


def size_text(catalogue: Catalogue, row: int) -> str:
    size = catalogue.millimetres(row)
    return tr("{width:.0f} × {height:.0f} mm", width=size[0], height=size[1]) if size else ""


def write_plate(
    path: Path, collection: Collection, rows: Rows, title: str, job: Job | None = None
) -> int:
    """Write PDF, or one HTML file that holds its pictures, as the name says.

    Return how many pictures are only thumbnails, as their file is away.
    """
    suffix = checked_suffix(path, ".pdf", ".html")
    if not 0 < len(rows) <= MOST_FIGURES:
        raise DocinspectError(
            tr("A plate holds from 1 to {n} lettrines. Select some first.", n=MOST_FIGURES)
        )

    block_of = block_numbers(collection.catalogue)

    def figure(row: int) -> Figure:
        pixels, is_full = collection.pixels(row)
        pixels, lines = images.shrink(pixels, _LONGEST), caption(collection.catalogue, row)
        lines[-1:-1] = [tr("Block {n}", n=block_of[row])] if row in block_of else []
        return Figure(images.encode(pixels, quality=90), pixels.shape, lines, is_full)

    figures = list(
        parallel_map(figure, list(rows), job, pixels=collection.catalogue.sources.pixel_count)
    )
    if suffix == ".pdf":
        _write_pdf(path, figures, title)
    else:
        write_html(path, "plate.html", title=title, figures=figures)
    return sum(not each.is_full for each in figures)


def write_images(folder: Path, collection: Collection, rows: Rows, job: Job | None = None) -> int:
    """Write each lettrine as PNG. Return how many are only thumbnails, as their file is away."""
    sources = collection.catalogue.sources

    def encoded(row: int) -> tuple[str, bytes, bool]:
        pixels, is_full = collection.pixels(row)
        dpi = collection.catalogue.dpi(row) if is_full else None
        place = "_{}_{}".format(*sources.box_in_pixels(row)) if sources.fragment(row) else ""
        name = f"{sources.path(row).stem}{place}{'' if is_full else '_thumbnail'}.png"
        return name, images.encode(pixels, "PNG", **({"dpi": (dpi, dpi)} if dpi else {})), is_full

    reduced = 0
    for name, content, is_full in parallel_map(
        encoded, list(rows), job, pixels=collection.catalogue.sources.pixel_count
    ):
        add_file(folder, name, content)
        reduced += not is_full
    return reduced


def _write_pdf(path: Path, figures: list[Figure], title: str) -> None:
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.lib.units import mm
    from reportlab.pdfbase import pdfmetrics, ttfonts
    from reportlab.platypus import (
        Image,
        KeepInFrame,
        KeepTogether,
        Paragraph,
        SimpleDocTemplate,
        Table,
    )

    font = (resources.files("docinspect") / "fonts" / f"{_FONT}.ttf").read_bytes()
    pdfmetrics.registerFont(ttfonts.TTFont(_FONT, io.BytesIO(font)))
    heading = ParagraphStyle(
        "heading", fontName=_FONT, fontSize=14, leading=18, alignment=1, spaceAfter=6 * mm
    )
    small = ParagraphStyle(
        "caption", fontName=_FONT, fontSize=6.5, leading=8, alignment=1, embeddedHyphenation=1
    )
    side = 31 * mm

    def picture(figure: Figure) -> Image:
        height, width = (side * each / max(figure.shape[:2]) for each in figure.shape[:2])
        return Image(io.BytesIO(figure.jpeg), width, height)

    def words(number: int, figure: Figure) -> KeepInFrame:
        text = f"{number}. " + "<br/>".join(map(escape, figure.caption))
        return KeepInFrame(side, side, [Paragraph(text, small)], mode="truncate")

    story = [Paragraph(escape(title), heading)]
    rules = [
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
        ("VALIGN", (0, 1), (-1, 1), "TOP"),
        ("BOTTOMPADDING", (0, 1), (-1, 1), 5 * mm),
    ]
    for start in range(0, len(figures), _ACROSS):
        line = figures[start : start + _ACROSS]
        cells = [
            [picture(each) for each in line],
            [words(*each) for each in enumerate(line, start + 1)],
        ]
        story.append(KeepTogether(Table(cells, side + 4 * mm, style=rules)))

    def number_page(canvas: Any, document: Any) -> None:
        canvas.setFont(_FONT, 8)
        canvas.drawCentredString(document.pagesize[0] / 2, 9 * mm, f"{title} · {document.page}")

    with atomic_write(path) as file:
        margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), 15 * mm)
        SimpleDocTemplate(file, title=title, author="", creator="docinspect", **margins).build(
            story, onLaterPages=number_page
        )
