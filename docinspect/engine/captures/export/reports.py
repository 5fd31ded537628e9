"""A batch's results for others to read: a table, or one HTML file with a retake list."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from docinspect.engine.captures.assessment.cases import case_states, case_title
from docinspect.engine.captures.assessment.results import TITLES, CaptureResult, Status, tally
from docinspect.engine.captures.export.pages import prepared_page
from docinspect.engine.captures.export.plan import REPORT_SUFFIXES
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.captures.legibility.defects import DEFECTS, describe
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import percent, tr
from docinspect.engine.io import images
from docinspect.engine.io.files import checked_suffix
from docinspect.engine.io.html import write_html
from docinspect.engine.io.tables import Cell, write_table
from docinspect.engine.workers import Job, parallel_map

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


def write_report(
    path: Path,
    results: Sequence[CaptureResult],
    job: Job | None = None,
    stored_thumbnail: Callable[[int], bytes] = lambda key: b"",
) -> None:
    """Write a table, or an illustrated page if `path` ends in .html."""
    if checked_suffix(path, *REPORT_SUFFIXES) == ".html":
        _write_illustrated(path, results, job, stored_thumbnail)
        return
    measured = {
        code for each in results if each.assessment for code in each.assessment.reading.measures
    }
    codes = [code for code in MEASURES if code in measured]
    home = path.resolve().parent
    rows = (_cells(result, codes, home) for result in results)
    write_table(path, [*_COLUMNS, *codes, "case", "group"], rows)


def decision_title(result: CaptureResult) -> str:
    decision = result.capture.decision
    if decision is None:
        return ""
    return tr("Accepted") if decision.accepted else tr("Rejected")


def defect_names(result: CaptureResult) -> str:
    return result.capture.error or ", ".join(tr(DEFECTS[code].name) for code in result.defects)


def advice(result: CaptureResult) -> list[str]:
    """A sentence for each thing that is wrong."""
    if result.assessment is None:
        return [result.capture.error] if result.capture.error else []
    return [describe(finding) for finding in result.findings]


def _cells(result: CaptureResult, codes: Sequence[str], home: Path) -> list[Cell]:
    capture, decision = result.capture, result.capture.decision
    path = capture.shown_path.absolute()
    measures = capture.reading.measures if capture.reading else {}
    return [
        (path.relative_to(home) if path.is_relative_to(home) else path).as_posix(),
        capture.page,
        result.standing.value,
        None if result.accuracy is None else round(result.accuracy, 3),
        " ".join(result.defects),
        " ".join(advice(result)),
        *((decision.word, decision.time, decision.reason) if decision else [None] * 3),
        capture.upright_turn,
        None if result.fused is None else round(result.fused, 4),
        *map(measures.get, codes),
        capture.case,
        result.stack.number if result.stack else None,
    ]


def _write_illustrated(
    path: Path,
    results: Sequence[CaptureResult],
    job: Job | None,
    stored_thumbnail: Callable[[int], bytes],
) -> None:
    def with_thumbnail(result: CaptureResult) -> tuple[CaptureResult, bytes]:
        with suppress(FileError):
            if stored := stored_thumbnail(result.key):
                page = images.shrink(images.decode(stored), _THUMBNAIL)
                return result, images.encode(page, quality=75)
            if result.capture.geometry:
                page = prepared_page(result.capture, longest=_THUMBNAIL).pixels
                return result, images.encode(page, quality=75)
        return result, b""

    def pixel_count(result: CaptureResult) -> int:
        reading = result.capture.reading
        return reading.size[0] * reading.size[1] if reading else 0

    counts, states = tally(results), case_states(results)
    has_decisions = any(result.capture.decision for result in results)
    worst_first = sorted(results, key=lambda result: result.sort_key)
    write_html(
        path,
        "report.html",
        title=tr("Capture quality report"),
        counts={standing: counts[standing] for standing in reversed(Status) if counts[standing]},
        titles={standing: tr(title) for standing, title in TITLES.items()},
        retakes=[result for result in results if result.needs_retake],
        cases=states if any(states) else {},
        case_title=case_title,
        rows=parallel_map(with_thumbnail, worst_first, job, pixels=pixel_count),
        words={
            "cases": tr("Cases"),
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
            *([tr("Decision")] if has_decisions else []),
        ],
        has_decisions=has_decisions,
        percent=percent,
        advice=advice,
        decision_title=decision_title,
    )
