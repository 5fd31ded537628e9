"""A hot folder: photos are scored as they arrive, and handed on as soon as they pass."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from docinspect.engine.captures.assessment.listing import absolute
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.sqlite import SUFFIX
from docinspect.engine.captures.batch.watcher import POLL_EVERY, Watcher
from docinspect.engine.captures.export.plan import TARGETS, Export
from docinspect.engine.errors import FileError
from docinspect.engine.io import user_dirs
from docinspect.engine.io.archives import folder_name
from docinspect.engine.io.files import Stamp, stamp_of
from docinspect.engine.workers import Job

_PAUSE_FACTOR = 4  # an output waits this many times as long as it took, to leave time for scoring
_RETRY_AFTER = 5  # seconds, for an output that could not be written
_SCORED_A_POLL = 50  # so that a backlog is delivered as it goes, and new arrivals are noticed


def check_watch(folder: Path, delivery: Export | None) -> None:
    """Refuse a delivery that cannot be made from this folder."""
    if delivery:
        delivery.check_outside(folder)
        delivery.check()


def own_batch(folder: Path, delivery: Export) -> Path:
    """Where a watch that was given no batch keeps one, so that a restart repeats nothing."""
    targets = [getattr(delivery, name) for name in TARGETS]
    places = repr([path and str(absolute(path)) for path in (folder, *targets)])
    return user_dirs.data_folder() / "watches" / f"{folder_name(places)}{SUFFIX}"


@dataclass
class _Output:
    export: Export
    shows: tuple[object, object] = None, None
    """The batch's captures and settings when it was last written. Neither changes in place."""
    due: float = 0


class HotFolder:
    """Call `poll` every `POLL_EVERY` seconds, and `finish` at the end; never two at once.

    A page is delivered once: one that another program has taken away is not written again.
    `codes` are measures to take beside the profile's, and `group` is as for `Batch.scoring`.
    """

    def __init__(
        self,
        batch: Batch,
        folder: Path,
        delivery: Export | None = None,
        codes: Collection[str] = (),
        *,
        group: bool = True,
    ) -> None:
        check_watch(folder, delivery)
        self.batch, self.folder, self.delivery = batch, folder, delivery
        self._codes, self._group = codes, group
        self._watcher = Watcher(folder)
        self._outputs = [_Output(part) for part in delivery.parts()] if delivery else []
        self._arrivals: list[Path] = []  # kept until they are saved, for that may be cancelled
        self._problems: list[FileError] = []
        self._told: set[tuple[Path, str]] = set()

    def poll(self, job: Job) -> Iterator[list[int]]:
        """Take in what has arrived, and score and deliver until nothing waits.

        Yield the keys that each step has scored. What the clerk has decided since the last call
        is delivered or withdrawn too.
        """
        looked = -POLL_EVERY
        while True:
            if time.monotonic() - looked >= POLL_EVERY:
                if unreadable := self._take_in(job):
                    yield unreadable
                looked = time.monotonic()
            waiting = self.batch.unscored(self._codes)
            some = waiting[:_SCORED_A_POLL]
            yield from self.batch.scoring(some, self._codes, job, group=self._group)
            self._deliver(job, only_due=True)
            if len(waiting) <= _SCORED_A_POLL:
                return

    def finish(self, job: Job | None = None) -> None:
        """Bring the outputs up to date with all that has been scored."""
        self._deliver(job or Job(), only_due=False)

    def take_problems(self) -> list[FileError]:
        """What could not be read or written since the last call. Each problem is given once."""
        problems, self._problems = self._problems, []
        return problems

    def _take_in(self, job: Job) -> list[int]:
        """Return the keys of the arrivals that cannot be read, which scoring will pass by."""
        self._arrivals += self._watcher.arrivals(job)
        if not self._arrivals:
            return []
        before = self.batch.captures
        arrivals = [path for path in self._arrivals if path.exists()]
        keys = self.batch.add(arrivals, job, restore=False, inbox=self.folder)
        self._arrivals = []
        after = self.batch.captures
        return [key for key in keys if after[key].error and after[key] != before.get(key)]

    def _deliver(self, job: Job, *, only_due: bool) -> None:
        for output in self._outputs:
            now = self.batch.captures, self.batch.settings
            is_current = all(old is new for old, new in zip(output.shows, now, strict=True))
            if is_current or (only_due and time.monotonic() < output.due):
                continue
            started = time.monotonic()
            try:
                run = replace(self.batch.export_run(output.export, job), is_continuous=True)
                problems = self._not_being_replaced(run.write().problems)
            except FileError as error:  # a full disk, or a report that is open in Excel
                problems, output.due = [error], time.monotonic() + _RETRY_AFTER
            else:
                took = time.monotonic() - started
                output.shows = now
                output.due = (
                    time.monotonic() + _PAUSE_FACTOR * took if output.export.is_rewritten else 0
                )
            self._tell(problems)

    def _not_being_replaced(self, problems: list[FileError]) -> list[FileError]:
        """Leave out the files that are being replaced: those will arrive again."""
        stamps = {capture.path: capture.stamp for capture in self.batch.present().values()}
        return [each for each in problems if not _has_changed(each.path, stamps.get(each.path))]

    def _tell(self, problems: list[FileError]) -> None:
        self._problems += [each for each in problems if (each.path, each.cause) not in self._told]
        self._told |= {(each.path, each.cause) for each in problems}


def _has_changed(path: Path, stamp: Stamp | None) -> bool:
    try:
        return stamp_of(path) != stamp
    except OSError:
        return False
