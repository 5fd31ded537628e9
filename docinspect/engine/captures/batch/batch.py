"""A clerk's batch: captures, their readings and the decisions on them, saved as they are made."""

import itertools
import json
import os
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from docinspect.engine.captures.assessment.assess import Framing
from docinspect.engine.captures.assessment.capture import (
    Capture,
    Decision,
    list_captures,
    score_captures,
)
from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.assessment.results import CaptureResult, result_of
from docinspect.engine.captures.batch.sqlite import BatchFile
from docinspect.engine.errors import FileError, damaged, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import Stamp, content_hash, is_folder, stamp_of
from docinspect.engine.io.locks import SingleWriterFile
from docinspect.engine.workers import Job, in_batches

Changes: TypeAlias = Mapping[int, Mapping[str, Any]]
"""New values for fields of `Capture`, by the capture's key."""

_SAVE_EVERY = 0.5  # seconds
_SAVE_AT_MOST = 256


@dataclass(frozen=True)
class Settings:
    profile: Profile
    framing: Framing = Framing.OUTLINE
    watched: Path | None = None


def decision(accepted: bool, reason: str = "") -> Decision:
    return Decision(
        accepted,
        datetime.now().astimezone().isoformat(timespec="seconds"),
        printable(reason).strip(),
    )


