"""All the impressions of a block, aligned, so that its wear can put them in order."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.catalogue import Wear
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.engine.lettrines.exchange.captions import caption
from docinspect.engine.lettrines.records.wear import (
    Stack,
    noting,
    ordering,
    stack,
    unmarking,
    write_overlay,
)
from docinspect.engine.workers import Job
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.screens.box_view import BoxView, Outline
from docinspect.gui.widgets.image_view import link
from docinspect.gui.widgets.parts import (
    REMOVE_KEYS,
    Action,
    Label,
    Line,
    column,
    enable,
    panel,
    row,
    scrolled,
    tool,
)
from docinspect.gui.widgets.picture import Drawable, drawable_lettrine
from docinspect.gui.widgets.screens import SubScreen

MOST_IMPRESSIONS = 30
"""Each is held at full resolution."""

_FIELDS = ("year", "book", "folio", "file")
_MOST_ACROSS = 5
_LEAST_HEIGHT = 190  # pixels
_ROOM_AROUND_MARK = 1  # of its own size, on each side, when it is seen close up


class _Aligned(NamedTuple):
    stack: Stack
    pictures: list[Drawable]


class Impression(QWidget):
    moved = Signal(int)
    """By one place: -1 is earlier."""
    noted = Signal(str)

    def __init__(self, picture: Drawable, is_aligned: bool) -> None:
        super().__init__()
        self.view = BoxView(tr("Impression"), movable=False)
        self.view.setMinimumHeight(_LEAST_HEIGHT)
        self.view.show_image(picture)
        self.caption = Line()
        self.note = QLineEdit(placeholderText=tr("A note on its state"))
        self.note.setAccessibleName(tr("A note on its state"))
        self.note.editingFinished.connect(self.commit)
        self.earlier = self._step(tr("Printed earlier"), -1, "Ctrl+Left", "chevron-left")
        self.later = self._step(tr("Printed later"), 1, "Ctrl+Right", "chevron-right")
        warning = Label(tr("It could not be aligned."), tone="doubt")
        steps = [tool(each, text=False) for each in (self.earlier, self.later)]
        footer = row(steps[0], self.note, steps[1], gap=2, grow=self.note)
        self.setLayout(column(self.view, self.caption, warning, footer, gap=2, grow=self.view))
        warning.setHidden(is_aligned)

    def commit(self) -> None:
        if self.note.isModified():
            self.note.setModified(False)
            self.noted.emit(self.note.text())

    def _step(self, title: str, step: int, keys: str, icon: str) -> Action:
        action = Action(self, title, lambda: self.moved.emit(step), keys=keys, icon=icon)
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.addAction(action)
        return action


class WearScreen(SubScreen):
    saved = Signal(Path)

    def __init__(
        self, document: CollectionDocument, collection: Collection, rows: Sequence[int]
    ) -> None:
        """`rows` come in the order that holds until the user gives one."""
        super().__init__()
        self.impressions: dict[int, Impression] = {}
        """By row, from the earliest."""
        self._document, self._rows = document, list(rows[:MOST_IMPRESSIONS])
        self._stack: Stack | None = None
        self._mark: tuple[int, int] | None = None
        """The chosen mark's row, and its number there."""
        self.next_mark = Action(
            self, tr("Next mark"), self._go_to_next_mark, keys="N", icon="target"
        )
        self.unmark = Action(
            self, tr("Remove the mark"), self._unmark, keys=REMOVE_KEYS, icon="close"
        )
        self.export = Action(self, tr("Export the overlay…"), self._export, icon="export-variant")
        self.addAction(Action(self, "", self._mark_by_key, keys="B"))
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.hint = Label(tr("Aligning…"), tone="quiet", wrap=True)
        self._left_out = len(rows) - len(self._rows)
        actions = [self.next_mark, self.unmark, self.export]
        enable((False, actions))
        body = scrolled(panel(self._grid))
        tools = [tool(each, flat=False) for each in actions]
        self.lay_out(tr("Wear of the block"), tools, body, self.hint, grow=body)
        document.view_changed.connect(self._show_records)
        document.closing.connect(self.commit)
        work = partial(_aligned, collection, self._rows)
        document.runner.request_latest(self, work, self._show, self.hint.setText)

    def commit(self) -> None:
        """Save a note that is still being typed."""
        for each in self.impressions.values():
            each.commit()

    def end(self) -> None:
        self.commit()
        super().end()

    def _show(self, aligned: _Aligned) -> None:
        self._stack = found = aligned.stack
        for each, picture, is_aligned in zip(
            found.rows, aligned.pictures, found.aligned, strict=True
        ):
            self.impressions[each] = impression = Impression(picture, is_aligned)
            impression.moved.connect(partial(self._move, each))
            impression.noted.connect(partial(self._note, each))
            impression.view.drawn.connect(partial(self._add_mark, each))
            impression.view.chosen.connect(partial(self._choose_mark, impression.view))
        link([each.view for each in self.impressions.values()])
        hint = tr(
            "Draw a box around a crack (B) to see that spot on all. The wheel zooms, and 0 shows"
            " them whole. Put the freshest first with the arrows."
        )
        if self._left_out:
            hint += " " + tr(
                "Only the first {n} are shown: select others to see them.", n=len(self._rows)
            )
        self.hint.setText(hint)
        self.export.setEnabled(True)
        self._show_records()
        next(iter(self.impressions.values())).view.setFocus()

    def _show_records(self) -> None:
        if self._stack is None or self._document.view is None:
            return
        catalogue = self._document.view.catalogue
        wear = {each: catalogue.wear.get(each, Wear()) for each in self._rows}
        order = sorted(self._rows, key=lambda each: wear[each].rank or math.inf)
        self.impressions = {each: self.impressions[each] for each in order}
        across = math.ceil(len(order) / math.ceil(len(order) / _MOST_ACROSS))
        marks = self._stack.marks(catalogue)
        for place, (each, impression) in enumerate(self.impressions.items()):
            self._grid.addWidget(impression, *divmod(place, across))
            impression.caption.setText(
                f"{place + 1}. " + " · ".join(caption(catalogue, each, _FIELDS))
            )
            if not impression.note.isModified():
                impression.note.setText(wear[each].note)
            enable((place > 0, [impression.earlier]), (place < len(order) - 1, [impression.later]))
            impression.view.show_outlines(
                {
                    (mark.row, mark.place): Outline(
                        Quad.of(mark.box), tone="bad", is_dashed=mark.row != each
                    )
                    for mark in marks
                }
            )
        self.next_mark.setEnabled(bool(marks))
        self._choose_mark(self.impressions[order[0]].view)

    def _move(self, moved: int, step: int) -> None:
        order = list(self.impressions)
        order.insert(order.index(moved) + step, order.pop(order.index(moved)))
        self._document.edit(
            tr("Order the impressions"), lambda catalogue: ordering(catalogue, order)
        )

    def _note(self, noted: int, text: str) -> None:
        self._document.edit(tr("Note the wear"), lambda catalogue: noting(catalogue, noted, text))

    def _add_mark(self, marked: int, quad: Quad) -> None:
        if found := self._stack:
            self._document.edit(
                tr("Mark the wear"),
                lambda catalogue: found.marking(catalogue, marked, quad.box, ""),
            )

    def _mark_by_key(self) -> None:
        if isinstance(view := QApplication.focusWidget(), BoxView):
            view.draw_in_middle()

    def _choose_mark(self, view: BoxView) -> None:
        self._mark = cast("tuple[int, int] | None", view.current)
        for each in self.impressions.values():
            each.view.current = view.current
            each.view.update()
        self.unmark.setEnabled(self._mark is not None)

    def _go_to_next_mark(self) -> None:
        view = next(iter(self.impressions.values())).view
        view.choose_next()
        if view.image:
            spot = QRectF(*view.outlines[view.current].quad.box.in_pixels(*view.image.size))
            room = _ROOM_AROUND_MARK * max(spot.width(), spot.height())
            for each in self.impressions.values():
                each.view.look_at(spot.adjusted(-room, -room, room, room))

    def _unmark(self) -> None:
        if mark := self._mark:
            next(iter(self.impressions.values())).view.choose(None)
            self._document.edit(
                tr("Remove the mark"), lambda catalogue: unmarking(catalogue, *mark)
            )

    def _export(self) -> None:
        title, found = tr("Export the overlay"), self._stack
        if found and (path := file_dialogs.new_file(self, title, tr("Overlay"), {"PNG": ".png"})):
            self._document.run(
                tr("Exporting"),
                lambda collection, job: write_overlay(path, collection, found),
                self.while_here(lambda _: self.saved.emit(path)),
            )


def _aligned(collection: Collection, rows: Sequence[int], job: Job) -> _Aligned:
    found = stack(collection, rows, job)
    return _Aligned(found, [drawable_lettrine(picture) for picture in found.pictures])
