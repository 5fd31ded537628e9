"""Boxes that the user draws or moves on a page, and the pages to draw them on."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.io.folders import natural_key
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.analysis import analysed
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, showing
from docinspect.engine.lettrines.collection.sources import Origin
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.book_names import BookNames
from docinspect.engine.lettrines.indexing.reading import read_with_fields
from docinspect.engine.lettrines.indexing.recognition import page_thumbnail_of
from docinspect.engine.lettrines.indexing.saving import addresses


def cutting(collection: Collection, page: PageRef, box: RelativeBox) -> Edit:
    """Add a part of a page as a lettrine. Its row is the one key of the edit's `removed`."""
    return showing(stage_cuts(collection, page, [box]))


def stage_cuts(collection: Collection, page: PageRef, boxes: Sequence[RelativeBox]) -> list[int]:
    """Store parts of a page as lettrines that do not show yet, and return their rows."""
    collection.check_writable()
    collection.update_models()
    page = PageRef(page.path.resolve(), page.page)
    count = images.count_pages(page.path)
    picture, fields = read_with_fields(page, count)
    levels = collection.catalogue.settings.levels
    analyses = [analysed(box.cut_from(picture.pixels), levels) for box in boxes]
    with collection.changing() as change:
        names, first = BookNames(change.catalogue), len(change.catalogue)
        rows = list(range(first, first + len(boxes)))
        change.set_analyses(
            rows,
            analyses,
            **addresses(change, [str(page.path)] * len(rows), []),
            **fields,
            box=boxes,
            first_box=boxes,
            origin=Origin.HAND,
            confidence=1,
            confirmed=True,
            removed=True,
            staged=True,
        )
        book = names.book(change, page.path, fields["hash"], count, is_new=False)
        change.set_labels("book", dict.fromkeys(rows, book), "filled")
        change.set_labels("folio", dict.fromkeys(rows, names.folio(page, count)), "filled")
    return rows


def moving_cut(collection: Collection, row: int, box: RelativeBox) -> Edit:
    """Give a lettrine another box on its page. It keeps its row and its labels."""
    collection.update_models()
    catalogue = collection.catalogue
    page, record = catalogue.sources.page(row), catalogue.sources.records[row]
    picture, fields = read_with_fields(page, record["page_count"])
    if fields["hash"] != record["hash"]:
        cause = tr("the file has changed since it was indexed")
        raise FileError(page.path, cause, tr("Index it again first."))
    values = {"box": box, "confirmed": True, "compared_by": 0, "proposed_by": 0}
    return Edit(
        fields={name: {row: value} for name, value in values.items()},
        analyses={row: analysed(box.cut_from(picture.pixels), catalogue.settings.levels)},
    )


def pages_around(catalogue: Catalogue, page: PageRef) -> list[PageRef]:
    """All the pages of a page's volume in order: those of its file, or those in its folder."""
    path = page.path.resolve()
    if (count := images.count_pages(path)) > 1:
        return [PageRef(path, number) for number in range(1, count + 1)]
    files = {path}
    for table in (catalogue.pages, catalogue.sources):
        records = table.records
        is_wanted = ~records["missing"] & (records["page_count"] <= 1)
        if table is catalogue.sources:
            is_wanted &= catalogue.sources.is_cut & catalogue.sources.present
        near = [n for n, folder in enumerate(table.folders) if path.is_relative_to(folder.path)]
        rows = np.flatnonzero(is_wanted & np.isin(records["folder"], near)).tolist()
        start = str(path.parent)
        within = (table.full_paths[row] for row in rows if table.full_paths[row].startswith(start))
        files |= {file for file in map(Path, within) if file.parent == path.parent}
    return [PageRef(file) for file in sorted(files, key=lambda file: natural_key(file.name))]


def page_thumbnail(collection: Collection, page: PageRef) -> bytes:
    """A small JPEG file of a page: the stored one, or else one that is made now."""
    pages = collection.catalogue.pages
    if rows := [row for row in pages.rows_on(page) if not pages.records["missing"][row]]:
        return collection.thumbnails_at(pages.records["thumbnail"][rows[:1]])[0]
    return page_thumbnail_of(page.read(longest=512).pixels)
