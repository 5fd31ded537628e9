"""`docinspect export`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from docinspect.cli.terminal import Store, complain, one_of, say, working
from docinspect.engine.i18n import tr, tr_count

if TYPE_CHECKING:
    from docinspect.engine.lettrines.collection.catalogue import Catalogue


def export(
    out: Annotated[
        Path,
        typer.Argument(
            metavar="OUT",
            help=tr("A table (.csv, .xlsx), a plate (.pdf, .html), or a folder for images."),
        ),
    ],
    store: Store,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help=tr("Export only lettrines with this label.")),
    ] = None,
    title: Annotated[
        str | None, typer.Option(help=tr("A plate’s title. By default, its file’s name."))
    ] = None,
    caption: Annotated[
        str | None,
        typer.Option(metavar="letter,size,book", help=tr("What a plate’s captions show.")),
    ] = None,
    one_row_per: Annotated[
        str | None,
        typer.Option(
            metavar="block|alphabet|book", help=tr("How a plate’s lettrines are grouped.")
        ),
    ] = None,
    same_size: Annotated[
        bool,
        typer.Option("--same-size", help=tr("Print all lettrines alike, and not at true size.")),
    ] = False,
) -> None:
    import numpy as np

    from docinspect.cli.filters import passing
    from docinspect.engine.io.files import checked_suffix
    from docinspect.engine.io.outputs import check_target
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.exchange.image_files import write_images
    from docinspect.engine.lettrines.exchange.label_tables import write_catalogue
    from docinspect.engine.lettrines.exchange.plates import ROW_KINDS, PlateDesign, write_plate
    from docinspect.engine.lettrines.records.block_search import update_blocks
    from docinspect.engine.lettrines.records.proposals import update_records

    row_kind = one_of(one_row_per, ROW_KINDS, "--one-row-per") if one_row_per else ""
    update = {"block": update_blocks, "alphabet": update_records}.get(row_kind)
    with (
        working(tr("Exporting")) as job,
        Collection(store, write=update is not None, job=job) as collection,
    ):
        if update:
            update(collection, job)
        rows = np.flatnonzero(passing(collection.catalogue, where))
        check_target(out, collection.catalogue.source_paths())
        remarks = []
        if out.is_dir() or not out.suffix:
            remarks = write_images(out, collection, rows, job)
        elif checked_suffix(out, ".csv", ".xlsx", ".pdf", ".html") in (".csv", ".xlsx"):
            write_catalogue(out, collection.catalogue, rows)
        else:
            design = PlateDesign(
                out.stem if title is None else title,
                _caption_fields(collection.catalogue, caption),
                true_size=not same_size,
                one_row_per=row_kind,
            )
            remarks = write_plate(out, collection, rows, design, job)
    say(tr_count("{n} written to {path}", "{n} written to {path}", len(rows), path=out))
    for remark in remarks:
        complain(remark)


def _caption_fields(catalogue: Catalogue, typed: str | None) -> Sequence[str]:
    from docinspect.engine.lettrines.collection.catalogue import BLOCK_NAME, OFFERED_COLUMNS
    from docinspect.engine.lettrines.exchange.captions import DEFAULT_FIELDS
    from docinspect.engine.lettrines.search.labels import FILE, SIZE

    if typed is None:
        return DEFAULT_FIELDS
    fields = {"size": SIZE, "block": BLOCK_NAME, "file": FILE}
    fields |= {name: name for name in (*OFFERED_COLUMNS, *catalogue.columns)}
    return [fields[one_of(word, fields, "--caption")] for word in typed.split(",") if word.strip()]
