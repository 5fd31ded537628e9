"""The Capture quality tab, with phone photos and with a very large batch."""

from docinspect.engine.captures.assessment.results import Status
from tests.gui.user import pause
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import megabytes, say
from tools.benchmarks.speed.watching import arrive, cancel, until, watch


def measure(inputs: Inputs) -> None:
    photos, small = inputs.photos(), inputs.photos((960, 1280))
    count = max(inputs.batch // 50, 2)
    phone, large = inputs.many("batch", photos, count), inputs.many("small", small, inputs.batch)
    user = arrive()
    tab = user.captures
    document = tab.document
    user.press("Ctrl+2")
    user.choose(tab.batch_actions.new_at, inputs.fresh("phone.batch"))
    watch(f"Window: scoring {count} photos of 12 MP", lambda: user.drop(phone))

    def triage() -> None:
        for _ in range(20):
            user.press("A", wait=False)
            pause(300)

    def scored() -> int:
        return len(document.view.results) - document.view.unscored if document.view else 0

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

    def resume() -> None:
        document.score()
        until(lambda: not document.view.unscored)

    watch("accepting 20, one every 300 ms", triage)
    user.choose(tab.batch_actions.new_at, inputs.fresh("large.batch"))
    user.drop(large, wait=False)
    until(lambda: scored() >= inputs.batch // 10)
    early = megabytes("VmRSS")
    watch(f"while scoring {inputs.batch:,} photos of 1.2 MP: a dropped photo", drop_a_photo)
    watch("scrolling and filtering meanwhile", scroll_and_filter)
    watch("cancelling", lambda: cancel(tab))
    watch("scoring the rest", resume)
    say(
        "memory at the end",
        f"{megabytes('VmRSS'):.0f} MB",
        f"after a tenth: {early:.0f} MB; peak: {megabytes():.0f} MB",
    )
    watch("scrolling and filtering all of them", scroll_and_filter)
    watch("opening the sheet", lambda: user.press("F7"))
    watch("scrolling and filtering the sheet", scroll_and_filter)
    watch("searching by name", lambda: (document.change_request(search="12"), user.wait()))
    user.press("Ctrl+0", "F6")
    watch("accepting all of them, and undoing that", lambda: user.press("Ctrl+A", "A", "Ctrl+Z"))
    watch("moving a threshold", lambda: (document.try_thresholds(0.3, 0.95), user.wait()))
    user.choose(tab.batch_actions.new_at, inputs.fresh("phone.batch"))
    watch("reopening that batch", lambda: user.drop(inputs.work / "large.batch"))
    user.leave()
