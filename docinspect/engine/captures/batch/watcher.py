"""A watched folder, whose files arrive once they are fully written."""

import time
import zipfile
from contextlib import suppress
from pathlib import Path

from docinspect.engine.captures.assessment.listing import find_files
from docinspect.engine.errors import FileError
from docinspect.engine.io import archives, images
from docinspect.engine.io.files import Stamp, stamp_of
from docinspect.engine.workers import Job

POLL_EVERY = 1.0
"""Seconds. We poll because network shares, where scanners write, send no notice of changes."""

_SETTLED_AFTER = 30  # seconds without a change, after which an unreadable file is bad


class Watcher:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._seen: dict[Path, Stamp] = {}
        self._arrived: dict[Path, Stamp] = {}

    def arrivals(self, job: Job | None = None) -> list[Path]:
        """The files that are new or changed, and have stayed as they are since the last call."""
        job, seen = job or Job(), {}
        for path in find_files([self.folder] if self.folder.is_dir() else [], job):
            with suppress(OSError):  # renamed just now
                if isinstance(path, Path):
                    seen[path] = stamp_of(path)
        still = [
            path
            for path, stamp in seen.items()
            if self._seen.get(path) == stamp and self._arrived.get(path) != stamp
        ]
        ready = [path for path in still if _is_whole(path, seen[path], job)]
        self._seen = seen
        self._arrived = {path: stamp for path, stamp in self._arrived.items() if path in seen}
        self._arrived |= {path: seen[path] for path in ready}
        return ready


def _is_whole(path: Path, stamp: Stamp, job: Job) -> bool:
    job.check()
    if abs(time.time() - stamp[1] / 1e9) > _SETTLED_AFTER:
        return True
    if archives.is_archive(path):
        return zipfile.is_zipfile(path)
    try:
        images.read_picture(path, images.count_pages(path), grey=True, longest=64)
    except FileError:
        return False
    return True
