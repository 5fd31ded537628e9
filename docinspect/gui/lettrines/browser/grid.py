"""Thumbnails in titled groups. Its cost follows what is in view, not what it holds."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from docinspect.engine.i18n import number, tr
from docinspect.engine.lettrines.search.sorting import Group
from docinspect.gui import theme
from docinspect.gui.lettrines.browser.card import Card, card_height, paint_card
from docinspect.gui.widgets.parts import tooltip
from docinspect.gui.widgets.thumbnails import Thumbnails

_PADDING = 6
_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


class Grid(QAbstractScrollArea):
    """A lettrine's *place* is its number in reading order; its *row*, that in the collection."""

    selection_changed = Signal()
    activated = Signal()
    letter_typed = Signal(str)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.rows = np.empty(0, int)
        self.card_at: Callable[[int], Card] | None = None
        self.message = ""
        self._thumbnails = thumbnails
        self._groups: Sequence[Group] = ()
        self._selected = np.empty(0, bool)
        self._current = self._anchor = -1
        self._side, self._extra_lines = 128, 0
        self.setAccessibleName(tr("Lettrines"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumWidth(260)
        thumbnails.loaded.connect(self.viewport().update)
        self._lay_out()

    @property
    def selection(self) -> np.ndarray:
        return self.rows[self._selected]

    @property
    def current(self) -> int | None:
        """The row that the keyboard is on, if it is selected; or else the first that is."""
        if self._current >= 0 and self._selected[self._current]:
            return int(self.rows[self._current])
        return int(self.rows[self._selected.argmax()]) if self._selected.any() else None

    def show_groups(
        self,
        groups: Sequence[Group],
        card_at: Callable[[int], Card] | None,
        extra_lines: int = 0,
        *,
        afresh: bool,
    ) -> None:
        """Unless `afresh`, keep the selection; if it has all gone, select what replaced it."""
        before, selection, current, place = self.rows, self.selection, self.current, self._current
        self._groups, self.card_at, self._extra_lines = groups, card_at, extra_lines
        self.rows = np.concatenate([np.empty(0, int), *(group.rows for group in groups)])
        if afresh or not np.array_equal(self.rows, before):
            self._selected = np.isin(self.rows, selection[: 0 if afresh else None])
            self._current = self._anchor = int(
                np.append(np.flatnonzero(self.rows == current), -1)[0]
            )
        self._lay_out()
        if afresh:
            self._current = self._anchor = -1
            self.verticalScrollBar().setValue(0)
        elif len(selection) and len(self.rows) and not self._selected.any():
            self.go_to(place)
        self._announce()

    def set_side(self, side: int) -> None:
        first = self._places_between(self.verticalScrollBar().value(), 1).start
        self._side = side
        self._lay_out()
        if first < len(self.rows) and self.verticalScrollBar().value():
            self.verticalScrollBar().setValue(self._box(first).top())

    def go_to(self, place: int, modifiers: Qt.KeyboardModifier = _Modifier.NoModifier) -> None:
        if not len(self.rows):
            return
        self._current = place = min(max(place, 0), len(self.rows) - 1)
        if not modifiers & _Modifier.ControlModifier:
            self._selected[:] = False
        if modifiers & _Modifier.ShiftModifier and self._anchor >= 0:
            self._selected[min(place, self._anchor) : max(place, self._anchor) + 1] = True
        else:
            self._selected[place] ^= True
            self._anchor = place
        box, bar = self._box(place), self.verticalScrollBar()
        bar.setValue(
            min(
                max(bar.value(), box.bottom() + _PADDING - self.viewport().height()),
                box.top() - self._heading - _PADDING,
            )
        )
        self._announce()

    def go_on(self) -> None:
        """Select the lettrine after those selected."""
        self.go_to(int(np.flatnonzero(self._selected).max(initial=-1)) + 1)

    def go_to_row(self, row: int | None) -> None:
        for place in np.flatnonzero(self.rows == row)[:1].tolist():
            self.go_to(place)

    def select_all(self, selected: bool = True) -> None:
        self._selected[:] = selected
        self._announce()

    def box_of(self, place: int) -> QRect:
        """Where a card is, in the viewport."""
        return self._box(place).translated(0, -self.verticalScrollBar().value())

    def paintEvent(self, event: QPaintEvent) -> None:
        scrolled, viewport = self.verticalScrollBar().value(), self.viewport()
        with QPainter(viewport) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if not len(self.rows) or self.card_at is None:
                painter.setPen(theme.tone("quiet"))
                painter.drawText(
                    viewport.rect().adjusted(30, 0, -30, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self.message,
                )
                return
            for place in self._places_between(scrolled, viewport.height()):
                card = self.card_at(place)
                thumbnail = self._thumbnails.get(
                    int(self.rows[place]), card.version, self._side * self.devicePixelRatioF()
                )
                focused = place == self._current and self.hasFocus()
                paint_card(
                    painter,
                    self.box_of(place),
                    self._side,
                    card,
                    thumbnail,
                    bool(self._selected[place]),
                    focused,
                )
            painter.setFont(theme.font(1.05, bold=True))
            painter.setPen(theme.text())
            first, last = np.searchsorted(
                self._tops[:-1], [scrolled - self._heading, scrolled + viewport.height()]
            )
            for group, top in (
                zip(self._groups[first:last], self._tops[first:last], strict=True)
                if self._heading
                else ()
            ):
                line = QRect(2 * _PADDING, int(top) - scrolled, viewport.width(), self._heading - 4)
                painter.drawText(
                    line,
                    Qt.AlignmentFlag.AlignBottom,
                    f"{group.title}  ({number(len(group.rows))})",
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._place_at(event)
        if place is None:
            self.select_all(False)
        elif event.button() == Qt.MouseButton.LeftButton or not self._selected[place]:
            self.go_to(place, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._place_at(event) is not None:
            self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        lines = max(self.viewport().height() // self._height, 1)
        targets = {
            _Key.Key_Left: lambda: self._current - 1,
            _Key.Key_Right: lambda: self._current + 1,
            _Key.Key_Up: lambda: self._lines_away(-1),
            _Key.Key_Down: lambda: self._lines_away(1),
            _Key.Key_PageUp: lambda: self._current - lines * self._across,
            _Key.Key_PageDown: lambda: self._current + lines * self._across,
            _Key.Key_Home: lambda: 0,
            _Key.Key_End: lambda: len(self.rows),
        }
        if target := targets.get(_Key(event.key())):
            self.go_to(target(), event.modifiers() & _Modifier.ShiftModifier)
        elif event.key() == _Key.Key_Escape:
            self.select_all(False)
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.select_all()
        elif event.text().isalpha() and not event.modifiers() & (
            _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
        ):
            self.letter_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QHelpEvent)
            and self.card_at
            and (place := self._place_at(event)) is not None
        ):
            QToolTip.showText(
                event.globalPos(),
                tooltip(self.card_at(place).spoken),
                self.viewport(),
                self.box_of(place),
            )
            return True
        return super().viewportEvent(event)

    def _lay_out(self) -> None:
        width = self.viewport().width() - 2 * _PADDING
        self._across = max(width // (self._side + 2 * _PADDING), 1)
        self._width = width // self._across
        self._height = card_height(self._side, self._extra_lines)
        self._heading = (
            2 * self.fontMetrics().height() if self._groups and self._groups[0].title else 0
        )
        sizes = np.array([len(group.rows) for group in self._groups], int)
        self._starts = np.cumsum([0, *sizes])
        self._tops = np.cumsum(
            [_PADDING, *(self._heading + -(-sizes // self._across) * self._height)]
        )
        bar = self.verticalScrollBar()
        bar.setRange(0, max(int(self._tops[-1]) + _PADDING - self.viewport().height(), 0))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(self._height // 4)
        self.viewport().update()

    def _box(self, place: int) -> QRect:
        group = np.searchsorted(self._starts, place, side="right") - 1
        line, position = divmod(place - int(self._starts[group]), self._across)
        top = int(self._tops[group]) + self._heading + line * self._height
        return QRect(_PADDING + position * self._width, top, self._width, self._height)

    def _line_start(self, y: int, lines_on: int = 0) -> int:
        """The first place of the line at this height, or of one so many lines on in its group."""
        group = min(
            max(int(np.searchsorted(self._tops, y, side="right")) - 1, 0), len(self._groups) - 1
        )
        line = max((y - int(self._tops[group]) - self._heading) // self._height + lines_on, 0)
        return min(int(self._starts[group]) + line * self._across, int(self._starts[group + 1]))

    def _places_between(self, top: int, height: int) -> range:
        return (
            range(self._line_start(top), self._line_start(top + height, 1))
            if len(self.rows)
            else range(0)
        )

    def _place_at(self, event: QMouseEvent | QHelpEvent) -> int | None:
        point = event.position().toPoint() if isinstance(event, QMouseEvent) else event.pos()
        line = self._places_between(point.y() + self.verticalScrollBar().value(), 0)
        return next((place for place in line if self.box_of(place).contains(point)), None)

    def _lines_away(self, step: int) -> int:
        """The place above or below the current one, or the nearest to it on that line."""
        if self._current < 0:
            return 0
        here = self._box(self._current)
        line = self._places_between(here.top(), 0)
        neighbour = line.start - 1 if step < 0 else line.stop
        if not 0 <= neighbour < len(self.rows):
            return self._current
        there = self._places_between(self._box(neighbour).top(), 0)
        return min(there.start + self._current - line.start, there.stop - 1)

    def _announce(self) -> None:
        card = self.card_at(self._current) if self.card_at and self._current >= 0 else None
        self.setAccessibleName(card.spoken if card else tr("Lettrines"))  # screen readers follow it
        self.viewport().update()
        self.selection_changed.emit()
