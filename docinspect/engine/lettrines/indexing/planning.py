"""Which pages a run has to decode. It goes by the catalogue and the files' headers alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.io import folders, images
from docinspect.engine.io.identity import FoundFile, KnownFile
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.analysis import version_tag
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.sources import Origin, Sources
from docinspect.engine.lettrines.detection.finder import FINDER_VERSION
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.file_scan import FileScan, KnownPage
from docinspect.engine.lettrines.indexing.recognition import Recogniser
from docinspect.engine.workers import Job

SEARCHED_BY = version_tag(FINDER_VERSION)
SAME_PLACE = 0.5
"""The overlap from which two boxes on a page are one lettrine."""

_PAGED_SUFFIXES = (".pdf", ".tif", ".tiff")


@dataclass(frozen=True)
class Options:
    add: bool = True
    whole_images: bool = False
    ornaments: bool = False
    whole_pages: frozenset[int] = frozenset()
    """Rows that are uncut pages, and are to be searched although nothing else is added."""


@dataclass(frozen=True, slots=True)
class PageTask:
    file: FoundFile
    number: int
    page_count: int
    known: KnownPage | None = None
    """What the collection holds of this page of these very bytes."""
    earlier: tuple[KnownPage, ...] = ()
    """If it holds nothing: the pages that this one may be a copy or a new version of."""
    zones: tuple[RelativeBox, ...] | None = None
    """The drop capitals that a layout file marks on it."""

    @property
    def page(self) -> PageRef:
        return PageRef(Path(self.file.path), self.number)


def is_to_search(
    catalogue: Catalogue, page_row: int | None, has_whole: bool, options: Options
) -> bool:
    """Whether this version of the model has yet to look on a page for something that is wanted.

    `has_whole` says that the collection holds it uncut. Such a page is searched only on request.
    """
    if page_row is None:
        return options.add and not has_whole
    record = catalogue.pages.records[page_row]
    has_all_kinds = record["with_ornaments"] or not options.ornaments
    return options.add and not (record["searched_by"] == SEARCHED_BY and has_all_kinds)


def row_at(box: RelativeBox, boxes: Mapping[int, RelativeBox], sources: Sources) -> int | None:
    """Which of a page's lettrines, given with their boxes, is or was at first in this place."""

    def overlap(row: int) -> float:
        first_box = RelativeBox(*sources.records["first_box"][row].tolist())
        return max(box.overlap(boxes[row]), box.overlap(first_box))

    best = max(boxes, key=overlap, default=None)
    return best if best is not None and overlap(best) >= SAME_PLACE else None


def is_redrawn(zone: RelativeBox, row: int, sources: Sources) -> bool:
    """Whether a layout file has moved a lettrine's zone. A box that the user set stays put."""
    record = sources.records[row]
    is_as_read = record["origin"] == Origin.ZONE and not record["confirmed"]
    return bool(is_as_read and not np.allclose(zone, record["first_box"], atol=1e-6))


class Planner:
    def __init__(
        self, catalogue: Catalogue, scan: FileScan, recogniser: Recogniser, options: Options
    ) -> None:
        self._catalogue, self._scan, self._options = catalogue, scan, options
        self._recogniser = recogniser
        self._zoned_files = {str(page.path) for page in scan.zones}
        self.counted: dict[KnownFile, int] = {}
        """Files of format 1, which did not record how many pages they have."""
        sources = catalogue.sources
        is_wanted = catalogue.has_other_levels
        is_wanted[list(options.whole_pages)] = True
        self._is_wanted = is_wanted.tolist()
        self._is_cut = sources.is_cut.tolist()
        self._page_counts = sources.records["page_count"].tolist()

    def tasks(self, job: Job) -> Iterator[PageTask | FileError]:
        for file in self._scan.found:
            job.check()
            try:
                yield from self._tasks_of(file)
            except FileError as problem:
                yield problem

    def _tasks_of(self, file: FoundFile) -> Iterator[PageTask]:
        same = None if file.changed else file.known
        if not same and not self._options.add and not self._recogniser.displaced:
            return
        count = self._page_count(same, file.path)
        has_zones = file.path in self._zoned_files and not self._options.whole_images
        if same and count == 1 and not has_zones and self._is_one_settled_image(same):
            return
        known = self._scan.known
        pages = known.pages_of(same)
        others = [file.copy_of, file.known, *reversed(known.at_path.get(file.path, ()))]
        earlier = [known.pages_of(each) for each in dict.fromkeys(others) if each is not same]
        for number in range(1, count + 1):
            zones = self._scan.zones.get(PageRef(Path(file.path), number)) if has_zones else None
            if number in pages:
                task = PageTask(file, number, count, pages[number], zones=zones)
                if self._has_work_left(pages[number], zones):
                    yield task
            else:
                versions = tuple(each[number] for each in earlier if number in each)
                task = PageTask(file, number, count, None, versions, zones)
                if (self._options.add and zones != ()) or self._may_be_known(task):
                    yield task

    def _page_count(self, same: KnownFile | None, path: str) -> int:
        if same is None:
            return images.count_pages(Path(path))
        if not same.rows:
            page_row = self._scan.known.page_rows[same][0]
            return int(self._catalogue.pages.records["page_count"][page_row])
        if count := self._page_counts[same.rows[0]]:
            return count
        if folders.suffix(path) not in _PAGED_SUFFIXES:
            return 1
        self.counted[same] = images.count_pages(Path(path))
        return self.counted[same]

    def _is_one_settled_image(self, file: KnownFile) -> bool:
        """The commonest case by far, and so the first to be tested."""
        if len(file.rows) != 1:
            return False
        return not self._is_cut[file.rows[0]] and not self._is_wanted[file.rows[0]]

    def _has_work_left(self, page: KnownPage, zones: tuple[RelativeBox, ...] | None) -> bool:
        options, sources = self._options, self._catalogue.sources
        if any(self._is_wanted[row] for row in page.rows):
            return True
        if zones is not None:
            boxes = {row: sources.box(row) for row in page.rows if self._is_cut[row]}
            rows = [row_at(zone, boxes, sources) for zone in zones]
            return any(
                options.add if row is None else is_redrawn(zone, row, sources)
                for zone, row in zip(zones, rows, strict=True)
            )
        has_whole = not all(self._is_cut[row] for row in page.rows)
        if options.whole_images:
            return options.add and not has_whole and not sources.present[page.rows].any()
        return is_to_search(self._catalogue, page.page_row, has_whole, options)

    def _may_be_known(self, task: PageTask) -> bool:
        """Whether a page that is not to be added may yet hold lettrines that have gone missing."""
        if any(page.file in self._recogniser.displaced for page in task.earlier):
            return True
        if not (displaced := self._recogniser.displaced_pages):
            return False
        if task.file.changed:
            return True
        return displaced.has_size(images.read_header(Path(task.file.path), task.number).size)
