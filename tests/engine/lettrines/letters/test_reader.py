import numpy as np
import pytest

from docinspect.engine.lettrines.collection.analysis import analysed
from docinspect.engine.lettrines.letters.reader import LETTERS, canonical_letter, read_letter
from docinspect.samples.initials import draw_initial


def test_the_upright_samples_are_read(sampled):
    upright = sampled[:54]
    readings = [read_letter(sample.pixels) for sample in upright]
    assert [each.letter for each in readings] == [sample.letter for sample in upright]
    assert np.median([each.confidence for each in readings]) > 0.85


@pytest.mark.parametrize(("printed", "read"), [("J", "I"), ("U", "V")])
def test_j_is_read_as_i_and_u_as_v(printed, read):
    assert read_letter(draw_initial("black", printed, 1)).letter == read


@pytest.mark.parametrize(("typed", "letter"), [(" ú", "V"), ("j", "I"), ("É", "E"), ("", "")])
def test_a_label_is_spelt_as_the_reader_would(typed, letter):
    assert canonical_letter(typed) == letter


@pytest.mark.parametrize("shape", [(1, 1), (1, 4000), (200, 200)])
def test_noise_of_any_shape_gets_a_doubtful_letter(shape):
    reading = read_letter(np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8))
    assert reading.letter in LETTERS
    assert reading.confidence < 0.9


def test_indexing_stores_the_letter_that_a_query_would_get(sampled):
    pixels = sampled[3].pixels
    stored, reading = analysed(pixels, "means").results, read_letter(pixels)
    assert chr(stored["letter"]) == reading.letter == sampled[3].letter
    assert stored["letter_confidence"] == pytest.approx(reading.confidence)
