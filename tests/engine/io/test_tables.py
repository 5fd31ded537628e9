import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.errors import FileError
from docinspect.engine.io.tables import read_table, write_table

EXPECTED = [{"file": "é.jpg", "letter": "A", "notes": "cœur, usé"}]


def cells(path):
    return [row.cells for row in read_table(path, ["file"]).rows]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('file,letter,notes\né.jpg,A,"cœur, usé"\n', "utf-8"),
        ("Fichier;Lettre;Notes\r\né.jpg;A;cœur, usé\r\n", "cp1252"),
        ("FILE\tLetter\tnotes\r\né.jpg\tA\tcœur, usé\r\n", "utf-16"),
        (
            "sep=;\nMy study;;\n;;\n file ; letter;notes;\n\né.jpg ; A;cœur, usé;\n;;;\n",
            "utf-8-sig",
        ),
        ("file;letter;notes\ré.jpg;A;cœur, usé", "utf-8"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert cells(tmp_path / "t.csv") == EXPECTED


def test_a_workbooks_numbers_read_as_they_were_typed(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet()
    for row in (["Title"], [], ["File", "Année"], ["a.jpg", 1520.0]):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert cells(tmp_path / "t.xlsx") == [{"file": "a.jpg", "year": "1520"}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,style\na,b\n", "needs a header row"),
        (b"file,style,Style\na,b,c\n", "two columns"),
        (b"file,notes\na,worn, cracked\n", "line 2 has more cells"),
        (b'file,notes\na,"open\nb,c\n', "line 2 is never closed"),
        (b'file,notes\na,"open\nb,"shut"\n', "line 2 is never closed"),
        (b'file,book,letter\na,Herbal,A\nb,",B\nc,",C\n', "line 3 has a quote that stands alone"),
        (b'file;book\na;Herbal\nb;"\nc;"\n', "line 3 has a quote that stands alone"),
        (b'file,book,year,letter\nb,",",B\n', "line 2 has a quote that stands alone"),
        ("file,style\ra,criblé\r".encode("mac_roman"), "UTF-8"),
        ("file,style\na,criblé\n".encode() + "b,criblé\n".encode("cp1252"), "UTF-8"),
        (b"PK\3\4 not a workbook", "not a table"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(FileError, match=cause):
        cells(tmp_path / "t.csv")


def test_a_workbook_reads_as_the_spreadsheet_shows_it(tmp_path):
    sheet = openpyxl.Workbook().active
    for row in (["file", "book", "folio"], ["a", "Herbal", 7], ["b", None, 12.1], ["c"]):
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    sheet["C2"].number_format, sheet["C3"].number_format = "000", "0.00"
    sheet.parent.save(tmp_path / "t.xlsx")
    shown = [list(row.values()) for row in cells(tmp_path / "t.xlsx")]
    assert shown == [["a", "Herbal", "007"], ["b", "Herbal", "12.10"], ["c", "", ""]]


def test_quotes_may_hold_any_separator(tmp_path):
    (tmp_path / "t.csv").write_text('file;notes\na;"worn; cracked,"\n')
    assert cells(tmp_path / "t.csv") == [{"file": "a", "notes": "worn; cracked,"}]


def test_a_column_without_a_name_is_said_to_be_left_out(tmp_path):
    (tmp_path / "t.csv").write_text("file,,book,\na,my note,Herbal,\n")
    assert read_table(tmp_path / "t.csv", ["file"]).unnamed_columns == (2,)


def test_a_users_own_column_is_not_taken_for_one_of_ours(tmp_path):
    (tmp_path / "t.csv").write_text("fichier;côté;précision;Cote;ANNEE\n", "utf-8")
    columns = read_table(tmp_path / "t.csv", ["file"]).columns
    assert columns == ("file", "côté", "précision", "shelfmark", "year")


def test_a_table_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "t.csv").open("wb") as file:
        file.truncate(600_000_000)
    with pytest.raises(FileError, match="over 500 MB"):
        cells(tmp_path / "t.csv")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@given(note=st.text("aé😀'=+-@,;\" \n\t", max_size=8).map(str.strip))
def test_any_text_comes_back_as_it_was_written(tmp_path, suffix, note):
    write_table(tmp_path / f"t{suffix}", ["file", "notes"], [["a.jpg", note]])
    assert cells(tmp_path / f"t{suffix}") == [{"file": "a.jpg", "notes": note}]


def test_no_spreadsheet_would_run_our_text(tmp_path):
    for name in ("t.csv", "t.xlsx"):
        write_table(tmp_path / name, ["=column"], [["=1+1"], ["@x"], [-0.5]])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [["'=column"], ["'=1+1"], ["'@x"], ["-0.5"]]
    assert [cell.data_type for (cell,) in openpyxl.load_workbook(tmp_path / "t.xlsx").active] == [
        *"sssn"
    ]


def test_a_table_is_never_written_over_another_kind_of_file(tmp_path):
    (tmp_path / "years of work.h5").write_text("kept")
    with pytest.raises(FileError, match="must end in"):
        write_table(tmp_path / "years of work.h5", ["file"], [])
    assert (tmp_path / "years of work.h5").read_text() == "kept"
