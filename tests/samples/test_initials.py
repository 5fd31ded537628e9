from collections import Counter

import numpy as np

from docinspect.engine.io.images import to_grey
from docinspect.samples.initials import SAMPLE_STYLES, draw_initial


def test_a_seed_always_draws_the_same_initial_and_another_seed_does_not():
    first = draw_initial("crible", "Q", 3)
    assert np.array_equal(first, draw_initial("crible", "Q", 3))
    assert not np.array_equal(first, draw_initial("crible", "Q", 4))


def test_a_black_ground_takes_more_ink_than_a_white_one_and_a_plain_letter_least():
    black, white, plain = (
        (to_grey(draw_initial(style, "I", 0)) < 128).mean() for style in ("black", "white", "plain")
    )
    assert black > white > plain > 0


def test_the_samples_have_distinct_names_and_every_style(sampled):
    assert len({sample.stem for sample in sampled}) == len(sampled) == 60
    assert {sample.style for sample in sampled} == set(SAMPLE_STYLES)


def test_six_blocks_are_reprinted_in_other_books(sampled):
    books = Counter(block for block, _ in {(sample.block, sample.book) for sample in sampled})
    assert Counter(books.values()) == {1: 48, 2: 6}
