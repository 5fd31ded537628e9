from dataclasses import replace

import numpy as np
import pytest

from docinspect.samples.camera import Patch, Shot, corners_in_view, lay, photograph

IDEAL = Shot(exposure=1, falloff=0, softness=0, noise=0, sharpening=0, quality=None)


def taken(scene, seed=0, **settings):
    return photograph(scene, replace(IDEAL, **settings), np.random.default_rng(seed))


def point_of_light():
    scene = np.zeros((61, 61), np.uint8)
    scene[30, 30] = 255
    return scene


def test_an_ideal_camera_changes_nothing():
    scene = np.arange(256, dtype=np.uint8).reshape(16, 16)
    assert np.array_equal(taken(scene), scene)


def test_defocus_spreads_a_point_over_a_disc_and_keeps_its_light():
    photo = taken(point_of_light(), defocus=8)
    assert (photo > photo.max() * 0.7).sum() == pytest.approx(np.pi * 8**2, rel=0.1)
    assert ((photo / 255) ** 2.2).sum() == pytest.approx(1, abs=0.05)


def test_shake_draws_a_point_out_along_its_direction():
    rows, columns = np.nonzero(taken(point_of_light(), shake=20, shake_angle=90) > 10)
    assert (np.ptp(rows), np.ptp(columns)) == (20, 0)


def test_focus_falls_off_towards_the_far_side():
    stripes = np.tile(np.repeat(np.uint8([0, 255]), 4), (120, 10))
    photo = taken(stripes, far_defocus=6, far_angle=90)
    assert photo[-10:].std() < 0.3 * photo[:10].std()


def test_noise_comes_after_blur():
    paper = np.full((200, 200), 128, np.uint8)
    assert taken(paper, noise=5, defocus=6).std() == pytest.approx(5, rel=0.1)


def test_a_shadow_takes_light_and_glare_adds_it():
    ink = np.full((100, 100), 60, np.uint8)
    patch = Patch((0.5, 0.5), (0.2, 0.2), strength=0.9)
    shaded, glared = taken(ink, shadow=patch), taken(ink, glare=patch)
    assert shaded[50, 50] == round(60 * 0.1 ** (1 / 2.2))
    assert glared[50, 50] > 240
    assert shaded[0, 0] == glared[0, 0] == 60


def test_a_colour_scene_keeps_its_hue():
    scene = np.full((40, 40, 3), (150, 100, 60), np.uint8)
    assert taken(scene)[20, 20] == pytest.approx([150, 100, 60], abs=2)


def test_a_page_is_laid_where_its_corners_fall():
    corners = corners_in_view((100, 200), (400, 400), fill=0.5)
    assert corners.tolist() == [[150, 100], [250, 100], [250, 300], [150, 300]]
    scene = lay(np.full((200, 100), 255, np.uint8), np.zeros((400, 400), np.uint8), corners)
    assert scene[101:299, 151:249].all()
    assert np.count_nonzero(scene) == pytest.approx(100 * 200, rel=0.03)
