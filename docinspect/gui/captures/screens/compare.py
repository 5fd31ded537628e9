"""Several shots side by side, zooming together, with the best one marked."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout

from docinspect.engine.captures.assessment.results import TITLES, CaptureResult, Status, best_shot
from docinspect.engine.captures.export.reports import defect_names
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import percent, tr
from docinspect.engine.workers import Job
from docinspect.gui.captures.model.previews import Wanted, load
from docinspect.gui.captures.panels.verdict_icons import MARKS
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.image_view import ImageView, link
from docinspect.gui.widgets.parts import Action, Label, Line, column, row, tool
from docinspect.gui.widgets.picture import Drawable
from docinspect.gui.widgets.screens import SubScreen

MOST_SHOTS = 8

_LONGEST = 4_100


class CompareScreen(SubScreen):
    kept = Signal(object)
    """The key of the one shot to accept, or None."""

    def __init__(self, runner: TaskRunner, results: Mapping[int, CaptureResult]) -> None:
        super().__init__()
        self.best = best_shot(results)
        self.views = [ImageView(result.capture.name) for result in results.values()]
        across = len(results) if len(results) <= 3 else -(-len(results) // 2)
        grid = QGridLayout()
        grid.setSpacing(10)
        for number, ((key, result), view) in enumerate(
            zip(results.items(), self.views, strict=True)
        ):
            name, verdict = Line(bold=key == self.best), Line(tone=MARKS[result.standing][1])
            name.setText(result.capture.name)
            verdict.setText(
                " · ".join(
                    filter(
                        None,
                        [
                            tr(TITLES[result.standing]),
                            percent(result.accuracy),
                            defect_names(result),
                        ],
                    )
                )
            )
            keep = Action(
                self,
                tr("Keep ({key})", key=number + 1),
                partial(self.kept.emit, key),
                keys=str(number + 1),
                tip=tr("Accept this shot, and reject the others"),
            )
            words = column(
                row(
                    *[Label(tr("★ Best"), tone="first", bold=True)] * (key == self.best),
                    name,
                    grow=name,
                ),
                verdict,
                gap=0,
            )
            grid.addLayout(
                column(view, row(words, tool(keep, flat=False), grow=words), gap=4, grow=view),
                *divmod(number, across),
            )
            grid.setColumnStretch(number % across, 1)
        keep_best = Action(
            self,
            tr("Accept the best, reject the others"),
            lambda: self.kept.emit(self.best),
            keys=("Return", "Enter"),
            icon="star",
        )
        keep_best.setEnabled(
            self.best is not None and results[self.best].standing in (Status.ACCEPT, Status.REVIEW)
        )
        keep_none = Action(self, tr("Reject all (R)"), lambda: self.kept.emit(None), keys="R")
        tools = [tool(each, flat=False) for each in (keep_none, keep_best)]
        self.lay_out(
            tr("Compare shots"),
            [Label(tr("They zoom and move together."), tone="quiet"), *tools],
            grid,
            grow=grid,
        )
        self.setFocusProxy(self.views[0])
        link(self.views)

        def loaded(job: Job) -> list[Drawable | str]:
            pictures: list[Drawable | str] = []
            for result in results.values():
                job.check()
                try:
                    pictures.append(load(Wanted.of(result.capture, "page"), _LONGEST))
                except FileError as error:
                    pictures.append(str(error))
            return pictures

        def show(pictures: list[Drawable | str]) -> None:
            for view, picture, result in zip(self.views, pictures, results.values(), strict=True):
                if isinstance(picture, str):
                    view.show_message(picture)
                else:
                    view.show_image(picture, turns=result.capture.upright_turn // 90)

        runner.request_latest(self, loaded, show)
