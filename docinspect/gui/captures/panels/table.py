"""The batch as a table."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QIcon,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPixmap,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from docinspect.engine.captures.assessment.results import TITLES, CaptureResult
from docinspect.engine.captures.export.reports import decision_title, defect_names
from docinspect.engine.i18n import N_, percent, tr
from docinspect.gui import theme
from docinspect.gui.captures.model.view_state import BatchViewState
from docinspect.gui.captures.panels.verdict_icons import DECISION_MARKS, MARKS
from docinspect.gui.widgets.listing import TOP, Index
from docinspect.gui.widgets.parts import tooltip
from docinspect.gui.widgets.thumbnails import Thumbnails

_SIDE = 40
_Role = Qt.ItemDataRole


def _decision(result: CaptureResult) -> str:
    made = result.capture.decision
    return f"{decision_title(result)}\n{made.reason}".strip() if made else ""


_COLUMNS = {
    "file": (N_("Photo"), lambda result: result.capture.name),
    "verdict": (N_("Verdict"), lambda result: tr(TITLES[result.standing])),
    "score": (N_("Score"), lambda result: percent(result.accuracy)),
    "defects": (N_("Defects"), defect_names),
    "decision": (N_("Decision"), _decision),
}
_NAMES = list(_COLUMNS)


class _Model(QAbstractTableModel):
    def __init__(self, table: QTableView, thumbnails: Thumbnails) -> None:
        super().__init__(table)
        self.view_state: BatchViewState | None = None
        self._table, self._thumbnails = table, thumbnails
        self.retheme()

    def retheme(self) -> None:
        self._marks = {standing: theme.icon(*mark) for standing, mark in MARKS.items()}
        self._decisions = {accepted: theme.icon(*mark) for accepted, mark in DECISION_MARKS.items()}

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.view_state.keys) if self.view_state else 0

    def columnCount(self, parent: Index = TOP) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return tr(_COLUMNS[_NAMES[section]][0])
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if self.view_state is None or role not in _ROLES:
            return None
        key, column = self.view_state.keys[index.row()], _NAMES[index.column()]
        result = self.view_state.results[key]
        if role == _Role.DecorationRole:
            return self._decoration(key, result, column)
        if role == _Role.ForegroundRole:
            return theme.tone("quiet") if result.capture.decision and column != "decision" else None
        text = _COLUMNS[column][1](result)
        if role == _Role.ToolTipRole:
            return tooltip(str(result.capture.path) if column == "file" else text) if text else None
        return text

    def _decoration(self, key: int, result: CaptureResult, column: str) -> QIcon | QPixmap | None:
        capture = result.capture
        if column == "verdict":
            return self._marks[result.standing]
        if column == "decision" and capture.decision:
            return self._decisions[capture.decision.accepted]
        if column != "file":
            return None
        ratio = self._table.devicePixelRatioF()
        side = round(_SIDE * ratio)
        square = QPixmap(side, side)
        square.fill(Qt.GlobalColor.transparent)
        if capture.reading and (thumbnail := self._thumbnails.get(key, capture.stamp, side)):
            thumbnail = thumbnail.transformed(QTransform().rotate(90 * capture.upright_turn // 90))
            fitted = thumbnail.scaled(
                side,
                side,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            with QPainter(square) as painter:
                painter.drawPixmap(
                    (side - fitted.width()) // 2, (side - fitted.height()) // 2, fitted
                )
        square.setDevicePixelRatio(ratio)
        return square


_ROLES = frozenset(
    map(int, (_Role.DisplayRole, _Role.DecorationRole, _Role.ToolTipRole, _Role.ForegroundRole))
)


class _Wrapping(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText
        option.textElideMode = Qt.TextElideMode.ElideRight


class Table(QTableView):
    selection_changed = Signal()
    sorted = Signal(str, bool)

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.results = _Model(self, thumbnails)
        self.is_untouched = True
        """Whether the selection is still ours, and not the user's."""
        self.setModel(self.results)
        self.setAccessibleName(tr("Photos"))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(16, 16))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_SIDE + 4)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSortIndicatorShown(True)
        header.setSectionsClickable(True)
        header.setSortIndicator(_NAMES.index("verdict"), Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(
            lambda column, order: self.sorted.emit(
                _NAMES[column], order == Qt.SortOrder.DescendingOrder
            )
        )
        width = self.fontMetrics().horizontalAdvance
        header.setSectionResizeMode(_NAMES.index("file"), QHeaderView.ResizeMode.Stretch)
        header.resizeSection(
            _NAMES.index("verdict"), max(width(tr(title)) for title in TITLES.values()) + 28
        )
        header.resizeSection(_NAMES.index("score"), width(tr("Score")) + 20)
        self._decision_width = max(width(tr("Accepted")), width(tr("Rejected"))) + 30
        self.setItemDelegateForColumn(_NAMES.index("defects"), _Wrapping(self))
        self.setItemDelegateForColumn(_NAMES.index("decision"), _Wrapping(self))
        self.retheme()
        thumbnails.loaded.connect(self.viewport().update)
        self.selectionModel().selectionChanged.connect(self._note_selection)

    @property
    def keys(self) -> list[int]:
        """Those selected, in the table's order."""
        shown, chosen = self._shown, self.selectionModel().selection()
        spans = sorted((chosen.at(n).top(), chosen.at(n).bottom()) for n in range(chosen.count()))
        return list(dict.fromkeys(key for top, bottom in spans for key in shown[top : bottom + 1]))

    @property
    def key(self) -> int | None:
        """The capture in view."""
        place, keys = self.currentIndex().row(), self.keys
        return (
            self._shown[place]
            if place >= 0 and self._shown[place] in keys
            else next(iter(keys), None)
        )

    @property
    def _shown(self) -> list[int]:
        return self.results.view_state.keys if self.results.view_state else []

    def show_board(self, view_state: BatchViewState | None) -> None:
        """Keep the selection; if all of it has gone, select what took its place."""
        if view_state and view_state.keys == self._shown:
            self.results.view_state = view_state
            self.viewport().update()
            self.selection_changed.emit()
            return
        keys, key, place = self.keys, self.key, self.currentIndex().row()
        scrolled = self.verticalScrollBar().value()
        was_in_sight = self.viewport().rect().intersects(self.visualRect(self.currentIndex()))
        with QSignalBlocker(self):
            self.results.beginResetModel()
            self.results.view_state = view_state
            self.results.endResetModel()
            self.updateGeometries()
            places = view_state.places if view_state else {}
            kept = sorted(places[each] for each in keys if each in places)
            if kept:
                self._select(kept, places.get(key or 0, kept[0]))
            elif places:
                self.go_to(max(place, 0))
            self.verticalScrollBar().setValue(scrolled)
            if was_in_sight:
                self.scrollTo(self.currentIndex())
        self.selection_changed.emit()

    def go_to(self, place: int) -> None:
        if self._shown:
            place = min(max(place, 0), len(self._shown) - 1)
            self._select([place], place)

    def step(self, step: int) -> None:
        """Go to the capture after the selection, or before it."""
        if (view_state := self.results.view_state) and (keys := self.keys):
            self.go_to(view_state.places[keys[-1 if step > 0 else 0]] + step)

    def retheme(self) -> None:
        """A pale selection leaves the verdicts' colours legible."""
        palette = QPalette()
        palette.setColor(
            QPalette.ColorRole.Highlight, theme.colour(QPalette.ColorRole.Highlight, 70)
        )
        palette.setColor(QPalette.ColorRole.HighlightedText, theme.text())
        self.setPalette(palette)

    def sort_titles(self) -> dict[str, str]:
        return {name: tr(title) for name, (title, _) in _COLUMNS.items()}

    def sort_by(self, column: str, descending: bool) -> None:
        with QSignalBlocker(self):
            self.horizontalHeader().setSortIndicator(
                _NAMES.index(column), Qt.SortOrder(int(descending))
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        room = self.viewport().width()
        self.setColumnWidth(_NAMES.index("defects"), max(room // 3 - 70, 70))
        self.setColumnWidth(_NAMES.index("decision"), max(room // 7, self._decision_width))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only whole rows matter, so the keys that would move between cells move between photos."""
        place = self.currentIndex().row()
        targets = {
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self._shown),
            Qt.Key.Key_Left: place - 1,
            Qt.Key.Key_Right: place + 1,
        }
        if (target := targets.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self._shown:
            target = min(max(target, 0), len(self._shown) - 1)
            self._select(list(range(min(place, target), max(place, target) + 1)), target)
        else:
            self.go_to(target)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here: a slip must not jump to another photo."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (view_state := self.results.view_state) and not view_state.keys:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.tone("quiet"))
                message = (
                    tr("No photo passes the filters.")
                    if view_state.results
                    else tr("Drop photos here.")
                )
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, message)

    def _note_selection(self) -> None:
        self.is_untouched &= self.signalsBlocked()
        self.selection_changed.emit()

    def _select(self, places: list[int], current: int) -> None:
        selection, chosen = QItemSelection(), set(places)
        tops, bottoms = (
            [place for place in places if place + step not in chosen] for step in (-1, 1)
        )
        for top, bottom in zip(tops, bottoms, strict=True):
            selection.select(
                self.results.index(top, 0), self.results.index(bottom, len(_NAMES) - 1)
            )
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self.results.index(current, 0), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
