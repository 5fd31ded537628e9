import numpy as np
import pytest

from docinspect.engine.io.images import to_grey
from docinspect.engine.lettrines.blocks.alignment import align
from docinspect.engine.lettrines.detection.photos import initials_in_photo
from docinspect.engine.lettrines.detection.quads import Quad
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.samples.books import close_up, sample_books


@pytest.mark.parametrize(("book", "tilt", "distance"), [(0, -20, 2.4), (1, 17, 1.7), (2, 6, 4)])
def test_a_tilted_close_up_is_squared_up_and_is_the_same_block(book, tilt, distance):
    page = sample_books()[book].pages[0]
    initial = page.initials[0]
    photo = close_up(page, initial, tilt, distance=distance)
    squared = initials_in_photo(photo)[0].cut_from(photo)
    found = align(to_grey(initial.box.cut_from(page.pixels)), to_grey(squared))
    assert found.same_block
    assert abs(np.degrees(np.arctan2(found.matrix[1, 0], found.matrix[0, 0]))) < 4


def test_a_page_offers_each_of_its_initials():
    page = sample_books()[0].pages[0]
    quads = sorted(initials_in_photo(page.pixels), key=lambda quad: quad.box.top)
    for quad, initial in zip(quads, page.initials, strict=True):
        assert quad.box.overlap(initial.box) > 0.85


def test_a_cut_initial_is_used_whole(sampled):
    assert not any(initials_in_photo(sample.pixels) for sample in sampled[::9])


def test_an_upright_quad_cuts_the_very_pixels_of_its_box():
    photo = np.random.default_rng(0).integers(256, size=(100, 200), dtype=np.uint8)
    cut = Quad.of(RelativeBox(0.1, 0.2, 0.5, 0.9)).cut_from(photo)
    assert np.array_equal(cut, photo[20:90, 20:100])
