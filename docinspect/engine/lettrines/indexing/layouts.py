"""Which page each layout file describes. Where that is in doubt it is reported, never guessed."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io import folders, images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.alto_page import Layout, PageLayout, read_layout
from docinspect.engine.workers import Job

_LAYOUT_FOLDER = re.compile(r"alto|page|xml|ocr|htr|layout|seg|text|\bgt\b", re.IGNORECASE)
_SAME_SHAPE = 0.05  # by which the proportions of a layout and its image may differ
_SAME_PICTURE = 0.98  # the correlation of two sizes of one scan; two pages of text stay below it
_COMPARED_SIDE = 32  # pixels


@dataclass
class LayoutZones:
    zones: dict[PageRef, tuple[RelativeBox, ...]] = field(default_factory=dict)
    """Only for pages with drop capitals. Smaller copies of those pages are listed with no zones."""
    problems: list[FileError] = field(default_factory=list)


def layouts_beside(image: Path) -> list[Path]:
    """The layout files to read for an image that was named alone, without its folder."""
    name = image.with_suffix(".xml").name
    places = (image.parent, image.parent / "page", image.parent / "alto")
    return [place / name for place in places if os.path.isfile(place / name)]  # noqa: PTH113


def match_layouts(
    layout_files: Iterable[Path], image_files: Iterable[Path], job: Job | None = None
) -> LayoutZones:
    """Place the drop capitals of these XML files on the pages of these images and PDFs.

    A layout's image lies beside it, one folder up (as Transkribus has it), or in a folder next
    to one that is named for layouts, such as `alto`.
    """
    found, job = LayoutZones(), job or Job()
    layout_files = list(layout_files)
    available = _ImageFiles(image_files if layout_files else ())
    for path in layout_files:
        job.check()
        try:
            layout = read_layout(path)
            if layout and any(page.zones for page in layout.pages):
                for page, zones in dict(_place(path, layout, available)).items():
                    found.zones[page] = found.zones.get(page) or zones
        except FileError as problem:
            found.problems.append(problem)
    return found


class _ImageFiles:
    """Image files, by where they lie and what they are called."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._in_folder: dict[Path, list[Path]] = defaultdict(list)
        self._by_stem: dict[tuple[Path, str], list[Path]] = defaultdict(list)
        for file in files:
            for place in (file.parent, _any_subfolder(file.parent.parent)):
                self._in_folder[place].append(file)
                self._by_stem[place, _stem(file.name)].append(file)

    def named(self, name: str, layout: Path) -> list[Path]:
        """The nearest images that have this name, whatever their suffix."""
        found = (self._by_stem.get((place, _stem(name))) for place in _places(layout))
        return next(filter(None, found), [])

    def nearest(self, layout: Path) -> list[Path]:
        """All the images of the nearest place that has some, in natural order."""
        files: list[Path] = next(filter(None, map(self._in_folder.get, _places(layout))), [])
        return sorted(files, key=lambda file: folders.natural_key(str(file)))


def _places(layout: Path) -> list[Path]:
    folder, above = layout.parent, layout.parent.parent
    if _LAYOUT_FOLDER.search(folder.name):
        return [folder, above, _any_subfolder(above)]
    return [folder, above]


def _any_subfolder(folder: Path) -> Path:
    return folder / "*"


def _stem(name: str) -> str:
    return folders.same_spelling(Path(name).stem).casefold()


def _place(
    path: Path, layout: Layout, available: _ImageFiles
) -> Iterator[tuple[PageRef, tuple[RelativeBox, ...]]]:
    files = _images_of(path, layout, available)
    if len(layout.pages) > 1 and (not files or images.count_pages(files[0]) == 1):
        pages = _one_image_a_page(path, layout, available)
    elif files:
        pages = _pages_of_file(path, layout, files[0])
    else:
        raise _unused(path, tr("the image that this layout describes was not found"))
    for page, page_layout in zip(pages, layout.pages, strict=True):
        if zones := _boxes(path, page_layout, layout.in_pixels, page):
            yield page, zones
            if page.path in files:
                yield from ((PageRef(copy, page.page), ()) for copy in files[1:])


