"""XLSX workbooks: reading cells as the spreadsheet shows them, and writing text as text."""

import datetime
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import openpyxl
from babel.numbers import format_decimal
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.utils import get_column_letter, range_boundaries

from docinspect.engine.errors import printable

# openpyxl's streaming reader passes over merged cells, and its other one holds every cell.
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_DIGITS_FORMAT = re.compile(r"[#,]*0+(\.[0#]+)?")  # such as 000 or #,##0.00


def unpacked_size(content: bytes) -> int:
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)


def visible_sheets(content: bytes) -> list[Iterator[tuple[int, list[str]]]]:
    """Each sheet's rows, with their numbers. A cell merged down several rows is in all of them."""
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return [_rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def make_workbook(
    columns: Sequence[str], rows: Iterable[Sequence[object]], formula: re.Pattern[str]
) -> bytes:
    """`rows` begins with the header. Text that matches `formula` stays text even when edited."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for number, name in enumerate(columns, start=1):
        width = 40 if number == 1 else max(len(name) + 4, 14)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def typed(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", printable(value)))
        cell.data_type = "s"
        if formula.match(value):
            cell.quotePrefix = True
        return cell

    for row in rows:
        sheet.append([typed(value) for value in row])
    sheet.auto_filter.ref = f"A:{get_column_letter(len(columns))}"
    book.save(file := io.BytesIO())
    return file.getvalue()


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    merges_from = defaultdict(list)
    with sheet._get_source() as source:
        for merged in _MERGED_RANGE.findall(source.read()):
            column, first_line, _, last_line = range_boundaries(merged.decode())
            merges_from[first_line].append((column - 1, last_line))
    carried: dict[int, tuple[str, int]] = {}  # by column: a value, and the last line that shows it
    sheet.reset_dimensions()  # some programs record a wrong extent
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        texts = dict(enumerate(map(_as_shown, cells)))
        texts |= {column: text for column, (text, last) in carried.items() if line <= last}
        carried |= {column: (texts.get(column, ""), last) for column, last in merges_from[line]}
        yield line, [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if _DIGITS_FORMAT.fullmatch(digits := (cell.number_format or "").partition(";")[0]):
        return format_decimal(value, digits.replace(",", ""), "en")
    return f"{value:.15g}"
