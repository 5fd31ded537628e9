"""The focus score of Rusiñol, Chazalon and Ogier: a bar for each measure, and their fusion."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.focus.fusion import FUSIONS, NORMALISATIONS
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.i18n import decimal, tr
from docinspect.gui import settings, theme
from docinspect.gui.widgets.listing import Index
from docinspect.gui.widgets.parts import (
    Action,
    CheckBox,
    Choice,
    Label,
    column,
    elide_words,
    panel,
    row,
    tool,
    tooltip,
)

_AXES = {  # the left end, the origin and the right end of the bars, for each normalisation
    "min-max": (0, 0, 1),
    "z-score": (-3, 0, 3),
    "tanh": (0.485, 0.5, 0.515),
    "mad": (-5, 0, 5),
}
_CHECK_BOX, _BAR_HEIGHT, _PADDING = 24, 7, 4  # pixels
_CODES = list(MEASURES)
_OPEN_SETTING = "captures/measures_open"


@dataclass(frozen=True)
class Bar:
    value: str
    origin: float
    end: float
    """Both in shares of the panel's width."""
    tone: str


class _BarPainter(QStyledItemDelegate):
    """Draws a measure's name and value on one line, and its bar across the whole row below."""

    def __init__(self, parent: QWidget, bars: dict[str, Bar]) -> None:
        super().__init__(parent)
        self._bars = bars

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + _BAR_HEIGHT + _PADDING)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """Leave only the check box and the focus frame to Qt."""
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        code, metrics = _CODES[index.row()], option.fontMetrics
        bar = self._bars.get(code)
        line: QRect = option.rect.adjusted(_CHECK_BOX, 0, -_PADDING, 0)
        value = bar.value if bar else ""
        room = line.width() - metrics.horizontalAdvance(f"{code}    {value}")
        name = elide_words(tr(MEASURES[code].name), metrics, room)
        painter.setPen(theme.text())
        painter.drawText(line, name)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, value)
        painter.setPen(theme.tone("quiet"))
        painter.drawText(line.adjusted(metrics.horizontalAdvance(f"{name}  "), 0, 0, 0), code)
        track = QRectF(line.left(), line.top() + metrics.height(), line.width(), _BAR_HEIGHT)
        painter.fillRect(track, theme.text(22))
        if bar:
            origin, end = (track.left() + track.width() * share for share in (bar.origin, bar.end))
            filled = QRectF(origin, track.top(), end - origin, track.height())
            painter.fillRect(filled.normalized(), theme.tone(bar.tone))
            painter.fillRect(QRectF(origin, track.top() - 1, 1, _BAR_HEIGHT + 2), theme.text(150))


