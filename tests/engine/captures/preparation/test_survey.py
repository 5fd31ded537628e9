import dataclasses
import json

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from docinspect.engine.captures.assessment.assess import assess
from docinspect.engine.captures.page.outline import outline_at, whole_frame
from docinspect.engine.captures.preparation.geometry import even_grid
from docinspect.engine.captures.preparation.perspective import project
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.render import Look, prepare_page
from docinspect.engine.captures.preparation.survey import find_geometry
from docinspect.engine.io.images import shrink, to_grey
from docinspect.samples.camera import corners_in_view, lay, perspective
from docinspect.samples.photos import printed_page

from .drawing import FRAME, PAGE, desk, geometry_of, in_colour, on_desk, shot

SIZE = PAGE.shape[::-1]
TEXT = even_grid((70, 150), (620, 900), (12, 8))
"""Points of the printed page, along eight of its lines."""
EM = 19


def in_photo(points, corners):
    return project(perspective(SIZE, corners), points)


def waviness(geometry, points):
    """How far each row of points is from level on the prepared page, in printed ems."""
    places = geometry.to_page(points)
    enlargement = np.ptp(places[..., 0]) / np.ptp(TEXT[..., 0])
    return np.ptp(places[..., 1], axis=1).mean() / enlargement / EM


def is_kept(geometry, points):
    return np.allclose(geometry.to_photo(geometry.to_page(points)), points, atol=2)


BENDS = {
    "flat": lambda x, y: 0 * x,
    "curled": lambda x, y: 22 * np.sin(x / 130),
    "folded": lambda x, y: 0.16 * np.abs(x - 350) - 25,
    "gutter": lambda x, y: 45 * np.exp(-x / 130) * (y - 500) / 500,
}


