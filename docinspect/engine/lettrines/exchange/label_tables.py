"""Labels in and out: users' tables and bibliographies, subfolders' names, and the catalogue."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io.iiif.book import fetched_book
from docinspect.engine.io.outputs import check_target
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.io.tables import Cell, NoHeader, Row, Table, folded, read_table, write_table
from docinspect.engine.lettrines.collection.catalogue import (
    COMPUTED_COLUMNS,
    QUERY_COLUMNS,
    RESERVED_COLUMNS,
    Catalogue,
    typed_dpi,
)
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Groups, Rows
from docinspect.engine.lettrines.collection.edits import (
    Edit,
    apply,
    describing_rows_book,
    labelling,
    own_column,
    showing,
    tidy,
    together,
)
from docinspect.engine.lettrines.exchange.name_lookup import Name, Names
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox
from docinspect.engine.lettrines.indexing.cuts import stage_cuts
from docinspect.engine.lettrines.records.blocks import block_numbers
from docinspect.engine.lettrines.records.books import books_of
from docinspect.engine.lettrines.styles.suggestions import suggest

_BOOK_COLUMNS = {"title": ("titre",), "place": ("lieu", "ville", "city"), "year": ("année", "date")}
_MOST_BOOKS_NAMED = 3


@dataclass(frozen=True)
class Unused:
    """A row of a table that was not applied."""

    line: int
    file: str
    """Or, in a bibliography, its book."""
    cause: str


@dataclass(frozen=True)
class Import:
    edit: Edit
    matched: int
    """How many lettrines, or books with lettrines, the table's rows were applied to."""
    replaced: int
    """How many labels it changes that were not empty."""
    unused: tuple[Unused, ...]
    left_out: tuple[str, ...] = ()
    """A sentence for each column that was not imported."""
    books: int = 0
    """How many books it describes, whether or not they have lettrines yet."""
    empty_books: tuple[str, ...] = ()
    """Those that have none: either they are still to be indexed, or their name is misspelt."""

    @property
    def summary(self) -> str:
        """Say what was done, in a few sentences."""
        sentences = [
            tr_count("{n} book was described.", "{n} books were described.", self.books)
            if self.books
            else tr_count("{n} lettrine was matched.", "{n} lettrines were matched.", self.matched)
        ]
        if empty := self.empty_books:
            names = [*empty[:_MOST_BOOKS_NAMED], *(["…"] if empty[_MOST_BOOKS_NAMED:] else [])]
            sentences.append(
                tr_count(
                    "{n} has no lettrine yet ({names}).",
                    "{n} have no lettrine yet ({names}).",
                    len(empty),
                    names=", ".join(names),
                )
            )
        if n := self.replaced:
            sentences.append(
                tr_count("{n} of your labels was replaced.", "{n} of your labels were replaced.", n)
            )
        if n := len(self.unused):
            sentences.append(tr_count("{n} row was not used.", "{n} rows were not used.", n))
        return " ".join(sentences)


def import_labels(collection: Collection, table: str | Path) -> Import:
    """Import a CSV or XLSX table. One with `book` and no `file` describes books."""
    collection.check_writable()
    found = read_labels(Path(table), collection)
    apply(collection, found.edit)
    return found


def export_labels(collection: Collection, table: str | Path) -> None:
    write_catalogue(Path(table), collection.catalogue)


def read_labels(path: Path, collection: Collection) -> Import:
    """Match a table's rows to lettrines or to books. An empty cell leaves a label as it is."""
    table = _read(path)
    columns = [name for name in table.columns if name.casefold() not in RESERVED_COLUMNS]
    if "file" in table.columns:
        found = _for_lettrines(table.rows, columns, collection, path.parent)
    else:
        found = _for_books(table.rows, columns, collection.catalogue)
    unused = tuple(sorted(found.unused, key=lambda each: each.line))
    return replace(found, unused=unused, left_out=tuple(_left_out(table)))


def labels_from_subfolders(catalogue: Catalogue, column: str, rows: Rows) -> Edit:
    """Label lettrines with the name of the folder that holds them, unless they show a label.

    A book that is only named after its file, as in `Herbal/scan.pdf`, takes its subfolder's name.
    """
    sources, shown, own = catalogue.sources, catalogue.column(column), catalogue.own(column)

    def is_open(row: int) -> bool:
        if column != "book" or own[row] or shown[row] in catalogue.books:
            return not shown[row]
        is_volume_in_subfolder = (
            sources.records["page_count"][row] > 1 and "/" in sources.paths[row]
        )
        return is_volume_in_subfolder or not shown[row]

    names = {row: sources.directories[row].rpartition("/")[2] for row in rows if is_open(row)}
    return labelling(catalogue, {column: names})


