"""Scoring the open batch in the background. That saves to it, so it is a job, never a request."""

import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui.document import Document


class Scorer(QObject):
    unreadable = Signal(object)
    """Gives the files that could not be read."""

    def __init__(self, document: Document[Batch, Any, Any]) -> None:
        super().__init__(document)
        self._document = document
        self.one_at_a_time = threading.Lock()  # two runs on all cores would starve the window
        self._scoring: Job | None = None
        self._first: Sequence[int] = ()
        self._urgent: Job | None = None
        self._last_question: object = None

    @property
    def is_scoring(self) -> bool:
        return self._document.is_running(self._scoring)

    def score(self, first: Sequence[int] = ()) -> None:
        """Score and stack whatever is waiting, these captures first.

        A run that is under way gives way, and the captures that it had to put first come next.
        """
        if self.is_scoring and self._scoring and not self._scoring.cancelled:
            first = [*first, *self._first]
        self._first = first

        keys: list[int] = []

        def steps(batch: Batch, job: Job) -> Iterator[list[int]]:
            """Lists what waits only once its turn has come."""
            keys.extend(dict.fromkeys([*batch.unscored(keys=first), *batch.unscored()]))
            yield from batch.scoring(keys, job=job)

        def work(batch: Batch, job: Job) -> list[FileError]:
            self.take_steps(steps(batch, job))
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

    def take_steps(self, steps: Iterable[object]) -> None:
        """Within a job, go through work that saves as it goes, and show each step's result."""
        with self.one_at_a_time:
            for _ in steps:
                self._document.runner.post(self._document.refresh)
