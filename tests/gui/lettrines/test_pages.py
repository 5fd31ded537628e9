"""From a whole book to its initials, and any photo as a query."""

import threading

import pytest
from PySide6.QtGui import QGuiApplication

from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.detection.page_maps import PageMaps
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.samples.books import close_up, draw_page, sample_books
from docinspect.samples.initials import draw_initial
from tests.drawn import write_image
from tests.gui.lettrines.steps import (
    cards,
    catalogue,
    drag_on_image,
    headings,
    labels,
    notice,
    select,
    shown,
)
from tests.library import serving, without_waiting


def test_found_boxes_are_checked_from_the_least_certain_and_a_dismissed_one_stays_out(historian):
    document = historian.lettrines.document
    historian.lettrines.browser.bar.browsing.order.chosen.emit("boxes")
    historian.wait()
    queue = document.shown_rows.tolist()
    confidences = catalogue(historian).sources.records["confidence"][queue].tolist()
    assert confidences == sorted(confidences)
    historian.lettrines.browser.setFocus()
    historian.press("Del", "Space", "F5")
    assert document.shown_rows.tolist() == queue[2:]
    assert set(catalogue(historian).rows) == set(queue[1:])


def test_a_box_is_resized_on_its_page_and_keeps_its_labels(historian):
    count, before = len(shown(historian)), catalogue(historian).sources.box(0)
    select(historian, 0)
    historian.press("Q", "Ctrl+G")
    left, top, right, bottom = before
    middle = (top + bottom) / 2
    drag_on_image(
        historian, historian.lettrines.sub_screen.page, (right, middle), (right + 0.1, 0.9)
    )
    assert catalogue(historian).sources.box(0) == pytest.approx(
        (left, top, right + 0.1, bottom), abs=0.005
    )
    assert (len(shown(historian)), labels(historian, "letter")[0]) == (count, "Q")
    historian.press("Ctrl+Z")
    assert catalogue(historian).sources.box(0) == before


def test_a_box_moved_by_key_is_saved_when_the_page_is_turned(historian):
    before = catalogue(historian).sources.box(0)
    select(historian, 0)
    historian.press("Ctrl+G", "Down", "Down", "PgDown")
    after = catalogue(historian).sources.box(0)
    assert (after.left, after.bottom - after.top) == pytest.approx(
        (before.left, before.bottom - before.top)
    )
    assert after.top > before.top


@pytest.mark.parametrize("is_quitting", [True, False])
def test_a_box_moved_just_before_its_collection_closes_is_saved(
    historian, books, store, is_quitting
):
    before = catalogue(historian).sources.box(0)
    select(historian, 0)
    historian.press("Ctrl+G")
    historian.press(*["Down"] * 3, wait=False)
    if is_quitting:
        historian.window.close()
    else:
        historian.drop(store)
    with Collection(books / "books.h5") as reopened:
        assert reopened.catalogue.sources.box(0).top > before.top


def test_boxes_can_be_checked_although_a_file_was_passed_over(user, tmp_path):
    folder = write_image(tmp_path / "book" / "page.png", draw_page("AB").pixels).parent
    (folder / "notes.docx").write_bytes(b"text")
    user.drop(folder)
    assert user.lettrines.notice.offer.text() == "Show the list"
    user.click(user.lettrines.notice.second_offer)
    assert user.lettrines.document.request.order == "boxes"


def test_a_box_drawn_on_a_page_with_no_initial_is_cut_away_from_the_write_lane(
    historian, monkeypatch
):
    count, threads, read = len(shown(historian)), set(), PageRef.read

    def watched(page, **options):
        threads.add(threading.current_thread().name)
        return read(page, **options)

    monkeypatch.setattr(PageRef, "read", watched)
    select(historian, 0)
    historian.press("Ctrl+G", "PgDown")
    view = historian.lettrines.sub_screen.page
    assert not view.outlines
    drag_on_image(historian, view, (0.2, 0.2), (0.4, 0.3))
    assert catalogue(historian).sources.name(view.current).startswith("Herbal.pdf#page=2&xywh=")
    assert threads
    assert not any("writer" in name or name == "MainThread" for name in threads)
    historian.press("Del", "Esc")
    assert len(shown(historian)) == count


def test_a_tilted_close_up_finds_its_block_and_its_box_can_be_corrected(historian, tmp_path):
    page = sample_books()[1].pages[0]
    historian.drop(write_image(tmp_path / "photo.png", close_up(page, page.initials[1])))
    historian.press("Alt+3")
    verified = [card.book for card in cards(historian) if card.flag == "Same block"]
    assert sorted(verified) == ["Almanac", "Sermons"]
    document = historian.lettrines.document
    assert historian.lettrines.browser.inspector.image.quad == document.request.like[0].example.quad

    historian.click(historian.lettrines.notice.offer)
    view = historian.lettrines.sub_screen.page
    corner, *others = view.outlines[view.current].quad.corners
    drag_on_image(historian, view, corner, (0.05, 0.05))
    historian.press("Return")
    moved, *unmoved = document.request.like[0].example.quad.corners
    assert (moved, unmoved) == (pytest.approx((0.05, 0.05), abs=0.01), others)
    assert historian.lettrines.sub_screen is None


