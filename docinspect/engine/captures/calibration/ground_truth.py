"""What OCR truly makes of some photos: from a table of accuracies, or from transcriptions."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from docinspect.engine import ocr
from docinspect.engine.captures.assessment.assess import Framing, measure_capture
from docinspect.engine.captures.preparation.render import prepare_page
from docinspect.engine.errors import DocinspectError, FileError, as_file_error
from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.io.files import decode_text
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.io.tables import Row, read_table
from docinspect.engine.workers import Job, parallel_map

TRANSCRIPTION_SUFFIXES = (".gt.txt", ".txt")

_NUMBER = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?\s*%?", re.IGNORECASE)
_SURELY_PERCENT = 2  # a total or a slip among fractions is no reason to divide them all by 100
_MOST_BYTES = 10_000_000


@dataclass(frozen=True)
class Truth:
    path: Path
    page: int
    accuracy: float
    """From 0 to 1."""
    document: str = ""
    """The same for all shots of one sheet of paper; empty if unknown."""


def from_table(path: Path) -> list[Truth]:
    """Read the rows that give an accuracy. Files are relative to the table."""
    other_names = {"accuracy": ("ocr accuracy", "précision", "exactitude")}
    rows = [
        row
        for row in read_table(path, ("file", "accuracy"), other_names).rows
        if row.cells["accuracy"]
    ]
    if not rows:
        raise FileError(path, tr("no row gives an accuracy"), tr("Fill in that column."))
    return [
        Truth(
            _photo(path, row, path.parent),
            _page(path, row),
            accuracy,
            row.cells.get("document", ""),
        )
        for row, accuracy in zip(rows, _accuracies(path, rows), strict=True)
    ]


def from_transcriptions(
    photos: Sequence[Path],
    language: str = "eng",
    job: Job | None = None,
    framing: Framing = Framing.OUTLINE,
) -> Iterator[Truth | FileError]:
    """Run OCR on the prepared page of each photo that has a transcription beside it.

    Photos with the same transcription are shots of one document.
    """
    job = job or Job()
    pairs = [(photo, text) for photo in photos if (text := find_transcription(photo))]
    if not pairs:
        raise DocinspectError(
            tr("No photo has a transcription. Save the text of photo.jpg beside it as photo.txt.")
        )
    ocr.check_languages(language)
    names: dict[str, str] = {}
    for found in parallel_map(
        lambda pair: _scored(*pair, language, framing, job),
        pairs,
        job,
        pixels=lambda pair: images.pixel_count(pair[0]),
    ):
        if isinstance(found, FileError):
            yield found
            continue
        for truth in found:
            name = names.setdefault(truth.document, f"{truth.path.stem} ({len(names) + 1})")
            yield replace(truth, document=name)


def find_transcription(photo: Path) -> Path | None:
    beside = (photo.with_name(photo.stem + suffix) for suffix in TRANSCRIPTION_SUFFIXES)
    with as_file_error(photo):
        return next((path for path in beside if path.is_file()), None)


def _accuracies(table: Path, rows: Sequence[Row]) -> list[float]:
    def wrong(row: Row) -> FileError:
        cause = tr("line {line} has no valid accuracy", line=row.line)
        return FileError(table, cause, tr("Give it from 0 to 1, or from 0% to 100%."))

    numbers = []
    for row in rows:
        if not _NUMBER.fullmatch(typed := row.cells["accuracy"]):
            raise wrong(row)
        numbers.append((float(typed.rstrip("%").replace(",", ".")), typed.endswith("%")))
    bare = [number for number, marked in numbers if number and not marked]
    all_percent = 2 * sum(number >= _SURELY_PERCENT for number in bare) >= max(len(bare), 1)
    shares = [number / 100 if marked or all_percent else number for number, marked in numbers]
    for row, share in zip(rows, shares, strict=True):
        if share > 1:
            raise wrong(row)
    return shares


def _photo(table: Path, row: Row, folder: Path) -> Path:
    """Allow for a table typed on a system with other separators, or other spellings of accents."""
    typed = row.cells["file"]
    if not typed:
        raise FileError(table, tr("line {line} names no file", line=row.line))
    slashed = typed.replace("\\", "/")
    spellings = typed, unicodedata.normalize("NFC", slashed), unicodedata.normalize("NFD", slashed)
    with as_file_error(table):
        return next((folder / s for s in spellings if (folder / s).exists()), folder / typed)


def _page(table: Path, row: Row) -> int:
    typed = row.cells.get("page") or "1"
    if not re.fullmatch(r"0*[1-9]\d{0,5}", typed):
        cause = tr("line {line} has no valid page number", line=row.line)
        raise FileError(table, cause, tr("Count pages from 1."))
    return int(typed)


def _scored(
    photo: Path, transcription: Path, language: str, framing: Framing, job: Job
) -> list[Truth] | FileError:
    """Each page's truth, with a digest of its text for a document."""
    truths = []
    try:
        for page, text in _texts(transcription, images.count_pages(photo)).items():
            job.check()
            accuracy = _accuracy(PageRef(photo, page), text, language, framing)
            digest = hashlib.sha256("".join(text.split()).encode()).hexdigest()
            truths.append(Truth(photo, page, accuracy, digest))
    except FileError as error:
        return error
    return truths


def _texts(path: Path, pages: int) -> dict[int, str]:
    """The text of each page that has enough of it. Form feeds part the pages of a PDF or TIFF."""
    with as_file_error(path), path.open("rb") as file:
        content = file.read(_MOST_BYTES)
    whole = unicodedata.normalize("NFC", decode_text(content) or "").rstrip()
    parts = whole.split("\f") if pages > 1 else [whole]
    if pages > 1 and not 1 < len(parts) <= pages:
        cause = tr("the transcription is not cut into the {n} pages of its scan", n=pages)
        raise FileError(path, cause, tr("End each page with a form feed."))
    texts = {page: text for page, text in enumerate(parts, 1) if ocr.scored_runs(text)}
    if not texts:
        raise FileError(path, tr("the transcription is too short"), tr("Type whole lines."))
    return texts


def _accuracy(page: PageRef, text: str, language: str, framing: Framing) -> float:
    """How much of `text` is read from the page that we would hand on."""
    pixels = page.read().pixels
    geometry = measure_capture(pixels, (), framing).geometry
    assert geometry
    return ocr.ocr_accuracy(images.to_grey(prepare_page(pixels, geometry)), text, language)