class Batch(SingleWriterFile):
    """`captures` and `settings` are replaced, never changed, and only once they are on the disk."""

    def __init__(
        self, path: str | Path, *, create: bool = False, write: bool = True, job: Job | None = None
    ) -> None:
        super().__init__(path)
        self.file = BatchFile(self.path)
        self._changing = threading.RLock()
        with self.opening(self.file.create if create else None, write=write):
            stored, self.captures = self.file.read(job or Job())
            try:
                self.settings = Settings(
                    Profile.model_validate_json(stored["profile"])
                    if "profile" in stored
                    else default_profile(),
                    Framing(stored.get("framing", Framing.OUTLINE)),
                    Path(json.loads(stored["watched"])) if stored.get("watched") else None,
                )
            except ValueError as error:
                raise damaged(self.path) from error

    def present(self) -> dict[int, Capture]:
        return {key: capture for key, capture in self.captures.items() if not capture.removed}

    def results(self) -> list[CaptureResult]:
        return [result_of(capture, self.settings.profile) for capture in self.present().values()]

    def check_outside_watched(self, target: Path) -> None:
        """Photos written into the watched folder would come back as new ones."""
        if (watched := self.settings.watched) and target.resolve().is_relative_to(
            watched.resolve()
        ):
            raise FileError(
                target, tr("this lies in the watched folder"), tr("Choose another folder.")
            )

    def set_settings(self, settings: Settings) -> Settings:
        """Return those that they replace."""
        with self._changing:
            self.check_writable()
            watched = json.dumps(str(settings.watched)) if settings.watched else ""
            self.file.write_settings(
                {
                    "profile": settings.profile.model_dump_json(),
                    "framing": settings.framing,
                    "watched": watched,
                }
            )
            old, self.settings = self.settings, settings
        return old

    def change(self, changes: Changes, hashes: Mapping[int, bytes] | None = None) -> Changes:
        """Save all of the changes or none, and return those that undo them."""
        with self._changing:
            before = self.captures
            self._save(
                {key: replace(before[key], **fields) for key, fields in changes.items()},
                hashes or {},
            )
        return {
            key: {name: getattr(before[key], name) for name in fields}
            for key, fields in changes.items()
        }

    def add(
        self, paths: Iterable[Path], job: Job | None = None, *, restore: bool = True
    ) -> list[int]:
        """Take in files and folders, and return their captures' keys, in order.

        A photo that is in the batch keeps its reading and decision, unless another has replaced it.
        """
        self.check_writable()
        listed = list_captures([Path(os.path.abspath(path)) for path in paths], job)  # noqa: PTH100
        known = {(capture.path, capture.page): key for key, capture in self.captures.items()}
        touched = {
            key: self._is_same_photo(key)
            for capture in listed
            if (key := known.get((capture.path, capture.page)))
            and self.captures[key].stamp != capture.stamp
        }
        with self._changing:
            keys = {(capture.path, capture.page): key for key, capture in self.captures.items()}
            updated, fresh = {}, itertools.count(max(self.captures, default=0) + 1)
            for capture in listed:
                place = capture.path, capture.page
                keys[place] = key = keys.get(place) or next(fresh)
                old = self.captures.get(key)
                if old and (capture.stamp == (0, 0) or touched.get(key, True)):  # away, or the same
                    error = "" if old.reading else capture.error
                    stamp = old.stamp if capture.stamp == (0, 0) else capture.stamp
                    capture = replace(
                        old, stamp=stamp, error=error, removed=old.removed and not restore
                    )
                if capture != old:
                    updated[key] = capture
            pages = {capture.path: capture.pages for capture in listed if not capture.error}
            for (path, page), key in keys.items():
                if page > pages.get(path, page) and not self.captures[key].removed:
                    updated[key] = replace(self.captures[key], removed=True)
            self._save(updated, {})
        return list(dict.fromkeys(keys[capture.path, capture.page] for capture in listed))

    def recheck(self, job: Job | None = None) -> None:
        """Notice the photos that were replaced, or that may now be readable."""
        doubtful: dict[Path, None] = {}
        job = job or Job()
        for capture in self.present().values():
            job.check()
            with suppress(OSError):  # one that is away keeps what is known of it
                if stamp_of(capture.path) != capture.stamp or capture.error:
                    doubtful[capture.path] = None
        if doubtful and self.writable:
            self.add([path for path in doubtful if not is_folder(path)], job, restore=False)

    def unscored(self, codes: Collection[str] = (), keys: Iterable[int] | None = None) -> list[int]:
        captures, settings = self.present(), self.settings
        codes = {*settings.profile.measures, *codes}
        keys = captures if keys is None else keys
        return [
            key
            for key in keys
            if key in captures and not captures[key].is_scored(codes, settings.framing)
        ]

    def score(
        self, keys: list[int] | None = None, codes: Collection[str] = (), job: Job | None = None
    ) -> None:
        """Score these, or all that are waiting. `codes` are measures beside the profile's."""
        for _ in self.scoring(self.unscored(codes) if keys is None else keys, codes, job):
            pass

    def scoring(
        self, keys: list[int], codes: Collection[str] = (), job: Job | None = None
    ) -> Iterator[list[int]]:
        """Score step by step, yielding the keys that each step has saved."""
        self.check_writable()
        before, settings = self.captures, self.settings
        codes = {*settings.profile.measures, *codes}
        scored = score_captures(
            [before[key] for key in keys], codes, settings.framing, job, thumbnails=True
        )
        for results in in_batches(zip(keys, scored, strict=True), _SAVE_EVERY, _SAVE_AT_MOST):
            hashes = {key: _hash(capture) for key, capture in results if capture.thumbnail}
            with self._changing:
                self.change(
                    {
                        key: {
                            "reading": capture.reading,
                            "error": capture.error,
                            "thumbnail": capture.thumbnail,
                        }
                        for key, capture in results
                        if capture is not before[key]
                        and settings.framing == self.settings.framing
                        and _same_question(capture, self.captures[key])
                    },
                    hashes,
                )
            yield [key for key, _ in results]

    def _is_same_photo(self, key: int) -> bool:
        stored = self.file.hash(key)
        return bool(stored) and stored == _hash(self.captures[key])

    def _save(self, captures: Mapping[int, Capture], hashes: Mapping[int, bytes]) -> None:
        self.check_writable()
        if captures:
            self.captures = self.captures | self.file.write(captures, hashes)


def _same_question(asked: Capture, now: Capture) -> bool:
    """Whether neither the file nor its corners changed while it was being scored."""
    return (asked.stamp, asked.corners) == (now.stamp, now.corners)


def _hash(capture: Capture) -> bytes:
    with suppress(FileError, OSError):
        return _file_hash(capture.path, stamp_of(capture.path))
    return b""


@lru_cache(maxsize=1)  # a file's pages come one after another
def _file_hash(path: Path, stamp: Stamp) -> bytes:
    return content_hash(path)
