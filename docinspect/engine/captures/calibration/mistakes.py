"""What a profile would cost a clerk: the bad photos that pass, and the good ones refused."""

from collections.abc import Iterable
from dataclasses import dataclass

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.verdict import Verdict, decide
from docinspect.engine.captures.legibility.predict import Legibility


@dataclass(frozen=True)
class Mistakes:
    bad: int
    bad_passed: int
    good: int
    good_refused: int
    to_review: int
    """Good or bad, these are left to the clerk."""


def count_mistakes(photos: Iterable[tuple[Legibility, Profile, bool]]) -> Mistakes:
    """Each photo comes with the profile that judges it, and whether it is truly good."""
    bad = bad_passed = good = good_refused = to_review = 0
    for legibility, profile, is_good in photos:
        predicted = legibility.accuracy
        accuracy = None if predicted is None else profile.calibrated(predicted)
        verdict, _ = decide(legibility, profile.policy, accuracy)
        passes = profile.policy.passes(verdict)
        good += is_good
        bad += not is_good
        if verdict == Verdict.REVIEW:
            to_review += 1
        elif is_good:
            good_refused += not passes
        else:
            bad_passed += passes
    return Mistakes(bad, bad_passed, good, good_refused, to_review)
