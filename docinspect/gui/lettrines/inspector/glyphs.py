"""The patterns that an image keeps, drawn as 3x3 glyphs."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.zipf.patterns import glyph
from docinspect.gui.widgets.listing import Index
from docinspect.gui.widgets.picture import to_image

_MOST = 200
_CELL, _MARGIN = 7, 3
_BOX = 3 * _CELL + 2 + 2 * _MARGIN
_LEVELS = np.array([0, 140, 255], np.uint8)


class Glyphs(QListWidget):
    lit = Signal(object)
    """The pattern to light up, or None."""

    def __init__(self) -> None:
        super().__init__()
        self._patterns: list[int] = []
        self.setAccessibleName(tr("Kept patterns"))
        self.setToolTip(tr("Click a pattern to light up where it occurs."))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_GlyphDelegate(self))
        self.setFixedHeight(2 * _BOX + 4)
        self.itemSelectionChanged.connect(lambda: self.lit.emit(self.pattern))

    @property
    def pattern(self) -> int | None:
        return self._patterns[self.currentRow()] if self.selectedItems() else None

    def show_patterns(self, patterns: np.ndarray) -> None:
        """Show the weightiest first. Those shown already stay, so dragging the cut is cheap."""
        wanted, lit = patterns[:_MOST].tolist(), self.pattern
        same = 0
        for new, old in zip(wanted, self._patterns, strict=False):
            if new != old:
                break
            same += 1
        with QSignalBlocker(self):
            while self.count() > same:
                self.takeItem(self.count() - 1)
            for pattern in wanted[self.count() :]:
                self.addItem(_item(pattern))
            self._patterns = wanted
            self.setCurrentRow(wanted.index(lit) if lit in wanted else -1)
            if lit not in wanted:
                self.clearSelection()
        if lit != self.pattern:
            self.lit.emit(self.pattern)


def _item(pattern: int) -> QListWidgetItem:
    item = QListWidgetItem()
    item.setData(Qt.ItemDataRole.UserRole, pattern)
    item.setData(Qt.ItemDataRole.AccessibleTextRole, tr("Pattern {n}", n=pattern))
    return item


class _GlyphDelegate(QStyledItemDelegate):
    """Draws only the glyphs that are in view."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_BOX, _BOX)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cells = _LEVELS[glyph(index.data(Qt.ItemDataRole.UserRole))]
        framed = np.pad(cells.repeat(_CELL, 0).repeat(_CELL, 1), 1, constant_values=175)
        painter.drawImage(
            option.rect.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), to_image(framed)
        )
