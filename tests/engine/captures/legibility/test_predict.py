import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from docinspect.engine.captures.legibility.predict import Legibility
from docinspect.engine.io.images import to_grey
from docinspect.samples import photos
from docinspect.samples.camera import Shot, lay
from docinspect.samples.photos import FRAME, page_corners, photo_of, printed_page
from tests.engine.captures.legibility.pictures import PAGE, judged, outcome, photo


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
    assert outcome(photo()) == ("accept", [])


@pytest.mark.parametrize(
    "make",
    [
        lambda: PAGE,
        lambda: ~PAGE,
        lambda: cv2.resize(PAGE, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        lambda: cv2.resize(PAGE, None, fx=4, fy=4),
        lambda: photo()[::-1, ::-1],
        lambda: photo()[:, ::-1],
        lambda: cv2.resize(PAGE[80:260, 100:460], None, fx=4, fy=4),
    ],
    ids=["scan", "light on dark", "screenshot", "44 megapixels", "upside down", "mirrored", "sign"],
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
        lambda: cv2.GaussianBlur(PAGE[:, ::-1] // 8 + 210, (0, 0), 1.5),
    ],
    ids=["blank page", "noisy blank page", "desk", "landscape", "show-through"],
)
def test_a_picture_with_no_text_has_no_accuracy(make):
    assert judged(make()).accuracy is None


def test_ink_as_bright_as_its_paper_is_still_text():
    ink = (PAGE < 140)[..., None]
    assert judged(np.where(ink, (230, 70, 70), (40, 165, 80)).astype(np.uint8)).accuracy is not None


def test_three_sharp_lines_on_an_empty_page_are_accepted():
    assert outcome(photo_of(printed_page(lines=3))) == ("accept", [])


@pytest.mark.parametrize("blur", [4, 12])
def test_a_sharp_headline_does_not_save_a_blurred_body(blur):
    page = PAGE.copy()
    page[260:] = cv2.GaussianBlur(page[260:], (0, 0), blur)
    assert outcome(photo_of(page))[0] == "retake"


def test_a_sharp_desk_does_not_save_a_blurred_page():
    desk = cv2.resize(landscape(), FRAME)
    scene = lay(cv2.GaussianBlur(PAGE, (0, 0), 5), desk, page_corners(0.7))
    assert outcome(scene)[0] == "retake"


def test_enlarging_a_tiny_photo_does_not_save_it():
    tiny = cv2.resize(photo(), (210, 280), interpolation=cv2.INTER_AREA)
    assert outcome(cv2.resize(tiny, FRAME, interpolation=cv2.INTER_CUBIC))[0] == "retake"


@pytest.mark.parametrize("defocus", [12, 30])
def test_text_past_reading_is_to_be_retaken_and_not_missed(defocus):
    assert outcome(photo(defocus=defocus)) == ("retake", ["out-of-focus"])


def test_accuracy_falls_as_blur_grows():
    sharp, soft, blurred = (judged(photo(defocus=r)).accuracy for r in (2, 4.5, 12))
    assert sharp > 0.9 > soft > 0.1 > blurred


@pytest.mark.parametrize("shot", [{"defocus": 4.5}, {"shake": 10, "shake_angle": 20}])
def test_a_quarter_turn_hardly_moves_the_prediction(shot):
    turned = [np.rot90(photo(**shot), turns) for turns in range(4)]
    assert np.ptp([judged(each).accuracy for each in turned]) < 0.05


def test_the_worst_tile_lies_on_the_blurred_part():
    page = PAGE.copy()
    page[1400:, 700:] = cv2.GaussianBlur(page[1400:, 700:], (0, 0), 5)
    legibility = judged(page)
    x, y, width, height = min(legibility.tiles, key=lambda tile: tile.accuracy).window
    assert x + width / 2 > 700
    assert y + height / 2 > 1400
    assert sum(tile.weight for tile in legibility.tiles) == pytest.approx(1, abs=0.01)


def test_only_text_within_corners_set_by_hand_counts():
    page = PAGE.copy()
    page[1000:] = cv2.GaussianBlur(page[1000:], (0, 0), 5)
    top, bottom = (((0, y), (1400, y), (1400, y + 900), (0, y + 900)) for y in (0, 1080))
    assert judged(page, corners=top).accuracy > 0.9
    assert judged(page, corners=bottom).accuracy < 0.2


def test_a_result_is_small_and_survives_storage():
    adapter, legibility = TypeAdapter(Legibility), judged(photo(defocus=5))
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
    outcomes = {name: outcome(pixels) for name, pixels in photos.sample_photos()}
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
