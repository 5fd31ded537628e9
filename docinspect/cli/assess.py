"""`docinspect assess`"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import (
    NOT_ACCEPTED,
    UNREADABLE,
    AsJson,
    complain,
    finish,
    one_of,
    say,
    say_json,
    working,
)

if TYPE_CHECKING:
    from docinspect.engine.captures.assessment.results import CaptureResult

ProfileFile = Annotated[
    Path | None, typer.Option("--profile", metavar="P.json", help="Judge by this profile.")
]
WholeImage = Annotated[bool, typer.Option("--whole-image", help="Do not look for the page.")]


def assess(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Photos, PDFs and folders.", show_default=False),
    ] = None,
    measures: Annotated[
        str,
        typer.Option(metavar="all|CODE,...", help="Focus measures to take beside the profile's."),
    ] = "",
    whole_image: WholeImage = False,
    box: Annotated[
        bool,
        typer.Option("--box", help="Take the paper's box for the page, in place of four corners."),
    ] = False,
    profile_file: ProfileFile = None,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a report: .csv, .xlsx or .html.")
    ] = None,
    copy_to: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Copy the photos into folders by decision."),
    ] = None,
    pages_to: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER|OUT.pdf", help="Write the passing pages, rectified."),
    ] = None,
    batch_file: Annotated[
        Path | None,
        typer.Option(
            "--batch",
            metavar="B.batch",
            help="Keep the results in this batch, and use those it has.",
        ),
    ] = None,
    watch: Annotated[
        bool,
        typer.Option("--watch", help="Score photos as they arrive in one folder, until Ctrl+C."),
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 if any photo is not accepted.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    from docinspect.cli.scoring import scored
    from docinspect.engine.captures.assessment.assess import Framing
    from docinspect.engine.captures.assessment.profile import load_profile
    from docinspect.engine.captures.export.pages import copy_by_decision, write_pages
    from docinspect.engine.captures.export.reports import SUFFIXES, write_report
    from docinspect.engine.captures.focus.measures import MEASURES
    from docinspect.engine.errors import DocinspectError
    from docinspect.engine.io.files import is_folder

    paths = paths or []
    if not paths and not batch_file:
        raise typer.BadParameter("Name some photos or folders.", param_hint="PATH...")
    if watch and (len(paths) != 1 or not is_folder(paths[0])):
        raise typer.BadParameter("Name one folder to watch.", param_hint="PATH...")
    if report:
        one_of(report.suffix, SUFFIXES, "--report")
    codes = (
        list(MEASURES)
        if measures.lower() == "all"
        else [one_of(code, MEASURES, "--measures") for code in measures.split(",") if code]
    )
    framing = Framing.WHOLE if whole_image else Framing.BOX if box else None
    profile = load_profile(profile_file) if profile_file else None

    results, problems = [], []
    failed = refused = False
    count = 0
    with working("Scoring") as job:
        for result in scored(paths, codes, profile, framing, batch_file, watch, job):
            if as_json:
                say_json(_fields(result))
            else:
                say_result(result, _name(result), codes)
            count += 1
            failed |= bool(result.capture.error)
            refused |= not result.passes
            results += [result] if report or copy_to or pages_to else []
    if not count and not watch:
        raise DocinspectError("No image was found there.")
    with working("Exporting") as job:
        if report:
            write_report(report, results, job)
        if copy_to:
            problems += copy_by_decision(copy_to, results, job)
        if pages_to:
            problems += write_pages(pages_to, results, job)
    finish(problems)
    if failed or (strict and refused):
        raise typer.Exit(UNREADABLE if failed else NOT_ACCEPTED)


def say_result(result: "CaptureResult", name: str, codes: Collection[str] = ()) -> None:
    from docinspect.engine.captures.export.reports import advice
    from docinspect.engine.i18n import percent

    if result.capture.error or result.assessment is None:
        complain(f"{name}: {result.capture.error or 'not scored yet'}.")
        return
    readable = "" if result.accuracy is None else f"{percent(result.accuracy)} readable"
    fused = "" if result.fused is None else f"{result.fused:.2f}"
    decision = f"  ({result.capture.decision.word})" if result.capture.decision else ""
    say(f"{result.standing:8}{readable:>13}  fused {fused:>6}  {name}{decision}")
    lines: Sequence[str] = [
        *("Note: " * (result.standing == "accept") + line for line in advice(result)),
        *(f"{code} {result.assessment.reading.measures[code]:.6g}" for code in codes),
    ]
    for line in lines:
        say(f"{'':8}{line}")


def _name(result: "CaptureResult") -> str:
    capture = result.capture
    return f"{capture.path}, page {capture.page}" if capture.pages > 1 else str(capture.path)


def _fields(result: "CaptureResult") -> dict[str, object]:
    capture, assessment = result.capture, result.assessment
    if capture.error or assessment is None:
        return {
            "path": str(capture.path),
            **({"page": capture.page} if capture.pages > 1 else {}),
            "error": capture.error,
        }
    reading, decision = assessment.reading, capture.decision
    return {
        "path": str(capture.path),
        "page": capture.page,
        "size": reading.size,
        "corners": [[round(x, 1), round(y, 1)] for x, y in reading.outline.corners],
        "page_found": reading.outline.found,
        "box": reading.box,
        "measures": reading.measures,
        "fused": assessment.fused,
        "accuracy": None if assessment.accuracy is None else round(assessment.accuracy, 4),
        "verdict": assessment.verdict,
        "defects": assessment.defects,
        "findings": [
            {"defect": each.defect, "box": each.box, "places": each.places}
            for each in assessment.findings
        ],
        **({"decision": decision.word} if decision else {}),
    }
