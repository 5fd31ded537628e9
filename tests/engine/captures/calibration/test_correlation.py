from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats

from docinspect.engine.captures.calibration.correlation import agreement


def test_figures_are_scipys():
    scores, truth = np.random.default_rng(0).integers(0, 9, (2, 3, 7)) / 8
    found = agreement(scores.ravel(), truth.ravel(), list("a" * 7 + "b" * 7 + "c" * 7))
    assert astuple(found) == pytest.approx(
        (
            np.median([stats.pearsonr(*pair)[0] for pair in zip(scores, truth, strict=True)]),
            np.median([stats.spearmanr(*pair)[0] for pair in zip(scores, truth, strict=True)]),
            stats.pearsonr(scores.ravel(), truth.ravel())[0],
            stats.spearmanr(scores.ravel(), truth.ravel())[0],
            np.abs(scores - truth).mean(),
        )
    )


def test_what_is_undefined_is_none():
    assert astuple(agreement([], [], [])) == (None,) * 5
    assert astuple(agreement([1, 2, 3], [1, 1, 1], list("aaa"))) == (None, None, None, None, 1)


def test_unknown_documents_and_pairs_of_shots_have_no_median():
    found = agreement([1, 2, 3, 4, 5], [2, 4, 6, 8, 10], ["", "", "", "a", "a"])
    assert (found.median_lcc, found.pooled_lcc) == (None, pytest.approx(1))


def test_a_score_that_is_flat_over_a_document_fails_on_it():
    found = agreement([1, 2, 3, 5, 5, 5], [1, 2, 3, 1, 2, 3], list("aaabbb"))
    assert found.median_lcc == pytest.approx(0.5)
