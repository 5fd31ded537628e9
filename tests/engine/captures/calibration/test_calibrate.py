from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docinspect.engine.captures.assessment.capture import Basis, Capture
from docinspect.engine.captures.assessment.profile import default_profile
from docinspect.engine.captures.assessment.verdict import Policy
from docinspect.engine.captures.batch.edits import decision
from docinspect.engine.captures.calibration import fitting
from docinspect.engine.captures.calibration.calibrate import SLOW, CalibrationSample, calibrate
from docinspect.engine.captures.calibration.dataset import from_decisions
from docinspect.engine.captures.calibration.subset_search import Pairing
from docinspect.engine.captures.calibration.summary import clerk_summary
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.errors import DocinspectError

PAPER = Pairing("z-score", "min")


def photos(seed=0, documents=8, lap2=lambda truth: 10 * truth):
    """Only LAP2 tells the truth, and the user's OCR reads the square of what the model predicts."""
    random = np.random.default_rng(seed)
    return [
        CalibrationSample(
            dict(zip(MEASURES, random.random(24), strict=True))
            | {"LAP2": lap2(predicted**2 + random.normal(0, 0.02))},
            predicted,
            predicted**2,
            f"document {n % documents}",
        )
        for n, predicted in enumerate(random.uniform(0.1, 1, documents * 7))
    ]


def calibrated(examples, **options):
    usual = {"name": "Mine", "base": default_profile(), "largest": 2, "pairings": [PAPER]}
    return calibrate(examples, **usual | options)


def pooled_lcc(profile, examples):
    return np.corrcoef(
        [(profile.fuse(each.values), each.truth) for each in examples], rowvar=False
    )[0, 1]


def test_a_calibrated_profile_beats_the_shipped_one_on_other_documents():
    result, others = calibrated(photos(), pairings=None), photos(seed=1)
    assert len(result.table) == 24
    assert all("LAP2" in choice.measures and choice.lcc > 0.95 for choice in result.table.values())
    assert result.per_document
    assert result.profile.cross_validated_lcc == result.kept.cross_validated_lcc > 0.95
    assert pooled_lcc(result.profile, others) > 0.95 > 0.5 > pooled_lcc(default_profile(), others)


def test_a_measure_that_grows_exponentially_is_taken_by_its_logarithm():
    result = calibrated(photos(lap2=lambda truth: np.exp(3 + 8 * truth)))
    assert result.profile.logarithmic
    assert pooled_lcc(result.profile, photos(1, lap2=lambda truth: np.exp(3 + 8 * truth))) > 0.95


def test_learned_weights_find_a_difference_that_no_plain_fusion_can():
    def confounded(seed):
        return [
            replace(e, values=e.values | {"LAP2": e.values["LAP2"] + 20 * e.values["STA3"]})
            for e in photos(seed, documents=20)
        ]

    profile = calibrated(confounded(0), slow_measures=True).profile
    assert profile.fusion == "linear"
    assert profile.weights["LAP2"] > 0 > profile.weights["STA3"]
    assert pooled_lcc(profile, confounded(1)) > 0.95


def test_slow_measures_are_shown_but_only_used_when_asked_for():
    examples = [
        replace(
            each,
            values=each.values
            | {"WAV1": each.values["LAP2"], "LAP2": each.values["GRA3"] + each.truth},
        )
        for each in photos()
    ]
    unasked = calibrated(examples)
    assert "WAV1" in unasked.table[PAPER].measures
    assert "LAP2" in unasked.profile.measures
    assert not SLOW.intersection(unasked.profile.measures)
    assert "WAV1" in calibrated(examples, slow_measures=True).profile.measures


def test_the_summary_counts_bad_photos_passed_and_good_ones_refused():
    """This OCR fails under a predicted 0.96, and the shipped profile accepts from 0.9."""
    values = [each.values for each in photos()]
    predicted = [0.3] * 10 + [0.91] * 20 + [0.99] * 26
    examples = [
        CalibrationSample(measures, each, 0.95 if each > 0.96 else 0.2, str(n % 8))
        for n, (measures, each) in enumerate(zip(values, predicted, strict=True))
    ]
    assert clerk_summary(calibrated(examples))[:2] == [
        "Bad photos that would pass: 20 before, 0 after, out of 30.",
        "Good photos that would be refused: 0 before, 0 after, out of 26.",
    ]


