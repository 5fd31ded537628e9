from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from docinspect.engine.captures.assessment.verdict import Policy, decide
from docinspect.engine.captures.legibility.predict import Legibility, judge
from docinspect.engine.captures.page.outline import find_outline, outline_at, whole_frame
from docinspect.engine.io.images import to_grey
from docinspect.samples import photos
from docinspect.samples.camera import Patch, Shot, lay
from docinspect.samples.photos import FRAME, page_corners, photo_of, printed_page

PAGE = printed_page()
ON_DESK = outline_at(page_corners(), FRAME)


@cache
def photo(**settings):
    return photo_of(PAGE, Shot(**settings))


def judged(grey, outline=None):
    return judge(grey, outline or whole_frame(grey.shape[::-1]))


def outcome(grey, outline=None):
    legibility = judged(grey, outline)
    verdict, findings = decide(legibility, Policy(), legibility.accuracy)
    return verdict, [finding.defect for finding in findings]


def landscape():
    """Sky, hills, a sun and scattered stones."""
    rng = np.random.default_rng(4)
    picture = np.tile(np.linspace(230, 150, 900).astype(np.uint8)[:, None], 1200)
    cv2.circle(picture, (900, 180), 70, 255, -1)
    for horizon, tone in ((400, 120), (520, 90), (640, 60)):
        picture[np.arange(900)[:, None] > horizon + rng.normal(0, 2, 1200).cumsum()] = tone
    for x, y, radius, tone in rng.integers((0, 650, 3, 0), (1200, 900, 25, 200), (150, 4)).tolist():
        cv2.circle(picture, (x, y), radius, tone, -1)
    return picture


def test_a_sharp_photo_is_accepted_with_no_defect():
    assert outcome(photo(), ON_DESK) == ("accept", [])


