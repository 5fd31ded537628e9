"""Letting the GUI thread go first.

Each of its calls into Qt gives up the GIL, and a worker busy in Python keeps it for a while each
time. One repaint makes hundreds of calls. So workers stand aside while it has events to handle.
"""

import threading
import time

from PySide6.QtCore import QAbstractEventDispatcher, QObject

_PAUSE, _PAUSE_EVERY = 0.0001, 0.003  # seconds
_LONGEST_WAIT = 0.1  # seconds; a GUI thread that seems busy for longer is waiting for something


class GilYielder(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._resting = threading.Event()
        self._resting.set()
        self._woke_at = self._paused_at = 0.0
        dispatcher = QAbstractEventDispatcher.instance()
        dispatcher.awake.connect(self.wake)
        dispatcher.aboutToBlock.connect(self._rest)

    def yield_to_gui(self) -> None:
        """Called by a worker between two steps."""
        # Tiny NumPy or file calls drop the GIL too briefly for the GUI thread to catch it, yet
        # often enough that it is never taken from us. So now and then, really let go.
        if (now := time.monotonic()) > self._paused_at + _PAUSE_EVERY:
            self._paused_at = now
            time.sleep(_PAUSE)
        if not self._resting.is_set():
            self._resting.wait(self._woke_at + _LONGEST_WAIT - time.monotonic())

    def wake(self) -> None:
        """Say that the GUI thread is busy. On Linux the dispatcher says so only afterwards."""
        if self._resting.is_set():
            self._woke_at = time.monotonic()
            self._resting.clear()

    def _rest(self) -> None:
        self._resting.set()
