"""Letting the GUI thread go first.

Each of its calls into Qt gives up the GIL, and a worker busy in Python keeps it for a while each
time. One repaint makes hundreds of calls. So workers stand aside while it has events to handle.
"""

import sys
import threading
import time
from types import CodeType

from PySide6.QtCore import QAbstractEventDispatcher, QObject

_PAUSE, _PAUSE_EVERY = 0.0001, 0.003  # seconds
_LONGEST_WAIT = 0.1  # seconds; a GUI thread that seems busy for longer is waiting for something


class GilYielder(QObject):
    """The GUI thread is busy from when it is seen in Python until its event loop next rests.

    The dispatcher's `awake` signal would not do: on Linux it comes after the event is handled.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._gui_thread = threading.get_ident()
        self._event_loop: CodeType | None = None  # the function that has called `exec`
        self._resting = threading.Event()
        self._resting.set()
        self._busy_since = self._paused_at = 0.0
        QAbstractEventDispatcher.instance().aboutToBlock.connect(self._rest)

    def yield_to_gui(self) -> None:
        """Called by a worker between two steps."""
        # Tiny NumPy or file calls drop the GIL too briefly for the GUI thread to catch it, yet
        # often enough that it is never taken from us. So now and then, really let go.
        if (now := time.monotonic()) > self._paused_at + _PAUSE_EVERY:
            self._paused_at = now
            time.sleep(_PAUSE)
            if self._resting.is_set() and self._is_handling_event():
                self._busy_since = now
                self._resting.clear()
        if not self._resting.is_set():
            self._resting.wait(self._busy_since + _LONGEST_WAIT - time.monotonic())

    def _is_handling_event(self) -> bool:
        frame = sys._current_frames().get(self._gui_thread)
        return frame is not None and frame.f_code not in (self._event_loop, self._rest.__code__)

    def _rest(self) -> None:
        caller = sys._getframe().f_back
        self._event_loop = caller.f_code if caller else None
        if not self._resting.is_set():
            self._resting.set()
