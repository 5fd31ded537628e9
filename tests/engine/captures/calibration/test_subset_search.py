from itertools import combinations

import numpy as np
import pytest

from docinspect.engine.captures.calibration import subset_search
from docinspect.engine.captures.calibration.subset_search import PAIRINGS, Pairing, search
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.workers import Cancelled, Job

DOCUMENTS = [range(7), range(7, 12), range(12, 20), range(20, 26)]
FOLDS = [[*range(12), 26], [*range(12, 26), 27]]
FUSE = {
    "max": np.max,
    "min": np.min,
    "sum": np.sum,
    "product": np.prod,
    "mean": np.mean,
    "median": np.median,
}


def made_up(count):
    random = np.random.default_rng(1)
    truth = random.random(28)
    codes = list(MEASURES)[:count]
    return {code: np.exp(truth + random.normal(0, 0.6, 28)) for code in codes}, truth


def normalised(x, normalisation):
    z = (x - x.mean()) / x.std()
    return {
        "min-max": (x - x.min()) / np.ptp(x),
        "z-score": z,
        "tanh": (np.tanh(0.01 * z) + 1) / 2,
        "mad": (x - np.median(x)) / np.median(abs(x - np.median(x))),
    }[normalisation]


def pearson(rows, truth):
    rows, truth = rows - rows.mean(axis=1, keepdims=True), truth - truth.mean()
    return rows @ truth / np.linalg.norm(rows, axis=1) / np.linalg.norm(truth)


@pytest.mark.parametrize("pairing", PAIRINGS, ids="-".join)
def test_the_search_finds_what_brute_force_finds(pairing, monkeypatch):
    monkeypatch.setattr(subset_search, "_BLOCK", 28 * 40)
    monkeypatch.setattr(subset_search, "_TASK", 28 * 100)
    values, truth = made_up(10)
    scores = {code: normalised(x, pairing.normalisation) for code, x in values.items()}
    every = [subset for size in range(1, 11) for subset in combinations(values, size)]
    fused = np.array([FUSE[pairing.fusion]([scores[c] for c in each], axis=0) for each in every])
    criteria = [
        np.median([pearson(fused[:, shots], truth[shots]) for shots in DOCUMENTS], axis=0),
        pearson(fused, truth),
        *(pearson(fused[:, others], truth[others]) for others in reversed(FOLDS)),
    ]

    found = search(values, truth, DOCUMENTS, FOLDS, largest=10, pairings=[pairing])[pairing]

    bests = found.by_document, found.pooled, *found.without_fold
    for best, figures in zip(bests, criteria, strict=True):
        winners = [every[n] for n in np.flatnonzero(figures > figures.max() - 1e-9)]
        assert best.lcc == pytest.approx(figures.max(), abs=1e-8)
        assert best.measures in winners
        assert len(best.measures) == min(map(len, winners))


def test_a_planted_subset_is_found_among_all_24_measures():
    values, _ = made_up(24)
    planted = "GRA2", "WAV2", "MIS9"
    truth = np.min([normalised(values[code], "z-score") for code in planted], axis=0)
    pairing = Pairing("z-score", "min")
    found = search(values, truth, pairings=[pairing])[pairing]
    assert (found.pooled.measures, found.pooled.lcc) == (planted, pytest.approx(1))
    assert (found.by_document, found.without_fold) == (None, ())
    assert len(search(values, truth, largest=2)[pairing].pooled.measures) == 2


def test_flat_measures_correlate_with_nothing():
    _, truth = made_up(0)
    found = search({"GRA1": np.full(28, 0.1), "STA8": np.zeros(28)}, truth, DOCUMENTS)
    assert {(each.by_document.lcc, each.pooled.lcc) for each in found.values()} == {(0, 0)}


def test_the_search_reports_progress_and_can_be_cancelled():
    reports = []
    search(*made_up(5), job=Job(reports.append))
    assert reports[-1].done == reports[-1].total > 1

    job = Job(lambda progress: job.cancel())
    with pytest.raises(Cancelled):
        search(*made_up(5), job=job)
