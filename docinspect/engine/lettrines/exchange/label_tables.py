"""Labels in and out: users' tables, subfolders' names, and the catalogue as a table."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.i18n import tr
from docinspect.engine.io.tables import Cell, Row, read_table, write_table
from docinspect.engine.lettrines.collection.catalogue import (
    COMPUTED_COLUMNS,
    QUERY_COLUMNS,
    RESERVED_COLUMNS,
    Catalogue,
    Rows,
)
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply, labelling
from docinspect.engine.lettrines.exchange.name_lookup import Names
from docinspect.engine.lettrines.search.repeats import block_numbers
from docinspect.engine.lettrines.styles.suggestions import suggest


@dataclass(frozen=True)
class Unused:
    """A row of a table that was not applied."""

    line: int
    file: str
    cause: str


@dataclass(frozen=True)
class Import:
    edit: Edit
    matched: int
    replaced: int
    """How many labels it changes that were not empty."""
    unused: tuple[Unused, ...]


def import_labels(collection: Collection, table: str | Path) -> Import:
    collection.check_writable()
    found = read_labels(Path(table), collection.catalogue)
    apply(collection, found.edit)
    return found


def export_labels(collection: Collection, table: str | Path) -> None:
    write_catalogue(Path(table), collection.catalogue)


def read_labels(path: Path, catalogue: Catalogue) -> Import:
    """Match a table's rows to lettrines. An empty cell leaves a label as it is."""
    table, names = read_table(path, ["file"]), Names(catalogue, path.parent)
    columns = [name for name in table.columns if name.casefold() not in RESERVED_COLUMNS]
    unused: list[Unused] = []
    lines_of: dict[int, list[Row]] = defaultdict(list)
    for line in table.rows:
        file = line.cells["file"]
        rows = names.rows(file) if file else []
        if len(rows) == 1:
            lines_of[rows[0]].append(line)
        elif rows:
            cause = tr("{n} lettrines have this name; give its folder too", n=len(rows))
            unused.append(Unused(line.line, file, cause))
        else:
            unused.append(Unused(line.line, file, tr("no lettrine has this name")))
    typed: dict[str, dict[int, str]] = {name: {} for name in columns}
    matched = 0
    for row, lines in lines_of.items():
        texts = {name: {line.cells[name] for line in lines} - {""} for name in columns}
        if any(len(each) > 1 for each in texts.values()):
            cause = tr("another line gives the same lettrine other labels")
            unused += [Unused(line.line, line.cells["file"], cause) for line in lines]
            continue
        matched += 1
        for name in filter(texts.get, columns):
            typed[name][row] = texts[name].pop()
    edit = labelling(catalogue, typed)
    olds = (
        (catalogue.column(name)[row], new)
        for name, texts in edit.labels.items()
        for row, new in texts.items()
    )
    replaced = sum(old not in ("", new) for old, new in olds)
    return Import(edit, matched, replaced, tuple(sorted(unused, key=lambda each: each.line)))


def labels_from_subfolders(catalogue: Catalogue, column: str, rows: Rows) -> Edit:
    """Label lettrines with the name of the folder that holds them, unless they have a label."""
    directories, labels = catalogue.sources.directories, catalogue.column(column)
    names = {row: directories[row].rpartition("/")[2] for row in rows if not labels[row]}
    return labelling(catalogue, {column: names})


def write_catalogue(
    path: Path,
    catalogue: Catalogue,
    rows: Rows | None = None,
    scores: Mapping[int, float] | None = None,
) -> None:
    """Write one line for each of `rows`, or for every lettrine."""
    rows = catalogue.rows if rows is None else np.asarray(rows, int)
    names, suggestions = Names(catalogue, path.parent), suggest(catalogue)
    labels = [catalogue.column(name) for name in catalogue.columns]
    block_of = block_numbers(catalogue)
    recorded = defaultdict(list)
    for (a, b), relation in catalogue.pairs.items():
        recorded[a].append(f"{relation}: {names.name(b)}")
        recorded[b].append(f"{relation}: {names.name(a)}")
    rank_of = {row: rank for rank, row in enumerate(scores or (), start=1)}

    def cells(row: int) -> list[Cell]:
        size = catalogue.millimetres(row)
        return [
            names.name(row),
            *(column[row] for column in labels),
            suggestions.styles[row],
            round(float(suggestions.confidences[row]), 3),
            *([round(side, 1) for side in size] if size else [None, None]),
            block_of.get(row),
            "; ".join(recorded.get(row, ())),
            "yes" if catalogue.sources.records["missing"][row] else "",
            *([rank_of[row], round(scores[row], 4)] if scores else []),
        ]

    header = ["file", *catalogue.columns, *COMPUTED_COLUMNS, *(QUERY_COLUMNS if scores else ())]
    write_table(path, header, map(cells, rows.tolist()))
