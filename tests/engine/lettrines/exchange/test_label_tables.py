import pytest

from docinspect.engine.io.tables import read_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.exchange.label_tables import export_labels, import_labels
from docinspect.engine.lettrines.indexing.indexer import index
from tests.drawn import COUNT, sample_row, write_image


def imported(collection, tmp_path, text):
    (tmp_path / "labels.csv").write_text(text, encoding="utf-8")
    return import_labels(collection, tmp_path / "labels.csv")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_imports_as_it_was(collection, drawn, initials, tmp_path, suffix):
    labels = {
        "notes": {0: "=1+1", 1: 'Été, "usé";\nfendu', 2: "'=x"},
        "Cote ancienne": {COUNT: "007"},
        "style": {3: "fleuri"},
    }
    other = write_image(tmp_path / "other" / "crible" / "A.jpg").parent.parent  # its path is taken
    index(collection, [other])
    apply(collection, Edit(labels))
    export_labels(collection, tmp_path / f"out{suffix}")
    with Collection(tmp_path / "fresh.h5", create=True) as fresh:
        index(fresh, [initials, other])
        assert import_labels(fresh, tmp_path / f"out{suffix}").matched == COUNT + 1
    found = {
        name: {row: column[row] for row in range(COUNT + 1) if column[row]}
        for name, column in fresh.catalogue.labels.items()
    }
    assert found == labels


def test_an_export_keeps_suggestions_apart_from_labels_and_gives_millimetres(collection, tmp_path):
    apply(collection, Edit({"dpi": {0: "25,4"}}))
    export_labels(collection, tmp_path / "out.csv")
    first, second = (row.cells for row in read_table(tmp_path / "out.csv", ["file"]).rows[:2])
    widths = [collection.pixels(row)[0].shape[1] for row in (0, 1)]
    assert (first["style"], first["suggested_style"]) == ("", "crible")
    assert [float(first["width_mm"]), float(second["width_mm"])] == pytest.approx(
        [widths[0], widths[1] / 300 * 25.4], abs=0.05
    )


@pytest.mark.parametrize(
    "name",
    [
        "sub/é.png",
        "sub\\É.PNG",
        "e\u0301.png",
        "é",
        "./sub/é.png",
        "initials/sub/é.png",
        "D:\\scans\\sub\\é.png",
    ],
)
def test_a_row_finds_its_lettrine_however_the_name_is_typed(collection, initials, tmp_path, name):
    index(collection, [write_image(initials / "sub" / "é.png")])
    assert imported(collection, tmp_path, f"file,style,letter\n{name},Criblé,q\n").matched == 1
    assert [collection.catalogue.column(each)[COUNT] for each in ("style", "letter")] == [
        "crible",
        "Q",
    ]


def test_doubtful_rows_are_listed_and_never_guessed(collection, initials, tmp_path):
    index(collection, [write_image(initials / "sub" / "one.png")])
    rows = [
        "A.jpg,ambiguous",
        "Z.jpg,absent",
        "elsewhere/one.png,another folder",
        "C:\\elsewhere\\one.png,and again",
        "plain/B.jpg,this",
        "plain/B.jpg,that",
        "plain/M.jpg,used",
    ]
    found = imported(collection, tmp_path, "\n".join(["file,book", *rows]))
    assert [each.line for each in found.unused] == [2, 3, 4, 5, 6, 7]
    assert collection.catalogue.column("book").counts(collection.catalogue.sources.present) == {
        "": COUNT,
        "used": 1,
    }


def test_an_empty_cell_erases_nothing(collection, tmp_path):
    apply(collection, Edit({"book": {0: "Hours"}}))
    imported(collection, tmp_path, "file,book,letter\ncrible/A.jpg,,A\n")
    assert collection.catalogue.column("book")[0] == "Hours"


def test_a_path_from_elsewhere_falls_back_on_a_unique_file_name(collection, initials, tmp_path):
    index(collection, [write_image(initials / "sub" / "one.png")])
    assert imported(collection, tmp_path, "file,book\nE:\\old\\one.png,Hours\n").matched == 1
    assert imported(collection, tmp_path, "file,book\nplain/one.png,Herbal\n").matched == 0
    assert collection.catalogue.column("book")[COUNT] == "Hours"


def test_columns_that_are_not_imported_are_named(collection, tmp_path):
    found = imported(collection, tmp_path, "file,,book,confidence\ncrible/A.jpg,note,Hours,sure\n")
    assert [sentence.split(",")[0] for sentence in found.left_out] == [
        "Column 2 has no name",
        "The column confidence was left out",
    ]
    export_labels(collection, tmp_path / "out.csv")
    assert import_labels(collection, tmp_path / "out.csv").left_out == ()


def test_a_resolution_with_a_thousands_comma_is_read_and_a_wrong_one_listed(collection, tmp_path):
    found = imported(collection, tmp_path, 'file,dpi\ncrible/A.jpg,"1,200"\ncrible/B.jpg,high\n')
    assert (collection.catalogue.dpi(0), [each.line for each in found.unused]) == (1200, [3])


def test_a_tables_cuts_are_matched_by_overlap_or_made_on_a_page_that_i_hold(library, tmp_path):
    row, count = sample_row(library, "Herbal", "herbal-M"), len(library.catalogue)
    x, y, width, height = library.catalogue.sources.box_in_pixels(row)
    lines = [
        f"Herbal.pdf#page=3&xywh={x + 9},{y - 7},{width},{height};near",
        "Herbal.pdf#page=2&xywh=100,200,150,160;new",
        "Herbal.pdf#page=9&xywh=100,200,150,160;no such page",
        "Herbal.pdf#page=2&xywh=5000,200,150,160;off the page",
    ]
    found = imported(library, tmp_path, "\n".join(["file;notes", *lines]))
    assert [each.line for each in found.unused] == [4, 5]
    assert library.catalogue.column("notes").items() == {row: "near", count: "new"}
    assert library.catalogue.sources.name(count) == "Herbal.pdf#page=2&xywh=100,200,150,160"
    assert not imported(library, tmp_path, "\n".join(["file;notes", *lines])).edit


def test_an_export_gives_each_cut_its_name_and_its_suggested_letter(library, tmp_path):
    export_labels(library, tmp_path / "out.csv")
    row = sample_row(library, "Herbal", "herbal-M")
    cells = read_table(tmp_path / "out.csv", ["file"]).rows[row].cells
    assert cells["file"].startswith("Herbal.pdf#page=3&xywh=")
    assert (cells["letter"], cells["suggested_letter"]) == ("", "M")
    assert 0 < float(cells["letter_confidence"]) <= 1