def write_catalogue(
    path: Path,
    catalogue: Catalogue,
    rows: Rows | None = None,
    scores: Mapping[int, float] | None = None,
) -> None:
    """Write one line for each of `rows`, or for every lettrine."""
    check_target(path, catalogue.source_paths())
    rows = catalogue.rows if rows is None else np.asarray(rows, int)
    names, suggestions = Names(catalogue, path.parent), suggest(catalogue)
    labels = [catalogue.column(name) for name in catalogue.columns]
    sources, block_of = catalogue.sources, block_numbers(catalogue)
    recorded = defaultdict(list)
    for (a, b), relation in catalogue.pairs.items():
        recorded[a].append(f"{relation}: {names.name(b)}")
        recorded[b].append(f"{relation}: {names.name(a)}")
    rank_of = {row: rank for rank, row in enumerate(scores or (), start=1)}

    def cells(row: int) -> list[Cell]:
        size, style, letter = (
            catalogue.millimetres(row),
            suggestions.styles[row],
            suggestions.letters[row],
        )
        book = sources.is_cut[row] and fetched_book(sources.path(row).parent)
        return [
            names.name(row),
            *(column[row] for column in labels),
            style,
            round(float(suggestions.confidences[row]), 3) if style else None,
            *([round(side, 1) for side in size] if size else [None, None]),
            block_of.get(row),
            "; ".join(recorded.get(row, ())),
            "yes" if sources.records["missing"][row] else "",
            letter,
            round(float(suggestions.letter_confidences[row]), 3) if letter else None,
            book.cite(sources.file_name(row), sources.box(row)) if book else "",
            *([rank_of[row], round(scores[row], 4)] if scores else []),
        ]

    header = ["file", *catalogue.columns, *COMPUTED_COLUMNS, *(QUERY_COLUMNS if scores else ())]
    write_table(path, header, map(cells, rows.tolist()))


def _read(path: Path) -> Table:
    try:
        return read_table(path, ["file"])
    except FileError as problem:
        try:
            bibliography = read_table(path, ["book"], _BOOK_COLUMNS)
        except NoHeader:
            raise problem from None
        if {"file", "letter", "style"}.intersection(bibliography.columns):
            raise  # it is about lettrines, whatever else is wrong with it
        return bibliography


def _left_out(table: Table) -> Iterator[str]:
    for place in table.unnamed_columns:
        yield tr("Column {n} has no name, so it was left out.", n=place)
    if "suggested_style" not in table.columns:  # or else it is a table that we wrote
        for name in table.columns:
            if name != "file" and name.casefold() in RESERVED_COLUMNS:
                yield tr(
                    "The column {name} was left out, as exported tables use that name. Rename it.",
                    name=name,
                )


def _for_lettrines(
    lines: Sequence[Row], columns: list[str], collection: Collection, home: Path
) -> Import:
    unused: list[Unused] = []
    lines_of, new_cuts = _place_lines(lines, Names(collection.catalogue, home), unused)
    made = _make_cuts(new_cuts, collection, unused)
    catalogue = collection.catalogue
    texts_of = _agreed(lines_of | made, columns, "file", unused)
    typed = {
        name: {row: texts[name] for row, texts in texts_of.items() if name in texts}
        for name in columns
    }
    labels, replaced = {}, 0
    for name, text_of in labelling(catalogue, typed).labels.items():
        # What a lettrine already shows, such as its book's year, does not become its own.
        shown, own = catalogue.column(name), catalogue.own(name)
        labels[name] = {row: text for row, text in text_of.items() if text != shown[row]}
        replaced += sum(bool(own[row]) for row in labels[name])
    edit = Edit(labels) | showing([row for row in made if row in texts_of])
    return Import(edit, len(texts_of), replaced, tuple(unused))


type _NewCuts = dict[PageRef, dict[RelativeBox, list[Row]]]


