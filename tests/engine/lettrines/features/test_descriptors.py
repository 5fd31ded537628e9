from dataclasses import astuple

import cv2
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from docinspect.engine.lettrines.evaluation.metrics import retrieval
from docinspect.engine.lettrines.features.descriptors import STYLES, describe
from docinspect.engine.lettrines.features.preprocess import frame, ink_box, reduce, stretch

sides = st.integers(1, 700)


def scores(descriptors, name):
    vectors = np.array([getattr(each, name) for each in descriptors])
    return vectors @ vectors.T


@settings(max_examples=12)
@given(sides, sides, st.integers(0, 255), st.integers(1, 256))
@example(1, 1, 0, 1)
@example(1, 5000, 0, 256)
@example(5000, 1, 255, 1)
def test_any_picture_gets_unit_vectors_and_chances_that_add_up(height, width, base, tones):
    noise = np.random.default_rng(0).integers(tones, size=(height, width))
    found = describe(reduce(((base + noise) % 256).astype(np.uint8)))
    assert all(vector.dtype == np.float32 and len(vector) <= 256 for vector in astuple(found))
    for vector in (found.style, found.look, found.block):
        assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-4)
    assert found.probabilities.shape == (len(STYLES),)
    assert found.probabilities.sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("shape", "reduced"),
    [((900, 900), (256, 256)), ((300, 1200, 3), (128, 512, 3)), ((40, 90), (40, 90))],
)
def test_a_thumbnail_goes_by_area_and_is_never_enlarged(shape, reduced):
    assert reduce(np.zeros(shape, np.uint8)).shape == reduced


def test_margins_are_trimmed_in_spite_of_a_speck():
    sheet = np.full((200, 300), 190, np.uint8)
    sheet[40:140, 70:250] = 80
    sheet[5, 5] = 0
    assert ink_box(sheet) == (slice(40, 140), slice(70, 250))


def test_faded_ink_on_dark_paper_becomes_black_on_white():
    assert stretch(np.array([[90, 150]], np.uint8)).tolist() == [[0, 255]]


def test_the_grain_of_blank_paper_is_not_taken_for_ink():
    paper = np.random.default_rng(0).integers(200, 206, (256, 256), np.uint8)
    assert frame(paper).min() > 180


def test_a_descriptor_does_not_depend_on_what_was_described_before(sampled_thumbnails):
    before = describe(sampled_thumbnails[0])
    describe(sampled_thumbnails[1][:60])
    assert np.array_equal(describe(sampled_thumbnails[0]).look, before.look)


def test_the_samples_get_their_own_styles_suggested(sampled, sampled_descriptors):
    suggested = [STYLES[each.probabilities.argmax()] for each in sampled_descriptors]
    assert np.mean(np.equal(suggested, [sample.style for sample in sampled])) >= 0.85


def test_style_finds_the_same_ground_in_other_books(sampled, sampled_descriptors):
    styles, books = zip(*((sample.style, sample.book) for sample in sampled), strict=True)
    assert retrieval(scores(sampled_descriptors, "style"), styles, books).average_precision > 0.8


def test_look_finds_the_rest_of_an_alphabet(sampled, sampled_descriptors):
    alphabets = [sample.block.split("-")[0] for sample in sampled]
    assert retrieval(scores(sampled_descriptors, "look"), alphabets).average_precision > 0.8


@pytest.mark.parametrize("row", range(0, 54, 9))
def test_look_finds_the_original_of_a_small_dim_askew_copy(
    sampled_thumbnails, sampled_descriptors, row
):
    original = sampled_thumbnails[row]
    askew = cv2.getRotationMatrix2D((128, 128), 3, 0.78)
    copy = cv2.warpAffine(original, askew, (256, 256), borderValue=int(original[0, 0]))
    look = describe(40 + copy // 2).look
    assert np.argmax([each.look @ look for each in sampled_descriptors]) == row
