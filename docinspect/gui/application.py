"""Starting the application: its language, its last-resort log, and its window."""

import gc
import importlib
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

import cv2
from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from docinspect.desktop import why_no_window
from docinspect.engine import i18n
from docinspect.engine.i18n import tr
from docinspect.engine.io import user_dirs
from docinspect.gui import settings
from docinspect.gui.window import Window

_SLOW_IMPORTS = ("docinspect.gui.widgets.plot",)
_COLLECT_EVERY_MS = 100
# A full collection stalls the window, so it waits longer while the window is in use.
_FULL_COLLECTION_AFTER, _WHILE_IN_USE = 3_000, 36_000  # quick ones: five minutes, and an hour

log = logging.getLogger("docinspect")


def run(paths: Sequence[Path] = ()) -> int:
    """Show the window until it is closed."""
    qInstallMessageHandler(_explain_no_screen)
    application = QApplication(["docinspect"])
    qInstallMessageHandler(None)
    prepare(application)
    keeper = WindowKeeper(application, paths)
    report_surprises(lambda news: keeper.window.tab.notice.warn(news))
    signal.signal(signal.SIGINT, lambda *_: keeper.window.close())
    signal.signal(signal.SIGTERM, lambda *_: keeper.window.close())
    if sys.platform == "darwin":  # a filter in Python sees every event, so only where it is needed
        application.installEventFilter(keeper)
    QTimer.singleShot(200, lambda: threading.Thread(target=import_ahead).start())
    return application.exec()


class WindowKeeper(QObject):
    """Holds the window: makes it anew in another language, and hands it the files macOS sends."""

    def __init__(self, application: QApplication, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        self._application = application
        self._sent: list[Path] = []
        self.window = self._new_window()
        self.window.start(paths)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        self._sent.append(Path(event.file()))
        QTimer.singleShot(0, self._take_sent)  # files opened together come one event each
        return True

    def _take_sent(self) -> None:
        paths, self._sent = self._sent, []
        self.window.take(paths)

    def _new_window(self) -> Window:
        chosen = settings.stored().value("language")
        translate(self._application, QLocale(str(chosen)) if chosen else QLocale.system())
        window = Window()
        window.language_chosen.connect(self._change_language, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _change_language(self, code: str) -> None:
        if code == i18n.language():
            return
        settings.stored().setValue("language", code)
        old, self.window = self.window, self._new_window()
        self.window.restoreGeometry(old.saveGeometry())
        old.close()
        old.deleteLater()
        self.window.start()


def prepare(application: QApplication) -> None:
    application.setApplicationName("docinspect")
    application.setDesktopFileName("docinspect")
    if sys.platform != "darwin":
        application.setStyle("Fusion")  # the one style that follows a dark theme everywhere
    cv2.setNumThreads(1)
    sys.setswitchinterval(0.0002)  # each call into Qt gives up the GIL: get it back soon

    # Python collects cycles on whichever thread it happens to be, but Qt objects must die on ours.
    gc.disable()
    gc.freeze()
    collector = QTimer(application, interval=_COLLECT_EVERY_MS)
    collector.timeout.connect(_collect_garbage)
    collector.start()


def _collect_garbage() -> None:
    is_in_use = QApplication.activeWindow() is not None
    is_full_due = gc.get_count()[2] > (_WHILE_IN_USE if is_in_use else _FULL_COLLECTION_AFTER)
    gc.collect(generation=2 if is_full_due else 1)


def translate(application: QApplication, locale: QLocale) -> None:
    """Speak the first of the user's languages that we know; Qt's own words follow ours."""
    language = i18n.use_language(locale.uiLanguages())
    QLocale.setDefault(locale if locale.name().startswith(language) else QLocale(language))
    for earlier in application.findChildren(QTranslator):
        QCoreApplication.removeTranslator(earlier)
    qt = QTranslator(application)
    if qt.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QCoreApplication.installTranslator(qt)


def report_surprises(warn: Callable[[str], None]) -> None:
    """Log every unexpected exception, and tell the user of each kind once."""
    with suppress(OSError):
        user_dirs.log_file().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            user_dirs.log_file(),
            maxBytes=1_000_000,
            backupCount=1,
            encoding="utf-8",
            delay=True,
            errors="replace",
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    told: set[type[BaseException]] = set()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        log.error("Unexpected error", exc_info=(kind, error, trace))
        if kind not in told:
            told.add(kind)
            news = tr(
                "Something unexpected went wrong. What you saved is safe."
                " The details are in {path}.",
                path=user_dirs.log_file(),
            )
            warn(news)

    sys.excepthook = report


def _explain_no_screen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt would abort if it cannot reach the screen."""
    if kind == QtMsgType.QtFatalMsg:
        os.write(2, f"{why_no_window()}\n".encode())
        os._exit(1)


def import_ahead() -> None:
    for name in _SLOW_IMPORTS:
        importlib.import_module(name)
