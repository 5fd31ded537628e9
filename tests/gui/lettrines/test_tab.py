"""A historian's tasks."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication, QImage

from docinspect.engine.io.tables import read_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.workers import Cancelled
from docinspect.samples.initials import draw_initial
from tests.drawn import COUNT, write_image
from tests.gui.lettrines.steps import cards, select, shown, tick


def test_a_whole_study_survives_closing_and_moving(user, initials, tmp_path):
    write_image(initials / "reprint.png", draw_initial("crible", "A", 0)[::-1, ::-1])
    user.choose(user.lettrines.collection_actions.new, initials.parent / "study.h5")
    user.drop(initials)
    assert len(shown(user)) == COUNT + 1

    tick(user, "Folder", "hatched")
    assert shown(user) == [f"hatched/{letter}.jpg" for letter in "ABMS"]
    select(user, 0)
    user.press("Ctrl+A", "1", "F2", "Tab", "Tab")
    user.type("Herbal")
    user.press("Return", "3")
    assert {card.tags[-1].text for card in cards(user)} == {"criblé"}
    user.press("Ctrl+Z")
    assert {card.tags[-1][:2] for card in cards(user)} == {("hatched", True)}

    user.drop(initials / "crible" / "A.jpg")
    assert len(shown(user)) == 4
    tick(user, "Folder", "hatched")
    user.press("Alt+3")
    assert set(shown(user)[:2]) == {"crible/A.jpg", "reprint.png"}
    assert sorted(card.flag for card in cards(user) if card.flag) == ["Query", "Same block"]
    select(user, 0, 1)
    user.press("Ctrl+K", "O", "1")
    assert "coincide" in user.lettrines.sub_screen.summary.text()
    user.press("Esc")
    user.press("Ctrl+P")
    user.choose(user.lettrines.sub_screen.save, tmp_path / "plate.html")
    assert user.lettrines.notice.message.text().startswith("2 lettrines exported. Saved to")
    user.press("Esc")
    assert (tmp_path / "plate.html").read_text(encoding="utf-8").count("<figure>") == 2
    user.choose(user.lettrines.import_export_actions.catalogue, tmp_path / "before.csv")

    user.leave()
    moved = initials.parent.rename(tmp_path / "moved")
    user.arrive(moved / "study.h5")
    user.choose(user.lettrines.import_export_actions.catalogue, tmp_path / "after.csv")
    assert (tmp_path / "after.csv").read_bytes() == (tmp_path / "before.csv").read_bytes()
    rows = {
        row.cells["file"]: row.cells for row in read_table(tmp_path / "after.csv", ["file"]).rows
    }
    assert (rows["hatched/M.jpg"]["style"], rows["hatched/M.jpg"]["book"]) == ("hatched", "Herbal")
    assert rows["reprint.png"]["repeated_block"] == rows["crible/A.jpg"]["repeated_block"] == "1"
    assert not any(cells["file_missing"] for cells in rows.values())


def test_one_initial_on_an_empty_tab_shows_its_curves_then_queries_the_folder_offered(
    user, initials, tmp_path
):
    user.drop(write_image(tmp_path / "new.png", draw_initial("crible", "R", 99)))
    curves = user.lettrines.browser.inspector.curves
    assert curves.isVisible()
    assert curves.curves["Query"].zipf.whole.exponent < 0 < curves.glyphs.count()
    user.picks.append(initials)
    user.click(user.lettrines.notice.offer)
    assert [name.partition("/")[0] for name in shown(user)[:3]] == ["crible"] * 3


def test_dragging_the_cut_ranks_again_and_a_glyph_lights_up_its_places(
    user, store, initials, tmp_path
):
    user.drop(store, initials / "hatched" / "A.jpg")
    user.press("Alt+4")
    select(user, 1)
    inspector, before = user.lettrines.browser.inspector, cards(user)
    plot, plain, kept = (
        inspector.curves.weights,
        inspector.image.image,
        inspector.curves.glyphs.count(),
    )
    assert list(inspector.curves.curves) == ["Query", "Selected"]
    assert before[0].figures[1] == "RL 1.00  RS 1.00  D 0.00"

    user.drag(
        plot.viewport(),
        *(plot.mapFromScene(plot.plotItem.vb.mapViewToScene(QPointF(2, t))) for t in (0.2, 0.6)),
    )
    assert Collection(store, write=False).catalogue.settings.cut == pytest.approx(0.6, abs=0.05)
    assert cards(user) != before
    assert inspector.curves.glyphs.count() < kept

    glyphs = inspector.curves.glyphs
    user.click(glyphs.viewport(), glyphs.visualItemRect(glyphs.item(0)).center())
    assert inspector.image.image is not plain
    for name, start in (
        ("c.svg", b"<?xml"),
        ("c.png", b"\x89PNG"),
        ("c.csv", b"\xef\xbb\xbfimage"),
    ):
        user.choose(user.lettrines.import_export_actions.curves, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_a_result_becomes_the_next_query_and_back_returns(user, store, initials):
    user.drop(store)
    QGuiApplication.clipboard().setImage(QImage(str(initials / "plain" / "A.jpg")))
    user.press("Ctrl+V")
    first = shown(user)
    assert first[0] == "plain/A.jpg"
    select(user, 5)
    user.press("Return")
    assert shown(user)[0] == first[5]
    user.press("Alt+Left")
    assert shown(user) == first
    assert user.lettrines.document.selection.current == user.lettrines.document.shown_rows[5]


def test_confirming_goes_from_the_least_certain_to_the_next(user, store):
    user.drop(store)
    user.lettrines.browser.bar.browsing.order.chosen.emit("doubt")
    user.wait()
    document = user.lettrines.document
    found = document.view.suggestions
    confidences = np.minimum(found.confidences, found.letter_confidences)
    expected = np.argsort(confidences, kind="stable").tolist()
    select(user, 0)
    user.press("Space", "Space")
    assert (document.shown_rows.tolist(), document.selection.current) == (expected[2:], expected[2])

    user.press("F2")
    user.type("hatched")
    user.press("Tab")
    user.type("M")
    user.press("Return")
    catalogue = user.lettrines.document.view.catalogue
    assert [catalogue.column(name)[expected[2]] for name in ("style", "letter")] == ["hatched", "M"]
    assert document.selection.current == expected[3]


def test_a_note_still_being_typed_is_saved_when_the_window_closes(user, store):
    user.drop(store)
    select(user, 0)
    user.lettrines.label_actions.form.edit("notes")
    user.type("<b>worn")
    user.leave()
    user.arrive()
    assert user.lettrines.document.view.catalogue.column("notes")[0] == "<b>worn"


def test_missing_files_are_marked_and_one_relink_mends_them(user, store, initials, tmp_path):
    Collection(store).close()
    user.drop(store)
    user.leave()
    moved = shutil.move(initials, tmp_path / "moved")
    user.arrive()
    assert {card.flag for card in cards(user)} == {"File missing"}
    user.picks.append(moved)
    user.click(user.lettrines.notice.offer)
    assert {card.flag for card in cards(user)} == {""}


def test_a_collection_that_fails_to_open_leaves_the_last_one_as_it_was(user, store, tmp_path):
    user.drop(store)
    (tmp_path / "other.h5").write_text("not ours")
    user.drop(tmp_path / "other.h5")
    assert "not a docinspect collection" in user.lettrines.notice.message.text()
    assert len(shown(user)) == COUNT


def test_the_evaluation_scores_subfolder_labels_and_learns_t(user, store):
    user.drop(store)
    user.choose(user.lettrines.label_actions.subfolders.actions()[0])
    user.choose(user.lettrines.study_actions.evaluate)
    panel = user.lettrines.sub_screen
    assert sum(panel.evaluation.styles.values()) == COUNT
    user.click(panel.learn)
    assert f"{user.lettrines.document.cut:.2f}" in panel.learn.text()


def test_a_lit_pattern_goes_out_with_its_query(user, store, initials):
    user.drop(store, initials / "hatched" / "A.jpg")
    user.press("Alt+4")
    glyphs = user.lettrines.browser.inspector.curves.glyphs
    user.click(glyphs.viewport(), glyphs.visualItemRect(glyphs.item(0)).center())
    assert glyphs.pattern is not None
    select(user, 0)
    user.press("Return")
    assert glyphs.pattern is None


def test_a_cancelled_search_for_blocks_waits_to_be_asked_again(user, store, monkeypatch):
    runs = []

    def cancelled(collection, job, on_saved):
        runs.append(job)
        raise Cancelled

    with monkeypatch.context() as patch:
        patch.setattr("docinspect.gui.lettrines.actions.blocks.update_records", cancelled)
        user.drop(store)
        select(user, 0)
        user.press("Q")
    assert (len(runs), user.lettrines.document.view.records_are_current) == (1, False)
    user.choose(user.lettrines.block_actions.update)
    assert user.lettrines.document.view.records_are_current


def test_the_large_view_of_the_curves_names_every_line(user, store, initials):
    user.drop(store, initials / "hatched" / "A.jpg")
    select(user, 1)
    user.press("Ctrl+L")
    plot = user.lettrines.browser.inspector.curves.zipf
    legend = plot.plotItem.legend
    drawn, named = (
        {(line.opts["pen"].color().name(), line.opts["pen"].style()) for line in lines}
        for lines in (plot.plotItem.listDataItems(), [sample.item for sample, _ in legend.items])
    )
    assert len(drawn) == 6
    assert named == drawn
    assert not legend.sceneBoundingRect().intersects(plot.plotItem.vb.sceneBoundingRect())
    user.press("Esc")
    assert user.lettrines.browser.grid.hasFocus()
