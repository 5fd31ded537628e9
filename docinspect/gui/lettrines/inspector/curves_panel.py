"""Coustaty and Ogier's two curves, for the query and the selection, and the patterns kept."""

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

_POINTS = 300  # drawn of a curve, evenly spread on its logarithmic axis
_TONES = ("first", "second")
_FIT_WIDTH = 1.2


class CurvesPanel(QWidget):
    """Small, it shows the curves alone. Large, it adds their fits, and names every line."""

    cut_moved = Signal(float)
    cut_settled = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.curves: Mapping[str, Curves] = {}
        self._is_large = False
        self._lines: dict[str, tuple[pg.PlotDataItem, pg.PlotDataItem]] = {}
        self.weights = Plot(tr("Rank of the pattern"), tr("TF-IDF"))
        self.weights.set_logarithmic("bottom", 1)
        self.weights.plotItem.setYRange(0, 1, padding=0.04)
        self.zipf = Plot(tr("Rank of the pattern"), tr("Occurrences"))
        self.zipf.set_logarithmic("bottom", 1)
        self.zipf.set_logarithmic("left", 2)
        explanations = {
            self.weights: tr(
                "Each 3×3 pattern's weight, as a share of the largest."
                " Those above the line are kept: drag it."
            ),
            self.zipf: tr("Zipf's law: on log scales, occurrences fall with rank along a line."),
        }
        self._explanations = [Label(text, wrap=True) for text in explanations.values()]
        for plot, text in explanations.items():
            plot.setToolTip(text)
        self.line = pg.InfiniteLine(angle=0, movable=True, bounds=(CUTS[0], CUTS[-1]))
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
        self._kept = Line(words=True)
        summary = row(self._kept, Label(tr("Cut t"), tone="good"), self.cut, grow=self._kept)
        plots = column(self._explanations[0], self.weights, self._explanations[1], self.zipf, gap=2)
        for plot in explanations:
            plots.setStretchFactor(plot, 1)
        self.setLayout(column(plots, summary, self.glyphs, gap=4, margin=4, grow=plots))
        self.set_large(False)

    def set_large(self, is_large: bool) -> None:
        self._is_large = is_large
        for label in self._explanations:
            label.setVisible(is_large)
        self.retheme()

    def show_curves(self, curves: Mapping[str, Curves]) -> None:
        """Show curves by their titles. The patterns shown are the last one's."""
        self.curves = curves
        if self._is_large or list(self._lines) != list(self._drawable):
            self.retheme()
        else:  # much quicker than making the lines and their legends again
            self._move_lines()

    def show_cut(self, cut: float) -> None:
        with QSignalBlocker(self.cut):
            self.cut.setValue(cut)
        if not self.line.moving:
            self.line.setValue(cut)
        kept = [each.kept(cut) for each in self.curves.values()] or [np.empty(0, int)]
        self.glyphs.show_patterns(kept[-1])
        count = tr_count("{n} pattern kept", "{n} patterns kept", len(kept[-1]))
        self._kept.setText(count if self.curves else "")

    def retheme(self) -> None:
        for plot in (self.weights, self.zipf):
            plot.plotItem.clear()
            plot.add_legend((-1, 1), beside=self._is_large)
        self.line.setPen(theme.tone("good"), width=2)
        self.line.setHoverPen(theme.tone("good"), width=4)
        self.weights.plotItem.addItem(self.line)
        self._lines = {}
        for (title, curves), tone in zip(self.curves.items(), _TONES, strict=False):
            if title in self._drawable:
                name = html.escape(title)
                weights = self.weights.line([], [], tone, name)
                self._lines[title] = weights, self.zipf.line([], [], tone, name)
                if self._is_large:
                    self._draw_fits(curves, tone)
        self._move_lines()
        if self._is_large:
            self.weights.line([], [], "good", tr("Cut t"))
        self.weights.make_room_for_legend()
        self.zipf.make_room_for_legend()

    @property
    def _drawable(self) -> dict[str, Curves]:
        return {title: each for title, each in self.curves.items() if len(each.weights)}

    def _move_lines(self) -> None:
        axis = self.weights.plotItem.getAxis("left")
        for title, curves in self._drawable.items():
            axis.setLabel(tr("TF-IDF") if curves.weighted else tr("Frequency (TF)"))
            ranks = np.unique(np.geomspace(1, len(curves.weights), _POINTS).round().astype(int))
            weights, zipf = self._lines[title]
            weights.setData(ranks, curves.weights[ranks - 1] / (curves.weights[0] or 1))
            zipf.setData(ranks, curves.zipf.occurrences[ranks - 1].astype(float))

    def _draw_fits(self, curves: Curves, tone: str) -> None:
        if law := curves.zipf.whole:
            formula = f"{number(round(law.constant))} × r<sup>{decimal(law.exponent, '.2f')}</sup>"
            name = tr("Its law: {formula}", formula=formula)
            ends = np.array([law.first_rank, law.last_rank])
            self.zipf.line(
                ends, law.at(ends), tone, name, style=Qt.PenStyle.DashLine, width=_FIT_WIDTH
            )
        segments = [each for each in curves.zipf.segments if each]
        slopes = " / ".join(decimal(each.exponent, "z.2f") for each in segments)
        for segment in segments:
            name = tr("Its slopes: {slopes}", slopes=slopes) if segment is segments[0] else ""
            ends = np.array([segment.first_rank, segment.last_rank])
            self.zipf.line(ends, segment.at(ends), tone, name or None, style=Qt.PenStyle.DotLine)


def figure_of(curves: Mapping[str, Curves], cut: float, *, svg: bool) -> bytes:
    """Draw the two plots afresh for print: on white, and of one size whatever the window's."""
    with theme.on_paper():
        panel = CurvesPanel()
        panel.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        panel.resize(900, 860)
        panel.set_large(True)
        panel.show_curves(curves)
        panel.show_cut(cut)
        panel.show()
        panel.grab()  # ranges and labels settle as it is first drawn
        picture = picture_of([panel.weights, panel.zipf], svg)
    panel.close()
    panel.deleteLater()
    return picture
