"""The left of the tab: the filters, the histogram, and the photos as a list or a sheet."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from docinspect.engine.i18n import number, tr, tr_count
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.view_state import BatchViewState
from docinspect.gui.captures.panels.filter_bar import FilterBar
from docinspect.gui.captures.panels.histogram import Histogram
from docinspect.gui.captures.views.capture_view import CaptureView
from docinspect.gui.captures.views.sheet import Sheet
from docinspect.gui.captures.views.table import Table
from docinspect.gui.widgets.parts import Line, button, column, row


class Overview(QWidget):
    def __init__(self, document: BatchDocument) -> None:
        super().__init__()
        self.filters = FilterBar(document)
        self.histogram = Histogram()
        self.table, self.sheet = Table(document), Sheet(document)
        self.progress = Line(tone="quiet", words=True)
        self.resume = button(tr("Go on scoring"), document.score)
        self._document = document
        self._views = QStackedWidget()
        self._views.addWidget(self.table)
        self._views.addWidget(self.sheet)
        footer = row(self.progress, self.resume, grow=self.progress)
        self.setLayout(column(self.filters, self.histogram, self._views, footer, gap=4))
        self.setMinimumWidth(400)
        self.setFocusProxy(self.table)

        self.filters.finished.connect(self.setFocus)
        self.histogram.moved.connect(document.try_thresholds)
        self.histogram.settled.connect(document.keep_thresholds)
        document.view_changed.connect(self._show_totals)

    def show_view(self, view: CaptureView) -> None:
        self._views.setCurrentWidget(view)
        self.histogram.setVisible(view is self.table)
        self.filters.set_wide(view is self.sheet)
        self.setFocusProxy(view)
        view.setFocus()
        view.show_selection()

    def _show_totals(self) -> None:
        if view := self._document.view:
            self.histogram.show_scores(view.histogram, view.profile.policy)
            self.progress.setText(_totals(view))
            self.resume.setVisible(view.unscored > 1 and self._document.can_resume)


def _totals(view: BatchViewState) -> str:
    parts = [
        tr_count("{n} photo", "{n} photos", view.photos),
        tr("{n} decided", n=number(view.decided)),
    ]
    if len(view.keys) != view.photos:
        parts.append(tr("{n} shown", n=number(len(view.keys))))
    if view.unscored:
        parts.append(tr("{n} to score", n=number(view.unscored)))
    if view.settings.watched:
        parts.append(tr("watching {folder}", folder=view.settings.watched.name))
    if view.settings.watched and view.settings.delivery:
        parts.append(tr("delivering"))
    return " · ".join(parts)
