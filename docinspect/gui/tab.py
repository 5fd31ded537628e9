"""What both tabs share: drops and pastes, undo, notices, jobs, and screens that take over."""

import os
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices, QDragEnterEvent, QDropEvent, QImage, QUndoStack
from PySide6.QtWidgets import QDialogButtonBox, QMenu, QStackedWidget, QWidget

from docinspect.engine.errors import FileError, printable
from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io import user_dirs
from docinspect.engine.io.files import add_file
from docinspect.engine.io.locks import SingleWriterFile
from docinspect.engine.io.tables import write_table
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs, settings, theme
from docinspect.gui.document import Document
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.activity import Activity
from docinspect.gui.widgets.listing import Cells, ListingDialog
from docinspect.gui.widgets.notice import Notice, Offer
from docinspect.gui.widgets.parts import Line, button, column, tooltip
from docinspect.gui.widgets.picture import png_of
from docinspect.gui.widgets.screens import SubScreen

Entries = Sequence[QAction | QMenu | None]


class Tab(QWidget):
    document_changed = Signal()
    suffix: str
    """Of the documents that the tab saves its work in."""

    def __init__(self) -> None:
        super().__init__()
        self.runner = TaskRunner(self)
        self.undo_stack = QUndoStack(self)
        self.notice = Notice()
        self.activity = Activity(self.runner)
        self.screens = QStackedWidget()
        self.location = Line(tone="quiet")
        self.location.setContentsMargins(2 * theme.GAP, 0, 2 * theme.GAP, 0)
        self.location.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.sub_screen: SubScreen | None = None
        self.file_menu: Entries = []
        self.edit_menu: Entries = []
        self.own_menus: dict[str, Entries] = {}
        self.unlisted_keys: list[tuple[str, str]] = []
        """Keys that belong to no menu entry, each with what it does."""
        self.setLayout(
            column(self.screens, self.notice, self.activity, margin=theme.GAP, grow=self.screens)
        )
        self.setAcceptDrops(True)
        self.runner.failed.connect(self.notice.warn)
        self._undo_offer = tr("Undo"), self.undo_stack.undo
        self.undo_stack.indexChanged.connect(self._withdraw_undo)

    def load(self, path: Path, job: Job) -> SingleWriterFile:
        """Open one of the tab's documents. Called away from the GUI thread."""
        raise NotImplementedError

    def take_files(self, paths: Sequence[Path]) -> None:
        """Do what a user who drops these would expect."""
        raise NotImplementedError

    def take_address(self, url: str) -> None:
        """Do what a user who pastes or drops this web address would expect."""
        self.notice.tell(tr("Copy an image or some files first."))

    def show_home(self) -> None:
        """Call `show_screen` with the screen that fits the content, and enable what applies."""
        raise NotImplementedError

    def attach(self, document: Document[Any, Any, Any]) -> None:
        self.document = document
        document.closing.connect(self._clear)
        document.opened.connect(self._show_opened)
        document.revisited.connect(self.notice.hide)

    def shut(self) -> None:
        """Finish saving, stop all other work, and let go of the document."""
        self.runner.stop()
        self.undo_stack.blockSignals(True)  # it signals even as it is destroyed
        self.document.close()

    def resume(self) -> None:
        """Open the document of the last run."""
        for path in settings.recent(self.suffix)[:1]:
            if os.path.lexists(path):
                self.open_document(path)

    def open_document(self, path: Path) -> None:
        def open_unless_open() -> None:
            if not self.document.is_open(path):
                self.document.open(lambda job: self.load(path, job))

        self.document.when_settled(open_unless_open)

    def take(self, paths: Sequence[Path]) -> None:
        """Open the document among these, if there is one, and then take the rest."""
        documents = [path for path in paths if path.suffix.lower() == self.suffix]
        if documents:
            self.open_document(documents[0])
        if others := [path for path in paths if path not in documents]:
            self.document.when_settled(lambda: self.take_files(others))

    def show_screen(self, home: QWidget) -> None:
        if self.screens.currentWidget() is not (screen := self.sub_screen or home):
            self.screens.setCurrentWidget(screen)
            screen.setFocus()

    def open_sub_screen(self, sub_screen: SubScreen) -> None:
        self.close_sub_screen()
        self.sub_screen = sub_screen
        self.screens.addWidget(sub_screen)
        sub_screen.left.connect(self.close_sub_screen)
        self.notice.hide()
        self.show_home()

    def close_sub_screen(self) -> None:
        if sub_screen := self.sub_screen:
            self.sub_screen = None
            self.runner.drop(sub_screen)
            self.show_home()
            self.screens.removeWidget(sub_screen)
            sub_screen.end()

    def paste(self, data: QMimeData) -> None:
        if paths := _local_files(data):
            self.take(paths)
        elif data.hasImage():
            image = QImage(data.imageData())
            self.runner.request_latest("pasting", lambda job: [_saved(image)], self.take)
        elif address := _web_address(data):
            self.take_address(address)
        else:
            self.notice.tell(tr("Copy an image or some files first."))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if _local_files(data) or data.hasImage() or _web_address(data):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete it
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.paste(event.mimeData())

    def recent_menu(self) -> QMenu:
        menu = QMenu(tr("Open &recent"), self)

        def fill() -> None:
            menu.clear()
            for path in settings.recent(self.suffix):
                menu.addAction(
                    printable(str(path)).replace("&", "&&"),
                    partial(self.open_document, path),
                )
            if menu.isEmpty():
                menu.addAction(tr("None yet")).setEnabled(False)

        menu.aboutToShow.connect(fill)
        return menu

    def offer_undo(self, news: str) -> None:
        """Say what the last edit did. The offer lapses with the next one."""
        self.notice.tell(news, self._undo_offer)

    def conclude(
        self,
        news: str,
        problems: Sequence[FileError],
        offer: Offer | None = None,
        *,
        passed_over: Sequence[Path] = (),
    ) -> None:
        """Say how a job went, and offer the list of the files that it did not read."""
        if not problems and not passed_over:
            self.notice.tell(news, offer)
            return
        sentences = [news]
        if n := len(problems):
            sentences.append(
                tr_count("{n} file could not be read.", "{n} files could not be read.", n)
            )
        if n := len(passed_over):
            sentences.append(
                tr_count(
                    "{n} file of another kind was passed over.",
                    "{n} files of other kinds were passed over.",
                    n,
                )
            )
        rows = [(str(each.path), f"{each.cause}. {each.remedy}".strip()) for each in problems]
        rows += [(str(path), tr("it is not an image or a PDF.")) for path in passed_over]
        self.offer_list(" ".join(sentences).strip(), (tr("File"), tr("Cause")), rows, offer)

    def offer_list(
        self, warning: str, headings: Sequence[str], rows: Cells, offer: Offer | None = None
    ) -> None:
        """`offer` stands beside that of the list."""

        def export() -> None:
            if path := file_dialogs.new_file(
                self, tr("Export the list"), tr("Problems"), {"CSV": ".csv"}
            ):
                self.runner.start_job(
                    tr("Exporting"), lambda job: write_table(path, headings, rows)
                )

        def show() -> None:
            self.offer_list(warning, headings, rows, offer)  # the click has hidden the notice
            dialog = ListingDialog(self, tr("Problems"), headings, rows)
            dialog.buttons.addButton(
                button(tr("Export…"), export), QDialogButtonBox.ButtonRole.ActionRole
            )
            dialog.show()

        self.notice.warn(warning, (tr("Show the list"), show), offer)

    def tell_saved(
        self, target: Path, problems: Sequence[FileError] = (), counts: str = ""
    ) -> None:
        folder = QUrl.fromLocalFile(target if target.is_dir() else target.parent)
        offer = tr("Open the folder"), lambda: QDesktopServices.openUrl(folder)
        saved = tr("Saved to {path}.", path=target)
        self.conclude(f"{counts} {saved}".strip(), problems, offer)

    def _withdraw_undo(self) -> None:
        self.notice.withdraw(self._undo_offer)

    def _clear(self) -> None:
        self.notice.hide()
        if self.document.file:
            self.close_sub_screen()

    def _show_opened(self) -> None:
        if (file := self.document.file) is None:
            return
        settings.add_recent(self.suffix, file.path)
        self.location.setText(
            tr("Saved as you go in {name}", name=file.path.name)
            if file.writable
            else tr("Read-only")
        )
        self.location.setToolTip(tooltip(str(file.path)))
        if file.read_only:
            self.notice.warn(tr("Open to read only. {reason}", reason=file.read_only))
        self.show_home()
        self.document_changed.emit()


def _local_files(data: QMimeData) -> list[Path]:
    return [_path_of(url) for url in data.urls() if url.isLocalFile()]


def _web_address(data: QMimeData) -> str | None:
    url = data.urls()[0] if data.urls() else QUrl(data.text().strip(), QUrl.ParsingMode.StrictMode)
    is_web = url.scheme() in ("http", "https") and url.host()
    return bytes(url.toEncoded().data()).decode() if is_web else None


def _path_of(url: QUrl) -> Path:
    """Decoded from the URL's own bytes, since a name need not be valid text."""
    if os.name != "posix":
        return Path(url.toLocalFile())
    return Path(
        os.fsdecode(unquote_to_bytes(url.path(QUrl.ComponentFormattingOption.FullyEncoded)))
    )


def _saved(image: QImage) -> Path:
    """Give a pasted picture a file, since both jobs work on files."""
    name = tr("Pasted {time}", time=datetime.now().strftime("%Y-%m-%d %H.%M.%S")) + ".png"
    return add_file(user_dirs.data_folder() / "pasted", name, png_of(image))
