from functools import cache

import cv2
import numpy as np
import pytest

from docinspect.engine.captures.preparation.geometry import (
    PageGeometry,
    even_grid,
    pack_mesh,
    whole_photo,
)
from docinspect.engine.captures.preparation.perspective import project
from docinspect.engine.captures.preparation.render import Look, prepare_page
from docinspect.engine.io.images import shrink, to_grey
from docinspect.samples.camera import Patch, perspective
from docinspect.samples.photos import printed_page

from .drawing import FRAME, PAGE, desk, geometry_of, in_colour, on_desk, shot

BAND, PICTURE, STAMP, PENCIL = (350, 450), (190, 620), (580, 620), (350, 800)
SHADED_PAPER, LIT_PAPER, WORDS = (480, 900), (350, 70), (350, 200)


@cache
def photo_of_marked_page():
    """With a band, a picture, a stamp and a pencil line, and a hard shadow over one corner."""
    page = in_colour(shrink(printed_page(lines=9, type_size=38), 990))
    cv2.rectangle(page, (65, 425, 570, 50), (30, 50, 130), cv2.FILLED)
    page[530:710, 65:315] = desk()[:180, :250]
    cv2.circle(page, (520, 620), 60, (215, 45, 55), 4, cv2.LINE_AA)
    cv2.line(page, (100, 800), (600, 800), (190, 190, 190), 2, cv2.LINE_AA)
    scene, corners = on_desk(page)
    photo = shot(scene, shadow=Patch((0.7, 0.9), (0.3, 0.14), 0.7, 20, 0.2))
    return photo, geometry_of(photo), perspective(page.shape[1::-1], corners)


@cache
def prepared(look):
    photo, geometry, _ = photo_of_marked_page()
    return prepare_page(photo, geometry, look)


def around(place, look=Look.CLEAN, reach=12):
    _, geometry, to_photo = photo_of_marked_page()
    x, y = geometry.to_page(project(to_photo, [place]))[0].astype(int)
    return prepared(look)[y - reach : y + reach, x - reach : x + reach]


@pytest.mark.parametrize("look", [Look.CLEAN, Look.GREY, Look.BLACK_WHITE])
def test_paper_is_white_in_light_and_in_shadow_and_print_is_dark(look):
    assert around(SHADED_PAPER, look).mean() > 250
    assert around(LIT_PAPER, look).mean() > 250
    assert around(WORDS, look, 40).min() < 70


def test_the_photo_look_keeps_the_shadow():
    assert around(SHADED_PAPER, Look.PHOTO).mean() < 0.7 * around(LIT_PAPER, Look.PHOTO).mean()


@pytest.mark.parametrize(("place", "colour"), [(BAND, (30, 50, 130)), (PICTURE, (150, 108, 72))])
def test_solid_print_keeps_its_colour(place, colour):
    assert around(place).mean(axis=(0, 1)) == pytest.approx(colour, abs=30)


def test_a_stamp_stays_red():
    red, green, _ = cv2.split(around(STAMP).astype(np.int16))
    assert (red - green).max() > 80


@pytest.mark.parametrize("look", list(Look))
def test_a_pencil_line_is_unbroken_in_every_look(look):
    line = to_grey(around(PENCIL, look))
    assert (line.min(axis=0) < 0.88 * line.max()).all()


def test_grey_has_one_channel_and_black_white_two_tones():
    assert prepared(Look.GREY).ndim == 2
    assert np.unique(prepared(Look.BLACK_WHITE)).tolist() == [0, 255]


def test_a_preview_from_a_reduced_photo_looks_like_the_page():
    photo, geometry, _ = photo_of_marked_page()
    preview = prepare_page(shrink(photo, 600), geometry, longest=400)
    assert max(preview.shape) == 400
    page = cv2.resize(prepared(Look.CLEAN), preview.shape[1::-1], interpolation=cv2.INTER_AREA)
    assert np.abs(preview.astype(int) - page).mean() < 8


def test_faded_print_is_darkened():
    faded = cv2.convertScaleAbs(PAGE, alpha=0.3, beta=170)
    assert np.quantile(prepare_page(faded, geometry_of(faded)), 0.01) < 110


def test_light_text_on_a_dark_screen_stays_so():
    screen = 255 - PAGE
    page = prepare_page(screen, geometry_of(screen))
    assert np.median(page) < 60
    assert np.quantile(page, 0.99) > 180


def test_ink_as_bright_as_its_paper_stays_visible_in_colour():
    ink = (PAGE[..., None] < 140) * np.array([150, -80, 20])
    page = (np.array([70, 170, 70]) + ink).astype(np.uint8)
    assert np.ptp(to_grey(page)) < 2
    red = prepare_page(page, whole_photo((700, 990)))[..., 0]
    assert abs(np.median(red[PAGE < 140]) - np.median(red[PAGE > 240])) > 20


def test_a_band_that_runs_off_a_scan_is_not_taken_for_the_desk():
    scan = PAGE.copy()
    scan[:45] = scan[-50:] = 70
    page = prepare_page(scan, geometry_of(scan))
    assert page[:40].mean() < 110
    assert page[-40:].mean() < 110


def loosely_prepared(page, margin=14, light=1):
    """A page on the desk, cut out with so many pixels of the desk on each side."""
    photo = desk().copy()
    photo[100:1090, 100:800] = in_colour(page)
    photo = cv2.convertScaleAbs(photo * np.float32(light))
    nodes = even_grid((100 - margin, 100 - margin), (800 + margin, 1090 + margin), (2, 2))
    size = 700 + 2 * margin, 990 + 2 * margin
    return prepare_page(photo, PageGeometry(FRAME, size, pack_mesh(nodes, FRAME), type_size=21))


@pytest.mark.parametrize("margin", [5, 14, 30])
def test_strips_of_desk_are_made_white_on_all_four_sides(margin):
    page = loosely_prepared(PAGE, margin)
    page[margin + 10 : -margin - 10, margin + 10 : -margin - 10] = 255
    assert np.mean(page < 230) < 0.001


def test_a_band_and_a_signature_at_the_sheets_edge_are_not_taken_for_the_desk():
    sheet = in_colour(PAGE)
    sheet[:50], sheet[900:] = (30, 50, 130), 255
    along = np.linspace(0, 1, 200)
    signature = np.column_stack([560 + 120 * along, 958 + 16 * np.sin(40 * along)]).astype(int)
    cv2.polylines(sheet, [signature], False, (30, 40, 140), 2)
    page = loosely_prepared(sheet)[14:-14, 14:-14]
    assert page[15:45, 20:-20].mean(axis=(0, 1)) == pytest.approx((30, 50, 130), abs=30)
    assert to_grey(page)[signature[:, 1], signature[:, 0]].max() < 200


def test_the_shade_of_a_fold_is_not_kept_as_a_tint():
    sheet = PAGE.copy()
    sheet[430:570] = 255
    light = np.ones((FRAME[1], 1, 1))
    light[560:620, 0, 0] = np.linspace(1, 0.55, 60)
    assert loosely_prepared(sheet, light=0.9 * light)[480:525, 60:-60].mean() > 250


def test_black_ink_is_not_tinted_by_a_lamp_that_burns_one_channel_out():
    page = loosely_prepared(PAGE, light=(0.5, 0.5, 3))[14:-14, 14:-14]
    assert np.ptp(page[PAGE < 80].mean(axis=0)) < 10
