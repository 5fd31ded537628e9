import tracemalloc

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from docinspect.engine.captures.focus import gaussian
from docinspect.engine.captures.focus.measures import MEASURES, measure
from tests.engine.captures.focus import oracle

Y, X = np.mgrid[:1001, :1002]


def printed_page(height, width):
    page = np.full((height, width), 220, np.uint8)
    for line in range(30, height, 37):
        cv2.putText(page, "Sharp or soft, who can say? " * 4, (5, line), 0, 0.9, 30, 2)
    noise = np.random.default_rng(0).normal(0, 2, page.shape)
    return (cv2.GaussianBlur(page, None, 1.0) + noise).clip(0, 255).astype(np.uint8)


def assert_as_defined(grey, threshold=0):
    expected = oracle.all_measures(grey, threshold)
    assert measure(grey, threshold=threshold) == pytest.approx(expected, rel=1e-5, abs=1e-3)


def test_a_page_of_several_tiles_measures_as_defined():
    assert_as_defined(printed_page(620, 880)[7:, :-3])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    arrays.arrays(np.uint8, arrays.array_shapes(min_dims=2, max_dims=2, max_side=24)),
    st.sampled_from([0, 10, 10.5]),
)
def test_any_small_image_measures_as_defined(grey, threshold):
    assert_as_defined(grey, threshold)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 1), (4, 1), (129, 769)])
def test_slivers_measure_as_defined(shape):
    assert_as_defined(np.random.default_rng(0).integers(0, 256, shape, np.uint8))


@pytest.mark.parametrize("level", [0, 128, 255])
def test_one_grey_has_no_focus(level):
    expected = dict.fromkeys(MEASURES, 0) | {"MIS5": 1}
    assert measure(np.full((40, 50), level, np.uint8)) == pytest.approx(expected, abs=1e-3)


def test_a_step_worked_by_hand():
    values = measure(np.array([[10, 10, 250, 250]] * 3, np.uint8))
    expected = {
        "GRA2": 240**2 / 3,
        "GRA3": 240,
        "GRA6": (4 * 240) ** 2 / 2,
        "LAP1": 240**2 / 2,
        "LAP2": 120,
        "STA3": 120,
        "STA5": 120**2 / 130,
        "STA7": 1,
        "STA8": 240,
        "MIS2": 240**2,
        "MIS4": (120 + 120) / 2,
        "MIS8": 80,
    }
    assert {code: values[code] for code in expected} == pytest.approx(expected)


def test_blur_lowers_every_measure_of_detail():
    page = printed_page(200, 300)
    sharp, soft = measure(page), measure(cv2.GaussianBlur(page, None, 3))
    assert {code for code in MEASURES if soft[code] >= sharp[code]} <= {"STA7"}


def test_the_quick_gaussian_energy_of_a_page_is_within_a_thousandth():
    page = printed_page(1001, 1002)
    assert gaussian.estimated_energy(page, 0) == pytest.approx(oracle.gaussian_energy(page), 1e-3)


@pytest.mark.parametrize(
    "ink",
    [
        pytest.param(Y % 2 == 0, id="lines too fine to halve"),
        pytest.param(Y % 16 == 1, id="ruled"),
        pytest.param(X % 9 < 4, id="bars"),
        pytest.param(np.cos((X + Y) * 0.9) + np.cos((X - Y) * 0.9) > X / 500 - 1, id="halftone"),
        pytest.param(X > 999, id="a dark edge on the border"),
        pytest.param((X == 500) & (Y == 500), id="one speck"),
    ],
)
def test_the_gaussian_energy_of_a_hard_scan_is_within_a_hundredth(ink):
    scan = np.where(ink, 0, 255).astype(np.uint8)
    assert measure(scan, ["GRA1"])["GRA1"] == pytest.approx(oracle.gaussian_energy(scan), 0.01)


def test_memory_does_not_grow_with_the_image():
    def peak(height):
        grey = np.zeros((height, 1000), np.uint8)
        tracemalloc.start()
        measure(grey)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(3600) < 1.1 * peak(1200)
