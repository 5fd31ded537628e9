"""The Sheet view: the prepared pages side by side, to check many at a glance."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from docinspect.engine.captures.assessment.results import TITLES, CaptureResult
from docinspect.engine.captures.export.reports import decision_title, defect_names
from docinspect.engine.i18n import percent, tr
from docinspect.gui import settings, theme
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.view_state import BatchViewState
from docinspect.gui.captures.views.capture_view import CaptureView
from docinspect.gui.captures.views.marks import DECISION_MARKS, MARKS, remark
from docinspect.gui.widgets.parts import elide_words

_WIDTHS = (104, 150, 220, 300)  # the least width of a card in pixels, at each zoom
_PAGE_SHAPE = 1.3  # height over width; a little squarer than A4, since some pages are wide
_ICON, _PADDING = 16, 7  # pixels
_ZOOM_KEYS = {"+": 1, "=": 1, "-": -1}
_ZOOM_SETTING = "captures/sheet_zoom"


class Sheet(CaptureView):
    def __init__(self, document: BatchDocument) -> None:
        super().__init__(document, tr("Contact sheet"))
        self._zoom = int(str(settings.stored().value(_ZOOM_SETTING, 1)))
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def headings(self) -> list[str]:
        return [""] * self.across

    def cell_text(self, view: BatchViewState, key: int, column: int) -> str:
        result = view.results[key]
        lines = (
            result.capture.title,
            remark(result),
            f"{tr(TITLES[result.standing])} {percent(result.accuracy)}",
            defect_names(result),
            decision_title(result),
        )
        return "\n".join(filter(None, lines))

    def paint_cell(
        self, painter: QPainter, cell: QRect, view: BatchViewState, key: int, column: int
    ) -> None:
        result, metrics = view.results[key], self.fontMetrics()
        if key in self.document.selection.keys:
            self._paint_selection(painter, cell, key == self.document.selection.current)
        card = cell.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        room = card.adjusted(0, 0, 0, -2 * metrics.height() - _PADDING // 2)
        decision = result.capture.decision
        painter.setOpacity(0.4 if decision and not decision.accepted else 1)
        page = self.paint_thumbnail(painter, room, result)
        painter.setOpacity(1)
        if title := remark(result):
            self._paint_badge(painter, room, page.top(), title)
        if decision:
            top = page.bottom() - metrics.height() - 3
            self._paint_badge(
                painter, room, top, decision_title(result), DECISION_MARKS[decision.accepted]
            )

        caption = QRect(card)
        caption.setTop(card.bottom() - 2 * metrics.height())
        self._paint_caption(painter, caption, result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[event.text()])
        else:
            super().keyPressEvent(event)

    def zoom(self, steps: int) -> None:
        """Make the pages larger, or for a negative number smaller."""
        self._zoom = min(max(self._zoom + steps, 0), len(_WIDTHS) - 1)
        settings.stored().setValue(_ZOOM_SETTING, self._zoom)
        self._fit_cards()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cards()

    def _fit_cards(self) -> None:
        self.across = max(self.viewport().width() // _WIDTHS[self._zoom], 1)
        page_width = self.viewport().width() // self.across - 2 * _PADDING
        height = round(page_width * _PAGE_SHAPE) + 2 * self.fontMetrics().height() + 2 * _PADDING
        self.verticalHeader().setDefaultSectionSize(height)
        self.lay_out()
        self.show_selection()

    def _paint_caption(self, painter: QPainter, room: QRect, result: CaptureResult) -> None:
        """The verdict and the name, centred under the page."""
        metrics, mark = self.fontMetrics(), MARKS[result.standing]
        verdict = f"{tr(TITLES[result.standing])} {percent(result.accuracy)}"
        verdict = elide_words(verdict, metrics, room.width() - _ICON - 3)
        left = room.center().x() - (metrics.horizontalAdvance(verdict) + _ICON + 3) // 2
        theme.icon(*mark).paint(painter, QRect(left, room.top(), _ICON, metrics.height()))
        painter.setPen(theme.tone(mark[1]))
        painter.drawText(left + _ICON + 3, room.top() + metrics.ascent(), verdict)
        is_one_case = self.document.request.case is not None
        name = result.capture.name if is_one_case else result.capture.title
        name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room.width())
        painter.setPen(theme.tone("quiet"))
        painter.drawText(room, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, name)

    def _paint_selection(self, painter: QPainter, cell: QRect, is_current: bool) -> None:
        highlight = theme.colour(QPalette.ColorRole.Highlight)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(highlight, 2) if is_current else Qt.PenStyle.NoPen)
        painter.setBrush(theme.translucent(highlight, 55))
        painter.drawRoundedRect(cell.adjusted(2, 2, -2, -2), 5, 5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_badge(
        self,
        painter: QPainter,
        room: QRect,
        top: int,
        text: str,
        mark: tuple[str, str] | None = None,
    ) -> None:
        """Draw a label over a page, at the right."""
        metrics, icon = self.fontMetrics(), _ICON + 3 if mark else 0
        text = elide_words(text, metrics, room.width() - icon - 8)
        badge = QRect(0, top, metrics.horizontalAdvance(text) + icon + 8, metrics.height() + 3)
        badge.moveRight(room.right())
        painter.setPen(theme.text(70))
        painter.setBrush(theme.colour(QPalette.ColorRole.Base, 235))
        painter.drawRoundedRect(badge.adjusted(0, 0, -1, -1), 3, 3)
        if mark:
            theme.icon(*mark).paint(painter, QRect(badge.left() + 4, top, _ICON, badge.height()))
        painter.setPen(theme.tone(mark[1] if mark else "first"))
        painter.drawText(badge.adjusted(icon, 0, 0, 0), Qt.AlignmentFlag.AlignCenter, text)