@pytest.mark.parametrize("bend", BENDS)
@pytest.mark.parametrize("fill", [0.85, 1.25], ids=["on a desk", "with no edge in view"])
def test_lines_come_out_level(bend, fill):
    y, x = np.indices(PAGE.shape, np.float32)
    bent = cv2.remap(PAGE, x, y - BENDS[bend](x, y), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    scene, corners = on_desk(bent, fill=fill, tilt=(-12, 6))
    inner = TEXT[1:-1, 1:-1] if fill > 1 else TEXT
    points = in_photo(inner + [0, 1] * BENDS[bend](*inner.T).T[..., None], corners)
    assert np.ptp(points[..., 1], axis=1).mean() > EM
    assert waviness(geometry_of(shot(scene)), points) < 0.4


def test_a_square_page_that_nearly_fills_the_frame_loses_its_desk():
    scene, corners = on_desk(fill=0.9, turn=1)
    nodes = geometry_of(shot(scene)).nodes
    assert np.abs(nodes[[0, 0, -1, -1], [0, -1, -1, 0]] - corners).max() < 15


def test_a_tilted_page_gets_its_true_proportions_and_loses_its_desk():
    scene, corners = on_desk(tilt=(-22, 8), turn=-12, fill=0.8)
    geometry = geometry_of(shot(scene))
    assert geometry.size[0] / geometry.size[1] == pytest.approx(210 / 297, rel=0.06)
    assert np.abs(geometry.nodes[[0, 0, -1, -1], [0, -1, -1, 0]] - corners).max() < 25


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_photo_is_set_upright_and_mirrored_back(quarters, mirrored):
    photo = shot(on_desk()[0])
    photo = np.ascontiguousarray(np.rot90(photo[:, ::-1] if mirrored else photo, quarters))
    geometry = geometry_of(photo)
    assert (geometry.turn, geometry.mirrored) == (90 * quarters, mirrored)
    page = prepare_page(photo, geometry, Look.GREY, longest=200)
    height, width = page.shape
    headline = page[height // 16 : height // 9]
    assert headline[:, : width // 3].mean() < headline[:, -width // 3 :].mean() - 10


@pytest.mark.parametrize("quarters", [0, 1])
@pytest.mark.parametrize("lines", [None, 4])
def test_a_straight_scan_is_left_as_it_is(quarters, lines):
    scan = printed_page(lines=lines, type_size=36)
    turned = np.ascontiguousarray(np.rot90(scan, quarters))
    geometry = geometry_of(turned)
    assert np.array_equal(prepare_page(turned, geometry, Look.PHOTO), scan)
    assert geometry.dpi(200) == 200


def test_the_back_of_a_page_is_not_mirrored_for_what_shows_through_it():
    back = cv2.GaussianBlur(cv2.convertScaleAbs(PAGE[:, ::-1], alpha=0.1, beta=215), (0, 0), 1.2)
    result = assess(back)
    assert result.accuracy is None
    assert np.array_equal(prepare_page(back, result.reading.geometry, Look.PHOTO), back)


def test_a_skewed_scan_is_levelled():
    turn = cv2.getRotationMatrix2D((350, 495), 1.3, 1)
    scan = cv2.warpAffine(PAGE, turn, SIZE, borderValue=246)
    assert waviness(geometry_of(scan), TEXT @ turn[:, :2].T + turn[:, 2]) < 0.2


def test_small_type_is_enlarged_and_the_paper_keeps_its_size():
    scan = shrink(printed_page(), 990)
    geometry = geometry_of(scan)
    assert 22 < 15 * geometry.scale < 40
    assert geometry.size[1] / geometry.dpi(90) == pytest.approx(11, rel=0.002)


def test_a_second_sheet_is_kept_and_reported():
    frame = 1600, 1100
    scene, corners = desk(frame), []
    for fill, turn, x in ((0.85, 3, 0.29), (0.6, -5, 0.77)):
        corners.append(corners_in_view(SIZE, frame, fill=fill, turn=turn, centre=(x, 0.5)))
        scene = lay(in_colour(PAGE), scene, corners[-1])
    geometry = geometry_of(shot(scene))
    assert all(is_kept(geometry, in_photo(TEXT, each)) for each in corners)
    assert geometry.other_text


@pytest.mark.parametrize("has_gutter", [True, False])
def test_a_column_that_the_frame_cuts_is_dropped_only_beyond_a_gutter(has_gutter):
    spread = np.hstack([PAGE, PAGE])
    if has_gutter:
        spread[:, 690:710] = 130
    corners = np.float32([(-540, 120), (860, 80), (885, 1070), (-515, 1110)])
    geometry = geometry_of(shot(lay(in_colour(spread), desk(), corners)))
    to_photo = perspective(spread.shape[::-1], corners)
    assert is_kept(geometry, project(to_photo, np.add(TEXT, (700, 0))))
    assert is_kept(geometry, project(to_photo, [(590, 500)])) != has_gutter


def test_a_note_at_the_edge_of_a_scan_is_kept_beyond_a_dark_fold():
    scan = PAGE.copy()
    scan[:, 36:48] = 110
    scan[300:700, 2:28] = np.rot90(PAGE[138:164, 65:465])
    assert is_kept(geometry_of(scan), np.array([(8.0, 320), (8, 680)]))


def test_an_outline_that_misses_half_the_page_loses_no_text():
    scene, corners = on_desk()
    upper_half = in_photo(np.multiply([(0, 0), (1, 0), (1, 0.5), (0, 0.5)], SIZE), corners)
    geometry = find_geometry(Pyramid(to_grey(shot(scene))), outline_at(upper_half, FRAME))
    assert is_kept(geometry, in_photo(TEXT, corners))
    assert geometry.other_text is None


def test_corners_set_by_hand_are_the_edge_of_the_page():
    scene, corners = on_desk()
    upper_half = in_photo(np.multiply([(0, 0), (1, 0), (1, 0.5), (0, 0.5)], SIZE), corners)
    outline = outline_at(upper_half, FRAME)
    geometry = find_geometry(Pyramid(to_grey(shot(scene))), outline, is_set_by_hand=True)
    assert np.abs(geometry.nodes[[0, 0, -1, -1], [0, -1, -1, 0]] - upper_half).max() < 10


@settings(deadline=None, derandomize=True, max_examples=40)
@given(arrays(float, (4, 2), elements=st.floats(-300, 700) | st.floats()))
def test_any_dragged_corners_give_a_page_of_bounded_size(corners):
    photo = PAGE[100:500, :300].copy()
    geometry = find_geometry(Pyramid(photo), outline_at(corners, (300, 400)), is_set_by_hand=True)
    assert 0 < np.prod(geometry.size) < 100 * photo.size
    assert prepare_page(photo, geometry, longest=200).size


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (40, 3000), (300, 400)])
@pytest.mark.parametrize("content", ["black", "noise", "text"])
def test_any_picture_gives_a_page_and_a_geometry_of_plain_values(shape, content):
    photo = {
        "black": np.zeros(shape, np.uint8),
        "noise": np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8),
        "text": np.tile(PAGE[135:900, 60:640], (4, 6))[: shape[0], : shape[1]].copy(),
    }[content]
    geometry = find_geometry(Pyramid(photo), whole_frame(shape[::-1]))
    json.dumps(dataclasses.asdict(geometry), allow_nan=False)
    for look in Look:
        assert prepare_page(in_colour(photo), geometry, look).shape[:2] == geometry.size[::-1]
