from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.lettrines.zipf.pattern_index import INDEXED_CUTS, PatternIndex
from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, Patterns
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS, inverse_frequencies, peculiar, tfidf

bags = st.dictionaries(st.integers(0, 7), st.integers(1, 50))


def patterns(counts):
    return Patterns(
        np.array(sorted(counts), np.uint16),
        np.array([counts[n] for n in sorted(counts)], np.uint32),
    )


def index_of(*images, cuts=(0.2,)):
    holders = np.bincount([n for counts in images for n in counts], minlength=PATTERN_COUNT)
    return PatternIndex.build(
        map(patterns, images), inverse_frequencies(holders, len(images)), cuts
    )


def test_the_similarity_agrees_with_an_example_worked_by_hand():
    # Pattern 0 is in all four images, and weighs nothing. 1 and 2 are in two: their IDF is log 2.
    # The others are in one: log 4 = 2 log 2. Each image has 100 windows. In units of log 2 / 100:
    #   A weighs 1: 40, 2: 20, 3: 20, 4: 4, and keeps what is over 8: {1, 2, 3}
    #   B weighs 1: 30, 2: 5, 5: 50,        and keeps what is over 10: {1, 5}
    #   C weighs 6: 160, the collection's largest
    a = {0: 28, 1: 40, 2: 20, 3: 10, 4: 2}
    b = {0: 40, 1: 30, 2: 5, 5: 25}
    index = index_of(a, b, {0: 20, 6: 80}, {0: 100})
    terms = index.compare(patterns(a), 0.2)
    assert index.largest == pytest.approx(1.6 * log(2))
    assert terms.at(1) == pytest.approx((2 / 3, 1 / 3, 10 / 160))
    assert FORMULAS["product"].score(terms) == pytest.approx([1, 2 / 9 * 15 / 16, 0, 0])
    assert FORMULAS["printed"].score(terms) == pytest.approx([1, 1 - 7 / 9 / 16, 0, 0])


def test_a_pattern_that_no_indexed_image_holds_weighs_nothing():
    assert index_of({1: 5}, {2: 5}).compare(patterns({1: 5, 7: 500}), 0.2).at(0)[:2] == (1, 1)


def test_in_a_collection_of_one_nothing_is_peculiar():
    assert index_of({1: 5}).compare(patterns({1: 5}), 0.2).at(0) == (0, 0, 1)


@given(
    st.lists(bags, min_size=1, max_size=6), st.floats(0.05, 0.95), st.sampled_from(list(FORMULAS))
)
def test_scores_are_symmetric_lie_from_0_to_1_and_peak_at_oneself(images, cut, formula):
    index = index_of(*images, cuts=(cut,))
    scores = np.array(
        [FORMULAS[formula].score(index.compare(patterns(each), cut)) for each in images]
    )
    assert ((scores >= 0) & (scores <= 1)).all()
    assert scores == pytest.approx(scores.T, abs=1e-6)
    assert scores.diagonal() == pytest.approx(scores.max(axis=1))


@given(st.lists(bags, min_size=1, max_size=6), st.sampled_from(INDEXED_CUTS))
def test_one_index_gives_the_papers_terms_at_every_cut(images, cut):
    index = index_of(*images, cuts=INDEXED_CUTS)

    def kept(counts):
        weights = tfidf(patterns(counts), index.idf)
        return {sorted(counts)[n]: weights[n] for n in peculiar(weights, cut)}

    query, terms = kept(images[0]), index.compare(patterns(images[0]), cut)
    for row, image in enumerate(map(kept, images)):
        shorter, longer = sorted((len(query), len(image)))
        gaps = [abs(query[n] - image[n]) / index.largest for n in query.keys() & image.keys()]
        expected = shorter / (longer or 1), len(gaps) / (longer or 1), np.mean(gaps or [1])
        assert terms.at(row) == pytest.approx(expected, abs=1e-6)
