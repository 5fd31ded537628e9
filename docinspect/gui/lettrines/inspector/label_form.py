"""The labels of the selected lettrines, for reading and for typing."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from docinspect.engine.i18n import percent, tr
from docinspect.engine.lettrines.collection.catalogue import OFFERED_COLUMNS, STANDARD_COLUMNS
from docinspect.engine.lettrines.search.labels import column_title
from docinspect.engine.lettrines.styles.suggestions import (
    style_named,
    style_title,
    suggestion_title,
)
from docinspect.gui import theme
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.widgets.parts import Label, column, row, tool, tooltip

_MOST_COMPLETIONS = 2_000
_SUGGESTION_ROW = 2  # of the form
_PAUSE = 1_500  # milliseconds without a key, after which a note is saved


class LabelForm(QWidget):
    typed = Signal(object, str, str)
    """Rows, a column, and their new text."""
    finished = Signal()

    def __init__(self, confirm: QAction, add_column: QAction) -> None:
        super().__init__()
        self.fields: dict[str, QLineEdit | QPlainTextEdit] = {}
        self._rows = np.empty(0, int)
        self._view: CollectionViewState | None = None
        self._unsaved: str | None = None
        self._add_column = tool(add_column)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self.commit)
        self._form = QFormLayout(verticalSpacing=4)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

        self.setLayout(column(self._form, row(self._add_column, None), None, margin=theme.GAP))

        self.styles = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.styles.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.styles.setAccessibleName(column_title("style"))
        self.styles.setToolTip(
            tr("Choose a style, or type a new one. In the grid, the keys 1 to 9 set these.")
        )
        self.styles.activated.connect(self._choose_style)
        self.styles.installEventFilter(self)
        self._add_field("style", self.styles.lineEdit() or QLineEdit(), self.styles)
        self._add_field("letter", QLineEdit())
        self._suggestion, self._confirm = Label(tone="quiet", wrap=True), tool(confirm, flat=False)
        self._suggestion.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._confirm.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space does it, in the grid
        self._form.addRow(row(self._suggestion, self._confirm, grow=self._suggestion))
        self._add_field("book", QLineEdit())
        notes = QPlainTextEdit(tabChangesFocus=True)
        notes.setFixedHeight(3 * self.fontMetrics().height() + 12)
        self._add_field("notes", notes)
        self._show_columns(())
        self.setEnabled(False)
        for keys, slot in (("Esc", self._cancel), ("Ctrl+Return", self._finish)):
            QShortcut(
                QKeySequence(keys), self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut
            ).activated.connect(slot)

    def show_rows(self, view: CollectionViewState, rows: np.ndarray) -> None:
        if not np.array_equal(rows, self._rows):
            self.commit()
        self._view, self._rows = view, rows
        self.setEnabled(bool(len(rows)))
        self._show_columns(view.columns)
        titles = [style_title(style) for style in view.styles]
        if self._unsaved != "style" and titles != [
            self.styles.itemText(n) for n in range(self.styles.count())
        ]:
            with QSignalBlocker(self.styles):
                self.styles.clear()
                self.styles.addItems(titles)
        for name in self.fields.keys() - {self._unsaved}:
            self._show_field(view, name)
        suggestion = _suggestion(view, rows)
        self._suggestion.setText(suggestion)
        self._form.setRowVisible(_SUGGESTION_ROW, bool(suggestion))

    def forget(self) -> None:
        """Drop the last collection's own columns."""
        self.commit()
        self._rows, self._view = np.empty(0, int), None
        self._show_columns(())

    def edit(self, name: str) -> None:
        """Put the keyboard in a column's field, which is added if need be."""
        if name not in self.fields:
            self._add_field(name, QLineEdit())
        self.fields[name].show()  # a new field is hidden at first, and would not take the focus
        self.fields[name].setFocus()
        self.fields[name].selectAll()

    def commit(self) -> None:
        """Save what has been typed, if anything."""
        name, self._unsaved = self._unsaved, None
        if name and len(self._rows):
            field = self.fields[name]
            text = field.text() if isinstance(field, QLineEdit) else field.toPlainText()
            self.typed.emit(self._rows, name, style_named(text) if name == "style" else text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        elif event.type() == QEvent.Type.FocusIn and isinstance(watched, QLineEdit):
            self._offer_completions(watched)
        return event.type() == QEvent.Type.Wheel and watched is self.styles

    def _show_columns(self, columns: Sequence[str]) -> None:
        """Give each column a field, and drop the others, unless the user is in one."""
        wanted = dict.fromkeys([*STANDARD_COLUMNS, *OFFERED_COLUMNS, *columns])
        for name in self.fields.keys() - wanted.keys():
            if not self.fields[name].hasFocus():
                self._form.removeRow(self.fields.pop(name))
        for name in wanted:
            if name not in self.fields:
                self._add_field(name, QLineEdit())

    def _add_field(
        self, name: str, field: QLineEdit | QPlainTextEdit, shown: QWidget | None = None
    ) -> None:
        before = next(reversed(self.fields.values()), None)
        self.fields[name] = field
        field.setAccessibleName(column_title(name))
        field.installEventFilter(self)
        if isinstance(field, QLineEdit):
            field.textEdited.connect(lambda: self._touch(name))
            field.returnPressed.connect(self._finish)
        else:
            field.textChanged.connect(lambda: self._touch(name))
        title = Label(
            self.fontMetrics().elidedText(column_title(name), Qt.TextElideMode.ElideRight, 100)
        )
        title.setToolTip(tooltip(column_title(name)))
        self._form.addRow(title, shown or field)
        if before:
            self.setTabOrder(before, field)
            self.setTabOrder(field, self._add_column)

    def _show_field(self, view: CollectionViewState, name: str) -> None:
        labels, field = view.catalogue.column(name), self.fields[name]
        codes = labels.padded(len(view.catalogue))[self._rows]
        differ = bool(len(codes)) and codes.min() != codes.max()
        text = "" if differ or not len(codes) else labels.texts[codes[0]]
        hint = tr("several values") if differ else ""
        if (
            name == "dpi"
            and len(codes)
            and not differ
            and (dpi := view.catalogue.dpi(self._rows[0]))
        ):
            hint = tr("{dpi:.0f}, says the file", dpi=dpi)
        field.setPlaceholderText(hint)
        text = style_title(text) if name == "style" else text
        if isinstance(field, QLineEdit) and field.text() != text:
            field.setText(text)
            field.setCursorPosition(0)
        elif isinstance(field, QPlainTextEdit) and field.toPlainText().strip() != text:
            with QSignalBlocker(field):
                field.setPlainText(text)

    def _offer_completions(self, field: QLineEdit) -> None:
        name = next(name for name, each in self.fields.items() if each is field)
        if self._view and name not in ("style", "letter"):
            completer = field.completer() or QCompleter(
                field, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive
            )
            completer.setModel(
                QStringListModel(
                    self._view.catalogue.column(name).texts[1:][-_MOST_COMPLETIONS:], completer
                )
            )
            field.setCompleter(completer)

    def _touch(self, name: str) -> None:
        if self._unsaved != name:
            self.commit()
        self._unsaved = name
        if name == "notes":
            self._pause.start()
        else:
            self._pause.stop()

    def _choose_style(self) -> None:
        self._touch("style")
        self._finish()

    def _cancel(self) -> None:
        name, self._unsaved = self._unsaved, None
        if name and self._view:
            self._show_field(self._view, name)
        self.finished.emit()

    def _finish(self) -> None:
        self.commit()
        self.finished.emit()


def _suggestion(view: CollectionViewState, rows: np.ndarray) -> str:
    """Say what Confirm would accept for these rows, if anything."""
    found = view.suggestions
    if len(rows) != 1:
        count = int(view.is_unconfirmed[rows].sum())
        return tr("{n} suggestions", n=count) if count else ""
    row, parts = rows[0], []
    if found.styles[row] and not found.confirmed[row]:
        parts.append(suggestion_title(found.styles[row], found.confidences[row]))
    if found.letters[row] and not found.letter_confirmed[row]:
        letter = tr("{label}?", label=found.letters[row])
        parts.append(f"{letter} {percent(found.letter_confidences[row])}")
    return "\n".join(parts) or (tr("Is its box right?") if view.is_unconfirmed[row] else "")
