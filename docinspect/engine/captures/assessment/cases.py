"""Cases: how far each sender's photos are from done, and the whole batch in a line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from docinspect.engine.captures.assessment.results import CaptureResult, Status, tally
from docinspect.engine.i18n import N_, number, tr, tr_count
from docinspect.engine.io.folders import natural_key

COUNTS = {
    Status.ACCEPT: N_("{n} accept"),
    Status.REVIEW: N_("{n} review"),
    Status.RETAKE: N_("{n} retake"),
    Status.NO_TEXT: N_("{n} no text"),
    Status.ERROR: N_("{n} unreadable"),
    Status.WAITING: N_("{n} waiting"),
}


@dataclass(frozen=True)
class CaseState:
    """`photos` counts shots. The other fields count pages, however many shots each has."""

    photos: int
    retakes: int
    to_review: int
    waiting: int
    """To be scored."""

    @property
    def is_complete(self) -> bool:
        return not (self.retakes or self.to_review or self.waiting)

    @property
    def title(self) -> str:
        if self.retakes:
            return tr_count("Waiting for {n} retake", "Waiting for {n} retakes", self.retakes)
        if self.to_review:
            return tr_count("{n} page to review", "{n} pages to review", self.to_review)
        return tr("Being scored") if self.waiting else tr("Complete")


def by_case(results: Iterable[CaptureResult]) -> dict[str, list[CaptureResult]]:
    """The cases in natural order, each with its results in the order given."""
    cases = defaultdict(list)
    for result in results:
        cases[result.capture.case].append(result)
    return {case: cases[case] for case in sorted(cases, key=natural_key)}


def case_states(results: Iterable[CaptureResult]) -> dict[str, CaseState]:
    return {case: _state_of(own) for case, own in by_case(results).items()}


def case_title(case: str) -> str:
    return case or tr("No case")


def summary_line(results: Sequence[CaptureResult]) -> str:
    """Say how many photos got each verdict and, if they have cases, how many are complete."""
    counts, states = tally(results), case_states(results)
    verdicts = ", ".join(
        tr(text, n=number(counts[status])) for status, text in COUNTS.items() if counts[status]
    )
    photos = len(results)
    line = tr_count("{n} photo: {verdicts}.", "{n} photos: {verdicts}.", photos, verdicts=verdicts)
    if not any(states):
        return line
    complete = number(sum(state.is_complete for state in states.values()))
    cases = tr("Complete cases: {complete} of {n}.", complete=complete, n=number(len(states)))
    return f"{line} {cases}"


def _state_of(results: list[CaptureResult]) -> CaseState:
    unsettled = [
        result
        for result in results
        if result.is_best and not (result.stack.passes if result.stack else result.passes)
    ]
    retakes = sum(result.fails for result in unsettled)
    waiting = sum(result.standing == Status.WAITING and not result.fails for result in unsettled)
    return CaseState(len(results), retakes, len(unsettled) - retakes - waiting, waiting)
