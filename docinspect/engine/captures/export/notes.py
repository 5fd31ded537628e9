"""A retake note: what one sender must shoot again, and how. It shows nothing of any other."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2

from docinspect.engine.captures.assessment.results import CaptureResult, Status
from docinspect.engine.captures.legibility.defects import DEFECTS, describe
from docinspect.engine.captures.preparation.render import upright_photo
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import LANGUAGES, N_, language, speaking, tr, tr_count
from docinspect.engine.io import images
from docinspect.engine.io.html import write_html
from docinspect.engine.workers import Job, parallel_map

_THUMBNAIL_SIDE = 560
_MARK, _HALO = (214, 31, 31), (255, 255, 255)
_WITH_NO_DEFECT = {
    Status.ERROR: N_("The file would not open. Please send it again."),
    Status.NO_TEXT: N_("No text can be seen. Check that this is the right side of the page."),
}
_IN_ANY_CASE = N_("Lay the page flat in good light, and photograph all of it from straight above.")


class _Item(NamedTuple):
    name: str
    advice: list[str]
    thumbnail: bytes


def note_text(results: Iterable[CaptureResult], case: str, language: str = "") -> str:
    """The note to paste into a message, or "" if that case needs no retake.

    `language` is a key of `i18n.LANGUAGES`, or empty for the program's.
    """
    retakes = retakes_of(results, case)
    if not retakes:
        return ""
    with speaking(language):
        paragraphs = [_request(len(retakes))]
        for number, result in enumerate(retakes, 1):
            lines = [f"{number}. {_name(result)}", *_advice(result)]
            paragraphs.append("\n   ".join(lines))
        return "\n\n".join([*paragraphs, tr("Thank you.")]) + "\n"


def write_note(
    path: Path,
    results: Iterable[CaptureResult],
    case: str,
    note_language: str = "",
    job: Job | None = None,
) -> None:
    """Write the note as one HTML file, with each photo's faults marked on a thumbnail."""
    retakes = retakes_of(results, case)
    thumbnails = parallel_map(marked_thumbnail, retakes, job)
    with speaking(note_language):
        write_html(
            path,
            "note.html",
            language=language(),
            title=tr("Photos to take again"),
            case=case,
            request=_request(len(retakes)),
            items=(
                _Item(_name(result), _advice(result), thumbnail)
                for result, thumbnail in zip(retakes, thumbnails, strict=True)
            ),
            thanks=tr("Thank you."),
        )


def retakes_of(results: Iterable[CaptureResult], case: str) -> Sequence[CaptureResult]:
    return [result for result in results if result.capture.case == case and result.needs_retake]


def _request(count: int) -> str:
    return tr_count(
        "We could not use {n} of your photos. Please take it again.",
        "We could not use {n} of your photos. Please take them again.",
        count,
    )


def _name(result: CaptureResult) -> str:
    """With any subfolder of the sender's own, for two of those may hold the same name."""
    _, _, below = result.capture.subfolder.partition("/")
    return f"{below}/{result.capture.name}" if below else result.capture.name


def _advice(result: CaptureResult) -> list[str]:
    """The clerk's reason first. One that only names a defect gets that defect's advice."""
    lines = [describe(finding) for finding in result.findings]
    reason = result.capture.decision.reason if result.capture.decision else ""
    if code := _defect_named(reason):
        said = f"{tr(DEFECTS[code].name)}. {tr(DEFECTS[code].advice)}"
        return lines if code in result.defects else [said, *lines]
    if reason:
        return [reason, *lines]
    return lines or [tr(_WITH_NO_DEFECT.get(result.standing, _IN_ANY_CASE))]


def _defect_named(reason: str) -> str | None:
    """The code of the defect that has this name, in whatever language the clerk works."""
    for code in LANGUAGES:
        with speaking(code):
            names = {tr(defect.name).casefold(): defect.code for defect in DEFECTS.values()}
        if reason.casefold() in names:
            return names[reason.casefold()]
    return None


def marked_thumbnail(result: CaptureResult) -> bytes:
    """Empty if the file no longer holds this photo: it may hold another sender's."""
    capture = result.capture
    if capture.error or not capture.geometry:
        return b""
    try:
        picture = capture.read(longest=_THUMBNAIL_SIDE)
    except FileError:
        return b""
    pixels = picture.pixels
    pixels = cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB) if pixels.ndim == 2 else pixels.copy()
    scale = pixels.shape[1] / picture.size[0]
    for finding in result.findings:
        if finding.places != ("everywhere",):
            box = [round(scale * value) for value in finding.box]
            cv2.rectangle(pixels, box, _HALO, 7)
            cv2.rectangle(pixels, box, _MARK, 3)
    return images.encode(upright_photo(pixels, capture.geometry), quality=80)
