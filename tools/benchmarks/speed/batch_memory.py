"""The window's memory while it scores a very large batch, which is kept for `batch_window`."""

from tests.gui.user import User
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import megabytes, say
from tools.benchmarks.speed.watching import arrive, until, watch


def measure(inputs: Inputs) -> None:
    user = arrive()
    score_large_batch(user, inputs)
    user.leave()


def score_large_batch(user: User, inputs: Inputs) -> None:
    photos = inputs.many("small", inputs.photos((960, 1280)), inputs.batch)
    tab, document = user.captures, user.captures.document
    user.press("Ctrl+2")
    user.choose(tab.batch_actions.new_at, inputs.fresh(inputs.large_batch.name))

    def scored() -> int:
        return len(document.view.results) - document.view.unscored if document.view else 0

    def score() -> None:
        user.drop(photos, wait=False)
        for count in (inputs.batch * tenths // 10 for tenths in (1, 3, 5, 7, 10)):
            until(lambda count=count: scored() >= count)
            say(f"memory after {count:,} photos", f"{megabytes('VmRSS'):.0f} MB")

    watch(f"Window: scoring {inputs.batch:,} photos of 1.2 MP", score)
    watch("stacking their repeats", lambda: until(lambda: tab.runner.idle))
    say("peak memory for all of that", f"{megabytes():.0f} MB")
