"""How a verdict, a decision and a case are marked: a shape and a word as well as a colour."""

from docinspect.engine.captures.assessment.cases import CaseState
from docinspect.engine.captures.assessment.results import CaptureResult, Status
from docinspect.engine.i18n import tr

MARKS = {  # icon, tone
    Status.ACCEPT: ("check-circle", "good"),
    Status.REVIEW: ("alert", "doubt"),
    Status.RETAKE: ("close-octagon", "bad"),
    Status.NO_TEXT: ("file-outline", "quiet"),
    Status.ERROR: ("file-alert", "bad"),
    Status.WAITING: ("timer-sand", "quiet"),
}
DECISION_MARKS = {True: ("thumb-up", "good"), False: ("thumb-down", "bad")}


def case_mark(state: CaseState) -> tuple[str, str]:
    if state.is_complete:
        return MARKS[Status.ACCEPT]
    if state.retakes:
        return MARKS[Status.RETAKE]
    return MARKS[Status.REVIEW if state.to_review else Status.WAITING]


def remark(result: CaptureResult) -> str:
    """Say that a photo is missing, or where it stands among the shots of its page."""
    if result.capture.missing:
        return tr("Missing")
    if result.stack is None:
        return ""
    shots = result.stack.keys
    if result.is_best:
        return tr("Best of {n}", n=len(shots))
    return tr("Shot {place} of {n}", place=shots.index(result.key) + 1, n=len(shots))
