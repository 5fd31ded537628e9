from docinspect.engine.i18n import speaking
from docinspect.engine.lettrines.collection.edits import (
    Edit,
    apply,
    describing_book,
    renaming_value,
)
from docinspect.engine.lettrines.exchange.label_tables import export_labels, import_labels
from docinspect.engine.lettrines.records.books import (
    books_of,
    evidence,
    rows_of_book,
    shared_counts,
)
from tests.drawn import sample_row

BIBLIOGRAPHY = """Livre;Imprimeur;Lieu;Année
herbal.pdf;Jean Lenoir;Paris;M.D.XVIII
Sermons;Jean Lenoir;Paris;1520-24
Psalter;Claude Morel;Lyon;1547
"""


def test_a_bibliography_tells_whose_blocks_an_undated_book_has(library, tmp_path):
    (tmp_path / "books.csv").write_text(BIBLIOGRAPHY, encoding="utf-8")
    found = import_labels(library, tmp_path / "books.csv")
    assert (found.matched, found.books, found.unused) == (2, 3, ())
    assert found.summary == "3 books were described. 1 has no lettrine yet (Psalter)."
    catalogue = library.catalogue
    assert list(books_of(catalogue)) == ["Almanac", "Herbal", "Psalter", "Sermons"]
    assert shared_counts(catalogue)["Almanac"] == {"Herbal": 3, "Sermons": 1}
    study = evidence(catalogue, "Almanac")
    assert study.sentences == ["4 of its 6 blocks are in 2 books of Jean Lenoir, 1518 to 1524."]
    pair = tuple(sample_row(library, book, "sermons-C") for book in ("Almanac", "Sermons"))
    assert (study.shares[1].book.name, study.shares[1].blocks) == ("Sermons", [pair])
    with speaking("fr"):
        assert evidence(catalogue, "Herbal").sentences == [
            "3 de ses 6 bois se retrouvent dans 1 livre sans imprimeur connu."
        ]


def test_a_lettrine_shows_its_books_year_unless_it_has_its_own(library, tmp_path):
    first, second, *_ = rows_of_book(library.catalogue, "Herbal").tolist()
    apply(library, Edit({"year": {first: "1519"}}))
    assert books_of(library.catalogue)["Herbal"].details == {"year": "1519"}
    apply(library, describing_book(library.catalogue, "Herbal", {"year": "1518"}))
    export_labels(library, tmp_path / "out.csv")
    assert not import_labels(library, tmp_path / "out.csv").edit
    assert library.catalogue.column("year").at([first, second]).tolist() == ["1519", "1518"]


def test_joining_two_books_keeps_the_year_of_each_lettrine(library):
    apply(library, Edit(books={"Herbal": {"year": "1518"}, "Sermons": {"year": "1547"}}))
    years = library.catalogue.column("year").items()
    undo = apply(library, renaming_value(library.catalogue, "book", "Herbal", "Sermons"))
    assert list(books_of(library.catalogue)) == ["Almanac", "Sermons"]
    assert library.catalogue.column("year").items() == years
    apply(library, undo)
    assert books_of(library.catalogue)["Herbal"].details == {"year": "1518"}


def test_blocks_shared_with_lettrines_of_no_book_are_not_passed_over_in_silence(library):
    with library.changing() as change:
        rows = rows_of_book(library.catalogue, "Almanac").tolist()
        change.set_labels("book", dict.fromkeys(rows, ""), "filled")
    sentences = evidence(library.catalogue, "Herbal").sentences
    assert "3 of its blocks are among the lettrines that have no book yet." in sentences
