import random
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QInputDialog, QWidget

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.io import images, user_dirs
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.gui import application
from docinspect.samples.books import sample_books
from tests.drawn import COUNT, write_image
from tests.gui.user import LEFT, pause

KEYS = [
    *"ARTCVUNPSHE0123+-",
    "Space",
    "Return",
    "Esc",
    "Del",
    "Tab",
    "Down",
    "Right",
    "Shift+Down",
    "Shift+Right",
    "Ctrl+A",
    "Ctrl+K",
    "Ctrl+G",
    "Alt+Left",
    "Alt+3",
    "Alt+4",
    "F2",
    *("B", "Shift+B", "G", "Shift+G", "M", "F6", "F7", "Ctrl+R", "Ctrl+E", "Ctrl+0"),
    *("F8", "F9", "PgUp", "PgDown", "Ctrl+Right"),
    *("Ctrl+J", "Ctrl+U", "Ctrl+Shift+M", "Ctrl+T", "Ctrl+P", "Ctrl+Shift+G"),
]


def test_closing_during_jobs_keeps_their_work_and_frees_their_files(user, initials, photos):
    user.choose(user.lettrines.collection_actions.new, initials.parent / "new.h5")
    user.drop(initials, wait=False)
    user.press("Ctrl+2", wait=False)
    user.drop(photos, wait=False)
    while not user.lettrines.document.file.catalogue:
        pause(1)
    user.leave()
    with Collection(initials.parent / "new.h5") as collection:
        assert collection.writable
        assert 0 < len(collection.catalogue) <= COUNT
    user.arrive()


def test_files_named_at_launch_go_to_the_tab_that_they_are_for(user, initials, photos):
    user.leave()
    user.arrive(photos)
    assert (user.window.tab, user.lettrines.document.file) == (user.captures, None)
    user.leave()
    user.arrive(initials)
    assert (
        len(user.window.tab.document.view.catalogue),
        len(user.captures.document.view.results),
    ) == (
        COUNT,
        3,
    )


