"""The paper's two curves for the query and the selected lettrine, and the patterns kept."""

import html
from collections.abc import Mapping

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from docinspect.engine.i18n import decimal, number, tr, tr_count
from docinspect.engine.lettrines.evaluation.evaluate import CUTS
from docinspect.engine.lettrines.search.curves import Curves
from docinspect.gui import theme
from docinspect.gui.lettrines.inspector.glyphs import Glyphs
from docinspect.gui.widgets.parts import Label, Line, column, row
from docinspect.gui.widgets.plot import Plot, picture_of

_POINTS = 300
_TONES = ("first", "second")


class CurvesPanel(QWidget):
    cut_moved = Signal(float)
    cut_settled = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.curves: Mapping[str, Curves] = {}
        self.weights = Plot(tr("Rank"), tr("TF-IDF"))
        self.weights.setToolTip(
            tr(
                "Each pattern's weight, as a share of the largest."
                " Those above the line are kept: drag it."
            )
        )
        self.zipf = Plot(tr("Rank"), tr("Occurrences"))
        self.zipf.setToolTip(
            tr(
                "Zipf's law: on log scales, occurrences fall with rank along a line."
                " Dashes are that line; dots are the fit in three segments."
            )
        )
        self.weights.set_logarithmic("bottom", 1)
        self.weights.plotItem.setYRange(0, 1, padding=0.04)
        self.weights.add_legend((-1, 1))
        self.zipf.set_logarithmic("bottom", 1)
        self.zipf.set_logarithmic("left", 2)
        self.zipf.add_legend((-1, 1))
        self.line = pg.InfiniteLine(
            angle=0,
            movable=True,
            bounds=(CUTS[0], CUTS[-1]),
            label="t = {value:.2f}",
            labelOpts={"position": 0.12, "anchors": [(0.5, 0.15)] * 2, "color": theme.tone("good")},
        )
        self.line.setPen(theme.tone("good"), width=2)
        self.line.setHoverPen(theme.tone("good"), width=4)
        self.line.setCursor(Qt.CursorShape.SizeVerCursor)
        self.line.sigDragged.connect(lambda: self.cut_moved.emit(round(self.line.value(), 2)))
        self.line.sigPositionChangeFinished.connect(
            lambda: self.cut_settled.emit(round(self.line.value(), 2))
        )
        self.cut = QDoubleSpinBox(minimum=CUTS[0], maximum=CUTS[-1], singleStep=0.05)
        self.cut.setKeyboardTracking(False)
        self.cut.setAccessibleName(tr("Cut t"))
        self.cut.valueChanged.connect(self.cut_settled)
        self.glyphs = Glyphs()
        self._kept = Line()
        summary = row(self._kept, Label(tr("Cut t")), self.cut, grow=self._kept)
        plots = column(self.weights, self.zipf, gap=0)
        self.setLayout(column(plots, summary, self.glyphs, gap=4, margin=4, grow=plots))

    def show_curves(self, curves: Mapping[str, Curves]) -> None:
        """By their titles. The patterns shown are the last one's."""
        self.curves = curves
        self.retheme()

    def show_cut(self, cut: float) -> None:
        with QSignalBlocker(self.cut):
            self.cut.setValue(cut)
        if not self.line.moving:
            self.line.setValue(cut)
        kept = [each.kept(cut) for each in self.curves.values()] or [np.empty(0, int)]
        self.glyphs.show_patterns(kept[-1])
        self._kept.setText(tr_count("{n} pattern kept", "{n} patterns kept", len(kept[-1])))

    def retheme(self) -> None:
        self.weights.plotItem.clear()
        self.zipf.plotItem.clear()
        self.weights.plotItem.addItem(self.line)
        for (title, curves), tone in zip(self.curves.items(), _TONES, strict=False):
            self.weights.plotItem.getAxis("left").setLabel(
                tr("TF-IDF") if curves.weighted else tr("Frequency (TF)")
            )
            if not len(curves.weights):
                continue
            ranks = np.unique(np.geomspace(1, len(curves.weights), _POINTS).round().astype(int))
            self.weights.line(
                ranks,
                curves.weights[ranks - 1] / (curves.weights[0] or 1),
                tone,
                html.escape(title),
            )
            law = curves.zipf.whole
            formula = (
                f"{number(round(law.constant))} × r<sup>{decimal(law.exponent, '.2f')}</sup>"
                if law
                else None
            )
            self.zipf.line(ranks, curves.zipf.occurrences[ranks - 1].astype(float), tone, formula)
            fits = [
                (law, Qt.PenStyle.DashLine),
                *((each, Qt.PenStyle.DotLine) for each in curves.zipf.segments),
            ]
            for fit, style in fits:
                if fit:
                    ends = np.array([fit.first_rank, fit.last_rank])
                    self.zipf.line(ends, fit.at(ends), tone, style=style, width=1.2)


def figure_of(curves: Mapping[str, Curves], cut: float, *, svg: bool) -> bytes:
    """The two plots drawn afresh for print: on white, and of one size whatever the window's."""
    with theme.on_paper():
        panel = CurvesPanel()
        panel.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        panel.resize(640, 820)
        panel.show_curves(curves)
        panel.show_cut(cut)
        panel.show()
        panel.grab()  # ranges and labels settle as it is first drawn
        picture = picture_of([panel.weights, panel.zipf], svg)
    panel.close()
    panel.deleteLater()
    return picture
