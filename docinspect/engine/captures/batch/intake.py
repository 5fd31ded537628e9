"""Working out which capture of a batch each listed file is.

The clerk's work belongs to a picture, not to a path. Files are recognised by their bytes and,
under an old name, by their pictures. One with both a new name and new bytes starts as a new
capture, and takes over the old one's work when scoring has decoded it: see `Heirs`.
"""

import errno
import itertools
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from docinspect.engine.captures.assessment.assess import Corners
from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.assessment.listing import pages_of
from docinspect.engine.captures.batch import pictures
from docinspect.engine.captures.batch.pictures import Pictures, StoredFingerprints
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.errors import FileError, system_error
from docinspect.engine.io.fingerprints import DOCUMENT_RETOUCH, Fingerprint, PictureIndex
from docinspect.engine.io.identity import (
    FoundFile,
    KnownFile,
    has_left,
    match_files,
    read_identified,
)
from docinspect.engine.workers import Job, parallel_map

type Fields = dict[str, Any]
"""New values for fields of a `Capture`."""

type Size = tuple[int, int]

_PLACE = ("path", "stamp", "subfolder", "archive", "member")
_FOUND_AGAIN = {"error": "", "missing": False, "replaced": False}


class _Page(NamedTuple):
    capture: Capture
    fingerprint: Fingerprint | None = None
    size: Size | None = None