def _place_lines(
    lines: Sequence[Row], names: Names, unused: list[Unused]
) -> tuple[dict[int, list[Row]], _NewCuts]:
    """Give each line its lettrine, or else a box on a page that the collection holds."""
    lines_of: dict[int, list[Row]] = defaultdict(list)
    new_cuts: _NewCuts = defaultdict(lambda: defaultdict(list))
    parsed = [Name.of(line.cells["file"]) for line in lines]
    paths = {name.file.casefold() for name in parsed}
    namesakes = Counter(path.rpartition("/")[2] for path in paths)
    for line, name in zip(lines, parsed, strict=True):
        files = names.files(name.file) if name.file else []
        if name.file and not files and namesakes[name.file.casefold().rpartition("/")[2]] == 1:
            files = names.files_by_name(name.file)
        rows = names.rows(name, files)
        held = names.page(name, files[0]) if name.box and len(files) == 1 else None
        if len(rows) == 1:
            lines_of[rows[0]].append(line)
        elif rows:
            cause = tr("{n} lettrines have this name; give its folder too", n=len(rows))
            unused.append(Unused(line.line, line.cells["file"], cause))
        elif held and _is_on_page(box := name.box_on(held[1])):
            new_cuts[held[0]][box.intersection(WHOLE)].append(line)
        else:
            unused.append(Unused(line.line, line.cells["file"], tr("no lettrine has this name")))
    return lines_of, new_cuts


def _is_on_page(box: RelativeBox) -> bool:
    return box.intersection(WHOLE).area > 0.9 * box.area


def _make_cuts(
    new_cuts: _NewCuts, collection: Collection, unused: list[Unused]
) -> dict[int, list[Row]]:
    made: dict[int, list[Row]] = {}
    for page, lines_at in new_cuts.items():
        try:
            rows = stage_cuts(collection, page, list(lines_at))
        except FileError as problem:
            lines = (line for lines in lines_at.values() for line in lines)
            unused += [Unused(line.line, line.cells["file"], problem.cause) for line in lines]
        else:
            made |= zip(rows, lines_at.values(), strict=True)
    return made


def _agreed[Key](
    lines_of: Mapping[Key, list[Row]], columns: list[str], key_column: str, unused: list[Unused]
) -> dict[Key, dict[str, str]]:
    """What the lines say of each lettrine or book, unless they disagree."""
    agreed = {}
    for key, lines in lines_of.items():
        texts = {name: {line.cells[name] for line in lines} - {""} for name in columns}
        dpis = (text for name in columns if name.casefold() == "dpi" for text in texts[name])
        if any(len(each) > 1 for each in texts.values()):
            cause = tr("another line says something else of it")
        elif not all(map(typed_dpi, dpis)):
            cause = tr("its dpi is not a resolution, such as 300")
        else:
            agreed[key] = {name: each.pop() for name, each in texts.items() if each}
            continue
        unused += [Unused(line.line, line.cells[key_column], cause) for line in lines]
    return agreed


def _for_books(lines: Sequence[Row], columns: list[str], catalogue: Catalogue) -> Import:
    """A book that has no lettrine yet is kept, for when it is indexed."""
    books, unused = books_of(catalogue), list[Unused]()
    spellings = defaultdict(list)
    for name in books:
        spellings[folded(name)].append(name)
    lines_of = defaultdict(list)
    for line in lines:
        typed = tidy(line.cells["book"])
        without_suffix = folded(typed).removesuffix(".pdf")
        known = [typed] if typed in books else spellings[folded(typed)] or spellings[without_suffix]
        if not typed:
            unused.append(Unused(line.line, "", tr("it names no book")))
        elif len(known) > 1:
            unused.append(Unused(line.line, typed, tr("several books have this name")))
        else:
            lines_of[known[0] if known else typed].append(line)
    details_of = _agreed(lines_of, [name for name in columns if name != "book"], "book", unused)
    column = catalogue.column("book")
    rows_of = Groups(column.padded(len(catalogue)))
    field_of = {name: own_column(catalogue, name) for name in columns}
    edits, replaced = [], 0
    for book, typed_details in details_of.items():
        details = {field_of[name]: text for name, text in typed_details.items()}
        rows = rows_of[column.code_of.get(book, 0)]
        edits.append(edit := describing_rows_book(catalogue, book, rows, details))
        before, after = books[book].details if book in books else {}, edit.books[book] or {}
        replaced += sum(before.get(name) not in (None, after.get(name)) for name in details)
    empty = tuple(book for book in details_of if book not in books or not books[book].lettrines)
    return Import(
        together(edits),
        len(details_of) - len(empty),
        replaced,
        tuple(unused),
        books=len(details_of),
        empty_books=empty,
    )
