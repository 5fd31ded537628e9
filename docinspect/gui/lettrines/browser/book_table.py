"""The books, one a line. Their details are typed here, once for all their lettrines."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QTableView

from docinspect.engine.i18n import N_, number, tr
from docinspect.engine.io.folders import natural_key
from docinspect.engine.lettrines.records.books import Book
from docinspect.engine.lettrines.search.labels import column_title
from docinspect.gui.widgets.listing import TOP, Index
from docinspect.gui.widgets.parts import tooltip

_Role = Qt.ItemDataRole


class _Count(NamedTuple):
    title: str
    tip: str
    of: Callable[[Book], int]


_COUNTS = {
    "lettrines": _Count(N_("Lettrines"), N_("Lettrines"), lambda book: book.lettrines),
    "shared": _Count(
        N_("Shared"), N_("Its blocks that other books have too"), lambda book: book.shared_blocks
    ),
}
_WIDTHS = {  # in characters; what a narrow window must show comes first
    "book": 20,
    "printer": 16,
    "place": 10,
    "year": 12,
    "lettrines": 10,
    "shared": 10,
    "title": 26,
    "shelfmark": 16,
}
_COLUMNS = tuple(_WIDTHS)


def _text(book: Book, column: str) -> str:
    if column in _COUNTS:
        return number(count) if (count := _COUNTS[column].of(book)) else ""
    return book.name if column == "book" else book.details.get(column, "")


def _sort_key(book: Book, column: str) -> Any:
    if column in _COUNTS:
        return -_COUNTS[column].of(book)
    if column == "year":
        return not book.years, book.years or ()
    return not (text := _text(book, column)), natural_key(text)


class _Books(QAbstractTableModel):
    typed = Signal(str, str, str)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.books: Sequence[Book] = ()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.books)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        count = _COUNTS.get(_COLUMNS[section])
        if role == _Role.DisplayRole:
            return tr(count.title) if count else column_title(_COLUMNS[section])
        return tr(count.tip) if count and role == _Role.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if _COLUMNS[index.column()] in _COUNTS else flags | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = 0) -> Any:
        column = _COLUMNS[index.column()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return _text(self.books[index.row()], column)
        if role == _Role.ToolTipRole and (text := _text(self.books[index.row()], column)):
            return tooltip(text)
        if role == _Role.TextAlignmentRole and column in _COUNTS:
            return Qt.AlignmentFlag.AlignCenter
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        book, column = self.books[index.row()], _COLUMNS[index.column()]
        if value != _text(book, column):
            self.typed.emit(book.name, column, value)
        return True


class BookTable(QTableView):
    chosen = Signal(str)
    """A book's name."""

    def __init__(self) -> None:
        super().__init__()
        self._model = _Books(self)
        self.typed = self._model.typed
        """A signal of a book's name, a column, and its new text."""
        self._books: Sequence[Book] = ()
        self._chosen = ""
        self.setModel(self._model)
        self.setAccessibleName(tr("Books"))
        self.setToolTip(tr("Double-click a cell, or press F2, to type in it."))
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        triggers = QAbstractItemView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._fill)
        header.setStretchLastSection(True)
        for section, width in enumerate(_WIDTHS.values()):
            header.resizeSection(section, width * self.fontMetrics().averageCharWidth())

    @property
    def names(self) -> list[str]:
        return [book.name for book in self._model.books]

    def show_books(self, books: Sequence[Book], chosen: str) -> None:
        self._books, self._chosen = books, chosen
        self._fill()

    def commit(self) -> None:
        """Save what is being typed in a cell, if anything."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and (name := self.names[current.row()]) != self._chosen:
            self._chosen = name
            self.chosen.emit(name)

    def closeEditor(self, editor: Any, hint: Any) -> None:
        super().closeEditor(editor, hint)
        self._fill()

    def _fill(self) -> None:
        """No line moves or changes while a cell is being typed in."""
        if self.state() == QAbstractItemView.State.EditingState:
            return
        header, books = self.horizontalHeader(), list(self._books)
        if 0 <= (section := header.sortIndicatorSection()) < len(_COLUMNS):
            is_reversed = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            books.sort(key=lambda book: _sort_key(book, _COLUMNS[section]), reverse=is_reversed)
        column, names = max(self.currentIndex().column(), 0), [book.name for book in books]
        if names == self.names:
            self._model.books = books
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.books = books
            self._model.endResetModel()
        is_listed = self._chosen in names
        line = self._model.index(names.index(self._chosen), column) if is_listed else QModelIndex()
        if line != self.currentIndex():
            self.setCurrentIndex(line)
