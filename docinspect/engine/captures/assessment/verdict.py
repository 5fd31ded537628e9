"""From a predicted accuracy and a team's policy to a verdict and its reasons."""

from dataclasses import dataclass, field
from enum import StrEnum

from docinspect.engine.captures.legibility.defects import DEFECTS, Finding
from docinspect.engine.captures.legibility.predict import Legibility


class Verdict(StrEnum):
    ACCEPT = "accept"
    REVIEW = "review"
    RETAKE = "retake"
    NO_TEXT = "no-text"


_BEST_FIRST = (Verdict.ACCEPT, Verdict.REVIEW, Verdict.RETAKE, Verdict.NO_TEXT)


def _forced_by_default() -> dict[str, Verdict]:
    return {code: Verdict.REVIEW for code, defect in DEFECTS.items() if defect.needs_review}


@dataclass(frozen=True)
class Policy:
    """A team's rules. The two thresholds are predicted accuracies, from 0 to 1."""

    accept_from: float = 0.9
    retake_below: float = 0.6
    forced: dict[str, Verdict] = field(default_factory=_forced_by_default)
    """The best verdict that a photo can have with each of these defects."""
    blank_passes: bool = False

    def earned(self, accuracy: float) -> Verdict:
        """The verdict that the thresholds give, before any defect is counted."""
        if accuracy >= self.accept_from:
            return Verdict.ACCEPT
        return Verdict.RETAKE if accuracy < self.retake_below else Verdict.REVIEW

    def passes(self, verdict: Verdict) -> bool:
        """Whether a photo with this verdict needs nobody's attention."""
        return verdict == Verdict.ACCEPT or (verdict == Verdict.NO_TEXT and self.blank_passes)


def decide(
    legibility: Legibility, policy: Policy, accuracy: float | None
) -> tuple[Verdict, tuple[Finding, ...]]:
    """The verdict and the findings to show, those that forced it first.

    `accuracy` is the predicted one after any calibration, from 0 to 1. None means that there is no
    text, and that verdict needs no finding to explain it.
    """
    if accuracy is None:
        return Verdict.NO_TEXT, ()
    earned = policy.earned(accuracy)
    evident = [DEFECTS[each.defect] for each in legibility.findings if each.severity >= 1]
    if earned == Verdict.RETAKE and evident and not any(each.retake_helps for each in evident):
        earned = Verdict.REVIEW
    shown = [
        finding
        for finding in legibility.findings
        if earned != Verdict.ACCEPT or _matters_if_read(finding, policy)
    ]

    def limit(finding: Finding) -> int:
        """The rank of the best verdict that a photo with this finding can have."""
        forced = policy.forced.get(finding.defect) if finding.severity >= 1 else None
        return _BEST_FIRST.index(forced or Verdict.ACCEPT)

    verdict = _BEST_FIRST[max([_BEST_FIRST.index(earned), *map(limit, shown)])]
    return verdict, tuple(sorted(shown, key=limit, reverse=True))


def _matters_if_read(finding: Finding, policy: Policy) -> bool:
    """Whether a finding is worth showing on a photo that reads well enough to accept."""
    harmless = DEFECTS[finding.defect].harmless_if_read and finding.defect not in policy.forced
    return finding.severity >= 1 and not harmless
