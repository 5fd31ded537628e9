"""A photo with what we found on it: the page's outline, the text's legibility, the defects."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPolygonF

from docinspect.engine.captures.assessment.assess import Corners
from docinspect.engine.captures.page.outline import is_convex
from docinspect.engine.i18n import tr
from docinspect.gui.widgets.image_view import ImageView, nudge, screen_pen

_REACH = 14  # pixels of the screen
_OUTLINE, _BOX, _LOUPE = QColor("#1e90ff"), QColor("#c026d3"), QColor("#111111")

Patch = tuple[QRectF, QColor]


class PhotoView(ImageView):
    corners_moved = Signal(object)
    pointed = Signal(QPointF)
    """The user clicked this place on the image."""

    def __init__(self) -> None:
        super().__init__(tr("The photo in view"))
        self.corners: list[QPointF] = []
        self._given: Corners = ()
        self._box: QRectF | None = None
        self._loupe: QRectF | None = None
        self._patches: Sequence[Patch] = ()
        self._dragged: int | None = None
        self._chosen: int | None = None
        self._pressed = QPointF()
        self.setMouseTracking(True)
        corner_keys = tr("The keys 1 to 4 choose a corner for the arrows to move.")
        self.setAccessibleDescription(f"{self.accessibleDescription()} {corner_keys}")

    def show_marks(
        self,
        corners: Corners = (),
        box: QRectF | None = None,
        patches: Sequence[Patch] = (),
        loupe: QRectF | None = None,
    ) -> None:
        if self._dragged is None and not (self._chosen is not None and corners and self.hasFocus()):
            self.corners, self._chosen = [QPointF(*corner) for corner in corners], None
        self._given = corners
        self._box, self._patches, self._loupe = box, patches, loupe
        self.update()

    def paint_over(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # no seams between patches
        for rect, colour in self._patches:
            painter.fillRect(rect, colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._box:
            painter.setPen(screen_pen(_BOX, 2, Qt.PenStyle.DashLine))
            painter.drawRect(self._box)
        if self._loupe:
            for pen in (screen_pen(QColor("white"), 3.5), screen_pen(_LOUPE, 1.5)):
                painter.setPen(pen)
                painter.drawRect(self._loupe)
        painter.setPen(screen_pen(_OUTLINE))
        painter.drawPolygon(QPolygonF(self.corners))
        painter.resetTransform()
        for number, corner in enumerate(self.corners):
            painter.setBrush(
                _OUTLINE if number in (self._dragged, self._chosen) else QColor("white")
            )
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
        direction = nudge(event)
        if self.corners and event.text() in ("1", "2", "3", "4"):
            self._chosen = None if self._chosen == int(event.text()) - 1 else int(event.text()) - 1
        elif self._chosen is not None and direction is not None:
            self.corners[self._chosen] = self.to_image(
                self.to_screen().map(self.corners[self._chosen]) + direction * 4
            )
            self._emit_corners()
        else:
            super().keyPressEvent(event)
        self.update()

    def let_go(self) -> None:
        """Stop any correction under way, as another photo is about to be shown."""
        self._dragged = self._chosen = None

    def _handle(self, corner: QPointF) -> QPointF:
        """A corner that the frame cuts off is held by the nearest point of the photo."""
        return self.to_screen().map(self.to_image(self.to_screen().map(corner)))

    def _corner_at(self, point: QPointF) -> int | None:
        distances = [QLineF(self._handle(corner), point).length() for corner in self.corners]
        return distances.index(min(distances)) if distances and min(distances) <= _REACH else None

    def _emit_corners(self) -> None:
        """Corners that fold the page over spring back."""
        corners = tuple((corner.x(), corner.y()) for corner in self.corners)
        if is_convex(corners):
            self.corners_moved.emit(corners)
        else:
            self.corners = [QPointF(*corner) for corner in self._given]
            self.update()
