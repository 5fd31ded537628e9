"""A clerk's batch: captures, their readings and the decisions on them, saved as they are made."""

import json
import os
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from docinspect.engine.captures.assessment.assess import Framing
from docinspect.engine.captures.assessment.capture import Capture, score_capture
from docinspect.engine.captures.assessment.listing import (
    Lister,
    PassedOver,
    absolute,
    own_cases,
    roots_among,
)
from docinspect.engine.captures.assessment.results import CaptureResult, judge_all
from docinspect.engine.captures.batch import pictures, stacking
from docinspect.engine.captures.batch.intake import Fields, Heirs, Intake, gone, has_work
from docinspect.engine.captures.batch.pictures import Pictures
from docinspect.engine.captures.batch.settings import Settings
from docinspect.engine.captures.batch.sqlite import BatchFile
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.export.run import Exported, ExportRun
from docinspect.engine.errors import FileError, damaged
from docinspect.engine.io.fingerprints import Fingerprint
from docinspect.engine.io.identity import read_identified
from docinspect.engine.io.locks import SingleWriterFile
from docinspect.engine.workers import Job, in_batches, parallel_map

type Changes = Mapping[int, Mapping[str, Any]]
"""New values for fields of `Capture`, by the capture's key."""

_SAVE_EVERY = 0.5  # seconds
_SAVE_AT_MOST = 64  # captures, whose pictures wait in memory meanwhile
_SCORING_ROUNDS = 3  # a file that is replaced while it is scored gets another round
_SCORED_FIELDS = ("reading", "error", "hash")


class _Scored(NamedTuple):
    key: int
    asked: Capture
    answer: Capture
    pictures: Pictures

    @property
    def is_of_other_bytes(self) -> bool:
        """Whether the file that was decoded is no longer the one that was taken in."""
        if self.asked.hash:
            return self.asked.hash != self.answer.hash
        return self.asked.stamp != self.answer.stamp


