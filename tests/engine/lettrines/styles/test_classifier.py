import numpy as np
import pytest

from docinspect.engine.lettrines.features.descriptors import unit
from docinspect.engine.lettrines.styles.classifier import learn_styles

NAMES = np.array(["vines", "putti", "knots"] * 400)


def clusters(spread, seed):
    """A vector a row, scattered about one centre for each name."""
    rng = np.random.default_rng(seed)
    centres = np.tile(rng.normal(size=(3, 32)), (400, 1))
    return unit(centres + spread * rng.normal(size=centres.shape)).astype(np.float16)


def learn(style, look, examples=30):
    suggested, confidences = learn_styles(style, look, range(examples), NAMES[:examples].tolist())
    return np.mean((suggested == NAMES)[examples:]), confidences[examples:].mean()


@pytest.mark.parametrize("spreads", [(1, 100), (100, 1)], ids=["by ground", "by alphabet"])
def test_ten_examples_a_class_teach_whichever_descriptor_tells_them_apart(spreads):
    right, confidence = learn(clusters(spreads[0], 1), clusters(spreads[1], 2))
    assert right > 0.95
    assert confidence > 0.85


def test_classes_that_nothing_tells_apart_get_little_confidence():
    trials = [learn(clusters(100, seed), clusters(100, seed + 50))[1] for seed in range(10)]
    assert np.mean(trials) < 0.5


def test_confidence_is_about_the_share_of_right_suggestions():
    trials = [learn(clusters(3.5, seed), clusters(3.5, seed + 50)) for seed in range(10)]
    right, confidence = np.mean(trials, axis=0)
    assert 0.5 < right < 0.9
    assert confidence == pytest.approx(right, abs=0.08)


def test_one_example_a_class_gives_suggestions_without_certainty():
    right, confidence = learn(clusters(0.5, 1), clusters(0.5, 2), examples=3)
    assert right > 0.9
    assert confidence < 0.7


def test_a_rare_class_is_still_learnt_among_thousands_of_labels():
    style, look = (np.tile(clusters(0.5, seed), (3, 1)) for seed in (1, 2))
    names = np.tile(NAMES, 3)
    rows = np.flatnonzero((names != "knots") | (np.arange(len(names)) < 30))
    suggested, _ = learn_styles(style, look, rows, names[rows].tolist())
    assert np.mean(suggested == names) > 0.95


@pytest.mark.parametrize("names", [[], ["vines", "vines"]])
def test_fewer_than_two_classes_suggest_nothing(names):
    suggested, confidences = learn_styles(clusters(1, 1), clusters(1, 2), range(len(names)), names)
    assert set(suggested) == {""}
    assert not confidences.any()
