"""Plain tables of text: the files that could not be read, a panel's figures, the shortcuts."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableView,
    QWidget,
)

from docinspect.engine.errors import printable
from docinspect.gui import theme
from docinspect.gui.widgets.parts import column, tooltip

Index = QModelIndex | QPersistentModelIndex
Cells = Sequence[Sequence[str]]
TOP = QModelIndex()


class HeadedModel(QAbstractTableModel):
    """A table with one column for each of its `headings`."""

    headings: Sequence[str] = ()

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = (
            role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        )
        return self.headings[section] if is_heading else None


class _Texts(HeadedModel):
    rows: Cells = ()
    shades: Sequence[Sequence[float]] = ()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = 0) -> Any:
        text = printable(self.rows[index.row()][index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(text)
        if role == Qt.ItemDataRole.BackgroundRole and self.shades:
            return theme.tone("first", round(130 * self.shades[index.row()][index.column()]))
        if role == Qt.ItemDataRole.TextAlignmentRole and self.shades and index.column():
            return Qt.AlignmentFlag.AlignCenter
        return text if role == Qt.ItemDataRole.DisplayRole else None


class Listing(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.texts = _Texts(self)
        self.setModel(self.texts)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setHighlightSections(False)

    def fill(
        self, headings: Sequence[str], rows: Cells, shades: Sequence[Sequence[float]] = ()
    ) -> None:
        """Show these rows. `shades`, from 0 to 1 for each cell, tint a small table of figures."""
        self.texts.beginResetModel()
        self.texts.headings, self.texts.rows, self.texts.shades = headings, rows, shades
        self.texts.endResetModel()
        self.setWordWrap(bool(shades))
        if shades:
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
            lines = max(cell.count("\n") for cells in rows for cell in cells) + 1
            self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 10)
            self.setFixedHeight(
                self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 4
            )


class ListingDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, headings: Sequence[str], rows: Cells) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.listing = Listing(title)
        self.listing.fill(headings, rows)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(self.listing, self.buttons, margin=theme.GAP))
        self.resize(820, 520)
