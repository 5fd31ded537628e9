"""What the list and the sheet share: their keys and clicks, and following the tab's selection."""

import math
from typing import Any

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.i18n import tr
from docinspect.gui import theme
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.view_state import BatchViewState
from docinspect.gui.widgets.listing import TOP, HeadedModel, Index
from docinspect.gui.widgets.parts import tooltip
from docinspect.gui.widgets.thumbnails import paint_fitted

_CLEARANCE = 100  # pixels kept in sight above and below the current capture


class _Cells(HeadedModel):
    """Gives Qt the size of a view's grid, and the texts for screen readers and tooltips."""

    def __init__(self, view: CaptureView) -> None:
        super().__init__(view)
        self._view = view
        self._rows = 0

    def resize(self, rows: int, headings: list[str]) -> None:
        if headings != self.headings:
            self.beginResetModel()
            self._rows, self.headings = rows, headings
            self.endResetModel()
        elif rows > self._rows:
            self.beginInsertRows(TOP, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(TOP, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()

    def rowCount(self, parent: Index = TOP) -> int:
        return self._rows

    def data(self, index: Index, role: int = 0) -> Any:
        view, key = self._view.view_state, self._view.key_at(index)
        if view is None or key is None:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self._view.cell_text(view, key, index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            text = self._view.cell_tip(view, key, index.column())
            return tooltip(text) if text else None
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: CaptureView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, key = self._view.view_state, self._view.key_at(index)
        if view and key is not None:
            painter.save()
            self._view.paint_cell(painter, option.rect, view, key, index.column())
            painter.restore()


class CaptureView(QTableView):
    """Captures in reading order, `across` to a row. The selection itself is the document's."""

    opened = Signal()
    """The current capture was double-clicked, or Enter was pressed on it."""

    def __init__(self, document: BatchDocument, name: str) -> None:
        super().__init__()
        self.document = document
        self.view_state: BatchViewState | None = None
        self.across = 1
        self.cells = _Cells(self)
        self._is_clicking = False
        self.setModel(self.cells)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        document.thumbnails.loaded.connect(self.viewport().update)
        document.opened.connect(self._show_view)
        document.view_changed.connect(self._show_view)
        document.selection_changed.connect(self.show_selection)

    def headings(self) -> list[str]:
        """One for each column of the grid."""
        raise NotImplementedError

    def cell_text(self, view: BatchViewState, key: int, column: int) -> str:
        raise NotImplementedError

    def cell_tip(self, view: BatchViewState, key: int, column: int) -> str:
        return self.cell_text(view, key, column)

    def paint_cell(
        self, painter: QPainter, cell: QRect, view: BatchViewState, key: int, column: int
    ) -> None:
        raise NotImplementedError

    def key_at(self, index: Index) -> int | None:
        keys = self.view_state.keys if self.view_state else []
        place = index.row() * self.across + min(index.column(), self.across - 1)
        return keys[place] if 0 <= place < len(keys) else None

    def index_of(self, key: int | None) -> QModelIndex:
        if self.view_state is None or key not in self.view_state.places:
            return QModelIndex()
        return self.cells.index(*divmod(self.view_state.places[key], self.across))

    def paint_thumbnail(self, painter: QPainter, room: QRect, result: CaptureResult) -> QRect:
        """Draw a capture's page as large as fits, and return the rectangle that it covers."""
        side = max(room.width(), room.height()) * self.devicePixelRatioF()
        reading = result.capture.reading
        version = reading and hash((result.capture.stamp, reading.model, reading.geometry))
        thumbnail = self.document.thumbnails.get(result.key, version, side)
        if thumbnail is None:
            painter.fillRect(room, theme.text(12))
            return room
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        page = paint_fitted(painter, room, thumbnail)
        painter.setPen(theme.text(60))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(page.adjusted(0, 0, -1, -1))
        return page

    def lay_out(self) -> None:
        """Size the grid for the captures that are shown."""
        count = len(self.view_state.keys) if self.view_state else 0
        self.cells.resize(math.ceil(count / self.across), self.headings())
        self.updateGeometries()

    def show_selection(self) -> None:
        """Keep the current capture clear of the edge, so that the next ones are seen coming."""
        index = self.index_of(self.document.selection.current)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.viewport().update()
        if not index.isValid() or self._is_clicking:  # a cell must stay put for a double click
            return
        cell, height = self.visualRect(index), self.viewport().height()
        bar = self.verticalScrollBar()
        clearance = max(min(_CLEARANCE, (height - cell.height()) // 2), 0)
        too_high = min(cell.top() - clearance, 0)
        too_low = max(cell.bottom() + clearance - height, 0)
        bar.setValue(bar.value() + (too_high or too_low))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows_in_sight = max(
            self.viewport().height() // self.verticalHeader().defaultSectionSize(), 1
        )
        count = len(self.view_state.keys) if self.view_state else 0
        steps = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self.across,
            Qt.Key.Key_Down: self.across,
            Qt.Key.Key_PageUp: -self.across * rows_in_sight,
            Qt.Key.Key_PageDown: self.across * rows_in_sight,
            Qt.Key.Key_Home: -count,
            Qt.Key.Key_End: count,
        }
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.document.select_all()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif (step := steps.get(Qt.Key(event.key()))) is not None:
            extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.document.step(step, extend=extend)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        key = self.key_at(self.indexAt(event.position().toPoint()))
        selection = self.document.selection
        if self.view_state is None or key is None:
            return
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            selection = selection.extended(key, self.view_state)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            selection = selection.toggled(key)
        elif event.button() == Qt.MouseButton.LeftButton or key not in selection.keys:
            selection = selection.of(key)
        self._is_clicking = True
        self.document.select(selection)
        self._is_clicking = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.key_at(self.indexAt(event.position().toPoint())) is not None:
            self.opened.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (view := self.view_state) and not view.keys:
            message = tr("No photo passes the filters.") if view.photos else tr("Drop photos here.")
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.tone("quiet"))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, message)

    def _show_view(self) -> None:
        """A current capture that was in sight stays in sight, wherever the new order puts it."""
        before = self.currentIndex()
        was_in_sight = not before.isValid() or self.viewport().rect().intersects(
            self.visualRect(before)
        )
        self.view_state = self.document.view
        self.lay_out()
        self.viewport().update()
        if was_in_sight and self.index_of(self.document.selection.current) != before:
            self.show_selection()
