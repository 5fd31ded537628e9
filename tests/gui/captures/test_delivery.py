"""What the tab hands on, on request or as photos arrive, and where that work is done."""

import shutil
import threading

from docinspect.engine.captures.batch.sqlite import BatchFile
from docinspect.engine.io import images
from tests.gui.captures.steps import column, export, files_in, notice, watch


def test_a_photo_replaced_since_its_verdict_is_scored_again_before_an_export(
    clerk, photos, tmp_path
):
    blurred = images.read_grey(photos / "blurred.jpg")
    shutil.copy(photos / "sharp.jpg", photos / "blank.jpg")
    (photos / "sharp.jpg").write_bytes(images.encode(blurred[::-1, ::-1][100:], quality=92))
    export(clerk, "images", tmp_path / "out")
    assert files_in(tmp_path / "out") == ["blank.jpg"]


def test_a_watch_delivers_arrivals_and_follows_the_clerks_decisions(user, photos, tmp_path):
    inbox, out = tmp_path / "inbox", tmp_path / "out"
    (inbox / "alice").mkdir(parents=True)
    user.press("Ctrl+2")
    watch(user, inbox, "images", out)
    shutil.copy(photos / "sharp.jpg", inbox / "alice")
    user.wait(
        lambda: files_in(out) == ["alice/sharp.jpg"] and column(user, "verdict") == ["Accept"]
    )
    user.press("R")
    user.wait(lambda: not files_in(out))
    user.choose(user.captures.watch_actions.watch)
    assert user.captures.document.settings.watched is None


def test_a_page_rejected_just_before_closing_is_withdrawn(clerk, photos, tmp_path):
    watch(clerk, photos, "images", tmp_path / "out")
    clerk.wait(lambda: files_in(tmp_path / "out") == ["sharp.jpg"])
    clerk.press("End", "R", wait=False)
    clerk.leave()
    assert files_in(tmp_path / "out") == []
    clerk.arrive()


def test_nothing_is_exported_or_delivered_into_the_watched_folder(clerk, tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    watch(clerk, inbox, "images", inbox / "pages")
    assert "watched folder" in notice(clerk)
    assert clerk.captures.document.settings.watched is None
    clerk.captures.notice.hide()
    watch(clerk, inbox)
    export(clerk, "images", inbox / "pages")
    assert "watched folder" in notice(clerk)
    assert files_in(inbox) == []


def test_a_lack_of_tesseract_is_told_before_a_file_is_asked_for(clerk, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    export(clerk, "pdf", tmp_path / "pages.pdf", "searchable")
    assert "Tesseract" in notice(clerk)
    assert clerk.picks == [tmp_path / "pages.pdf"]


def test_no_photo_is_decoded_where_edits_are_saved_and_no_request_saves(clerk, monkeypatch):
    def lanes_of(owner, name):
        def noted(*arguments, **options):
            lanes.add(threading.current_thread().name.partition("_")[0])
            return original(*arguments, **options)

        lanes, original = set(), getattr(owner, name)
        monkeypatch.setattr(owner, name, noted)
        return lanes

    decoding, writing = lanes_of(images, "_opened"), lanes_of(BatchFile, "write")
    clerk.captures.panel.bars.everything.click()
    clerk.press("T", "A", "Ctrl+A", "T", "G", "B", "Del", "Ctrl+Z")
    assert decoding <= {"docinspect-interactive", "docinspect-job", "docinspect-bulk"}
    assert "docinspect-interactive" in decoding
    assert writing == {"docinspect-writer", "docinspect-job"}
