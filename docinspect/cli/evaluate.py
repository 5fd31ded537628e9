"""`docinspect evaluate lettrines|captures`"""

from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.assess import ProfileFile, WholeImage
from docinspect.cli.index import Levels
from docinspect.cli.terminal import AsJson, finish, one_of, say, say_json, say_table, working

if TYPE_CHECKING:
    from docinspect.engine.lettrines.evaluation.evaluate import Evaluation

app = typer.Typer(
    help="Score the methods against a table of known answers.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def lettrines(
    table: Annotated[
        Path,
        typer.Argument(metavar="TABLE", help="Columns: file, style, optionally book and block."),
    ],
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="style|look|block|zipf", help="Score only this ranking."),
    ] = None,
    levels: Levels = None,
    printed: Annotated[
        bool, typer.Option("--printed", help="Rank zipf by the paper's formula as printed.")
    ] = False,
    cut: Annotated[
        float | None, typer.Option(min=0, max=1, help="Another t than the paper's.")
    ] = None,
    learn: Annotated[bool, typer.Option("--learn-t", help="Also find the best t.")] = False,
    as_json: AsJson = False,
) -> None:
    """Recognition rates, precision and recall of each ranking."""
    from docinspect.engine.lettrines.collection.catalogue import Settings
    from docinspect.engine.lettrines.evaluation import evaluate
    from docinspect.engine.lettrines.search.rankings import RANKINGS
    from docinspect.engine.lettrines.zipf.patterns import QUANTISATIONS
    from docinspect.engine.lettrines.zipf.tfidf import DEFAULT_CUT

    names = [one_of(name, RANKINGS, "--by") for name in by or RANKINGS]
    settings = Settings(
        one_of(levels or "means", QUANTISATIONS, "--levels"),
        DEFAULT_CUT if cut is None else cut,
        "printed" if printed else "product",
    )
    with (
        working("Evaluating") as job,
        evaluate.collection_of(table, settings, job) as (collection, problems),
    ):
        if not len(collection.catalogue):
            finish(problems)
        found = evaluate.evaluate(collection, job, names)
        best, rates = evaluate.learn_cut(collection, job) if learn else (None, {})
    if as_json:
        say_json(asdict(found) | {"learned_t": best})
    else:
        _say_lettrines(found)
        if best is not None:
            say(
                f"The best t is {best:.2f}, which recognises {rates[best]:.1%} with one book left"
                " out."
            )
    finish(problems)


@app.command()
def captures(
    table: Annotated[
        Path, typer.Argument(metavar="TABLE", help="Columns: file, accuracy, optionally document.")
    ],
    profile_file: ProfileFile = None,
    whole_image: WholeImage = False,
    as_json: AsJson = False,
) -> None:
    """How well the predicted accuracy and the paper's score follow true OCR accuracy."""
    from docinspect.engine.captures.assessment.assess import Framing
    from docinspect.engine.captures.assessment.profile import default_profile, load_profile
    from docinspect.engine.captures.assessment.verdict import Verdict
    from docinspect.engine.captures.calibration import dataset, ground_truth

    profile = load_profile(profile_file) if profile_file else default_profile()
    with working("Scoring") as job:
        known, problems = dataset.read_known(
            ground_truth.from_table(table),
            profile.measures,
            Framing.WHOLE if whole_image else Framing.OUTLINE,
            job,
        )
    if not known:
        finish(problems)
    found = dataset.evaluate(known, profile)
    if as_json:
        say_json({"photos": len(known), **asdict(found)})
    else:
        headings = ("", "Median LCC", "Median SROCC", "Pooled LCC", "Pooled SROCC", "Mean error")
        rows = [
            ("Predicted accuracy", *astuple(found.predicted)),
            ("Fused score", *astuple(found.fused)[:-1], None),
        ]
        say_table(
            f"Agreement with true accuracy over {len(known)} photos; medians are per document",
            headings,
            rows,
        )
        say_table(
            "Verdicts",
            ("True accuracy", *Verdict),
            [(band, *counts.values()) for band, counts in found.verdicts.items()],
        )
    finish(problems)


def _say_lettrines(found: "Evaluation") -> None:
    from docinspect.engine.lettrines.evaluation.knn import NEIGHBOURS
    from docinspect.engine.lettrines.evaluation.metrics import RECALLS

    styles = [*(f"{style} ({count})" for style, count in found.styles.items()), "all"]
    for name, figures in found.rankings.items():
        rates = [
            [style, *(f"{rate:.1%}" for rate in line)]
            for style, line in zip(styles, figures.rates, strict=True)
        ]
        say_table(
            f"Recognition rates by {name}, with 10 known images a style",
            ["Style", *(f"k = {k}" for k in NEIGHBOURS)],
            rates,
        )
    curves = [
        [name, *(f"{each:.2f}" for each in figures.style.curve)]
        for name, figures in found.rankings.items()
        if figures.style
    ]
    if curves:
        say_table(
            "Precision at each recall, for the same style in other books",
            ["Ranking", *(f"{each:.1f}" for each in RECALLS)],
            curves,
        )
    rows: list[list[object]] = [
        [
            name,
            each.style and each.style.average_precision,
            each.style and each.style.precision_at_10,
            each.book and each.book.average_precision,
            each.block and each.block.first_hit,
        ]
        for name, each in found.rankings.items()
    ]
    rows += [["block", None, None, None, found.block.first_hit]] if found.block else []
    say_table(
        "Retrieval", ("Ranking", "Style mAP", "Style P@10", "Book mAP", "Block first hit"), rows
    )
    if found.rankings.keys() - {"zipf"}:
        say(
            "The shipped model learned from public initials. On those, its figures here flatter it."
        )
