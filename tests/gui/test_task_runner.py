import threading

import pytest
from PySide6.QtCore import QObject

from docinspect.gui import gil
from docinspect.gui.task_runner import TaskRunner
from tests.gui.user import pause


@pytest.fixture
def runner(qapp):
    owner = QObject()
    runner = TaskRunner(owner)
    yield runner
    runner.stop()


def settle(runner):
    while not runner.idle:
        pause(2)


def test_only_the_newest_request_on_a_topic_is_answered(runner):
    started, overtaken, answers = threading.Event(), threading.Event(), []

    def slow(job):
        started.set()
        overtaken.wait(10)
        return "stale"

    runner.request_latest("query", slow, answers.append)
    started.wait(10)
    runner.request_latest("query", lambda job: "fresh", answers.append)
    runner.request_latest("other", lambda job: "other", answers.append)
    overtaken.set()
    settle(runner)
    assert sorted(answers) == ["fresh", "other"]


@pytest.mark.parametrize("lane", ["request_latest", "start_job"])
def test_a_worker_stands_aside_until_the_gui_thread_has_handled_its_event(
    runner, lane, monkeypatch
):
    monkeypatch.setattr(gil, "_LONGEST_WAIT", 30)
    order, worked = [], threading.Event()

    def work(job):
        order.append("worker")
        worked.set()

    def handle_event():
        getattr(runner, lane)("work", work, lambda result: None)
        worked.wait(0.2)
        order.append("gui")

    runner.post(handle_event)
    while "gui" not in order:
        pause(5)
    settle(runner)
    assert order == ["gui", "worker"]
