"""The way between the GUI thread, which only draws, and the lanes, where all work is done."""

import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from docinspect.engine.errors import DocinspectError
from docinspect.engine.workers import Cancelled, Job, Lanes, Progress
from docinspect.gui.gil import GilYielder

_TURN = 0.005  # seconds


def _ignore(*_: object) -> None:
    pass


class TaskRunner(QObject):
    """Every callback is called on the GUI thread. None is called after `stop`."""

    failed = Signal(str)
    job_started = Signal(object, str)
    job_progressed = Signal(object, object)
    job_ended = Signal(object)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes = Lanes()
        self._gil = GilYielder(self)
        self._topics: dict[Hashable, Job] = {}
        self._unfinished = 0
        self._stopped = False
        self._due: deque[Callable[[], None]] = deque()
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self._call_some)
        self._posted.connect(self._queue, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._unfinished and not self._due

    def post(self, callback: Callable[[], None]) -> None:
        """Call back on the GUI thread, from any thread."""
        self._posted.emit(callback)

    def request_latest[Result](
        self,
        topic: Hashable,
        work: Callable[[Job], Result],
        then: Callable[[Result], object],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """Get what the user is waiting for. Only the newest request on a topic is answered."""
        if self._stopped:
            return
        self.drop(topic)
        self._topics[topic] = job = Job(yield_to_gui=self._gil.yield_to_gui)

        def finish(future: Future[Result]) -> None:
            if self._topics.get(topic) is job:
                del self._topics[topic]
                self._deliver(future, then, failed)

        self._follow(self._lanes.request(work, job), finish)

    def is_pending(self, topic: Hashable) -> bool:
        return topic in self._topics

    def drop(self, topic: Hashable) -> None:
        if topic in self._topics:
            self._topics.pop(topic).cancel()

    def start_job[Result](
        self,
        title: str,
        work: Callable[[Job], Result],
        then: Callable[[Result], object] = _ignore,
        ended: Callable[[], None] = _ignore,
    ) -> Job:
        """Start a long job, shown with its progress. `ended` follows however it ends."""

        def progressed(progress: Progress) -> None:
            self.post(lambda: self.job_progressed.emit(job, progress))

        def finish(future: Future[Result]) -> None:
            self.job_ended.emit(job)
            ended()
            self._deliver(future, then)

        job = Job(progressed, self._gil.yield_to_gui)
        if not self._stopped:
            self.job_started.emit(job, title)
            self._follow(self._lanes.start_job(work, job), finish)
        return job

    def queue_write[Result](
        self,
        work: Callable[[], Result],
        then: Callable[[Result], object] = _ignore,
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """Save in order. A save that has been asked for is made, even if the window closes."""
        if not self._stopped:
            future = self._lanes.queue_write(work)
            self._follow(future, lambda done: self._deliver(done, then, failed))

    def stop(self) -> None:
        self._stopped = True
        self._lanes.stop()

    def _follow[Result](
        self, future: Future[Result], finish: Callable[[Future[Result]], None]
    ) -> None:
        def count_and_finish(done: Future[Result]) -> None:
            self._unfinished -= 1
            finish(done)

        self._unfinished += 1
        # To close over `future` would make a cycle, which would keep its result for minutes.
        future.add_done_callback(lambda done: self.post(partial(count_and_finish, done)))

    def _deliver[Result](
        self,
        future: Future[Result],
        then: Callable[[Result], object],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        error = future.exception()
        if error is None:
            then(future.result())
        elif isinstance(error, Cancelled):
            error.__traceback__ = None  # the lane's frames would make a cycle with the future
        elif isinstance(error, DocinspectError):
            (failed or self.failed.emit)(str(error))
        else:
            raise error

    def _queue(self, callback: Callable[[], None]) -> None:
        self._due.append(callback)
        if not self._next_turn.isActive():
            self._next_turn.start()

    def _call_some(self) -> None:
        """Leave the rest to the event loop's next turn, so that together they make no stall."""
        turn_ends = time.perf_counter() + _TURN
        while self._due:
            callback = self._due.popleft()
            if self._due:  # first, as a callback may raise, or wait for a dialog
                self._next_turn.start()
            if not self._stopped:
                self._gil.wake()
                callback()
            if time.perf_counter() > turn_ends:
                return