@pytest.mark.qt_no_exception_capture
def test_a_surprise_is_logged_each_time_and_shown_once(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(application.log, "handlers", [])
    application.report_surprises(user.lettrines.notice.warn)
    shown = []
    for _ in range(2):
        user.lettrines.runner.request_latest("bug", lambda job: 1 / 0, print)
        user.wait()
        shown.append(user.lettrines.notice.isVisible())
        user.lettrines.notice.hide()
    application.log.handlers[0].close()
    assert shown == [True, False]
    assert user_dirs.log_file().read_text().count("ZeroDivisionError") == 2


def test_every_control_has_a_name_for_screen_readers(user, store, photos):
    user.drop(store)
    user.press("Ctrl+2")
    user.drop(photos)
    tabs = (user.lettrines, user.captures)
    controls = [
        each
        for tab in tabs
        for each in tab.findChildren(QWidget)
        if type(each).__module__.startswith("docinspect") or isinstance(each, QAbstractButton)
    ]
    reachable = [
        each
        for each in controls
        if each.focusPolicy().value & 1
        and not each.objectName()
        and not each.focusProxy()
        and not each.isHidden()
    ]
    assert len(reachable) > 40
    assert [
        each
        for each in reachable
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []


def menu_actions(menu):
    for action in menu.actions():
        if action.isEnabled() and action.isVisible() and not action.isSeparator():
            yield from menu_actions(action.menu()) if action.menu() else [action]


def typed_into(catalogue):
    labels = {name: column.items() for name, column in catalogue.labels.items() if column.items()}
    return catalogue.rows.tolist(), labels, catalogue.books, catalogue.pairs, catalogue.wear


def decided_in(captures):
    return {key: (each.is_present, each.decision, each.case) for key, each in captures.items()}


def leave_and_check_the_disk(user):
    """What the tabs last showed must be in their files."""
    if focused := QApplication.focusWidget():
        focused.clearFocus()  # so that a label that is being typed is saved
    user.wait()
    collection, lettrines_view = user.lettrines.document.file, user.lettrines.document.view
    batch, captures_view = user.captures.document.file, user.captures.document.view
    user.leave()
    if lettrines_view:
        with Collection(collection.path, write=False) as stored:
            assert typed_into(stored.catalogue) == typed_into(lettrines_view.catalogue)
    if captures_view:
        with Batch(batch.path, write=False) as stored:
            assert decided_in(stored.captures) == decided_in(captures_view.captures)


def test_random_use_neither_crashes_nor_hangs_nor_loses_work(
    user, store, initials, photos, tmp_path, monkeypatch, pytestconfig
):
    """pytest-qt fails the test on any exception in the window, and `user` on a leaked thread."""
    chance = random.Random(0)
    for photo in photos.iterdir():
        write_image(photo, images.read_grey(photo)[200:700, 100:700], "JPEG")
    (photos / "empty.jpg").touch()
    for case in ("alice", "bob & co"):
        write_image(photos / case / "sharp.jpg", images.read_grey(photos / "sharp.jpg"), "JPEG")
    (tmp_path / "labels.csv").write_text("file;style;year\ncrible/A.jpg;<b>own;1500\nA.jpg;x;\n")
    (tmp_path / "books.csv").write_text("book;printer;year\nHerbal;<b>own;M.D.\n")
    for book in sample_books()[::2]:
        replace(book, pages=book.pages[:2]).write_pdf(tmp_path / f"{book.title}.pdf")
    (tmp_path / "out").mkdir()
    droppable = [
        *sorted(tmp_path.glob("*.pdf")),
        tmp_path / "books.csv",
        write_image(tmp_path / "page.jpg", sample_books()[0].pages[0].pixels, "JPEG"),
        store,
        initials,
        photos,
        initials / "plain",
        tmp_path / "labels.csv",
        tmp_path / "absent.png",
        *photos.iterdir(),
        *(initials / "crible").iterdir(),
    ]
    pickable = [
        *droppable,
        tmp_path / "out",
        *(
            tmp_path / f"new{suffix}"
            for suffix in (".h5", ".batch", ".csv", ".html", ".pdf", ".json", ".svg")
        ),
    ]
    monkeypatch.setattr(
        QInputDialog, "getText", lambda *_: (chance.choice(["<b>own", "file", ""]), True)
    )
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: True)

    def use_a_menu():
        actions = [
            each
            for each in menu_actions(user.window.menuBar())
            if not any(word in each.text() for word in ("Quit", "samples"))
        ]
        user.picks[:] = [chance.choice(pickable)]
        chance.choice(actions).trigger()

    def use_the_mouse():
        start = QPoint(
            chance.randrange(user.window.width()), chance.randrange(30, user.window.height())
        )
        QTest.mousePress(user.window.windowHandle(), LEFT, pos=start)
        stop = start + QPoint(chance.randint(-60, 60), chance.randint(-60, 60)) * chance.randint(
            0, 1
        )
        QTest.mouseMove(user.window.windowHandle(), stop)
        QTest.mouseRelease(user.window.windowHandle(), LEFT, pos=stop)

    def cancel():
        for line in list(user.window.tab.activity.lines.values()):
            line.cancel.click()

    def close_and_return():
        chance.choice([type(user).leave, leave_and_check_the_disk])(user)
        user.arrive()

    weights = {
        lambda: user.press(chance.choice(KEYS), wait=False): 30,
        lambda: user.drop(*chance.sample(droppable, chance.randint(1, 2)), wait=False): 8,
        lambda: user.press(chance.choice(["Ctrl+1", "Ctrl+2"]), wait=False): 4,
        lambda: user.press(chance.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]), wait=False): 8,
        use_a_menu: 14,
        use_the_mouse: 20,
        cancel: 4,
        user.wait: 11,
        close_and_return: 2,
    }
    for act in chance.choices(
        list(weights), list(weights.values()), k=pytestconfig.getoption("actions")
    ):
        act()
        pause(chance.randrange(4))
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in user.window.findChildren(QDialog):
            if dialog.isVisible():
                dialog.done(chance.randint(0, 1))
        user.window.activateWindow()

    leave_and_check_the_disk(user)
    kinds = {b"\x89HDF": Collection, b"SQLi": Batch}  # the user may have given them any name
    for path in [*tmp_path.rglob("*"), *user_dirs.documents_folder().glob("*")]:
        if path.is_file() and (kind := kinds.get(path.read_bytes()[:4])):
            with kind(path) as document:
                assert document.writable
    user.arrive()
