"""The filters: each label's values, with counts, to be ticked."""

from heapq import nlargest

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from docinspect.engine.i18n import number, tr
from docinspect.engine.io.folders import natural_key
from docinspect.engine.lettrines.search.facets import BuiltIn, Facet
from docinspect.engine.lettrines.search.labels import column_title
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.gui import theme
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.widgets.listing import Index
from docinspect.gui.widgets.parts import tooltip

_MOST_VALUES = 300  # the commonest; the search box reaches the rest
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_COUNT_ROLE = Qt.ItemDataRole.AccessibleDescriptionRole
_COUNT_MARGIN = 4


class _NameAndCount(QStyledItemDelegate):
    """Gives a name all the room that its own count leaves, which two columns would not."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        count = index.data(_COUNT_ROLE) or ""
        narrowed = QStyleOptionViewItem(option)
        room = option.fontMetrics.horizontalAdvance(count) + _COUNT_MARGIN
        narrowed.rect = option.rect.adjusted(0, 0, -room, 0)
        super().paint(painter, narrowed, index)
        painter.setPen(theme.tone("quiet"))
        painter.drawText(
            option.rect.adjusted(0, 0, -_COUNT_MARGIN, 0),
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
            count,
        )


class Facets(QTreeWidget):
    """Its lines are those of the whole collection, so that ticking one moves none of them."""

    chosen = Signal(object, str, bool)
    """A facet, one of its values, and whether that is now ticked."""

    def __init__(self) -> None:
        super().__init__()
        self.headings: dict[Facet, QTreeWidgetItem] = {}
        self._values: dict[Facet, list[str]] = {}
        self._written: dict[tuple[Facet, int], tuple[str, int, int]] = {}
        """What each line says, so that only those that change are written again."""
        self._view: CollectionViewState | None = None
        self._open: set[Facet] = {"style", BuiltIn.STATUS, "book"}
        self.setAccessibleName(tr("Filters"))
        self.setItemDelegate(_NameAndCount(self))
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setMinimumWidth(170)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.retheme()
        self.itemChanged.connect(self._tick)
        self.itemExpanded.connect(lambda heading: self._unfold(heading, True))
        self.itemCollapsed.connect(lambda heading: self._unfold(heading, False))

    def show_view(self, view: CollectionViewState) -> None:
        last, self._view = self._view, view
        if last is None or last.filtered is not view.filtered:
            self._fill_all(view)

    def retheme(self) -> None:
        self.setPalette(theme.with_clear_boxes())
        if self._view:
            self.headings = {}
            self._fill_all(self._view)

    def value_of(self, item: QTreeWidgetItem | None) -> tuple[Facet, str | None] | None:
        """Return a line's facet and value. A heading has no value."""
        for facet, heading in self.headings.items():
            if item is heading:
                return facet, None
            if item is not None and item.parent() is heading:
                return facet, self._values[facet][heading.indexOfChild(item)]
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The whole line is the target, not only its little box."""
        item = self.itemAt(event.position().toPoint())
        if item is None:
            return
        self.setCurrentItem(item)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if item.parent():
            item.setCheckState(0, _UNCHECKED if item.checkState(0) == _CHECKED else _CHECKED)
        else:
            item.setExpanded(not item.isExpanded())

    mouseDoubleClickEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def _fill_all(self, view: CollectionViewState) -> None:
        """Items are updated in place, so that the focus and the scrolling stay where they are."""
        ticked = view.request.filter.chosen
        facets = [
            facet
            for facet, counts in view.unfiltered.counts.items()
            if any(counts) or ticked.get(facet)
        ]
        with QSignalBlocker(self):
            if facets != list(self.headings):
                self.clear()
                self._written.clear()
                self.headings = {facet: self._heading(facet) for facet in facets}
            for facet in facets:
                self._fill(view, facet)

    def _heading(self, facet: Facet) -> QTreeWidgetItem:
        title = tr(facet.value) if isinstance(facet, BuiltIn) else column_title(facet)
        heading = QTreeWidgetItem(self, [title])
        heading.setFont(0, theme.font(bold=True))
        heading.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        heading.setExpanded(facet in self._open)
        return heading

    def _fill(self, view: CollectionViewState, facet: Facet) -> None:
        heading, totals = self.headings[facet], view.unfiltered.counts[facet]
        ticked = view.request.filter.chosen.get(facet, frozenset())
        heading.setData(0, _COUNT_ROLE, f"✓ {len(ticked)}" if ticked else "")
        values: set[str] = set()
        if facet in self._open:
            values = {*nlargest(_MOST_VALUES, totals, key=totals.__getitem__), *ticked}
        if values != set(self._values.get(facet, ())):
            self._values[facet] = sorted(values, key=_listing_order)
        listed = self._values.setdefault(facet, [])
        while heading.childCount() > len(listed):
            heading.takeChild(heading.childCount() - 1)
            del self._written[facet, heading.childCount()]
        ink, faded = theme.text(), theme.text(110)
        for position, value in enumerate(listed):
            item = heading.child(position) or QTreeWidgetItem(heading)
            item.setCheckState(0, _CHECKED if value in ticked else _UNCHECKED)
            confirmed = view.filtered.confirmed.get(value, 0)
            line = value, view.filtered.counts[facet].get(value, 0), confirmed
            if self._written.get((facet, position)) == line:
                continue
            self._written[facet, position] = line
            count, tip = _figures(facet, *line)
            item.setText(0, _title(facet, value))
            item.setData(0, _COUNT_ROLE, count)
            item.setForeground(0, ink if count else faded)
            item.setToolTip(0, tooltip(tip))

    def _unfold(self, heading: QTreeWidgetItem, is_open: bool) -> None:
        facet = list(self.headings)[self.indexOfTopLevelItem(heading)]
        self._open = self._open | {facet} if is_open else self._open - {facet}
        if self._view:
            self._fill_all(self._view)

    def _tick(self, item: QTreeWidgetItem) -> None:
        if place := self.value_of(item):
            self.chosen.emit(*place, item.checkState(0) == _CHECKED)


def _listing_order(value: str) -> tuple[object, ...]:
    """The empty value comes last, and a folder's subfolders come straight after it."""
    return not value, natural_key(value.replace("/", "\1"))


def _figures(facet: Facet, value: str, count: int, confirmed: int) -> tuple[str, str]:
    """Return a value's count, which is empty for none, and its tooltip."""
    if facet != "style" or not value:
        tip = value if facet == BuiltIn.FOLDER else _title(facet, value)
        return number(count) if count else "", tip
    suggested = count - confirmed
    parts = [number(confirmed) if confirmed else "", f"{number(suggested)}?" if suggested else ""]
    tip = tr(
        "{confirmed} confirmed, {suggested} suggested", confirmed=confirmed, suggested=suggested
    )
    return " + ".join(filter(None, parts)), tip


def _title(facet: Facet, value: str) -> str:
    if facet == BuiltIn.STATUS:
        return tr(value)
    if facet == BuiltIn.FOLDER:
        return "   " * value.count("/") + value.rpartition("/")[2]
    return (style_title(value) if facet == "style" else value).replace("\n", " ") or tr("(none)")
