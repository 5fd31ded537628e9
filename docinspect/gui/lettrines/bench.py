"""The Lettrines tab's main screen: filters, the grid and the inspector, wired to the study."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QSlider, QSplitter, QWidget

from docinspect.engine.language import number, tr, tr_count
from docinspect.engine.lettrines.catalogue import Relation
from docinspect.engine.lettrines.filtering import Facet, Filter
from docinspect.gui import memory, theme
from docinspect.gui.lettrines.card import card, extra_lines
from docinspect.gui.lettrines.facets import Facets
from docinspect.gui.lettrines.grid import Grid
from docinspect.gui.lettrines.inspector import Inspector
from docinspect.gui.lettrines.query import Query
from docinspect.gui.lettrines.query_bar import QueryBar
from docinspect.gui.lettrines.study import Study
from docinspect.gui.lettrines.view import Request, View
from docinspect.gui.widgets.parts import Action, Line, button, column, panel, row
from docinspect.gui.widgets.thumbnails import Thumbnails


class Bench(QWidget):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self._shown: Request | None = None
        self._places: dict[tuple[Query, str], tuple[int, int | None]] = {}
        self._is_behind = False
        self._revisited = -1
        self._thumbnails = Thumbnails(study.bridge)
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
            self, tr("&Back"), lambda: study.step(-1), keys="Alt+Left", icon="arrow-left"
        )
        self.forward = Action(
            self, tr("&Forward"), lambda: study.step(1), keys="Alt+Right", icon="arrow-right"
        )
        self.browse = Action(
            self,
            tr("Show all"),
            lambda: study.visit(Query()),
            keys="Alt+Home",
            icon="close",
            tip=tr("Leave the search, and browse the collection"),
        )
        self.bar = QueryBar(self.back, self.forward, self.browse)
        self._unfilter = button(tr("Clear the filters"), lambda: study.ask(filter=Filter()))

        self.side.valueChanged.connect(self._resize_thumbnails)
        self.side.setValue(int(str(memory.settings().value("layout/thumbnails", 128))))
        self.search.textChanged.connect(
            lambda text: study.ask(filter=replace(study.request.filter, text=text))
        )
        self.search.returnPressed.connect(self.grid.setFocus)
        self.facets.chosen.connect(self._choose)
        self.bar.order.chosen.connect(lambda order: study.ask(order=order))
        self.bar.ranking.chosen.connect(self.rank_by)
        self.bar.example_dropped.connect(
            lambda example: study.visit(study.request.query.without([example]))
        )
        study.opened.connect(self._start)
        study.revisited.connect(self._revisit)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._catch_up)
        Action(self.search, "", self._leave_search, keys="Esc", local=True)
        study.request_changed.connect(self._show_request)
        study.view_changed.connect(self._show_view)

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
        memory.remember_splitter("lettrines", splitter)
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
        self._study.ask(ranking=ranking)
        if ranking == "zipf":
            self.inspector.turn_to_curves()

    def _start(self) -> None:
        if collection := self._study.file:
            self._thumbnails.read_from(collection.thumbnails)
        self._shown, self._places = None, {}
        self.grid.message = ""
        self.grid.show_groups([], None, afresh=True)
        self.inspector.pages.setCurrentIndex(0)

    def _show_request(self) -> None:
        study = self._study
        self.bar.show_request(study.request)
        self.back.setEnabled(study.history.can_step(-1))
        self.forward.setEnabled(study.history.can_step(1))
        self.browse.setEnabled(bool(study.request.query.like))
        self._unfilter.setVisible(bool(study.request.filter))
        if self.search.text() != study.request.filter.text:
            with QSignalBlocker(self.search):
                self.search.setText(study.request.filter.text)
        self._filters.setVisible(study.file is not None)
        self._middle.setVisible(study.file is not None)
        self.inspector.setOrientation(
            Qt.Orientation.Vertical if study.file else Qt.Orientation.Horizontal
        )
        if study.file is None:
            self._inspect()
        elif study.request.query.like:
            self.count.setText(tr("Searching…"))

    def _show_view(self) -> None:
        if (view := self._study.view) is None:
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
            self._study.bridge.post(self._show_view)  # after the click that took the focus

    def _inspect(self) -> None:
        self.inspector.show_selection(self.grid.selection, self.grid.current)

    def _choose(self, facet: Facet, value: str, ticked: bool) -> None:
        wanted = self._study.request.filter
        others = wanted.chosen.get(facet, frozenset()) - {value}
        self._study.ask(
            filter=replace(
                wanted, chosen={**wanted.chosen, facet: others | {value} if ticked else others}
            )
        )

    def _resize_thumbnails(self, side: int) -> None:
        self.grid.set_side(side)
        memory.settings().setValue("layout/thumbnails", side)


def _summary(view: View, shown: int) -> str:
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


def _why_empty(view: View) -> str:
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
