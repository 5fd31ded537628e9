"""Finding known lettrines again, in a file that has other bytes.

A lettrine's thumbnail is its fingerprint. A cut is looked for on its page even if that was trimmed.
"""

import math
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from docinspect.engine.io import images
from docinspect.engine.io.fingerprints import (
    DOCUMENT_RETOUCH,
    ORNAMENT_RETOUCH,
    Fingerprint,
    PictureIndex,
    Retouch,
    is_same_picture,
    locate,
)
from docinspect.engine.io.identity import KnownFile, has_left
from docinspect.engine.io.images import Grey, Picture, Pixels
from docinspect.engine.lettrines.blocks.geometry import scaled
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.detection.subject import Subject
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox, grey_thumbnail
from docinspect.engine.lettrines.features.preprocess import reduce
from docinspect.engine.lettrines.indexing.file_scan import FileScan, KnownPage

_PAGE_THUMBNAIL_SIDE = 160  # pixels; larger would fill the store, as a book has hundreds of pages
_LEAST_KEPT = 0.5  # of a whole image's area: trimmed further, it counts as another picture


@dataclass(frozen=True)
class Recognised:
    """What a picture has of a page that the collection knows."""

    earlier: KnownPage
    boxes: dict[int, RelativeBox] = field(default_factory=dict)
    """Where each of its lettrines now lies, by row."""
    is_same_page: bool = False
    """Whether all of the page is as it was, so that it needs no new search."""


def page_thumbnail_of(pixels: Pixels) -> bytes:
    """The JPEG file that is stored of a page."""
    return images.encode(images.shrink(pixels, _PAGE_THUMBNAIL_SIDE), quality=80)


def stored_picture(catalogue: Catalogue, page: KnownPage) -> np.void | None:
    """The record whose thumbnail shows all of a page. A page of format 1 may have none."""
    if page.page_row is not None:
        return catalogue.pages.records[page.page_row]
    wholes = [row for row in page.rows if not catalogue.sources.is_cut[row]]
    return catalogue.sources.records[wholes[0]] if wholes else None


class PagesBySize:
    """Known pages among which to look for a picture that has another name, but the same size."""

    def __init__(self, collection: Collection, pages: Sequence[KnownPage]) -> None:
        self._collection = collection
        self._pages = defaultdict(list)
        self._indexes: dict[tuple[int, ...], PictureIndex] = {}
        self._lock = threading.Lock()
        for page in pages:
            if (record := stored_picture(collection.catalogue, page)) is not None:
                self._pages[_either_way(record["size"].tolist())].append(
                    (page, record["thumbnail"])
                )

    def __bool__(self) -> bool:
        return bool(self._pages)

    def has_size(self, size: Sequence[int]) -> bool:
        """Whether any page has this width and height in pixels, upright or sideways."""
        return _either_way(size) in self._pages

    def find(self, size: Sequence[int], thumbnail: bytes) -> KnownPage | None:
        """The page that is this very picture, untouched."""
        if not (pages := self._pages.get(key := _either_way(size))):
            return None
        with self._lock:
            if key not in self._indexes:
                stored = self._collection.thumbnails_at(np.array([span for _, span in pages]))
                fingerprints = dict(enumerate(map(Fingerprint, stored)))
                self._indexes[key] = PictureIndex(fingerprints, ORNAMENT_RETOUCH)
            claim = self._indexes[key].claim(Fingerprint(thumbnail))
        return pages[claim.key][0] if claim else None


