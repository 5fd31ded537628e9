"""The grid as a table: its header, and how a line is drawn under it."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPixmap, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QWidget

from docinspect.engine.i18n import tr
from docinspect.gui import theme
from docinspect.gui.widgets.parts import elide_words
from docinspect.gui.widgets.thumbnails import paint_fitted

LINE_HEIGHT = 44

_PICTURE_WIDTH = LINE_HEIGHT + 12
_WIDTHS = {"file": 20, "book": 18, "title": 20, "letter": 8, "year": 9, "folio": 8}  # characters
_USUAL_WIDTH = 15
_CELL_MARGIN = 4


class TableHeader(QHeaderView):
    """Its first section, which has no key, is that of the pictures."""

    sort_asked = Signal(str)

    def __init__(self, grid: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self.keys: list[str] = []
        self._titles = QStandardItemModel(self)
        self.setModel(self._titles)
        self.setAccessibleName(tr("Columns"))
        self.setSectionsClickable(True)
        self.setSortIndicatorShown(True)
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.sectionClicked.connect(self._ask_to_sort)
        self.hide()

    def show_columns(self, titles: Mapping[str, str]) -> None:
        if list(titles) == self.keys:
            return
        self.keys = list(titles)
        with QSignalBlocker(self):
            self._titles.clear()
            self._titles.setHorizontalHeaderLabels(["", *titles.values()])
            self.resizeSection(0, _PICTURE_WIDTH)
            character = self.fontMetrics().averageCharWidth()
            for section, key in enumerate(titles, start=1):
                self.resizeSection(section, _WIDTHS.get(key, _USUAL_WIDTH) * character)
        self.setVisible(bool(titles))

    def show_order(self, key: str, descending: bool) -> None:
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.setSortIndicator(self.keys.index(key) + 1 if key in self.keys else -1, order)

    def paint_line(
        self, painter: QPainter, box: QRect, cells: Sequence[str], thumbnail: QPixmap | None
    ) -> None:
        if thumbnail:
            frame = QRect(box.left(), box.top(), LINE_HEIGHT, LINE_HEIGHT)
            paint_fitted(painter, frame.adjusted(3, 3, -3, -3), thumbnail)
        painter.setPen(theme.text())
        painter.setFont(theme.font())
        for section, words in enumerate(cells, start=1):
            left = self.sectionViewportPosition(section) + _CELL_MARGIN
            cell = QRect(
                left, box.top(), self.sectionSize(section) - 2 * _CELL_MARGIN, box.height()
            )
            metrics, text = painter.fontMetrics(), words.replace("\n", " ")
            if " " in text:
                shown = elide_words(text, metrics, cell.width())
            else:  # file names and shelfmarks differ at their ends
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, cell.width())
            painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, shown)

    def _ask_to_sort(self, section: int) -> None:
        if section:
            self.sort_asked.emit(self.keys[section - 1])
