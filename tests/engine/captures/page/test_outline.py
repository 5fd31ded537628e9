import dataclasses
import json
from itertools import permutations

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from docinspect.engine.captures.page.outline import find_outline, outline_at, whole_frame
from docinspect.engine.io.images import shrink, to_grey
from docinspect.samples.camera import Shot, corners_in_view, lay, photograph
from docinspect.samples.photos import printed_page, wooden_desk

FRAME = (750, 1000)
PAGE = shrink(printed_page(), 700)
RECEIPT = np.pad(shrink(printed_page(1, type_size=50), 700)[:, 40:230], 15, constant_values=246)
WOOD = to_grey(wooden_desk(FRAME))


def staged(page=PAGE, desk=WOOD, **pose):
    corners = corners_in_view(page.shape[::-1], FRAME, **pose)
    return photograph(lay(page, desk, corners), Shot(), np.random.default_rng(0)), corners


def error(outline, corners):
    return np.linalg.norm(np.subtract(outline.corners, corners), axis=1).max()


def cluttered_desk():
    desk = WOOD.copy()
    cv2.circle(desk, (660, 130), 110, 235, cv2.FILLED)
    cv2.rectangle(desk, (0, 780, 330, 220), 25, cv2.FILLED)
    return cv2.line(desk, (0, 300), (750, 620), 15, 7)


@pytest.mark.parametrize("page", [PAGE, RECEIPT], ids=["letter", "receipt"])
@pytest.mark.parametrize(
    "desk", [WOOD, np.full_like(WOOD, 232), cluttered_desk()], ids=["wood", "white", "cluttered"]
)
@pytest.mark.parametrize(
    "pose", [{"fill": 0.85}, {"fill": 0.6, "turn": 25}, {"fill": 0.7, "tilt": (-25, 10)}], ids=str
)
def test_corners_are_found_to_a_hundredth_of_the_frame(page, desk, pose):
    photo, corners = staged(page, desk, **pose)
    outline = find_outline(photo)
    assert outline.found
    assert outline.cut_sides == ()
    assert error(outline, corners) < 10


def test_a_thumb_over_the_edge_does_not_move_it():
    photo, corners = staged(fill=0.75, turn=4)
    thumb = cv2.line(photo.copy(), (0, 620), (170, 540), 120, 80)
    assert error(find_outline(thumb), corners) < 10


def test_a_reduced_copy_gives_the_same_outline():
    photo, corners = staged(turn=5, fill=0.7)
    assert error(find_outline(shrink(photo, 500)), corners / 2) < 5


@pytest.mark.parametrize(
    ("centre", "side"),
    [((0.5, 0.2), "top"), ((0.8, 0.5), "right"), ((0.5, 0.8), "bottom"), ((0.2, 0.5), "left")],
)
def test_the_side_that_cuts_the_page_is_named(centre, side):
    photo, _ = staged(fill=0.8, turn=2, centre=centre)
    assert find_outline(photo).cut_sides == (side,)


def test_a_corner_beyond_the_frame_is_placed_where_the_sides_meet():
    photo, corners = staged(fill=0.7, turn=25, centre=(0.7, 0.5))
    assert corners[:, 0].max() > FRAME[0] + 20
    assert error(find_outline(photo), corners) < 15


def scan_holding(figure):
    scan = PAGE.copy()
    scan[150:560] = scan[0, 0]
    scan[165:545, 60:440] = cv2.resize(figure, (380, 380), interpolation=cv2.INTER_AREA)
    return scan


def table():
    cells = PAGE[150:530, 60:440].copy()
    cells[::38] = cells[:, ::95] = 0
    return np.pad(cells, 3)


SCANS = {
    "text": PAGE,
    "three lines": shrink(printed_page(lines=3), 700),
    "close-up": PAGE[200:400, 100:400],
    "table": scan_holding(table()),
    "picture": scan_holding(cluttered_desk()),
    "picture of a page": scan_holding(staged(fill=0.7)[0]),
    "grey panel": scan_holding(PAGE[100:500] // 4 * 3),
    "dark screenshot": 255 - PAGE,
    "dialogue on a dark screenshot": 255 - scan_holding(255 - PAGE[100:500]),
}


@pytest.mark.parametrize("name", SCANS)
@pytest.mark.parametrize("turns", [0, 1])
def test_a_page_that_fills_the_frame_is_kept_whole(name, turns):
    scan = np.rot90(SCANS[name], turns)
    assert find_outline(scan) == whole_frame(scan.shape[::-1])


def test_an_empty_desk_gives_the_whole_frame():
    assert find_outline(WOOD) == whole_frame(FRAME)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 1), (40, 5000), (300, 400)])
@pytest.mark.parametrize("level", [0, 128, 255])
def test_an_image_of_one_grey_gives_the_whole_frame(shape, level):
    assert find_outline(np.full(shape, level, np.uint8)) == whole_frame(shape[::-1])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(arrays(np.uint8, (6, 5)), st.sampled_from([cv2.INTER_NEAREST, cv2.INTER_CUBIC]))
def test_any_picture_gets_a_convex_outline_of_plain_numbers(blocks, interpolation):
    outline = find_outline(cv2.resize(blocks, (200, 240), interpolation=interpolation))
    json.dumps(dataclasses.asdict(outline), allow_nan=False)
    corners = np.array(outline.corners, np.float32)
    assert cv2.isContourConvex(corners)
    assert cv2.contourArea(corners, oriented=True) > 0


def test_dragged_corners_may_come_in_any_order():
    corners = ((10, 20), (90, 10), (95, 180), (5, 170))
    assert {outline_at(order, (100, 200)).corners for order in permutations(corners)} == {corners}


@pytest.mark.parametrize("corners", [[(5, 5)] * 4, [(0, 0), (10, 10), (20, 20), (90, 90)]])
def test_corners_that_enclose_nothing_give_the_whole_frame(corners):
    assert outline_at(corners, (100, 200)) == whole_frame((100, 200))
