"""The Capture quality tab's model: the open batch, its scoring, and the decisions made on it."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QUndoStack

from docinspect.engine.captures.assessment.capture import Decision
from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.settings import Settings
from docinspect.engine.captures.batch.watcher import POLL_EVERY, Watcher
from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui.captures.model.view_state import BatchViewState, Request, build_view_state
from docinspect.gui.document import Document
from docinspect.gui.task_runner import TaskRunner


class BatchDocument(Document[Batch, Request, BatchViewState]):
    scored = Signal(object)
    """Scoring is done. It gives the files that could not be read."""

    def __init__(self, runner: TaskRunner, undo_stack: QUndoStack) -> None:
        super().__init__(runner, undo_stack, Request())
        self._scoring: Job | None = None
        self._turn = threading.Lock()
        self._scored_for: object = None
        self._watcher: Watcher | None = None
        self._polling = QTimer(self, interval=round(1000 * POLL_EVERY))
        self._polling.timeout.connect(self._poll)
        self.view_changed.connect(self._follow_settings)

    @property
    def settings(self) -> Settings:
        return self.file.settings if self.file else Settings(default_profile())

    @property
    def can_resume(self) -> bool:
        """Whether scoring has stopped, by the user's wish or by a fault, and could go on."""
        return self.file is not None and self.file.writable and not self.is_running(self._scoring)

    def start(self) -> None:
        self.request, self.view = Request(), None
        self._scored_for = self._watcher = None
        self.change_request()
        self.run(tr("Checking the files"), Batch.recheck, lambda _: self.score())

    def viewer(self, batch: Batch) -> Callable[[Job], BatchViewState]:
        return partial(build_view_state, batch, self.request, self.view)

    def add(self, paths: Sequence[Path], then: Callable[[list[int]], None]) -> None:
        def work(batch: Batch, job: Job) -> tuple[list[int], list[int]]:
            before, keys = batch.present(), batch.add(paths, job)
            return keys, [key for key in keys if key not in before]

        def added(found: tuple[list[int], list[int]]) -> None:
            keys, new = found
            if (batch := self.file) and new:
                removal = {key: {"removed": True} for key in new}
                self.push(tr("Add photos"), batch.change, lambda: removal, done=True)
            if len(keys) > 1 or not self.is_running(self._scoring):  # one is scored when shown
                self.score(first=keys)
            then(keys)

        self.run(tr("Listing the photos"), work, added)

    def score(self, first: Sequence[int] = ()) -> None:
        """Score whatever is waiting, these first."""

        def work(batch: Batch, job: Job) -> list[FileError]:
            keys = list(dict.fromkeys([*batch.unscored(keys=first), *batch.unscored()]))
            for _ in batch.scoring(keys, job=job):
                self.runner.post(self.refresh)
            done = [batch.captures[key] for key in dict.fromkeys([*first, *keys])]
            return [FileError(capture.path, capture.error) for capture in done if capture.error]

        def start(batch: Batch, job: Job) -> list[FileError]:
            with self._turn:  # two runs at once would starve the window
                return work(batch, job)

        if self._scoring:
            self._scoring.cancel()
        if self.file and self.file.writable:
            self._scoring = self.run(tr("Scoring"), start, self.scored.emit)

    def score_now(self, key: int, codes: Collection[str]) -> None:
        """Score the capture that the user is looking at, ahead of the queue."""
        batch = self.file
        if (
            batch
            and batch.writable
            and not batch.captures[key].is_scored(
                {*codes, *batch.settings.profile.measures}, batch.settings.framing
            )
        ):
            topic = "capture", key
            if not self.runner.is_pending(topic):
                self.runner.request_latest(
                    topic, lambda job: batch.score([key], codes, job), lambda _: self.refresh()
                )

    def change(self, title: str, keys: Sequence[int], **fields: Any) -> None:
        self._change(title, keys, lambda batch, key: fields)

    def decide(self, decisions: Mapping[int, Decision]) -> None:
        title = tr("Accept") if any(each.accepted for each in decisions.values()) else tr("Reject")
        self._change(title, list(decisions), lambda batch, key: {"decision": decisions[key]})

    def turn(self, keys: Sequence[int], turns: int) -> None:
        self._change(
            tr("Turn"),
            keys,
            lambda batch, key: {"turn": (batch.captures[key].upright_turn + 90 * turns) % 360},
        )

    def change_settings(self, title: str, make: Callable[[Settings], Settings]) -> None:
        if batch := self.file:
            self.push(title, batch.set_settings, lambda: make(batch.settings))

    def change_profile(self, title: str, **fields: Any) -> None:
        self.change_settings(title, lambda old: replace(old, profile=old.profile.changed(**fields)))

    def use_profile(self, profile: Profile) -> None:
        self.change_settings(tr("Change the profile"), lambda old: replace(old, profile=profile))

    def try_thresholds(self, retake_below: float, accept_from: float) -> None:
        policy = replace(
            self.settings.profile.policy, retake_below=retake_below, accept_from=accept_from
        )
        self.change_request(profile=self.settings.profile.changed(policy=policy))

    def keep_thresholds(self) -> None:
        if tried := self.request.profile:
            self.change_profile(tr("Move a threshold"), policy=tried.policy)
            self.when_saved(
                lambda: self.change_request(profile=None) if self.request.profile is tried else None
            )

    def _change(
        self, title: str, keys: Sequence[int], fields: Callable[[Batch, int], Mapping[str, Any]]
    ) -> None:
        if (batch := self.file) and keys:
            self.push(
                title, batch.change, lambda: {key: fields(batch, key) for key in keys}, keys[0]
            )

    def _follow_settings(self) -> None:
        if (view_state := self.view) is None:
            return
        wanted = view_state.settings.profile.measures, view_state.settings.framing
        if self._scored_for not in (None, wanted) and view_state.unscored:
            self.score()
        self._scored_for = wanted
        watched = view_state.settings.watched if self.file and self.file.writable else None
        if watched != (self._watcher and self._watcher.folder):
            self._watcher = Watcher(watched) if watched else None
            self._polling.start()

    def _poll(self) -> None:
        batch, watcher = self.file, self._watcher
        if batch is None or watcher is None:
            self._polling.stop()
            return

        def take_in(job: Job) -> list[int]:
            arrivals = watcher.arrivals(job)
            return batch.add(arrivals, job, restore=False) if arrivals else []

        def arrived(keys: list[int]) -> None:
            if keys and batch is self.file:
                self.refresh()
                self.score(first=keys)

        if not self.runner.is_pending("watching"):
            self.runner.request_latest("watching", take_in, arrived)