class Batch(SingleWriterFile):
    """`captures` and `settings` are replaced, never changed, and only once they are on the disk.

    A batch that is open only to read takes no edits. It can still be checked, scored and
    exported: what that finds is kept in memory.
    """

    def __init__(
        self, path: str | Path, *, create: bool = False, write: bool = True, job: Job | None = None
    ) -> None:
        super().__init__(path)
        self.file = BatchFile(self.path)
        self._changing = threading.RLock()
        self._taking_in = threading.RLock()
        self._grouping = threading.Lock()
        self._stacker = stacking.Stacker(self.file.pictures, self.new_group_number)
        self._judged: tuple[object, dict[int, CaptureResult]] = None, {}
        self._heirs = Heirs(self.file.picture)
        with self.opening(self.file.create if create else None, write=write):
            self._held.callback(self.file.close)
            stored, self.captures = self.file.read(job or Job(), writable=self.writable)
            self.id = stored["id"]
            """What output folders know this batch by, wherever it is moved to."""
            try:
                self.settings = Settings.from_texts(stored)
            except ValueError as error:
                raise damaged(self.path) from error
            groups = [capture.group for capture in self.captures.values() if capture.group]
            self._last_group = max((group.number for group in groups), default=0)
            roots = json.loads(stored.get("roots", "[]"))
            self._roots = {self._place_of_root(places): name for places, name in roots}

    def present(self) -> dict[int, Capture]:
        return {key: capture for key, capture in self.captures.items() if capture.is_present}

    def judged(self) -> dict[int, CaptureResult]:
        """The results of the present captures, by key and in the order of intake."""
        profile, (last_profile, known) = self.settings.profile, self._judged
        results = judge_all(self.present(), profile, known if profile is last_profile else {})
        self._judged = profile, results
        return results

    def results(self) -> list[CaptureResult]:
        return list(self.judged().values())

    def set_settings(self, settings: Settings) -> Settings:
        """Return those that they replace."""
        if settings.watched and settings.delivery:
            settings.delivery.check_outside(settings.watched)
        with self._changing:
            self.check_writable()
            self.file.write({}, {}, settings.to_texts())
            old, self.settings = self.settings, settings
        return old

    def change(self, changes: Changes) -> Changes:
        """Save all of the clerk's changes or none, and return those that undo them."""
        self.check_writable()
        hashes = self._first_hashes(changes)
        with self._changing:
            before = self.captures
            self._save({key: {**fields, **hashes.get(key, {})} for key, fields in changes.items()})
        return {
            key: {name: getattr(before[key], name) for name in fields}
            for key, fields in changes.items()
        }

    def add(
        self,
        paths: Iterable[Path],
        job: Job | None = None,
        *,
        restore: bool = True,
        passed_over: PassedOver = lambda path: None,
        inbox: Path | None = None,
        apart: bool = False,
    ) -> list[int]:
        """Take in files, folders and ZIP files, and return their captures' keys, in order.

        A photo that is in the batch keeps its row, under any name. One that the clerk removed
        comes back only with `restore`. `inbox` is the folder whose subfolders are the cases, where
        its files are named one by one. With `apart`, a new folder or ZIP file is taken for a new
        sender's, as `own_cases` says.
        """
        self.check_writable()
        named = [absolute(path) for path in paths]
        own = own_cases(named, self._roots, self.present().values()) if apart else {}
        self._add_roots(roots_among([inbox] if inbox else named) | own)
        keys = self._take_in(named, job or Job(), _lies_in(named), passed_over=passed_over)
        if restore:
            with self._changing:
                self._save({key: {"removed": False} for key in keys})
        return [key for key in keys if not self.captures[key].removed]

    def recheck(self, job: Job | None = None) -> None:
        """Notice the photos that were renamed, replaced or lost, or that may now be readable."""
        with self._taking_in:  # or a photo that is added meanwhile would seem lost
            self._recheck(job or Job())

    def _recheck(self, job: Job) -> None:
        there, searched = set(), set()
        for capture in self.captures.values():
            job.check()
            if capture.archive and not self.writable:
                continue
            if os.path.isfile(original := capture.archive or capture.path):  # noqa: PTH113
                there.add(original)
            elif not capture.missing and not capture.archive:
                searched.add(capture.path.parent)
                searched.update(self._roots.keys() & capture.path.parents)
        in_place = [each for each in self.present().values() if not each.missing]
        originals = {each.archive or each.path for each in in_place}
        self._take_in(
            sorted(there),
            job,
            was_searched=lambda capture: not capture.path.is_dir(),
            is_wanted=lambda file: (file.archive or file.path) in originals,
            look_in=[folder for folder in sorted(searched) if folder.is_dir()],
        )

    def unscored(self, codes: Collection[str] = (), keys: Iterable[int] | None = None) -> list[int]:
        """Those of `keys`, or of all, that lack a reading by today's model, or one of `codes`."""
        captures, settings = self.captures, self.settings
        codes = {*settings.profile.measures, *codes}
        return [
            key
            for key in (captures if keys is None else keys)
            if captures[key].is_present and not captures[key].is_scored(codes, settings.framing)
        ]

    def score(
        self, keys: list[int] | None = None, codes: Collection[str] = (), job: Job | None = None
    ) -> None:
        """Score these, or all that are waiting. `codes` are measures beside the profile's."""
        for _ in self.scoring(self.unscored(codes) if keys is None else keys, codes, job):
            pass
        if keys is None:
            self.group_repeats(job)

    def group_repeats(self, job: Job | None = None) -> None:
        """Stack the photos that have not been compared with the others of their case yet."""
        job = job or Job()
        keys = [key for key, capture in self.captures.items() if stacking.is_ungrouped(capture)]
        for start in range(0, len(keys), _SAVE_AT_MOST):
            job.report(start, len(keys))
            self._group(keys[start : start + _SAVE_AT_MOST], job)

    def scoring(
        self,
        keys: list[int],
        codes: Collection[str] = (),
        job: Job | None = None,
        *,
        group: bool = True,
    ) -> Iterator[list[int]]:
        """Score step by step, yielding the keys that each step has saved.

        With `group`, each step also stacks its photos with the other shots of their pages.
        A file that turns out to have been replaced is taken in again, and yielded at the end.
        """
        job = job or Job()
        for _ in range(_SCORING_ROUNDS):
            framing, replaced = self.settings.framing, []
            scored = self._scored(keys, codes, framing, job)
            for step in in_batches(scored, _SAVE_EVERY, _SAVE_AT_MOST):
                replaced += [each.asked for each in step if each.is_of_other_bytes]
                sound = [each for each in step if not each.is_of_other_bytes]
                self._save_scored(sound, framing)
                saved = [each.key for each in sound]
                if group:
                    self._group(saved, job)
                yield saved
            if not replaced:
                return
            paths = [capture.archive or capture.path for capture in replaced]
            keys = self.unscored(codes, self._take_in(paths, job, _lies_in(paths)))

    def export(
        self,
        export: Export,
        keys: Collection[int] | None = None,
        job: Job | None = None,
        *,
        group: bool = True,
    ) -> Exported:
        """Hand on the whole batch, or only `keys`. `group` is as for `scoring`.

        Nothing leaves unscored, or under the verdict of a photo that it has replaced.
        """
        export.check()
        if self.settings.watched:
            export.check_outside(self.settings.watched)
        self.recheck(job)
        for _ in self.scoring(self.unscored(), job=job, group=False):
            pass
        if group:
            self.group_repeats(job)
        return self.export_run(export, job or Job(), keys).write()

    def export_run(
        self, export: Export, job: Job, keys: Collection[int] | None = None
    ) -> ExportRun:
        """An export of the batch as it stands, for a caller that keeps it up to date itself."""
        return ExportRun(
            export,
            self.results(),
            job,
            only=None if keys is None else frozenset(keys),
            unscored=frozenset(self.unscored()),
            owner=self.id,
            originals={capture.archive or capture.path for capture in self.captures.values()},
            stored_thumbnail=self.file.thumbnail,
        )

    def new_group_number(self) -> int:
        with self._changing:
            self._last_group += 1
            return self._last_group

    def _place_of_root(self, stored: list[str]) -> Path:
        old, moved = self.file.places(stored)
        return old if old == moved or any(map(_lies_in([old]), self.captures.values())) else moved

    def _add_roots(self, new: Mapping[Path, str]) -> None:
        with self._changing:
            roots = self._roots | {root: new[root] or self._roots.get(root, "") for root in new}
            if roots != self._roots:
                stored = [[self.file.stored_path(root), name] for root, name in roots.items()]
                self.file.write({}, {}, {"roots": json.dumps(stored)})
                self._roots = roots

    def _take_in(
        self,
        paths: Sequence[Path],
        job: Job,
        was_searched: Callable[[Capture], bool],
        is_wanted: Callable[[Capture], bool] = lambda file: True,
        passed_over: PassedOver = lambda path: None,
        look_in: Sequence[Path] = (),
    ) -> list[int]:
        """List `paths`, and save what has changed. `look_in` is searched for renamed photos."""
        unpack_to = self.path.with_name(f".{self.path.name}.unpacked")
        lister = Lister(self._roots, unpack_to, job, passed_over)
        with self._taking_in:
            files = [*lister.files(paths), *lister.loose_files(look_in)]
            before = self.captures
            archives = {capture.archive for capture in before.values() if capture.archive}
            homes = {each: lister.unpacked_folder(each) for each in archives if each.is_file()}

            def is_displaced(capture: Capture) -> bool:
                archive = capture.archive
                return bool(archive and homes.get(archive) != capture.path.parents[1])

            intake = Intake(before, self.file.picture, job, was_searched, is_wanted, is_displaced)
            intake.take(files)
            with self._changing:
                self._save(intake.changes, intake.new_pictures, intake.added)
            for key, fields in intake.changes.items():
                old = before[key]
                if "path" in fields and is_displaced(old) and unpack_to in old.path.parents:
                    with suppress(OSError):  # our copy from a ZIP file that was renamed since
                        old.path.unlink()
        return [key for keys in intake.keys.values() for key in keys]

    def _scored(
        self, keys: Sequence[int], codes: Collection[str], framing: Framing, job: Job
    ) -> Iterator[_Scored]:
        captures, codes = self.captures, {*self.settings.profile.measures, *codes}

        def score(key: int) -> _Scored:
            answer, photo = score_capture(captures[key], codes, framing)
            if photo is None or answer.reading is None:
                return _Scored(key, captures[key], answer, {})
            made = pictures.pictures_of(photo, answer.reading)
            answer = replace(answer, reading=pictures.without_tiles(answer.reading))
            return _Scored(key, captures[key], answer, made)

        def pixel_count(key: int) -> int:
            return 0 if captures[key].is_scored(codes, framing) else captures[key].pixel_count()

        return parallel_map(score, keys, job, pixels=pixel_count)

    def _save_scored(self, step: Sequence[_Scored], framing: Framing) -> None:
        """Save the readings, except those of captures that changed while they were scored."""
        with self._changing:
            if framing != self.settings.framing:
                return
            step = [each for each in step if _is_unchanged(each.asked, self.captures[each.key])]
            changes: dict[int, Fields] = {}
            for key, asked, answer, made in step:
                if answer.error and not asked.error and not os.path.lexists(answer.path):
                    changes[key] = gone(asked)
                elif answer is not asked:
                    changes[key] = {name: getattr(answer, name) for name in _SCORED_FIELDS}
                if made and (group := self.captures[key].group) and not group.confirmed:
                    changes[key]["group"] = None
            firsts = {
                key: (answer, Fingerprint.from_bytes(made[pictures.FINGERPRINT]))
                for key, asked, answer, made in step
                if made and not asked.reading and not has_work(self.captures[key])
            }
            for key, fields in self._heirs.find(self.captures, firsts).items():
                changes[key] = changes.get(key, {}) | fields
            self._save(changes, {each.key: each.pictures for each in step if each.pictures})

    def _group(self, keys: Sequence[int], job: Job) -> None:
        with self._grouping:
            before = self.captures
            groups = self._stacker.place(before, keys, job)
            with self._changing:  # leave alone those that the clerk has moved meanwhile
                standing = [key for key in groups if self.captures[key].group == before[key].group]
                self._save({key: {"group": groups[key]} for key in standing})

    def _first_hashes(self, changes: Changes) -> dict[int, Fields]:
        """Hash the unscored photos that get a decision, so that it follows them if they move."""
        hashes = {}
        for key, fields in changes.items():
            capture = self.captures[key]
            if not capture.hash and has_work(replace(capture, **fields)):
                with suppress(FileError):
                    _, version = read_identified(capture.path, lambda: None)
                    if version.stamp[0] == capture.stamp[0]:
                        hashes[key] = {"hash": version.hash}
        return hashes

    def _save(
        self,
        changes: Changes,
        new_pictures: Mapping[int, Pictures] | None = None,
        added: Mapping[int, Capture] | None = None,
    ) -> None:
        """The caller holds `_changing`."""
        changed = {key: replace(self.captures[key], **fields) for key, fields in changes.items()}
        captures = {key: new for key, new in changed.items() if new != self.captures[key]}
        captures |= added or {}
        if self.writable and (captures or new_pictures):
            self.file.write(captures, new_pictures or {}, {})
        if captures:
            self.captures = self.captures | captures


def _is_unchanged(asked: Capture, now: Capture) -> bool:
    """Whether the file, its corners and its turn all stayed as they were while it was scored."""
    return (asked.stamp, asked.corners, asked.turn) == (now.stamp, now.corners, now.turn)


def _lies_in(paths: Iterable[Path]) -> Callable[[Capture], bool]:
    """Make the test of whether a capture came from one of these files or folders."""
    named = {str(path) for path in paths}
    folders = tuple(os.path.join(path, "") for path in named if Path(path).is_dir())  # noqa: PTH118

    def lies_in(capture: Capture) -> bool:
        original = str(capture.archive or capture.path)
        return original in named or original.startswith(folders)

    return lies_in
