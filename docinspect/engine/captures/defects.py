"""What can be wrong with a capture, where, and what to do about it."""

from dataclasses import dataclass, replace

import numpy as np

from docinspect.engine.language import phrase, tr


@dataclass(frozen=True)
class Defect:
    """`name` and `advice` are English: pass them to `tr` where they are shown."""

    code: str
    name: str
    advice: str
    harmless_if_read: bool = False
    """Whether it is no fault at all in a photo that reads well enough to accept."""


DEFECTS = {
    defect.code: defect
    for defect in (
        Defect(
            "out-of-focus",
            phrase("Out of focus"),
            phrase("Hold the phone parallel to the page, and tap the text to focus."),
            harmless_if_read=True,
        ),
        Defect(
            "motion-blur",
            phrase("Motion blur"),
            phrase("Hold the phone still, with your elbows on the table."),
            harmless_if_read=True,
        ),
        Defect("too-dark", phrase("Too dark"), phrase("Turn on a light, or move to a window.")),
        Defect(
            "faint",
            phrase("Faint text"),
            phrase("Lower the exposure, or find a copy with darker print."),
        ),
        Defect("noisy", phrase("Noisy"), phrase("Add light, and move closer instead of zooming.")),
        Defect(
            "glare",
            phrase("Glare"),
            phrase("Turn off the flash, or tilt the page away from the light."),
        ),
        Defect(
            "shadow",
            phrase("Shadow"),
            phrase("Move so that nothing stands between the light and the page."),
        ),
        Defect(
            "text-too-small",
            phrase("Text too small"),
            phrase("Move closer, and send the photo at its full size."),
            harmless_if_read=True,
        ),
        Defect(
            "page-cut-off",
            phrase("Page cut off"),
            phrase("Move back until all four corners of the page are in view."),
        ),
        Defect(
            "text-cut-off",
            phrase("Text cut off"),
            phrase("Move back until every line is in view from end to end."),
        ),
    )
}

PLACES = {
    "everywhere": phrase("throughout"),
    "top-left": phrase("at the top left"),
    "top": phrase("at the top"),
    "top-right": phrase("at the top right"),
    "left": phrase("on the left"),
    "middle": phrase("in the middle"),
    "right": phrase("on the right"),
    "bottom-left": phrase("at the bottom left"),
    "bottom": phrase("at the bottom"),
    "bottom-right": phrase("at the bottom right"),
}


_CLOCKWISE = (
    "top",
    "top-right",
    "right",
    "bottom-right",
    "bottom",
    "bottom-left",
    "left",
    "top-left",
)


@dataclass(frozen=True)
class Finding:
    """A defect in one capture."""

    defect: str
    box: tuple[int, int, int, int]
    """x, y, width and height, in pixels of the upright image."""
    places: tuple[str, ...] = ("everywhere",)
    """Keys of `PLACES`."""
    severity: float = 1
    """From 1 up, the defect is evident; below that, it is only the likeliest cause of trouble."""

    def turned(self, turns: int) -> "Finding":
        """With its places named for a page shown so many quarter turns clockwise."""
        moved = dict(zip(_CLOCKWISE, np.roll(_CLOCKWISE, -2 * turns).tolist(), strict=True))
        return replace(self, places=tuple(moved.get(place, place) for place in self.places))


def where(finding: Finding) -> str:
    """Say where a finding is, as in "at the top, on the left"."""
    return ", ".join(tr(PLACES[place]) for place in finding.places)


def describe(finding: Finding) -> str:
    """Say what, where and what to do: "Glare at the top. Turn off the flash..."."""
    defect = DEFECTS[finding.defect]
    words = {"defect": tr(defect.name), "where": where(finding), "advice": tr(defect.advice)}
    return tr("{defect} {where}. {advice}", **words)
