"""The Lettrines tab's main screen: the filters, the view and the inspector."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSlider, QSplitter, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.search.facets import Filter
from docinspect.gui import settings, theme
from docinspect.gui.lettrines.browser.book_table import BookTable
from docinspect.gui.lettrines.browser.captions import ViewCaptions
from docinspect.gui.lettrines.browser.facets import Facets
from docinspect.gui.lettrines.browser.grid import Grid
from docinspect.gui.lettrines.browser.query_bar import QueryBar
from docinspect.gui.lettrines.browser.status import headline, summary, why_empty
from docinspect.gui.lettrines.inspector.inspector import Inspector
from docinspect.gui.lettrines.model.arrangement import Arrangement
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import Query
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS, BOOKS, LETTRINES, Request
from docinspect.gui.lettrines.model.selection import Selection
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.lettrines.model.views import QUEUES, VIEWS, Candidates
from docinspect.gui.widgets.parts import Label, Line, SearchBox, button, column, enable, panel, row
from docinspect.gui.widgets.thumbnails import Thumbnails
from docinspect.gui.widgets.view_switch import ViewSwitch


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
        self.books = BookTable()
        self.views = ViewSwitch(
            self, {key: (tr(each.title), each.icon, tr(each.tip)) for key, each in VIEWS.items()}
        )
        self.headline = Label(wrap=True, scale=1.1)
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lower_cut = button("", self._take_lower_cut)
        self._lead = panel(row(self.headline, self.lower_cut, margin=4, grow=self.headline))
        self._lead.hide()
        self.count = Line(tone="quiet", words=True)
        self._unfilter = button(
            tr("Clear the filters"), lambda: document.change_request(filter=Filter())
        )
        self.side = QSlider(Qt.Orientation.Horizontal)
        self.side.setRange(56, 320)
        self.side.setSingleStep(16)
        self.side.setAccessibleName(tr("Thumbnail size"))
        self.side.setToolTip(tr("Thumbnail size"))
        self.side.setFixedWidth(110)
        self.side.valueChanged.connect(self._resize_thumbnails)

        self.search.searched.connect(document.filter_by_text)
        self.search.returnPressed.connect(self.setFocus)
        self.facets.chosen.connect(document.tick)
        self.views.chosen.connect(self._turn_to)
        self.books.chosen.connect(lambda book: document.change_request(book=book))
        self.grid.selected.connect(document.select)
        self.grid.header.sort_asked.connect(document.sort_by)
        document.opened.connect(self._start)
        document.revisited.connect(self._revisit)
        document.request_changed.connect(self._show_request)
        document.view_changed.connect(self._show_view)
        document.selection_changed.connect(self._show_selection)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._catch_up)

    def lay_out(
        self, tools: Sequence[QWidget], bars: Mapping[str, QWidget], inspector: Inspector
    ) -> None:
        """The one `Line` among the tools takes the room that the others leave.

        `bars` are the controls of the views that have their own.
        """
        self.inspector = inspector
        self._bars = {LETTRINES: self.bar, **bars}
        self._filters = panel(column(self.search, self.facets, self._unfilter, gap=4))
        footer = row(self.count, self.side, grow=self.count)
        cards = column(*self._bars.values(), self._lead, self.grid, footer, gap=4, grow=self.grid)
        self._middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._middle.addWidget(self.books)
        self._middle.addWidget(panel(cards))
        self._middle.setSizes([160, 440])
        splitter = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        for part in (self._filters, self._middle, inspector):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 3)
        splitter.setStretchFactor(2, 1)
        splitter.setSizes([210, 740, 305])
        settings.remember_splitter("lettrines", splitter)
        stretched = next(each for each in tools if isinstance(each, Line))
        self.setLayout(
            column(row(self.views, *tools, gap=2, grow=stretched), splitter, gap=4, grow=splitter)
        )
        self.setFocusProxy(self.grid)
        for part in (self.books, *bars.values()):
            part.hide()
        inspector.enlarge.toggled.connect(self._share_room)
        self._show_request()

    def enable(self, is_browsing: bool) -> None:
        request = self._document.request
        is_plain_list = request.view == LETTRINES and not request.is_search
        enable(
            (is_browsing, [*self.views.menu_entries, self.inspector.enlarge]),
            (
                is_browsing and is_plain_list,
                [self.bar.browsing.as_table, self.bar.browsing.reverse],
            ),
        )

    def add_card_key(self, action: QAction) -> QAction:
        """Make an action's keys work only while the cards have the focus, and return it."""
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.grid.addAction(action)
        return action

    @property
    def subject(self) -> object:
        """What the section that the keyboard is in is about, such as a block or an alphabet."""
        return self.grid.shown.subject_at(self.grid.cursor_place)

    def _turn_to(self, view: str) -> None:
        self.inspector.enlarge.setChecked(False)
        self._document.turn_to(view)
        self.grid.setFocus()

    def _take_lower_cut(self) -> None:
        if (view := self._document.view) and view.results and view.results.lower_cut:
            self._document.set_cut(view.results.lower_cut)

    def _start(self) -> None:
        if collection := self._document.file:
            self._thumbnails.read_from(collection.thumbnails)
        self._answered, self._left_at = None, {}
        self.grid.message = ""
        self.grid.show_cards(Arrangement(), None, None)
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
        self.views.set_key(request.view)
        self.views.setVisible(self._document.file is not None)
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
        last, self._answered = self._answered, replace(view.request, cut=None, gap=None)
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
        had_candidates = self._candidates_shown()
        self._show_surroundings(view)
        self.grid.message = why_empty(view)
        self.grid.show_cards(view.arrangement, ViewCaptions(view), selection.current)
        bar.setValue(scrolled)
        self._document.select(selection)
        if last != self._answered and not scrolled:
            self.grid.scroll_to_cursor()
        self.grid.header.show_order(view.request.order, view.request.descending)
        if (offered := self._candidates_shown()) and offered[1:] != had_candidates[1:]:
            self.grid.go_to(offered[0])

    def _candidates_shown(self) -> tuple[int, int, str] | tuple[()]:
        """Return the first place of the candidates for a gap, their alphabet and their letters."""
        shown = self.grid.shown
        for section, subject in enumerate(shown.subjects if shown.gaps else ()):
            if isinstance(subject, Candidates):
                return int(shown.starts[section]), subject.alphabet.number, subject.letters
        return ()

    def _show_surroundings(self, view: CollectionViewState) -> None:
        """Show all that goes with a view, but for its cards."""
        key, evidence = view.request.view, view.contents.evidence
        for each, bar in self._bars.items():
            bar.setVisible(each == key)
        self.books.setVisible(key == BOOKS and evidence is not None)
        if evidence:
            self.books.show_books(view.contents.books, evidence.book.name)
        self.headline.setText(headline(view))
        self._lead.setVisible(bool(self.headline.text()))
        lower_cut = view.results and view.results.lower_cut
        self.lower_cut.setVisible(bool(lower_cut))
        self.lower_cut.setText(tr("Lower t to {cut:.2f}", cut=lower_cut or 0))
        self.count.setText(summary(view))
        self.side.setVisible(not ViewCaptions(view).columns)
        self.grid.takes_drags = key in (BLOCKS, ALPHABETS)
        side = settings.stored().value(f"layout/thumbnails-{key}", VIEWS[key].thumbnail_side)
        self.side.setValue(int(str(side)))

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
        if last and last.order != view.request.order and view.request.order in QUEUES:
            return 0, Selection.of(shown.rows[:1])  # so that Space and Delete work at once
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
        if view := self._document.view:
            settings.stored().setValue(f"layout/thumbnails-{view.request.view}", side)
