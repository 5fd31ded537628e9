"""The background work on the open batch: scoring what waits, and watching a folder."""

import threading
from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.hot_folder import HotFolder
from docinspect.engine.captures.batch.settings import Settings
from docinspect.engine.captures.batch.watcher import POLL_EVERY
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui.document import Document


class Scorer(QObject):
    """All of this work saves to the batch, so it runs as jobs and never as requests."""

    unreadable = Signal(object)
    """Gives the files that could not be read."""

    def __init__(self, document: Document[Batch, Any, Any]) -> None:
        super().__init__(document)
        self._document = document
        self._one_at_a_time = threading.Lock()  # two runs on all cores would starve the window
        self._scoring: Job | None = None
        self._urgent: Job | None = None
        self._last_question: object = None
        self._polling: Job | None = None
        self._watch: object = None
        self._hot_folder: HotFolder | None = None
        self._last_failure = ""
        self._timer = QTimer(self, interval=round(1000 * POLL_EVERY))
        self._timer.timeout.connect(self._poll)

    @property
    def is_scoring(self) -> bool:
        return self._document.is_running(self._scoring)

    def score(self, first: Sequence[int] = ()) -> None:
        """Score and stack whatever is waiting, these captures first."""

        def work(batch: Batch, job: Job) -> list[FileError]:
            with self._one_at_a_time:
                keys = list(dict.fromkeys([*batch.unscored(keys=first), *batch.unscored()]))
                for _ in batch.scoring(keys, job=job):
                    self._refresh_soon()
                batch.group_repeats(job)
            done = [batch.captures[key] for key in dict.fromkeys([*first, *keys])]
            return [FileError(each.shown_path, each.error) for each in done if each.error]

        if self._scoring:
            self._scoring.cancel()
        self._scoring = self._document.run(tr("Scoring"), work, self.unreadable.emit)

    def score_now(self, key: int, codes: Collection[str]) -> None:
        """Score the capture in view ahead of the queue, with these measures as well."""
        batch = self._document.file
        if not batch or not batch.unscored(codes, [key]):
            return
        question = batch.captures[key], batch.settings, codes
        if question != self._last_question:  # what has just failed is not tried over and over
            self._last_question = question
            if self._urgent:
                self._urgent.cancel()
            self._urgent = self._document.run("", lambda batch, job: batch.score([key], codes, job))

    def score_edited(self, keys: Sequence[int]) -> None:
        """Catch up with an edit, such as a turn or a change of case. The queue is left as it is."""

        def work(batch: Batch, job: Job) -> None:
            batch.score(batch.unscored(keys=keys), job=job)
            batch.group_repeats(job)

        self._document.run(tr("Scoring") if len(keys) > 1 else "", work)

    def follow(self, settings: Settings) -> None:
        """Start, change or end the watch, as the batch's settings say."""
        batch = self._document.file
        is_wanted = batch is not None and batch.writable and settings.watched is not None
        watch = (batch, settings.watched, settings.delivery) if is_wanted else None
        if watch != self._watch:
            self._watch, self._hot_folder, self._last_failure = watch, None, ""
            if self._polling:
                self._polling.cancel()
            if watch:
                self._timer.start()
                self._poll()
            else:
                self._timer.stop()

    def _poll(self) -> None:
        watch, known = self._watch, self._hot_folder

        def work(batch: Batch, job: Job) -> tuple[HotFolder | None, str]:
            hot_folder, settings = known, batch.settings
            try:
                if settings.watched:
                    hot_folder = hot_folder or HotFolder(batch, settings.watched, settings.delivery)
                    with self._one_at_a_time:
                        for _ in hot_folder.poll(job):
                            self._refresh_soon()
            except DocinspectError as error:
                return hot_folder, str(error)
            return hot_folder, ""

        def polled(outcome: tuple[HotFolder | None, str]) -> None:
            if watch is not self._watch:
                return
            self._hot_folder, failure = outcome
            if failure and failure != self._last_failure:  # said once, not every second
                self._document.runner.failed.emit(failure)
            self._last_failure = failure
            if self._hot_folder:
                self.unreadable.emit(self._hot_folder.take_problems())

        if not self._document.is_running(self._polling):
            self._polling = self._document.run("", work, polled)

    def _refresh_soon(self) -> None:
        self._document.runner.post(self._document.refresh)
