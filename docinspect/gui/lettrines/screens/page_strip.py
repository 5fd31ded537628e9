"""The thumbnails of a book's pages, one above another."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from docinspect.engine.i18n import number, tr
from docinspect.engine.io.page_ref import PageRef
from docinspect.gui.widgets.listing import TOP, Index
from docinspect.gui.widgets.thumbnails import Thumbnails

_THUMBNAIL = QSize(84, 112)
_MARGIN = 14


class _Pages(QAbstractListModel):
    def __init__(self, strip: PageStrip, thumbnails: Thumbnails) -> None:
        super().__init__(strip)
        self._strip, self._thumbnails = strip, thumbnails
        self._blank = QPixmap(_THUMBNAIL)
        self._blank.fill(Qt.GlobalColor.transparent)

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self._strip.pages)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return number(index.row() + 1)
        if role == Qt.ItemDataRole.DecorationRole:
            side = _THUMBNAIL.height() * self._strip.devicePixelRatioF()
            return QIcon(
                self._thumbnails.get(self._strip.pages[index.row()], 0, side) or self._blank
            )
        return None


class _NumberBelow(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.decorationPosition = QStyleOptionViewItem.Position.Top
        option.displayAlignment = Qt.AlignmentFlag.AlignCenter

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _THUMBNAIL + QSize(0, option.fontMetrics.height() + _MARGIN // 2)


class PageStrip(QListView):
    chosen = Signal(object)
    """A `PageRef`."""

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.pages: Sequence[PageRef] = ()
        self._model = _Pages(self, thumbnails)
        self.setModel(self._model)
        self.setItemDelegate(_NumberBelow(self))
        self.setAccessibleName(tr("Pages"))
        self.setIconSize(_THUMBNAIL)
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # keys turn the pages from the page itself
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(
            _THUMBNAIL.width() + self.verticalScrollBar().sizeHint().width() + _MARGIN
        )
        thumbnails.loaded.connect(self.viewport().update)

    def show_pages(self, pages: Sequence[PageRef], current: PageRef) -> None:
        if pages != self.pages:
            self._model.beginResetModel()
            self.pages = pages
            self._model.endResetModel()
        self.setVisible(len(pages) > 1)
        if current in pages:
            self.go_to(pages.index(current))

    def go_to(self, place: int) -> None:
        if 0 <= place < len(self.pages):
            self.setCurrentIndex(self._model.index(place))

    def turn(self, step: int) -> None:
        self.go_to(self.currentIndex().row() + step)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self.chosen.emit(self.pages[current.row()])
