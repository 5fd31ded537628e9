"""The one reader and writer of users' CSV and XLSX tables."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from docinspect.engine.errors import FileError, as_file_error, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import atomic_write, checked_suffix, decode_text

type Cell = str | int | float | None
type OtherNames = Mapping[str, Sequence[str]]
"""For a column, the other names that users give it, in lower case."""

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_BYTES = 500_000_000

_OTHER_NAMES: OtherNames = {
    "file": ("file name", "filename", "fichier", "nom du fichier", "nom de fichier"),
    "style": (),
    "letter": ("lettre",),
    "book": ("livre",),
    "notes": (),
    "year": ("année",),
    "printer": ("imprimeur",),
    "shelfmark": ("cote",),
    "folio": (),
    "document": (),
    "page": (),
}
_SEPARATORS = ",;\t|"
_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
_LINE_END = re.compile(r"[\r\n]")
# Two lone quotes make one cell of all that lies between them, separators at both ends included.
_BETWEEN_DITTO_MARKS = re.compile(r" *[,;\t|\r\n](.*[,;\t|\r\n])? *", re.DOTALL)
_TITLE_ROWS = 50  # how far down the header may stand

# A spreadsheet would run such a cell as a formula. An apostrophe before it keeps it text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


class NoHeader(FileError):
    """No row of a table names the columns that are required."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    """Columns that we know go by their English name in lower case; others as they were typed."""
    rows: tuple[Row, ...]
    unnamed_columns: tuple[int, ...] = ()
    """Those that hold values but have no name, and so were left out; counted from 1."""


def read_table(path: Path, required: Sequence[str], other_names: OtherNames | None = None) -> Table:
    """Read the rows below the first one that names all the required columns.

    `other_names` adds the columns that only this kind of table has.
    """
    with as_file_error(path):
        _check_size(path, path.stat().st_size)
        content = path.read_bytes()
    is_workbook = content.startswith(b"PK\3\4")
    readings = _sheets(path, content) if is_workbook else _csv(path, content)
    known = _spellings({**_OTHER_NAMES, **(other_names or {})})
    tables = _tables(path, readings, required, known, is_workbook)
    if (table := next(tables, None)) is None:
        columns = " + ".join(f"“{name}”" for name in required)
        cause = tr("the table needs a header row with {columns}", columns=columns)
        raise NoHeader(path, cause, tr("Add a column of that name, or rename one."))
    if is_workbook and any(other.rows for other in tables):
        cause = tr("several sheets hold such a table")
        raise FileError(path, cause, tr("Keep one, or hide the others."))
    return table


def column_name(typed: str) -> str:
    """Our name for a column, however it was typed."""
    return _column_name(typed, _spellings(_OTHER_NAMES))


def folded(text: str) -> str:
    """Drop letter case and accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write CSV or XLSX, as the name says. Text stays text in any spreadsheet."""
    everything = itertools.chain([columns], rows)
    suffix = checked_suffix(path, ".csv", ".xlsx")
    with atomic_write(path) as file:
        if suffix == ".xlsx":
            from docinspect.engine.io.tables import workbooks

            file.write(workbooks.make_workbook(columns, map(_for_workbook, everything), _FORMULA))
        else:
            text = io.TextIOWrapper(file, "utf-8-sig", newline="")
            csv.writer(text).writerows([_escaped(cell) for cell in row] for row in everything)
            text.detach()


type _Rows = Iterator[tuple[int, list[str]]]


def _spellings(other_names: OtherNames) -> dict[str, str]:
    """The column for each spelling. Accents may be left off, but "côté" is not "cote"."""
    return {
        spelling: column
        for column, names in other_names.items()
        for name in (column, *names)
        for spelling in (name, folded(name))
    }


def _column_name(typed: str, known: Mapping[str, str]) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", typed).split())
    return known.get(tidy.casefold().replace("_", " "), tidy)


def _tables(
    path: Path,
    readings: Iterable[_Rows],
    required: Sequence[str],
    known: Mapping[str, str],
    is_workbook: bool,
) -> Iterator[Table]:
    """The table of each sheet, or of each way to split a CSV file, that has the header."""
    problem = None
    for rows in readings:
        starts = itertools.islice(rows, _TITLE_ROWS)
        headers = ([_column_name(cell, known) for cell in cells] for _, cells in starts)
        try:
            header = next((names for names in headers if set(required) <= set(names)), None)
        except FileError as error:  # perhaps only because this is the wrong separator
            problem = problem or error
            continue
        if header:
            yield _table(path, header, rows, known, is_workbook)
    if problem:
        raise problem


def _table(
    path: Path, header: list[str], rows: _Rows, known: Mapping[str, str], is_workbook: bool
) -> Table:
    columns = tuple(name for name in header if name)
    if len(columns) > MAX_COLUMNS:
        raise FileError(path, tr("the table has over {n} columns", n=MAX_COLUMNS))
    spellings = [name.casefold() for name in columns]
    if twice := [name for name in columns if spellings.count(name.casefold()) > 1]:
        raise FileError(path, tr("two columns are named {name}", name=twice[0]), tr("Rename one."))
    kept, unnamed = [], set()
    for line, cells in rows:
        if line > MAX_ROWS + _TITLE_ROWS:
            raise FileError(path, tr("the table has over {n} rows", n=MAX_ROWS), tr("Split it."))
        if not is_workbook:
            _check_split(path, line, cells, len(header))
        values = [_unescaped(cell) for cell in cells]
        repeats_header = [_column_name(value, known) for value in values[:3]] == header[:3]
        if any(values) and not repeats_header:
            named = list(itertools.zip_longest(header, values, fillvalue=""))
            kept.append(Row(line, {name: value for name, value in named if name}))
            unnamed |= {n for n, (name, value) in enumerate(named, 1) if value and not name}
    return Table(columns, tuple(kept), tuple(sorted(unnamed)))


def _check_split(path: Path, line: int, cells: list[str], width: int) -> None:
    """Refuse a line of CSV whose values have slid into other columns."""
    for cell in map(_BETWEEN_DITTO_MARKS.fullmatch, cells):
        if cell and (len(cells) < width or _LINE_END.search(cell[0])):
            cause = tr("line {line} has a quote that stands alone, as a ditto mark does", line=line)
            raise FileError(path, cause, tr("Write the value out in full."))
    if any(cell.strip() for cell in cells[width:]):
        cause = tr("line {line} has more cells than the header has names", line=line)
        raise FileError(path, cause, tr("Put quotes around values that hold the separator."))


def _csv(path: Path, content: bytes) -> Iterator[_Rows]:
    """Yield the file as each separator would split it."""
    if content.startswith(_OLD_EXCEL_START):
        raise _not_a_table(path)
    if (text := decode_text(content)) is None:
        cause = tr("the file is not text, or its accents cannot be read with certainty")
        raise FileError(path, cause, tr("Save it as CSV in UTF-8, or as XLSX."))

    def split(separator: str) -> _Rows:
        lines = io.StringIO(text, newline="").readlines()
        reader = csv.reader([*lines, ""], delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                if reader.line_num > line:  # only well-formed quotes may hold a line break
                    spanned = lines[line - 1 : reader.line_num]
                    next(csv.reader(spanned, reader.dialect, strict=True))
                yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            cause = tr("a quote opened on line {line} is never closed", line=line)
            raise FileError(path, cause, tr("Close it, or remove it.")) from None

    return map(split, _SEPARATORS)


def _sheets(path: Path, content: bytes) -> Iterator[_Rows]:
    from docinspect.engine.io.tables import workbooks

    def rows(sheet: _Rows) -> _Rows:
        with _reading_workbook(path):
            yield from sheet

    with _reading_workbook(path):
        _check_size(path, workbooks.unpacked_size(content))
        return map(rows, workbooks.visible_sheets(content))


@contextmanager
def _reading_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise _not_a_table(path) from error


def _escaped(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def _for_workbook(row: Sequence[Cell]) -> list[Cell]:
    """A workbook marks text as such, so only an apostrophe of the user's own needs doubling."""
    return [_escaped(cell) if str(cell).startswith("'") else cell for cell in row]


def _unescaped(cell: str) -> str:
    text = cell.replace("\r\n", "\n").strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise FileError(path, tr("the table is over {n} MB", n=MAX_BYTES // 10**6), tr("Split it."))


def _not_a_table(path: Path) -> FileError:
    return FileError(
        path, tr("the file is not a table that we can read"), tr("Save it as CSV or XLSX.")
    )
