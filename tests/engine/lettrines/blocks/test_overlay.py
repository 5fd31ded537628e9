import cv2
import numpy as np
import pytest

from docinspect.engine.lettrines.blocks.overlay import align_all, compare


def test_a_spot_on_one_impression_is_found_on_a_turned_and_smaller_one(sampled):
    first = sampled[24].pixels
    turned = np.ascontiguousarray(np.rot90(cv2.resize(first, None, fx=0.7, fy=0.7)))
    ours, theirs = align_all([first, turned])
    assert theirs.same_block
    assert theirs.scale == pytest.approx(1 / 0.7, rel=0.02)
    assert theirs.from_canvas(*ours.to_canvas(0.2, 0.4)) == pytest.approx((0.4, 0.8), abs=0.01)


def test_the_overlay_shows_in_red_what_the_second_impression_has_lost(sampled):
    whole = sampled[36].pixels
    cracked = whole.copy()
    cracked[:, 60:70] = whole[0, 0]
    red = (compare(whole, cracked).overlay.astype(int) @ [1, -1, 0]) > 200
    assert red[:, 58:72].sum() > 0.9 * red.sum() > 500


def test_a_negative_is_compared_as_a_positive(sampled):
    found = compare(sampled[24].pixels, 255 - sampled[24].pixels)
    assert found.same_block
    assert np.abs(found.second.astype(int) - found.first).mean() < 10
