"""`docinspect export`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.terminal import Store, complain, say, working


def export(
    out: Annotated[
        Path,
        typer.Argument(
            metavar="OUT",
            help="A table (.csv, .xlsx), a plate (.pdf, .html), or a folder for images.",
        ),
    ],
    store: Store,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Export only lettrines with this label."),
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="A plate's title. By default, its file's name.")
    ] = None,
) -> None:
    import numpy as np

    from docinspect.cli.filters import passing
    from docinspect.engine.io.files import checked_suffix, is_folder
    from docinspect.engine.io.outputs import check_target
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.exchange.label_tables import write_catalogue
    from docinspect.engine.lettrines.exchange.plates import write_images, write_plate

    with working("Exporting") as job, Collection(store, write=False, job=job) as collection:
        rows = np.flatnonzero(passing(collection.catalogue, where))
        check_target(out, collection.catalogue.source_paths())
        reduced = 0
        if is_folder(out) or not out.suffix:
            reduced = write_images(out, collection, rows, job)
        elif checked_suffix(out, ".csv", ".xlsx", ".pdf", ".html") in (".csv", ".xlsx"):
            write_catalogue(out, collection.catalogue, rows)
        else:
            reduced = write_plate(out, collection, rows, title or out.stem, job)
    say(f"{len(rows)} written to {out}")
    if reduced:
        complain(f"{reduced} are only thumbnails, as their files are missing.")
