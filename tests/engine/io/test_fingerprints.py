import cv2
import numpy as np
import pytest

from docinspect.engine.io import images
from docinspect.engine.io.fingerprints import (
    DOCUMENT_RETOUCH,
    ORNAMENT_RETOUCH,
    Fingerprint,
    PictureIndex,
    locate,
    turns_to_match,
)
from docinspect.samples.initials import draw_initial
from docinspect.samples.photos import photo_of, printed_page

RETOUCHES = {
    "saved again": lambda pixels: images.decode(images.encode(pixels, quality=70)),
    "brighter": lambda pixels: cv2.convertScaleAbs(pixels, alpha=1.08, beta=6),
    "gamma": lambda pixels: (255 * (pixels / 255) ** 0.85).astype(np.uint8),
    "a speck": lambda pixels: cv2.circle(pixels.copy(), (40, 40), 4, (255, 255, 255), -1),
}


def form(name):
    page = images.to_grey(printed_page(lines=8)).copy()
    return cv2.putText(page, name, (200, page.shape[0] - 200), cv2.FONT_HERSHEY_SIMPLEX, 1, 0, 2)


@pytest.fixture(scope="module")
def photo():
    return photo_of(printed_page())


@pytest.mark.parametrize("retouch", RETOUCHES.values(), ids=RETOUCHES)
def test_a_light_retouch_leaves_a_picture_what_it_was(photo, retouch):
    for old, allowed in [
        (photo, DOCUMENT_RETOUCH),
        (draw_initial("crible", "A", 1), ORNAMENT_RETOUCH),
    ]:
        assert turns_to_match(Fingerprint.of(old), Fingerprint.of(retouch(old)), allowed) == 0


def test_a_turn_is_told(photo):
    clockwise = cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE)
    stored = Fingerprint.from_bytes(Fingerprint.of(photo).to_bytes())
    assert turns_to_match(stored, Fingerprint.of(clockwise), DOCUMENT_RETOUCH) == 1


def test_a_blurred_twin_a_blank_and_another_filling_of_a_form_are_other_pictures(photo):
    pairs = [
        (photo, cv2.GaussianBlur(photo, (0, 0), 2)),
        (form("Marie Durand"), form("Henri Petit")),
        (np.full_like(photo, 200), photo),
    ]
    for old, new in pairs:
        assert turns_to_match(Fingerprint.of(old), Fingerprint.of(new), DOCUMENT_RETOUCH) is None


@pytest.mark.parametrize("style", ["crible", "hatched", "plain"])
@pytest.mark.parametrize("letters", ["AB", "EF", "OQ", "PR"])
def test_another_letter_on_the_same_ground_is_another_picture(style, letters):
    old, new = (Fingerprint.of(draw_initial(style, letter, 1)) for letter in letters)
    assert turns_to_match(old, new, ORNAMENT_RETOUCH) is None


def test_a_picture_is_claimed_once_under_any_name_and_then_copied():
    prints = [Fingerprint.of(draw_initial("hatched", letter, 2)) for letter in "ABC"]
    index = PictureIndex({7: prints[0], 8: prints[1]}, ORNAMENT_RETOUCH)
    assert index.claim(prints[2], same_path=[7]) is None
    assert index.claim(prints[1], same_path=[7]) == (8, 0, False)
    assert index.claim(prints[1]) == (8, 0, True)


def test_a_trimmed_picture_is_found_within_the_old_one():
    whole, other = (images.to_grey(draw_initial("crible", letter, 3)) for letter in "AB")
    assert locate(whole[9:-5, 14:], whole, ORNAMENT_RETOUCH) == (14, 9)
    assert locate(other[9:-5, 14:], whole, ORNAMENT_RETOUCH) is None
