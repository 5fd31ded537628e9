"""`docinspect evaluate lettrines|captures`"""

from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.assess import ProfileFile, WholeImage
from docinspect.cli.index import Levels
from docinspect.cli.terminal import AsJson, finish, one_of, say, say_json, say_table, working
from docinspect.engine.i18n import decimal, tr

if TYPE_CHECKING:
    from docinspect.engine.lettrines.evaluation.evaluate import Evaluation

app = typer.Typer(
    help=tr("Score the methods against a table of known answers."),
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command(help=tr("Recognition rates, precision and recall of each ranking."))
def lettrines(
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE", help=tr("Columns: file, style, optionally book and block.")
        ),
    ],
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="RANKING", help=tr("Score only this ranking.")),
    ] = None,
    levels: Levels = None,
    printed: Annotated[
        bool,
        typer.Option(
            "--printed", help=tr("Rank zipf by the formula as Coustaty and Ogier print it.")
        ),
    ] = False,
    cut: Annotated[
        float | None, typer.Option(min=0, max=1, help=tr("Another cut t than their 0.20."))
    ] = None,
    learn: Annotated[bool, typer.Option("--learn-t", help=tr("Also find the best t."))] = False,
    as_json: AsJson = False,
) -> None:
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
        working(tr("Evaluating")) as job,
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
                tr(
                    "The best t is {cut:.2f}, which recognises {rate:.1%} with one book left out.",
                    cut=best,
                    rate=rates[best],
                )
            )
    finish(problems)


@app.command(
    help=tr("How well the predicted accuracy and the fused score follow true OCR accuracy.")
)
def captures(
    table: Annotated[
        Path,
        typer.Argument(metavar="TABLE", help=tr("Columns: file, accuracy, optionally document.")),
    ],
    profile_file: ProfileFile = None,
    whole_image: WholeImage = False,
    as_json: AsJson = False,
) -> None:
    from docinspect.engine.captures.assessment.assess import Framing
    from docinspect.engine.captures.assessment.profile import default_profile, load_profile
    from docinspect.engine.captures.assessment.verdict import Verdict
    from docinspect.engine.captures.calibration import dataset, ground_truth

    profile = load_profile(profile_file) if profile_file else default_profile()
    with working(tr("Scoring")) as job:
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
        headings = (
            "",
            tr("Median LCC"),
            tr("Median SROCC"),
            tr("Pooled LCC"),
            tr("Pooled SROCC"),
            tr("Mean error"),
        )
        rows = [
            (tr("Predicted accuracy"), *astuple(found.predicted)),
            (tr("Fused score"), *astuple(found.fused)[:-1], None),
        ]
        say_table(
            tr(
                "Agreement with true accuracy over {n} photos; medians are per document",
                n=len(known),
            ),
            headings,
            rows,
        )
        say_table(
            tr("Verdicts"),
            (tr("True accuracy"), *Verdict),
            [(band, *counts.values()) for band, counts in found.verdicts.items()],
        )
    finish(problems)


def _say_lettrines(found: Evaluation) -> None:
    from docinspect.engine.lettrines.search.rankings import RANKINGS

    _say_recognition_rates(found)
    _say_precision_curves(found)
    _say_retrieval(found)
    if any(RANKINGS[name].is_learned for name in found.rankings):
        say(tr("The shipped model learned from public initials. On those, its figures flatter it."))


def _say_recognition_rates(found: Evaluation) -> None:
    from docinspect.engine.lettrines.evaluation.knn import NEIGHBOURS, TRAINING_IMAGES
    from docinspect.engine.lettrines.styles.suggestions import style_title

    styles = [f"{style_title(style)} ({count})" for style, count in found.styles.items()]
    for name, figures in found.rankings.items():
        rates = [
            [style, *(decimal(rate, ".1%") for rate in line)]
            for style, line in zip([*styles, tr("all")], figures.rates, strict=True)
        ]
        title = tr(
            "Recognition rates by {ranking}, with {n} known images a style",
            ranking=name,
            n=TRAINING_IMAGES,
        )
        say_table(title, [tr("Style"), *(f"k = {k}" for k in NEIGHBOURS)], rates)


def _say_precision_curves(found: Evaluation) -> None:
    from docinspect.engine.lettrines.evaluation.metrics import RECALLS

    curves = [
        [name, *(decimal(each, ".2f") for each in figures.style.curve)]
        for name, figures in found.rankings.items()
        if figures.style
    ]
    if curves:
        say_table(
            tr("Precision at each recall, for the same style in other books"),
            [tr("Ranking"), *(decimal(each, ".1f") for each in RECALLS)],
            curves,
        )


def _say_retrieval(found: Evaluation) -> None:
    rows: list[list[object]] = [
        [
            name,
            each.style.average_precision if each.style else None,
            each.style.precision_at_10 if each.style else None,
            each.book.average_precision if each.book else None,
            each.block.first_hit if each.block else None,
        ]
        for name, each in found.rankings.items()
    ]
    if found.block:
        rows.append(["block", None, None, None, found.block.first_hit])
    headings = (
        tr("Ranking"),
        tr("Style mAP"),
        tr("Style P@10"),
        tr("Book mAP"),
        tr("Block first hit"),
    )
    say_table(tr("Retrieval"), headings, rows)
