"""Handing photos on: copies sorted by decision, and rectified pages. Originals are only read."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.assessment.results import CaptureResult, Status
from docinspect.engine.captures.page.outline import rectify
from docinspect.engine.errors import DocinspectError, FileError, as_file_error
from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.io.files import add_file, atomic_write, safe_name
from docinspect.engine.io.images import Pixels
from docinspect.engine.workers import Job, parallel_map

Made = TypeVar("Made")

_QUALITY = 95
_A4_INCHES = 11.69  # a photo does not say how large its page is


def copy_by_decision(
    folder: Path, results: Sequence[CaptureResult], job: Job | None = None
) -> list[FileError]:
    """Copy into `accepted`, `rejected` and `undecided/<verdict>`. Return what could not be read.

    A turned photo, or one page of several, becomes a new image; any other is copied byte for byte.
    """

    def content(capture: Capture) -> tuple[str, bytes]:
        if capture.pages > 1 or capture.turns:
            return _image_file(capture, page_pixels(capture, rectified=False))
        with as_file_error(capture.path):
            return capture.path.name, capture.path.read_bytes()

    _check_not_sorted_otherwise(folder, results)
    problems: list[FileError] = []
    for result, (name, data) in _each(content, results, problems, job):
        add_file(folder / _place(result), name, data)
    return problems


def write_pages(
    target: Path, results: Sequence[CaptureResult], job: Job | None = None
) -> list[FileError]:
    """Write the pages that pass, rectified: as a PDF if so named, or else into a folder."""
    _check_spares_originals(target, results)
    results = [result for result in results if result.passes]
    if not results:
        raise DocinspectError(tr("No page passes yet. Accept some first."))
    problems: list[FileError] = []
    if target.suffix.lower() != ".pdf":
        files = _each(
            lambda capture: _image_file(capture, page_pixels(capture)), results, problems, job
        )
        for _, (name, data) in files:
            add_file(target, name, data)
        return problems

    from docinspect.engine.io.pdf.sheets import Sheet, embed_jpeg, scanned_sheet
    from docinspect.engine.io.pdf.writer import write_pdf

    def sheet(capture: Capture) -> Sheet:
        image = embed_jpeg(images.encode(page_pixels(capture), quality=90))
        scale = 72 * _A4_INCHES / max(image.size)
        return scanned_sheet(image, (image.size[0] * scale, image.size[1] * scale))

    sheets = [made for _, made in _each(sheet, results, problems, job)]
    if not sheets:
        raise problems[0]
    with atomic_write(target) as file:
        write_pdf(file, sheets)
    return problems


def _place(result: CaptureResult) -> str:
    decision = result.capture.decision
    return decision.word if decision else f"undecided/{result.standing}"


def _check_not_sorted_otherwise(folder: Path, results: Sequence[CaptureResult]) -> None:
    """We delete nothing, so a copy made before a change of mind would stay beside the new one."""
    places = ["accepted", "rejected", *(f"undecided/{standing}" for standing in Status)]
    with as_file_error(folder):
        sizes = {
            place: {path.name: path.stat().st_size for path in (folder / place).glob("*")}
            for place in places
        }
    for result in results:
        capture = result.capture
        for place in set(places) - {_place(result)}:
            is_copied = sizes[place].get(safe_name(capture.path.name)) == capture.stamp[0]
            is_made = (capture.pages > 1 or capture.turns) and safe_name(
                _image_name(capture)
            ) in sizes[place]
            if is_copied or is_made:
                cause = tr("it already holds {name} under {place}", name=capture.name, place=place)
                raise FileError(folder, cause, tr("Choose an empty folder."))


def _image_name(capture: Capture) -> str:
    return capture.path.stem + (f"_p{capture.page:03}" if capture.pages > 1 else "") + ".jpg"


def _check_spares_originals(target: Path, results: Sequence[CaptureResult]) -> None:
    with as_file_error(target):
        paths = {result.capture.path for result in results} if target.is_file() else set()
        if any(path.exists() and path.samefile(target) for path in paths):
            raise FileError(target, tr("this is one of the originals"), tr("Choose another name."))


def page_pixels(capture: Capture, *, rectified: bool = True) -> Pixels:
    pixels = images.read_picture(capture.path, capture.page).pixels
    if rectified and capture.reading:
        pixels = rectify(pixels, capture.reading.outline.corners)
    return np.rot90(pixels, -capture.turns)


def _image_file(capture: Capture, pixels: Pixels) -> tuple[str, bytes]:
    return _image_name(capture), images.encode(pixels, quality=_QUALITY)


def _each(
    make: Callable[[Capture], Made],
    results: Sequence[CaptureResult],
    problems: list[FileError],
    job: Job | None,
) -> Iterator[tuple[CaptureResult, Made]]:
    def attempt(result: CaptureResult) -> Made | FileError:
        try:
            return make(result.capture)
        except FileError as problem:
            return problem

    made = parallel_map(attempt, results, job, pixels=lambda result: result.capture.pixel_count())
    for result, outcome in zip(results, made, strict=True):
        if isinstance(outcome, FileError):
            problems.append(outcome)
        else:
            yield result, outcome
