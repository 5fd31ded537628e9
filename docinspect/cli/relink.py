"""`docinspect relink`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.index import say_report
from docinspect.cli.terminal import Store, finish, working
from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr


def relink(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help=tr("Where the images are now."))
    ],
    store: Store,
) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.indexing.indexer import index

    with working(tr("Looking for the files")) as job, Collection(store, job=job) as collection:
        report = index(collection, folders, job, add=False)
    if not (report.moved or report.updated or report.unchanged or report.problems):
        raise DocinspectError(tr("None of the collection's files is there."))
    say_report(report, len(collection.catalogue.rows))
    finish(report.problems)
