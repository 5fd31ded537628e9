import numpy as np
import pytest

from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.search.examples import read_example
from docinspect.engine.lettrines.search.rankings import search
from docinspect.samples.books import close_up, draw_page
from tests.drawn import COUNT, write_image


@pytest.fixture(scope="module")
def page():
    return draw_page("AB", style="crible")


def test_a_tilted_close_up_finds_its_block(collection, page, tmp_path):
    initial = page.initials[0]
    index(collection, [write_image(tmp_path / "cut.png", initial.box.cut_from(page.pixels))])
    photo = write_image(tmp_path / "photo.jpg", close_up(page, initial), "JPEG", quality=90)
    first = search(collection, photo, by="block")[0]
    assert (first.row, first.same_block) == (COUNT, True)


def test_a_page_offers_each_of_its_initials_and_takes_the_users_own_box(page, tmp_path):
    path = write_image(tmp_path / "page.jpg", page.pixels, "JPEG", quality=90)
    example = read_example(path)
    for initial in page.initials:
        assert max(initial.box.overlap(quad.box) for quad in example.choices) > 0.7
    assert example.quad == example.choices[0]
    assert "1 other initial" in example.remark
    box = RelativeBox(0.25, 0.25, 0.5, 0.5)
    corrected = read_example(path, quad=box)
    assert corrected.size == pytest.approx(box.cut_from(page.pixels).shape[1::-1], abs=1)
    assert corrected.choices == example.choices


def test_a_page_that_the_collection_holds_whole_finds_itself(collection, page, tmp_path):
    path = write_image(tmp_path / "page.jpg", page.pixels, "JPEG")
    index(collection, [path], whole_images=True)
    assert search(collection, path, by="look")[0].score == pytest.approx(1, abs=0.02)


def test_an_image_that_is_no_initial_has_no_letter_and_says_so(tmp_path):
    sky = np.linspace((90, 140, 230), (220, 230, 250), 300, dtype=np.uint8)[:, None].repeat(400, 1)
    example = read_example(write_image(tmp_path / "sky.png", sky))
    assert (example.is_initial, example.reading) == (False, None)
    assert example.remark
