"""The filters over the list and the sheet: counts by verdict, the case, a search, and a menu."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from docinspect.engine.captures.assessment.cases import COUNTS
from docinspect.engine.captures.assessment.results import TITLES, Status
from docinspect.engine.i18n import number, tr, tr_count
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.filters import ANY, FILTERS
from docinspect.gui.captures.panels.case_choice import CaseChoice
from docinspect.gui.captures.views.marks import MARKS
from docinspect.gui.widgets.parts import Action, SearchBox, column, menu_tool, row, tool

_ALWAYS_SHOWN = (Status.ACCEPT, Status.REVIEW, Status.RETAKE)


class FilterBar(QWidget):
    finished = Signal()
    """The user has chosen, and the keys should go back to the photos."""

    def __init__(self, document: BatchDocument) -> None:
        super().__init__()
        self._document = document
        self.counts = {status: self._count_action(status) for status in COUNTS}
        self._count_buttons = {status: tool(action) for status, action in self.counts.items()}
        self.case = CaseChoice()
        self.search = SearchBox(tr("Search by name"))
        self.start_search = Action(
            self, tr("Search by &name"), self._start_search, keys=QKeySequence.StandardKey.Find
        )
        self.case_steps = [
            Action(self, tr("Next &case"), lambda: self.case.step(1), keys="Ctrl+Down"),
            Action(self, tr("Previous cas&e"), lambda: self.case.step(-1), keys="Ctrl+Up"),
        ]
        self.options: dict[tuple[str, str], Action] = {}
        self.removed = Action(
            self,
            tr("Photos &removed from the batch"),
            lambda: document.change_request(removed=self.removed.isChecked()),
        )
        self.removed.setCheckable(True)
        self.unfolded = Action(
            self,
            tr("Rejected repeat &shots too"),
            lambda: document.change_request(unfolded=self.unfolded.isChecked()),
        )
        self.unfolded.setCheckable(True)
        self.clear = Action(self, tr("Show &all photos"), document.clear_filters, keys="Ctrl+0")
        self.entries = [
            *map(self._menu_of, FILTERS),
            None,
            self.unfolded,
            self.removed,
            None,
            self.clear,
        ]
        self._more = menu_tool(self, tr("Filter"), "filter-variant", self.entries)
        self._more.defaultAction().setCheckable(True)
        self._more.clicked.connect(self._show_request)  # a click must not change its pressed look
        choices = row(self.case, self.search, self._more, gap=4, grow=self.search)
        choices.setStretchFactor(self.case, 2)
        self._layout = column(row(*self._count_buttons.values(), None, gap=0), choices, gap=4)
        self.setLayout(self._layout)

        self.case.chosen.connect(lambda case: document.change_request(case=case))
        self.case.chosen.connect(self.finished)
        self.search.searched.connect(lambda text: document.change_request(search=text))
        self.search.returnPressed.connect(self.finished)
        document.request_changed.connect(self._show_request)
        document.view_changed.connect(self._show_view)

    def set_wide(self, is_wide: bool) -> None:
        """Use one row where there is room for it, and otherwise two."""
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)
        self._layout.setStretch(1, is_wide)

    def _count_action(self, status: Status) -> Action:
        def toggle() -> None:
            self._document.change_request(statuses=self._document.request.statuses ^ {status})

        title, (icon, tone) = tr(TITLES[status]), MARKS[status]
        tip = tr("Show only these: {verdict}", verdict=title)
        action = Action(self, title, toggle, icon=icon, tone=tone, tip=tip)
        action.setCheckable(True)
        return action

    def _menu_of(self, name: str) -> QMenu:
        menu = QMenu(tr(FILTERS[name].title), self)
        group = QActionGroup(menu)
        titles = {key: tr(option.title) for key, option in FILTERS[name].options.items()}
        for key, title in ({ANY: tr("Any")} | titles).items():
            action = Action(self, title, partial(self._document.change_request, **{name: key}))
            action.setCheckable(True)
            menu.addAction(group.addAction(action))
            self.options[name, key] = action
        return menu

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _show_request(self) -> None:
        request = self._document.request
        for status, action in self.counts.items():
            action.setChecked(status in request.statuses)
        for name in FILTERS:
            self.options[name, getattr(request, name)].setChecked(True)
        self.removed.setChecked(request.removed)
        self.unfolded.setChecked(request.unfolded)
        self.search.show_text(request.search)
        chosen = [tr(option.title) for option in request.options]
        if request.removed:
            chosen.append(tr("Removed"))
        title = chosen[0] if len(chosen) == 1 else tr("Filter")
        if len(chosen) > 1:
            title = tr_count("{n} filter", "{n} filters", len(chosen))
        self._more.defaultAction().setText(f"{title} ▾")
        self._more.defaultAction().setChecked(bool(chosen))

    def _show_view(self) -> None:
        if (view := self._document.view) is None:
            return
        for status, action in self.counts.items():
            count = view.counts[status]
            action.setIconText(tr(COUNTS[status], n=number(count)))
            is_shown = status in _ALWAYS_SHOWN or count > 0 or action.isChecked()
            self._count_buttons[status].setVisible(is_shown)
        self.case.show_cases(view.cases, self._document.request.case)
