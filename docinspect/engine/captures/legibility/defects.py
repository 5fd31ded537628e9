"""What can be wrong with a capture, where, and what to do about it."""

from dataclasses import dataclass

from docinspect.engine.i18n import N_, tr

PixelRect = tuple[int, int, int, int]
"""x, y, width and height, in pixels of the photo as it is decoded, before any turn."""


@dataclass(frozen=True)
class Defect:
    """`name` and `advice` are English: pass them to `tr` where they are shown."""

    code: str
    name: str
    advice: str
    harmless_if_read: bool = False
    """Whether it is no fault at all in a photo that reads well enough to accept."""
    local: bool = False
    """Whether it lies in one place that is worth a close look."""
    needs_review: bool = False
    """Whether it can hide text that the score does not count, so that someone must look."""
    retake_helps: bool = True
    """False where a better photo would read no better, so that this alone never asks for one."""


DEFECTS = {
    defect.code: defect
    for defect in (
        Defect(
            "out-of-focus",
            N_("Out of focus"),
            N_("Hold the phone parallel to the page, and tap the text to focus."),
            harmless_if_read=True,
        ),
        Defect(
            "motion-blur",
            N_("Motion blur"),
            N_("Hold the phone still, with your elbows on the table."),
            harmless_if_read=True,
        ),
        Defect("too-dark", N_("Too dark"), N_("Turn on a light, or move to a window.")),
        Defect(
            "faint",
            N_("Faint text"),
            N_("Lower the exposure, or find a copy with darker print."),
        ),
        Defect("noisy", N_("Noisy"), N_("Add light, and move closer instead of zooming.")),
        Defect(
            "glare",
            N_("Glare"),
            N_("Turn off the flash, or tilt the page away from the light."),
            local=True,
            needs_review=True,
        ),
        Defect(
            "shadow",
            N_("Shadow"),
            N_("Move so that nothing stands between the light and the page."),
        ),
        Defect(
            "text-too-small",
            N_("Text too small"),
            N_("Move closer, and send the photo at its full size."),
            harmless_if_read=True,
        ),
        Defect(
            "marked",
            N_("Marks across the text"),
            N_("Send a copy with no lines, stamps or streaks across the text."),
            harmless_if_read=True,
        ),
        Defect(
            "page-cut-off",
            N_("Page cut off"),
            N_("Move back until all four corners of the page are in view."),
        ),
        Defect(
            "text-cut-off",
            N_("Text cut off"),
            N_("Move back until every line is in view from end to end."),
            needs_review=True,
        ),
        Defect(
            "covered",
            N_("Text covered"),
            N_("Keep fingers and objects off the text."),
            local=True,
            needs_review=True,
        ),
        Defect(
            "several-pages",
            N_("Another page"),
            N_("Photograph one page at a time."),
            local=True,
            needs_review=True,
        ),
        Defect(
            "handwriting",
            N_("Handwriting"),
            N_("Send a printed copy if there is one."),
            needs_review=True,
            retake_helps=False,
        ),
        Defect(
            "unreadable-area",
            N_("Unreadable area"),
            N_("If that part can be read on the paper, photograph the page again."),
            local=True,
            needs_review=True,
        ),
        Defect(
            "crumpled",
            N_("Crumpled"),
            N_("Smooth the page out on a table, and photograph it from straight above."),
            local=True,
            needs_review=True,
        ),
    )
}

PLACES = {
    "everywhere": N_("throughout"),
    "top-left": N_("at the top left"),
    "top": N_("at the top"),
    "top-right": N_("at the top right"),
    "left": N_("on the left"),
    "middle": N_("in the middle"),
    "right": N_("on the right"),
    "bottom-left": N_("at the bottom left"),
    "bottom": N_("at the bottom"),
    "bottom-right": N_("at the bottom right"),
}


@dataclass(frozen=True)
class Finding:
    """A defect in one capture."""

    defect: str
    box: PixelRect
    places: tuple[str, ...] = ("everywhere",)
    """Keys of `PLACES`, for the page once it is upright."""
    severity: float = 1
    """From 1 up, the defect is evident; below that, it is only the likeliest cause of trouble."""


def where(finding: Finding) -> str:
    """Say where a finding is, as in "at the top, on the left"."""
    return ", ".join(tr(PLACES[place]) for place in finding.places)


def describe(finding: Finding) -> str:
    """Say what, where and what to do: "Glare at the top. Turn off the flash..."."""
    defect = DEFECTS[finding.defect]
    words = {"defect": tr(defect.name), "where": where(finding), "advice": tr(defect.advice)}
    return tr("{defect} {where}. {advice}", **words)
