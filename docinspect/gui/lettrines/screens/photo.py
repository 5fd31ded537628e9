"""A photo or a page from outside, on which the user chooses or corrects the box to search with."""

from PySide6.QtCore import Signal

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.gui.lettrines.model.query import QueryImage
from docinspect.gui.lettrines.screens.box_view import BoxView, Outline
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.parts import Action, Label, enable, tool
from docinspect.gui.widgets.picture import drawable_page
from docinspect.gui.widgets.screens import SubScreen

_DRAWN = "drawn"


class PhotoScreen(SubScreen):
    searched = Signal(object)
    """A `Quad`, or None for the whole image."""
    added = Signal(object)
    """A `Quad`."""

    def __init__(self, runner: TaskRunner, query: QueryImage) -> None:
        super().__init__()
        self.page = page = BoxView(tr("The page"), upright=False)
        self.search = Action(
            self,
            tr("Search with the box"),
            lambda: self.searched.emit(self._quad()),
            keys=("Return", "Enter"),
            icon="magnify",
        )
        self.add = Action(
            self,
            tr("Add it to the collection"),
            self._add,
            keys="A",
            icon="plus",
        )
        whole = Action(
            self,
            tr("Search with the whole image"),
            lambda: self.searched.emit(None),
            icon="image-outline",
        )
        self.addAction(Action(self, "", page.choose_next, keys="N"))
        self.addAction(Action(self, "", page.draw_in_middle, keys="B"))
        hint = tr(
            "Click a box (or press N), drag its corners onto the initial's, or draw a new one (B)."
            " The wheel zooms; the right button moves the page."
        )
        tools = [tool(each, flat=False) for each in (whole, self.add, self.search)]
        self.lay_out(query.name, tools, page, Label(hint, tone="quiet", wrap=True), grow=page)
        self.setFocusProxy(page)

        example = query.example
        quads = list(dict.fromkeys(filter(None, [example.quad, *example.choices])))
        page.show_outlines(
            {place: Outline(quad, is_dashed=True) for place, quad in enumerate(quads)}
        )
        page.chosen.connect(lambda: enable((page.current is not None, [self.search, self.add])))
        page.drawn.connect(self._take_drawn)
        page.choose(0 if example.quad else None)
        runner.request_latest(
            self, lambda job: drawable_page(query.page), page.show_image, page.show_message
        )

    def _quad(self) -> Quad:
        self.page.commit()
        return self.page.outlines[self.page.current].quad

    def _add(self) -> None:
        self.added.emit(self._quad())
        self.add.setEnabled(False)  # until another box is chosen

    def _take_drawn(self, quad: Quad) -> None:
        self.page.show_outlines({**self.page.outlines, _DRAWN: Outline(quad)})
        self.page.choose(_DRAWN)