def _images_of(path: Path, layout: Layout, available: _ImageFiles) -> list[Path]:
    """The layout's image, followed by any smaller copies of it."""
    namesakes, named = available.named(path.name, path), available.named(layout.image_name, path)
    if namesakes and _stem(layout.image_name) != _stem(path.name):
        beside = namesakes[0].parent / layout.image_name
        if named or os.path.isfile(beside):  # noqa: PTH113
            cause = tr(
                "the layout is named after {namesake} but says that it describes {named}",
                namesake=namesakes[0].name,
                named=layout.image_name,
            )
            raise _unused(path, cause)
    files = named or namesakes
    if len(files) > 1:
        # Of copies of one size, the one that the layout names comes first.
        files = sorted(
            files, key=lambda file: (-images.pixel_count(file), file.name != layout.image_name)
        )
        if not _are_one_picture(files):
            raise _unused(path, tr("several different images have this layout's name"))
    return files


def _are_one_picture(files: list[Path]) -> bool:
    size = (_COMPARED_SIDE, _COMPARED_SIDE)
    greys = (images.read_picture(file, grey=True, longest=8 * size[0]).pixels for file in files)
    first, *others = (cv2.resize(grey, size, interpolation=cv2.INTER_AREA) for grey in greys)
    return all(
        cv2.matchTemplate(first, other, cv2.TM_CCOEFF_NORMED).item() > _SAME_PICTURE
        for other in others
    )


def _one_image_a_page(path: Path, layout: Layout, available: _ImageFiles) -> list[PageRef]:
    files = available.nearest(path)
    if len(files) != len(layout.pages):
        raise _miscounted(path, layout, len(files))
    return [PageRef(file) for file in files]


def _pages_of_file(path: Path, layout: Layout, file: Path) -> list[PageRef]:
    count = images.count_pages(file)
    if count == len(layout.pages):
        return [PageRef(file, number) for number in range(1, count + 1)]
    numbers = [page.number or 0 for page in layout.pages]
    if len(set(numbers)) < len(numbers) or not all(1 <= number <= count for number in numbers):
        raise _miscounted(path, layout, count)
    return [PageRef(file, number) for number in numbers]


def _boxes(
    path: Path, layout: PageLayout, in_pixels: bool, page: PageRef
) -> tuple[RelativeBox, ...]:
    """The zones in fractions of the upright page."""
    if not layout.zones:
        return ()
    if not layout.size and not in_pixels:
        raise _unused(path, tr("the layout does not give the size of its page"))
    header = images.read_header(page.path, page.page)
    width, height = layout.size or header.size
    orientation = _orientation(path, layout.size, header, page.path)
    boxes = (
        RelativeBox(
            max(left / width, 0),
            max(top / height, 0),
            min(right / width, 1),
            min(bottom / height, 1),
        )
        for left, top, right, bottom in layout.zones
    )
    return tuple(dict.fromkeys(_upright(box, orientation) for box in boxes if box.area))


def _orientation(
    path: Path, size: tuple[float, float] | None, header: images.Header, image: Path
) -> int:
    """How to turn the zones. Some programs draw them before an image's tag turns it, some after."""
    stored = header.size
    shown = stored[::-1] if header.orientation in images.SIDEWAYS else stored
    fitting = {
        orientation
        for orientation, (width, height) in ((1, shown), (header.orientation, stored))
        if size is None or abs(math.log(size[0] * height / (size[1] * width))) < _SAME_SHAPE
    }
    if len(fitting) == 1:
        return fitting.pop()
    if fitting:
        cause = tr("{name} is turned by a tag, and the layout fits it either way", name=image.name)
    else:
        cause = tr("the layout is for a page of another shape than {name}", name=image.name)
    raise _unused(path, cause)


def _upright(box: RelativeBox, orientation: int) -> RelativeBox:
    """Turn a box as its image is turned, by following where the image's first corner goes."""
    if orientation in images.SIDEWAYS:
        box = RelativeBox(box.top, box.left, box.bottom, box.right)
    corner = images.upright(np.array([[1, 0], [0, 0]], np.uint8), orientation)
    if corner[:, 1].any():
        box = box._replace(left=1 - box.right, right=1 - box.left)
    if corner[1].any():
        box = box._replace(top=1 - box.bottom, bottom=1 - box.top)
    return box


def _miscounted(path: Path, layout: Layout, found: int) -> FileError:
    cause = tr(
        "the layout's pages ({described}) cannot be paired with the images ({found})",
        described=len(layout.pages),
        found=found,
    )
    return _unused(path, cause)


def _unused(path: Path, cause: str) -> FileError:
    remedy = tr("Its zones were not used. Export it again, with its images.")
    return FileError(path, cause, remedy)
