"""`docinspect index`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import Store, finish, one_of, say, working

if TYPE_CHECKING:
    from docinspect.engine.lettrines.indexing.indexer import IndexReport

Levels = Annotated[
    str | None,
    typer.Option(metavar="means|thirds", help="How the paper's three grey levels are set."),
]


def index(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="FOLDER...", help="Folders, with all below them, or single images."),
    ],
    store: Store,
    levels: Levels = None,
    subfolders_as: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Label each image with its folder's name, such as book."
        ),
    ] = None,
) -> None:
    from dataclasses import replace

    from docinspect.engine.errors import as_file_error
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.collection.edits import Edit, apply, own_column
    from docinspect.engine.lettrines.exchange.label_tables import labels_from_subfolders
    from docinspect.engine.lettrines.indexing import indexer
    from docinspect.engine.lettrines.zipf.patterns import QUANTISATIONS

    levels = levels and one_of(levels, QUANTISATIONS, "--levels")
    if not os.path.lexists(store) and not any(map(os.path.exists, folders)):
        with as_file_error(folders[0]):
            folders[0].stat()  # name the real fault, and make no empty collection
    with (
        working("Indexing") as job,
        Collection(store, create=True, job=job) as collection,
    ):
        settings = collection.catalogue.settings
        if levels and levels != settings.levels:
            apply(collection, Edit(settings=replace(settings, levels=levels)))
            indexer.index(collection, indexer.places(collection.catalogue), job, add=False)
        report = indexer.index(collection, folders, job)
        if subfolders_as:
            catalogue = collection.catalogue
            apply(
                collection,
                labels_from_subfolders(
                    catalogue, own_column(catalogue, subfolders_as), catalogue.rows
                ),
            )
    say_report(report, len(collection.catalogue.rows))


def say_report(report: "IndexReport", total: int) -> None:
    counts = {
        "added": report.added,
        "updated": report.updated,
        "moved": report.moved,
        "unchanged": report.unchanged,
        "missing": report.missing,
        "unreadable": len(report.problems),
    }
    changes = ", ".join(f"{count} {name}" for name, count in counts.items() if count)
    say(f"{changes or 'No image was found'}. The collection holds {total}.")
    finish(report.problems)