@dataclass
class Intake:
    """Works out what a listing changes in a batch. It saves nothing."""

    captures: Mapping[int, Capture]
    read_picture: Callable[[int, str], bytes]
    job: Job
    was_searched: Callable[[Capture], bool]
    """Whether the listing would have found this capture's file, had it been in its place."""
    is_wanted: Callable[[Capture], bool] = lambda file: True
    """Whether a file that is not in the batch is to be taken in."""
    is_displaced: Callable[[Capture], bool] = lambda capture: False
    """Whether a capture's file is a copy of ours, whose original has gone."""

    changes: dict[int, Fields] = field(default_factory=dict)
    added: dict[int, Capture] = field(default_factory=dict)
    new_pictures: dict[int, Pictures] = field(default_factory=dict)
    keys: dict[Path, list[int]] = field(default_factory=dict)
    """The captures of each listed file, page by page."""

    def take(self, listed: Iterable[Capture]) -> None:
        files = {str(file.path): file for file in listed}
        known = self._known_files()
        found = [FoundFile(path, file.stamp) for path, file in files.items() if not file.error]
        self._pair_unread(match_files(known, found, self.job), found)
        self._fresh_keys = itertools.count(max(self.captures, default=0) + 1)
        self._free = set(self.captures)
        self.keys = {file.path: [] for file in files.values()}

        doubtful = [each for each in found if not self._follow(each, files[each.path])]
        self._by_path = defaultdict(list)
        paired = {key for each in doubtful if each.known for key in each.known.rows}
        for key in sorted(self._free - paired, reverse=True):
            self._by_path[str(self.captures[key].path)].append(key)
        doubtful = [each for each in doubtful if each.known or self._matters(files[each.path])]
        unreadable = [file for file in files.values() if file.error]
        examined = parallel_map(lambda each: self._examine(each, files), doubtful, self.job)
        for each, pages in zip(doubtful, examined, strict=True):
            if pages[0].capture.error:
                unreadable.append(pages[0].capture)
                self._mark_unreadable(pages[0].capture, self._earlier_keys(each))
            else:
                self._take_pages(each, pages)
        for file in files.values():
            if file.error:
                self._mark_unreadable(file, self._by_path[str(file.path)])
        taken = {each.path for each in found} - {str(file.path) for file in unreadable}
        self._mark_lost(taken)

    def _known_files(self) -> list[KnownFile]:
        files: dict[object, KnownFile] = {}
        for key, capture in self.captures.items():
            path = str(capture.shown_path if self.is_displaced(capture) else capture.path)
            version = path, capture.stamp, capture.missing
            if version not in files:
                files[version] = KnownFile(path, capture.stamp, b"", capture.missing)
            files[version].hash = files[version].hash or capture.hash
            files[version].rows.append(key)
        return list(files.values())

    def _pair_unread(self, unpaired: Sequence[KnownFile], found: Sequence[FoundFile]) -> None:
        """A file renamed before it was read has only its size to go by, and nothing to lose."""
        unknown_by_size = {
            each.stamp[0]: each for each in found if not each.known and not each.copy_of
        }
        for old in unpaired:
            if old.hash or old.stamp[0] not in unknown_by_size or not has_left(old):
                continue
            if not any(has_work(self.captures[key]) for key in old.rows):
                renamed = unknown_by_size.pop(old.stamp[0])
                renamed.known, renamed.changed = old, True

    def _follow(self, found: FoundFile, file: Capture) -> bool:
        """Move the captures of a file with known bytes to where it is now, if that settles it."""
        if not found.known or found.changed:
            return False
        keys = sorted(found.known.rows, key=lambda key: self.captures[key].page)
        first = self.captures[keys[0]]
        has_all_pages = [self.captures[key].page for key in keys] == [*range(1, first.pages + 1)]
        if not has_all_pages or (first.error and not first.reading):
            return False
        for key in keys:
            self._keep(key, file)
        return True

    def _matters(self, file: Capture) -> bool:
        return str(file.path) in self._by_path or self.is_wanted(file)

    def _earlier_keys(self, found: FoundFile) -> list[int]:
        """The captures that this file may be: its own, then all others that have had its name."""
        return [*(found.known.rows if found.known else ()), *self._by_path.get(found.path, ())]

    def _examine(self, found: FoundFile, files: Mapping[str, Capture]) -> list[_Page]:
        """Count a file's pages, and look at them if there are pictures to compare them with."""
        file = files[found.path]
        if not any(self.captures[key].hash for key in self._earlier_keys(found)):
            return [_Page(capture) for capture in pages_of(file)]
        try:
            pages, version = read_identified(file.path, lambda: [*map(self._look, pages_of(file))])
        except FileError as error:
            return [_Page(replace(file, error=error.cause))]
        identity: Fields = {"stamp": version.stamp, "hash": version.hash}
        return [page._replace(capture=replace(page.capture, **identity)) for page in pages]

    def _look(self, capture: Capture) -> _Page:
        self.job.check()
        if capture.error:
            return _Page(capture)
        photo = Pyramid.read(capture.path, capture.page)
        return _Page(capture, pictures.fingerprint_of(photo), photo.size)

    def _take_pages(self, found: FoundFile, pages: Sequence[_Page]) -> None:
        earlier = [key for key in self._earlier_keys(found) if key in self._free]
        index = PictureIndex(StoredFingerprints(self.read_picture, earlier), DOCUMENT_RETOUCH)
        by_page = defaultdict(list)
        for old in earlier:
            by_page[self.captures[old].page].append(old)
        hashed = found.copy_of.hash if found.copy_of else pages[0].capture.hash
        originals = self._pages_with(hashed) if hashed else {}
        for capture, fingerprint, size in pages:
            same_place = [key for key in by_page[capture.page] if key in self._free]
            same = (old for old in same_place if self._needs_no_look(old, capture))
            key = next(same, None)
            work: Fields = {}
            if key is None and fingerprint and (claim := index.claim(fingerprint, same_place)):
                work = work_of(self.captures[claim.key], claim.turns, size)
                key = claim.key if claim.key in self._free else None
            elif key is None and capture.page in originals:
                work = work_of(originals[capture.page])
            if key is None and not self.is_wanted(capture):
                continue
            if key is None:
                key = self._add(replace(capture, **work))
            else:
                self._renew(key, capture, work)
            if fingerprint:
                self.new_pictures[key] = {pictures.FINGERPRINT: fingerprint.to_bytes()}

    def _pages_with(self, hashed: bytes) -> dict[int, Capture]:
        """By page, the captures of which a file with these bytes is a copy."""
        return {twin.page: twin for twin in sorted(self._by_hash[hashed], key=has_work)}

    @cached_property
    def _by_hash(self) -> defaultdict[bytes, list[Capture]]:
        by_hash = defaultdict(list)
        for capture in self.captures.values():
            by_hash[capture.hash].append(capture)
        return by_hash

    def _needs_no_look(self, key: int, new: Capture) -> bool:
        """Whether the old capture has the same bytes, or was never read and has nothing to lose.

        Version 1 kept no hash of an unscored photo with a decision: there, the size must do.
        """
        old = self.captures[key]
        if old.hash:
            return old.hash == new.hash
        return not has_work(old) or old.stamp[0] == new.stamp[0]

    def _renew(self, key: int, new: Capture, work: Fields) -> None:
        self._keep(key, new)
        fields = {"page": new.page, "pages": new.pages, **work}
        if not new.hash or new.hash != self.captures[key].hash:
            fields |= {"hash": new.hash, "reading": None}
        self._change(key, fields)

    def _keep(self, key: int, file: Capture) -> None:
        old = self.captures[key]
        fields = {name: getattr(file, name) for name in _PLACE} | _FOUND_AGAIN
        if not file.subfolder and file.path.parent == old.path.parent:
            del fields["subfolder"]  # it was named alone this time
        self._change(key, {name: new for name, new in fields.items() if getattr(old, name) != new})
        self._free.remove(key)
        self.keys[file.path].append(key)

    def _add(self, capture: Capture) -> int:
        key = next(self._fresh_keys)
        self.added[key] = capture
        self.keys[capture.path].append(key)
        return key

    def _mark_unreadable(self, file: Capture, earlier: Sequence[int]) -> None:
        """An empty or half-written file gives its captures an error, and changes nothing else."""
        keys = [key for key in earlier if key in self._free and not self.captures[key].replaced]
        for key in keys:
            is_gone = not os.path.lexists(file.path)
            self._change(key, gone(self.captures[key]) if is_gone else {"error": file.error})
            self._free.remove(key)
        self.keys[file.path] += keys
        if not keys and self.is_wanted(file):
            self._add(file)

    def _mark_lost(self, taken_paths: set[str]) -> None:
        for key in self._free:
            self.job.check()
            old = self.captures[key]
            if old.replaced:
                continue
            if str(old.path) in taken_paths:
                self._change(key, {"missing": True, "replaced": True})
            elif not self.was_searched(old) and not has_work(old):
                continue
            elif not os.path.lexists(old.path):
                self._change(key, gone(old))
            elif old.error and not old.reading and self.was_searched(old):
                # A folder or a ZIP file that would not open, and now does.
                self._change(key, {"missing": True, "replaced": True})

    def _change(self, key: int, fields: Fields) -> None:
        if fields:
            self.changes[key] = self.changes.get(key, {}) | fields


