"""Ending cleanly when a service manager asks, by SIGTERM."""

import signal
import threading
from typing import Self

from docinspect.engine.workers import Job


class Termination:
    """Within a `with` block, SIGTERM cancels `job` in place of killing us, if it `is_expected`."""

    def __init__(self, *, is_expected: bool) -> None:
        self.job = Job()
        self._is_expected = is_expected and threading.current_thread() is threading.main_thread()

    @property
    def was_requested(self) -> bool:
        return self.job.cancelled

    def __enter__(self) -> Self:
        if self._is_expected:
            self._before = signal.signal(signal.SIGTERM, lambda *_: self.job.cancel())
        return self

    def __exit__(self, *error: object) -> None:
        if self._is_expected:
            signal.signal(signal.SIGTERM, self._before)
