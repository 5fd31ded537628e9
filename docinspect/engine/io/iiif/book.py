"""The record that a download leaves in its folder: which book it is, and where each page is from.

It is a file of JSON lines. The first describes the book, and one is added for each page saved.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from docinspect.engine.errors import as_file_error
from docinspect.engine.io.files import Stamp, atomic_write, stamp_of, sync
from docinspect.engine.io.iiif.manifest import Description, PageImage

RECORD_NAME = ".docinspect-iiif"


class FetchedPage(BaseModel, frozen=True):
    file_name: str = Field(pattern=r"^\d[\d_() ]*\.\w+$")
    file_bytes: int
    size: tuple[int, int]
    """Width and height of the file that arrived, in pixels."""
    width_asked: int | None = None
    image: PageImage

    @property
    def is_reduced(self) -> bool:
        """Whether the library gave fewer pixels than we asked for, and than it holds."""
        service = self.image.service
        if service is None or service.size is None:
            return False
        return self.size[0] < min(service.size[0], self.width_asked or service.size[0]) - 1


class FetchedBook(Description, frozen=True):
    address: str
    """The manifest's."""
    pages: dict[str, FetchedPage] = Field(default_factory=dict, exclude=True)
    """By file name."""

    def folio(self, file_name: str) -> str:
        """What the library calls a page, such as "f. 12r"; "" if it gives no useful label."""
        return self.pages[file_name].image.label if file_name in self.pages else ""

    def cite(self, file_name: str, box: Sequence[float]) -> str:
        """The address at the library of a part of a page; "" for a file that is not from there.

        `box` is left, top, right and bottom, in fractions of the page. The address shows that very
        part if the library can cut it out. Otherwise it names the part of the library's canvas.
        """
        if file_name not in self.pages:
            return ""
        image = self.pages[file_name].image
        if image.service and image.service.level > 0 and image.service.size:
            return image.service.region_address(*_region(box, 0, 0, *image.service.size))
        if image.canvas and image.placement:
            return "{}#xywh={},{},{},{}".format(image.canvas, *_region(box, *image.placement))
        return image.canvas or image.address


def fetched_book(folder: Path) -> FetchedBook | None:
    """The book that was downloaded into a folder, if one was."""
    try:
        return _read(folder / RECORD_NAME, stamp_of(folder / RECORD_NAME))
    except OSError, ValidationError:
        return None


def start_record(folder: Path, book: FetchedBook) -> None:
    """Write the record afresh, which drops any line that a crash left half written."""
    with atomic_write(folder / RECORD_NAME) as file:
        file.writelines(map(_line, (book, *book.pages.values())))


def record_page(folder: Path, page: FetchedPage) -> None:
    with as_file_error(folder), (folder / RECORD_NAME).open("ab") as file:
        file.write(_line(page))
        sync(file)


def _line(entry: BaseModel) -> bytes:
    return entry.model_dump_json().encode() + b"\n"


@lru_cache(maxsize=8)
def _read(record: Path, stamp: Stamp) -> FetchedBook:
    first, *others = record.read_bytes().split(b"\n")
    book = FetchedBook.model_validate_json(first)
    for line in others:
        with suppress(ValidationError):
            page = FetchedPage.model_validate_json(line)
            book.pages[page.file_name] = page
    return book


def _region(
    box: Sequence[float], x: int, y: int, width: int, height: int
) -> tuple[int, int, int, int]:
    """A box in fractions of a rectangle, as x, y, width and height in the rectangle's units."""
    left, right = round(box[0] * width), round(box[2] * width)
    top, bottom = round(box[1] * height), round(box[3] * height)
    return x + left, y + top, max(right - left, 1), max(bottom - top, 1)
