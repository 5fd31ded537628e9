import shutil

import pytest

from docinspect.engine.captures.batch import edits
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.stacking import is_ungrouped
from docinspect.engine.io import images
from docinspect.samples.camera import Shot
from tests.forms import filled_form, shot_of
from tests.inbox import take

BLURRED, BOBS, RETAKE, OTHER_FILLING = 1, 2, 3, 4


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    """Alice sends a blurred form, then the same again and another filling. Bob sends a copy."""
    folder, form = tmp_path_factory.mktemp("stacks"), filled_form(0, 1)
    photos = {
        "alice/1.jpg": shot_of(form, 1, Shot(defocus=6)),
        "bob/1.jpg": shot_of(form, 2),
        "alice/2.jpg": shot_of(form, 3),
        "alice/3.jpg": shot_of(filled_form(1, 1), 4),
    }
    with Batch(folder / "day.batch", create=True) as batch:
        for name, pixels in photos.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(images.encode(pixels, quality=90))
            take(batch, folder)
    return folder


@pytest.fixture
def batch(scored, tmp_path):
    with Batch(shutil.copytree(scored, tmp_path / "copy") / "day.batch") as opened:
        yield opened


def stacks(batch):
    return {result.stack.keys for result in batch.results() if result.stack}


def test_a_later_retake_joins_its_page_and_settles_it(batch):
    assert stacks(batch) == {(RETAKE, BLURRED)}
    assert not batch.judged()[BLURRED].passes
    assert not any(result.needs_retake for result in batch.results())
    assert not any(map(is_ungrouped, batch.captures.values()))


def test_a_photo_moved_to_another_case_is_compared_with_that_cases(batch):
    batch.change(edits.move_to_case([BOBS], "alice"))
    batch.group_repeats()
    assert [set(stack) for stack in stacks(batch)] == [{BLURRED, BOBS, RETAKE}]


def test_a_shot_that_the_clerk_set_apart_stays_apart_when_it_is_scored_again(batch):
    batch.change(edits.take_apart(batch, [RETAKE]))
    batch.change({RETAKE: {"turn": 0}})
    batch.score()
    assert stacks(batch) == set()
