"""Several shots side by side, zooming together, with the best one marked."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.assessment.results import TITLES, CaptureResult, Status, best_shot
from docinspect.engine.captures.export.reports import defect_names
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import percent, tr
from docinspect.engine.workers import Job
from docinspect.gui.captures.model.previews import Preview, Stage
from docinspect.gui.captures.views.marks import MARKS
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.image_view import ImageView, link
from docinspect.gui.widgets.number_keys import digit_of
from docinspect.gui.widgets.parts import Action, Label, Line, button, column, row, tool
from docinspect.gui.widgets.picture import Drawable
from docinspect.gui.widgets.screens import SubScreen

MOST_SHOTS = 8

_MOST_IN_ONE_ROW = 4
_LONGEST = 4_100  # pixels: a phone's photo in full, and eight of them within half a gigabyte


class CompareScreen(SubScreen):
    kept = Signal(object)
    """The key of the one shot to accept, or None."""

    def __init__(self, runner: TaskRunner, shots: Mapping[int, CaptureResult], look: Look) -> None:
        super().__init__()
        self.best = best_shot(shots)
        self.views = [ImageView(result.capture.name) for result in shots.values()]
        self._shots = shots
        across = len(shots) if len(shots) <= _MOST_IN_ONE_ROW else (len(shots) + 1) // 2
        grid = QGridLayout()
        grid.setSpacing(10)
        for place, (key, view) in enumerate(zip(shots, self.views, strict=True)):
            card = column(view, self._caption(key, place + 1), gap=4, grow=view)
            grid.addLayout(card, *divmod(place, across))
            grid.setColumnStretch(place % across, 1)
        keep_best = Action(
            self,
            tr("Accept the best, reject the others"),
            lambda: self.kept.emit(self.best),
            keys=("Return", "Enter"),
            icon="star",
        )
        keep_best.setEnabled(self.best is not None and shots[self.best].is_usable)
        keep_none = Action(self, tr("Reject all (R)"), lambda: self.kept.emit(None), keys="R")
        tools = [tool(each, flat=False) for each in (keep_none, keep_best)]
        hint = Label(tr("They zoom and move together."), tone="quiet")
        self.lay_out(tr("Compare shots"), [hint, *tools], grid, grow=grid)
        self.setFocusProxy(self.views[0])
        link(self.views)

        def load(job: Job) -> None:
            for view, result in zip(self.views, shots.values(), strict=True):
                job.check()
                page = _page_or_message(result.capture, look)
                runner.post(partial(self.while_here(_show), view, page))

        runner.request_latest(self, load, lambda _: None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        digit = digit_of(event)
        if digit and digit <= len(self._shots):
            self._keep(list(self._shots)[digit - 1])
        else:
            super().keyPressEvent(event)

    def _caption(self, key: int, digit: int) -> QLayout:
        result, is_best = self._shots[key], key == self.best
        name, verdict = Line(bold=is_best), Line(tone=MARKS[result.standing][1], words=True)
        name.setText(result.capture.title)
        parts = tr(TITLES[result.standing]), percent(result.accuracy), defect_names(result)
        verdict.setText(" · ".join(filter(None, parts)))
        star = [Label(tr("★ Best"), tone="first", bold=True)] if is_best else []
        words = column(row(*star, name, grow=name), verdict, gap=0)
        keep = button(tr("Keep ({key})", key=digit), partial(self._keep, key))
        keep.setToolTip(tr("Accept this shot, and reject the others"))
        keep.setEnabled(result.standing != Status.ERROR)
        return row(words, keep, grow=words)

    def _keep(self, key: int) -> None:
        if self._shots[key].standing != Status.ERROR:
            self.kept.emit(key)


def _page_or_message(capture: Capture, look: Look) -> Drawable | str:
    if capture.missing:
        return tr("This photo is missing.")
    try:
        return Preview.of(capture, Stage.PAGE, look).load(_LONGEST)
    except FileError as error:
        return str(error)


def _show(view: ImageView, page: Drawable | str) -> None:
    if isinstance(page, str):
        view.show_message(page)
    else:
        view.show_image(page, keep_zoom=True)
