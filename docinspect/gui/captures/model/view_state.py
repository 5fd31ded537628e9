"""What the Capture quality tab shows of a batch, worked out away from the GUI thread."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult, Status, result_of, tally
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.settings import Settings
from docinspect.engine.captures.export.reports import defect_names
from docinspect.engine.i18n import N_
from docinspect.engine.io.folders import natural_key
from docinspect.engine.workers import Job

BINS = 25

SORTS: dict[str, Callable[[CaptureResult], Any]] = {
    "file": lambda result: (natural_key(result.capture.path.name), result.capture.page),
    "verdict": lambda result: result.sort_key,
    "score": lambda result: (result.standing == Status.WAITING, result.accuracy or 0),
    "defects": lambda result: (not defect_names(result), defect_names(result), result.sort_key),
    "decision": lambda result: (
        result.capture.decision is not None,
        result.passes,
        result.sort_key,
    ),
}
SCORES = {
    "any": (N_("Any score"), lambda accuracy: True),
    "50": (N_("Under 50%"), lambda accuracy: accuracy is not None and accuracy < 0.5),
    "70": (N_("Under 70%"), lambda accuracy: accuracy is not None and accuracy < 0.7),
    "90": (N_("Under 90%"), lambda accuracy: accuracy is not None and accuracy < 0.9),
    "good": (N_("90% and over"), lambda accuracy: accuracy is not None and accuracy >= 0.9),
}
DECISIONS = {
    "any": (N_("Any decision"), lambda decision: True),
    "none": (N_("Undecided"), lambda decision: decision is None),
    "accepted": (N_("Accepted"), lambda decision: decision and decision.accepted),
    "rejected": (N_("Rejected"), lambda decision: decision and not decision.accepted),
}


@dataclass(frozen=True)
class Request:
    standings: frozenset[Status] = frozenset()
    """Empty for all of them."""
    defect: str = "any"
    score: str = "any"
    decision: str = "any"
    sort: str = "verdict"
    descending: bool = False
    profile: Profile | None = None
    """While a threshold is being dragged, in place of the batch's."""

    def admits(self, result: CaptureResult) -> bool:
        return bool(
            (not self.standings or result.standing in self.standings)
            and (self.defect == "any" or self.defect in result.defects)
            and SCORES[self.score][1](result.accuracy)
            and DECISIONS[self.decision][1](result.capture.decision)
        )


@dataclass(frozen=True)
class BatchViewState:
    settings: Settings
    profile: Profile
    results: dict[int, CaptureResult]
    """All of the batch, by key, in the order of intake."""
    keys: list[int]
    """Those shown, in their order."""
    places: dict[int, int]
    counts: Counter[Status]
    histogram: np.ndarray
    decided: int
    unscored: int


def build_view_state(
    batch: Batch, request: Request, last: BatchViewState | None, job: Job
) -> BatchViewState:
    settings = batch.settings
    profile = request.profile or settings.profile
    known = last.results if last and last.profile == profile else {}
    results, ranks, codes = {}, {}, settings.profile.measures
    unscored = 0
    for key, capture in batch.present().items():
        job.check()
        result = known.get(key)
        if result is None or result.capture is not capture:
            result = result_of(capture, profile)
        results[key] = result
        unscored += not capture.is_scored(codes, settings.framing)
        if request.admits(result):
            ranks[key] = SORTS[request.sort](result)
    keys = sorted(ranks, key=ranks.__getitem__, reverse=request.descending)
    accuracies = [result.accuracy for result in results.values() if result.accuracy is not None]
    return BatchViewState(
        settings,
        profile,
        results,
        keys,
        {key: place for place, key in enumerate(keys)},
        tally(results.values()),
        np.histogram(accuracies, BINS, (0, 1))[0],
        sum(result.capture.decision is not None for result in results.values()),
        unscored,
    )