class Recogniser:
    """Finds the known lettrines in newly read pictures, for one run. Any thread may call it."""

    def __init__(self, collection: Collection, scan: FileScan) -> None:
        self._collection = collection
        self._catalogue = collection.catalogue
        self._scan = scan

    @cached_property
    def displaced(self) -> set[KnownFile]:
        """The known files that have changed or gone, whose rows another file may take over."""
        scan = self._scan
        changed = [file.known for file in scan.found if file.known and file.changed]
        return {*changed, *scan.lost, *filter(has_left, scan.elsewhere)}

    @cached_property
    def displaced_pages(self) -> PagesBySize:
        known = self._scan.known
        files = [file for file in known.all if file in self.displaced] if self.displaced else []
        pages = [page for file in files for page in known.pages_of(file).values()]
        return PagesBySize(self._collection, pages)

    def recognise(
        self, picture: Picture, hashed: bytes, earlier: Sequence[KnownPage]
    ) -> Recognised | None:
        """Try the `earlier` pages at the picture's path, and then any that was displaced."""
        for page in earlier:
            if page.file.hash == hashed:
                boxes = {row: self._catalogue.sources.box(row) for row in page.rows}
                return Recognised(page, boxes, is_same_page=True)
            if recognised := self._compare(page, picture):
                return recognised
        if not self.displaced_pages.has_size(picture.size):
            return None
        thumbnail = images.encode(reduce(picture.pixels), quality=90)
        other = self.displaced_pages.find(picture.size, thumbnail)
        return self._compare(other, picture) if other else None

    def _compare(self, page: KnownPage, picture: Picture) -> Recognised | None:
        sources, grey = self._catalogue.sources, images.to_grey(picture.pixels)
        if page.page_row is not None:
            span = self._catalogue.pages.records["thumbnail"][[page.page_row]]
            before = grey_thumbnail(self._collection.thumbnails_at(span)[0])
            for turns in range(4):
                turned_back = np.ascontiguousarray(np.rot90(picture.pixels, turns))
                after = grey_thumbnail(page_thumbnail_of(turned_back))
                if is_same_picture(before, after, DOCUMENT_RETOUCH):
                    boxes = {row: _turned(sources.box(row), turns) for row in page.rows}
                    return Recognised(page, boxes, is_same_page=not turns)
        boxes = {}
        for row, stored in zip(page.rows, self._collection.grey_thumbnails(page.rows), strict=True):
            if box := self._place_of(row, stored, grey, picture.dpi):
                boxes[row] = box
        return Recognised(page, boxes) if boxes else None

    def _place_of(
        self, row: int, stored: Grey, page: Grey, dpi: float | None
    ) -> RelativeBox | None:
        """Where a lettrine, of which `stored` is the thumbnail, lies on a page."""
        sources = self._catalogue.sources
        is_text = self._catalogue.shows(Subject.PAGE)[row] and not sources.is_cut[row]
        retouch = DOCUMENT_RETOUCH if is_text else ORNAMENT_RETOUCH
        for turns in range(4):
            box = _turned(sources.box(row), turns)
            if is_same_picture(np.rot90(stored, -turns), reduce(box.cut_from(page)), retouch):
                return box
        scale = math.sqrt(stored.size / sources.sizes_in_pixels[row].prod())
        if dpi and (old_dpi := sources.records["dpi"][row]):
            scale *= min(old_dpi / dpi, 4)
        page = scaled(page, scale)
        if not sources.is_cut[row]:
            return WHOLE if _is_trimmed(page, stored, retouch) else None
        if corner := locate(stored, page, retouch):
            corners = np.array([corner, np.add(corner, stored.shape[::-1])])
            return RelativeBox.around(corners / page.shape[::-1])
        return None


def _is_trimmed(first: Grey, second: Grey, retouch: Retouch) -> bool:
    """Whether one picture is the other with some margin cut off."""
    small, large = sorted((first, second), key=np.size)
    return small.size >= _LEAST_KEPT * large.size and locate(small, large, retouch) is not None


def _turned(box: RelativeBox, turns: int) -> RelativeBox:
    """Where a box lies after its page has made some quarter turns clockwise."""
    for _ in range(turns):
        box = RelativeBox(1 - box.bottom, box.left, 1 - box.top, box.right)
    return box


def _either_way(size: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(size))
