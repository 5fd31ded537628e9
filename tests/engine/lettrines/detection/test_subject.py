import cv2
import numpy as np
import pytest

from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.samples.books import close_up, sample_books


def test_every_cut_initial_is_an_initial(sampled):
    assert {subject_of(sample.pixels) for sample in sampled} == {Subject.INITIAL}


def test_pages_spreads_blank_leaves_and_close_ups_are_searched():
    pages = sample_books()[1].pages
    pictures = [page.pixels for page in pages]
    pictures += [np.hstack(pictures[:2]), close_up(pages[0], pages[0].initials[0])]
    blank = pages[0].pixels.copy()
    blank[50:-50, 50:-50] = blank[5, 5]
    assert {subject_of(picture) for picture in [*pictures, blank]} == {Subject.PAGE}


def test_a_band_of_ornament_stays_whole_but_is_no_initial(sampled):
    foliage = sampled[24].pixels[30:110, 40:360]
    assert subject_of(np.tile(np.vstack([foliage, foliage[::-1]]), (1, 3, 1))) is Subject.GRAPHIC


def test_a_picture_of_nothing_printed_is_no_initial():
    rng = np.random.default_rng(0)
    clouds = sum(cv2.resize(rng.random((n, n, 3)), (400, 300)) / n for n in (4, 8, 16, 32, 64))
    assert subject_of((500 * clouds).astype(np.uint8)) is Subject.OTHER


@pytest.mark.parametrize("shape", [(1, 1), (1, 4000), (4000, 1)])
def test_a_picture_of_any_shape_is_answered(shape):
    assert subject_of(np.zeros(shape, np.uint8)) in Subject
