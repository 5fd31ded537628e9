"""The reasons that are offered on the number keys."""

from collections import Counter
from collections.abc import Iterable, Sequence

from docinspect.engine.captures.assessment.results import CaptureResult
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.i18n import tr

MOST_OFFERED = 6

_MOST_DEFECTS = 3  # the other keys are kept for the clerk's own reasons
_USUAL_DEFECTS = ("out-of-focus", "text-cut-off", "covered", "glare", "too-dark", "crumpled")


def reasons_given(results: Iterable[CaptureResult]) -> list[str]:
    """The reasons that were most often given for rejecting, the commonest first."""
    decisions = (result.capture.decision for result in results)
    counts = Counter(
        each.reason for each in decisions if each and each.reason and not each.accepted
    )
    return [reason for reason, _ in counts.most_common(MOST_OFFERED)]


def reasons_offered(result: CaptureResult, given: Sequence[str]) -> list[str]:
    """This photo's own defects, then the reasons that were given before, then the usual defects."""
    defects = [tr(DEFECTS[code].name) for code in result.defects[:_MOST_DEFECTS]]
    usual = [tr(DEFECTS[code].name) for code in _USUAL_DEFECTS]
    return list(dict.fromkeys([*defects, *given, *usual]))[:MOST_OFFERED]
