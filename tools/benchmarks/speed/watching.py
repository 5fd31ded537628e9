"""Watching the window while it is used."""

import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from docinspect.gui import application
from docinspect.gui.tab import Tab
from tests.gui.user import User, pause
from tools.benchmarks.speed.timing import duration, say, seconds


def arrive() -> User:
    application.prepare(QApplication(["docinspect"]))
    user = User()
    application.import_ahead()
    return user


def until(condition: Callable[[], object]) -> None:
    while not condition():
        pause(2)


def watch(work: str, use: Callable[[], object]) -> None:
    """Say how long something takes, and the longest that the event loop stood still meanwhile."""
    beats = [time.perf_counter()]
    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    took = seconds(use)
    heart.stop()
    beats.append(time.perf_counter())
    say(
        work,
        took,
        f"longest stall: {duration(max(map(float.__sub__, beats[1:], beats, strict=False)))}",
    )


def cancel(tab: Tab) -> None:
    for line in tab.activity.lines.values():
        line.cancel.click()
    until(lambda: not tab.activity.lines)
