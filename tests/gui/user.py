"""What a person can do at the window, done with real events."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from docinspect.gui import file_dialogs
from docinspect.gui.window import Window

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE = 60  # seconds, after which the window has hung


def pause(milliseconds):
    """Unlike `QTest.qWait`, this lets other threads have the GIL."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class User:
    def __init__(self):
        self.picks = []
        """What the next file dialogs are answered with."""
        file_dialogs._pick = self.answer
        self.arrive()

    def arrive(self, *paths):
        window = Window()
        window.show()
        window.start(paths)
        self.sit_at(window)

    def sit_at(self, window):
        self.window = window
        self.lettrines, self.captures = self.window.lettrines, self.window.captures
        self.window.resize(1366, 768)
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.wait()

    def leave(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def answer(self, dialog):
        dialog.deleteLater()
        return [self.picks.pop(0)] if self.picks else []

    def wait(self, until=lambda: True):
        deadline, calm = time.monotonic() + PATIENCE, 0
        while calm < 2:
            assert time.monotonic() < deadline
            pause(2)
            calm = (calm + 1) * bool(
                self.lettrines.runner.idle and self.captures.runner.idle and until()
            )

    def drop(self, *paths, wait=True):
        """The events go to the window itself, which must find the widget that takes them."""
        data, place = QMimeData(), self.window.rect().center()
        data.setUrls([QUrl.fromEncoded(path.as_uri().encode()) for path in paths])
        offered = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for event in (
            QDragEnterEvent(QPointF(place), offered, data, LEFT, NO_KEY),
            QDropEvent(QPointF(place), offered, data, LEFT, NO_KEY),
        ):
            QApplication.sendEvent(self.window.windowHandle(), event)
        if wait:
            self.wait()

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                self.window.windowHandle(), combination.key(), combination.keyboardModifiers()
            )
            if wait:
                self.wait()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def click(self, widget, place=None, keys=NO_KEY):
        QTest.mouseClick(widget, LEFT, keys, place or widget.rect().center())
        self.wait()

    def drag(self, widget, start, stop):
        QTest.mousePress(widget, LEFT, NO_KEY, start)
        for share in (0.5, 1):
            pause(20)
            QTest.mouseMove(widget, start + (stop - start) * share)
        QTest.mouseRelease(widget, LEFT, NO_KEY, stop)
        self.wait()

    def choose(self, action, pick=None):
        assert action.isEnabled()
        self.picks += [pick] if pick else []
        action.trigger()
        self.wait()
