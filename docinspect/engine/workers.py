"""Threads: jobs that report progress and can be cancelled, and the lanes that run them."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache

PIXEL_BUDGET = 200_000_000
"""How many pixels all threads together may work on. One larger image is worked on alone."""

_REPORT_EVERY = 0.05  # seconds


class Cancelled(Exception):
    """The job was cancelled. What it had finished is kept."""


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    seconds_left: float | None


class Job:
    """The link between long work and whoever waits for it."""

    def __init__(
        self,
        on_progress: Callable[[Progress], None] = lambda progress: None,
        yield_to_gui: Callable[[], None] = lambda: None,
    ) -> None:
        self._yield_to_gui = yield_to_gui
        self._on_progress = on_progress
        self._cancelled = threading.Event()
        self._started = time.monotonic()
        self._reported = 0.0

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Cancelled` if the job is no longer wanted, and pause for more urgent work."""
        if self.cancelled:
            raise Cancelled
        self._yield_to_gui()

    def report(self, done: int, total: int) -> None:
        """Tell how far the work is, and `check`. A `done` of 0 starts a new stage."""
        self.check()
        now = time.monotonic()
        if done == 0:
            self._started = now
        if done in (0, total) or now - self._reported >= _REPORT_EVERY:
            self._reported = now
            left = (now - self._started) * (total - done) / done if done else None
            self._on_progress(Progress(done, total, left))


def core_count() -> int:
    return os.process_cpu_count() or 1


def parallel_map[Item, Result](
    work: Callable[[Item], Result],
    items: Sequence[Item],
    job: Job | None = None,
    *,
    pixels: Callable[[Item], int] = lambda item: 0,
) -> Iterator[Result]:
    """Do `work` on all cores and yield the results in order, holding only a few at a time.

    `pixels` says how large an item's image is, to keep all threads within `PIXEL_BUDGET`.
    All calls share one pool. While that is busy with other work, the caller's thread does its own:
    so a query never waits behind indexing, and `work` may itself call `parallel_map`.
    """
    job = job or Job()

    def run(item: Item) -> Result:
        with _pixel_budget.holding(pixels(item)):
            job.check()
            return work(item)

    job.report(0, len(items))
    pool = _bulk_pool(core_count())
    ahead = 8 * core_count()
    with _library_pools.single_threaded():
        pending = deque(pool.submit(run, item) for item in items[:ahead])
        try:
            for done, item in enumerate(items):
                if done + ahead < len(items):
                    pending.append(pool.submit(run, items[done + ahead]))
                was_waiting = pending[0].cancel()
                yield run(item) if was_waiting else pending[0].result()
                pending.popleft()
                job.report(done + 1, len(items))
        finally:
            wait([future for future in pending if not future.cancel()])


@cache
def _bulk_pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, "docinspect-bulk")


def in_batches[Result](
    results: Iterator[Result], seconds: float, most: int
) -> Iterator[list[Result]]:
    """Gather results for saving together: those of so many `seconds`, and `most` at the most.

    What arrived before a cancellation is still yielded.
    """
    batch: list[Result] = []
    due = time.monotonic()
    try:
        for result in results:
            batch.append(result)
            if len(batch) >= most or time.monotonic() >= due:
                yield batch
                batch, due = [], time.monotonic() + seconds
    except Cancelled, KeyboardInterrupt:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


class Lanes:
    """Where the window's work runs, so that no kind of work waits behind another."""

    def __init__(self) -> None:
        self._jobs = ThreadPoolExecutor(8, "docinspect-job")
        self._interactive = ThreadPoolExecutor(6, "docinspect-interactive")
        self._writer = ThreadPoolExecutor(1, "docinspect-writer")
        self._running: set[Job] = set()

    def start_job[Result](self, work: Callable[[Job], Result], job: Job) -> Future[Result]:
        """Run a long job, which may spread itself over all cores with `parallel_map`."""
        return self._submit(self._jobs, work, job)

    def request[Result](self, work: Callable[[Job], Result], job: Job) -> Future[Result]:
        """Run something short that the user is waiting for."""
        return self._submit(self._interactive, work, job)

    def queue_write[Result](self, work: Callable[[], Result]) -> Future[Result]:
        """Save something. Writes happen in order, and are never cancelled."""
        return self._writer.submit(work)

    def stop(self) -> None:
        """Cancel all but the writes, and wait for the cancelled work to end."""
        for job in self._running.copy():
            job.cancel()
        self._interactive.shutdown()
        self._jobs.shutdown()
        self._writer.shutdown()

    def _submit[Result](
        self, lane: ThreadPoolExecutor, work: Callable[[Job], Result], job: Job
    ) -> Future[Result]:
        def run() -> Result:
            try:
                job.check()
                return work(job)
            except Cancelled as cancelled:
                cancelled.__traceback__ = None  # its frames hold all that the work held
                raise
            finally:
                self._running.discard(job)

        self._running.add(job)
        return lane.submit(run)


class _Budget:
    """A semaphore from which each thread takes its own amount."""

    def __init__(self, size: int) -> None:
        self._size = self._free = size
        self._changed = threading.Condition()

    @contextmanager
    def holding(self, amount: int) -> Iterator[None]:
        amount = min(amount, self._size)
        with self._changed:
            self._changed.wait_for(lambda: self._free >= amount)
            self._free -= amount
        try:
            yield
        finally:
            with self._changed:
                self._free += amount
                self._changed.notify_all()


_pixel_budget = _Budget(PIXEL_BUDGET)


class _LibraryPools:
    """OpenCV's and NumPy's own threads would fight ours for the same cores."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._undo = ExitStack()

    @contextmanager
    def single_threaded(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit_to_one_thread()
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._undo.close()

    def _limit_to_one_thread(self) -> None:
        import cv2
        from threadpoolctl import threadpool_limits

        self._undo.enter_context(threadpool_limits(1, "blas"))
        if (threads := cv2.getNumThreads()) != 1:
            cv2.setNumThreads(1)
            self._undo.callback(cv2.setNumThreads, threads)


_library_pools = _LibraryPools()
