"""The Lettrines tab's main screen: the filters, the view and the inspector."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSlider, QSplitter, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.search.facets import Filter
from docinspect.gui import settings, theme
from docinspect.gui.lettrines.browser.captions import ViewCaptions
from docinspect.gui.lettrines.browser.facets import Facets
from docinspect.gui.lettrines.browser.grid import Grid
from docinspect.gui.lettrines.browser.query_bar import QueryBar
from docinspect.gui.lettrines.browser.status import summary, why_empty
from docinspect.gui.lettrines.inspector.inspector import Inspector
from docinspect.gui.lettrines.model.arrangement import Arrangement
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import Query
from docinspect.gui.lettrines.model.request import Request
from docinspect.gui.lettrines.model.selection import Selection
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.widgets.parts import Line, SearchBox, button, column, panel, row
from docinspect.gui.widgets.thumbnails import Thumbnails


class CollectionBrowser(QWidget):
    def __init__(self, document: CollectionDocument) -> None:
        super().__init__()
        self._document = document
        self._answered: Request | None = None
        """The request whose answer is on the screen."""
        self._left_at: dict[Query, tuple[int, Selection]] = {}
        """The scrolling and the selection to which the way back through searches returns."""
        self._is_behind = False
        self._revisited: int | None = None
        self._thumbnails = Thumbnails(document.runner)
        self.grid = Grid(self._thumbnails)
        self.facets = Facets()
        self.search = SearchBox(tr("Search names and labels"))
        self.bar = QueryBar(document)
        self.count = Line(tone="quiet", words=True)
        self._unfilter = button(
            tr("Clear the filters"), lambda: document.change_request(filter=Filter())
        )
        self.side = QSlider(Qt.Orientation.Horizontal)
        self.side.setRange(64, 320)
        self.side.setSingleStep(16)
        self.side.setAccessibleName(tr("Thumbnail size"))
        self.side.setToolTip(tr("Thumbnail size"))
        self.side.setFixedWidth(110)
        self.side.valueChanged.connect(self._resize_thumbnails)
        self.side.setValue(int(str(settings.stored().value("layout/thumbnails", 128))))

        self.search.searched.connect(document.filter_by_text)
        self.search.returnPressed.connect(self.setFocus)
        self.facets.chosen.connect(document.tick)
        self.grid.selected.connect(document.select)
        document.opened.connect(self._start)
        document.revisited.connect(self._revisit)
        document.request_changed.connect(self._show_request)
        document.view_changed.connect(self._show_view)
        document.selection_changed.connect(self._show_selection)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._catch_up)

    def lay_out(self, tools: Sequence[QWidget], inspector: Inspector) -> None:
        """The one `Line` among the tools takes the room that the others leave."""
        self.inspector = inspector
        self._filters = panel(column(self.search, self.facets, self._unfilter, gap=4))
        self._middle = panel(
            column(self.bar, self.grid, row(self.count, self.side, grow=self.count), gap=4)
        )
        splitter = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        for part in (self._filters, self._middle, inspector):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 3)
        splitter.setStretchFactor(2, 1)
        splitter.setSizes([210, 740, 305])
        settings.remember_splitter("lettrines", splitter)
        stretched = next(each for each in tools if isinstance(each, Line))
        self.setLayout(column(row(*tools, gap=2, grow=stretched), splitter, gap=4, grow=splitter))
        self.setFocusProxy(self.grid)
        inspector.enlarge.toggled.connect(self._share_room)
        self._show_request()

    def add_card_key(self, action: QAction) -> QAction:
        """Make an action's keys work only while the cards have the focus, and return it."""
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.grid.addAction(action)
        return action

    def _start(self) -> None:
        if collection := self._document.file:
            self._thumbnails.read_from(collection.thumbnails)
        self._answered, self._left_at = None, {}
        self.grid.message = ""
        self.grid.show_cards(Arrangement(), None)
        self.inspector.turn_to_labels()

    def _share_room(self) -> None:
        """The inspector takes it all when it is enlarged, or when there is nothing to browse."""
        is_large = self._document.file is None or self.inspector.enlarge.isChecked()
        was_large = self._middle.isHidden()
        self._filters.setVisible(not is_large)
        self._middle.setVisible(not is_large)
        self.inspector.set_large(is_large)
        if was_large and not is_large:
            self.setFocus()

    def _show_request(self) -> None:
        request = self._document.request
        self._unfilter.setEnabled(bool(request.filter))
        self.search.show_text(request.filter.text)
        self._share_room()
        if self._document.file is None:
            self.inspector.show_selection()
        elif request.is_search and request.cut is None:
            self.count.setText(tr("Searching…"))

    def _show_view(self) -> None:
        if (view := self._document.view) is None:
            return
        self.facets.show_view(view)
        last, self._answered = self._answered, replace(view.request, cut=None)
        selection, bar = self._document.selection, self.grid.verticalScrollBar()
        # A label may take a lettrine out of the view, but not while its form is being filled in.
        self._is_behind = (
            last == self._answered
            and self.inspector.is_being_typed_in
            and view.arrangement.place_of(selection.current) is None
        )
        if self._is_behind:
            self.inspector.show_selection()
            return
        if last and last.query != view.request.query:
            self._left_at[last.query] = bar.value(), selection
        scrolled, selection = self._position_in(view, last)
        self.grid.message = why_empty(view)
        self.grid.show_cards(view.arrangement, ViewCaptions(view))
        bar.setValue(scrolled)
        self._document.select(selection)
        if last != self._answered and not scrolled:
            self.grid.scroll_to_cursor()
        self.count.setText(summary(view))

    def _position_in(
        self, view: CollectionViewState, last: Request | None
    ) -> tuple[int, Selection]:
        """Return the scrolling and the selection with which to show a view after the `last`."""
        selection, shown = self._document.selection, view.arrangement
        revisited, self._revisited = self._revisited, None
        if last == self._answered:
            selection = selection.following(self.grid.shown, shown)
            if revisited is not None and revisited not in selection and revisited in shown.rows:
                selection = Selection.of([revisited])
            return self.grid.verticalScrollBar().value(), selection
        scrolled = 0
        if last is None or last.query != view.request.query:
            scrolled, selection = self._left_at.get(view.request.query, (0, Selection()))
        still_shown = selection.rows[np.isin(selection.rows, shown.rows)]
        return scrolled, Selection.of(still_shown, selection.current)

    def _show_selection(self) -> None:
        self.grid.show_selection(self._document.selection)
        self.inspector.show_selection()

    def _revisit(self, row: int) -> None:
        self._revisited = row

    def _catch_up(self) -> None:
        if self._is_behind:
            self._document.runner.post(self._show_view)  # after the click that took the focus

    def _resize_thumbnails(self, side: int) -> None:
        self.grid.set_side(side)
        settings.stored().setValue("layout/thumbnails", side)
