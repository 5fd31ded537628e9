"""`docinspect assess`"""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import (
    NOT_ACCEPTED,
    UNREADABLE,
    AsJson,
    ListPassedOver,
    complain,
    finish,
    one_of,
    say,
    say_json,
    say_passed_over,
)
from docinspect.engine.i18n import LANGUAGES, percent, tr

if TYPE_CHECKING:
    from docinspect.engine.captures.assessment.results import CaptureResult

ProfileFile = Annotated[
    Path | None, typer.Option("--profile", metavar="P.json", help=tr("Judge by this profile."))
]
WholeImage = Annotated[bool, typer.Option("--whole-image", help=tr("Do not look for the page."))]


def assess(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...", help=tr("Photos, PDFs, ZIP files and folders."), show_default=False
        ),
    ] = None,
    measures: Annotated[
        str,
        typer.Option(
            metavar="all|CODE,...", help=tr("Focus measures to take beside the profile's.")
        ),
    ] = "",
    whole_image: WholeImage = False,
    box: Annotated[
        bool,
        typer.Option("--box", help=tr("Take the page's upright box, in place of four corners.")),
    ] = False,
    profile_file: ProfileFile = None,
    group_repeats: Annotated[
        bool,
        typer.Option("--group-repeats", help=tr("Find the shots of one page within each case.")),
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT", help=tr("Write a report: .csv, .xlsx or .html."))
    ] = None,
    copy_to: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help=tr("Copy the photos into folders by decision.")),
    ] = None,
    notes_to: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help=tr("Write a retake note for each sender.")),
    ] = None,
    note_language: Annotated[
        str, typer.Option(metavar="|".join(LANGUAGES), help=tr("The language of the notes."))
    ] = "",
    pages_to: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER|OUT.pdf", help=tr("Write the passing pages, upright, flat and clean.")
        ),
    ] = None,
    all_pages: Annotated[
        bool,
        typer.Option("--all-pages", help=tr("Write every page that opens, whatever its verdict.")),
    ] = False,
    best_only: Annotated[
        bool, typer.Option("--best-only", help=tr("Write only the best shot of each page."))
    ] = False,
    look: Annotated[
        str, typer.Option(metavar="clean|grey|black-white|photo", help=tr("How the pages look."))
    ] = "clean",
    pdf_per_case: Annotated[
        bool, typer.Option("--pdf-per-case", help=tr("Write the pages as one PDF a case."))
    ] = False,
    searchable: Annotated[
        bool, typer.Option("--searchable", help=tr("Give PDFs a text layer, read by Tesseract."))
    ] = False,
    lang: Annotated[
        str, typer.Option(metavar="CODE", help=tr("Tesseract's languages, such as fra+eng."))
    ] = "eng",
    batch_file: Annotated[
        Path | None,
        typer.Option(
            "--batch",
            metavar="B.batch",
            help=tr("Keep the results in this batch, and use those it has."),
        ),
    ] = None,
    watch: Annotated[
        bool,
        typer.Option(
            "--watch", help=tr("Score and deliver photos as they arrive in a folder, until Ctrl+C.")
        ),
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help=tr("Exit with 3 if any photo is not accepted."))
    ] = False,
    list_passed_over: ListPassedOver = False,
    as_json: AsJson = False,
) -> None:
    from docinspect.cli.termination import Termination

    with Termination(is_expected=watch) as termination:  # before the slow imports
        from docinspect.cli.scoring import Scoring
        from docinspect.engine.captures.assessment.assess import Framing
        from docinspect.engine.captures.assessment.cases import summary_line
        from docinspect.engine.captures.assessment.profile import load_profile
        from docinspect.engine.captures.export.plan import REPORT_SUFFIXES, Export
        from docinspect.engine.captures.preparation.render import Look

        paths = paths or []
        if not paths and not batch_file:
            raise typer.BadParameter(tr("Name some photos or folders."), param_hint="PATH...")
        if watch and (len(paths) != 1 or not paths[0].is_dir()):
            raise typer.BadParameter(tr("Name one folder to watch."), param_hint="PATH...")
        if report:
            one_of(report.suffix, REPORT_SUFFIXES, "--report")
        if not pages_to and (all_pages or best_only or pdf_per_case or searchable):
            raise typer.BadParameter(tr("Say where the pages go."), param_hint="--pages-to")
        export = Export(
            report=report,
            copies=copy_to,
            notes=notes_to,
            pages=pages_to,
            look=Look(one_of(look, Look, "--look")),
            all_pages=all_pages,
            best_only=best_only,
            pdf_per_case=pdf_per_case,
            ocr_language="+".join(lang.replace(",", " ").split()) if searchable else "",
            note_language=note_language and one_of(note_language, LANGUAGES, "--note-language"),
        )
        export.check()
        codes = _measure_codes(measures)

        def show(result: CaptureResult, path: Path) -> None:
            if as_json:
                say_json(_fields(result, path) | (_group_fields(result) if group_repeats else {}))
            else:
                say_result(result, _name(result, path), codes)

        framing = None
        if whole_image or box:
            framing = Framing.WHOLE if whole_image else Framing.BOX
        scoring = Scoring(
            paths,
            codes,
            load_profile(profile_file) if profile_file else None,
            framing,
            group_repeats or best_only or bool(notes_to),
            export,
            show,
        )
        try:
            if watch:
                scoring.watch(batch_file, termination)
            else:
                scoring.run(batch_file)
        finally:
            say_passed_over(scoring.passed_over, listed=list_passed_over)
            if counts := scoring.exported.summary:
                (complain if as_json else say)(counts)
            if scoring.results:
                (complain if as_json else say)(summary_line(scoring.results))
    if termination.was_requested:
        return
    finish(scoring.exported.problems)
    if any(result.capture.error for result in scoring.results):
        raise typer.Exit(UNREADABLE)
    if strict and not all(result.passes for result in scoring.results):
        raise typer.Exit(NOT_ACCEPTED)


