"""Captures under a profile: each one's standing, and which is the best shot of each page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from docinspect.engine.captures.assessment.assess import (
    Assessment,
    Framing,
    apply_profile,
    checked_request,
)
from docinspect.engine.captures.assessment.capture import Capture, score_captures
from docinspect.engine.captures.assessment.listing import list_captures
from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.assessment.verdict import Verdict
from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.i18n import N_
from docinspect.engine.io.files import Paths, as_paths
from docinspect.engine.workers import Job


class Status(StrEnum):
    """The verdicts, and the two ways to have none, from worst to best."""

    ERROR = "error"
    RETAKE = Verdict.RETAKE.value
    NO_TEXT = Verdict.NO_TEXT.value
    REVIEW = Verdict.REVIEW.value
    ACCEPT = Verdict.ACCEPT.value
    WAITING = "waiting"


TITLES = {
    Status.ERROR: N_("Unreadable"),
    Status.RETAKE: N_("Retake"),
    Status.NO_TEXT: N_("No text"),
    Status.REVIEW: N_("Review"),
    Status.ACCEPT: N_("Accept"),
    Status.WAITING: N_("Waiting"),
}
_RANKS = {standing: rank for rank, standing in enumerate(Status)}
_HIDING_PART_OF_THE_PAGE = ("text-cut-off", "covered", "page-cut-off")  # the gravest first


@dataclass(frozen=True, slots=True)
class Stack:
    """Two or more shots of one page, in one case."""

    number: int
    keys: tuple[int, ...]
    """The best first."""
    best_passing: int | None
    confirmed: bool
    """Whether the clerk has said of all of them that they are one page."""

    @property
    def passes(self) -> bool:
        return self.best_passing is not None


@dataclass(frozen=True, slots=True)
class CaptureResult:
    """A capture under a profile."""

    capture: Capture
    assessment: Assessment | None
    standing: Status
    passes: bool
    """The clerk's decision, or else whether the profile lets it through."""
    key: int = 0
    """The capture's number in its batch."""
    stack: Stack | None = None

    @property
    def accuracy(self) -> float | None:
        return self.assessment.accuracy if self.assessment else None

    @property
    def fused(self) -> float | None:
        return self.assessment.fused if self.assessment else None

    @property
    def defects(self) -> list[str]:
        return self.assessment.defects if self.assessment else []

    @property
    def findings(self) -> list[Finding]:
        return list(self.assessment.findings) if self.assessment else []

    @property
    def is_accepted(self) -> bool:
        return self.capture.decision is not None and self.capture.decision.accepted

    @property
    def is_best(self) -> bool:
        """Whether it is the best shot of its page, or the only one."""
        return self.stack is None or self.stack.keys[0] == self.key

    @property
    def is_usable(self) -> bool:
        """Whether its verdict is accept or review."""
        return self.standing in (Status.ACCEPT, Status.REVIEW)

    @property
    def sort_key(self) -> tuple[int, float]:
        """Sorts the worst first."""
        return _RANKS[self.standing], self.accuracy or 0

    @property
    def fails(self) -> bool:
        """Whether it is settled that this shot will not do. One that awaits a review still may."""
        is_open = self.capture.decision is None and self.standing in (Status.REVIEW, Status.WAITING)
        return not self.passes and not is_open

    @property
    def needs_retake(self) -> bool:
        """Whether its page must be shot again. Only a page's best shot says so."""
        return self.fails and self.is_best and not (self.stack and self.stack.passes)


def result_of(capture: Capture, profile: Profile, key: int = 0) -> CaptureResult:
    """Judge one capture, apart from any other shots of its page."""
    if capture.error:
        return CaptureResult(capture, None, Status.ERROR, False, key)
    assessment = apply_profile(capture.reading, profile) if capture.reading else None
    standing = Status(assessment.verdict.value) if assessment else Status.WAITING
    if capture.decision:
        passes = capture.decision.accepted
    else:
        passes = assessment is not None and profile.policy.passes(assessment.verdict)
    return CaptureResult(capture, assessment, standing, passes, key)


def judge_all(
    captures: Mapping[int, Capture],
    profile: Profile,
    known: Mapping[int, CaptureResult] | None = None,
    job: Job | None = None,
) -> dict[int, CaptureResult]:
    """Judge captures by key, and stack the shots of each page.

    `known` are earlier results under the same profile. Those that still hold are used again.
    """
    job, known = job or Job(), known or {}
    results: dict[int, CaptureResult] = {}
    shots = defaultdict(list)
    for key, capture in captures.items():
        job.check()
        is_known = key in known and known[key].capture is capture
        results[key] = result = known[key] if is_known else result_of(capture, profile, key)
        page = (capture.case, capture.group.number) if capture.group else key
        shots[page].append(result)
    for page_shots in shots.values():
        stack = _stack_of(page_shots) if len(page_shots) > 1 else None
        for result in page_shots:
            if result.stack != stack:
                results[result.key] = replace(result, stack=stack)
    return results


def assess_all(
    paths: Paths,
    profile: Profile | None = None,
    *,
    measures: Iterable[str] = (),
    framing: Framing | str = Framing.OUTLINE,
    job: Job | None = None,
) -> Iterator[CaptureResult]:
    """Judge each page of these files, folders and ZIP files, in order. A bad file stops nothing."""
    profile = profile or default_profile()
    codes, framing = checked_request(profile, measures, framing)
    with TemporaryDirectory(prefix="docinspect-") as unpacked:
        captures = list_captures(as_paths(paths), Path(unpacked), job or Job())
        for key, capture in enumerate(score_captures(captures, codes, framing, job), 1):
            yield result_of(capture, profile, key)


def tally(results: Iterable[CaptureResult]) -> Counter[Status]:
    return Counter(result.standing for result in results)


def best_shot(results: Mapping[int, CaptureResult]) -> int | None:
    """The key of the best of some shots of one page; None if none has been scored."""
    scored = [key for key, result in results.items() if result.assessment]
    return max(scored, key=lambda key: _merit(results[key]), default=None)


def _stack_of(shots: list[CaptureResult]) -> Stack:
    best_first = sorted(shots, key=_merit, reverse=True)
    groups = [shot.capture.group for shot in shots if shot.capture.group]
    return Stack(
        groups[0].number,
        tuple(shot.key for shot in best_first),
        next((shot.key for shot in best_first if shot.passes), None),
        all(group.confirmed for group in groups),
    )


def _merit(result: CaptureResult) -> tuple[float, ...]:
    """Sorts the best shot last. The clerk's word comes first, and a whole page before a part."""
    decision, defects = result.capture.decision, result.defects
    return (
        result.is_accepted and result.passes,
        decision is None or decision.accepted,
        not result.capture.missing,
        result.is_usable,
        *(defect not in defects for defect in _HIDING_PART_OF_THE_PAGE),
        result.assessment is not None,
        *result.sort_key,
        result.fused or 0,
    )
