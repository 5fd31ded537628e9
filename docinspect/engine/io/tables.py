"""The one reader and writer of users' CSV and XLSX tables."""

import csv
import datetime
import io
import itertools
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from docinspect.engine.errors import FileError, as_file_error, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import atomic_write, checked_suffix, decode_text

Cell: TypeAlias = str | int | float | None

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_BYTES = 500_000_000

_OTHER_NAMES = {
    "file": ("file name", "filename", "fichier", "nom du fichier", "nom de fichier"),
    "style": (),
    "letter": ("lettre",),
    "book": ("livre",),
    "notes": (),
    "year": ("annee",),
    "printer": ("imprimeur",),
    "shelfmark": ("cote",),
    "folio": (),
    "accuracy": ("ocr accuracy", "precision", "exactitude"),
    "document": (),
    "page": (),
}
_COLUMN_OF = {name: column for column, names in _OTHER_NAMES.items() for name in (column, *names)}
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50  # how far down the header may stand

# A spreadsheet would run such a cell as a formula. An apostrophe before it keeps it text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    """Columns that we know go by their English name in lower case; others as they were typed."""
    rows: tuple[Row, ...]


def read_table(path: Path, required: Sequence[str]) -> Table:
    """Read the rows below the first one that names all the required columns."""
    with as_file_error(path):
        _check_size(path, path.stat().st_size)
        content = path.read_bytes()
    is_workbook = content.startswith(b"PK\3\4")
    readings = _sheets(path, content) if is_workbook else _csv(path, content)
    tables = (
        _table(path, header, rows) for rows in readings if (header := _header(rows, required))
    )
    for table in tables:
        if is_workbook and any(other.rows for other in tables):
            raise FileError(
                path, tr("several sheets hold such a table"), tr("Keep one, or hide the others.")
            )
        return table
    cause = tr(
        "the table needs a header row with {columns}",
        columns=" + ".join(f"“{name}”" for name in required),
    )
    raise FileError(path, cause, tr("Add a column of that name, or rename one."))


def column_name(typed: str) -> str:
    """Our name for a column, however it was typed."""
    tidy = " ".join(unicodedata.normalize("NFC", typed).split())
    return _COLUMN_OF.get(folded(tidy).replace("_", " "), tidy)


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
            file.write(_workbook(columns, everything))
        else:
            text = io.TextIOWrapper(file, "utf-8-sig", newline="")
            csv.writer(text).writerows([_defused(cell) for cell in row] for row in everything)
            text.detach()


_Rows: TypeAlias = Iterator[tuple[int, list[str]]]


def _header(rows: _Rows, required: Sequence[str]) -> list[str] | None:
    names = (
        [column_name(cell) for cell in cells] for _, cells in itertools.islice(rows, _TITLE_ROWS)
    )
    return next((header for header in names if set(required) <= set(header)), None)


def _table(path: Path, header: list[str], rows: _Rows) -> Table:
    columns = tuple(name for name in header if name)
    if len(columns) > MAX_COLUMNS:
        raise FileError(path, tr("the table has over {n} columns", n=MAX_COLUMNS))
    spellings = [name.casefold() for name in columns]
    if twice := [name for name in columns if spellings.count(name.casefold()) > 1]:
        raise FileError(path, tr("two columns are named {name}", name=twice[0]), tr("Rename one."))
    kept = []
    for line, cells in rows:
        if line > MAX_ROWS + _TITLE_ROWS:
            raise FileError(path, tr("the table has over {n} rows", n=MAX_ROWS), tr("Split it."))
        values = [_restored(cell) for cell in cells]
        if any(values[len(header) :]):
            cause = tr("line {line} has more cells than the header has names", line=line)
            raise FileError(path, cause, tr("Put quotes around values that hold the separator."))
        if any(values) and [column_name(value) for value in values[:3]] != header[:3]:
            named = itertools.zip_longest(header, values, fillvalue="")
            kept.append(Row(line, {name: value for name, value in named if name}))
    return Table(columns, tuple(kept))


def _csv(path: Path, content: bytes) -> Iterator[_Rows]:
    """Yield the file as each separator would split it."""
    text = decode_text(content)
    if text is None or content.startswith(b"\xd0\xcf\x11\xe0"):
        raise _not_a_table(path)

    def split(separator: str) -> _Rows:
        ended = False

        def lines() -> Iterator[str]:
            nonlocal ended
            yield from io.StringIO(text, newline="")
            ended = True

        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                if ended:  # only an open quote makes the reader run off the end within a row
                    raise csv.Error
                yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            cause = tr("a quote opened on line {line} is never closed", line=line)
            raise FileError(path, cause, tr("Close it, or remove it.")) from None

    return map(split, _SEPARATORS)


def _sheets(path: Path, content: bytes) -> Iterator[_Rows]:
    import openpyxl

    def rows(sheet: openpyxl.worksheet.worksheet.Worksheet) -> _Rows:
        sheet.reset_dimensions()  # some programs record a wrong extent
        try:
            values = sheet.iter_rows(values_only=True, max_col=None)
            for line, cells in enumerate(values, start=1):
                yield line, [_as_text(cell) for cell in cells]
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise _not_a_table(path) from error

    try:
        _check_size(
            path, sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
        )
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except FileError:
        raise
    except Exception as error:
        raise _not_a_table(path) from error
    return (rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _workbook(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for number, name in enumerate(columns, start=1):
        sheet.column_dimensions[get_column_letter(number)].width = (
            40 if number == 1 else max(len(name) + 4, 14)
        )

    def typed(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        text = str(_defused(value)) if value.startswith("'") else printable(value)
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
        cell.data_type = "s"
        if _FORMULA.match(value):
            cell.quotePrefix = True
        return cell

    for row in rows:
        sheet.append([typed(value) for value in row])
    sheet.auto_filter.ref = f"A:{get_column_letter(len(columns))}"
    book.save(file := io.BytesIO())
    return file.getvalue()


def _defused(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    return "'" * bool(_FORMULA.match(cell)) + printable(cell)


def _restored(cell: str) -> str:
    text = cell.replace("\r\n", "\n").strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise FileError(path, tr("the table is over {n} MB", n=MAX_BYTES // 10**6), tr("Split it."))


def _not_a_table(path: Path) -> FileError:
    return FileError(
        path, tr("the file is not a table that we can read"), tr("Save it as CSV or XLSX.")
    )
