"""The Lettrines tab, at its launch and with a very large collection."""

import shutil
import subprocess
import sys
from functools import partial

from PySide6.QtTest import QTest

from docinspect.engine.lettrines.search.facets import Filter
from tests.gui.user import pause
from tools.benchmarks.speed.filled_store import fill
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import megabytes, say, seconds
from tools.benchmarks.speed.watching import arrive, until, watch

_LAUNCH = """
import os
from docinspect.cli import main
from docinspect.gui.widgets.screens import Welcome
Welcome.paintEvent = lambda *_: os._exit(0)
main([])
"""


def measure(inputs: Inputs) -> None:
    if not inputs.large_store.exists():
        fill(inputs, inputs.large_store, inputs.images)
    say(
        "Window: from launch to its first paint",
        seconds(
            lambda: subprocess.run(
                [sys.executable, "-c", _LAUNCH], check=True, capture_output=True
            ),
            3,
        ),
    )
    user, initials = arrive(), inputs.initials()
    tab = user.lettrines
    document, grid = tab.document, tab.browser.grid
    user.choose(tab.collection_actions.new, inputs.fresh("window.h5"))
    watch(f"indexing {len(initials)} initials", lambda: user.drop(initials[0].parent))

    def opening() -> None:
        user.drop(store, wait=False)
        until(lambda: len(grid.shown) == inputs.images)

    def scroll() -> None:
        bar = grid.verticalScrollBar()
        for step in range(200):
            bar.setValue(bar.maximum() * (step // 20) // 10 + 60 * (step % 20))
            pause(16)

    def ask(**changes: object) -> None:
        document.change_request(**changes)
        user.wait()

    def type_a_search() -> None:
        for letter in "book 17":
            QTest.keyClicks(tab.browser.search, letter)
            pause(100)
        user.wait(lambda: document.request.filter.text)

    def drop_a_query() -> None:
        user.drop(initials[0], wait=False)
        until(lambda: document.view.results is not None)

    def cancel_all() -> None:
        """Once indexing stops, blocks are sought among what it added. That is cancelled too."""
        while not tab.runner.idle:
            for line in tab.activity.lines.values():
                line.cancel.click()
            pause(2)

    def drag_the_cut() -> None:
        for step in range(30):
            document.try_cut((20 + step) / 100)
            pause(30)
        user.wait()

    store = shutil.copy(inputs.large_store, inputs.fresh("window-large.h5"))
    watch(f"opening {inputs.images:,} images", opening)
    watch("checking their files, meanwhile", user.wait)
    watch("scrolling for 200 frames", scroll)
    watch("filtering by a letter", lambda: ask(filter=Filter({"letter": frozenset("A")})))
    watch("typing a search of 7 keys", type_a_search)
    ask(filter=Filter())
    for name, key in {"Books": "F7", "Blocks": "F8", "Alphabets": "F9", "Lettrines": "F6"}.items():
        watch(f"opening the {name} view", partial(user.press, key))
        watch("labelling one there", lambda: user.press("Home", "Right", "Q"))
    watch("sorting a table by year", lambda: ask(as_table=True, order="year"))
    ask(as_table=False, order="file")
    watch("labelling all", lambda: user.press("Ctrl+A", "Q"))
    watch("grouping by style", lambda: ask(group_by="style"))
    ask(group_by="")
    user.drop(inputs.many("initials", initials, 10 * len(initials)), wait=False)
    until(lambda: len(grid.shown) > inputs.images)
    watch("scrolling while indexing more", scroll)
    watch("answering a dropped image meanwhile", drop_a_query)
    watch("cancelling", cancel_all)
    for ranking in ("look", "block", "zipf"):
        watch(f"turning to `{ranking}`", partial(ask, ranking=ranking))
    watch("dragging t through 30 values", drag_the_cut)
    say("peak memory for all of that", f"{megabytes():.0f} MB")
    user.leave()
    store.unlink()
