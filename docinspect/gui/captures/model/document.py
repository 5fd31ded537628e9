"""The Capture quality tab's model: the open batch, what is selected of it, and the edits to it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack

from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.batch.batch import Batch, Changes
from docinspect.engine.captures.batch.settings import Settings
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui import settings
from docinspect.gui.captures.model.filters import Request
from docinspect.gui.captures.model.scoring import Scorer
from docinspect.gui.captures.model.selection import Selection
from docinspect.gui.captures.model.view_state import BatchViewState, build_view_state
from docinspect.gui.captures.model.watch import Watch
from docinspect.gui.document import Document
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.thumbnails import Thumbnails

type Edit = Callable[[Batch], Changes]
"""Makes its changes when its turn to be saved comes, so that it sees every edit before it."""

_LOOK_SETTING = "captures/look"


class BatchDocument(Document[Batch, Request, BatchViewState]):
    selection_changed = Signal()
    look_changed = Signal()

    def __init__(self, runner: TaskRunner, undo_stack: QUndoStack) -> None:
        super().__init__(runner, undo_stack, Request())
        self.selection = Selection()
        self.look = Look(str(settings.stored().value(_LOOK_SETTING, Look.CLEAN.value)))
        self.scorer = Scorer(self)
        self.watch = Watch(self, self.scorer)
        self.thumbnails = Thumbnails(runner)
        self._last_view: BatchViewState | None = None
        self._scored_for: object = None
        self._awaited: int | None = None
        self._rechecking: Job | None = None
        self._has_user_selected = False
        self._being_decided: Counter[int] = Counter()  # keys are pressed faster than a disk saves
        self.view_changed.connect(self._follow_view)  # first, so that widgets see the new selection
        self.revisited.connect(self.go_to)

    @property
    def settings(self) -> Settings:
        return self.file.settings if self.file else Settings(default_profile())

    @property
    def can_resume(self) -> bool:
        """Whether scoring has stopped, by the user's wish or by a fault, and could go on."""
        return not self.scorer.is_scoring and not self.settings.watched

    @property
    def current(self) -> CaptureResult | None:
        key = self.selection.current
        return self.view.results[key] if self.view and key else None

    @property
    def selected(self) -> list[int]:
        """The selected keys, in the order shown."""
        return sorted(self.selection.keys, key=self.view.places.__getitem__) if self.view else []

    def start(self) -> None:
        self.request, self.view, self.selection = Request(), None, Selection()
        self._last_view = self._scored_for = self._awaited = self._rechecking = None
        self._has_user_selected = False
        if batch := self.file:
            self.thumbnails.read_from(lambda keys: [batch.file.thumbnail(key) for key in keys])
        self.watch.follow_settings()
        self.change_request()
        self.recheck()

    def recheck(self) -> None:
        """Notice the files that were moved or replaced, and then score whatever waits."""
        if not self.is_running(self._rechecking):
            self._rechecking = self.run(
                tr("Checking the files"), Batch.recheck, lambda _: self.score()
            )

    def score(self, first: Sequence[int] = ()) -> None:
        """Score whatever waits. A watch that delivers does so itself, and delivers as it goes."""
        if self.watch.is_delivering:
            self.watch.poll()
        else:
            self.scorer.score(first)

    def close(self) -> None:
        self.watch.close()
        super().close()

    def view_builder(self, batch: Batch) -> Callable[[Job], BatchViewState]:
        return partial(build_view_state, batch, self.request, self.view)

    def clear_filters(self) -> None:
        self.request = self.request.unfiltered()
        self.change_request()

    def set_look(self, look: Look) -> None:
        self.look = look
        settings.stored().setValue(_LOOK_SETTING, look.value)
        self.look_changed.emit()

    def select(self, selection: Selection) -> None:
        self.selection, self._has_user_selected, self._awaited = selection, True, None
        self.selection_changed.emit()

    def select_all(self) -> None:
        if self.view:
            self.select(replace(self.selection, keys=frozenset(self.view.keys)))

    def step(self, places: int, *, extend: bool = False) -> None:
        """Move so many places on, or back. With `extend`, select all that is passed over."""
        if (view := self.view) and (current := self.selection.current):
            key = view.keys[min(max(view.places[current] + places, 0), len(view.keys) - 1)]
            self.select(self.selection.extended(key, view) if extend else Selection.of(key))

    def go_to(self, key: int) -> None:
        """Select a capture now, or as soon as it is shown."""
        if self.view and key in self.view.places:
            self.select(Selection.of(key))
        else:
            self._awaited = key

    def go_to_undecided(self) -> bool:
        """Select the next capture that has no decision. Return whether there is one."""
        view, batch, selected = self.view, self.file, self.selected
        if view is None or batch is None or not selected:
            return False
        first = bisect_right(view.undecided, view.places[selected[-1]])
        for place in chain(islice(view.undecided, first, None), islice(view.undecided, first)):
            key = view.keys[place]
            if not self._being_decided[key] and not batch.captures[key].decision:
                self.select(Selection.of(key))
                return True
        return False

    def add(self, paths: Sequence[Path], then: Callable[[list[int], list[Path]], None]) -> None:
        """Take in files and folders. `then` gets their keys, and the files of other kinds."""
        passed_over: list[Path] = []

        def work(batch: Batch, job: Job) -> tuple[list[int], Changes]:
            before = batch.present()
            keys = batch.add(paths, job, passed_over=passed_over.append, apart=True)
            return keys, {key: {"removed": True} for key in keys if key not in before}

        def added(outcome: tuple[list[int], Changes]) -> None:
            keys, undoing = outcome
            if (batch := self.file) and undoing:
                self.push(tr("Add photos"), batch.change, lambda: undoing, done=True)
            if len(keys) == 1:  # one photo dropped is a question about that photo
                self.clear_filters()
                self.go_to(keys[0])
            if len(keys) > 1 or not self.scorer.is_scoring:
                self.score(first=keys)
            then(keys, passed_over)

        self.run(tr("Listing the photos"), work, added)

    def edit(self, title: str, edit: Edit) -> None:
        """Save an edit as one step to undo. Undoing it goes back to the capture now in view."""

        def save(batch: Batch, changes: Changes) -> Changes:
            undoing = batch.change(changes)
            if keys := [key for key, fields in changes.items() if fields.keys() != {"decision"}]:
                self.runner.post(partial(catch_up, batch, keys))
            return undoing

        def catch_up(batch: Batch, keys: list[int]) -> None:
            if batch is self.file:  # the capture in view is scored as it is shown
                self.scorer.score_edited([key for key in keys if key != self.selection.current])

        if batch := self.file:
            self.push(title, partial(save, batch), partial(edit, batch), self.selection.current)

    def change(self, title: str, keys: Sequence[int], **fields: Any) -> None:
        """Give these captures the same new values for fields of `Capture`."""
        if keys:
            self.edit(title, lambda batch: dict.fromkeys(keys, fields))

    def decide(self, title: str, keys: Collection[int], edit: Edit) -> None:
        """Save an edit that decides on these captures."""
        self._being_decided.update(keys)
        self.edit(title, edit)
        self.when_saved(lambda: self._being_decided.subtract(keys))

    def change_settings(self, title: str, **fields: Any) -> None:
        if batch := self.file:
            self.push(title, batch.set_settings, lambda: replace(batch.settings, **fields))

    def change_profile(self, title: str, **fields: Any) -> None:
        if batch := self.file:

            def changed() -> Settings:
                return replace(batch.settings, profile=batch.settings.profile.changed(**fields))

            self.push(title, batch.set_settings, changed)

    def use_profile(self, profile: Profile) -> None:
        self.change_settings(tr("Change the profile"), profile=profile)

    def try_thresholds(self, retake_below: float, accept_from: float) -> None:
        """Show the verdicts that these thresholds would give, and save nothing."""
        profile = self.settings.profile
        policy = replace(profile.policy, retake_below=retake_below, accept_from=accept_from)
        self.change_request(profile=profile.changed(policy=policy))

    def keep_thresholds(self) -> None:
        def stop_trying() -> None:
            if self.request.profile is tried:
                self.change_request(profile=None)

        if tried := self.request.profile:
            self.change_profile(tr("Move a threshold"), policy=tried.policy)
            self.when_saved(stop_trying)

    def _follow_view(self) -> None:
        if (view := self.view) is None:
            return
        before, self._last_view = self._last_view, view
        self.selection = self.selection.carried_over(before, view)
        if self._awaited in view.places:
            self.select(Selection.of(self._awaited))
        elif view.keys and not view.unscored and not self._has_user_selected:
            self.select(Selection.of(view.keys[view.undecided[0] if view.undecided else 0]))
        scored_for = view.settings.profile.measures, view.settings.framing
        if self._scored_for not in (None, scored_for) and view.unscored:
            self.score()
        self._scored_for = scored_for
        self.watch.follow_settings()
