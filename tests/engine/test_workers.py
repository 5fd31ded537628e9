import threading
import time

import pytest

from docinspect.engine import workers
from docinspect.engine.workers import PIXEL_BUDGET, Cancelled, Job, in_batches, parallel_map


@pytest.fixture(autouse=True)
def four_cores(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 4)


def test_results_come_in_order_however_long_each_takes():
    assert list(parallel_map(lambda n: time.sleep(n % 3 / 1000) or n, range(50))) == list(range(50))


def test_only_a_few_results_are_made_ahead_of_their_reader():
    started = []
    results = parallel_map(started.append, range(10_000))
    next(results)
    results.close()
    assert len(started) < 50


def test_what_was_finished_before_a_cancel_is_still_handed_over():
    job, saved = Job(), []
    results = (job.cancel() if n == 5 else n for n in parallel_map(int, range(100), job))
    with pytest.raises(Cancelled):
        for batch in in_batches(results, seconds=60, most=100):
            saved += batch
    assert saved == [0, 1, 2, 3, 4, None]


def test_huge_images_are_worked_on_one_at_a_time():
    alone = threading.Lock()

    def work(_):
        assert alone.acquire(blocking=False)
        time.sleep(0.002)
        alone.release()

    assert len(list(parallel_map(work, range(12), pixels=lambda _: PIXEL_BUDGET * 2 // 3))) == 12


def test_work_may_spread_its_own_work_without_starting_more_threads():
    def threads_used(_):
        return set(parallel_map(lambda _: threading.get_ident(), range(20)))

    assert len(set().union(*parallel_map(threads_used, range(20)))) <= 4 + 1  # and the caller's


def test_a_query_does_not_wait_for_a_pool_that_is_busy():
    query_done, busy = threading.Event(), threading.Barrier(4 + 1)

    def long_work(number):
        if 0 < number <= 4:
            busy.wait(10)
        return number == 0 or query_done.wait(10)

    indexing = parallel_map(long_work, range(9))
    next(indexing)
    busy.wait(10)
    assert list(parallel_map(abs, [-1, -2])) == [1, 2]
    query_done.set()
    assert all(indexing)
