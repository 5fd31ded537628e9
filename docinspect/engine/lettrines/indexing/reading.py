"""Decode one page, decide what its lettrines are, and analyse them. Nothing is saved here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from docinspect.engine.errors import being_written
from docinspect.engine.io.identity import read_identified
from docinspect.engine.io.images import Picture, Pixels
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.analysis import Analysis, analysed, analysed_cutout
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.sources import Origin
from docinspect.engine.lettrines.detection.finder import Kind, find_initials
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.features.extract import WHOLE, Cutout, RelativeBox
from docinspect.engine.lettrines.indexing.planning import (
    Options,
    PageTask,
    is_redrawn,
    is_to_search,
    row_at,
)
from docinspect.engine.lettrines.indexing.recognition import (
    Recognised,
    Recogniser,
    page_thumbnail_of,
)


@dataclass(frozen=True)
class Cut:
    """A lettrine on a page. It may be all of the page."""

    box: RelativeBox
    origin: Origin | None = None
    """None for a known lettrine, unless its zone was redrawn."""
    row: int | None = None
    """The known lettrine that it is, if any."""
    confidence: float = 1
    confirmed: bool = False


@dataclass(frozen=True)
class PageReading:
    task: PageTask
    fields: Mapping[str, Any]
    """What the records of the page and of its lettrines say of the file."""
    recognised: Recognised | None
    cuts: list[tuple[Cut, Analysis]]
    thumbnail: bytes | None
    """None if it needs no row in the table of pages."""
    was_searched: bool


def read_with_fields(page: PageRef, page_count: int) -> tuple[Picture, dict[str, Any]]:
    """Decode a page, and give the fields of a record that describe it and its file."""
    picture, version = read_identified(page.path, page.read)
    return picture, {
        "hash": version.hash,
        "bytes": version.stamp[0],
        "modified": version.stamp[1],
        "page": page.page,
        "page_count": page_count,
        "size": picture.size,
        "dpi": picture.dpi or 0,
        "missing": False,
    }


def read_page(
    task: PageTask, catalogue: Catalogue, recogniser: Recogniser, options: Options
) -> PageReading:
    picture, fields = read_with_fields(task.page, task.page_count)
    sources, levels, pixels = catalogue.sources, catalogue.settings.levels, picture.pixels
    recognised, page_row, boxes = None, None, {}
    if task.known:
        if task.known.file.hash != fields["hash"]:
            raise being_written(task.page.path)
        page_row, boxes = task.known.page_row, {row: sources.box(row) for row in task.known.rows}
    elif recognised := recogniser.recognise(picture, fields["hash"], task.earlier):
        boxes = recognised.boxes
        page_row = recognised.earlier.page_row if recognised.is_same_page else None

    again = {
        row: Cut(box, row=row)
        for row, box in boxes.items()
        if recognised or sources.records["levels"][row] != levels.encode()
    }
    cut_boxes = {row: box for row, box in boxes.items() if box != WHOLE}
    has_whole = len(cut_boxes) < len(boxes)
    is_requested = not options.whole_pages.isdisjoint(boxes)
    new, whole, was_searched = [], None, False
    if options.whole_images:
        if options.add and not has_whole and not sources.present[list(boxes)].any():
            new = [Cut(WHOLE, Origin.FILE, confirmed=True)]
    elif task.zones is not None:
        for zone in task.zones:
            row = row_at(zone, cut_boxes, sources)
            if row is None and options.add:
                new.append(Cut(zone, Origin.ZONE))
            elif row is not None and is_redrawn(zone, row, sources):
                again[row] = Cut(zone, Origin.ZONE, row)
    elif is_requested or is_to_search(catalogue, page_row, has_whole, options):
        if not boxes and (whole := _as_one_lettrine(pixels, task.page_count, options, levels)):
            new = [Cut(WHOLE, Origin.FILE)]
        else:
            found, was_searched = _found_on(pixels, options), True
            new = [cut for cut in found if row_at(cut.box, cut_boxes, sources) is None]

    cuts = [*again.values(), *new]
    is_page = was_searched or page_row is not None or any(cut.box != WHOLE for cut in cuts)
    has_thumbnail = task.known is not None and page_row is not None
    return PageReading(
        task,
        fields,
        recognised,
        [(cut, whole or analysed(cut.box.cut_from(pixels), levels)) for cut in cuts],
        page_thumbnail_of(pixels) if is_page and not has_thumbnail else None,
        was_searched,
    )


def _as_one_lettrine(
    pixels: Pixels, page_count: int, options: Options, levels: str
) -> Analysis | None:
    """Analyse the whole image, unless it is a page. In a book, so is a plate or a cover."""
    cutout = Cutout(pixels)
    subject = subject_of(cutout.grey)
    if page_count == 1:
        stays_whole = subject is not Subject.PAGE
    else:
        stays_whole = subject is Subject.INITIAL or (
            options.ornaments and subject is Subject.GRAPHIC
        )
    return analysed_cutout(cutout, levels, subject) if stays_whole else None


def _found_on(page: Pixels, options: Options) -> list[Cut]:
    return [
        Cut(
            find.box,
            Origin.ORNAMENT if find.kind is Kind.ORNAMENT else Origin.FOUND,
            confidence=find.confidence,
        )
        for find in find_initials(page, ornaments=options.ornaments)
    ]
