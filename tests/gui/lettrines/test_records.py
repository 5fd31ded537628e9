"""Books, blocks and alphabets: who printed this book, and when?"""

import numpy as np
import pypdfium2
import pytest

from docinspect.engine.lettrines.collection.catalogue import MATCH, Relation
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import apply, labelling_all
from docinspect.engine.lettrines.records.alphabets import alphabets_of
from docinspect.samples.books import BLOCK_MILLIMETRES, sample_books
from tests.gui.lettrines.steps import (
    cards,
    catalogue,
    drag_card,
    drag_on_image,
    headings,
    labels,
    notice,
    section,
    select,
    tick,
    will_type,
)

MILLIMETRES_A_POINT = 25.4 / 72


def choose_book(user, name):
    table = user.lettrines.browser.books
    cell = table.model().index(table.names.index(name), 0)
    user.click(table.viewport(), table.visualRect(cell).center())


def alphabets(user):
    return {each.title: set(each.rows.tolist()) for each in alphabets_of(catalogue(user))}


def test_an_undated_book_is_tied_to_its_printer_and_an_alphabet_is_printed_at_true_size(
    user, books, tmp_path
):
    user.drop(*(books / f"{book.title}.pdf" for book in sample_books()))
    lines = [f"{each.title},{each.printer},{each.place},{each.year}" for each in sample_books()]
    (tmp_path / "bibliography.csv").write_text("\n".join(["book,printer,place,year", *lines]))
    user.drop(tmp_path / "bibliography.csv")

    user.press("F7")
    choose_book(user, "Almanac")
    assert user.lettrines.browser.headline.text().startswith(
        "3 of its 6 blocks are in 1 book of Jean Lenoir, 1518."
    )
    pairs = [cards(user)[place] for place in section(user, "Herbal")]
    assert [(card.book, card.year) for card in pairs] == [("Almanac", ""), ("Herbal", "1518")] * 3

    user.press("F9")
    grid = user.lettrines.browser.grid
    user.click(grid.viewport(), grid.heading_box(0).center())
    user.press("Space")
    assert headings(user)[0].detail.startswith("✓ confirmed")
    boxes = [
        max(catalogue(user).millimetres(row)) for row in user.lettrines.document.selection.rows
    ]

    user.press("Ctrl+P")
    assert user.lettrines.sub_screen.preview.image is not None
    user.choose(user.lettrines.sub_screen.save, tmp_path / "plate.pdf")
    with pypdfium2.PdfDocument(tmp_path / "plate.pdf") as plate:
        pictures = plate[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        bounds = np.array([each.get_bounds() for each in pictures]) * MILLIMETRES_A_POINT
    sides = (bounds[:, 2:] - bounds[:, :2]).max(axis=1)
    assert sorted(sides) == pytest.approx(sorted(boxes), abs=0.05)
    assert np.median(sides) == pytest.approx(BLOCK_MILLIMETRES, abs=0.3)


def test_a_books_details_are_typed_once_and_show_on_its_cards(historian):
    historian.press("F7")
    choose_book(historian, "Sermons")
    historian.press(*["Right"] * 3, "F2")
    historian.type("M.D.XLVII.")
    historian.press("Return")
    own = section(historian, "The lettrines of Sermons")
    assert {cards(historian)[place].year for place in own} == {"1547"}
    historian.press("F2")
    historian.type("1548")
    historian.leave()
    historian.arrive()
    assert set(labels(historian, "year")) == {"", "1548"}


def test_the_selection_and_the_filters_follow_from_view_to_view(historian):
    document = historian.lettrines.document
    select(historian, labels(historian, "book").index("Sermons") + 1)  # the C, which was lent
    chosen = document.selection.current
    historian.press("F7")
    assert (document.view.contents.evidence.book.name, document.selection.current) == (
        "Sermons",
        chosen,
    )
    historian.press("F8")
    assert (len(headings(historian)), document.selection.current) == (4, chosen)
    tick(historian, "Book", "Sermons")
    assert sorted(card.book for card in cards(historian)) == ["Almanac", "Sermons"]


def test_a_block_is_named_joined_by_dragging_and_split(historian, monkeypatch):
    historian.press("F8")
    select(historian, 0)
    will_type(monkeypatch, "BaTyR 12")
    historian.press("Ctrl+E")
    drag_card(historian, 2, 0)
    assert len(section(historian, "BaTyR 12")) == 4
    select(historian, section(historian, "BaTyR 12")[-1])
    historian.press("Ctrl+Shift+J")
    assert len(section(historian, "BaTyR 12")) == 3
    historian.press("Ctrl+Z", "Ctrl+Z")
    assert len(section(historian, "BaTyR 12")) == 2


def test_near_misses_are_answered_with_one_key_each_and_an_undo_asks_again(user, books):
    with Collection(books / "books.h5") as collection, collection.changing() as change:
        change.set_matches(np.array([(1, 2, 0.99, False), (2, 4, 0.98, False)], MATCH))
    user.drop(books / "books.h5")
    user.press("F8", "Ctrl+Shift+M", "3", "Ctrl+Z", "2", "1")
    assert catalogue(user).pairs == {(1, 2): Relation.COPY, (2, 4): Relation.SAME}


def test_wear_is_marked_on_all_impressions_ordered_noted_and_exported(historian, tmp_path):
    historian.press("F8")
    select(historian, 0)
    historian.press("Ctrl+K")
    screen = historian.lettrines.sub_screen
    (first, earlier), (second, later) = screen.impressions.items()
    drag_on_image(historian, later.view, (0.2, 0.3), (0.4, 0.5))
    (seen,) = earlier.view.outlines.values()
    assert seen.quad.box == pytest.approx((0.2, 0.3, 0.4, 0.5), abs=0.02)

    historian.press("Ctrl+Left")
    historian.click(later.note)
    historian.type("cracked")
    historian.choose(screen.export, tmp_path / "overlay.png")
    assert (tmp_path / "overlay.png").read_bytes().startswith(b"\x89PNG")
    historian.press("Esc")
    assert historian.lettrines.document.shown_rows[:2].tolist() == [second, first]
    assert catalogue(historian).wear[second].note == "cracked"


def test_a_lettrine_taken_out_of_an_alphabet_is_offered_for_its_gap(historian, monkeypatch):
    herbal = [row for row, book in enumerate(labels(historian, "book")) if book == "Herbal"]
    select(historian, *herbal)
    historian.press("Ctrl+U")
    will_type(monkeypatch, "Criblé set")
    historian.press("Ctrl+E")
    before, grid = alphabets(historian)["Criblé set"], historian.lettrines.browser.grid
    row = herbal[2]
    select(historian, grid.shown.place_of(row))
    historian.press("E", "Del")
    assert alphabets(historian)["Criblé set"] == before - {row}
    assert row in catalogue(historian).rows

    (gap,) = [n for n in section(historian, "Criblé set") if "E" in grid.shown.gaps.get(n, "")]
    select(historian, gap)
    assert historian.lettrines.document.selection.current == row
    historian.press("Space")
    assert alphabets(historian)["Criblé set"] == before


def test_alphabets_are_joined_by_key_and_a_lettrine_is_dragged_between_them(historian):
    for places in ((1, 2), (6, 8)):
        historian.press("F6")
        select(historian, *places)
        historian.press("Ctrl+U")
    grid = historian.lettrines.browser.grid
    grid.set_side(56)
    drag_card(historian, grid.shown.place_of(1), grid.shown.place_of(6))
    assert (alphabets(historian)["Alphabet 1"], alphabets(historian)["Alphabet 2"]) == (
        {2},
        {1, 6, 8},
    )
    select(historian, grid.shown.place_of(2), grid.shown.place_of(6))
    historian.press("Ctrl+J")
    assert {1, 2, 6, 8} in alphabets(historian).values()


def test_a_colleagues_collection_fills_gaps_lists_conflicts_and_is_undone_at_once(
    historian, drawn_books, tmp_path
):
    theirs = tmp_path / "theirs.h5"
    theirs.write_bytes((drawn_books / "books.h5").read_bytes())
    with Collection(theirs) as other:
        apply(other, labelling_all(other.catalogue, [0, 1], "letter", "Z"))
    select(historian, 0)
    historian.press("Q")
    historian.choose(historian.lettrines.import_export_actions.merge, theirs)
    assert labels(historian, "letter")[:2] == ["Q", "Z"]
    assert "In 1 conflict, yours was kept" in notice(historian)
    historian.press("Ctrl+Z")
    assert labels(historian, "letter")[:2] == ["Q", ""]
