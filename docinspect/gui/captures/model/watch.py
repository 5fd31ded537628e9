"""Keeping a watched folder's photos coming in, and their pages going out."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.hot_folder import HotFolder
from docinspect.engine.captures.batch.watcher import POLL_EVERY
from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui.captures.model.scoring import Scorer
from docinspect.gui.document import Document


class Watch(QObject):
    def __init__(self, document: Document[Batch, Any, Any], scorer: Scorer) -> None:
        super().__init__(document)
        self._document, self._scorer = document, scorer
        self._task: object = None
        self._hot_folder: HotFolder | None = None
        self._polling: Job | None = None
        self._failure = ""
        self._timer = QTimer(self, interval=round(1000 * POLL_EVERY))
        self._timer.timeout.connect(self.poll)

    @property
    def is_delivering(self) -> bool:
        batch = self._document.file
        return bool(self._task and not self._failure and batch and batch.settings.delivery)

    def follow_settings(self) -> None:
        """Start, change or end the watch, as the open batch says."""
        batch, task = self._document.file, None
        if batch and batch.writable and batch.settings.watched:
            task = batch, batch.settings.watched, batch.settings.delivery
        if task == self._task:
            return
        if self._polling:
            self._polling.cancel()
        if (old := self._hot_folder) and old.delivery and old.batch is batch:
            self._document.run(tr("Delivering"), lambda batch, job: self._finish(old, job))
        self._task, self._hot_folder, self._failure = task, None, ""
        if task:
            self._timer.start()
            self.poll()
        else:
            self._timer.stop()

    def poll(self) -> None:
        """Take in, score and deliver whatever waits, unless that is under way."""
        task, known = self._task, self._hot_folder

        def work(batch: Batch, job: Job) -> tuple[HotFolder | None, str]:
            hot_folder, settings = known, batch.settings
            try:
                if settings.watched:
                    hot_folder = hot_folder or HotFolder(batch, settings.watched, settings.delivery)
                    self._scorer.take_steps(hot_folder.poll(job))
            except DocinspectError as error:
                return hot_folder, str(error)
            return hot_folder, ""

        def polled(outcome: tuple[HotFolder | None, str]) -> None:
            if task is not self._task:
                return
            self._hot_folder, failure = outcome
            if failure and failure != self._failure:  # said once, not every second
                self._document.runner.failed.emit(failure)
            self._failure = failure
            if self._hot_folder:
                self._scorer.unreadable.emit(self._hot_folder.take_problems())

        if not self._document.is_running(self._polling):
            self._polling = self._document.run("", work, polled)

    def close(self) -> None:
        """Deliver the last second's decisions. Call this once all jobs have stopped."""
        self._timer.stop()
        if hot_folder := self._hot_folder:
            self._hot_folder = None
            with suppress(DocinspectError):  # no window is left to tell; the next watch catches up
                hot_folder.finish()

    def _finish(self, hot_folder: HotFolder, job: Job) -> None:
        with self._scorer.one_at_a_time:
            hot_folder.finish(job)
