"""`docinspect label`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.terminal import UNREADABLE, Store, complain, say
from docinspect.engine.i18n import tr


def label(
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE",
            help=tr(
                "CSV or XLSX: file, then style, letter, book or any others. "
                "With book and no file, it describes books."
            ),
        ),
    ],
    store: Store,
) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.exchange.label_tables import import_labels

    with Collection(store) as collection:
        found = import_labels(collection, table)
    for sentence in found.left_out:
        complain(sentence)
    for row in found.unused:
        complain(tr("Line {line}, {name}: {cause}.", line=row.line, name=row.file, cause=row.cause))
    say(found.summary)
    if found.unused:
        raise typer.Exit(UNREADABLE)
