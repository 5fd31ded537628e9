"""`docinspect relink`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.index import say_report
from docinspect.cli.terminal import Store, working
from docinspect.engine.errors import DocinspectError


def relink(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help="Where the images are now.")
    ],
    store: Store,
) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.indexing.indexer import index

    with working("Looking for the files") as job, Collection(store, job=job) as collection:
        report = index(collection, folders, job, add=False)
    if not (report.moved or report.unchanged or report.problems):
        raise DocinspectError("None of the collection's files is there.")
    say_report(report, len(collection.catalogue.rows))
