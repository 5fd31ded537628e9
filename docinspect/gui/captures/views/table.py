"""The List view: a row for each capture, with its verdict, its defects and the decision."""

from PySide6.QtCore import QRect, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from docinspect.engine.captures.assessment.results import TITLES
from docinspect.engine.captures.export.reports import decision_title, defect_names
from docinspect.engine.errors import printable
from docinspect.engine.i18n import percent, tr
from docinspect.gui import theme
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.filters import SORTS
from docinspect.gui.captures.model.view_state import BatchViewState
from docinspect.gui.captures.views.capture_view import CaptureView
from docinspect.gui.captures.views.marks import DECISION_MARKS, MARKS, remark
from docinspect.gui.widgets.parts import elide_words

_COLUMNS = ("file", "verdict", "defects", "decision")  # keys of SORTS
_THUMBNAIL, _ICON, _INDENT, _PADDING = 44, 16, 16, 4  # pixels


class Table(CaptureView):
    def __init__(self, document: BatchDocument) -> None:
        super().__init__(document, tr("Photos"))
        self.lay_out()
        height = max(_THUMBNAIL, 2 * self.fontMetrics().height()) + _PADDING
        self.verticalHeader().setDefaultSectionSize(height)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicatorShown(True)
        header.setSectionsClickable(True)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.sortIndicatorChanged.connect(self._sort)
        document.request_changed.connect(self._show_sort)

    def headings(self) -> list[str]:
        return [tr(SORTS[name].title) for name in _COLUMNS]

    def cell_text(self, view: BatchViewState, key: int, column: int) -> str:
        return "\n".join(_lines(view, key, _COLUMNS[column])).strip()

    def cell_tip(self, view: BatchViewState, key: int, column: int) -> str:
        if _COLUMNS[column] == "file":
            return printable(str(view.results[key].capture.shown_path))
        return self.cell_text(view, key, column)

    def paint_cell(
        self, painter: QPainter, cell: QRect, view: BatchViewState, key: int, column: int
    ) -> None:
        result, name = view.results[key], _COLUMNS[column]
        if key in self.document.selection.keys:  # pale, so that the verdicts' colours stay legible
            is_current = key == self.document.selection.current
            painter.fillRect(
                cell, theme.colour(QPalette.ColorRole.Highlight, 80 if is_current else 45)
            )
        room = cell.adjusted(_PADDING, 0, -_PADDING, 0)
        if name == "file":
            room.setLeft(self._paint_page(painter, room, view, key) + 2 * _PADDING)
        elif name == "verdict":
            room.setLeft(_paint_mark(painter, room, MARKS[result.standing]))
        elif name == "decision" and (decision := result.capture.decision):
            room.setLeft(_paint_mark(painter, room, DECISION_MARKS[decision.accepted]))
        is_done = result.capture.decision is not None and name != "decision"
        lines = [line for line in _lines(view, key, name) if line]
        metrics = self.fontMetrics()
        top = room.center().y() - len(lines) * metrics.height() // 2 + 1
        for number, line in enumerate(lines):
            is_remark = number > 0 and name in ("file", "decision")
            painter.setPen(theme.tone("quiet") if is_done or is_remark else theme.text())
            if name == "file" and number == 0:
                shown = metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room.width())
            else:
                shown = elide_words(line, metrics, room.width())
            painter.drawText(room.left(), top + number * metrics.height() + metrics.ascent(), shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width_of, room = self.fontMetrics().horizontalAdvance, self.viewport().width()
        mark = _ICON + 4 * _PADDING
        widths = {
            "verdict": max(width_of(tr(title)) for title in TITLES.values()) + mark,
            "defects": room * 23 // 100,
            "decision": max(width_of(tr("Accepted")) + mark, room // 6),
        }
        for name, width in widths.items():
            self.setColumnWidth(_COLUMNS.index(name), width)

    def _paint_page(self, painter: QPainter, room: QRect, view: BatchViewState, key: int) -> int:
        """Draw the thumbnail, indented if it hangs under a better shot. Return its right edge.

        The line that it hangs on is dotted while the stack is only our suggestion.
        """
        square = QRect(room.left(), room.center().y() - _THUMBNAIL // 2 + 1, _THUMBNAIL, _THUMBNAIL)
        if view.is_under_another(key):
            stack, x = view.results[key].stack, room.left() + _INDENT // 2
            style = Qt.PenStyle.SolidLine if stack and stack.confirmed else Qt.PenStyle.DotLine
            painter.setPen(QPen(theme.tone("first", 170), 2, style, Qt.PenCapStyle.FlatCap))
            painter.drawLine(x, room.top(), x, room.bottom())
            square.translate(_INDENT, 0)
        self.paint_thumbnail(painter, square, view.results[key])
        return square.right()

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        descending = order == Qt.SortOrder.DescendingOrder
        self.document.change_request(sort=_COLUMNS[column], descending=descending)

    def _show_sort(self) -> None:
        request, header = self.document.request, self.horizontalHeader()
        column = _COLUMNS.index(request.sort) if request.sort in _COLUMNS else -1
        with QSignalBlocker(header):
            header.setSortIndicator(column, Qt.SortOrder(int(request.descending)))


def _lines(view: BatchViewState, key: int, column: str) -> tuple[str, str]:
    """The two lines of a cell."""
    result = view.results[key]
    capture = result.capture
    if column == "file":
        return capture.name, " · ".join(filter(None, [remark(result), capture.case]))
    if column == "verdict":
        return tr(TITLES[result.standing]), percent(result.accuracy)
    if column == "defects":
        first, _, others = defect_names(result).partition(", ")
        return first, others
    return decision_title(result), capture.decision.reason if capture.decision else ""


def _paint_mark(painter: QPainter, room: QRect, mark: tuple[str, str]) -> int:
    """Draw an icon at the left of a cell, and return where the text may begin."""
    theme.icon(*mark).paint(painter, QRect(room.left(), room.top(), _ICON, room.height()))
    return room.left() + _ICON + _PADDING
