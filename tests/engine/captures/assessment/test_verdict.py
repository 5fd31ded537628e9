import pytest
from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.captures.assessment.verdict import Policy, Verdict, decide
from docinspect.engine.captures.legibility.defects import DEFECTS, Finding, describe
from docinspect.engine.captures.legibility.predict import Legibility

BOX = (0, 0, 10, 10)
SUSPECT = Finding("out-of-focus", BOX, severity=0.4)
BLUR = Finding("out-of-focus", BOX, severity=2)

shares = st.floats(0, 1)
findings = st.builds(
    Finding, st.sampled_from(list(DEFECTS)), st.just(BOX), severity=st.floats(0, 3)
)


def decided(accuracy, *found, **policy):
    verdict, shown = decide(Legibility(accuracy, (), found), Policy(**policy), accuracy)
    return verdict, [finding.defect for finding in shown]


@pytest.mark.parametrize(
    ("accuracy", "verdict"),
    [(0.8, "accept"), (0.79, "review"), (0.5, "review"), (0.49, "retake"), (None, "no-text")],
)
def test_two_thresholds_part_the_verdicts(accuracy, verdict):
    assert decided(accuracy, SUSPECT, accept_from=0.8, retake_below=0.5)[0] == verdict


def test_a_mere_suspicion_is_shown_only_where_a_reason_is_needed():
    assert decided(0.99, SUSPECT) == ("accept", [])
    assert decided(0.99, SUSPECT, accept_from=1) == ("review", ["out-of-focus"])


@pytest.mark.parametrize(
    "defect",
    [
        "glare",
        "text-cut-off",
        "covered",
        "several-pages",
        "handwriting",
        "unreadable-area",
        "crumpled",
    ],
)
def test_hidden_text_means_review_at_best(defect):
    assert decided(0.99, SUSPECT, Finding(defect, BOX)) == ("review", [defect])
    assert decided(0.1, BLUR, Finding(defect, BOX)) == ("retake", [defect, "out-of-focus"])


def test_a_sharp_photo_of_handwriting_goes_to_review_and_is_not_to_be_retaken():
    assert decided(0.1, SUSPECT, Finding("handwriting", BOX))[0] == "review"


def test_a_policy_says_which_defects_force_a_verdict():
    shadow, glare = Finding("shadow", BOX), Finding("glare", BOX)
    assert decided(0.99, shadow) == ("accept", ["shadow"])
    assert decided(0.99, shadow, forced={"shadow": Verdict.RETAKE})[0] == "retake"
    assert decided(0.99, glare, forced={})[0] == "accept"


def test_blur_that_does_no_harm_counts_only_if_the_policy_names_it():
    blur = Finding("motion-blur", BOX)
    assert decided(0.99, blur) == ("accept", [])
    assert decided(0.99, blur, forced={"motion-blur": Verdict.REVIEW})[0] == "review"


def test_a_blank_page_passes_only_if_the_policy_says_so():
    assert not Policy().passes(Verdict.NO_TEXT)
    assert Policy(blank_passes=True).passes(Verdict.NO_TEXT)
    assert not Policy(blank_passes=True).passes(Verdict.REVIEW)


@given(shares, shares, shares, st.lists(findings, min_size=1))
def test_review_and_retake_always_have_a_reason(accuracy, accept_from, retake_below, found):
    verdict, reasons = decided(accuracy, *found, accept_from=accept_from, retake_below=retake_below)
    assert verdict == "accept" or reasons


@given(shares, shares, st.lists(findings, min_size=1))
def test_a_higher_accuracy_never_gives_a_worse_verdict(one, other, found):
    ranks = [list(Verdict).index(decided(each, *found)[0]) for each in sorted((one, other))]
    assert ranks[0] >= ranks[1]


def test_a_finding_says_what_where_and_what_to_do():
    assert describe(Finding("glare", BOX, ("top-left",))).startswith("Glare at the top left. Turn")
