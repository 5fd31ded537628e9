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


def watch(work: str, use: Callable[[], object]) -> float:
    """Say how long something takes, and the longest that the event loop stood still meanwhile."""
    last, longest = time.perf_counter(), 0.0

    def beat() -> None:
        nonlocal last, longest
        now = time.perf_counter()
        last, longest = now, max(longest, now - last)

    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(beat)
    heart.start()
    took = seconds(use)
    heart.stop()
    beat()
    say(work, took, f"longest stall: {duration(longest)}")
    return took


def cancel(tab: Tab) -> None:
    for line in tab.activity.lines.values():
        line.cancel.click()
    until(lambda: not tab.activity.lines)
