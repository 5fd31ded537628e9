"""`docinspect calibrate`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.assess import ProfileFile, WholeImage
from docinspect.cli.terminal import UNREADABLE, complain, finish, one_of, say, say_table, working


def calibrate(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE",
            help="The truth: a table (file, accuracy, optionally document), a folder of photos"
            " with transcriptions, or a batch with decisions.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="P.json", help="The profile to write.")],
    name: Annotated[
        str | None, typer.Option(help="The profile's name. By default, its file's.")
    ] = None,
    largest: Annotated[int, typer.Option(min=1, max=24, help="The most measures in a subset.")] = 4,
    all_subsets: Annotated[
        bool, typer.Option("--all-subsets", help="Try all 16,777,215 subsets: --largest 24.")
    ] = False,
    normalisation: Annotated[
        str | None, typer.Option(metavar="min-max|z-score|tanh|mad", help="Try only this one.")
    ] = None,
    fusion: Annotated[
        str | None,
        typer.Option(metavar="max|min|sum|product|mean|median", help="Try only this one."),
    ] = None,
    language: Annotated[
        str, typer.Option(help="Tesseract's language, for transcriptions.")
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
    from docinspect.engine.captures.calibration.summary import summary
    from docinspect.engine.captures.focus.fusion import NORMALISATIONS, PLAIN_FUSIONS
    from docinspect.engine.captures.focus.measures import MEASURES
    from docinspect.engine.errors import DocinspectError, FileError, printable
    from docinspect.engine.io.files import is_folder
    from docinspect.engine.io.folders import find_images

    one_of(out.suffix, [".json"], "--out")
    normalisations = (
        [one_of(normalisation, NORMALISATIONS, "--normalisation")]
        if normalisation
        else list(NORMALISATIONS)
    )
    fusions = [one_of(fusion, PLAIN_FUSIONS, "--fusion")] if fusion else PLAIN_FUSIONS
    base = load_profile(profile_file) if profile_file else default_profile()
    framing = Framing.WHOLE if whole_image else Framing.OUTLINE
    with working("Measuring") as job:
        captures = []
        truths: list[ground_truth.Truth | FileError] = []
        if is_folder(source):
            photos = [
                each for each in find_images([source], job, pdf=True) if isinstance(each, Path)
            ]
            truths += ground_truth.from_transcriptions(photos, language, job)
        elif source.suffix.lower() == SUFFIX:
            batch = Batch(source, write=False)
            captures = list(batch.present().values())
            base = base if profile_file else batch.settings.profile
            framing = framing if whole_image else batch.settings.framing
            truths += from_decisions(captures)
        else:
            truths += ground_truth.from_table(source)
        known, problems = read_known(truths, MEASURES, framing, job, captures)
    try:
        with working("Searching") as job:
            found = calibrate.calibrate(
                [each.example for each in known],
                name=printable(name or out.stem),
                base=base,
                largest=len(MEASURES) if all_subsets else largest,
                pairings=[Pairing(n, f) for n in normalisations for f in fusions],
                job=job,
            )
    except DocinspectError as error:
        complain(str(error))
        finish(problems)
        raise typer.Exit(UNREADABLE) from None
    save_profile(found.profile, out)
    kind = "Median LCC per document" if found.per_document else "Pooled LCC"
    rows = [
        [
            f,
            *(
                f"{(each := found.table[Pairing(n, f)]).lcc:.4f} {' '.join(each.measures)}"
                for n in normalisations
            ),
        ]
        for f in fusions
    ]
    say_table(
        f"{kind} of the best subset, chosen and scored on the same {len(known)} photos",
        ["", *normalisations],
        rows,
        left=range(5),
    )
    for line in summary(found):
        say(line)
    say(f"Saved to {out}")
    finish(problems)
