"""The filters: each label's values, with counts, to be ticked."""

from heapq import nlargest

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem

from docinspect.engine.i18n import number, tr
from docinspect.engine.io.folders import natural_key
from docinspect.engine.lettrines.search.facets import BuiltIn, Facet
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.gui import theme
from docinspect.gui.lettrines.model.column_titles import column_title
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.widgets.parts import tooltip

_MOST_VALUES = 300  # the commonest; the search box reaches the rest
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Facets(QTreeWidget):
    chosen = Signal(object, str, bool)
    """A facet, one of its values, and whether that is now ticked."""

    def __init__(self) -> None:
        super().__init__()
        self.headings: dict[Facet, QTreeWidgetItem] = {}
        self._values: dict[Facet, list[str]] = {}
        self._view: CollectionViewState | None = None
        self._open: set[Facet] = {"style", BuiltIn.STATUS, BuiltIn.FOLDER}
        self.setAccessibleName(tr("Filters"))
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setMinimumWidth(170)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.retheme()
        self.itemChanged.connect(self._tick)
        self.itemExpanded.connect(lambda heading: self._unfold(heading, True))
        self.itemCollapsed.connect(lambda heading: self._unfold(heading, False))

    def show_view(self, view: CollectionViewState) -> None:
        """Items are updated in place, so that the focus and the scrolling stay where they are."""
        self._view = view
        wanted = view.request.filter.chosen
        facets = [
            facet
            for facet, counts in view.filtered.counts.items()
            if len(counts) > ("" in counts) or wanted.get(facet)
        ]
        self._longest_count = "✓ 0"  # Qt would measure every line again for each that changes
        with QSignalBlocker(self):
            if facets != list(self.headings):
                self.clear()
                self.headings = {facet: self._heading(facet) for facet in facets}
            for facet in facets:
                self._fill(view, facet)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(self._longest_count) + 12)

    def retheme(self) -> None:
        self.setPalette(theme.with_clear_boxes())
        if self._view:
            self.headings = {}
            self.show_view(self._view)

    def value_of(self, item: QTreeWidgetItem | None) -> tuple[Facet, str] | None:
        for facet, heading in self.headings.items():
            if item is not None and item.parent() is heading:
                return facet, self._values[facet][heading.indexOfChild(item)]
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The whole line is the target, not only its little box."""
        item = self.itemAt(event.position().toPoint())
        if item and event.button() == Qt.MouseButton.LeftButton:
            self.setCurrentItem(item)
            if item.parent():
                item.setCheckState(0, _UNCHECKED if item.checkState(0) == _CHECKED else _CHECKED)
            else:
                item.setExpanded(not item.isExpanded())

    mouseDoubleClickEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def _heading(self, facet: Facet) -> QTreeWidgetItem:
        heading = QTreeWidgetItem(
            self, [tr(facet.value) if isinstance(facet, BuiltIn) else column_title(facet)]
        )
        heading.setFont(0, theme.font(bold=True))
        heading.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        heading.setExpanded(facet in self._open)
        return heading

    def _fill(self, view: CollectionViewState, facet: Facet) -> None:
        heading, counts = self.headings[facet], view.filtered.counts[facet]
        ticked = view.request.filter.chosen.get(facet, frozenset())
        heading.setText(1, f"✓ {len(ticked)}" if ticked else "")
        values = (
            {*nlargest(_MOST_VALUES, counts, key=counts.__getitem__), *ticked}
            if facet in self._open
            else set()
        )
        self._values[facet] = sorted(
            values, key=lambda value: (not value, natural_key(value.replace("/", "\1")))
        )
        while heading.childCount() > len(values):
            heading.takeChild(heading.childCount() - 1)
        for position, value in enumerate(self._values[facet]):
            item = heading.child(position) or _new_line(heading)
            count, tip = _figures(view, facet, value)
            item.setText(0, _title(facet, value))
            item.setText(1, count)
            item.setToolTip(0, tooltip(tip))
            item.setCheckState(0, _CHECKED if value in ticked else _UNCHECKED)
            self._longest_count = max(self._longest_count, count, key=len)

    def _unfold(self, heading: QTreeWidgetItem, is_open: bool) -> None:
        facet = list(self.headings)[self.indexOfTopLevelItem(heading)]
        (self._open.add if is_open else self._open.discard)(facet)
        if self._view:
            self.show_view(self._view)

    def _tick(self, item: QTreeWidgetItem) -> None:
        if place := self.value_of(item):
            self.chosen.emit(*place, item.checkState(0) == _CHECKED)


def _new_line(heading: QTreeWidgetItem) -> QTreeWidgetItem:
    item = QTreeWidgetItem(heading)
    item.setForeground(1, theme.tone("quiet"))
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item


def _figures(view: CollectionViewState, facet: Facet, value: str) -> tuple[str, str]:
    """A value's count, and its tooltip."""
    count = view.filtered.counts[facet].get(value, 0)
    if facet != "style":
        return number(count), value if facet == BuiltIn.FOLDER else _title(facet, value)
    confirmed = view.filtered.confirmed.get(value, 0)
    suggested = count - confirmed
    parts = [number(confirmed)] * (confirmed > 0) + [f"{number(suggested)}?"] * (suggested > 0)
    return " + ".join(parts), tr(
        "{confirmed} confirmed, {suggested} suggested", confirmed=confirmed, suggested=suggested
    )


def _title(facet: Facet, value: str) -> str:
    if facet == BuiltIn.STATUS:
        return tr(value)
    if facet == BuiltIn.FOLDER:
        return "   " * value.count("/") + value.rpartition("/")[2]
    return (style_title(value) if facet == "style" else value).replace("\n", " ") or tr("(none)")
