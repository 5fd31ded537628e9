"""The work behind `assess`: once or on a watched folder, with a batch or without."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from docinspect.cli.terminal import complain, working
from docinspect.cli.termination import Termination
from docinspect.engine.captures.assessment.assess import Framing
from docinspect.engine.captures.assessment.capture import score_captures
from docinspect.engine.captures.assessment.listing import absolute, list_captures
from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.assessment.results import CaptureResult, result_of
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.hot_folder import HotFolder, check_watch, own_batch
from docinspect.engine.captures.batch.pictures import without_tiles
from docinspect.engine.captures.batch.watcher import POLL_EVERY
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.export.run import Exported, ExportRun
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Cancelled

_BATCH_NAME = "photos.batch"


@dataclass
class Scoring:
    paths: Sequence[Path]
    codes: Collection[str]
    profile: Profile | None
    """None means the batch's, or with no batch the default. The same holds for `framing`."""
    framing: Framing | None
    group: bool
    export: Export
    show: Callable[[CaptureResult, Path], None]
    """Prints a result, under the path by which the user knows its file."""

    results: list[CaptureResult] = field(default_factory=list)
    exported: Exported = field(default_factory=Exported)
    passed_over: list[Path] = field(default_factory=list)

    def run(self, batch_file: Path | None) -> None:
        with ExitStack() as stack:
            if batch_file or self.group:
                path = batch_file or _scratch(stack) / _BATCH_NAME
                as_typed = {} if batch_file else self._as_typed()
                self._run_in(stack.enter_context(self._opened(path)), as_typed)
            else:
                self._run_alone(_scratch(stack))

    def watch(self, batch_file: Path | None, termination: Termination) -> None:
        """Go on until Ctrl+C or SIGTERM, then bring the outputs up to date."""
        folder, job = absolute(self.paths[0]), termination.job
        delivery = self.export if self.export.parts() else None
        check_watch(folder, delivery)
        as_typed = {} if batch_file else self._as_typed()
        if not batch_file:
            self.profile = self.profile or default_profile()
            self.framing = self.framing or Framing.OUTLINE
        with ExitStack() as stack:
            if delivery:
                batch_file = batch_file or own_batch(folder, delivery)
            batch = stack.enter_context(self._opened(batch_file or _scratch(stack) / _BATCH_NAME))
            batch.check_writable()
            hot = HotFolder(batch, folder, delivery, self.codes, group=self.group)
            with suppress(KeyboardInterrupt, Cancelled):
                batch.recheck(job)
                while True:
                    for keys in hot.poll(job):
                        self._show_keys(batch, keys, as_typed)
                    _complain_of(hot.take_problems())
                    sleep(POLL_EVERY)
                    job.check()
            hot.finish()
            _complain_of(hot.take_problems())
            self.results = batch.results()

    def _run_alone(self, scratch: Path) -> None:
        """With no batch, no thumbnails are made, and readings are kept only for an export."""
        profile, is_exported = self.profile or default_profile(), bool(self.export.parts())
        codes, framing = {*profile.measures, *self.codes}, self.framing or Framing.OUTLINE
        _say_notice(profile)
        with working(tr("Scoring")) as job:
            listed = list_captures(self.paths, scratch, job, self.passed_over.append)
            for key, capture in enumerate(score_captures(listed, codes, framing, job), 1):
                reading = capture.reading and without_tiles(capture.reading)
                result = result_of(replace(capture, reading=reading), profile, key)
                self.show(result, capture.shown_path)
                if not is_exported:
                    result = replace(
                        result, capture=replace(capture, reading=None), assessment=None
                    )
                self.results.append(result)
        self._check_found()
        with working(tr("Exporting")) as job:
            self.exported = ExportRun(self.export, self.results, job).write()

    def _run_in(self, batch: Batch, as_typed: dict[Path, Path]) -> None:
        with working(tr("Scoring")) as job:
            batch.recheck(job)
            keys = list(batch.present())
            if self.paths:
                keys = batch.add(
                    self.paths, job, restore=False, passed_over=self.passed_over.append, apart=True
                )
            scored = []
            for some in batch.scoring(keys, self.codes, job, group=self.group):
                scored += some
                if not self.group:
                    self._show_keys(batch, some, as_typed)
            if self.group:  # a later photo may be the best shot of an earlier one's page
                self._show_keys(batch, scored, as_typed)
        judged = batch.judged()
        self.results = [judged[key] for key in scored if key in judged]
        self._check_found()
        if self.export.parts():
            with working(tr("Exporting")) as job:
                only = scored if self.paths else None
                self.exported = batch.export(self.export, only, job, group=self.group)

    def _show_keys(self, batch: Batch, keys: Iterable[int], as_typed: dict[Path, Path]) -> None:
        captures, stacked = batch.captures, batch.judged() if self.group else {}
        for key in keys:
            if (capture := captures[key]).is_present:
                result = stacked.get(key) or result_of(capture, batch.settings.profile, key)
                path = capture.shown_path
                named = next((each for each in (path, *path.parents) if each in as_typed), None)
                self.show(result, as_typed[named] / path.relative_to(named) if named else path)

    def _as_typed(self) -> dict[Path, Path]:
        return {absolute(path): path for path in self.paths}

    def _check_found(self) -> None:
        if not self.results:
            raise DocinspectError(tr("No image was found there."))

    @contextmanager
    def _opened(self, path: Path) -> Iterator[Batch]:
        with Batch(path, create=bool(self.paths)) as batch:
            old = batch.settings
            profile, framing = self.profile or old.profile, self.framing or old.framing
            if (profile, framing) != (old.profile, old.framing):
                batch.set_settings(replace(old, profile=profile, framing=framing))
            _say_notice(profile)
            yield batch


def _scratch(stack: ExitStack) -> Path:
    """A folder that lasts as long as `stack`."""
    return Path(stack.enter_context(TemporaryDirectory(prefix="docinspect-")))


def _say_notice(profile: Profile) -> None:
    if profile.needs_calibration:
        complain(profile.calibration_notice())


def _complain_of(problems: Iterable[FileError]) -> None:
    for problem in problems:
        complain(str(problem))