def say_result(result: CaptureResult, name: str, codes: Collection[str] = ()) -> None:
    """Print a photo's verdict on a line, then its advice and the measures `codes`."""
    from docinspect.engine.captures.export.reports import advice

    if result.assessment is None:
        cause = result.capture.error or tr("it is not scored yet")
        complain(tr("{name}: {cause}. {remedy}", name=name, cause=cause, remedy="").strip())
        return
    accuracy, decision = result.accuracy, result.capture.decision
    readable = "" if accuracy is None else tr("{share} readable", share=percent(accuracy))
    fused = "" if result.fused is None else tr("fused {score:6.2f}", score=result.fused)
    decided = f"  ({decision.word})" if decision else ""
    say(f"{result.standing:8}{readable:>13}  {fused}  {name}{decided}")
    lines = advice(result)
    if result.standing == "accept":
        lines = [tr("Note: {advice}", advice=line) for line in lines]
    if stack := result.stack:
        best = tr("The best shot of group {n}.", n=stack.number)
        lines.append(best if result.is_best else tr("Another shot of group {n}.", n=stack.number))
    measures = result.assessment.reading.measures
    lines += [f"{code} {measures[code]:.6g}" for code in codes if code in measures]
    for line in lines:
        say(f"{'':8}{line}")


def _measure_codes(typed: str) -> list[str]:
    from docinspect.engine.captures.focus.measures import MEASURES

    if typed.lower() == "all":
        return list(MEASURES)
    return [one_of(code, MEASURES, "--measures") for code in typed.split(",") if code]


def _name(result: CaptureResult, path: Path) -> str:
    capture = result.capture
    return tr("{name}, page {n}", name=path, n=capture.page) if capture.pages > 1 else str(path)


def _fields(result: CaptureResult, path: Path) -> dict[str, object]:
    capture, assessment = result.capture, result.assessment
    if assessment is None:
        page = {"page": capture.page} if capture.pages > 1 else {}
        return {"path": str(path), **page, "error": capture.error or tr("it is not scored yet")}
    reading, decision = assessment.reading, capture.decision
    return {
        "path": str(path),
        "page": capture.page,
        "case": capture.case or None,
        "size": reading.size,
        "turn": capture.upright_turn,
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


def _group_fields(result: CaptureResult) -> dict[str, object]:
    if result.assessment is None:
        return {}
    return {"group": result.stack.number if result.stack else None, "best": result.is_best}
