"""Download a book's pages into a folder. Run again, it fetches only what is not yet there."""

import json
import os
from collections.abc import Callable, Container
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from docinspect.engine.errors import DocinspectError, FileError, as_file_error
from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io import files, images, locks
from docinspect.engine.io.iiif import libraries
from docinspect.engine.io.iiif.book import (
    RECORD_NAME,
    FetchedBook,
    FetchedPage,
    fetched_book,
    record_page,
    start_record,
)
from docinspect.engine.io.iiif.connection import QUICK_RETRIES, Connection, FetchError, Forbidden
from docinspect.engine.io.iiif.json_ld import nodes
from docinspect.engine.io.iiif.manifest import Manifest, PageImage, parse_manifest
from docinspect.engine.io.iiif.services import Service
from docinspect.engine.workers import Job

MAX_JSON_BYTES = 50_000_000
MAX_IMAGE_BYTES = 200_000_000

_MOST_FAILURES = 5  # pages in a row that a server refuses or fails on, after which we stop
_LONGEST_FOLDER_NAME = 60  # characters: old titles run to hundreds
_SUFFIXES = {"JPEG": ".jpg", "JPEG2000": ".jp2", "TIFF": ".tif"}


@dataclass
class FetchReport:
    folder: Path
    book: FetchedBook
    fetched: int = 0
    kept: int = 0
    """Pages that an earlier download had saved."""
    reduced: int = 0
    """Pages that came smaller than the library holds them."""
    without_image: int = 0
    not_tried: int = 0
    """Pages left for later, since the library had stopped serving."""
    problems: list[FileError] = field(default_factory=list)

    def remarks(self) -> list[str]:
        """What the user should know besides the problems, as whole sentences."""
        remarks = {
            tr_count(
                "{n} page has no image at the library.",
                "{n} pages have no image at the library.",
                self.without_image,
            ): self.without_image,
            tr_count(
                "The library gave {n} page at a reduced size.",
                "The library gave {n} pages at a reduced size.",
                self.reduced,
            ): self.reduced,
            tr_count(
                "The library stopped serving, so {n} page was left for later.",
                "The library stopped serving, so {n} pages were left for later.",
                self.not_tried,
            ): self.not_tried,
        }
        return [sentence for sentence, pages in remarks.items() if pages]