class Heirs:
    """Finds the new captures that show a missing one's picture, under a new name and new bytes."""

    def __init__(self, read_picture: Callable[[int, str], bytes]) -> None:
        self._read_picture = read_picture
        self._missing: list[int] = []
        self._index = PictureIndex({}, DOCUMENT_RETOUCH)

    def find(
        self, captures: Mapping[int, Capture], scored: Mapping[int, tuple[Capture, Fingerprint]]
    ) -> dict[int, Fields]:
        """The changes by which captures that were just `scored` take the missing ones' places."""
        missing = [key for key, capture in captures.items() if capture.missing]
        if scored and missing != self._missing:
            fingerprints = StoredFingerprints(self._read_picture, reversed(missing))
            self._missing, self._index = missing, PictureIndex(fingerprints, DOCUMENT_RETOUCH)
        changes: dict[int, Fields] = {}
        for key, (new, fingerprint) in scored.items():
            if not new.reading or not (claim := self._index.claim(fingerprint)):
                continue
            old = captures[claim.key]
            # Two scans of one form can look the same this small: never guess without a need.
            if has_work(old) or old.removed or old.path.name == new.path.name:
                changes[key] = work_of(old, claim.turns, new.reading.size)
                changes[key] |= {"chosen_case": old.chosen_case, "removed": old.removed}
                changes[claim.key] = {"replaced": True}
        return changes


def gone(capture: Capture) -> Fields:
    """The change for a capture whose file is not there. It keeps its verdict, if it has one."""
    cause = system_error(capture.path, OSError(errno.ENOENT, "")).cause
    return {"missing": True, "error": "" if capture.reading else cause}


def has_work(capture: Capture) -> bool:
    """Whether the clerk has said anything about this picture."""
    said = capture.decision, capture.corners, capture.turn, capture.chosen_case
    return any(each is not None for each in said)


def work_of(old: Capture, quarters: int = 0, size: Size | None = None) -> Fields:
    """The clerk's decision, turn and corners, for another file of the same picture.

    In that file the picture is turned by so many `quarters` clockwise, and has this `size`.
    """
    corners = old.corners
    if corners and old.reading and size:
        corners = _moved(corners, old.reading.size, quarters, size)
    turn = None if old.turn is None else (old.turn - 90 * quarters) % 360
    return {"decision": old.decision, "turn": turn, "corners": corners}


def _moved(corners: Corners, old_size: Size, quarters: int, size: Size) -> Corners:
    if not quarters and old_size == size:
        return corners
    shares = np.divide(corners, old_size)
    for _ in range(quarters):
        shares = np.roll(np.column_stack([1 - shares[:, 1], shares[:, 0]]), 1, axis=0)
    return tuple((x, y) for x, y in (shares * size).tolist())
