"""The `--where COLUMN=VALUE` option."""

from collections.abc import Sequence

import numpy as np
import typer

from docinspect.cli.terminal import one_of
from docinspect.engine.i18n import tr
from docinspect.engine.io.tables import folded
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.search.facets import Facet, Filter, narrow
from docinspect.engine.lettrines.search.labels import shown_column
from docinspect.engine.lettrines.styles.suggestions import suggest


def passing(catalogue: Catalogue, conditions: Sequence[str] | None) -> np.ndarray:
    """Which rows pass. A style or letter counts whether it is confirmed or suggested."""
    if not conditions:
        return catalogue.sources.present
    suggestions = suggest(catalogue)
    chosen: dict[Facet, frozenset[str]] = {}
    for condition in conditions:
        typed, equals, value = condition.partition("=")
        if not equals:
            raise typer.BadParameter(tr("Write it as COLUMN=VALUE."), param_hint="--where")
        name = one_of(typed, [each for each in catalogue.columns if each != "notes"], "--where")
        texts = shown_column(catalogue, suggestions, name).texts
        spellings = {value, *(text for text in texts if folded(text) == folded(value.strip()))}
        chosen[name] = chosen.get(name, frozenset()) | spellings
    return narrow(catalogue, suggestions, Filter(chosen)).passing
