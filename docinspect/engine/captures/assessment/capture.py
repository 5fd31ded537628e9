"""One page of one file on its way through the desk: listed, scored, and decided on."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from docinspect.engine.captures.assessment.assess import (
    Corners,
    Framing,
    Measurements,
    measure_capture,
    with_measures,
)
from docinspect.engine.errors import FileError, as_file_error, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.io.files import Stamp, stamp_of
from docinspect.engine.io.folders import find_images
from docinspect.engine.io.images import Grey
from docinspect.engine.workers import Job, parallel_map

_THUMBNAIL = 128


@dataclass(frozen=True)
class Decision:
    """What the clerk said, whatever the program's verdict."""

    accepted: bool
    time: str
    """ISO 8601, with the offset from UTC."""
    reason: str = ""

    @property
    def word(self) -> str:
        """For files and scripts, whatever the user's language."""
        return "accepted" if self.accepted else "rejected"


@dataclass(frozen=True)
class Capture:
    path: Path
    page: int = 1
    pages: int = 1
    stamp: Stamp = (0, 0)
    reading: Measurements | None = None
    error: str = ""
    """Why the file could not be read the last time, in a few words."""
    corners: Corners | None = None
    """Set by hand."""
    turns: int = 0
    """Quarter turns clockwise, for showing and exporting."""
    decision: Decision | None = None
    removed: bool = False
    thumbnail: bytes = field(default=b"", repr=False)

    @property
    def name(self) -> str:
        name = printable(self.path.name)
        return tr("{name}, page {n}", name=name, n=self.page) if self.pages > 1 else name

    def pixel_count(self) -> int:
        return images.pixel_count(self.path, self.page)

    def is_scored(self, codes: Collection[str], framing: Framing) -> bool:
        reading = self.reading_for(framing)
        return bool(self.error or (reading and all(code in reading.measures for code in codes)))

    def reading_for(self, framing: Framing) -> Measurements | None:
        """The reading, unless the part of the photo to judge has changed since."""
        reading = self.reading
        return (
            reading
            if reading and (reading.framing, reading.corners) == (framing, self.corners)
            else None
        )


def list_captures(paths: Iterable[Path], job: Job | None = None) -> list[Capture]:
    """A capture for each page of these files and of the images and PDFs in these folders."""
    captures = []
    for path in find_images(paths, job, pdf=True):
        if job:
            job.check()
        captures += (
            [Capture(path.path, error=path.cause)] if isinstance(path, FileError) else _pages(path)
        )
    return captures


def score_captures(
    captures: Sequence[Capture],
    codes: Collection[str],
    framing: Framing,
    job: Job | None = None,
    *,
    thumbnails: bool = False,
) -> Iterator[Capture]:
    """Give each a reading or an error, in order, on all cores. What one has already is kept."""

    def scored(capture: Capture) -> Capture:
        if capture.is_scored(codes, framing):
            return capture
        try:
            grey = images.read_grey(capture.path, capture.page)
        except FileError as error:
            return replace(capture, error=error.cause)
        if reading := capture.reading_for(framing):
            reading = with_measures(reading, grey, codes)
        else:
            reading = measure_capture(grey, codes, framing, capture.corners)
        thumbnail = _thumbnail(grey) if thumbnails and not capture.reading else b""
        return replace(capture, reading=reading, error="", thumbnail=thumbnail)

    return parallel_map(scored, captures, job, pixels=Capture.pixel_count)


def _pages(path: Path) -> list[Capture]:
    stamp = (0, 0)
    try:
        with as_file_error(path):
            stamp = stamp_of(path)
        pages = images.count_pages(path)
    except FileError as error:
        return [Capture(path, stamp=stamp, error=error.cause)]
    return [Capture(path, page, pages, stamp) for page in range(1, pages + 1)]


def _thumbnail(grey: Grey) -> bytes:
    step = max(min(grey.shape) // (4 * _THUMBNAIL), 1)
    return images.encode(images.shrink(grey[::step, ::step], _THUMBNAIL), quality=80)
