"""The line above the grid, which holds the controls of the view that is shown."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.search.sorting import ORDERS
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.views import BLOCK_LISTS, QUEUES
from docinspect.gui.widgets.parts import Action, Choice, Hint, row, tool

_LONGEST_CHOICE = 22  # characters, so that a user's long column name cannot widen the bar


class OrderBar(QWidget):
    """How the lettrines are sorted and grouped while there is no search."""

    def __init__(self, document: CollectionDocument) -> None:
        super().__init__()
        self._document = document
        self.order, self.grouping = Choice(tr("Order"), {}), Choice(tr("Groups"), {})
        self.as_table = Action(
            self,
            tr("Show as a ta&ble"),
            lambda: document.change_request(as_table=self.as_table.isChecked()),
            keys="Ctrl+T",
            icon="table",
        )
        self.as_table.setCheckable(True)
        self.reverse = Action(
            self, tr("&Reverse the order"), lambda: document.sort_by(document.request.order)
        )
        for choice in (self.order, self.grouping):
            choice.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            choice.setMinimumContentsLength(_LONGEST_CHOICE)
        hint = Hint(tr("Double-click a lettrine to search with it."))
        self.setLayout(
            row(self.order, self.grouping, tool(self.as_table, text=False), hint, grow=hint)
        )
        self.order.chosen.connect(lambda key: document.change_request(order=key, descending=False))
        self.grouping.chosen.connect(lambda key: document.change_request(group_by=key))
        document.view_changed.connect(self._show_view)

    def _show_view(self) -> None:
        if (view := self._document.view) is None:
            return
        request = self._document.request
        labels = {key: title for key, title in view.sort_keys.items() if key != "file"}
        self.order.set_titles(
            {key: tr(ORDERS[key].title) for key in ("file", *QUEUES)}
            | {key: tr("Sorted by: {label}", label=title) for key, title in labels.items()}
        )
        self.grouping.set_titles(
            {"": tr("No groups")}
            | {key: tr("Grouped by: {label}", label=title) for key, title in labels.items()}
        )
        self.order.set_key(request.order)
        self.grouping.set_key(request.group_by)
        self.grouping.setEnabled(request.order not in QUEUES)
        self.as_table.setChecked(request.as_table)


class RecordBar(QWidget):
    """The actions on blocks or on alphabets, after a choice or a hint."""

    def __init__(self, first: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__()
        rest = first if isinstance(first, Hint) else Hint()
        parts = dict.fromkeys([first, rest])
        self.setLayout(row(*parts, *map(tool, actions), gap=2, grow=rest))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)


def block_choice(document: CollectionDocument) -> Choice:
    choice = Choice(tr("Blocks"), {key: tr(title) for key, title in BLOCK_LISTS.items()})
    choice.chosen.connect(lambda key: document.change_request(blocks=key))
    document.request_changed.connect(lambda: choice.set_key(document.request.blocks))
    return choice
