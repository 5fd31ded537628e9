"""The batch's scores as a histogram, with the two thresholds as handles."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from docinspect.engine.captures.assessment.verdict import Policy
from docinspect.engine.i18n import percent, tr
from docinspect.gui import theme
from docinspect.gui.widgets.image_view import nudge

_INSET, _REACH = 8, 14  # pixels


class Histogram(QWidget):
    moved = Signal(float, float)
    """The two thresholds, while one of them is being moved."""
    settled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._counts = np.zeros(1)
        self._thresholds = [0.0, 1.0]
        self._handle = 0
        self._is_dragging = False
        self.setAccessibleName(tr("Scores and thresholds"))
        self.setToolTip(
            tr(
                "How many photos have each score. Drag the two thresholds;"
                " or choose one with Up and Down, and move it with Left and Right."
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setFixedHeight(4 * self.fontMetrics().height())

    def show_scores(self, counts: np.ndarray, policy: Policy) -> None:
        self._counts = counts
        if not self._is_dragging:
            self._thresholds = [policy.retake_below, policy.accept_from]
        self.update()

    def x_of(self, score: float) -> float:
        return _INSET + score * (self.width() - 2 * _INSET)

    def paintEvent(self, event: QPaintEvent) -> None:
        top, base = 6, self.height() - self.fontMetrics().height() - 2
        low, high = self._thresholds
        # With the square root, a single photo still shows beside hundreds.
        heights = np.sqrt(self._counts / max(self._counts.max(), 1)) * (base - top)
        with QPainter(self) as painter:
            for start, stop, tone in ((0, low, "bad"), (low, high, "doubt"), (high, 1, "good")):
                zone = QRectF(QPointF(self.x_of(start), top), QPointF(self.x_of(stop), base))
                painter.setClipRect(zone)
                painter.fillRect(zone, theme.tone(tone, 22))
                for number, height in enumerate(heights):
                    left, right = (
                        self.x_of(number / len(heights)),
                        self.x_of((number + 1) / len(heights)),
                    )
                    painter.fillRect(
                        QRectF(left, base - height, right - left - 1, height), theme.tone(tone, 200)
                    )
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, x in enumerate(map(self.x_of, self._thresholds)):
                is_held = number == self._handle and (self.hasFocus() or self._is_dragging)
                painter.setPen(QPen(theme.tone("first") if is_held else theme.text(), 2))
                painter.setBrush(self.palette().base())
                painter.drawLine(QPointF(x, top - 4), QPointF(x, base))
                painter.drawRoundedRect(QRectF(x - 4, (top + base) / 2 - 9, 8, 18), 3, 3)
            painter.setFont(theme.font(0.9))
            painter.setPen(theme.tone("quiet"))
            words = (
                tr("retake under {score}", score=percent(low)),
                tr("accept from {score}", score=percent(high)),
            )
            widths = [painter.fontMetrics().horizontalAdvance(each) for each in words]
            second = min(
                max(self.x_of(high) - widths[1] / 2, _INSET + widths[0] + 12),
                self.x_of(1) - widths[1],
            )
            first = max(min(self.x_of(low) - widths[0] / 2, second - widths[0] - 12), _INSET)
            for x, text in zip((first, second), words, strict=True):
                painter.drawText(QPointF(x, self.height() - 4), text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (handle := self._handle_at(event)) is not None:
            self._handle, self._is_dragging = handle, True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self._move((event.position().x() - _INSET) / (self.width() - 2 * _INSET))
        else:
            self.setCursor(
                Qt.CursorShape.ArrowCursor
                if self._handle_at(event) is None
                else Qt.CursorShape.SizeHorCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self._is_dragging = False
            self.settled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (direction := nudge(event)) is None:
            super().keyPressEvent(event)
        elif direction.y():
            self._handle = 1 - self._handle
            self.update()
        else:
            self._move(self._thresholds[self._handle] + direction.x() / 100)
            self.settled.emit()

    def _handle_at(self, event: QMouseEvent) -> int | None:
        x, (low, high) = event.position().x(), map(self.x_of, self._thresholds)
        handle = int(x > (low + high) / 2)
        return handle if abs(x - (low, high)[handle]) <= _REACH else None

    def _move(self, score: float) -> None:
        low, high = self._thresholds
        least, most = (0.0, high) if self._handle == 0 else (low, 1.0)
        self._thresholds[self._handle] = min(max(round(score, 2), least), most)
        self.moved.emit(*self._thresholds)
        self.update()