@pytest.mark.parametrize(
    "make",
    [
        lambda: PAGE,
        lambda: ~PAGE,
        lambda: cv2.resize(PAGE, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        lambda: cv2.resize(PAGE, None, fx=4, fy=4),
        lambda: photo()[::-1, ::-1],
        lambda: cv2.resize(PAGE[80:260, 100:460], None, fx=4, fy=4),
    ],
    ids=["scan", "light on dark", "screenshot", "44 megapixels", "upside down", "sign"],
)
def test_sharp_text_is_accepted_however_it_comes(make):
    assert outcome(make())[0] == "accept"


@pytest.mark.parametrize(
    "make",
    [
        lambda: photo_of(printed_page(lines=0)),
        lambda: photo_of(printed_page(lines=0), Shot(noise=12, exposure=0.3)),
        lambda: to_grey(photos.wooden_desk(FRAME)),
        landscape,
    ],
    ids=["blank page", "noisy blank page", "desk", "landscape"],
)
def test_a_picture_with_no_text_has_no_accuracy(make):
    assert judged(make()).accuracy is None


def test_three_sharp_lines_on_an_empty_page_are_accepted():
    assert outcome(photo_of(printed_page(lines=3)), ON_DESK) == ("accept", [])


@pytest.mark.parametrize("blur", [4, 12])
def test_a_sharp_headline_does_not_save_a_blurred_body(blur):
    page = PAGE.copy()
    page[260:] = cv2.GaussianBlur(page[260:], (0, 0), blur)
    assert outcome(photo_of(page), ON_DESK)[0] == "retake"


def test_a_sharp_desk_does_not_save_a_blurred_page():
    desk = cv2.resize(landscape(), FRAME)
    scene = lay(cv2.GaussianBlur(PAGE, (0, 0), 5), desk, page_corners(0.7))
    assert outcome(scene)[0] == "retake"


def test_enlarging_a_tiny_photo_does_not_save_it():
    tiny = cv2.resize(photo(), (300, 400), interpolation=cv2.INTER_AREA)
    assert outcome(cv2.resize(tiny, FRAME, interpolation=cv2.INTER_CUBIC), ON_DESK)[0] == "retake"


@pytest.mark.parametrize("defocus", [12, 30])
def test_text_past_reading_is_to_be_retaken_and_not_missed(defocus):
    assert outcome(photo(defocus=defocus), ON_DESK) == ("retake", ["out-of-focus"])


def test_accuracy_falls_as_blur_grows():
    sharp, soft, blurred = (judged(photo(defocus=r), ON_DESK).accuracy for r in (2, 4.5, 12))
    assert sharp > 0.9 > soft > 0.1 > blurred


@pytest.mark.parametrize("shot", [{"defocus": 4.5}, {"shake": 10, "shake_angle": 20}])
def test_a_quarter_turn_hardly_moves_the_prediction(shot):
    turned = [np.rot90(photo(**shot), turns) for turns in range(4)]
    assert np.ptp([judged(each, find_outline(each)).accuracy for each in turned]) < 0.05


@pytest.mark.parametrize(
    ("defect", "shot"),
    [
        ("motion-blur", {"shake": 18}),
        ("too-dark", {"exposure": 0.02, "noise": 0.7}),
        ("noisy", {"noise": 20}),
        ("shadow", {"shadow": Patch((0.2, 0.8), (0.3, 0.2), 0.8)}),
        ("text-too-small", {"scale": 0.22}),
    ],
)
def test_a_fault_of_the_camera_is_named(defect, shot):
    assert outcome(photo(**shot))[1] == [defect]


def test_pale_print_is_called_faint():
    assert outcome(photo_of(PAGE // 6 + 200), ON_DESK)[1] == ["faint"]


def test_a_tinted_panel_is_no_shadow():
    page = PAGE.copy()
    page[620:1300, 110:1290] = page[620:1300, 110:1290] * 0.6
    assert outcome(photo_of(page), ON_DESK) == ("accept", [])


def test_glare_over_text_is_found_where_it_is_and_needs_review():
    glared = photo(exposure=0.6, glare=Patch((0.7, 0.3), (0.07, 0.05), 1.5))
    assert outcome(glared, ON_DESK) == ("review", ["glare"])
    (glare,) = (each for each in judged(glared, ON_DESK).findings if each.defect == "glare")
    x, y, width, height = glare.box
    assert (x + width / 2, y + height / 2) == pytest.approx((1050, 600), abs=50)
    assert glare.places == ("top-right",)


def test_glare_on_bare_paper_is_no_defect():
    shot = Shot(exposure=0.6, glare=Patch((0.5, 0.7), (0.07, 0.05), 1.5))
    assert outcome(photo_of(printed_page(lines=6), shot), ON_DESK) == ("accept", [])


@pytest.mark.parametrize(("turns", "side"), list(enumerate(["right", "top", "left", "bottom"])))
def test_text_that_runs_off_the_frame_is_found_on_its_side(turns, side):
    findings = judged(np.rot90(photo()[:, :1000], turns)).findings
    assert [each.places for each in findings if each.defect == "text-cut-off"] == [(side,)]


def test_a_photo_whose_decoder_filled_its_lower_half_with_grey_is_not_accepted():
    half = photo().copy()
    half[1008:] = 128
    verdict, defects = outcome(half)
    assert (verdict, "text-cut-off" in defects) == ("review", True)


def test_a_narrow_margin_is_not_cut_off_text():
    assert outcome(PAGE[120:, 122:-122]) == ("accept", [])


def test_the_worst_tile_lies_on_the_blurred_part():
    page = PAGE.copy()
    page[1400:, 700:] = cv2.GaussianBlur(page[1400:, 700:], (0, 0), 5)
    legibility = judged(page)
    x, y, width, height = min(legibility.tiles, key=lambda tile: tile.accuracy).window
    assert x + width / 2 > 700
    assert y + height / 2 > 1400
    assert sum(tile.weight for tile in legibility.tiles) == pytest.approx(1, abs=0.01)


def test_only_text_within_the_outline_counts():
    page = PAGE.copy()
    page[1000:] = cv2.GaussianBlur(page[1000:], (0, 0), 5)
    top, bottom = (
        outline_at([(0, y), (1400, y), (1400, y + 900), (0, y + 900)], (1400, 1980))
        for y in (0, 1080)
    )
    assert judged(page, top).accuracy > 0.9
    assert judged(page, bottom).accuracy < 0.2


def test_a_result_is_small_and_survives_storage():
    adapter, legibility = TypeAdapter(Legibility), judged(photo(defocus=5), ON_DESK)
    stored = adapter.dump_json(legibility)
    assert len(stored) < 4000
    assert adapter.validate_json(stored) == legibility


sides = st.sampled_from([1, 2, 3, 17, 39, 64, 301, 1400])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(sides, sides, st.sampled_from(["text", "noise", "black", "white"]))
def test_any_image_gets_a_sound_result(width, height, kind):
    grey = {
        "text": PAGE[285 : 285 + height, -width:] if width == 1400 else PAGE[285:, 200:],
        "noise": np.random.default_rng(0).integers(256, size=(height, width), dtype=np.uint8),
        "black": np.zeros((height, width), np.uint8),
        "white": np.full((height, width), 255, np.uint8),
    }[kind][:height, :width]
    legibility = judged(grey)
    assert legibility.accuracy is None or (0 <= legibility.accuracy <= 1 and legibility.findings)
    for x, y, across, down in (each.box for each in (*legibility.tiles, *legibility.findings)):
        assert 0 <= x < x + across <= width
        assert 0 <= y < y + down <= height


def test_the_samples_show_every_verdict_and_their_own_faults():
    greys = {name: to_grey(pixels) for name, pixels in photos.sample_photos()}
    outcomes = {name: outcome(grey, find_outline(grey)) for name, grey in greys.items()}
    assert {verdict for verdict, _ in outcomes.values()} == {
        "accept",
        "review",
        "retake",
        "no-text",
    }
    assert outcomes["sharp"] == ("accept", [])
    assert outcomes["shaken"] == ("retake", ["motion-blur"])
    assert "too-dark" in outcomes["dark-room"][1]
    assert "text-cut-off" in outcomes["cut-off"][1]
