"""What the Capture quality tab shows of a batch, worked out away from the GUI thread."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from docinspect.engine.captures.assessment.capture import Capture
from docinspect.engine.captures.assessment.cases import CaseState, case_states
from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import CaptureResult, Status, judge_all, tally
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.settings import Settings
from docinspect.engine.workers import Job
from docinspect.gui.captures.model.filters import SORTS, Request
from docinspect.gui.captures.model.reasons import reasons_given

_BINS = 25


@dataclass(frozen=True)
class BatchViewState:
    captures: Mapping[int, Capture]
    """The batch's, as they were when this was made."""
    request: Request
    settings: Settings
    profile: Profile
    results: Mapping[int, CaptureResult]
    """By key: all that are in the batch, and the removed ones while those are shown."""
    keys: list[int]
    """Those shown, in their order."""
    places: dict[int, int]
    """Where each of those is in `keys`."""
    undecided: list[int]
    """The places of the captures that have no decision, in order."""
    counts: Counter[Status]
    """Within the chosen case, like `histogram`."""
    histogram: np.ndarray
    cases: dict[str, CaseState]
    reasons: list[str]
    """Those most often given."""
    stacks: list[int]
    """The best shot of each stack that is shown."""
    photos: int
    passing: int
    decided: int
    unscored: int

    def is_under_another(self, key: int) -> bool:
        """Whether the capture shown before this one is a better shot of the same page."""
        stack, place = self.results[key].stack, self.places[key]
        return bool(stack and place and self.keys[place - 1] in stack.keys)


def build_view_state(
    batch: Batch, request: Request, last: BatchViewState | None, job: Job
) -> BatchViewState:
    captures, settings = batch.captures, batch.settings
    if last and last.captures is captures and (last.settings, last.request) == (settings, request):
        return last
    profile = request.profile or settings.profile
    known = last.results if last and last.profile == profile else {}
    present = judge_all(
        {key: each for key, each in captures.items() if each.is_present}, profile, known, job
    )
    results = listed = present
    if request.removed:
        gone = {key: each for key, each in captures.items() if not each.is_present}
        listed = judge_all(gone, profile, job=job)
        results = present | listed
    keys = list(_shown(listed, request, job))
    in_case = [each for each in present.values() if request.case in (None, each.capture.case)]
    accuracies = [each.accuracy for each in in_case if each.accuracy is not None]
    job.check()
    stacks = (stack for key in keys if (stack := listed[key].stack))
    return BatchViewState(
        captures=captures,
        request=request,
        settings=settings,
        profile=profile,
        results=results,
        keys=keys,
        places={key: place for place, key in enumerate(keys)},
        undecided=[place for place, key in enumerate(keys) if not listed[key].capture.decision],
        counts=tally(in_case),
        histogram=np.histogram(accuracies, _BINS, (0, 1))[0],
        cases=case_states(present.values()),
        reasons=reasons_given(present.values()),
        stacks=list({stack.keys[0] for stack in stacks}),
        photos=len(present),
        passing=sum(each.passes for each in present.values()),
        decided=sum(each.capture.decision is not None for each in present.values()),
        unscored=len(batch.unscored()),
    )


def _shown(results: Mapping[int, CaptureResult], request: Request, job: Job) -> Iterator[int]:
    """The keys that pass the filters, in order. A stack stays together, where its top sorts."""
    admits, sort_key = request.predicate(), SORTS[request.sort].key
    rows = []
    for key, result in results.items():
        job.check()
        if result.is_best:
            stack = result.stack.keys if result.stack else (key,)
            if admitted := [shot for shot in stack if admits(results[shot])]:
                rows.append((sort_key(results[admitted[0]]), admitted))
    rows.sort(key=lambda row: row[0], reverse=request.descending)
    for _, shots in rows:
        yield from shots if request.unfolded else _folded(shots, results)


def _folded(shots: list[int], results: Mapping[int, CaptureResult]) -> list[int]:
    """Once a shot of a page is accepted, its rejected shots are put out of sight."""
    if not any(results[shot].is_accepted for shot in shots):
        return shots
    return [
        shot for shot in shots if results[shot].is_accepted or not results[shot].capture.decision
    ]
