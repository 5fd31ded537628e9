"""Drawn photos, and short ways to judge them."""

from functools import cache

from docinspect.engine.captures.assessment.assess import measure_capture
from docinspect.engine.captures.assessment.verdict import Policy, decide
from docinspect.samples.camera import Shot
from docinspect.samples.photos import photo_of, printed_page

PAGE = printed_page()


@cache
def photo(**settings):
    return photo_of(PAGE, Shot(**settings))


def judged(pixels, **settings):
    return measure_capture(pixels, (), **settings).legibility


def shown(pixels):
    """The verdict, and the findings that the user is shown."""
    legibility = judged(pixels)
    return decide(legibility, Policy(), legibility.accuracy)


def outcome(pixels):
    verdict, findings = shown(pixels)
    return verdict, [finding.defect for finding in findings]