class MeasureBars(QWidget):
    measures_chosen = Signal(object)
    expanded = Signal(bool)
    """Whether all of the measures are now shown, and so need room and values."""

    def __init__(self) -> None:
        super().__init__()
        self.bars: dict[str, Bar] = {}
        self.unfold = Action(
            self,
            tr("Fused focus score"),
            self._fold,
            keys="M",
            tip=tr("Show or hide the focus measures"),
        )
        self._is_open = settings.stored().value(_OPEN_SETTING, "true") == "true"
        self.fused = Label(scale=1.2, bold=True)
        self.normalisation = Choice(
            tr("Normalisation"), {key: tr(each.name) for key, each in NORMALISATIONS.items()}
        )
        self.fusion = Choice(tr("Fusion"), {})
        for choice in (self.normalisation, self.fusion):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.everything = CheckBox(tr("All 24"))
        self.everything.setToolTip(tr("Show all 24 measures, to tick those that are fused"))
        self.everything.toggled.connect(self._fit_list)
        self.everything.toggled.connect(self.expanded)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Focus measures"))
        self.list.setItemDelegate(_BarPainter(self.list, self.bars))
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.items = {
            code: QListWidgetItem(f"{tr(measure.name)} {code}", self.list)
            for code, measure in MEASURES.items()
        }
        self.list.itemChanged.connect(self._choose)
        meaning = Label(
            tr(
                "How sharp the photo is, by Rusiñol, Chazalon and Ogier (2014)."
                " It ranks shots of one page, not different pages."
            ),
            tone="quiet",
            scale=0.92,
            wrap=True,
        )
        choices = row(self.normalisation, self.fusion, self.everything, gap=4)
        choices.setStretch(0, 1)
        choices.setStretch(1, 1)
        self._body = panel(column(meaning, self.list, choices, gap=4))
        heading = tool(self.unfold)
        heading.setFont(theme.font(bold=True))
        self.setLayout(column(row(heading, None, self.fused), self._body, gap=0))
        self.retheme()

    @property
    def wanted_codes(self) -> tuple[str, ...]:
        """The measures to take of the photo in view, beside those of the profile."""
        return tuple(MEASURES) if self._is_open and self.everything.isChecked() else ()

    def retheme(self) -> None:
        self.list.setPalette(theme.with_clear_boxes())
        self.unfold.setIcon(theme.icon("chevron-down" if self._is_open else "chevron-right"))
        self._body.setVisible(self._is_open)

    def show_result(self, result: CaptureResult | None, profile: Profile) -> None:
        raw = result.capture.reading.measures if result and result.capture.reading else {}
        fused = result.fused if result else None
        deciding = None if fused is None else profile.deciding(raw)
        digits = 4 if profile.normalisation == "tanh" else 2
        self.fused.setText("–" if fused is None else _figure(fused, digits))
        self._show_choices(profile)
        left, origin, right = _AXES[profile.normalisation]
        self.bars.clear()
        for code, score in profile.normalised(raw).items():
            tone = "first" if code in profile.measures else "quiet"
            self.bars[code] = Bar(
                ("◀ " if code == deciding else "") + _figure(score, digits),
                (origin - left) / (right - left),
                min(max((score - left) / (right - left), 0), 1),
                "second" if code == deciding else tone,
            )
        with QSignalBlocker(self.list):
            for code, item in self.items.items():
                is_fused = code in profile.measures
                item.setCheckState(Qt.CheckState.Checked if is_fused else Qt.CheckState.Unchecked)
                item.setToolTip(_explanation(code, raw.get(code), code == deciding))
        self._fit_list()

    def _show_choices(self, profile: Profile) -> None:
        normalisation, fusion = NORMALISATIONS[profile.normalisation], FUSIONS[profile.fusion]
        self.normalisation.set_key(normalisation.key)
        self.normalisation.setToolTip(tr("Normalisation") + "\n" + tr(normalisation.tooltip))
        self.fusion.set_titles({key: tr(FUSIONS[key].name) for key in profile.fusions})
        self.fusion.set_key(fusion.key)
        self.fusion.setToolTip(tr("Fusion") + "\n" + tr(fusion.tooltip))

    def _fit_list(self) -> None:
        """Show the fused measures or all of them, in a list that is no taller than they need."""
        shown = 0
        for item in self.items.values():
            is_shown = self.everything.isChecked() or item.checkState() == Qt.CheckState.Checked
            item.setHidden(not is_shown)
            shown += is_shown
        row_height = self.fontMetrics().height() + _BAR_HEIGHT + _PADDING
        frame = 2 * self.list.frameWidth()
        self.list.setMinimumHeight(min(shown, 4) * row_height + frame)
        self.list.setMaximumHeight(shown * row_height + frame)
        self.list.viewport().update()

    def _fold(self) -> None:
        self._is_open = not self._is_open
        settings.stored().setValue(_OPEN_SETTING, str(self._is_open).lower())
        self.retheme()
        self.expanded.emit(bool(self.wanted_codes))

    def _choose(self, changed: QListWidgetItem) -> None:
        checked = Qt.CheckState.Checked
        if codes := tuple(
            code for code, item in self.items.items() if item.checkState() == checked
        ):
            self.measures_chosen.emit(codes)
        else:
            with QSignalBlocker(self.list):  # a score needs at least one measure
                changed.setCheckState(checked)


def _figure(value: float, digits: int) -> str:
    return decimal(value, f".{digits}f" if abs(value) < 1e4 else ".2e").replace("-", "−")


def _explanation(code: str, raw: float | None, is_deciding: bool) -> str:
    measure = MEASURES[code]
    lines = [f"{tr(measure.name)} ({code}, {tr(measure.family.value)})", tr(measure.tooltip)]
    if raw is not None:
        lines.append(tr("Raw value: {value:.5g}", value=raw))
    if is_deciding:
        lines.append(tr("◀ This measure gives the fused score."))
    return tooltip("\n".join(lines))
