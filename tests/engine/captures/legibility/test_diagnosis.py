import cv2
import numpy as np
import pytest

from docinspect.samples.camera import Patch, Shot, corners_in_view, lay, photograph
from docinspect.samples.photos import photo_of, printed_page, wooden_desk
from tests.engine.captures.legibility.pictures import PAGE, judged, outcome, photo, shown

SKIN = 222, 160, 130


def held(tip):
    """A thumb that reaches in from the left, as far as this x."""
    pixels = cv2.cvtColor(photo(), cv2.COLOR_GRAY2RGB)
    return cv2.line(pixels, (0, 1100), (tip - 90, 1000), SKIN, 180, cv2.LINE_AA)


def holds(box, point):
    x, y, width, height = box
    return x < point[0] < x + width and y < point[1] < y + height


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
    assert outcome(photo_of(PAGE // 6 + 200))[1] == ["faint"]


def test_a_tinted_panel_is_no_shadow():
    page = PAGE.copy()
    page[620:1300, 110:1290] = page[620:1300, 110:1290] * 0.6
    assert outcome(photo_of(page)) == ("accept", [])


def test_glare_over_text_is_found_where_it_is_and_needs_review():
    glared = photo(exposure=0.6, glare=Patch((0.7, 0.3), (0.07, 0.05), 1.5))
    assert outcome(glared) == ("review", ["glare"])
    (glare,) = (each for each in judged(glared).findings if each.defect == "glare")
    x, y, width, height = glare.box
    assert (x + width / 2, y + height / 2) == pytest.approx((1050, 600), abs=50)
    assert glare.places == ("top-right",)


def test_glare_on_bare_paper_is_no_defect():
    shot = Shot(exposure=0.6, glare=Patch((0.5, 0.7), (0.07, 0.05), 1.5))
    assert outcome(photo_of(printed_page(lines=6), shot)) == ("accept", [])


@pytest.mark.parametrize("turns", range(4))
def test_text_that_runs_off_the_frame_is_placed_as_on_the_upright_page(turns):
    findings = judged(np.rot90(photo()[:, :1000], turns)).findings
    assert [each.places for each in findings if each.defect == "text-cut-off"] == [("right",)]


def test_a_photo_whose_decoder_filled_its_lower_half_with_grey_is_not_accepted():
    half = photo().copy()
    half[1008:] = 128
    verdict, defects = outcome(half)
    assert (verdict, "text-cut-off" in defects) == ("review", True)


def test_a_narrow_margin_is_not_cut_off_text():
    assert outcome(PAGE[120:, 122:-122]) == ("accept", [])


def test_a_white_gap_in_a_scan_is_not_glare():
    scan = np.where(PAGE > 230, 255, PAGE).astype(np.uint8)
    scan[880:1150, 700:] = 255
    assert "glare" not in outcome(scan)[1]


@pytest.mark.parametrize("turns", [0, 1])
def test_a_thumb_on_the_text_is_marked_on_the_photo_and_needs_review(turns):
    verdict, (finding, *_) = shown(np.rot90(held(560), turns))
    assert (verdict, finding.defect, finding.places) == ("review", "covered", ("left",))
    assert holds(finding.box, (1020, 1500 - 420) if turns else (420, 1020))


def test_a_thumb_in_the_margin_is_no_defect():
    assert outcome(held(200)) == ("accept", [])


@pytest.mark.parametrize(
    "spoil",
    [lambda part: cv2.GaussianBlur(part, (0, 0), 8), lambda part: part // 10 + 222],
    ids=["blurred", "faded"],
)
def test_one_unreadable_part_of_a_sharp_page_is_marked_and_needs_review(spoil):
    page = PAGE.copy()
    page[1500:1640, 850:1200] = spoil(page[1500:1640, 850:1200])
    verdict, (finding, *_) = shown(page)
    assert (verdict, finding.defect) == ("review", "unreadable-area")
    assert holds(finding.box, (1025, 1570))


def test_two_sheets_side_by_side_need_review():
    scene = wooden_desk((2600, 1700))
    for seed, x in enumerate((0.27, 0.75)):
        corners = corners_in_view((1400, 1980), (2600, 1700), turn=3 * seed, centre=(x, 0.5))
        scene = lay(cv2.cvtColor(printed_page(seed), cv2.COLOR_GRAY2RGB), scene, corners)
    verdict, defects = outcome(photograph(scene, Shot(), np.random.default_rng(0)))
    assert (verdict, "several-pages" in defects) == ("review", True)
