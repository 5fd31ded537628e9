"""Typing, importing and removing: no key may change a label that the user did not mean."""

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from docinspect.gui.widgets.number_keys import NUMBER_ROW
from tests.drawn import COUNT
from tests.gui.lettrines.steps import (
    cards,
    facet_line,
    headings,
    labels,
    notice,
    select,
    shown,
    tick,
    will_type,
)
from tests.gui.user import NO_KEY


@pytest.fixture
def user(user, store):
    user.drop(store)
    return user


def test_typing_after_adding_a_column_fills_that_column(user):
    def answer():  # a real dialog, since it takes the focus and gives it back
        dialog = QApplication.activeModalWidget()
        dialog.setTextValue("town")
        dialog.accept()

    select(user, 0, 1)
    QTimer.singleShot(0, answer)
    user.choose(user.lettrines.label_actions.add_column)
    user.window.activateWindow()
    user.wait()
    user.type("Lyon")
    user.press("Return")
    assert not any(labels(user, "letter"))
    assert labels(user, "town")[:3] == ["Lyon", "Lyon", ""]


def test_tab_visits_the_fields_from_top_to_bottom(user):
    select(user, 0)
    user.press("F2")
    fields = list(user.lettrines.label_actions.form.fields.values())
    for field in fields[1:]:
        user.press("Tab")
        assert QApplication.focusWidget() is field


@pytest.mark.parametrize(("digit", "text"), [(2, "é"), (6, "-")])
def test_the_number_row_of_a_french_keyboard_sets_styles(user, digit, text):
    select(user, 0)
    code = NUMBER_ROW[digit]
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key(ord(text.upper())), NO_KEY, code, code, 0, text)
    QApplication.sendEvent(user.lettrines.browser.grid, event)
    user.wait()
    style = user.lettrines.document.view.styles[digit - 1]
    assert (labels(user, "style")[0], labels(user, "letter")[0]) == (style, "")


@pytest.mark.parametrize("key", ["Del", "Backspace"])
def test_a_removed_lettrine_stays_out_until_it_is_restored_with_its_labels(user, key):
    first, second = shown(user)[:2]
    select(user, 0)
    user.press("Q", key, "F5")
    assert (len(shown(user)), shown(user)[0]) == (COUNT - 1, second)
    tick(user, "Status", "Removed")
    assert shown(user) == [first]
    select(user, 0)
    user.choose(user.lettrines.label_actions.restore)
    tick(user, "Status", "Removed")
    assert (len(shown(user)), labels(user, "letter")[0]) == (COUNT, "Q")


def test_a_dropped_table_labels_lettrines_lists_its_unused_rows_and_is_undone(user, tmp_path):
    table = tmp_path / "labels.csv"
    table.write_text("file,year\ncrible/A.jpg,1520\nnowhere.jpg,1530\n")
    user.drop(table)
    assert labels(user, "year")[shown(user).index("crible/A.jpg")] == "1520"
    assert "1 row was not used" in user.lettrines.notice.message.text()
    user.press("Ctrl+Z")
    assert not any(labels(user, "year"))


def test_an_empty_column_is_still_there_after_a_restart(user, monkeypatch):
    will_type(monkeypatch, "town")
    select(user, 0)
    user.choose(user.lettrines.label_actions.add_column)
    user.leave()
    user.arrive()
    assert "town" in user.lettrines.label_actions.form.fields


@pytest.mark.parametrize("name", ["notes.docx", "more.zip"])
def test_files_of_other_kinds_are_counted(user, initials, name):
    (initials / name).write_bytes(b"text")
    user.press("F5")
    assert "1 file of another kind was passed over" in notice(user)


def test_space_confirms_the_style_and_the_letter_together(user):
    select(user, 0)
    suggested = [tag.text.rstrip("?") for tag in cards(user)[0].tags]
    assert len(suggested) == 2
    user.press("Space")
    assert [tag[:2] for tag in cards(user)[0].tags] == [(text, True) for text in suggested]


def test_a_value_and_a_column_are_renamed_everywhere(user, monkeypatch, tmp_path):
    table = tmp_path / "labels.csv"
    table.write_text("file,town\ncrible/A.jpg,Lion\ncrible/B.jpg,Lion\nplain/A.jpg,Paris\n")
    user.drop(table)
    facets = user.lettrines.browser.facets
    tick(user, "town", "Lion")
    will_type(monkeypatch, "Lyon")
    user.choose(user.lettrines.sidebar_actions.rename)
    assert len(shown(user)) == COUNT
    facets.setCurrentItem(facets.headings["town"])
    will_type(monkeypatch, "city")
    user.choose(user.lettrines.sidebar_actions.rename)
    assert sorted(filter(None, labels(user, "city"))) == ["Lyon", "Lyon", "Paris"]
    assert not any(labels(user, "town"))


def test_lettrines_are_grouped_by_one_label_and_sorted_by_another_in_a_table(user, tmp_path):
    table = tmp_path / "labels.csv"
    lines = ["plain/A.jpg,X,1510", "plain/B.jpg,X,M.D.", "crible/A.jpg,X,1530"]
    table.write_text("\n".join(["file,printer,year", *lines]))
    user.drop(table)
    grid, bar = user.lettrines.browser.grid, user.lettrines.browser.bar.browsing
    bar.grouping.chosen.emit("printer")
    user.press("Ctrl+T")
    assert headings(user)[0] == ("X", "3")
    year = grid.header.keys.index("year")
    for expected in (["M.D.", "1510", "1530"], ["1530", "1510", "M.D."]):
        grid.header.sectionClicked.emit(year + 1)
        user.wait()
        assert [grid.captions.cells(place)[year] for place in range(3)] == expected


def test_ticking_a_filter_moves_no_line_of_the_sidebar(user):
    facets = user.lettrines.browser.facets
    before = facets.visualItemRect(facet_line(user, "Folder", "plain"))
    tick(user, "Folder", "hatched")
    assert facets.visualItemRect(facet_line(user, "Folder", "plain")) == before
