from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from docinspect.engine.lettrines.zipf.fit import fit_zipf
from docinspect.engine.lettrines.zipf.patterns import count_patterns, glyph, occurrences, quantise
from tests.drawn import noise

greys = arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=7))


def within_class_variance(values, classes):
    return sum(
        values[classes == each].var() * (classes == each).sum() for each in np.unique(classes)
    )


@given(greys)
def test_every_window_inside_the_image_is_counted_once(grey):
    levels, (height, width) = quantise(grey), grey.shape
    windows = Counter(
        levels[y : y + 3, x : x + 3].astype(int).tobytes()
        for y in range(height - 2)
        for x in range(width - 2)
    )
    patterns = count_patterns(grey)
    assert {
        glyph(int(each)).tobytes(): n for each, n in zip(patterns.ids, patterns.counts, strict=True)
    } == windows


@given(arrays(np.uint8, (3, 4)))
def test_three_means_leaves_the_least_variance_of_any_two_thresholds(grey):
    tried = [
        within_class_variance(grey, np.digitize(grey, pair))
        for pair in combinations(np.unique(grey), 2)
    ]
    assert within_class_variance(grey, quantise(grey)) == pytest.approx(
        min(tried, default=0), abs=1e-6
    )


def test_tinted_paper_is_white_and_two_tones_are_black_and_white():
    assert quantise(np.uint8([[20, 80, 150]])).tolist() == [[0, 1, 2]]
    assert quantise(np.uint8([[100, 120]])).tolist() == [[0, 2]]
    assert quantise(np.uint8([[85, 86, 170, 171]]), "thirds").tolist() == [[0, 1, 1, 2]]


def test_a_pattern_lights_up_its_own_window():
    grey = noise(shape=(12, 9))
    pattern = int((quantise(grey)[4:7, 2:5].ravel() * 3 ** np.arange(9)).sum())
    assert np.argwhere(occurrences(grey, pattern)).tolist() == [
        [y, x] for y in (4, 5, 6) for x in (2, 3, 4)
    ]


def test_a_pure_power_law_gives_back_its_exponent_and_constant():
    law = fit_zipf(5000 * np.arange(1, 200) ** -1.3).whole
    assert (law.exponent, law.constant) == pytest.approx((-1.3, 5000))


@given(st.lists(st.integers(1, 10_000), min_size=6, max_size=14))
def test_the_two_breakpoints_leave_the_least_squared_error(counts):
    n, fit = len(counts), fit_zipf(np.array(counts))
    x, y = np.log(np.arange(1, n + 1)), np.log(sorted(counts, reverse=True))

    def error(first, second):
        parts = zip(np.split(x, [first, second]), np.split(y, [first, second]), strict=True)
        return sum(((np.polyval(np.polyfit(a, b, 1), a) - b) ** 2).sum() for a, b in parts)

    least = min(error(i, j) for i in range(2, n - 3) for j in range(i + 2, n - 1))
    assert error(fit.segments[0].last_rank, fit.segments[1].last_rank) == pytest.approx(
        least, abs=1e-7
    )
