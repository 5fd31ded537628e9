"""A photo with what we found on it: the page's outline, the text's legibility, the defects."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPolygonF

from docinspect.engine.captures.assessment.assess import Corners
from docinspect.engine.captures.page.outline import is_convex
from docinspect.engine.i18n import tr
from docinspect.gui.widgets.image_view import ImageView, nudge, screen_pen
from docinspect.gui.widgets.number_keys import digit_of

_REACH, _KEY_STEP = 14, 4  # pixels of the screen
_OUTLINE, _BOX, _LOUPE = QColor("#1e90ff"), QColor("#c026d3"), QColor("#111111")
_DEFECT, _WHITE = QColor("#c4320a"), QColor("white")


@dataclass(frozen=True)
class Marks:
    """What is drawn over a photo, in its pixels."""

    corners: Corners = ()
    tints: Sequence[tuple[QRectF, QColor]] = ()
    defects: Sequence[tuple[QRectF, str]] = ()
    """Each with its name."""
    loupe: QRectF | None = None
    measured_box: QRectF | None = None


class PhotoView(ImageView):
    corners_moved = Signal(object)
    pointed = Signal(QPointF)
    """The user clicked this place on the image."""

    def __init__(self) -> None:
        super().__init__(tr("The photo in view"))
        self.marks = Marks()
        self.corners: list[QPointF] = []
        """Those of `marks`, or where the user is moving them."""
        self._dragged: int | None = None
        self._chosen: int | None = None
        self._pressed = QPointF()
        self.setMouseTracking(True)
        corner_keys = tr("The keys 1 to 4 choose a corner for the arrows to move.")
        self.setAccessibleDescription(f"{self.accessibleDescription()} {corner_keys}")

    def show_marks(self, marks: Marks) -> None:
        is_keying = self._chosen is not None and marks.corners and self.hasFocus()
        if self._dragged is None and not is_keying:
            self.corners, self._chosen = [QPointF(*corner) for corner in marks.corners], None
        self.marks = marks
        self.update()

    def let_go(self) -> None:
        """Stop any correction under way, as another photo is about to be shown."""
        self._dragged = self._chosen = None

    def paint_over(self, painter: QPainter) -> None:
        marks = self.marks
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # no seams between tints
        for rect, colour in marks.tints:
            painter.fillRect(rect, colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if marks.measured_box:
            painter.setPen(screen_pen(_BOX, 2, Qt.PenStyle.DashLine))
            painter.drawRect(marks.measured_box)
        if marks.loupe:
            _paint_frame(painter, marks.loupe, _LOUPE, 1)
        for rect, _ in marks.defects:
            _paint_frame(painter, rect, _DEFECT, 2)
        painter.setPen(screen_pen(_OUTLINE))
        painter.drawPolygon(QPolygonF(self.corners))
        painter.resetTransform()
        self._paint_defect_names(painter)
        painter.setPen(screen_pen(_OUTLINE))
        for number, corner in enumerate(self.corners):
            painter.setBrush(_OUTLINE if number in (self._dragged, self._chosen) else _WHITE)
            painter.drawEllipse(self._handle(corner), 6, 6)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged, self._pressed = self._corner_at(event.position()), event.position()
        if self._dragged is None:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged is None:
            is_on_corner = self._corner_at(event.position()) is not None
            self.setCursor(
                Qt.CursorShape.SizeAllCursor if is_on_corner else Qt.CursorShape.ArrowCursor
            )
            super().mouseMoveEvent(event)
        else:
            self.corners[self._dragged] = self.to_image(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, None
        if event.position() == self._pressed:
            self.pointed.emit(self.to_image(event.position()))
        elif dragged is not None:
            self._emit_corners()
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit, direction = digit_of(event), nudge(event)
        if digit and digit <= len(self.corners):
            self._chosen = None if self._chosen == digit - 1 else digit - 1
        elif self._chosen is not None and direction is not None:
            on_screen = self.to_screen().map(self.corners[self._chosen])
            self.corners[self._chosen] = self.to_image(on_screen + direction * _KEY_STEP)
            self._emit_corners()
        else:
            super().keyPressEvent(event)
        self.update()

    def _paint_defect_names(self, painter: QPainter) -> None:
        """Put each name on its frame's top edge, within the view and clear of the others."""
        metrics, view = self.fontMetrics(), QRectF(self.rect())
        labels: list[QRectF] = []
        for rect, name in self.marks.defects:
            frame = self.to_screen().mapRect(rect)
            if not frame.intersects(view):
                continue
            label = QRectF(0, 0, metrics.horizontalAdvance(name) + 10, metrics.height() + 2)
            label.moveLeft(max(min(frame.left() - 1, view.right() - label.width()), 0))
            label.moveTop(max(frame.top() - label.height(), 0))
            while any(map(label.intersects, labels)):
                label.translate(0, label.height() + 1)
            labels.append(label)
            painter.fillRect(label, _DEFECT)
            painter.setPen(_WHITE)
            painter.drawText(label, Qt.AlignmentFlag.AlignCenter, name)

    def _handle(self, corner: QPointF) -> QPointF:
        """Where a corner is held on the screen: one beyond the photo, at the photo's edge."""
        return self.to_screen().map(self.to_image(self.to_screen().map(corner)))

    def _corner_at(self, point: QPointF) -> int | None:
        distances = [QLineF(self._handle(corner), point).length() for corner in self.corners]
        return distances.index(min(distances)) if distances and min(distances) <= _REACH else None

    def _emit_corners(self) -> None:
        """Corners that would make the outline cross itself go back to where they were."""
        corners = tuple((corner.x(), corner.y()) for corner in self.corners)
        if is_convex(corners):
            self.corners_moved.emit(corners)
        else:
            self.corners = [QPointF(*corner) for corner in self.marks.corners]
            self.update()


def _paint_frame(painter: QPainter, rect: QRectF, colour: QColor, width: float) -> None:
    """Draw a rectangle edged in white, so that it shows on any photo."""
    for pen in (screen_pen(_WHITE, width + 2), screen_pen(colour, width)):
        painter.setPen(pen)
        painter.drawRect(rect)
