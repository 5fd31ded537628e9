"""Cards, or the lines of a table, in titled sections. Only what is in view costs time."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QToolTip

from docinspect.engine.i18n import tr
from docinspect.gui import theme
from docinspect.gui.lettrines.browser.card import (
    Card,
    Heading,
    card_height,
    paint_card,
    paint_gap,
    paint_heading,
    paint_highlight,
    paint_pair,
)
from docinspect.gui.lettrines.browser.grid_layout import PADDING, GridLayout
from docinspect.gui.lettrines.browser.table import LINE_HEIGHT, TableHeader
from docinspect.gui.lettrines.model.arrangement import Arrangement
from docinspect.gui.lettrines.model.selection import Selection
from docinspect.gui.widgets.number_keys import COMMAND_MODIFIERS, digit_of
from docinspect.gui.widgets.parts import tooltip
from docinspect.gui.widgets.thumbnails import Thumbnails

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


class Captions(Protocol):
    """The words of the grid, which are made only for what is in view."""

    @property
    def figure_lines(self) -> int:
        """How many lines each card needs for a score, its terms, or a confidence."""

    @property
    def columns(self) -> Mapping[str, str]:
        """The titles of the table's columns, by key. With none, cards are shown."""

    def cells(self, place: int) -> list[str]: ...

    def card(self, place: int) -> Card: ...

    def heading(self, section: int) -> Heading: ...


