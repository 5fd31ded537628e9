"""How a standing and a decision are marked: a shape and a word as well as a colour."""

from docinspect.engine.captures.assessment.results import Status

MARKS = {  # icon, tone
    Status.ACCEPT: ("check-circle", "good"),
    Status.REVIEW: ("alert", "doubt"),
    Status.RETAKE: ("close-octagon", "bad"),
    Status.NO_TEXT: ("file-outline", "quiet"),
    Status.ERROR: ("file-alert", "bad"),
    Status.WAITING: ("timer-sand", "quiet"),
}
DECISION_MARKS = {True: ("thumb-up", "good"), False: ("thumb-down", "bad")}
