"""A clerk's inbox: several senders, repeat shots, and retakes that arrive later."""

import re
import shutil

import pytest
from PySide6.QtGui import QGuiApplication

from docinspect.engine.io import images
from docinspect.samples.camera import Shot
from docinspect.samples.photos import photo_of, printed_page
from tests.drawn import write_image
from tests.gui.captures.steps import cells, column, confirm, export, files_in, notice, open_dialog

PICTURE = r"base64,[^\"]+"


@pytest.fixture(scope="session")
def shots(tmp_path_factory):
    """Each sender has a sharp page and a blurred one. The retake is of Alice's blurred page."""
    folder = tmp_path_factory.mktemp("shots")
    drawn = {
        "inbox/alice/IMG_1.jpg": photo_of(printed_page(1)),
        "inbox/alice/IMG_2.jpg": photo_of(printed_page(2), Shot(defocus=6)),
        "inbox/bob/IMG_1.jpg": photo_of(printed_page(3, lines=20)),
        "inbox/bob/IMG_2.jpg": photo_of(printed_page(4), Shot(defocus=9)),
        "retake.jpg": photo_of(printed_page(2), seed=1, fill=0.84),
    }
    for name, pixels in drawn.items():
        write_image(folder / name, pixels, "JPEG", quality=92)
    return folder


@pytest.fixture
def inbox(user, shots, tmp_path):
    folder = shutil.copytree(shots / "inbox", tmp_path / "inbox")
    user.press("Ctrl+2")
    user.drop(folder)
    return folder


def case_list(user):
    choice = user.captures.overview.filters.case
    return [choice.itemText(row) for row in range(choice.count())]


def show_case(user, row):
    user.press(*["Ctrl+Down"] * row)


def send_retake(user, shots, inbox):
    user.drop(shutil.copy(shots / "retake.jpg", inbox / "alice" / "IMG_3.jpg"))


def test_two_senders_end_with_one_pdf_each_and_notes_of_their_own(user, shots, inbox, tmp_path):
    assert case_list(user) == [
        "All cases — 0 of 2 complete",
        "alice — Waiting for 1 retake",
        "bob — Waiting for 1 retake",
    ]
    notes, out = tmp_path / "notes", tmp_path / "out"
    show_case(user, 1)
    user.picks.append(notes)
    user.press("Ctrl+R", "Return", "Ctrl+S", "Esc")
    pasted = QGuiApplication.clipboard().text()
    assert "IMG_2.jpg" in pasted
    assert "tap the text to focus" in pasted
    pages = {name: (notes / f"{name}.html").read_text("utf-8") for name in ("alice", "bob")}
    assert "bob" not in re.sub(PICTURE, "", pages["alice"]) + pasted
    (alices,), (bobs,) = (re.findall(PICTURE, page) for page in pages.values())
    assert alices != bobs

    send_retake(user, shots, inbox)
    assert case_list(user)[1:] == ["alice — Complete", "bob — Waiting for 1 retake"]
    export(user, "cases", out)
    assert files_in(out) == ["alice.pdf", "bob.pdf"]
    assert [images.count_pages(out / name) for name in files_in(out)] == [2, 1]
    user.picks.append(notes)
    user.press("Ctrl+R", "Ctrl+S")
    assert files_in(notes) == ["bob.html", "bob.txt"]


def test_a_retake_tops_its_stack_and_one_key_keeps_it(user, shots, inbox):
    send_retake(user, shots, inbox)
    show_case(user, 1)
    stack = ["IMG_3.jpg\nBest of 2 · alice", "IMG_2.jpg\nShot 2 of 2 · alice"]
    rows = cells(user, "name")
    assert rows[rows.index(stack[0]) :][:2] == stack
    user.press("Shift+B")
    decided = dict(zip(column(user, "name"), column(user, "decision"), strict=True))
    assert decided == {"IMG_3.jpg": "Accepted", "IMG_1.jpg": ""}
    assert notice(user) == "Kept the best shot of 1 page."
    user.choose(user.captures.overview.filters.unfolded)
    assert sorted(column(user, "decision")) == ["", "Accepted", "Rejected"]
    user.press("Ctrl+Z")
    assert column(user, "decision") == ["", "", ""]


def test_a_shot_taken_out_of_its_stack_needs_its_retake_again(user, shots, inbox):
    send_retake(user, shots, inbox)
    user.press("Shift+G")
    assert case_list(user)[1] == "alice — Waiting for 1 retake"


def test_a_photo_moves_to_another_case_undoably(user, inbox):
    show_case(user, 2)
    user.press("Home", "F2")
    dialog = open_dialog(user)
    dialog.setTextValue("<b>carol")
    confirm(user, dialog)
    assert case_list(user)[1:] == [
        "<b>carol — Waiting for 1 retake",
        "alice — Waiting for 1 retake",
        "bob — Complete",
    ]
    assert column(user, "name") == ["IMG_1.jpg"]
    user.press("Ctrl+Z")
    assert len(case_list(user)) == 3


def test_an_export_can_hold_only_what_is_shown(user, inbox, tmp_path):
    show_case(user, 2)
    export(user, "images", tmp_path / "bob", "only_shown")
    export(user, "images", tmp_path / "all")
    assert files_in(tmp_path / "bob") == ["bob/IMG_1.jpg"]
    assert files_in(tmp_path / "all") == ["alice/IMG_1.jpg", "bob/IMG_1.jpg"]


def test_senders_who_are_dropped_one_after_another_stay_apart(user, shots, tmp_path):
    inbox = shutil.copytree(shots / "inbox", tmp_path / "inbox")
    user.press("Ctrl+2")
    for sender in ("alice", "bob", "alice", "bob"):
        user.drop(inbox / sender)
    states = user.captures.document.view.cases
    assert {case: state.photos for case, state in states.items()} == {"": 2, "bob": 2}
    user.press("Ctrl+R")
    screen = user.captures.sub_screen
    screen.cases.setCurrentRow(0)
    assert "no case" in screen.hint.text()


def test_two_zip_files_of_one_name_are_two_cases(user, shots, tmp_path):
    user.press("Ctrl+2")
    for sender in ("alice", "bob", "bob"):
        archive = shutil.make_archive(tmp_path / sender / "Photos", "zip", shots / "inbox" / sender)
        user.drop(tmp_path / archive)
    user.leave()
    user.arrive()
    states = user.captures.document.view.cases
    assert {case: state.photos for case, state in states.items()} == {"Photos": 2, "bob Photos": 2}
