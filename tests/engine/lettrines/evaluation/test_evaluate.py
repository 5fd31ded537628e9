import numpy as np
import pytest

from docinspect.engine.errors import DocinspectError
from docinspect.engine.lettrines.collection.edits import apply
from docinspect.engine.lettrines.evaluation.evaluate import CUTS, evaluate, learn_cut
from docinspect.engine.lettrines.evaluation.knn import recognition_rates, vote
from docinspect.engine.lettrines.evaluation.metrics import retrieval
from docinspect.engine.lettrines.exchange.label_tables import labels_from_subfolders
from tests.drawn import STYLES


def test_one_near_neighbour_outvotes_two_far_ones():
    scores, classes = np.array([[0.9, 0.3, 0.3], [0.5, 0.3, 0.3]]), np.array([0, 1, 1])
    assert vote(scores, classes, k=3).tolist() == [0, 1]


def test_known_images_are_not_among_those_to_recognise():
    classes = np.repeat([0, 1], 30)
    assert recognition_rates(np.equal.outer(classes, classes) * 1.0, classes).min() == 1
    assert recognition_rates(np.eye(60), classes)[-1] == pytest.approx([0.5] * 3, abs=0.05)


def test_average_precision_follows_its_definition_and_passes_over_ones_own_book():
    scores = np.tile([9.0, 8, 7, 6, 5], (5, 1))
    first_alone = np.arange(5) == 0
    found = retrieval(scores, [*"aaaba"], ["x", "x", "y", "y", "y"], first_alone)
    assert found.average_precision == pytest.approx((1 / 1 + 2 / 3) / 2)


def test_drawn_styles_are_recognised_and_t_is_the_best_of_those_tried(collection):
    apply(
        collection, labels_from_subfolders(collection.catalogue, "style", collection.catalogue.rows)
    )
    found = evaluate(collection)
    assert found.styles == dict.fromkeys(STYLES, 4)
    assert np.trace(found.rankings["style"].confusion) >= 9
    best, rates = learn_cut(collection)
    assert list(rates) == list(CUTS)
    assert rates[best] == max(rates.values()) > 1 / 3


def test_evaluating_without_labels_says_what_to_do(collection):
    with pytest.raises(DocinspectError, match="Label at least"):
        evaluate(collection)
