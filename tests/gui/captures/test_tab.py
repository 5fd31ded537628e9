"""A clerk's tasks."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel

from docinspect.engine.captures.assessment.assess import assess
from docinspect.engine.captures.assessment.profile import load_profile
from docinspect.engine.io import images
from docinspect.engine.io.tables import read_table
from tests.drawn import write_image

CLERK = """
import os, signal, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from docinspect.gui import application
from tests.gui.user import User

application.prepare(QApplication([]))
user = User()
user.picks += [Path(sys.argv[1]).parent / "day.batch", Path(sys.argv[1])]
user.press("Ctrl+2", "Ctrl+Shift+N", "Ctrl+D", "Home", "E")
user.type("thumb in the way")
user.press("Return", "A", "Ctrl+Z", "R", "T", "A")
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def clerk(user, photos):
    user.press("Ctrl+2")
    user.drop(photos)
    user.press("Home")
    return user


def column(user, number):
    model = user.captures.table.model()
    return [model.index(row, number).data() for row in range(model.rowCount())]


def test_a_batch_cleared_by_keyboard_survives_a_kill_and_is_exported(
    user, photos, tmp_path, monkeypatch
):
    ran = subprocess.run(
        [sys.executable, "-c", CLERK, photos],
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)},
        check=False,
    )
    assert ran.returncode == -signal.SIGKILL
    monkeypatch.setattr(
        "docinspect.engine.captures.assessment.capture.measure_capture", pytest.fail
    )
    user.picks += [photos.parent / "day.batch", tmp_path / "report.csv"]
    user.press("Ctrl+2", "Ctrl+O", "Ctrl+E")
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
    assert panel.reasons[0][0].text().startswith("Out of focus")
    assert panel.bars.fused.text() == f"{assess(photos / 'blurred.jpg').fused:.2f}"
    assert [
        item.text(2).startswith("◀") for item in panel.bars.items.values() if not item.isHidden()
    ].count(True) == 1
    assert viewer.photo.image.size == viewer.loupe.image.size == (1500, 2000)
    user.press("S")
    assert viewer.photo.image.size[0] < 1400


def test_the_table_is_worst_first_and_its_counts_filter(clerk):
    assert column(clerk, 1) == ["Retake", "No text", "Accept"]
    clerk.choose(clerk.captures.overview.counts["accept"])
    assert column(clerk, 0) == ["sharp.jpg"]


def test_the_score_follows_the_normalisation_the_fusion_and_the_measures(clerk):
    bars = clerk.captures.panel.bars
    clerk.click(bars.everything, QPoint(8, bars.everything.height() // 2))
    assert all(item.text(2) for item in bars.items.values())
    seen = {bars.fused.text()}
    for change in (
        lambda: bars.normalisation.chosen.emit("mad"),
        lambda: bars.fusion.chosen.emit("sum"),
        lambda: bars.items["LAP4"].setCheckState(0, Qt.CheckState.Checked),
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
    assert column(clerk, 1) == ["No text", "Review", "Accept"]
    clerk.press("Ctrl+Z")
    assert "Retake" in column(clerk, 1)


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
    clerk.choose(clerk.captures.reset_corners)
    assert (clerk.captures.panel.verdict.text(), photo.corners) == ("Accept", found)


def test_a_reason_stays_with_its_photo_and_changes_no_decision(clerk):
    clerk.press("E")
    clerk.type("abandoned")
    clerk.press("Esc", "R", "E")
    clerk.type("never saved")
    clerk.click(clerk.captures.table.viewport(), QPoint(60, 110))
    clerk.press("A")
    assert column(clerk, 4) == ["Rejected", "", "Accepted"]
    clerk.press("Ctrl+A", "E")
    clerk.type("late")
    clerk.press("Return", "Home", "R")
    assert column(clerk, 4) == ["Rejected\nlate", "Rejected\nlate", "Accepted\nlate"]


def test_work_goes_on_from_the_first_undecided_photo_and_a_drop_can_be_undone(clerk, photos):
    clerk.press("N", "R", "A", wait=False)
    assert clerk.captures.panel.name.text() == "blurred.jpg"
    clerk.press("R", "N", "U")
    clerk.drop(shutil.copy(photos / "sharp.jpg", photos / "stray.jpg"))
    clerk.press("Ctrl+Z")
    clerk.leave()
    clerk.arrive()
    assert column(clerk, 4) == ["Rejected", "", "Accepted"]
    assert clerk.captures.panel.name.text() == "blank.jpg"


def test_comparing_shots_keeps_the_best(clerk):
    clerk.press("Ctrl+A", "C", "+")
    views = clerk.captures.sub_screen.views
    assert len({view._zoom for view in views} - {1}) == 1
    clerk.press("Return")
    assert column(clerk, 4) == ["Rejected", "Rejected", "Accepted"]


def test_a_watched_folder_is_scored_as_photos_arrive(user, photos, tmp_path):
    (tmp_path / "inbox").mkdir()
    user.press("Ctrl+2")
    user.choose(user.captures.batch_actions.watch, tmp_path / "inbox")
    shutil.copy(photos / "sharp.jpg", tmp_path / "inbox")
    user.wait(lambda: column(user, 1) == ["Accept"])
    assert column(user, 0) == ["sharp.jpg"]


def test_odd_names_stay_plain_text_and_bad_files_are_listed(user, photos):
    names = ["<b>x.jpg", "=1+1.jpg", os.fsdecode(b"\xe9.jpg")]
    for name in names:
        shutil.copy(photos / "blurred.jpg", photos / name)
    (photos / "<i>empty.jpg").touch()
    user.press("Ctrl+2")
    user.drop(*(photos / name for name in (*names, "<i>empty.jpg")))
    assert column(user, 0) == ["<i>empty.jpg", "<b>x.jpg", "=1+1.jpg", "\ufffd.jpg"]
    assert column(user, 1) == ["Unreadable", "Retake", "Retake", "Retake"]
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
    clerk.press(*("A" if "sharp" in name else "R" for name in column(clerk, 0)))
    clerk.choose(clerk.captures.profiles.calibrate)
    clerk.click(clerk.captures.sub_screen.sources[2])
    assert len(clerk.captures.sub_screen.calibration.table) == 24
    clerk.picks.append(tmp_path / "Night shift.json")
    clerk.click(clerk.captures.sub_screen.save)
    assert clerk.captures.document.settings.profile == load_profile(tmp_path / "Night shift.json")
    assert clerk.captures.document.settings.profile.name == "Night shift"
