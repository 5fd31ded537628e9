import csv
from dataclasses import replace

import pytest

from docinspect.engine.lettrines.detection.page_maps import PageMaps
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing import planning, saving
from docinspect.samples.books import draw_page, sample_books
from docinspect.samples.initials import draw_initial
from tests.drawn import COUNT, LETTERS, STYLES, write_image


def test_index_label_search_and_export(run, initials, tmp_path):
    store, query = tmp_path / "new.h5", initials / "plain" / "A.jpg"
    assert run("index", initials, "--store", store, "--subfolders-as", "book").out.startswith(
        f"{COUNT} added"
    )
    (tmp_path / "labels.csv").write_text("Fichier;Style\nplain/A.jpg;bare\nA.jpg;which?\n")
    labelled = run("label", tmp_path / "labels.csv", "--store", store)
    assert (labelled.status, labelled.err.startswith("Line 3")) == (1, True)

    found = run(
        "search",
        query,
        tmp_path / "absent.jpg",
        "--store",
        store,
        "--by",
        "block",
        "--top",
        2,
        "--json",
    )
    assert found.status == 1
    assert found.lines[0]["query"] == found.lines[0]["results"][0]["path"] == str(query)
    assert [hit["same_block"] for hit in found.lines[0]["results"]] == [True, False]
    assert found.lines[1]["error"] == "no such file or folder"

    assert (
        run("export", tmp_path / "out.csv", "--store", store, "--where", "BOOK=Plain").status == 0
    )
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [(row["file"], row["style"]) for row in csv.DictReader(file)][:2] == [
            ("plain/A.jpg", "bare"),
            ("plain/B.jpg", ""),
        ]


def test_a_collection_that_is_open_elsewhere_can_be_searched_but_not_changed(
    run, collection, initials
):
    assert (
        "R_L"
        in run(
            "search", initials / "plain" / "A.jpg", "--store", collection.path, "--by", "zipf"
        ).out
    )
    refused = run("index", initials, "--store", collection.path)
    assert (refused.status, "another docinspect" in refused.err) == (1, True)


def test_a_mistyped_folder_is_named_and_makes_no_collection(run, tmp_path):
    ran = run("index", tmp_path / "intials", "--store", tmp_path / "new.h5")
    assert (ran.status, ran.err.startswith("intials: no such"), list(tmp_path.iterdir())) == (
        1,
        True,
        [],
    )


def test_relink_and_repeats(run, store, initials, tmp_path):
    run("index", initials, "--store", store)
    moved = initials.rename(tmp_path / "moved")
    assert run("relink", moved, "--store", store).out.startswith(f"{COUNT} moved")
    (moved / "twin.jpg").write_bytes((moved / "crible" / "A.jpg").read_bytes())
    run("index", moved, "--store", store)
    assert run("repeats", "--store", store, "--json").lines == [
        {"block": 1, "impressions": [str(moved / "crible" / "A.jpg"), str(moved / "twin.jpg")]}
    ]


def test_evaluate_gives_the_papers_table_and_curve(run, initials):
    rows = [f"{style}/{letter}.jpg,{style},{letter}" for style in STYLES for letter in LETTERS]
    (initials / "labels.csv").write_text("\n".join(["file,style,book", *rows]))
    (found,) = run("evaluate", "lettrines", initials / "labels.csv", "--by", "zipf", "--json").lines
    assert [len(rates) for rates in found["rankings"]["zipf"]["rates"]] == [3] * (len(STYLES) + 1)
    assert len(found["rankings"]["zipf"]["style"]["curve"]) == 11
    assert "k = 5" in run("evaluate", "lettrines", initials / "labels.csv").out


@pytest.mark.parametrize(
    ("options", "status"), [(["--by", "colour"], 2), (["--top", "0"], 2), ([], 1)]
)
def test_wrong_usage_and_a_missing_store_have_their_own_statuses(run, tmp_path, options, status):
    assert run("search", "a.jpg", "--store", tmp_path / "absent.h5", *options).status == status
    assert not list(tmp_path.iterdir())


