"""A batch at a glance: each capture's standing, worst first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from docinspect.engine.captures.assessment.assess import (
    Assessment,
    Framing,
    apply_profile,
    checked_request,
)
from docinspect.engine.captures.assessment.capture import Capture, list_captures, score_captures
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


@dataclass(frozen=True)
class CaptureResult:
    """A capture under a profile."""

    capture: Capture
    assessment: Assessment | None
    standing: Status
    passes: bool
    """The clerk's decision, or else whether the profile lets it through."""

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
        findings = self.assessment.findings if self.assessment else ()
        return [each.turned(self.capture.turns) for each in findings]

    @property
    def is_accepted(self) -> bool:
        return self.capture.decision is not None and self.capture.decision.accepted

    @property
    def sort_key(self) -> tuple[int, float]:
        """Sorts the worst first."""
        return _RANKS[self.standing], self.accuracy or 0

    @property
    def needs_retake(self) -> bool:
        undecided = self.capture.decision is None
        return not self.passes and not (
            undecided and self.standing in (Status.REVIEW, Status.WAITING)
        )


def result_of(capture: Capture, profile: Profile) -> CaptureResult:
    assessment = apply_profile(capture.reading, profile) if capture.reading else None
    unscored = Status.ERROR if capture.error else Status.WAITING
    standing = Status(assessment.verdict.value) if assessment else unscored
    passes = assessment is not None and profile.policy.passes(assessment.verdict)
    return CaptureResult(
        capture, assessment, standing, capture.decision.accepted if capture.decision else passes
    )


def assess_all(
    paths: Paths,
    profile: Profile | None = None,
    *,
    measures: Iterable[str] = (),
    framing: Framing | str = Framing.OUTLINE,
    job: Job | None = None,
) -> Iterator[CaptureResult]:
    """Judge each page of these files and folders, in order. A bad file stops nothing."""
    profile = profile or default_profile()
    codes, framing = checked_request(profile, measures, framing)
    captures = list_captures(as_paths(paths), job)
    for capture in score_captures(captures, codes, framing, job):
        yield result_of(capture, profile)


def tally(results: Iterable[CaptureResult]) -> Counter[Status]:
    return Counter(result.standing for result in results)


def best_shot(results: Mapping[int, CaptureResult]) -> int | None:
    scored = {
        key: (*result.sort_key, result.fused or 0)
        for key, result in results.items()
        if result.assessment
    }
    return max(scored, key=scored.__getitem__, default=None)