class Grid(QAbstractScrollArea):
    selected = Signal(object)
    """The `Selection` that the user asks for."""
    activated = Signal()
    letter_typed = Signal(str)
    digit_typed = Signal(int)
    gap_opened = Signal(int)
    """The user asks what might fill the gap at this place."""
    dragged_to = Signal(int)
    """The selection was dragged onto this section."""

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.shown = Arrangement()
        self.captions: Captions | None = None
        self.message = ""
        """Shown when there is no card."""
        self.takes_drags = False
        self.cursor_place: int | None = None
        """Where the keyboard is."""
        self._thumbnails = thumbnails
        self._selection = Selection()
        self._anchor: int | None = None
        self._pressed_at: QPoint | None = None
        self._drag_target: int | None = None
        self._side = 128
        self.setAccessibleName(tr("Lettrines"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumWidth(260)
        self.header = TableHeader(self)
        self.header.sectionResized.connect(self._lay_out)
        self.horizontalScrollBar().valueChanged.connect(self.header.setOffset)
        thumbnails.loaded.connect(self.viewport().update)
        self._lay_out()

    def show_cards(
        self, shown: Arrangement, captions: Captions | None, current: int | None
    ) -> None:
        """`current` is the row to which the keyboard goes, if the cards are not the same."""
        if not np.array_equal(shown.rows, self.shown.rows):
            self.cursor_place = self._anchor = shown.place_of(current)
            self._drag_target = None
        self.shown, self.captions = shown, captions
        self.header.show_columns(captions.columns if captions else {})
        self.setViewportMargins(0, self.header.sizeHint().height() if self._is_table else 0, 0, 0)
        self._lay_out()

    def show_selection(self, selection: Selection) -> None:
        self._selection = selection
        place, current = self.cursor_place, selection.current
        if current is not None and (place is None or self.shown.rows[place] != current):
            self.cursor_place = self._anchor = self.shown.place_of(current)
            self.scroll_to_cursor()
        spoken = tr("Lettrines")
        if self.cursor_place is not None:
            spoken = self._words_at(self.cursor_place)
        self.setAccessibleName(spoken)  # screen readers follow it
        self.viewport().update()

    def set_side(self, side: int) -> None:
        scrolled = self.verticalScrollBar().value()
        first = self._layout.places_between(scrolled, 1).start
        self._side = side
        self._lay_out()
        if scrolled and first < len(self.shown):
            self.verticalScrollBar().setValue(self._layout.card(first).top())

    def go_to(self, place: int, modifiers: Qt.KeyboardModifier = _Modifier.NoModifier) -> None:
        """Move the keyboard to a place, and select as a click with these keys held does."""
        rows = self.shown.rows
        if not len(rows):
            return
        self.cursor_place = place = min(max(place, 0), len(rows) - 1)
        chosen = np.zeros(len(rows), bool)
        if modifiers & _Modifier.ControlModifier:
            chosen = np.isin(rows, self._selection.rows)
        if modifiers & _Modifier.ShiftModifier and self._anchor is not None:
            chosen[min(place, self._anchor) : max(place, self._anchor) + 1] = True
        else:
            chosen[rows == rows[place]] = not chosen[place]
            self._anchor = place
        self.scroll_to_cursor()
        self.selected.emit(Selection.of(rows[chosen], int(rows[place])))

    def scroll_to_cursor(self) -> None:
        if self.cursor_place is None:
            return
        card, bar = self._layout.card(self.cursor_place), self.verticalScrollBar()
        least = card.bottom() + PADDING - self.viewport().height()
        most = card.top() - self._layout.heading_height - PADDING
        bar.setValue(min(max(bar.value(), least), most))

    def box_of(self, place: int) -> QRect:
        """Where a card is, in the viewport."""
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return self._layout.card(place).translated(-scrolled)

    def heading_box(self, section: int) -> QRect:
        return self._layout.heading(section).translated(0, -self.verticalScrollBar().value())

    def paintEvent(self, event: QPaintEvent) -> None:
        in_view = self.verticalScrollBar().value(), self.viewport().height()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if not len(self.shown) or self.captions is None:
                painter.setPen(theme.tone("quiet"))
                painter.drawText(
                    self.viewport().rect().adjusted(30, 0, -30, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self.message,
                )
                return
            for place in self._layout.places_between(*in_view):
                self._paint_place(painter, self.captions, place)
            if self._layout.heading_height:
                for section in self._layout.sections_between(*in_view):
                    box, is_target = self.heading_box(section), section == self._drag_target
                    paint_highlight(painter, box, selected=is_target, focused=is_target)
                    paint_heading(painter, box, self.captions.heading(section))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        place, is_left = self._place_at(point), event.button() == Qt.MouseButton.LeftButton
        may_drag = self.takes_drags and is_left and not event.modifiers()
        self._pressed_at = point if may_drag and place is not None else None
        if place is None:
            self._select_section_at(point, event.modifiers())
        elif self.shown.rows[place] not in self._selection or (is_left and not may_drag):
            self.go_to(place, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, bar = event.position().toPoint(), self.verticalScrollBar()
        if self._pressed_at is None or not len(self._selection) or not len(self.shown):
            return
        if (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            beyond_edge = min(point.y(), 0) + max(point.y() - self.viewport().height(), 0)
            bar.setValue(bar.value() + beyond_edge)
            self._drag_target = self._layout.section_at(point.y() + bar.value())
            self.viewport().setCursor(Qt.CursorShape.DragMoveCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed_at, target = self._pressed_at, self._drag_target
        self._pressed_at = self._drag_target = None
        self.viewport().unsetCursor()
        self.viewport().update()
        if target is not None:
            self.dragged_to.emit(target)
        elif pressed_at is not None and (place := self._place_at(pressed_at)) is not None:
            self.go_to(place)
            self._open_gap()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place = self._place_at(event.position().toPoint())
        if place is not None and place not in self.shown.gaps:
            self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (target := self._target_of(event.key())) is not None:
            self.go_to(target, event.modifiers() & _Modifier.ShiftModifier)
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space):
            self._open_gap()
        elif event.key() == _Key.Key_Escape:
            self.selected.emit(Selection())
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selected.emit(Selection.of(self.shown.rows, self._selection.current))
        elif (digit := digit_of(event)) is not None:
            self.digit_typed.emit(digit)
        elif event.text().isalpha() and not event.modifiers() & COMMAND_MODIFIERS:
            self.letter_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # On a French keyboard the 6 key types "-", which is also the key of an action.
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and digit_of(event) is not None:
            event.accept()
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (place := self._place_at(event.pos())) is not None:
            words = tooltip(self._words_at(place))
            QToolTip.showText(event.globalPos(), words, self.viewport(), self.box_of(place))
            return True
        return super().viewportEvent(event)

    @property
    def _is_table(self) -> bool:
        return bool(self.header.keys)

    def _open_gap(self) -> None:
        if self.cursor_place in self.shown.gaps:
            self.gap_opened.emit(self.cursor_place)

    def _paint_place(self, painter: QPainter, captions: Captions, place: int) -> None:
        box, row = self.box_of(place), int(self.shown.rows[place])
        has_cursor = place == self.cursor_place
        if place in self.shown.gaps:
            paint_highlight(painter, box, selected=has_cursor, focused=has_cursor)
            paint_gap(painter, box, self._side, self.shown.gaps[place])
            return
        if place < self.shown.paired and place % 2 == 0:
            paint_pair(painter, box.united(self.box_of(place + 1)))
        card = captions.card(place)
        side = LINE_HEIGHT if self._is_table else self._side
        thumbnail = self._thumbnails.get(row, card.version, side * self.devicePixelRatioF())
        paint_highlight(
            painter, box, selected=row in self._selection, focused=has_cursor and self.hasFocus()
        )
        if self._is_table:
            self.header.paint_line(painter, box, captions.cells(place), thumbnail)
        else:
            paint_card(painter, box, self._side, card, thumbnail)

    def _words_at(self, place: int) -> str:
        if place in self.shown.gaps:
            return tr("Missing: {letters}", letters=" ".join(self.shown.gaps[place]))
        return self.captions.card(place).spoken if self.captions else ""

    def _lay_out(self) -> None:
        viewport, width = self.viewport(), self.viewport().width()
        if self._is_table:
            width = max(width, self.header.length())
            card = QSize(width - 2 * PADDING, LINE_HEIGHT)
            top = self.frameWidth()
            self.header.setGeometry(viewport.x(), top, viewport.width(), viewport.y() - top)
        else:
            figure_lines = self.captions.figure_lines if self.captions else 0
            card = QSize(self._side + 2 * PADDING, card_height(self._side, figure_lines))
        is_titled = any(subject != "" for subject in self.shown.subjects[:2])
        heading_height = 2 * self.fontMetrics().height() if is_titled else 0
        self._layout = GridLayout(self.shown, width, card, heading_height)
        self.horizontalScrollBar().setRange(0, width - viewport.width())
        self.horizontalScrollBar().setPageStep(viewport.width())
        bar = self.verticalScrollBar()
        bar.setRange(0, max(self._layout.height - viewport.height(), 0))
        bar.setPageStep(viewport.height())
        bar.setSingleStep(self._layout.card_height // 4)
        viewport.update()

    def _place_at(self, point: QPoint) -> int | None:
        line = self._layout.places_between(point.y() + self.verticalScrollBar().value(), 0)
        return next((place for place in line if self.box_of(place).contains(point)), None)

    def _select_section_at(self, point: QPoint, modifiers: Qt.KeyboardModifier) -> None:
        """A click on a heading selects its section; a click on empty space, nothing."""
        is_adding = modifiers & _Modifier.ControlModifier
        chosen = self._selection.rows if is_adding else np.empty(0, int)
        y = point.y() + self.verticalScrollBar().value()
        for section in self._layout.sections_between(y, 0):
            if self.heading_box(section).contains(point):
                chosen = np.append(chosen, self.shown.rows_of(section))
        self.cursor_place = self._anchor = None
        self.selected.emit(Selection.of(chosen))

    def _target_of(self, key: int) -> int | None:
        """Return the place that a key moves to, or None if it is not a key that moves."""
        here, layout = self.cursor_place, self._layout
        if key in (_Key.Key_Home, _Key.Key_End):
            return 0 if key == _Key.Key_Home else len(self.shown)
        if key in (_Key.Key_Up, _Key.Key_Down):
            step = -1 if key == _Key.Key_Up else 1
            return 0 if here is None else layout.place_beside(here, step)
        screenful = max(self.viewport().height() // layout.card_height, 1) * layout.across
        steps: dict[int, int] = {
            _Key.Key_Left: -1,
            _Key.Key_Right: 1,
            _Key.Key_PageUp: -screenful,
            _Key.Key_PageDown: screenful,
        }
        if key not in steps:
            return None
        return 0 if here is None else here + steps[key]
