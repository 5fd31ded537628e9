"""The drop-down list of cases, each with its state."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractListModel, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QListView, QWidget

from docinspect.engine.captures.assessment.cases import CaseState, case_title
from docinspect.engine.i18n import number, tr
from docinspect.gui import theme
from docinspect.gui.captures.views.marks import case_mark
from docinspect.gui.widgets.listing import TOP, Index

_LIST_WIDTH = 380  # pixels


class _Cases(QAbstractListModel):
    """The first row stands for all cases. Texts are made only for the rows that are drawn."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.states: Mapping[str, CaseState] = {}
        self.names: list[str | None] = [None]

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.names)

    def data(self, index: Index, role: int = 0) -> Any:
        name = self.names[index.row()]
        state = None if name is None else self.states.get(name)
        if role == Qt.ItemDataRole.DecorationRole:
            return theme.icon(*case_mark(state)) if state else theme.icon("folder-multiple-outline")
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if name is None:
            complete = number(sum(state.is_complete for state in self.states.values()))
            return tr(
                "All cases — {n} of {total} complete", n=complete, total=number(len(self.states))
            )
        return f"{case_title(name)} — {state.title}" if state else case_title(name)


class CaseChoice(QComboBox):
    chosen = Signal(object)
    """A case's name, or None for all cases."""

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=10, maxVisibleItems=20)
        self._cases = _Cases(self)
        self.setView(QListView(uniformItemSizes=True))
        self.view().setMinimumWidth(_LIST_WIDTH)
        self.setStyleSheet("combobox-popup: 0")  # Fusion's own popup measures every row
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setModel(self._cases)
        self.setAccessibleName(tr("Case"))
        self.setToolTip(tr("Show one case: a sender's or a claim's photos"))
        self.activated.connect(lambda row: self.chosen.emit(self._cases.names[row]))

    def show_cases(self, states: Mapping[str, CaseState], chosen: str | None) -> None:
        """The chosen case stays in the list when its last photo has gone."""
        names = [*dict.fromkeys([None, *states, chosen])]
        self._cases.states = states
        self.setVisible(names not in ([None], [None, ""]))
        if not self.view().isVisible():  # rows must not move under the pointer
            with QSignalBlocker(self):
                if names != self._cases.names:
                    self._cases.beginResetModel()
                    self._cases.names = names
                    self._cases.endResetModel()
                self.setCurrentIndex(names.index(chosen))
        self.update()

    def step(self, rows: int) -> None:
        """Choose the next case, or the one before. After the last comes "All cases"."""
        names = self._cases.names
        self.setCurrentIndex((self.currentIndex() + rows) % len(names))
        self.chosen.emit(names[self.currentIndex()])
