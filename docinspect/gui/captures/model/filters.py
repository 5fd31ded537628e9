"""Which captures the user asked to see, and in what order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult, Status
from docinspect.engine.captures.export.reports import defect_names
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.i18n import N_
from docinspect.engine.io.folders import natural_key
from docinspect.engine.io.tables import folded

ANY = "any"


@dataclass(frozen=True)
class Sort:
    title: str
    key: Callable[[CaptureResult], Any]


@dataclass(frozen=True)
class Option:
    title: str
    admits: Callable[[CaptureResult], object]


@dataclass(frozen=True)
class Filter:
    title: str
    options: Mapping[str, Option]


def _by_name(result: CaptureResult) -> tuple[str, str, int]:
    capture = result.capture
    return natural_key(capture.case), natural_key(capture.title), capture.page


def _scores(low: float, high: float) -> Callable[[CaptureResult], bool]:
    return lambda result: result.accuracy is not None and low <= result.accuracy < high


def _having(defect: str) -> Callable[[CaptureResult], bool]:
    return lambda result: defect in result.defects


SORTS = {
    "file": Sort(N_("Photo"), _by_name),
    "verdict": Sort(N_("Verdict"), lambda result: result.sort_key),
    "score": Sort(
        N_("Score"), lambda result: (result.standing == Status.WAITING, result.accuracy or 0)
    ),
    "defects": Sort(
        N_("Defects"),
        lambda result: (not defect_names(result), defect_names(result), result.sort_key),
    ),
    "decision": Sort(
        N_("Decision"),
        lambda result: (result.capture.decision is not None, result.passes, result.sort_key),
    ),
}

FILTERS = {
    "decision": Filter(
        N_("Decision"),
        {
            "none": Option(N_("Undecided"), lambda result: not result.capture.decision),
            "accepted": Option(N_("Accepted"), lambda result: result.is_accepted),
            "rejected": Option(
                N_("Rejected"), lambda result: result.capture.decision and not result.is_accepted
            ),
        },
    ),
    "kind": Filter(
        N_("Kind"),
        {
            "retake": Option(N_("Needs a retake"), lambda result: result.needs_retake),
            "stack": Option(N_("Repeat shots"), lambda result: result.stack),
            "missing": Option(N_("Missing"), lambda result: result.capture.missing),
        },
    ),
    "defect": Filter(
        N_("Defect"), {code: Option(each.name, _having(code)) for code, each in DEFECTS.items()}
    ),
    "score": Filter(
        N_("Score"),
        {
            "50": Option(N_("Under 50%"), _scores(0, 0.5)),
            "70": Option(N_("Under 70%"), _scores(0, 0.7)),
            "90": Option(N_("Under 90%"), _scores(0, 0.9)),
            "good": Option(N_("90% and over"), _scores(0.9, float("inf"))),
        },
    ),
}
"""Each key is also the field of `Request` that holds the chosen option, or `ANY`."""


@dataclass(frozen=True)
class Request:
    statuses: frozenset[Status] = frozenset()
    """Empty for all of them."""
    case: str | None = None
    """None for all cases; empty for the photos that have none."""
    search: str = ""
    decision: str = ANY
    kind: str = ANY
    defect: str = ANY
    score: str = ANY
    removed: bool = False
    """Whether to show the photos that were removed from the batch, instead of those in it."""
    sort: str = "verdict"
    descending: bool = False
    unfolded: bool = False
    """Whether to show the rejected shots of the pages that have an accepted one."""
    profile: Profile | None = None
    """While a threshold is being dragged, in place of the batch's."""

    @property
    def options(self) -> list[Option]:
        """The chosen options of `FILTERS`."""
        chosen = {name: getattr(self, name) for name in FILTERS}
        return [FILTERS[name].options[key] for name, key in chosen.items() if key != ANY]

    def predicate(self) -> Callable[[CaptureResult], bool]:
        """Make the function that tells whether a capture passes all of the filters."""
        options, words = self.options, folded(self.search).split()

        def admits(result: CaptureResult) -> bool:
            capture = result.capture
            name = folded(f"{capture.case} {capture.title}") if words else ""
            return (
                (not self.statuses or result.standing in self.statuses)
                and self.case in (None, capture.case)
                and all(option.admits(result) for option in options)
                and all(word in name for word in words)
            )

        return admits

    def unfiltered(self) -> Request:
        return Request(sort=self.sort, descending=self.descending, unfolded=self.unfolded)
