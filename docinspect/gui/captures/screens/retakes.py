"""The retake notes: for each sender, what to photograph again, ready to paste or to attach."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QListWidget, QPlainTextEdit

from docinspect.engine.captures.assessment.cases import case_title
from docinspect.engine.captures.export.notes import note_text
from docinspect.engine.i18n import LANGUAGES, language, tr
from docinspect.gui import theme
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.widgets.parts import Action, Choice, Label, column, enable, row, tool
from docinspect.gui.widgets.screens import SubScreen

_LIST_WIDTH = 320  # pixels


class RetakesScreen(SubScreen):
    copied = Signal(str)
    """The text of this case's note is on the clipboard."""
    saving = Signal(str)
    """The user wants the illustrated notes, in the language with this code."""

    def __init__(self, document: BatchDocument) -> None:
        super().__init__()
        self._document = document
        self._names: list[str] = []
        self.cases = QListWidget()
        self.cases.setUniformItemSizes(True)
        self.cases.setAccessibleName(tr("Cases that wait for retakes"))
        self.cases.setFixedWidth(_LIST_WIDTH)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(tr("The note's text"))
        self.text.setPlaceholderText(tr("No page needs a retake."))
        self.text.setFont(theme.font(1.1))
        self.text.document().setDocumentMargin(16)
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
        hint = Label(tr("Each note shows its own case's photos, and no others."), tone="quiet")
        body = row(self.cases, column(self.text, hint, gap=4), gap=12)
        tools = [self.language, *(tool(each, flat=False) for each in (self.copy, self.save))]
        self.lay_out(tr("Retake notes"), tools, body, grow=body)
        self.setFocusProxy(self.cases)

        self._list_cases()
        self.cases.currentRowChanged.connect(self._write_note)
        self.language.chosen.connect(self._write_note)
        document.view_changed.connect(self._list_cases)

    @property
    def case(self) -> str | None:
        return self._names[self.cases.currentRow()] if self.cases.currentRow() >= 0 else None

    def _list_cases(self) -> None:
        view, current = self._document.view, self._document.current
        waiting = {
            name: each for name, each in (view.cases if view else {}).items() if each.retakes
        }
        chosen = self.case
        if chosen is None and current:
            chosen = current.capture.case
        with QSignalBlocker(self.cases):
            self._names = list(waiting)
            self.cases.clear()
            self.cases.addItems([f"{case_title(name)} — {waiting[name].title}" for name in waiting])
            self.cases.setCurrentRow(self._names.index(chosen) if chosen in waiting else 0)
        enable((waiting, [self.save]))
        self._write_note()

    def _write_note(self) -> None:
        """Until the new text is there nothing can be copied, for it would be another sender's."""
        view, case, code = self._document.view, self.case, self.language.key
        self.copy.setEnabled(False)
        if view is None or case is None:
            self._document.runner.drop(self)
            self.text.clear()
        else:
            self._document.runner.request_latest(
                self,
                lambda job: note_text(list(view.results.values()), case, code),
                self._show_note,
            )

    def _show_note(self, text: str) -> None:
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
        self.copy.setEnabled(True)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())
        self.copied.emit(self.case)
