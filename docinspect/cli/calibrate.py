"""`docinspect calibrate`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.assess import ProfileFile, WholeImage
from docinspect.cli.terminal import UNREADABLE, complain, finish, one_of, say, say_table, working
from docinspect.engine.i18n import decimal, tr

if TYPE_CHECKING:
    from docinspect.engine.captures.calibration.calibrate import Calibration


def calibrate(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE",
            help=tr(
                "The truth: a table (file, accuracy, optionally document), a folder of photos"
                " with transcriptions, or a batch with decisions."
            ),
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="P.json", help=tr("The profile to write."))],
    name: Annotated[
        str | None, typer.Option(help=tr("The profile's name. By default, its file's."))
    ] = None,
    largest: Annotated[
        int, typer.Option(min=1, max=24, help=tr("The most measures in a subset."))
    ] = 4,
    all_subsets: Annotated[
        bool, typer.Option("--all-subsets", help=tr("Try all 16,777,215 subsets: --largest 24."))
    ] = False,
    slow_measures: Annotated[
        bool,
        typer.Option(
            "--slow-measures", help=tr("Let the profile use measures that make scoring slower.")
        ),
    ] = False,
    normalisation: Annotated[
        str | None, typer.Option(metavar="min-max|z-score|tanh|mad", help=tr("Try only this one."))
    ] = None,
    fusion: Annotated[
        str | None,
        typer.Option(metavar="max|min|sum|product|mean|median", help=tr("Try only this one.")),
    ] = None,
    language: Annotated[
        str,
        typer.Option("--language", "--lang", help=tr("Tesseract's language, for transcriptions.")),
    ] = "eng",
    whole_image: WholeImage = False,
    profile_file: ProfileFile = None,
) -> None:
    from docinspect.engine.captures.assessment.assess import Framing
    from docinspect.engine.captures.assessment.profile import (
        default_profile,
        load_profile,
        save_profile,
    )
    from docinspect.engine.captures.batch.batch import Batch
    from docinspect.engine.captures.batch.sqlite import SUFFIX
    from docinspect.engine.captures.calibration import calibrate, ground_truth
    from docinspect.engine.captures.calibration.dataset import from_decisions, read_known
    from docinspect.engine.captures.calibration.subset_search import Pairing
    from docinspect.engine.captures.calibration.summary import clerk_summary, details
    from docinspect.engine.captures.focus.fusion import NORMALISATIONS, PLAIN_FUSIONS
    from docinspect.engine.captures.focus.measures import MEASURES
    from docinspect.engine.errors import DocinspectError, FileError, printable
    from docinspect.engine.io.folders import find_images
    from docinspect.engine.io.outputs import check_target

    one_of(out.suffix, [".json"], "--out")
    check_target(out, [source])
    normalisations = list(NORMALISATIONS)
    if normalisation:
        normalisations = [one_of(normalisation, NORMALISATIONS, "--normalisation")]
    fusions = [one_of(fusion, PLAIN_FUSIONS, "--fusion")] if fusion else PLAIN_FUSIONS
    base = load_profile(profile_file) if profile_file else default_profile()
    framing = Framing.WHOLE if whole_image else Framing.OUTLINE
    with working(tr("Measuring")) as job:
        captures = []
        truths: list[ground_truth.Truth | FileError] = []
        if source.is_dir():
            found = find_images([source], job, pdf=True)
            photos = [each for each in found if isinstance(each, Path)]
            truths += ground_truth.from_transcriptions(photos, language, job, framing)
        elif source.suffix.lower() == SUFFIX:
            with Batch(source, write=False) as batch:
                batch.recheck(job)
                captures = list(batch.present().values())
            base = base if profile_file else batch.settings.profile
            framing = framing if whole_image else batch.settings.framing
            truths += from_decisions(captures)
        else:
            truths += ground_truth.from_table(source)
        known, problems = read_known(truths, MEASURES, framing, job, captures)
    try:
        with working(tr("Searching")) as job:
            calibration = calibrate.calibrate(
                [each.example for each in known],
                name=printable(name or out.stem),
                base=base,
                largest=len(MEASURES) if all_subsets else largest,
                pairings=[Pairing(n, f) for n in normalisations for f in fusions],
                slow_measures=slow_measures,
                job=job,
            )
    except DocinspectError as error:
        complain(str(error))
        finish(problems)
        raise typer.Exit(UNREADABLE) from None
    save_profile(calibration.profile, out)
    _say_table(calibration, normalisations, fusions, len(known))
    for line in (*details(calibration), "", *clerk_summary(calibration)):
        say(line)
    say(tr("Saved to {path}", path=out))
    finish(problems)


def _say_table(
    calibration: Calibration, normalisations: Sequence[str], fusions: Sequence[str], photos: int
) -> None:
    """Print Table II of Rusiñol, Chazalon and Ogier, for the user's photos."""
    from docinspect.engine.captures.calibration.subset_search import Pairing

    def cell(normalisation: str, fusion: str) -> str:
        choice = calibration.table[Pairing(normalisation, fusion)]
        return f"{decimal(choice.lcc, '.4f')} {' '.join(choice.measures)}"

    title = tr(
        "{kind} of the best subset, chosen and scored on the same {n} photos",
        kind=tr("Median LCC per document") if calibration.per_document else tr("Pooled LCC"),
        n=photos,
    )
    rows = [[fusion, *(cell(each, fusion) for each in normalisations)] for fusion in fusions]
    say_table(title, ["", *normalisations], rows, left=range(len(normalisations) + 1))