def fetch_book(
    address: str,
    folder: Path | Callable[[str], Path],
    job: Job | None = None,
    *,
    width: int | None = None,
    pages: Container[int] | None = None,
    on_page: Callable[[Path], object] = lambda path: None,
) -> FetchReport:
    """Download the book whose manifest is at `address`. No file of the user's is replaced.

    `folder` may be a function of the book's title. `width` is in pixels; without it the pages are
    as large as the library gives them. `pages` picks positions in the book, counted from 1.
    `on_page` is called with each new file.
    """
    address, job = libraries.manifest_address(address), job or Job()
    with closing(Connection(address, job)) as connection:
        manifest = _fetch_manifest(connection, address)
        folder = folder(manifest.description.title) if callable(folder) else folder
        with as_file_error(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with locks.owning(folder / RECORD_NAME, folder):
            report = FetchReport(folder, _begin_book(folder, address, manifest))
            asked = {n for n in range(1, manifest.pages + 1) if pages is None or n in pages}
            report.without_image = len(asked - {image.page for image in manifest.images})
            wanted = [image for image in manifest.images if image.page in asked]
            _Download(connection, report, width, on_page).run(wanted, job)
    return report


def folder_for(address: str, title: str, parent: Path) -> Path:
    """The subfolder of an earlier download of this book, or else a free one named for its title."""
    address = libraries.without_password(libraries.manifest_address(address))
    name = files.safe_name(title[:_LONGEST_FOLDER_NAME] or "IIIF")

    def is_usable(folder: Path) -> bool:
        book = fetched_book(folder)
        return book.address == address if book else not os.path.lexists(folder)

    return next(filter(is_usable, (parent / each for each in files.numbered_names(name))))


def _fetch_manifest(connection: Connection, address: str) -> Manifest:
    try:
        return connection.get(address, parse_manifest, MAX_JSON_BYTES)
    except FetchError as error:
        message = tr(
            "The manifest could not be fetched: {cause}. Check the address, or try again later.",
            cause=error.cause,
        )
        raise DocinspectError(message) from error


def _begin_book(folder: Path, address: str, manifest: Manifest) -> FetchedBook:
    address, earlier = libraries.without_password(address), fetched_book(folder)
    pages = dict(earlier.pages) if earlier else {}
    known = {_identity(page.image) for page in pages.values()}
    shares_pages = not known.isdisjoint(map(_identity, manifest.images))
    if earlier and pages and earlier.address != address and not shares_pages:
        cause = tr("another book was downloaded into this folder")
        raise FileError(folder, cause, tr("Choose another folder."))
    book = FetchedBook(**manifest.description.model_dump(), address=address, pages=pages)
    start_record(folder, book)
    return book


def _identity(image: PageImage) -> tuple[str, str]:
    """What stays the same when the library inserts a page before this one."""
    return image.canvas, image.service.address if image.service else image.address


@dataclass(frozen=True)
class _ImageFile:
    content: bytes
    suffix: str
    size: tuple[int, int]


def _read_image(content: bytes) -> _ImageFile:
    if not (checked := images.check_whole(content)):
        cause = tr("the server sent something other than a whole image")
        raise FetchError(cause, retries=QUICK_RETRIES)
    format, size = checked
    return _ImageFile(content, _SUFFIXES.get(format, f".{format.lower()}"), size)


class _Download:
    def __init__(
        self,
        connection: Connection,
        report: FetchReport,
        width: int | None,
        on_page: Callable[[Path], object],
    ) -> None:
        self._connection = connection
        self._report = report
        self._folder = report.folder
        self._width = width
        self._on_page = on_page
        self._saved = {
            _identity(page.image): page
            for page in report.book.pages.values()
            if (self._folder / page.file_name).is_file()
        }

    def run(self, wanted: list[PageImage], job: Job) -> None:
        missing = [image for image in wanted if not self._is_saved(image)]
        self._report.kept = len(wanted) - len(missing)
        failures = 0
        for done, image in enumerate(missing):
            job.report(done, len(missing))
            try:
                self._fetch(image)
                failures = 0
            except FetchError as error:
                path = self._folder / f"{_stem(image)}.jpg"
                remedy = tr("Fetch the book again later to get only what is missing.")
                self._report.problems.append(FileError(path, error.cause, remedy))
                self._connection.pause(libraries.PAUSE)
                if error.retries or isinstance(error, Forbidden):
                    failures += 1
                if failures == _MOST_FAILURES or error.is_wait_too_long:
                    self._report.not_tried = len(missing) - done - 1
                    return
        job.report(len(missing), len(missing))

    def _is_saved(self, image: PageImage) -> bool:
        """A page fetched at a smaller width is fetched again, unless the user has changed it."""
        if (page := self._saved.get(_identity(image))) is None:
            return False
        if page.width_asked is None or (self._width and self._width <= page.width_asked):
            return True
        return files.stamp_of(self._folder / page.file_name)[0] != page.file_bytes

    def _fetch(self, image: PageImage) -> None:
        if image.service:
            image = image.model_copy(update={"service": self._described(image.service)})
        received = self._download_image(image)
        if smaller := self._saved.get(_identity(image)):
            path = self._folder / smaller.file_name
            with files.atomic_write(path) as file:
                file.write(received.content)
        else:
            path = files.add_file(self._folder, _stem(image) + received.suffix, received.content)
        page = FetchedPage(
            file_name=path.name,
            file_bytes=len(received.content),
            size=received.size,
            width_asked=self._width,
            image=image,
        )
        record_page(self._folder, page)
        self._report.book.pages[path.name] = page
        self._report.fetched += 1
        self._report.reduced += page.is_reduced
        self._on_page(path)

    def _described(self, service: Service) -> Service:
        """Learn the image's true size and the server's limits. We can do without them."""
        address = f"{service.address}/info.json"
        try:
            information = self._connection.get(address, json.loads, MAX_JSON_BYTES, QUICK_RETRIES)
        except FetchError as error:
            if error.is_wait_too_long:
                raise
            return service
        except ValueError, RecursionError:
            return service
        return service.described_by(next(iter(nodes(information)), {}))

    def _download_image(self, image: PageImage) -> _ImageFile:
        """Go on to the next address only where the fault lies in the address itself."""
        offered = image.service.image_addresses(self._width) if image.service else []
        refusals = []
        for address in dict.fromkeys(filter(None, [*offered, image.address])):
            try:
                received = self._connection.get(address, _read_image, MAX_IMAGE_BYTES)
            except FetchError as error:
                if error.retries:
                    raise
                refusals.append(error)
            else:
                self._connection.pause(libraries.pause_after(address, received.size[0]))
                return received
        raise refusals[0]


def _stem(image: PageImage) -> str:
    """Files are named by position, never by anything that the manifest says."""
    return f"{image.page:04}" if image.part == 1 else f"{image.page:04}_{image.part}"