def test_a_study_of_whole_books(run, tmp_path):
    store, (herbal, _, almanac) = tmp_path / "books.h5", sample_books()
    books = [tmp_path / "Herbal.pdf", tmp_path / "Almanac.pdf"]
    for book, path in zip((herbal, almanac), books, strict=True):
        replace(book, pages=book.pages[:2]).write_pdf(path)
    (tmp_path / "notes.docx").write_bytes(b"PK")
    indexed = run("index", tmp_path, "--store", store, "--list-passed-over")
    assert indexed.out == "6 added. The collection holds 6.\n4 pages searched, 1 with no initial.\n"
    assert "notes.docx" in indexed.err

    (tmp_path / "books.csv").write_text("book,printer,year\nHerbal,Jean Lenoir,1518\n")
    assert run("label", tmp_path / "books.csv", "--store", store).status == 0
    assert run("books", "--store", store, "--json").lines == [
        {"book": "Almanac", "lettrines": 4, "shares": [{"book": "Herbal", "blocks": 1}]},
        {"book": "Herbal", "lettrines": 2, "shares": [{"book": "Almanac", "blocks": 1}]},
    ]
    assert "shares 1 block with Herbal (Jean Lenoir, 1518)" in run("books", "--store", store).out
    first, *_ = run("alphabets", "--store", store, "--json").lines
    assert first["alphabet"] == 1
    assert first["lettrines"][0].startswith(f"{books[1].resolve()}#page=1&xywh=")

    content = books[0].read_bytes()
    assert "one of the originals" in run("export", books[0], "--store", store).err
    assert books[0].read_bytes() == content

    other = tmp_path / "other.h5"
    assert run("index", books[0], "--whole-images", "--store", other).out.startswith("2 added")
    assert "added: 6; already here: 0" in run("merge", store, "--store", other).out
    assert "added: 0; already here: 6" in run("merge", store, "--store", other).out


def test_ornaments_are_cut_on_request_from_pages_already_searched_and_then_stay(
    run, tmp_path, monkeypatch
):
    """The samples draw no headpiece, so the model is told that some lines of text are one."""
    headpiece = RelativeBox(0.4, 0.75, 0.8, 0.85)
    monkeypatch.setattr(PageMaps, "ornaments", lambda maps: [(headpiece, 0.9)])
    page, store = write_image(tmp_path / "1.jpg", draw_page("A").pixels), tmp_path / "study.h5"
    assert "holds 1." in run("index", page, "--store", store).out
    assert run("index", page, "--store", store, "--ornaments").out.startswith("1 added")
    assert "searched" not in run("index", page, "--store", store, "--ornaments").out
    for module in (planning, saving):
        monkeypatch.setattr(module, "SEARCHED_BY", 7)
    assert "holds 2." in run("index", page, "--store", store).out
    run("export", tmp_path / "out.csv", "--store", store)
    lines = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [bool(line["suggested_letter"]) for line in lines] == [True, False]


def test_a_plate_of_blocks_finds_them_first(run, tmp_path):
    for name in "ab":
        write_image(tmp_path / f"{name}.png", draw_initial("crible", "R", 99))
    run("index", tmp_path, "--store", tmp_path / "study.h5")
    run(
        "export",
        tmp_path / "plate.html",
        "--store",
        tmp_path / "study.h5",
        "--one-row-per",
        "block",
    )
    assert "Block 1" in (tmp_path / "plate.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("header", ["file,,book", "file,confidence,book"])
def test_a_column_that_is_not_imported_is_named(run, store, tmp_path, header):
    (tmp_path / "t.csv").write_text(f"{header}\ncrible/A.jpg,my note,Herbal\n")
    ran = run("label", tmp_path / "t.csv", "--store", store)
    assert "left out" in ran.out + ran.err
