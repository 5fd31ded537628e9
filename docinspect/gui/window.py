"""The main window: two tabs, and the menus of whichever is in front."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QObject, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QGuiApplication,
    QKeySequence,
    QUndoGroup,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QTabWidget

from docinspect.engine.errors import printable
from docinspect.engine.i18n import LANGUAGES, language, tr
from docinspect.engine.routing import are_captures
from docinspect.gui import settings, theme
from docinspect.gui.captures.tab import CapturesTab
from docinspect.gui.lettrines.tab import LettrinesTab
from docinspect.gui.manual import Manual
from docinspect.gui.tab import Entries, Tab
from docinspect.gui.widgets.listing import ListingDialog
from docinspect.gui.widgets.parts import Action, filled

_Key = QKeySequence.StandardKey
_PAPERS = (
    "M. Coustaty, J.-M. Ogier. Discrimination of old document images using their style."
    " ICDAR 2011.",
    "M. Rusiñol, J. Chazalon, J.-M. Ogier. Combining focus measure operators to predict OCR"
    " accuracy in mobile-captured document images. DAS 2014.",
)


class Window(QMainWindow):
    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.lettrines, self.captures = LettrinesTab(), CapturesTab()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName(tr("Jobs"))
        self.tabs.addTab(self.lettrines, tr("Lettrines"))
        self.tabs.addTab(self.captures, tr("Capture quality"))
        self.setCentralWidget(self.tabs)
        self.setWindowIcon(theme.application_icon())
        self._undo_group = QUndoGroup(self)
        for tab in (self.lettrines, self.captures):
            self._undo_group.addStack(tab.undo_stack)
            tab.document_changed.connect(self._show_title)
        self._make_actions()

        stored = settings.stored()
        self.resize(QSize(1500, 920).boundedTo(self.screen().availableSize()))
        if isinstance(geometry := stored.value("layout/window"), QByteArray):
            self.restoreGeometry(geometry)
        self.tabs.setCurrentIndex(int(str(stored.value("layout/tab", 0))))
        self.tabs.currentChanged.connect(self._show_tab)
        self._show_tab()

    @property
    def tab(self) -> Tab:
        return (self.lettrines, self.captures)[self.tabs.currentIndex()]

    def start(self, paths: Sequence[Path] = ()) -> None:
        """Go on with the last work, then take what was named, in the tab that it is for."""
        for tab in (self.captures, self.lettrines):
            if not any(path.suffix.lower() == tab.suffix for path in paths):
                tab.resume()
        self.take(paths)

    def take(self, paths: Sequence[Path]) -> None:
        """Open each file in the tab that it is for."""
        suffixes = {self.lettrines.suffix, self.captures.suffix}
        for tab in (self.captures, self.lettrines):
            if named := [path for path in paths if path.suffix.lower() == tab.suffix]:
                self.tabs.setCurrentWidget(tab)
                tab.take(named)
        others = [path for path in paths if path.suffix.lower() not in suffixes]
        if len(others) < len(paths):
            self.tab.take(others)
        elif others:
            self.tab.runner.request_latest(
                "routing", partial(are_captures, others), partial(self._route, others)
            )

    def _route(self, paths: Sequence[Path], to_captures: bool) -> None:
        self.tabs.setCurrentWidget(self.captures if to_captures else self.lettrines)
        self.tab.take(paths)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for child in self.findChildren(QObject):
                if hasattr(type(child), "retheme"):
                    child.retheme()  # type: ignore[attr-defined]
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.stored().setValue("layout/window", self.saveGeometry())
        self.hide()
        self.lettrines.shut()
        self.captures.shut()

    def _make_actions(self) -> None:
        undo, redo = (
            self._undo_group.createUndoAction(self),
            self._undo_group.createRedoAction(self),
        )
        undo.setShortcuts(_Key.Undo)
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        paste = Action(
            self,
            tr("&Paste"),
            lambda: self.tab.paste(QGuiApplication.clipboard().mimeData() or QMimeData()),
            keys=_Key.Paste,
        )
        self._edit_actions = [undo, redo, None, paste, None]
        self._quit = Action(self, tr("&Quit"), self.close, keys="Ctrl+Q")
        self._tab_actions = [
            Action(
                self,
                self.tabs.tabText(n),
                partial(self.tabs.setCurrentIndex, n),
                keys=f"Ctrl+{n + 1}",
            )
            for n in range(self.tabs.count())
        ]
        self.languages = QMenu(tr("&Language"), self)
        choices = QActionGroup(self)
        for code, name in LANGUAGES.items():
            choice = self.languages.addAction(name, partial(self.language_chosen.emit, code))
            choice.setCheckable(True)
            choice.setChecked(code == language())
            choices.addAction(choice)
        self.manual = Action(self, tr("&Manual"), self._show_manual)
        self._help = [
            self.manual,
            Action(self, tr("&Keyboard shortcuts"), self._show_shortcuts, keys="F1"),
            Action(self, tr("&About docinspect"), self._show_about),
        ]

    def _menus(self, tab: Tab) -> dict[str, Entries]:
        return {
            tr("&File"): [*tab.file_menu, None, self._quit],
            tr("&Edit"): [*self._edit_actions, *tab.edit_menu],
            **tab.own_menus,
            tr("&Window"): [*self._tab_actions, None, self.languages],
            tr("&Help"): self._help,
        }

    def _show_tab(self) -> None:
        for entry in self.menuBar().actions():
            entry.menu().deleteLater()
        self.menuBar().clear()
        for title, entries in self._menus(self.tab).items():
            filled(self.menuBar().addMenu(title), entries)
        settings.stored().setValue("layout/tab", self.tabs.currentIndex())
        self._undo_group.setActiveStack(self.tab.undo_stack)
        self._show_title()

    def _show_title(self) -> None:
        title = "docinspect"
        if file := self.tab.document.file:
            title = f"{printable(file.path.stem)} — {title}"
        self.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt's mark for unsaved changes

    def _show_manual(self) -> None:
        page = "guide-lettrines.md" if self.tab is self.lettrines else "guide-captures.md"
        Manual(self, page).show()

    def _show_shortcuts(self) -> None:
        menus = self.tab.own_menus | self._menus(self.tab)  # the tab's own keys first
        actions = [each for entries in menus.values() for each in _actions(entries)]
        keys = [
            (
                each.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                each.iconText().rstrip("…"),
            )
            for each in actions
            if each.shortcuts()
        ]
        ListingDialog(
            self,
            tr("Keyboard shortcuts"),
            (tr("Keys"), tr("Action")),
            [*self.tab.unlisted_keys, *keys],
        ).show()

    def _show_about(self) -> None:
        about = QMessageBox(self, textFormat=Qt.TextFormat.PlainText)
        about.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        about.setWindowTitle(tr("About docinspect"))
        about.setIconPixmap(self.windowIcon().pixmap(72))
        about.setText(f"docinspect {metadata.version('docinspect')}")
        purpose = tr(
            "Search ornamental initials by example, and learn which photos of documents will"
            " fail OCR. Its code is under the MIT licence; the desktop bundle as a whole is under"
            " the GNU GPL, version 3."
        )
        about.setInformativeText(
            "\n\n".join([purpose, tr("It implements, and builds on:"), *_PAPERS])
        )
        about.show()


def _actions(entries: Entries) -> Iterator[QAction]:
    for entry in entries:
        if isinstance(entry, QMenu):
            yield from entry.actions()
        elif entry:
            yield entry
