"""A batch's results for others to read: a table, or one HTML file with a retake list."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment.results import TITLES, CaptureResult, Status, tally
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.captures.legibility.defects import DEFECTS, describe
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import percent, tr
from docinspect.engine.io import images
from docinspect.engine.io.files import checked_suffix
from docinspect.engine.io.html import write_html
from docinspect.engine.io.tables import Cell, write_table
from docinspect.engine.workers import Job, parallel_map

SUFFIXES = (".csv", ".xlsx", ".html")

_COLUMNS = (
    "file",
    "page",
    "verdict",
    "predicted_accuracy",
    "defects",
    "advice",
    "decision",
    "decided_at",
    "reason",
    "turn",
    "fused",
)
_THUMBNAIL = 200


def write_report(path: Path, results: Sequence[CaptureResult], job: Job | None = None) -> None:
    if checked_suffix(path, *SUFFIXES) == ".html":
        _write_illustrated(path, results, job)
        return
    measured = {
        code for each in results if each.assessment for code in each.assessment.reading.measures
    }
    codes = [code for code in MEASURES if code in measured]
    write_table(
        path,
        [*_COLUMNS, *codes],
        (_cells(result, codes, path.resolve().parent) for result in results),
    )


def decision_title(result: CaptureResult) -> str:
    decision = result.capture.decision
    return "" if decision is None else tr("Accepted") if decision.accepted else tr("Rejected")


def defect_names(result: CaptureResult) -> str:
    return result.capture.error or ", ".join(tr(DEFECTS[code].name) for code in result.defects)


def advice(result: CaptureResult) -> list[str]:
    """A sentence for each thing that is wrong."""
    if result.assessment is None:
        return [result.capture.error] if result.capture.error else []
    return [describe(finding) for finding in result.findings]


def _cells(result: CaptureResult, codes: Sequence[str], home: Path) -> list[Cell]:
    capture, decision = result.capture, result.capture.decision
    path = capture.path.absolute()
    measures = capture.reading.measures if capture.reading else {}
    return [
        (path.relative_to(home) if path.is_relative_to(home) else path).as_posix(),
        capture.page,
        result.standing.value,
        None if result.accuracy is None else round(result.accuracy, 3),
        " ".join(result.defects),
        " ".join(advice(result)),
        *((decision.word, decision.time, decision.reason) if decision else [None] * 3),
        90 * capture.turns,
        None if result.fused is None else round(result.fused, 4),
        *map(measures.get, codes),
    ]


def _write_illustrated(path: Path, results: Sequence[CaptureResult], job: Job | None) -> None:
    def with_thumbnail(result: CaptureResult) -> tuple[CaptureResult, bytes]:
        capture = result.capture
        with suppress(FileError):
            pixels = images.read_picture(capture.path, capture.page, longest=_THUMBNAIL).pixels
            return result, images.encode(np.rot90(pixels, -capture.turns), quality=75)
        return result, b""

    counts = tally(results)
    worst_first = sorted(results, key=lambda result: result.sort_key)
    write_html(
        path,
        "report.html",
        title=tr("Capture quality report"),
        counts={standing: counts[standing] for standing in reversed(Status) if counts[standing]},
        titles={standing: tr(title) for standing, title in TITLES.items()},
        retakes=[result for result in results if result.needs_retake],
        rows=parallel_map(
            with_thumbnail,
            worst_first,
            job,
            pixels=lambda each: each.capture.pixel_count(),
        ),
        words={
            "retakes": tr("To retake"),
            "none": tr("None."),
            "all": tr("All photos, worst first"),
        },
        headings=[
            tr("Photo"),
            tr("File"),
            tr("Verdict"),
            tr("Readable"),
            tr("Reasons"),
            tr("Decision"),
        ],
        percent=percent,
        advice=advice,
        decision_title=decision_title,
    )
