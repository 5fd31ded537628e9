from dataclasses import replace

import cv2
import numpy as np
import pytest

from docinspect.engine.captures.preparation.geometry import whole_photo
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.repeats.alignment import Warp, match
from docinspect.engine.captures.repeats.comparison import compare
from docinspect.engine.captures.repeats.signature import (
    Landmarks,
    ink_of,
    landmarks_of,
    sketch_distances,
    sketch_of,
)
from tests.forms import filled_form, letter


def ink(page):
    return ink_of(Pyramid(page), replace(whole_photo(page.shape[::-1]), type_size=28))


def bent(page, depth):
    """Shifted, a little smaller, and in waves of this many pixels."""
    y, x = np.indices(page.shape, np.float32)
    across, down = 1.05 * x - 30 + depth * np.sin(y / 130), 1.03 * y - 20 + depth * np.sin(x / 110)
    return cv2.remap(page, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def compared(first, second):
    inks = ink(first), ink(second)
    return compare(*inks, *match(*map(landmarks_of, inks)))


@pytest.mark.parametrize("depth", [0, 7])
def test_a_form_is_itself_but_not_another_filling(depth):
    form = filled_form(0, 1)
    assert compared(form, bent(form, depth)).is_one_page()
    other = compared(form, bent(filled_form(1, 1), depth))
    assert other.agreement > 0.9
    assert not other.is_one_page()


def test_only_a_shot_with_glare_may_lack_a_fields_words():
    comparison = compared(filled_form(None, 1), bent(filled_form(0, 1), 0))
    assert comparison.is_one_page((True, False))
    assert not comparison.is_one_page((False, True))


def test_a_sketch_finds_its_page_though_half_is_cut_off():
    sketches = [sketch_of(landmarks_of(ink(letter(number)))) for number in range(4)]
    half = Landmarks.from_bytes(landmarks_of(ink(bent(letter(2), 4)[:1200])).to_bytes())
    assert sketch_distances(sketch_of(half), b"".join(sketches)).argmin() == 2


def test_a_blank_page_shares_nothing():
    blank = landmarks_of(ink(np.full((3, 900), 200, np.uint8)))
    assert len(match(blank, landmarks_of(ink(letter(0))))[0]) == 0


def test_a_warp_ignores_a_false_pair_and_stands_points_on_one_line():
    here = np.column_stack([np.arange(0, 400, 20), np.full(20, 50)]).astype(np.float32)
    there = np.add(here, (5, -3), dtype=np.float32)
    there[7] += 80
    assert Warp(here, there)(here) == pytest.approx(
        np.add(here, (5, -3), dtype=np.float32), abs=0.1
    )
