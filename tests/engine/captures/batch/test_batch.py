import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from PIL import Image

from docinspect.engine.captures.assessment.assess import Framing, assess
from docinspect.engine.captures.assessment.results import assess_all
from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.edits import decision
from docinspect.engine.captures.batch.watcher import Watcher
from docinspect.engine.errors import FileError
from docinspect.engine.io import images
from tests.drawn import noise, write_image
from tests.inbox import decide, put, score_quickly, take

BLANK, BLURRED, SHARP = 1, 2, 3


@pytest.fixture
def batch(photos):
    with Batch(photos.parent / "day.batch", create=True) as opened:
        opened.add([photos])
        opened.score()
        opened.change({SHARP: {"decision": decision(True, "fine")}})
        yield opened


def test_a_photo_scores_the_same_alone_and_in_a_batch(photos, batch):
    alone = assess(photos / "sharp.jpg")
    assert list(assess_all([photos]))[-1].assessment == alone
    stored = batch.results()[-1]
    assert (stored.fused, stored.accuracy) == (alone.fused, alone.accuracy)
    assert batch.file.tiles(SHARP) == alone.reading.legibility.tiles


def test_a_batch_moved_with_its_photos_reopens_with_nothing_to_score(batch, tmp_path):
    batch.close()
    moved = batch.path.parent.rename(tmp_path / "moved")
    with Batch(moved / "day.batch") as reopened:
        reopened.add([moved / "photos"])
        assert reopened.unscored() == []
        assert reopened.captures == {
            key: replace(each, path=moved / "photos" / each.path.name)
            for key, each in batch.captures.items()
        }


def test_the_verdict_follows_corners_set_by_hand_and_their_undoing(batch):
    (left, _), (right, top), *_ = batch.captures[SHARP].reading.outline.corners
    margin = (
        (left + 30, top + 10),
        (right - 30, top + 10),
        (right - 30, top + 40),
        (left + 30, top + 40),
    )
    undo = batch.change({SHARP: {"corners": margin}})
    batch.score()
    assert batch.results()[-1].standing == "no-text"
    batch.change(undo)
    batch.score()
    assert batch.results()[-1].standing == "accept"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda batch: batch.change({1: {"corners": ((0, 0), (9, 0), (9, 9), (0, 9))}}),
        lambda batch: batch.change({1: {"turn": 90}}),
        lambda batch: batch.set_settings(replace(batch.settings, framing=Framing.WHOLE)),
        lambda batch: batch.add([put(batch.captures[1].path, 1)]),
    ],
)
def test_a_score_is_dropped_if_its_question_changed_meanwhile(day, inbox, monkeypatch, meanwhile):
    day.add([put(inbox / "a.jpg", 0)])
    score_quickly(monkeypatch, lambda: meanwhile(day))
    day.score([1])
    assert day.captures[1].reading is None
    assert day.unscored() == [1]


def test_an_older_models_readings_stand_until_they_are_scored_again(day, inbox):
    decide(day, take(day, put(inbox / "a.jpg", 0))[0], False, "stained")
    day.change({1: {"reading": replace(day.captures[1].reading, model=1, geometry=None)}})
    assert (day.unscored(), day.results()[0].standing) == ([1], "accept")
    day.score()
    assert day.captures[1].geometry
    assert day.captures[1].decision.reason == "stained"


def test_the_thumbnail_is_of_the_prepared_page(batch):
    batch.change({SHARP: {"turn": 90}})
    batch.score()
    height, width = images.decode(batch.file.thumbnail(SHARP)).shape[:2]
    assert width == 400 > height


def test_each_page_gets_a_result_and_each_bad_file_a_cause(tmp_path):
    write_image(
        tmp_path / "a.tif",
        noise(shape=(1, 1)),
        "TIFF",
        save_all=True,
        append_images=[Image.new("L", (3, 4000))],
    )
    (tmp_path / "b.jpg").write_bytes(images.encode(noise(shape=(99, 99)))[:-900])
    results = [
        (each.capture.name, each.standing, each.capture.error) for each in assess_all([tmp_path])
    ]
    assert results == [
        ("a.tif, page 1", "no-text", ""),
        ("a.tif, page 2", "no-text", ""),
        ("b.jpg", "error", "the file is cut short"),
    ]


def test_a_second_opener_reads_but_cannot_decide(batch):
    with Batch(batch.path) as second, pytest.raises(FileError, match="another docinspect"):
        assert second.captures == batch.captures
        second.change({BLANK: {"turn": 90}})


def _run(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: _run(path, "PRAGMA user_version = 3"), "newer version"),
        (lambda path: _run(path, "PRAGMA application_id = 7"), "not a docinspect batch"),
        (
            lambda path: _run(path, "UPDATE captures SET record = replace(record, 'fine', 'fino')"),
            "damaged",
        ),
        (lambda path: os.truncate(path, 5000), "damaged"),
        (lambda path: os.truncate(path, 0), "not a docinspect batch"),
    ],
)
def test_a_file_that_we_cannot_trust_is_named_and_left_alone(batch, spoil, cause):
    batch.close()
    spoil(batch.path)
    content = batch.path.read_bytes()
    with pytest.raises(FileError, match=cause):
        Batch(batch.path, create=True)
    assert batch.path.read_bytes() == content


def test_a_watched_photo_arrives_once_and_only_when_fully_written(tmp_path):
    watcher, content = Watcher(tmp_path), images.encode(noise(shape=(99, 99)))
    (tmp_path / "a.jpg").write_bytes(content[:2000])
    assert [watcher.arrivals() for _ in range(3)] == [[], [], []]
    (tmp_path / "a.jpg").write_bytes(content)
    assert [watcher.arrivals() for _ in range(3)] == [[], [tmp_path / "a.jpg"], []]
