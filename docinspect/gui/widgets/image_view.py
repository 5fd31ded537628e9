"""An image that can be zoomed and panned, alone or linked with others."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from docinspect.engine.i18n import tr
from docinspect.gui import theme
from docinspect.gui.widgets.picture import Drawable

_CENTRE = QPointF(0.5, 0.5)
_STEP = 1.25  # the zoom for one notch of the wheel, or one press of +
_BORDER, _ARROW_STEP = 8, 40  # pixels of the screen
_CRISP_FROM = 6  # at this magnification the image's pixels are drawn as squares
_TO_FIT = 0  # a factor that zooms all the way out
_LEAST_CLOSE_UP = 3  # the zoom of a double click, on an image that is shown near its full size
_MOST_ZOOM = 32  # pixels of the screen for one of the image
_NUDGES = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


def nudge(event: QKeyEvent) -> QPointF | None:
    """The direction of an arrow key."""
    return _NUDGES.get(Qt.Key(event.key()))


def screen_pen(
    colour: QColor, width: float = 2, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> QPen:
    """A pen as wide on the screen at any zoom."""
    pen = QPen(colour, width, style)
    pen.setCosmetic(True)
    return pen


class ImageView(QWidget):
    moved = Signal(float, QPointF)
    """The zoom, 1 being a fit, and the point at the centre, in fractions of the image."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.image: Drawable | None = None
        self.turns = 0
        self.mirrored = False
        self._message = ""
        self._zoom, self._centre = 1.0, _CENTRE
        self._dragged_from: QPointF | None = None
        self.setAccessibleName(name)
        self.setAccessibleDescription(
            tr("Zoom with the wheel, or + and −. Drag or use the arrows to move.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(120, 120)

    def show_image(
        self,
        image: Drawable | None,
        *,
        turns: int = 0,
        mirrored: bool = False,
        keep_zoom: bool = False,
    ) -> None:
        """Show an image turned by so many quarters clockwise, and then flipped if `mirrored`."""
        self.image, self.turns, self.mirrored, self._message = image, turns, mirrored, ""
        if not keep_zoom:
            self._zoom, self._centre = 1.0, _CENTRE
        self.update()

    def show_message(self, message: str) -> None:
        self.show_image(None)
        self._message = message

    def look(self, zoom: float, centre: QPointF) -> None:
        self._zoom, self._centre = zoom, centre
        self.update()

    def look_at(self, part: QRectF) -> None:
        """Fill the view with a part of the image, given in its pixels."""
        if self.image:
            width, height = self.image.size
            centre = QPointF(part.center().x() / width, part.center().y() / height)
            self.look(self._fit(part.width(), part.height()) / self._fit(width, height), centre)

    def to_screen(self) -> QTransform:
        width, height = self.image.size if self.image else (1, 1)
        scale = self._fit(width, height) * self._zoom
        middle = QRectF(self.rect()).center()
        turned = (
            QTransform()
            .translate(middle.x(), middle.y())
            .scale(-1 if self.mirrored else 1, 1)
            .rotate(90 * self.turns)
            .scale(scale, scale)
        )
        return turned.translate(-self._centre.x() * width, -self._centre.y() * height)

    def seen(self) -> QRectF:
        """What the view covers, in the image's pixels."""
        return self.to_screen().inverted()[0].mapRect(QRectF(self.rect()))

    def to_image(self, point: QPointF) -> QPointF:
        """The place on the image that is nearest to a point of the view."""
        width, height = self.image.size if self.image else (1, 1)
        place = self.to_screen().inverted()[0].map(point)
        return QPointF(min(max(place.x(), 0), width), min(max(place.y(), 0), height))

    def paint_over(self, painter: QPainter) -> None:
        """Draw on top of the image, in its pixels."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.text(16))
            if self.image is None:
                painter.setPen(theme.tone("quiet"))
                painter.drawText(
                    self.rect().adjusted(16, 0, -16, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self._message,
                )
            else:
                painter.setTransform(self.to_screen())
                whole = QRectF(0, 0, *self.image.size)
                wanted = whole.width() * self._scale() * self.devicePixelRatioF()
                level = next(
                    (each for each in reversed(self.image.levels) if each.width() >= wanted),
                    self.image.levels[0],
                )
                painter.setRenderHint(
                    QPainter.RenderHint.SmoothPixmapTransform, wanted < _CRISP_FROM * level.width()
                )
                painter.drawImage(whole, level)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.paint_over(painter)
            if self.hasFocus():
                painter.resetTransform()
                painter.setPen(theme.colour(QPalette.ColorRole.Highlight))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_by(_STEP ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_from is not None:
            self._pan(self._dragged_from - event.position())
            self._dragged_from = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        to_full_size = max(1 / self._scale(), _LEAST_CLOSE_UP)
        self._zoom_by(_TO_FIT if self._zoom > 1 else to_full_size, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        factor = {"+": _STEP, "=": _STEP, "-": 1 / _STEP, "0": _TO_FIT}.get(event.text())
        if factor is not None:
            self._zoom_by(factor, QRectF(self.rect()).center())
        elif (direction := nudge(event)) is not None:
            self._pan(direction * _ARROW_STEP)
        else:
            super().keyPressEvent(event)

    def _fit(self, width: float, height: float) -> float:
        """The scale at which so many pixels of the image just fit in the view."""
        width, height = (height, width) if self.turns % 2 else (width, height)
        room = self.rect().adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER)
        return min(room.width() / max(width, 1), room.height() / max(height, 1))

    def _scale(self) -> float:
        return self._fit(*self.image.size) * self._zoom if self.image else 1

    def _zoom_by(self, factor: float, anchor: QPointF) -> None:
        held = self.to_screen().inverted()[0].map(anchor)
        self._zoom = max(self._zoom * min(factor, max(_MOST_ZOOM / self._scale(), 1)), 1)
        self._pan(self.to_screen().map(held) - anchor)

    def _pan(self, shift: QPointF) -> None:
        if self.image:
            width, height = self.image.size
            centre = self.to_image(QRectF(self.rect()).center() + shift)
            self.look(
                self._zoom,
                QPointF(centre.x() / width, centre.y() / height) if self._zoom > 1 else _CENTRE,
            )
            self.moved.emit(self._zoom, self._centre)


def link(views: Sequence[ImageView]) -> None:
    """Make all of the views zoom and move together."""
    for leader in views:
        for follower in views:
            leader.moved.connect(follower.look)
