"""`docinspect index`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import (
    ListPassedOver,
    Store,
    finish,
    one_of,
    say,
    say_passed_over,
    working,
)
from docinspect.engine.i18n import number, tr, tr_count

if TYPE_CHECKING:
    from docinspect.engine.lettrines.indexing.indexer import IndexReport

Levels = Annotated[
    str | None,
    typer.Option(metavar="means|thirds", help=tr("How the Zipf ranking's grey levels are set.")),
]


def index(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help=tr("Folders, with all below them; or initials, pages, PDFs and TIFFs."),
        ),
    ],
    store: Store,
    whole_images: Annotated[
        bool, typer.Option("--whole-images", help=tr("Keep every image whole: never cut."))
    ] = False,
    ornaments: Annotated[
        bool,
        typer.Option("--ornaments", help=tr("Also cut headpieces, devices and illustrations.")),
    ] = False,
    search_whole_pages: Annotated[
        bool,
        typer.Option(
            "--search-whole-pages", help=tr("Cut the initials from the pages that are held whole.")
        ),
    ] = False,
    levels: Levels = None,
    subfolders_as: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help=tr("Label each image with its folder's name, such as book.")
        ),
    ] = None,
    list_passed_over: ListPassedOver = False,
) -> None:
    from dataclasses import replace

    from docinspect.engine.errors import as_file_error
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.collection.edits import Edit, apply, own_column
    from docinspect.engine.lettrines.exchange.label_tables import labels_from_subfolders
    from docinspect.engine.lettrines.indexing import indexer
    from docinspect.engine.lettrines.zipf.patterns import QUANTISATIONS

    levels = levels and one_of(levels, QUANTISATIONS, "--levels")
    if whole_images and (ornaments or search_whole_pages):
        problem = tr("It cannot go with an option that cuts.")
        raise typer.BadParameter(problem, param_hint="--whole-images")
    if not os.path.lexists(store) and not any(map(os.path.exists, paths)):
        with as_file_error(paths[0]):
            paths[0].stat()  # name the real fault, and make no empty collection
    with working(tr("Indexing")) as job, Collection(store, create=True, job=job) as collection:
        column = subfolders_as and own_column(collection.catalogue, subfolders_as)
        settings = collection.catalogue.settings
        if levels and levels != settings.levels:
            apply(collection, Edit(settings=replace(settings, levels=levels)))
        earlier = indexer.search_whole_pages(collection, job) if search_whole_pages else None
        report = indexer.index(
            collection, paths, job, whole_images=whole_images, ornaments=ornaments
        )
        catalogue = collection.catalogue
        if column:
            apply(collection, labels_from_subfolders(catalogue, column, catalogue.rows))
    if earlier:
        report = replace(
            report,
            added=report.added + earlier.added,
            unchanged=max(report.unchanged - earlier.added, 0),
            pages=report.pages + earlier.pages,
            empty_pages=report.empty_pages + earlier.empty_pages,
            problems=earlier.problems + report.problems,
        )
    say_report(report, len(catalogue.rows))
    if count := len(catalogue.whole_pages):
        say(
            tr_count(
                "{n} is a whole page. --search-whole-pages cuts its initials.",
                "{n} are whole pages. --search-whole-pages cuts their initials.",
                count,
            )
        )
    say_passed_over(report.passed_over, listed=list_passed_over)
    finish(report.problems)


def say_report(report: IndexReport, total: int) -> None:
    unreadable = len(report.problems)
    counts = (
        (report.added, tr_count("{n} added", "{n} added", report.added)),
        (report.updated, tr_count("{n} updated", "{n} updated", report.updated)),
        (report.moved, tr_count("{n} moved", "{n} moved", report.moved)),
        (report.unchanged, tr_count("{n} unchanged", "{n} unchanged", report.unchanged)),
        (report.missing, tr_count("{n} missing", "{n} missing", report.missing)),
        (unreadable, tr_count("{n} unreadable file", "{n} unreadable files", unreadable)),
    )
    changes = ", ".join(text for count, text in counts if count)
    nothing = tr("No initial was found") if report.pages else tr("No new image was found")
    say(tr("{changes}. The collection holds {n}.", changes=changes or nothing, n=total))
    if report.pages:
        say(
            tr_count(
                "{n} page searched, {empty} with no initial.",
                "{n} pages searched, {empty} with no initial.",
                report.pages,
                empty=number(report.empty_pages),
            )
        )
