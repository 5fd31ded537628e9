"""An image on which boxes are drawn, chosen, moved and resized, by mouse or by key."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QPen, QPolygonF

from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.gui import theme
from docinspect.gui.widgets.image_view import ImageView, nudge

# Lengths on the screen, in pixels.
_REACH = 7  # how near the pointer must be to take hold of a corner or an edge
_HANDLE = 3.5
_SMALLEST = 8
_KEY_STEP = 2

_KEY_PAUSE_MS = 500  # after which a run of arrow keys is one edit
_CORNER_CURSORS = (Qt.CursorShape.SizeFDiagCursor, Qt.CursorShape.SizeBDiagCursor)
_EDGE_CURSORS = (Qt.CursorShape.SizeVerCursor, Qt.CursorShape.SizeHorCursor)
_NEW = object()


class Outline(NamedTuple):
    quad: Quad
    label: str = ""
    tone: str = "good"
    is_dashed: bool = False


class _Grip(NamedTuple):
    key: Hashable
    moving: np.ndarray
    """Which of the four corners' x and y follow the pointer."""
    cursor: Qt.CursorShape


@dataclass
class _Draft:
    """A box that is being changed. Its corners are in fractions of the image."""

    key: Hashable
    corners: np.ndarray


class BoxView(ImageView):
    drawn = Signal(object)
    """A new `Quad`."""
    reshaped = Signal(object, object)
    """A box's key, and its new `Quad`."""
    chosen = Signal()

    def __init__(self, name: str, *, upright: bool = True, movable: bool = True) -> None:
        """Boxes that are not `upright` have corners that move one by one, to follow a tilt."""
        super().__init__(name)
        self.outlines: dict[Hashable, Outline] = {}
        self.current: Hashable | None = None
        self._is_upright, self._is_movable = upright, movable
        self._draft: _Draft | None = None
        self._drag: tuple[_Grip, np.ndarray, np.ndarray] | None = None
        """What is held, its corners at first, and where the pointer was then."""
        self._pause = QTimer(self, singleShot=True, interval=_KEY_PAUSE_MS)
        self._pause.timeout.connect(self.commit)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def show_outlines[Key: Hashable](self, outlines: Mapping[Key, Outline]) -> None:
        self.outlines = dict(outlines.items())
        if self.current not in self.outlines:
            self.current = None
        self.update()

    def choose(self, key: Hashable | None) -> None:
        self.commit()
        self.current = key
        self.chosen.emit()
        self.update()

    def choose_next(self) -> None:
        if keys := list(self.outlines):
            following = keys.index(self.current) + 1 if self.current in keys else 0
            self.choose(keys[following % len(keys)])

    def draw_in_middle(self) -> None:
        """Start a box without the mouse."""
        if self.image:
            middle, half = QRectF(self.rect()).center(), QPointF(40, 40)
            (left, top), (right, bottom) = map(self._fractions, (middle - half, middle + half))
            self.drawn.emit(Quad.of(RelativeBox(left, top, right, bottom)))

    def commit(self) -> None:
        """Signal the box that was being changed, if any."""
        self._pause.stop()
        draft, self._draft, self._drag = self._draft, None, None
        self.update()
        if draft is None or np.ptp(self._on_screen(draft.corners), axis=0).min() < _SMALLEST:
            return
        quad = Quad(tuple(map(tuple, draft.corners.tolist())))
        if draft.key is _NEW:
            self.drawn.emit(Quad.of(quad.box))
        elif draft.key in self.outlines:
            quad = Quad.of(quad.box) if self._is_upright else quad
            self.outlines[draft.key] = self.outlines[draft.key]._replace(quad=quad)
            self.reshaped.emit(draft.key, quad)

    def paint_over(self, painter: QPainter) -> None:
        painter.resetTransform()
        with theme.on_paper():  # the page is light, whatever the desktop
            for key, outline in self.outlines.items():
                self._paint_box(painter, key, outline)
            if self._draft and self._draft.key is _NEW:
                self._paint_box(painter, _NEW, Outline(Quad(())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.image is None:
            super().mousePressEvent(event)
            return
        grip, start = self._grip_at(event.position()), self._fractions(event.position())
        self.choose(None if grip.key is _NEW else grip.key)
        if grip.key is _NEW:
            self._drag = grip, np.tile(start, (4, 1)), start
        elif self._is_movable:
            self._drag = grip, self._corners(grip.key), start

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is None:
            self.setCursor(self._grip_at(event.position()).cursor)
            super().mouseMoveEvent(event)
            return
        grip, corners, start = self._drag
        shift = self._fractions(event.position()) - start
        is_tremor = np.ptp(self._on_screen(np.array([start, start + shift])), axis=0).max() < 3
        if self._draft or not is_tremor:
            self._shift(grip.key, corners, grip.moving, shift)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.commit()
        super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = nudge(event)
        if direction is None or self.current is None or not self._is_movable:
            super().keyPressEvent(event)
            return
        is_sizing = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        middle = QRectF(self.rect()).center()
        shift = self._fractions(middle + direction * _KEY_STEP) - self._fractions(middle)
        moving = _following([2]) if is_sizing else np.ones((4, 2), bool)
        self._shift(self.current, self._corners(self.current), moving, shift)
        self._pause.start()

    def _shift(
        self, key: Hashable, corners: np.ndarray, moving: np.ndarray, shift: np.ndarray
    ) -> None:
        """No corner leaves the image."""
        least = np.where(moving, -corners, -1).max(axis=0)
        most = np.where(moving, 1 - corners, 1).min(axis=0)
        self._draft = _Draft(key, corners + moving * shift.clip(least, most))
        self.update()

    def _grip_at(self, position: QPointF) -> _Grip:
        point = np.array(position.toTuple())
        for key in sorted(self.outlines, key=lambda key: key != self.current):
            corners = self._on_screen(self._corners(key))
            if self._is_movable and (grip := self._grip_on_edge(key, corners, point)):
                return grip
            if _polygon(corners).containsPoint(position, Qt.FillRule.OddEvenFill):
                shapes = Qt.CursorShape
                cursor = shapes.SizeAllCursor if self._is_movable else shapes.PointingHandCursor
                return _Grip(key, np.ones((4, 2), bool), cursor)
        return _Grip(_NEW, _following([2]), Qt.CursorShape.CrossCursor)

    def _grip_on_edge(self, key: Hashable, corners: np.ndarray, point: np.ndarray) -> _Grip | None:
        moved_with = _following if self._is_upright else _alone
        for number, corner in enumerate(corners):
            if np.linalg.norm(point - corner) <= _REACH:
                return _Grip(key, moved_with([number]), _CORNER_CURSORS[number % 2])
        for number, corner in enumerate(corners):
            following = (number + 1) % 4
            edge = corners[following] - corner
            along = np.clip((point - corner) @ edge / max(edge @ edge, 1), 0, 1)
            if np.linalg.norm(corner + along * edge - point) <= _REACH / 2:
                return _Grip(key, moved_with([number, following]), _EDGE_CURSORS[number % 2])
        return None

    def _corners(self, key: Hashable) -> np.ndarray:
        if self._draft and self._draft.key == key:
            return self._draft.corners
        return np.array(self.outlines[key].quad.corners)

    def _fractions(self, position: QPointF) -> np.ndarray:
        return np.array(self.to_image(position).toTuple()) / self._size

    def _on_screen(self, corners: np.ndarray) -> np.ndarray:
        to_screen = self.to_screen()
        return np.array([to_screen.map(QPointF(*each)).toTuple() for each in corners * self._size])

    @property
    def _size(self) -> np.ndarray:
        return np.array(self.image.size if self.image else (1, 1))

    def _paint_box(self, painter: QPainter, key: Hashable, outline: Outline) -> None:
        corners, is_current = self._on_screen(self._corners(key)), key in (self.current, _NEW)
        colour = theme.tone("first" if is_current else outline.tone)
        style = Qt.PenStyle.DashLine if outline.is_dashed else Qt.PenStyle.SolidLine
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (  # the pale line keeps the box visible on black ink
            QPen(theme.colour(QPalette.ColorRole.Base, 170), 4),
            QPen(colour, 2, style),
        ):
            painter.setPen(pen)
            painter.drawPolygon(_polygon(corners))
        if outline.label:
            tab = QRectF(painter.fontMetrics().boundingRect(outline.label)).adjusted(0, 0, 10, 2)
            tab.moveBottomLeft(QPointF(*corners.min(axis=0)) + QPointF(-1, -3))
            painter.fillRect(tab, colour)
            painter.setPen(theme.colour(QPalette.ColorRole.Base))
            painter.drawText(tab, Qt.AlignmentFlag.AlignCenter, outline.label)
        if is_current and self._is_movable:
            painter.setPen(QPen(colour, 1.5))
            painter.setBrush(theme.colour(QPalette.ColorRole.Base))
            for x, y in corners:
                painter.drawRect(QRectF(x - _HANDLE, y - _HANDLE, 2 * _HANDLE, 2 * _HANDLE))


def _following(corners: list[int]) -> np.ndarray:
    """Which coordinates of an upright box move with one corner, or with the edge between two."""
    sides = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return np.logical_and.reduce([sides == sides[corner] for corner in corners])


def _alone(corners: list[int]) -> np.ndarray:
    moving = np.zeros((4, 2), bool)
    moving[corners] = True
    return moving


def _polygon(corners: np.ndarray) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in corners.tolist()])
