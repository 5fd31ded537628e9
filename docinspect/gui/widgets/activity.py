"""The long jobs under way, each with its progress, its time left and a way to cancel it.

A job with an empty title is not shown.
"""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from docinspect.engine.i18n import number, tr
from docinspect.engine.workers import Job, Progress
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.parts import Label, button, column, row


class Activity(QWidget):
    def __init__(self, runner: TaskRunner) -> None:
        super().__init__()
        self.lines: dict[Job, JobLine] = {}
        self._layout = column(gap=4)
        self.setLayout(self._layout)
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=200)  # so that quick jobs stay hidden
        self._delay.timeout.connect(lambda: self.setVisible(bool(self.lines)))
        runner.job_started.connect(self._start)
        runner.job_progressed.connect(self._progress)
        runner.job_ended.connect(self._end)

    def _start(self, job: Job, title: str) -> None:
        if not title:  # routine work, which the user neither asked for nor waits for
            return
        self.lines[job] = JobLine(job, title)
        self._layout.addWidget(self.lines[job])
        self._delay.start()

    def _progress(self, job: Job, progress: Progress) -> None:
        if job in self.lines:
            self.lines[job].show_progress(progress)

    def _end(self, job: Job) -> None:
        if line := self.lines.pop(job, None):
            line.hide()
            line.deleteLater()
        self.setVisible(bool(self.lines) and not self.isHidden())


class JobLine(QWidget):
    def __init__(self, job: Job, title: str) -> None:
        super().__init__()
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setAccessibleName(title)
        self._bar.setMaximumHeight(10)
        self._count = Label(tone="quiet")
        self._count.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34)
        self.cancel = button(tr("Cancel"), job.cancel)
        self.setLayout(row(Label(title), self._bar, self._count, self.cancel, grow=self._bar))

    def show_progress(self, progress: Progress) -> None:
        self._bar.setMaximum(1000 if progress.total else 0)
        self._bar.setValue(1000 * progress.done // max(progress.total, 1))
        parts = [tr("{done} of {total}", done=number(progress.done), total=number(progress.total))]
        if (left := progress.seconds_left) is not None:
            parts.append(
                tr("{n} s left", n=round(left))
                if left < 90
                else tr("{n} min left", n=round(left / 60))
            )
        self._count.setText(" · ".join(parts))
