"""Thumbnails, loaded only when they come into view."""

import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPixmap, QPixmapCache

from docinspect.engine.io import images
from docinspect.engine.workers import Job
from docinspect.gui.task_runner import TaskRunner
from docinspect.gui.widgets.picture import to_image

_CACHE_KB = 160_000
_AT_ONCE = 48
_numbers = itertools.count()


class Thumbnails(QObject):
    loaded = Signal()

    def __init__(self, runner: TaskRunner, parent: QObject | None = None) -> None:
        super().__init__(parent or runner)
        self._runner = runner
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._load)
        self.read_from(lambda keys: [])
        QPixmapCache.setCacheLimit(_CACHE_KB)

    def read_from(self, read: Callable[[Sequence[Any]], list[bytes]]) -> None:
        """Start afresh with a function that returns the JPEG files for some keys."""
        self._read, self._number = read, next(_numbers)
        self._wanted: dict[str, tuple[Hashable, int]] = {}
        self._broken: set[str] = set()
        self._runner.drop(self)

    def get(self, key: Hashable, version: object, side: float) -> QPixmap | None:
        """A thumbnail that draws well at `side` pixels, or None until `loaded`."""
        size = 1 << (int(side) - 1).bit_length()  # the next power of two, so few sizes are cached
        name = f"{self._number}/{key}/{version}/{size}"
        pixmap = QPixmap()
        if QPixmapCache.find(name, pixmap):
            return pixmap
        if name not in self._broken:
            self._wanted[name] = key, size
            self._timer.start()
        return None

    def _load(self) -> None:
        if self._runner.is_pending(self):
            return
        # Those asked for last are in view. Any other still in view is asked for again when drawn.
        wanted, read = dict(list(self._wanted.items())[-_AT_ONCE:]), self._read
        self._wanted = {}

        def work(job: Job) -> dict[str, QImage]:
            files = zip(wanted.items(), read([key for key, _ in wanted.values()]), strict=True)
            return {
                name: to_image(images.shrink(images.decode(file), size))
                for (name, (_, size)), file in files
                if file
            }

        def keep(decoded: dict[str, QImage]) -> None:
            for name, image in decoded.items():
                QPixmapCache.insert(name, QPixmap.fromImage(image))
            self._broken |= wanted.keys() - decoded.keys()
            self._wanted = {}
            self.loaded.emit()

        def fail(message: str) -> None:
            self._runner.failed.emit(message)
            keep({})

        if wanted:
            self._runner.request_latest(self, work, keep, fail)


def paint_fitted(painter: QPainter, frame: QRect, picture: QPixmap) -> QRect:
    """Draw a picture as large as fits in a frame, and return the rectangle that it covers."""
    target = QRect(frame)
    target.setSize(picture.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
    target.moveCenter(frame.center())
    painter.drawPixmap(target, picture)
    return target
