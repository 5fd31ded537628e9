"""A tab's model, as far as it is the same for both: one open file, its jobs, and undoable edits."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from docinspect.engine.i18n import tr
from docinspect.engine.io.locks import SingleWriterFile
from docinspect.engine.workers import Job
from docinspect.gui.task_runner import TaskRunner

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


class Document[File: SingleWriterFile, Request: "DataclassInstance", View](QObject):
    closing = Signal()
    """Another file is about to take the open one's place: the last chance to edit it."""
    opened = Signal()
    request_changed = Signal()
    view_changed = Signal()
    revisited = Signal(int)
    """An edit to this row or key is being undone."""

    def __init__(self, runner: TaskRunner, undo_stack: QUndoStack, request: Request) -> None:
        super().__init__(runner)
        self.runner = runner
        self.file: File | None = None
        self.request = request
        self.view: View | None = None
        self._is_stale = False
        self._undo_stack = undo_stack
        self._held: set[File] = set()
        self._jobs: dict[Job, File] = {}
        self._waiting: list[Callable[[], None]] = []
        self._is_opening = False

    def start(self) -> None:
        """Begin work on a file that has just been opened."""
        raise NotImplementedError

    def view_builder(self, file: File) -> Callable[[Job], View]:
        """Return the work that makes the next `view`."""
        raise NotImplementedError

    def change_request(self, **changes: Any) -> None:
        """Change some fields of the request."""
        self.request = replace(self.request, **changes)
        self.request_changed.emit()
        self.rebuild_view()

    def rebuild_view(self) -> None:
        """Make a new view, dropping any that is on its way."""

        def show(view: View) -> None:
            self.view = view
            self.view_changed.emit()
            if self._is_stale:
                self.refresh()

        self._is_stale = False
        if self.file:
            self.runner.request_latest("view", self.view_builder(self.file), show)

    def refresh(self) -> None:
        """Follow a change in the file, without overtaking a view that is on its way."""
        self._is_stale = True
        if not self.runner.is_pending("view"):
            self.rebuild_view()

    def open(self, load: Callable[[Job], File], then: Callable[[], object] = lambda: None) -> None:
        """Replace the open file, unless the new one fails to load. `then` follows only success."""

        def loaded(job: Job) -> File:
            file = load(job)
            self._held.add(file)  # so that it is closed even if the window closes meanwhile
            return file

        def adopt(file: File) -> None:
            self.closing.emit()
            old, self.file = self.file, file
            self._undo_stack.clear()
            for job in self._jobs:
                job.cancel()
            self._release(old)
            self.start()
            self.opened.emit()
            then()

        def go_on() -> None:
            self._is_opening = False
            while self._waiting and not self._is_opening:
                self._waiting.pop(0)()

        def begin() -> None:
            self._is_opening = True
            self.runner.start_job(tr("Opening"), loaded, adopt, lambda: self.runner.post(go_on))

        self.when_settled(begin)

    def when_settled(self, action: Callable[[], None]) -> None:
        """Act now, or as soon as no file is being opened."""
        if self._is_opening:
            self._waiting.append(action)
        else:
            action()

    @property
    def has_jobs(self) -> bool:
        return bool(self._jobs)

    def is_running(self, job: Job | None) -> bool:
        return job in self._jobs

    def is_open(self, path: Path) -> bool:
        return self.file is not None and self.file.writable and self.file.path == path.resolve()

    def run[Result](
        self,
        title: str,
        work: Callable[[File, Job], Result],
        then: Callable[[Result], None] = lambda _: None,
    ) -> Job | None:
        """Start a long job on the open file, which stays open until the job ends."""
        if (file := self.file) is None:
            return None

        def ended() -> None:
            del self._jobs[job]
            if file is self.file:
                self.refresh()
            else:
                self._release(file)

        def finished(result: Result) -> None:
            if file is self.file:
                then(result)

        job = self.runner.start_job(title, lambda job: work(file, job), finished, ended)
        self._jobs[job] = file
        return job

    def push[Change](
        self,
        title: str,
        apply: Callable[[Change], Change],
        change: Callable[[], Change],
        subject: int | None = None,
        *,
        done: bool = False,
    ) -> None:
        """Save an edit, undoably. `apply` saves a change, and returns the one that undoes it.

        `change` is called when its turn to be saved comes, so it sees every edit before it. Where
        the edit is `done` already, it gives the inverse. An undo brings `subject` into view.
        """
        if self.file and self.file.read_only:
            self.runner.failed.emit(str(self.file.read_only))
            self.refresh()
        else:
            self._undo_stack.push(_Edit(title, self, apply, change, subject, done))

    def when_saved(self, action: Callable[[], object]) -> None:
        """Act once the edits made so far are on the disk."""
        self.runner.queue_write(lambda: None, lambda _: action())

    def close(self) -> None:
        """Call once the task runner has stopped."""
        for file in self._held:
            file.close()

    def _release(self, file: File | None) -> None:
        if file and file not in self._jobs.values():
            # The write lane keeps its order, so the file closes after the edits to it.
            self.runner.queue_write(file.close, lambda _: self._held.discard(file))


class _Edit(QUndoCommand):
    def __init__(
        self,
        title: str,
        document: Document[Any, Any, Any],
        apply: Callable[[Any], Any],
        change: Callable[[], Any],
        subject: int | None,
        done: bool,
    ) -> None:
        super().__init__(title)
        self._document, self._apply, self._subject = document, apply, subject
        self._next_change, self._is_done = change, done

    def redo(self) -> None:
        self._bring_to(True)

    def undo(self) -> None:
        self._bring_to(False)
        if self._subject is not None:
            self._document.revisited.emit(self._subject)

    def _bring_to(self, done: bool) -> None:
        def save() -> None:
            if self._is_done != done:  # if a save failed, there is nothing to undo
                inverse = self._apply(self._next_change())
                self._next_change = lambda: inverse
                self._is_done = done

        self._document.runner.queue_write(save, lambda _: self._document.refresh())
