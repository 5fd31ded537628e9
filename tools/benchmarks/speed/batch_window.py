"""The Capture quality tab, with phone photos and with a very large batch."""

import shutil

from docinspect.engine.captures.assessment.results import Status
from tests.gui.user import pause
from tools.benchmarks.speed.batch_memory import score_large_batch
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.watching import arrive, cancel, until, watch


def measure(inputs: Inputs) -> None:
    photos, user = inputs.photos(), arrive()
    if not inputs.large_batch.exists():
        score_large_batch(user, inputs)
    tab = user.captures
    document = tab.document
    user.press("Ctrl+2")
    user.choose(tab.batch_actions.new_at, inputs.fresh("phone.batch"))
    phone = inputs.many("batch", photos, 40)
    watch("Window: scoring 40 photos of 12 MP", lambda: user.drop(phone))

    def triage() -> None:
        for _ in range(20):
            user.press("A", wait=False)
            pause(300)

    def drop_a_photo() -> None:
        user.drop(photos[0], wait=False)
        until(lambda: tab.panel.name.text() == photos[0].name and tab.panel.accuracy.text())

    def scroll_and_filter() -> None:
        bar = (tab.table if tab.table.isVisible() else tab.sheet).verticalScrollBar()
        for step in range(200):
            bar.setValue(bar.maximum() * (step // 20) // 10 + step % 20)
            if step % 50 == 25:
                document.change_request(statuses=document.request.statuses ^ {Status.ACCEPT})
            pause(16)

    watch("accepting 20, one every 300 ms", triage)
    batch = shutil.copy(inputs.large_batch, inputs.fresh("window.batch"))
    watch(f"opening a batch of {inputs.batch:,}", lambda: user.drop(batch))
    watch("scrolling and filtering them", scroll_and_filter)
    watch("opening the sheet", lambda: user.press("F7"))
    watch("scrolling and filtering the sheet", scroll_and_filter)
    watch("searching by name", lambda: (document.change_request(search="12"), user.wait()))
    user.press("Ctrl+0", "F6")
    watch("accepting all of them, and undoing that", lambda: user.press("Ctrl+A", "A", "Ctrl+Z"))
    watch("moving a threshold", lambda: (document.try_thresholds(0.3, 0.95), user.wait()))
    user.drop(inputs.many("batch", photos, 200), wait=False)
    until(lambda: document.view.unscored)
    watch("while scoring 200 more: a dropped photo", drop_a_photo)
    watch("scrolling and filtering meanwhile", scroll_and_filter)
    watch("cancelling", lambda: cancel(tab))
    user.leave()
