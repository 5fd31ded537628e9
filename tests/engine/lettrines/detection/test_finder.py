import cv2
import numpy as np
import pytest

from docinspect.engine.io.images import to_grey
from docinspect.engine.lettrines.detection.edges import tightened
from docinspect.engine.lettrines.detection.finder import Kind, find_initials
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.samples.books import DPI, draw_page, sample_books


@pytest.fixture(scope="module")
def page():
    return sample_books()[0].pages[0]


def overlaps(finds, boxes):
    return [find.box.overlap(box) for find, box in zip(finds, boxes, strict=True)]


@pytest.mark.parametrize("book", range(3))
def test_a_book_gives_its_initials_in_order_at_their_true_width(book):
    for page in sample_books()[book].pages:
        finds = find_initials(page.pixels)
        assert min(overlaps(finds, [each.box for each in page.initials]), default=1) > 0.95
        widths = [find.box.cut_from(page.pixels).shape[1] / DPI * 25.4 for find in finds]
        assert widths == pytest.approx([each.millimetres for each in page.initials], abs=0.4)
        assert all(find.kind is Kind.INITIAL and find.confidence <= 1 for find in finds)


def test_a_large_plain_capital_is_found_and_called_plain():
    page = draw_page("R", 3, "plain")
    (find,) = find_initials(page.pixels)
    assert find.kind is Kind.PLAIN
    assert find.box.overlap(page.initials[0].box) > 0.9


@pytest.mark.parametrize("scale", [0.5, 2.5])
def test_microfilm_of_any_resolution_gives_the_same_boxes(page, scale):
    grey = cv2.resize(to_grey(page.pixels), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    film = cv2.threshold(grey, 140, 255, cv2.THRESH_BINARY)[1]
    assert min(overlaps(find_initials(film), [each.box for each in page.initials])) > 0.9


def test_a_spread_is_read_down_the_left_page_and_then_the_right(page):
    finds = find_initials(np.hstack([page.pixels, page.pixels]))
    boxes = [
        box._replace(left=(box.left + half) / 2, right=(box.right + half) / 2)
        for half in (0, 1)
        for box in (each.box for each in page.initials)
    ]
    assert min(overlaps(finds, boxes)) > 0.9


def test_a_headpiece_is_cut_only_on_request(page):
    sheet = sample_books()[0].pages[1].pixels.copy()
    foliage = page.initials[0].box.cut_from(page.pixels)[8:50, 10:205]
    band = np.tile(np.vstack([foliage, foliage[::-1], foliage]), (1, 4, 1))
    sheet[140:330, 100:900] = sheet[5, 5]
    sheet[170:296, 110:890] = band
    assert find_initials(sheet) == []
    (find,) = find_initials(sheet, ornaments=True)
    assert find.kind is Kind.ORNAMENT
    assert find.box.overlap(RelativeBox(0.11, 170 / 1500, 0.89, 296 / 1500)) > 0.85


def test_a_stamp_is_never_cut():
    sheet = sample_books()[0].pages[1].pixels.copy()
    for radius in (85, 78, 52):
        cv2.circle(sheet, (500, 1405), radius, (110, 70, 130), 3, cv2.LINE_AA)
    for number, letter in enumerate("BIBLIOTHECA PUBLICA "):
        place = complex(493, 1412) + 65 * np.exp(2j * np.pi * number / 20)
        cv2.putText(sheet, letter, (int(place.real), int(place.imag)), 0, 0.7, (110, 70, 130), 2)
    assert find_initials(sheet, ornaments=True) == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 4000), (4000, 1), (900, 600)])
def test_a_blank_picture_of_any_shape_has_none(shape):
    assert find_initials(np.full(shape, 200, np.uint8), ornaments=True) == []


@pytest.mark.parametrize("error", [-0.012, 0.012])
def test_a_loose_or_short_box_is_brought_to_the_outer_rule_of_the_block(page, error):
    true = page.initials[0].box
    rough = RelativeBox(*np.add(true, error * np.array([-1, -2 / 3, 1, 2 / 3])))
    assert tightened(page.pixels, rough) == pytest.approx(true, abs=0.002)


def test_a_flourish_in_the_margin_is_cut_with_its_initial_but_a_long_rule_is_not():
    sheet = np.full((1000, 1000), 230, np.uint8)
    block = RelativeBox(0.4, 0.4, 0.5, 0.5)
    block.cut_from(sheet)[:] = 20
    ruled = cv2.line(sheet.copy(), (400, 450), (100, 450), 20, 3)
    assert tightened(ruled, block) == pytest.approx(block, abs=0.003)
    cv2.line(sheet, (405, 495), (340, 570), 20, 3)
    assert tightened(sheet, block) == pytest.approx((0.34, 0.4, 0.5, 0.57), abs=0.005)
