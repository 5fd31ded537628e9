import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docinspect.engine.io.images import to_grey
from docinspect.engine.lettrines.blocks.alignment import align
from docinspect.engine.lettrines.blocks.matching import find_block
from docinspect.samples.woodcuts import SIDE, Manner, cut_block, print_block


def cut(seed):
    return cut_block(Manner("black"), "R", np.random.default_rng(seed))


def printed(block, **state):
    return to_grey(print_block(block, np.random.default_rng(len(state)), (230, 220, 200), **state))


@pytest.fixture(scope="module")
def shelf(sampled, sampled_thumbnails, sampled_descriptors):
    """Every sixth sample and all that were printed twice: blocks' names, vectors and a reader."""
    names = [sample.block for sample in sampled]
    kept = [row for row, name in enumerate(names) if row % 6 == 0 or names.count(name) > 1]
    vectors = np.array([sampled_descriptors[row].block for row in kept], np.float16)
    pictures = [sampled_thumbnails[row] for row in kept]
    return [names[row] for row in kept], vectors, lambda rows: [pictures[row] for row in rows]


@settings(max_examples=8)
@given(st.floats(-180, 180), st.floats(0.4, 1.3))
def test_an_alignment_undoes_any_turn_and_scale(angle, scale):
    original = printed(cut(1))
    moved = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), angle, scale)
    moved[:, 2] += 200
    found = align(original, cv2.warpAffine(original, moved, (800, 800), borderValue=210))
    corners = np.array([[[40.0, 40], [360, 40], [200, 360]]])
    assert found.same_block
    assert cv2.transform(cv2.transform(corners, moved), found.matrix) == pytest.approx(
        corners, abs=2.5
    )


@pytest.mark.parametrize("inking", [-1, 1])
def test_a_worn_block_is_the_same_however_it_is_inked(inking):
    assert align(printed(cut(1)), printed(cut(1), wear=1, inking=inking)).same_block


def test_a_copy_cut_by_eye_aligns_but_is_another_block():
    slips = np.random.default_rng(0).normal(0, 4, (16, 16, 2)).astype(np.float32)
    places = np.dstack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2))
    places += cv2.resize(slips, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    copy = cv2.remap(cut(1), places, None, cv2.INTER_LINEAR, borderValue=255)
    found = align(printed(cut(1)), printed(copy))
    assert not found.same_block
    assert found.matrix[:, :2] == pytest.approx(np.eye(2), abs=0.06)


def test_the_same_letter_and_frame_around_other_foliage_is_another_block():
    found = align(printed(cut(1)), printed(cut(2)))
    assert found is None or not found.same_block


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 1), (64, 64)])
def test_a_blank_picture_aligns_with_nothing(shape):
    blank = np.full(shape, 128, np.uint8)
    assert align(blank, blank) is None
    assert align(printed(cut(1)), blank) is None


def test_a_turned_fragment_finds_both_impressions_of_its_block_and_no_other(sampled, shelf):
    names, vectors, thumbnails = shelf
    whole = next(to_grey(sample.pixels) for sample in sampled if sample.stem == "hours-S")
    scores, verified = find_block(np.rot90(whole[30:250, 150:380]), vectors, thumbnails)
    twins = {row for row, name in enumerate(names) if name == "hours-S"}
    assert set(verified) == set(np.argsort(-scores)[:2]) == twins
    assert 0 <= scores.min() <= scores.max() <= 1


def test_a_block_printed_more_often_than_the_shortlist_is_long_is_found_every_time():
    picture = cv2.resize(printed(cut(1)), (128, 128), interpolation=cv2.INTER_AREA)
    _, verified = find_block(picture, np.zeros((45, 128)), lambda rows: [picture] * len(rows))
    assert len(verified) == 45


def test_an_empty_collection_has_no_blocks(shelf):
    _, vectors, thumbnails = shelf
    scores, verified = find_block(printed(cut(1)), vectors[:0], thumbnails)
    assert (len(scores), verified) == (0, {})


def beside_a_credit(initial):
    card = np.full((700, 1000), 255, np.uint8)
    card[20:320, 350:650] = cv2.resize(initial, (300, 300), interpolation=cv2.INTER_AREA)
    for line in range(6):
        text = f"{line} Digitised by the Town Library. All rights are kept."
        cv2.putText(card, text, (20, 390 + 55 * line), 0, 1.1, 0, 2, cv2.LINE_AA)
    return card


def beside_a_chart(initial):
    card = np.full((700, 800), 235, np.uint8)
    card[40:400, 40:400] = cv2.resize(initial, (360, 360), interpolation=cv2.INTER_AREA)
    tones = np.random.default_rng(0).integers(40, 250, (8, 4), np.uint8)
    card[20:500, 500:740] = np.kron(tones, np.pad(np.ones((50, 50), np.uint8), 5))
    card[540:570, 20:780:8] = card[540:600, 20:780:80] = card[540, 20:780] = 0
    for number in range(10):
        cv2.putText(card, str(number), (14 + 80 * number, 640), 0, 1, 0, 2)
    return card


@pytest.mark.parametrize("photographed", [beside_a_credit, beside_a_chart])
def test_two_initials_are_not_one_block_for_sharing_what_a_library_adds(photographed, sampled):
    first, second = (photographed(to_grey(sampled[row].pixels)) for row in (0, 25))
    found = align(first, second)
    assert found is None or not found.same_block
    assert align(first, photographed(cv2.blur(to_grey(sampled[0].pixels), (3, 3)))).same_block


@pytest.mark.parametrize(
    "altered",
    [lambda grey: 255 - grey, lambda grey: np.pad(grey, 400, constant_values=15)],
    ids=["negative", "on a black cloth"],
)
def test_a_negative_or_a_dark_surround_finds_its_block_first(sampled, shelf, altered):
    names, vectors, thumbnails = shelf
    scores, verified = find_block(altered(to_grey(sampled[12].pixels)), vectors, thumbnails)
    assert list(verified) == [scores.argmax()] == [names.index(sampled[12].block)]


def test_an_alignment_undoes_perspective():
    original = printed(cut(1))
    square = np.float32([[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]])
    leaning = np.float32([[70, 40], [400, 70], [450, 420], [20, 450]])
    seen = cv2.getPerspectiveTransform(square, leaning)
    found = align(original, cv2.warpPerspective(original, seen, (480, 480), borderValue=210))
    assert found.same_block
    assert cv2.perspectiveTransform(leaning[None], found.homography)[0] == pytest.approx(
        square, abs=4
    )
