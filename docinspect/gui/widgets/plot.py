"""A pyqtgraph plot in our colours. Importing pyqtgraph is slow: import this module late."""

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPalette
from PySide6.QtSvg import QSvgGenerator

from docinspect.engine.i18n import decimal
from docinspect.gui import theme
from docinspect.gui.widgets.picture import png_of

pg.setConfigOptions(imageAxisOrder="row-major", antialias=True)

_GAP = 20
_PNG_SCALE = 4
_LEGEND_WIDTH = 260  # at least, so that plots one above another are as wide


class _Axis(pg.AxisItem):
    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        """Write the ticks with the language's decimal mark."""
        mark = decimal(0.5, ".1f")[1]
        return [text.replace(".", mark) for text in super().tickStrings(values, scale, spacing)]


class Plot(pg.PlotWidget):
    def __init__(self, across: str, up: str) -> None:
        axes = {side: _Axis(side) for side in ("bottom", "left")}
        super().__init__(enableMenu=False, axisItems=axes)
        self.setAccessibleName(f"{up} / {across}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(120)
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.setContentsMargins(2, 8, 10, 2)
        for side, title in (("bottom", across), ("left", up)):
            axis = self.plotItem.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(title)
            axis.label.setFont(theme.font(0.9))
            axis.setStyle(tickFont=theme.font(0.85), maxTickLevel=1)
        self.plotItem.getAxis("bottom").setHeight(2 * self.fontMetrics().height() - 4)
        self.retheme()

    def sizeHint(self) -> QSize:
        return QSize(200, 150)  # pyqtgraph's own would make a panel scroll

    def retheme(self) -> None:
        self.setBackground(theme.colour(QPalette.ColorRole.Base))
        for side in ("bottom", "left"):
            self.plotItem.getAxis(side).setPen(theme.text(90))
            self.plotItem.getAxis(side).setTextPen(theme.tone("quiet"))

    def set_logarithmic(self, side: str, decades_apart: int) -> None:
        """Only powers of ten are marked: the others would overprint."""
        self.plotItem.setLogMode(**{"x" if side == "bottom" else "y": True})
        powers = range(0, 10, decades_apart)
        self.plotItem.getAxis(side).setTicks(
            [[(n, str(10**n) if n < 4 else f"10{'⁴⁵⁶⁷⁸⁹'[n - 4]}") for n in powers]]
        )

    def add_legend(self, offset: tuple[int, int], *, beside: bool = False) -> None:
        """Start a legend, `offset` pixels from a corner; negative ones count from the far side.

        One `beside` the axes is crossed by no line: call `make_room_for_legend` once it is filled.
        """
        if old := self.plotItem.legend:
            self.scene().removeItem(old)
        self.plotItem.legend = legend = pg.LegendItem(
            offset=offset,
            labelTextColor=theme.text() if beside else theme.tone("quiet"),
            labelTextSize=f"{theme.font(1 if beside else 0.85).pointSizeF():.0f}pt",
            verSpacing=-2 if beside else -9,
        )
        legend.setParentItem(self.plotItem if beside else self.plotItem.vb)

    def make_room_for_legend(self) -> None:
        legend = self.plotItem.legend
        is_beside = legend.parentItem() is self.plotItem
        width = max(legend.layout.preferredWidth(), _LEGEND_WIDTH) if is_beside else 0
        self.plotItem.setContentsMargins(2, 8, 10 + width, 2)

    def line(
        self,
        x: Any,
        y: Any,
        tone: str,
        name: str | None = None,
        *,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
        width: float = 2,
    ) -> pg.PlotDataItem:
        return self.plotItem.plot(
            x, y, pen=pg.mkPen(theme.tone(tone), width=width, style=style), name=name
        )

    def dots(self, x: Any, y: Any, tone: str, name: str | None = None) -> None:
        self.plotItem.plot(
            x,
            y,
            pen=None,
            symbol="o",
            symbolSize=6,
            symbolPen=None,
            symbolBrush=theme.tone(tone, 150),
            name=name,
        )


def picture_of(plots: Sequence[Plot], svg: bool) -> bytes:
    """The plots one above another, as an SVG or a PNG file. They are not fit to show afterwards."""
    width, height = (
        max(plot.width() for plot in plots),
        sum(plot.height() + _GAP for plot in plots) - _GAP,
    )
    file = QBuffer()
    canvas: QSvgGenerator | QImage
    if svg:
        canvas = QSvgGenerator()
        canvas.setOutputDevice(file)
        canvas.setViewBox(QRectF(0, 0, width, height))
        canvas.setResolution(plots[0].logicalDpiX())
    else:
        canvas = QImage(width * _PNG_SCALE, height * _PNG_SCALE, QImage.Format.Format_RGB32)
        canvas.setDevicePixelRatio(_PNG_SCALE)
        for curve in (each for plot in plots for each in plot.plotItem.listDataItems()):
            pen = curve.opts["pen"]  # its width is in the file's pixels
            pen.setWidthF(pen.widthF() * _PNG_SCALE / 1.5)
            curve.setPen(pen)
    with QPainter(canvas) as painter:
        painter.fillRect(0, 0, width, height, theme.colour(QPalette.ColorRole.Base))
        top = 0
        for plot in plots:
            plot.scene().render(
                painter, QRectF(0, top, plot.width(), plot.height()), QRectF(plot.rect())
            )
            top += plot.height() + _GAP
    return png_of(canvas) if isinstance(canvas, QImage) else bytes(file.data().data())
