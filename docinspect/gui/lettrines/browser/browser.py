"""The Lettrines tab's main screen: filters, the grid and the inspector, wired to the study."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QSlider, QSplitter, QWidget

from docinspect.engine.i18n import number, tr, tr_count
from docinspect.engine.lettrines.collection.catalogue import Relation
from docinspect.engine.lettrines.search.facets import Facet, Filter
from docinspect.gui import settings, theme
from docinspect.gui.lettrines.browser.card import card, extra_lines
from docinspect.gui.lettrines.browser.facets import Facets
from docinspect.gui.lettrines.browser.grid import Grid
from docinspect.gui.lettrines.browser.query_bar import QueryBar
from docinspect.gui.lettrines.inspector.inspector import Inspector
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import Query
from docinspect.gui.lettrines.model.view_state import CollectionViewState, Request
from docinspect.gui.widgets.parts import Action, Line, button, column, panel, row
from docinspect.gui.widgets.thumbnails import Thumbnails


class CollectionBrowser(QWidget):
    def __init__(self, document: CollectionDocument) -> None:
        super().__init__()
        self._document = document
        self._shown: Request | None = None
        self._places: dict[tuple[Query, str], tuple[int, int | None]] = {}
        self._is_behind = False
        self._revisited = -1
        self._thumbnails = Thumbnails(document.runner)
        self.grid = Grid(self._thumbnails)
        self.facets = Facets()
        self.search = QLineEdit(
            placeholderText=tr("Search names and labels"), clearButtonEnabled=True
        )
        self.search.setAccessibleName(self.search.placeholderText())
        self.side = QSlider(Qt.Orientation.Horizontal)
        self.side.setRange(64, 320)
        self.side.setSingleStep(16)
        self.side.setAccessibleName(tr("Thumbnail size"))
        self.side.setToolTip(tr("Thumbnail size"))
        self.side.setFixedWidth(110)
        self.count = Line(tone="quiet")
        self.back = Action(
            self, tr("&Back"), lambda: document.step(-1), keys="Alt+Left", icon="arrow-left"
        )
        self.forward = Action(
            self, tr("&Forward"), lambda: document.step(1), keys="Alt+Right", icon="arrow-right"
        )
        self.browse = Action(
            self,
            tr("Show all"),
            lambda: document.visit(Query()),
            keys="Alt+Home",
            icon="close",
            tip=tr("Leave the search, and browse the collection"),
        )
        self.bar = QueryBar(self.back, self.forward, self.browse)
        self._unfilter = button(
            tr("Clear the filters"), lambda: document.change_request(filter=Filter())
        )

        self.side.valueChanged.connect(self._resize_thumbnails)
        self.side.setValue(int(str(settings.stored().value("layout/thumbnails", 128))))
        self.search.textChanged.connect(
            lambda text: document.change_request(filter=replace(document.request.filter, text=text))
        )
        self.search.returnPressed.connect(self.grid.setFocus)
        self.facets.chosen.connect(self._choose)
        self.bar.order.chosen.connect(lambda order: document.change_request(order=order))
        self.bar.ranking.chosen.connect(self.rank_by)
        self.bar.example_dropped.connect(
            lambda example: document.visit(document.request.query.without([example]))
        )
        document.opened.connect(self._start)
        document.revisited.connect(self._revisit)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._catch_up)
        Action(self.search, "", self._leave_search, keys="Esc", local=True)
        document.request_changed.connect(self._show_request)
        document.view_changed.connect(self._show_view)

    def lay_out(self, tools: Sequence[QWidget], inspector: Inspector) -> None:
        self.inspector = inspector
        self.grid.selection_changed.connect(self._inspect)
        self._filters = panel(column(self.search, self.facets, self._unfilter, gap=4))
        self._middle = panel(
            column(self.bar, self.grid, row(self.count, self.side, grow=self.count), gap=4)
        )
        splitter = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        for part in (self._filters, self._middle, inspector):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 3)
        splitter.setStretchFactor(2, 1)
        splitter.setSizes([225, 700, 330])
        settings.remember_splitter("lettrines", splitter)
        self.setLayout(
            column(
                row(*tools, gap=2, grow=next(each for each in tools if isinstance(each, Line))),
                splitter,
                gap=4,
                grow=splitter,
            )
        )
        self.setFocusProxy(self.grid)
        self._show_request()

    def rank_by(self, ranking: str) -> None:
        self._document.change_request(ranking=ranking)
        if ranking == "zipf":
            self.inspector.turn_to_curves()

    def _start(self) -> None:
        if collection := self._document.file:
            self._thumbnails.read_from(collection.thumbnails)
        self._shown, self._places = None, {}
        self.grid.message = ""
        self.grid.show_groups([], None, afresh=True)
        self.inspector.pages.setCurrentIndex(0)

    def _show_request(self) -> None:
        document = self._document
        self.bar.show_request(document.request)
        self.back.setEnabled(document.history.can_step(-1))
        self.forward.setEnabled(document.history.can_step(1))
        self.browse.setEnabled(bool(document.request.query.like))
        self._unfilter.setVisible(bool(document.request.filter))
        if self.search.text() != document.request.filter.text:
            with QSignalBlocker(self.search):
                self.search.setText(document.request.filter.text)
        self._filters.setVisible(document.file is not None)
        self._middle.setVisible(document.file is not None)
        self.inspector.setOrientation(
            Qt.Orientation.Vertical if document.file else Qt.Orientation.Horizontal
        )
        if document.file is None:
            self._inspect()
        elif document.request.query.like:
            self.count.setText(tr("Searching…"))

    def _show_view(self) -> None:
        if (view := self._document.view) is None:
            return
        grid, request = self.grid, replace(view.request, cut=None)
        self.facets.show_view(view)
        last, self._shown = self._shown, request
        # A label may take a lettrine out of the view, but not while its form is being filled in.
        self._is_behind = (
            last == request
            and self.inspector.is_being_typed_in
            and not any(grid.current in group.rows for group in view.groups)
        )
        if self._is_behind:
            self._inspect()
            return
        if last and last != request:
            self._places[last.query, last.order] = grid.verticalScrollBar().value(), grid.current
        grid.message = _why_empty(view)
        grid.show_groups(
            view.groups,
            lambda place: card(view, int(grid.rows[place]), place),
            extra_lines(view),
            afresh=last != request,
        )
        if (
            last
            and last.query != request.query
            and (place := self._places.get((request.query, request.order)))
        ):
            grid.verticalScrollBar().setValue(place[0])
            grid.go_to_row(place[1])
        if self._revisited in grid.rows and self._revisited not in grid.selection:
            grid.go_to_row(self._revisited)
        self._revisited = -1
        self.count.setText(_summary(view, len(grid.rows)))

    def _revisit(self, row: int) -> None:
        self._revisited = row

    def _leave_search(self) -> None:
        self.search.clear()
        self.grid.setFocus()

    def _catch_up(self) -> None:
        if self._is_behind:
            self._document.runner.post(self._show_view)  # after the click that took the focus

    def _inspect(self) -> None:
        self.inspector.show_selection(self.grid.selection, self.grid.current)

    def _choose(self, facet: Facet, value: str, ticked: bool) -> None:
        wanted = self._document.request.filter
        others = wanted.chosen.get(facet, frozenset()) - {value}
        self._document.change_request(
            filter=replace(
                wanted, chosen={**wanted.chosen, facet: others | {value} if ticked else others}
            )
        )

    def _resize_thumbnails(self, side: int) -> None:
        self.grid.set_side(side)
        settings.stored().setValue("layout/thumbnails", side)


def _summary(view: CollectionViewState, shown: int) -> str:
    total = int(view.catalogue.sources.present.sum())
    if view.results is None:
        whole = tr_count("{n} lettrine", "{n} lettrines", total)
        return (
            whole if shown == total else tr("{shown} of {whole}", shown=number(shown), whole=whole)
        )
    if (verified := view.results.scores.alignments) is not None:
        others = [
            row
            for row in verified.keys() - view.asked.values()
            if view.relation(row) == Relation.SAME
        ]
        if not others:
            return tr("No other impression of this block was verified. These are only the nearest.")
        return tr_count(
            "{n} impression of the same block", "{n} impressions of the same block", len(others)
        )
    if view.results.scores.terms:
        return tr(
            "RL: ratio of the numbers of patterns kept. RS: share kept by both. D:"
            " how their weights differ."
        )
    return tr(
        "The nearest {shown} of {total}",
        shown=number(shown),
        total=number(int(view.filtered.passing.sum())),
    )


def _why_empty(view: CollectionViewState) -> str:
    if not view.filtered.passing.any():
        return (
            tr("No lettrine passes the filters.")
            if view.request.filter
            else tr("Drop a folder of initials here to index it.")
        )
    if view.request.filter and view.request.order != "doubt":
        return tr("No lettrine passes the filters.")
    if view.request.order == "pairs":
        return tr("No pair is recorded yet. Select two lettrines, and compare them.")
    if view.request.order == "block":
        return tr(
            "No repeated block is known. “Find repeated blocks” searches the whole collection."
        )
    return tr("Every style is confirmed.")
