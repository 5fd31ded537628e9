"""`docinspect demo`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.assess import say_result
from docinspect.cli.terminal import say, say_table, working
from docinspect.cli.window import window
from docinspect.desktop import has_display
from docinspect.engine.i18n import tr


def demo(
    folder: Annotated[
        Path | None,
        typer.Option(help=tr("Where to put the samples. By default, the program's data folder.")),
    ] = None,
    show: Annotated[
        bool,
        typer.Option(
            "--window/--no-window", help=tr("Open the window afterwards, if there is a display.")
        ),
    ] = True,
) -> None:
    from docinspect.engine.captures.batch.batch import Batch
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.search.rankings import RANKINGS, search
    from docinspect.engine.lettrines.styles.suggestions import suggest
    from docinspect.samples import demo as samples

    folder = folder or samples.samples_folder()
    with working(tr("Drawing and indexing initials")) as job:
        store = samples.sample_collection(folder, job)
    with Collection(store, write=False) as collection:
        catalogue = collection.catalogue
        sources, styles = catalogue.sources, suggest(catalogue).shown
        for query in catalogue.rows[:1]:
            say(
                tr(
                    "Lettrines: {n} initials are indexed. The query is {name} ({style}).",
                    n=len(catalogue.rows),
                    name=sources.name(query),
                    style=styles[query],
                )
            )
            say()
            rows = []
            for name in RANKINGS:
                hits = search(collection, collection.lettrine(query), by=name, top=4)
                others = [hit for hit in hits if hit.row != query]
                for hit in others[:3]:
                    remark = tr("same block") if hit.same_block else ""
                    rows.append((name, sources.name(hit.row), hit.score, styles[hit.row], remark))
            say_table(
                tr("The three nearest by each ranking"),
                (tr("Ranking"), tr("Lettrine"), tr("Score"), tr("Style"), ""),
                rows,
                left=(0, 1, 3, 4),
            )
    with working(tr("Drawing and scoring photos")) as job:
        batch_file = samples.sample_batch(folder, job)
    say(tr("Capture quality: the verdict, the predicted OCR accuracy and the fused focus score."))
    say()
    with Batch(batch_file, write=False) as batch:
        for result in batch.results():
            say_result(result, result.capture.name)
    say()
    say(tr("The samples are in {folder}", folder=folder))
    if show and has_display() and os.environ.get("QT_QPA_PLATFORM") not in ("offscreen", "minimal"):
        window([store, batch_file])
