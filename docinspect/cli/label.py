"""`docinspect label`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.terminal import UNREADABLE, Store, complain, say


def label(
    table: Annotated[
        Path,
        typer.Argument(
            metavar="TABLE", help="CSV or XLSX: file, then style, letter, book or any others."
        ),
    ],
    store: Store,
) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.exchange.label_tables import import_labels

    with Collection(store) as collection:
        found = import_labels(collection, table)
    for row in found.unused:
        complain(f"Line {row.line}, {row.file}: {row.cause}.")
    say(f"{found.matched} matched, {len(found.unused)} not used; {found.replaced} labels replaced.")
    if found.unused:
        raise typer.Exit(UNREADABLE)
