"""A clerk reads verdicts, corrects photos and decides on them."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel

from docinspect.engine.captures.assessment.assess import MODEL_VERSION, assess
from docinspect.engine.captures.assessment.profile import load_profile
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.io import images
from docinspect.engine.io.tables import read_table
from docinspect.gui.widgets.number_keys import NUMBER_ROW
from docinspect.samples.camera import Patch, Shot
from docinspect.samples.photos import photo_of, printed_page
from tests.drawn import write_image
from tests.gui.captures.steps import cells, column, export, in_view, notice, open_dialog
from tests.gui.user import NO_KEY

CLERK = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from docinspect.gui import application
from tests.gui.user import User

application.prepare(QApplication([]))
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[2])
user = User()
user.picks += [Path(sys.argv[1]).parent / "day.batch", Path(sys.argv[1])]
user.press("Ctrl+2", "Ctrl+Shift+N", "Ctrl+D", "Home", "E")
user.type("thumb in the way")
user.press("Return", "A", "Ctrl+Z", "R", "T", "A")
os._exit(9)
"""


def test_a_batch_cleared_by_keyboard_survives_a_kill_and_is_exported(
    user, photos, tmp_path, monkeypatch
):
    ran = subprocess.run([sys.executable, "-c", CLERK, photos, tmp_path], check=False)
    assert ran.returncode == 9
    monkeypatch.setattr(
        "docinspect.engine.captures.assessment.capture.measure_capture", pytest.fail
    )
    user.picks += [photos.parent / "day.batch"]
    user.press("Ctrl+2", "Ctrl+O")
    export(user, "report", tmp_path / "report.csv")
    rows = [row.cells for row in read_table(tmp_path / "report.csv", ["file"]).rows]
    assert [(row["verdict"], row["decision"], row["reason"], row["turn"]) for row in rows] == [
        ("no-text", "rejected", "", "0"),
        ("retake", "rejected", "thumb in the way", "0"),
        ("accept", "accepted", "", "90"),
    ]
    assert all(row["decided_at"] for row in rows)


def test_one_photo_on_an_empty_tab_gets_its_verdict_bars_and_loupe(user, photos):
    user.press("Ctrl+2")
    user.drop(photos / "blurred.jpg")
    panel, viewer = user.captures.panel, user.captures.viewer
    assert panel.verdict.text() == "Retake"
    assert panel.remarks[0][0].text().startswith("Out of focus")
    assert (
        panel.bars.fused.text().replace("−", "-") == f"{assess(photos / 'blurred.jpg').fused:.2f}"
    )
    assert sum(bar.value.startswith("◀") for bar in panel.bars.bars.values()) == 1
    assert viewer.photo.image.size == viewer.loupe.image.size == (1500, 2000)
    user.press("S")
    assert viewer.photo.image.size == user.captures.document.current.capture.geometry.size


def test_the_table_is_worst_first_and_its_counts_filter(clerk):
    assert column(clerk, "verdict") == ["Retake", "No text", "Accept"]
    clerk.choose(clerk.captures.overview.filters.counts["accept"])
    assert column(clerk, "name") == ["sharp.jpg"]


