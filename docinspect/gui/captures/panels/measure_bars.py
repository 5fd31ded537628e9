"""The paper's score: a bar for each focus measure, and how they are fused."""

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.focus.fusion import FUSIONS, NORMALISATIONS
from docinspect.engine.captures.focus.measures import MEASURES, Family
from docinspect.engine.i18n import decimal, tr
from docinspect.gui import theme
from docinspect.gui.widgets.listing import Index
from docinspect.gui.widgets.parts import Choice, Label, Line, column, row, tooltip

_AXES = {  # left end, origin, right end
    "min-max": (0, 0, 1),
    "z-score": (-3, 0, 3),
    "tanh": (0.485, 0.5, 0.515),
    "mad": (-5, 0, 5),
}
_CHECK_BOX = 30  # pixels, with its margins
_SPAN = Qt.ItemDataRole.UserRole
_NAME, _BAR, _VALUE = range(3)


class _BarDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if span := index.data(_SPAN):
            origin, value, tone = span
            track = QRectF(option.rect).adjusted(2, 5, -2, -5)
            start, stop = (track.left() + track.width() * share for share in (origin, value))
            painter.fillRect(track, theme.text(18))
            painter.fillRect(
                QRectF(start, track.top(), stop - start, track.height()).normalized(),
                theme.tone(tone),
            )
            painter.fillRect(
                QRectF(start - 0.5, track.top() - 2, 1, track.height() + 4), theme.text(150)
            )


class Bars(QWidget):
    measures_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.fused = Label(scale=1.2, bold=True)
        self.normalisation = Choice(
            tr("Normalisation"), {key: tr(each.name) for key, each in NORMALISATIONS.items()}
        )
        self.fusion = Choice(tr("Fusion"), {})
        self.everything = QCheckBox(tr("All 24 measures"))
        self.items: dict[str, QTreeWidgetItem] = {}
        self.tree = QTreeWidget(columnCount=3)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(0)
        self.tree.setWordWrap(True)
        self.tree.setAccessibleName(tr("Focus measures"))
        self.tree.setItemDelegateForColumn(_BAR, _BarDelegate(self.tree))
        self.tree.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.tree.setMinimumHeight(100)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_BAR, 56)
        header.sectionResized.connect(self._fit_names)
        header.resizeSection(_VALUE, self.fontMetrics().horizontalAdvance("◀−0.000") + 6)
        self._deciding = Line(tone="quiet")
        self._families = []
        for family in Family:
            self._families.append(QTreeWidgetItem(self.tree, [tr(family.value)]))
            self._families[-1].setFont(_NAME, theme.font(bold=True))
            for code in (code for code, measure in MEASURES.items() if measure.family == family):
                self.items[code] = item = QTreeWidgetItem(
                    self.tree, [f"{code}  {tr(MEASURES[code].name)}"]
                )
                item.setTextAlignment(
                    _VALUE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
        self.retheme()
        self.tree.itemChanged.connect(self._choose)
        for choice in (self.normalisation, self.fusion):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        title = Label(tr("Fused focus score"), bold=True)
        title.setToolTip(
            tr(
                "The paper's score. It orders shots of one page, but means little from one page"
                " to another."
            )
        )
        self.setLayout(
            column(
                row(title, None, self.fused),
                self._deciding,
                self.tree,
                row(self.normalisation, self.fusion, gap=4),
                self.everything,
                gap=4,
            )
        )

    def retheme(self) -> None:
        for boxed in (self.tree, self.everything):
            boxed.setPalette(theme.with_clear_boxes())

    def show_result(self, result: CaptureResult | None, profile: Profile) -> None:
        raw = result.capture.reading.measures if result and result.capture.reading else {}
        fused = result.fused if result else None
        scores, deciding = (
            profile.normalised(raw),
            None if fused is None else profile.deciding(raw),
        )
        digits = 4 if profile.normalisation == "tanh" else 2
        self.fused.setText(
            "–" if fused is None else decimal(fused, f".{digits}f" if abs(fused) < 1e4 else ".2e")
        )
        self._deciding.setText(
            tr("◀ {code} decides.", code=deciding)
            if deciding
            else tr(FUSIONS[profile.fusion].tooltip)
        )
        self.normalisation.set_key(profile.normalisation)
        self.normalisation.setToolTip(
            tr("Normalisation") + "\n" + tr(NORMALISATIONS[profile.normalisation].tooltip)
        )
        self.fusion.set_titles({key: tr(FUSIONS[key].name) for key in profile.fusions})
        self.fusion.set_key(profile.fusion)
        self.fusion.setToolTip(tr("Fusion") + "\n" + tr(FUSIONS[profile.fusion].tooltip))
        left, origin, right = _AXES[profile.normalisation]
        with QSignalBlocker(self.tree):
            for heading in self._families:
                heading.setHidden(not self.everything.isChecked())
            for code, item in self.items.items():
                is_fused, score = code in profile.measures, scores.get(code)
                item.setHidden(not is_fused and not self.everything.isChecked())
                item.setCheckState(
                    _NAME, Qt.CheckState.Checked if is_fused else Qt.CheckState.Unchecked
                )
                item.setText(
                    _VALUE,
                    ""
                    if score is None
                    else "◀ " * (code == deciding) + decimal(score, f".{min(digits, 3)}f"),
                )
                shares = [
                    min(max((each - left) / (right - left), 0), 1) for each in (origin, score or 0)
                ]
                item.setData(
                    _BAR,
                    _SPAN,
                    None
                    if score is None
                    else [
                        *shares,
                        "second" if code == deciding else "first" if is_fused else "quiet",
                    ],
                )
                value = tr("Raw value: {value:.5g}", value=raw[code]) if code in raw else ""
                for place in (_NAME, _BAR, _VALUE):
                    item.setToolTip(
                        place,
                        tooltip(
                            f"{tr(MEASURES[code].name)}\n{tr(MEASURES[code].tooltip)}\n{value}".strip()
                        ),
                    )

    def _fit_names(self) -> None:
        """A tree wraps text only in rows that are made tall enough for it."""
        metrics, room = self.fontMetrics(), self.tree.columnWidth(_NAME) - _CHECK_BOX
        with QSignalBlocker(self.tree):
            for item in self.items.values():
                text = metrics.boundingRect(
                    0, 0, room, 0, Qt.TextFlag.TextWordWrap, item.text(_NAME)
                )
                item.setSizeHint(_NAME, QSize(room, text.height() + 2))

    def _choose(self, item: QTreeWidgetItem) -> None:
        if chosen := tuple(
            code
            for code, each in self.items.items()
            if each.checkState(_NAME) == Qt.CheckState.Checked
        ):
            self.measures_chosen.emit(chosen)
        else:
            with QSignalBlocker(self.tree):  # a score needs one measure at least
                item.setCheckState(_NAME, Qt.CheckState.Checked)
