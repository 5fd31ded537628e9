"""How a standing and a decision are marked: a shape and a word as well as a colour."""

from docinspect.engine.captures.triage import Standing

MARKS = {  # icon, tone
    Standing.ACCEPT: ("check-circle", "good"),
    Standing.REVIEW: ("alert", "doubt"),
    Standing.RETAKE: ("close-octagon", "bad"),
    Standing.NO_TEXT: ("file-outline", "quiet"),
    Standing.ERROR: ("file-alert", "bad"),
    Standing.WAITING: ("timer-sand", "quiet"),
}
DECISION_MARKS = {True: ("thumb-up", "good"), False: ("thumb-down", "bad")}