def test_the_score_follows_the_normalisation_the_fusion_and_the_measures(clerk):
    bars = clerk.captures.panel.bars
    clerk.click(bars.everything, QPoint(8, bars.everything.height() // 2))
    assert len(bars.bars) == 24
    seen = {bars.fused.text()}
    for change in (
        lambda: bars.normalisation.chosen.emit("mad"),
        lambda: bars.fusion.chosen.emit("sum"),
        lambda: bars.items["LAP4"].setCheckState(Qt.CheckState.Checked),
    ):
        change()
        clerk.wait()
        seen.add(bars.fused.text())
    assert len(seen) == 4
    assert all(result.fused is not None for result in clerk.captures.document.view.results.values())


def test_dragging_a_threshold_changes_verdicts_undoably(clerk):
    histogram, policy = (
        clerk.captures.overview.histogram,
        clerk.captures.document.settings.profile.policy,
    )
    clerk.drag(
        histogram, *(QPoint(round(histogram.x_of(score)), 20) for score in (policy.retake_below, 0))
    )
    assert column(clerk, "verdict") == ["No text", "Review", "Accept"]
    clerk.press("Ctrl+Z")
    assert "Retake" in column(clerk, "verdict")


def test_dragged_corners_are_judged_and_can_be_reset(clerk):
    clerk.press("End")
    photo = clerk.captures.viewer.photo
    found = list(photo.corners)
    for number in (2, 3):  # leave only the top margin
        clerk.drag(
            photo,
            *(
                photo.to_screen().map(each).toPoint()
                for each in (found[number], found[3 - number] + QPointF(0, 70))
            ),
        )
    assert clerk.captures.panel.verdict.text() == "No text"
    clerk.choose(clerk.captures.photo_actions.reset)
    assert (clerk.captures.panel.verdict.text(), photo.corners) == ("Accept", found)


def test_a_reason_stays_with_its_photo_and_changes_no_decision(clerk):
    clerk.press("E")
    clerk.type("abandoned")
    clerk.press("Esc", "R", "E")
    clerk.type("never saved")
    clerk.click(clerk.captures.table.viewport(), QPoint(60, 110))
    clerk.press("A")
    assert cells(clerk, "decision") == ["Rejected", "", "Accepted"]
    clerk.press("Ctrl+A", "E")
    clerk.type("late")
    clerk.press("Return", "Home", "R")
    assert cells(clerk, "decision") == ["Rejected\nlate", "Rejected\nlate", "Accepted\nlate"]


def test_work_goes_on_from_the_first_undecided_photo_and_a_drop_can_be_undone(clerk, photos):
    clerk.press("N", "R", "A", wait=False)
    assert in_view(clerk) == "blurred.jpg"
    clerk.press("R", "N", "U")
    clerk.drop(shutil.copy(photos / "sharp.jpg", photos / "stray.jpg"))
    clerk.press("Ctrl+Z")
    clerk.leave()
    clerk.arrive()
    assert cells(clerk, "decision") == ["Rejected", "", "Accepted"]
    assert in_view(clerk) == "blank.jpg"


def test_comparing_shots_keeps_the_best(clerk):
    clerk.press("Ctrl+A", "C", "+")
    views = clerk.captures.sub_screen.views
    assert len({view._zoom for view in views} - {1}) == 1
    clerk.press("Return")
    assert column(clerk, "name") == ["sharp.jpg"]
    clerk.choose(clerk.captures.overview.filters.unfolded)
    assert column(clerk, "decision") == ["Accepted", "Rejected", "Rejected"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_stay_plain_text_and_bad_files_are_listed(user, photos):
    names = ["<b>x.jpg", "=1+1.jpg", os.fsdecode(b"\xe9.jpg")]
    for name in names:
        shutil.copy(photos / "blurred.jpg", photos / name)
    (photos / "<i>empty.jpg").touch()
    user.press("Ctrl+2")
    user.drop(*(photos / name for name in (*names, "<i>empty.jpg")))
    assert column(user, "name") == ["<i>empty.jpg", "<b>x.jpg", "=1+1.jpg", "\ufffd.jpg"]
    assert column(user, "verdict") == ["Unreadable", "Retake", "Retake", "Retake"]
    user.press("Home", "N")
    tip = QTextDocument()
    tip.setHtml(user.captures.table.model().index(1, 0).data(Qt.ItemDataRole.ToolTipRole))
    assert tip.toPlainText().endswith("<b>x.jpg")
    assert {
        label.textFormat() for label in user.window.findChildren(QLabel) if "<b>" in label.text()
    } == {Qt.TextFormat.PlainText}
    assert user.captures.notice.message.text() == "1 file could not be read."


def test_calibrating_from_decisions_saves_a_profile_and_uses_it(clerk, photos, tmp_path):
    for number in range(3):
        for name in ("sharp", "blurred"):
            write_image(
                photos / f"{name}{number}.png",
                images.read_grey(photos / f"{name}.jpg")[500 + 100 * number :][:400, 400:1000],
            )
    clerk.drop(photos)
    clerk.press("Home")
    clerk.press(*("A" if "sharp" in name else "R" for name in column(clerk, "name")))
    clerk.choose(clerk.captures.profile_actions.calibrate)
    clerk.click(clerk.captures.sub_screen.sources[2])
    assert len(clerk.captures.sub_screen.calibration.table) == 24
    clerk.picks.append(tmp_path / "Night shift.json")
    clerk.click(clerk.captures.sub_screen.save)
    assert clerk.captures.document.settings.profile == load_profile(tmp_path / "Night shift.json")
    assert clerk.captures.document.settings.profile.name == "Night shift"


def test_number_keys_reject_for_a_defect_or_for_a_reason_typed_before(clerk):
    offers = clerk.captures.panel.decision.offers
    assert offers[0].reason == "Out of focus"
    clerk.press("1", "E")
    clerk.type("wrong form 2")
    clerk.press("Return")
    assert {offers[0].reason, offers[1].reason} == {"Out of focus", "wrong form 2"}
    clerk.press("9")
    assert cells(clerk, "decision")[2] == ""
    digit = 1 + (offers[1].reason == "wrong form 2")
    code = NUMBER_ROW[digit]
    on_azerty = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Eacute, NO_KEY, code, code, 0, "é")
    QApplication.sendEvent(clerk.captures.table, on_azerty)
    clerk.wait()
    assert cells(clerk, "decision") == [
        "Rejected\nOut of focus",
        "Rejected\nwrong form 2",
        "Rejected\nwrong form 2",
    ]


@pytest.mark.parametrize("key", ["Del", "Backspace"])
def test_a_removed_photo_is_restored_with_its_decision(clerk, photos, key):
    clerk.press("R", "Home", key)
    assert column(clerk, "name") == ["blank.jpg", "sharp.jpg"]
    assert (photos / "blurred.jpg").exists()
    filters = clerk.captures.overview.filters
    clerk.choose(filters.removed)
    assert column(clerk, "name") == ["blurred.jpg"]
    clerk.choose(clerk.captures.photo_actions.restore)
    clerk.choose(filters.clear)
    assert column(clerk, "decision") == ["Rejected", "", ""]


def test_the_list_and_the_sheet_share_their_keys_selection_and_filters(clerk):
    tab = clerk.captures
    clerk.press("F7", "R", "Shift+Right")
    assert tab.sheet.hasFocus()
    assert not tab.viewer.isVisible()
    clerk.press("F6", "A")
    assert column(clerk, "decision") == ["Rejected", "Accepted", "Accepted"]
    clerk.press("Ctrl+F")
    clerk.type("SHARP")
    clerk.wait(lambda: column(clerk, "name") == ["sharp.jpg"])
    clerk.press("Return", "F7")
    assert [tab.sheet.key_at(tab.sheet.cells.index(0, n)) is None for n in (0, 1)] == [False, True]
    clerk.press("Return")
    assert (tab.viewer.isVisible(), tab.viewer.stage, in_view(clerk)) == (True, "page", "sharp.jpg")


def test_the_current_row_stays_clear_of_the_lists_edge(user, tmp_path):
    for number in range(30):
        (tmp_path / f"{number}.jpg").write_text(str(number))
    user.press("Ctrl+2")
    user.drop(*tmp_path.glob("*.jpg"))
    user.press("Home", *["Down"] * 20)
    table = user.captures.table
    row = table.visualRect(table.currentIndex())
    assert table.currentIndex().row() == 20
    assert 0 < row.top() < table.viewport().height() - 2 * row.height()


def test_a_sideways_photo_is_shown_upright_until_the_clerk_turns_it(user, photos):
    write_image(photos / "sideways.png", np.rot90(images.read_grey(photos / "sharp.jpg")))
    user.press("Ctrl+2")
    user.drop(photos / "sideways.png")
    viewer = user.captures.viewer
    assert viewer.photo.turns == 1
    user.press("T")
    assert (viewer.photo.turns, viewer.loupe.turns) == (2, 2)
    user.press("S")
    width, height = viewer.photo.image.size
    assert width > height
    user.choose(user.captures.photo_actions.reset)
    width, height = viewer.photo.image.size
    assert width < height


def test_the_page_is_shown_in_the_chosen_look(clerk):
    def levels():
        return np.unique(np.frombuffer(viewer.photo.image.levels[0].constBits(), np.uint8))

    viewer = clerk.captures.viewer
    clerk.press("End", "S")
    assert len(levels()) > 100
    viewer.look.chosen.emit("black-white")
    clerk.wait()
    assert levels().tolist() == [0, 255]


def test_glare_is_named_on_the_photo_and_the_loupe_goes_there(user, tmp_path):
    glare = Patch((0.65, 0.7), (0.07, 0.05), strength=6)
    write_image(tmp_path / "glare.jpg", photo_of(printed_page(), Shot(glare=glare)), "JPEG")
    user.press("Ctrl+2")
    user.drop(tmp_path / "glare.jpg")
    marks, spot = user.captures.viewer.photo.marks, QPointF(0.65 * 1500, 0.7 * 2000)
    assert "Glare" in [name for box, name in marks.defects if box.contains(spot)]
    assert marks.loupe.contains(spot)
    panel = user.captures.panel
    assert panel.verdict.text() == "Review"
    assert panel.remarks[0][1].text().startswith("The score alone would pass")


def test_a_missing_photo_says_so_and_keeps_its_decision(clerk, photos):
    clerk.press("R")
    clerk.leave()
    (photos / "blurred.jpg").unlink()
    clerk.arrive()
    clerk.press("Home")
    assert (cells(clerk, "name")[0], column(clerk, "decision")[0]) == (
        "blurred.jpg\nMissing",
        "Rejected",
    )
    assert clerk.captures.viewer.photo.image is None


def test_an_export_warns_of_missing_photos_until_their_folder_is_dropped(clerk, photos):
    def warnings():
        clerk.press("Ctrl+E")
        dialog = open_dialog(clerk)
        texts = [label.text() for label in dialog.findChildren(QLabel)]
        dialog.reject()
        clerk.window.activateWindow()
        clerk.wait()
        return [text.partition("\n")[0] for text in texts if "missing" in text]

    clerk.leave()
    renamed = photos.rename(photos.with_name("renamed"))
    clerk.arrive()
    assert warnings() == ["1 passing photo is missing."]
    clerk.drop(renamed)
    assert not warnings()


def test_a_photo_replaced_meanwhile_is_never_shown_under_the_old_verdict(clerk, photos):
    clerk.press("End", "A", "F7")
    write_image(photos / "sharp.jpg", photo_of(printed_page(5), Shot(defocus=8)), "JPEG")
    clerk.press("End", "F6")
    rows = zip(*(column(clerk, each) for each in ("name", "verdict", "decision")), strict=True)
    assert [row for row in rows if row[0] == "sharp.jpg"] == [("sharp.jpg", "Retake", "")]


def test_files_of_other_kinds_are_counted(user, photos):
    (photos / "letter.docx").write_text("Dear Sir")
    user.press("Ctrl+2")
    user.drop(photos)
    assert notice(user) == "1 file of another kind was passed over."


def test_the_focus_measures_fold_away_and_stay_folded(clerk):
    assert clerk.captures.panel.bars.list.isVisible()
    clerk.press("M")
    clerk.leave()
    clerk.arrive()
    bars = clerk.captures.panel.bars
    assert (bars.list.isVisible(), bars.fused.isVisible()) == (False, True)


def test_an_older_models_batch_is_scored_again_and_its_profile_says_so(clerk):
    clerk.press("R")
    path = clerk.captures.document.file.path
    clerk.leave()
    with Batch(path) as batch:
        old = {key: replace(each.reading, model=1) for key, each in batch.captures.items()}
        batch.change({key: {"reading": reading} for key, reading in old.items()})
        profile = batch.settings.profile.changed(cross_validated_lcc=0.9, score_model=1)
        batch.set_settings(replace(batch.settings, profile=profile))
    clerk.arrive()
    captures = clerk.captures.document.file.captures
    assert {each.reading.model for each in captures.values()} == {MODEL_VERSION}
    assert column(clerk, "decision") == ["Rejected", "", ""]
    assert "should be calibrated again" in notice(clerk)