def test_another_initial_of_a_dropped_page_is_chosen_and_added(user, store, tmp_path):
    user.drop(store, write_image(tmp_path / "page.png", draw_page("AB").pixels))
    assert "1 other initial" in user.lettrines.browser.headline.text()
    first = user.lettrines.document.request.like[0].example.quad
    user.press("Ctrl+Shift+G", "N", "A", "Return")
    assert user.lettrines.document.request.like[0].example.quad != first
    assert shown(user)[0] == "page.png"
    user.press("Ctrl+G", "A", "Esc")
    assert shown(user).count("page.png") == 1
    user.press("Ctrl+Z")
    assert "page.png" not in shown(user)


def test_a_failed_block_search_says_so_before_its_look_alikes(user, store, tmp_path):
    user.drop(store, write_image(tmp_path / "new.png", draw_initial("crible", "R", 99)))
    user.press("Alt+3")
    assert user.lettrines.browser.headline.isVisible()
    assert [heading.title for heading in headings(user)] == [
        "Look-alikes, not shown to be the same block"
    ]


def test_whole_pages_in_a_collection_are_searched_when_the_user_agrees(user, tmp_path):
    (tmp_path / "book").mkdir()
    write_image(tmp_path / "book" / "1.png", draw_page("AB").pixels)
    user.choose(user.lettrines.collection_actions.add_whole, tmp_path / "book")
    assert not catalogue(user).sources.is_cut.any()
    with user.lettrines.document.file.changing() as change:
        change.set_records([0], confirmed=False)  # as an older collection has it
    user.leave()
    user.arrive()
    user.click(user.lettrines.notice.offer)
    assert catalogue(user).sources.is_cut.sum() == 2


def test_a_pasted_address_downloads_a_book_and_catalogues_it(user, monkeypatch):
    without_waiting(monkeypatch)
    with serving([draw_page("AB").pixels, draw_page("C", 1).pixels]) as library:
        QGuiApplication.clipboard().setText(library.address)
        user.press("Ctrl+V")
    assert [(card.book, card.year) for card in cards(user)] == [("Herbarius", "1521")] * 3


def test_initials_dropped_while_boxes_are_checked_are_shown_and_take_their_folders_name(
    historian, tmp_path
):
    (tmp_path / "cuts" / "Missal").mkdir(parents=True)
    write_image(tmp_path / "cuts" / "Missal" / "r.png", draw_initial("crible", "R", 99))
    historian.lettrines.browser.bar.browsing.order.chosen.emit("boxes")
    historian.drop(tmp_path / "cuts")
    assert "Missal/r.png" in shown(historian)
    select(historian, 0)
    historian.choose(historian.lettrines.label_actions.subfolders.actions()[2])
    assert set(labels(historian, "book")) == {"Almanac", "Herbal", "Missal", "Sermons"}
    assert notice(historian) == "1 lettrine was labelled with its folder's name."


def test_a_photo_is_laid_over_the_lettrine_that_it_is_compared_with(historian, tmp_path):
    page = sample_books()[1].pages[0]
    historian.drop(write_image(tmp_path / "photo.png", close_up(page, page.initials[1])))
    historian.press("Alt+3")
    select(historian, 0)
    row = historian.lettrines.document.selection.current
    historian.press("Ctrl+K")
    width, height = historian.lettrines.sub_screen.views[1].image.size
    *_, own_width, own_height = catalogue(historian).sources.box_in_pixels(row)
    assert width / height == pytest.approx(own_width / own_height, abs=0.01)
    assert "coincide" in historian.lettrines.sub_screen.summary.text()


def test_a_new_search_opens_at_its_best_result_whatever_was_selected(historian, tmp_path):
    page = sample_books()[1].pages[0]
    historian.lettrines.browser.side.setValue(320)
    select(historian, 0)
    historian.drop(write_image(tmp_path / "photo.png", close_up(page, page.initials[1])))
    assert historian.lettrines.document.shown_rows.tolist().index(0) > 2
    assert historian.lettrines.browser.grid.verticalScrollBar().value() == 0


def test_the_menu_cuts_ornaments_from_the_pages_already_searched(user, tmp_path, monkeypatch):
    monkeypatch.setattr(PageMaps, "ornaments", lambda _: [(RelativeBox(0.4, 0.75, 0.8, 0.85), 0.9)])
    (tmp_path / "book").mkdir()
    write_image(tmp_path / "book" / "1.png", draw_page("A").pixels)
    user.drop(tmp_path / "book")
    user.choose(user.lettrines.collection_actions.ornaments)
    assert catalogue(user).is_initial.tolist() == [True, False]
