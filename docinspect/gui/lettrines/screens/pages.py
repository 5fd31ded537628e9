"""A book, page by page, with the box of each lettrine, to be checked and corrected."""

from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import Signal

from docinspect.engine.errors import printable
from docinspect.engine.i18n import number, percent, tr
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, confirming_boxes
from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox
from docinspect.engine.lettrines.indexing.cuts import (
    cutting,
    moving_cut,
    page_thumbnail,
    pages_around,
)
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.lettrines.screens.box_view import BoxView, Outline
from docinspect.gui.lettrines.screens.page_strip import PageStrip
from docinspect.gui.widgets.parts import REMOVE_KEYS, Action, Label, Line, enable, row, tool
from docinspect.gui.widgets.picture import drawable_page
from docinspect.gui.widgets.screens import SubScreen
from docinspect.gui.widgets.thumbnails import Thumbnails


class _Boxes(NamedTuple):
    page: PageRef
    outlines: dict[int, Outline]
    """By row, from the top of the page."""
    pages: list[PageRef]


class PagesScreen(SubScreen):
    searched = Signal(int)
    """The row of a lettrine to search with."""

    def __init__(
        self, document: CollectionDocument, collection: Collection, page: PageRef, chosen: int
    ) -> None:
        super().__init__()
        self.page = view = BoxView(tr("The page"))
        self._document, self._shown = document, page
        self._to_choose: int | RelativeBox | None = chosen
        """A row, or a box that has just been drawn, to be chosen once it is shown."""
        self._thumbnails = Thumbnails(document.runner, self)
        self._thumbnails.read_from(
            lambda pages: [page_thumbnail(collection, each) for each in pages]
        )
        self.strip = PageStrip(self._thumbnails)
        self.strip.hide()
        self.name = Line()
        self._make_actions()
        hint = tr(
            "Draw a box around a missing initial (B). Choose a box (N), then drag it or its edges,"
            " or use the arrows, with Shift for its size. The wheel zooms."
        )
        body = row(self.strip, view, grow=view)
        turning = [tool(each, text=False) for each in (self._previous, self._next)]
        tools = [tool(each, flat=False) for each in (self.remove, self.confirm, self.search)]
        footer = row(*turning, self.name, gap=2, grow=self.name)
        hint_label = Label(hint, tone="quiet", wrap=True)
        self.lay_out(tr("Pages"), tools, body, footer, hint_label, grow=body)
        self.setFocusProxy(view)

        self.strip.chosen.connect(self._turn_to)
        view.chosen.connect(self._enable)
        view.drawn.connect(self._cut)
        view.reshaped.connect(self._move)
        document.view_changed.connect(self._ask_for_boxes)
        self._load()

    def end(self) -> None:
        self.page.commit()
        self._document.runner.drop(self._thumbnails)
        super().end()

    def _make_actions(self) -> None:
        strip = self.strip
        self._previous = Action(
            self, tr("Previous page"), partial(strip.turn, -1), keys="PgUp", icon="chevron-left"
        )
        self._next = Action(
            self, tr("Next page"), partial(strip.turn, 1), keys="PgDown", icon="chevron-right"
        )
        self.remove = Action(
            self, tr("Dismiss the box"), self._remove, keys=REMOVE_KEYS, icon="close"
        )
        self.confirm = Action(
            self,
            tr("Confirm, and go on"),
            self._confirm,
            keys="Space",
            icon="check",
            tip=tr("Confirm this page's boxes, and turn the page"),
        )
        self.search = Action(
            self,
            tr("Search with the box"),
            lambda: self.searched.emit(self._row),
            keys=("Return", "Enter"),
            icon="magnify",
        )
        self.addActions(
            [
                Action(self, "", self.page.choose_next, keys="N"),
                Action(self, "", self.page.draw_in_middle, keys="B"),
                Action(self, "", partial(strip.go_to, 0), keys="Home"),
                Action(self, "", lambda: strip.go_to(len(strip.pages) - 1), keys="End"),
            ]
        )

    @property
    def _row(self) -> int:
        return cast("int", self.page.current)

    def _enable(self) -> None:
        place = self.strip.currentIndex().row()
        enable(
            (self.page.current is not None, [self.remove, self.search]),
            (place > 0, [self._previous]),
            (place < len(self.strip.pages) - 1, [self._next]),
        )

    def _turn_to(self, page: PageRef) -> None:
        if page != self._shown:
            self.page.commit()
            self._shown = page
            self._load()

    def _load(self) -> None:
        page, view = self._shown, self.page
        view.show_outlines({})
        view.show_image(None)  # or a box could be drawn on one page and cut from another
        self._document.runner.request_latest(
            self, lambda job: drawable_page(page), view.show_image, view.show_message
        )
        self._ask_for_boxes()
        self._enable()

    def _ask_for_boxes(self) -> None:
        if view := self._document.view:
            work = partial(_boxes_on, view, self._shown)
            shown, failed = self.while_here(self._show_boxes), self.while_here(self.name.setText)
            self._document.runner.request_latest("boxes", work, shown, failed)

    def _show_boxes(self, boxes: _Boxes) -> None:
        self.page.show_outlines(boxes.outlines)
        self.strip.show_pages(boxes.pages, boxes.page)
        for each, outline in boxes.outlines.items():
            if self._to_choose in (each, outline.quad.box):
                self._to_choose = None
                self.page.choose(each)
        place, count = self.strip.currentIndex().row() + 1, len(boxes.pages)
        position = tr("Page {n} of {total}", n=number(place), total=number(count))
        name = printable(boxes.page.path.name)
        self.name.setText(f"{position} · {name}" if count > 1 else name)
        self._enable()

    def _cut(self, quad: Quad) -> None:
        page, self._to_choose = self._shown, quad.box
        self._document.edit_slowly(
            tr("Add a cut"), lambda collection: cutting(collection, page, quad.box)
        )

    def _move(self, moved: int, quad: Quad) -> None:
        self._document.edit_slowly(
            tr("Move a box"), lambda collection: moving_cut(collection, moved, quad.box)
        )

    def _remove(self) -> None:
        removed = self._row
        self.page.choose_next()
        self._document.edit(tr("Remove"), lambda _: Edit(removed={removed: True}))

    def _confirm(self) -> None:
        self.page.commit()
        outlines = self.page.outlines.items()
        if rows := [cast("int", each) for each, outline in outlines if outline.is_dashed]:
            self._document.edit(tr("Confirm"), lambda _: confirming_boxes(rows))
        self.strip.turn(1)


def _boxes_on(view: CollectionViewState, page: PageRef, job: Job) -> _Boxes:
    sources, outlines = view.catalogue.sources, {}
    cuts = sorted(sources.lettrines_of(page).items(), key=lambda cut: cut[0].top)
    for box, each in cuts:
        if box != WHOLE and sources.unconfirmed[each]:
            label = tr("{share} sure", share=percent(sources.records["confidence"][each]))
            outlines[each] = Outline(Quad.of(box), label, "second", is_dashed=True)
        elif box != WHOLE:
            outlines[each] = Outline(Quad.of(box), f"✓ {view.catalogue.column('letter')[each]}")
    return _Boxes(page, outlines, pages_around(view.catalogue, page))
