import json
import math
from pathlib import Path

import numpy as np
import pytest

from docinspect.engine.captures.assessment.profile import (
    Profile,
    default_profile,
    load_profile,
    save_profile,
)
from docinspect.engine.captures.assessment.verdict import Policy, Verdict
from docinspect.engine.captures.focus.fusion import NORMALISATIONS, Statistics
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.captures.legibility.predict import MODEL_VERSION
from docinspect.engine.errors import FileError

FORMAT_1 = Path(__file__).parents[3] / "formats" / "profile-1.json"
VALUES = {"GRA1": 9, "GRA2": 1, "GRA4": 7, "STA8": 13}  # z-scores 2, -2, 1 and 4


def profile_of(photos, **fields):
    statistics = dict.fromkeys(MEASURES, Statistics.of(np.array(photos)))
    return default_profile().changed(statistics=statistics, **fields)


def textbook(**fields):
    """Mean 5, deviation 2, median 4.5 and MAD 0.5."""
    return profile_of([2, 4, 4, 4, 5, 5, 7, 9], **fields)


def test_the_shipped_profile_is_the_papers_best():
    shipped = default_profile()
    assert shipped.measures == ("GRA1", "GRA2", "GRA4", "STA8")
    assert (shipped.normalisation, shipped.fusion, shipped.policy) == ("z-score", "min", Policy())
    assert shipped.calibrated(0.37) == pytest.approx(0.37)


@pytest.mark.parametrize(
    ("normalisation", "expected"),
    [("min-max", 1), ("z-score", 2), ("tanh", (math.tanh(0.02) + 1) / 2), ("mad", 9)],
)
def test_normalisations_are_the_papers(normalisation, expected):
    profile = textbook(normalisation=normalisation)
    assert profile.normalised({"LAP4": 9}) == {"LAP4": pytest.approx(expected)}


@pytest.mark.parametrize(
    ("fusion", "score", "deciding"),
    [
        ("max", 4, "STA8"),
        ("min", -2, "GRA2"),
        ("sum", 5, None),
        ("product", -16, None),
        ("mean", 1.25, None),
        ("median", 1.5, "GRA4"),
        ("linear", 0.5 * 2 - 4, None),
    ],
)
def test_fusions_take_only_the_profiles_measures(fusion, score, deciding):
    profile = textbook(fusion=fusion, weights={"GRA1": 0.5, "STA8": -1, "LAP4": 3})
    values = VALUES | {"LAP4": 1000}
    assert (profile.fuse(values), profile.deciding(values)) == (pytest.approx(score), deciding)


def test_a_logarithmic_profile_normalises_logarithms():
    assert textbook(logarithmic=True).normalised({"GRA1": math.sinh(9)})["GRA1"] == pytest.approx(2)


@pytest.mark.parametrize("normalisation", NORMALISATIONS)
def test_measures_that_never_varied_still_give_a_finite_score(normalisation):
    profile = profile_of(
        [3, 3], normalisation=normalisation, fusion="product", measures=[*MEASURES]
    )
    assert math.isfinite(profile.fuse(dict.fromkeys(MEASURES, 1e14)))


def test_a_saved_profile_opens_the_same(tmp_path):
    policy = Policy(0.9, 0.5, {"glare": Verdict.RETAKE}, blank_passes=True)
    profile = textbook(name="Guichet été", accuracy_map=((0, 0.1), (1, 0.8)), policy=policy)
    save_profile(profile, tmp_path / "mine.json")
    assert load_profile(tmp_path / "mine.json") == profile


def test_a_profile_of_format_1_still_opens():
    profile = load_profile(FORMAT_1)
    assert profile.fuse(VALUES) == pytest.approx(0.5 * 2 + 0.25 * 4)
    assert (profile.policy.accept_from, profile.policy.retake_below) == (0.8, 0.5)
    assert profile.policy.blank_passes


def test_a_profile_of_format_2_opens_with_its_calibration():
    profile = load_profile(FORMAT_1.with_name("profile-2.json")).changed(score_model=MODEL_VERSION)
    assert profile.calibrated(0.25) == pytest.approx(0.3)


def test_an_old_profile_keeps_its_own_forced_defects_and_takes_the_new_ones():
    new = ["covered", "several-pages", "handwriting", "unreadable-area", "crumpled"]
    forced = load_profile(FORMAT_1).policy.forced
    assert forced == {"glare": "retake"} | dict.fromkeys(new, "review")


def test_an_old_calibration_is_not_applied_and_asks_to_be_made_again(tmp_path):
    save_profile(load_profile(FORMAT_1), tmp_path / "saved again.json")
    profile = load_profile(tmp_path / "saved again.json")
    assert profile.calibrated(0.75) == 0.75
    assert "calibrated again" in profile.calibration_notice()
    recalibrated = profile.for_current_model().changed(accuracy_map=((0, 0), (1, 0.8)))
    assert recalibrated.calibrated(0.75) == pytest.approx(0.6)
    assert not recalibrated.calibration_notice()


def test_an_old_profile_that_was_never_calibrated_asks_for_nothing():
    fields = default_profile().model_dump(mode="json", exclude={"score_model"}) | {"version": 1}
    assert not Profile.model_validate_json(json.dumps(fields)).calibration_notice()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "not a profile"),
        ({"version": 3, "novelty": 1}, "newer version"),
        ({"measures": []}, "measures"),
        ({"measures": ["GRA1", "GRA1"]}, "measures"),
        ({"measures": ["GRA5"]}, "measures"),
        ({"fusion": "linear"}, "fusion"),
        ({"fusoin": "max"}, "fusoin"),
        ({"statistics": {}}, "statistics"),
        ({"statistics": {"GRA1": vars(Statistics(math.nan, 1, 1, 1, 1, 1))}}, "GRA1.minimum"),
        ({"accuracy_map": [[0, 1], [1, 0]]}, "accuracy_map"),
        ({"policy": {"accept_from": 0.2, "retake_below": 0.7}}, "policy"),
        ({"policy": {"forced": {"coffee": "retake"}}}, "policy"),
    ],
)
def test_a_wrong_profile_says_what_is_wrong(tmp_path, change, words):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(default_profile().model_dump(mode="json") | change))
    with pytest.raises(FileError, match=words):
        load_profile(path)


@pytest.mark.parametrize(
    "content", [b"", b'{"format": "docin', b"[1]", b"\xff\xd8\xff", b"[" * 9999]
)
def test_other_files_are_not_profiles(tmp_path, content):
    (tmp_path / "other.json").write_bytes(content)
    with pytest.raises(FileError, match="not a profile"):
        load_profile(tmp_path / "other.json")
