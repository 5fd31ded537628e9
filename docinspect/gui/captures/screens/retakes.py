"""The retake notes: for each sender, what to photograph again, ready to paste or to attach."""

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit

from docinspect.engine.captures.assessment.cases import case_title
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.export.notes import marked_thumbnail, note_text, retakes_of
from docinspect.engine.i18n import LANGUAGES, language, tr
from docinspect.engine.io import images
from docinspect.engine.workers import Job, parallel_map
from docinspect.gui import theme
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.widgets.parts import Action, Choice, Label, column, row, tool
from docinspect.gui.widgets.picture import to_image
from docinspect.gui.widgets.screens import SubScreen

_LIST_WIDTH, _PICTURE_SIDE = 320, 220  # pixels
_MOST_PICTURES = 20  # on the screen; the saved note has them all


class RetakesScreen(SubScreen):
    copied = Signal(str)
    """The text of this case's note is on the clipboard."""
    saving = Signal(str)
    """The user wants the illustrated notes, in the language with this code."""

    def __init__(self, document: BatchDocument) -> None:
        super().__init__()
        self._document = document
        self._waiting: dict[str, str] = {}
        self._subject: tuple[str | None, str] | None = None
        self._pictured: list[CaptureResult] = []
        self.cases = QListWidget()
        self.cases.setUniformItemSizes(True)
        self.cases.setAccessibleName(tr("Cases that wait for retakes"))
        self.cases.setSpacing(2)
        self.cases.setFixedWidth(_LIST_WIDTH)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(tr("The note's text"))
        self.text.setFont(theme.font(1.1))
        self.text.document().setDocumentMargin(16)
        self.pictures = QListWidget()
        self.pictures.setAccessibleName(tr("The note's pictures"))
        self.pictures.setViewMode(QListWidget.ViewMode.IconMode)
        self.pictures.setMovement(QListWidget.Movement.Static)
        self.pictures.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.pictures.setWrapping(False)
        self.pictures.setSpacing(theme.GAP)
        self.pictures.setIconSize(QSize(_PICTURE_SIDE, _PICTURE_SIDE))
        self.pictures.setFixedHeight(_PICTURE_SIDE + 4 * self.fontMetrics().height())
        self.language = Choice(tr("The sender's language"), LANGUAGES)
        self.language.set_key(language())
        self.copy = Action(
            self, tr("Copy the text"), self._copy, keys=("Return", "Enter"), icon="content-copy"
        )
        self.save = Action(
            self,
            tr("Save all notes, with pictures…"),
            lambda: self.saving.emit(self.language.key),
            keys="Ctrl+S",
            icon="content-save-outline",
            tip=tr("Write one HTML file for each case, to attach to your message"),
        )
        self.hint = Label(tone="quiet")
        body = row(self.cases, column(self.text, self.pictures, self.hint, gap=4), gap=12)
        tools = [self.language, *(tool(each, flat=False) for each in (self.copy, self.save))]
        self.lay_out(tr("Retake notes"), tools, body, grow=body)
        self.setFocusProxy(self.cases)

        self._list_cases()
        self.cases.currentRowChanged.connect(self._write_note)
        self.language.chosen.connect(self._write_note)
        document.view_changed.connect(self._list_cases)

    @property
    def case(self) -> str | None:
        return list(self._waiting)[self.cases.currentRow()] if self._waiting else None

    def end(self) -> None:
        self._document.view_changed.disconnect(self._list_cases)
        self._document.runner.drop(self.pictures)
        super().end()

    def _list_cases(self) -> None:
        view, current = self._document.view, self._document.current
        states = view.cases if view else {}
        waiting = {name: state.title for name, state in states.items() if state.retakes}
        if waiting != self._waiting:
            chosen = current.capture.case if self.case is None and current else self.case
            self._waiting = waiting
            with QSignalBlocker(self.cases):
                self.cases.clear()
                self.cases.addItems([f"{case_title(name)} — {waiting[name]}" for name in waiting])
                self.cases.setCurrentRow(list(waiting).index(chosen) if chosen in waiting else 0)
        self.save.setEnabled(bool(waiting))
        self.text.setPlaceholderText("" if waiting else tr("No page needs a retake."))
        self._write_note()

    def _write_note(self) -> None:
        view, case, code = self._document.view, self.case, self.language.key
        runner = self._document.runner
        self.hint.setText(
            tr("These photos have no case. If several people sent them, go back and press F2.")
            if case == ""
            else tr("Each note shows its own case's photos, and no others.")
        )
        if (case, code) != self._subject:  # until the new text is there, the old must not be copied
            self._subject, self._pictured = (case, code), []
            self.copy.setEnabled(False)
            self.text.clear()
            self.pictures.clear()
            runner.drop(self)
            runner.drop(self.pictures)
        if view is None or case is None:
            return

        def write(job: Job) -> tuple[str, list[CaptureResult]]:
            present = (each for each in view.results.values() if each.capture.is_present)
            retakes = retakes_of(present, case)
            return note_text(retakes, case, code), list(retakes[:_MOST_PICTURES])

        runner.request_latest(self, write, self._show_note)

    def _show_note(self, note: tuple[str, list[CaptureResult]]) -> None:
        def load(job: Job) -> list[QImage]:
            files = parallel_map(marked_thumbnail, retakes, job)
            return [to_image(images.decode(file)) if file else QImage() for file in files]

        def show(pictures: list[QImage]) -> None:
            self.pictures.clear()
            for place, (result, picture) in enumerate(zip(retakes, pictures, strict=True), 1):
                name = f"{place}. {result.capture.name}"
                self.pictures.addItem(QListWidgetItem(QPixmap.fromImage(picture), name))

        text, retakes = note
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
        self.copy.setEnabled(True)
        if retakes != self._pictured:
            self._pictured = retakes
            self._document.runner.request_latest(self.pictures, load, show)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())
        self.copied.emit(self.case)