def test_only_the_clerks_own_decisions_are_learnt_from():
    captures = [Capture(Path(basis), decision=decision(True, basis=basis)) for basis in Basis]
    assert [truth.path.name for truth in from_decisions(captures)] == ["own"]


def test_cross_validation_is_not_fooled_by_measures_that_only_tell_documents_apart():
    random, examples = np.random.default_rng(0), []
    for document in "abcdefghij":
        values, truth = random.random(24), random.random()
        examples += [
            CalibrationSample(dict(zip(MEASURES, shot, strict=True)), None, truth, document)
            for shot in values + random.normal(0, 0.001, (5, 24))
        ]
    choice = calibrated(examples, largest=3).table[PAPER]
    assert choice.lcc > 0.8
    assert choice.cross_validated_lcc < 0.5


def test_the_predicted_accuracy_is_fitted_to_the_users_ocr():
    result = calibrated(photos(documents=20))
    fitted = [result.profile.calibrated(x) for x in (0.3, 0.6, 0.9)]
    assert fitted == pytest.approx([0.09, 0.36, 0.81], abs=0.02)
    assert result.errors[0] > 0.15 > 0.02 > result.errors[1]
    assert 0.65 < result.profile.policy.retake_below < 0.8 < result.profile.policy.accept_from < 0.9


def test_decisions_move_the_thresholds_and_leave_the_accuracy_alone():
    base = default_profile().changed(policy=Policy(forced={}, blank_passes=True))
    lenient = [replace(each, truth=float(each.predicted > 0.4)) for each in photos()]
    result = calibrated(lenient, base=base)
    policy = result.profile.policy
    assert (result.from_decisions, result.errors) == (True, None)
    assert result.profile.accuracy_map == base.accuracy_map
    assert 0.3 < policy.retake_below < 0.42 < policy.accept_from + 0.02 < 0.55
    assert (policy.forced, policy.blank_passes) == ({}, True)


@pytest.mark.parametrize("document", ["", "the only one"])
def test_without_documents_to_split_by_photos_are_split(document):
    result = calibrated([replace(each, document=document, predicted=None) for each in photos()])
    assert (result.per_document, result.split_by_document) == (bool(document), False)
    assert result.kept.cross_validated_lcc > 0.95
    assert (result.points, result.profile.policy) == ((), Policy())


def test_two_documents_of_identical_photos_calibrate_to_no_correlation():
    same = dict.fromkeys(MEASURES, 1.0)
    examples = [CalibrationSample(same, 0.5, truth, str(truth)) for truth in [0.2] * 7 + [0.9]]
    assert calibrated(examples, pairings=None).kept.cross_validated_lcc <= 0


@pytest.mark.parametrize(
    ("examples", "words"),
    [([], "at least 8"), (photos()[:7], "has it for 7"), ([photos()[0]] * 20, "equally good")],
)
def test_too_little_truth_is_refused(examples, words):
    with pytest.raises(DocinspectError, match=words):
        calibrated(examples)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1)), max_size=30))
def test_any_photos_give_a_rising_map_and_ordered_thresholds(points):
    predicted, true = np.reshape(points, (-1, 2)).T
    heights = [height for _, height in fitting.fit_map(predicted, true)]
    policy = fitting.fit_thresholds(predicted, true > 0.5, Policy())
    assert 0 <= heights[0] < heights[-1] <= 1
    assert (np.diff(heights) > 0).all()
    assert 0 <= policy.retake_below < policy.accept_from <= 1


def test_one_odd_photo_barely_moves_the_thresholds():
    policy, usual = fitting.fit_thresholds(np.array([0.1]), np.array([True]), Policy()), Policy()
    assert policy.accept_from == pytest.approx(usual.accept_from, abs=0.1)
    assert policy.retake_below == pytest.approx(usual.retake_below, abs=0.1)
