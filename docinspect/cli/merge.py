"""`docinspect merge`"""

from pathlib import Path
from typing import Annotated

import typer

from docinspect.cli.terminal import Store, say, working
from docinspect.engine.i18n import number, tr


def merge(
    other: Annotated[
        Path, typer.Argument(metavar="OTHER.h5", help=tr("A collection, which is only read."))
    ],
    store: Store,
) -> None:
    from docinspect.engine.lettrines.collection.collection import Collection
    from docinspect.engine.lettrines.collection.edits import apply
    from docinspect.engine.lettrines.exchange.merge import merging

    with working(tr("Merging")) as job, Collection(store, job=job) as collection:
        merged = merging(collection, other, job)
        if merged.edit:
            apply(collection, merged.edit)
    for conflict in merged.conflicts:
        say(str(conflict))
    say(
        tr(
            "Lettrines added: {added}; already here: {matched}. Conflicts: {conflicts}.",
            added=number(merged.added),
            matched=number(merged.matched),
            conflicts=number(len(merged.conflicts)),
        )
    )
