"""The clerk's work belongs to a picture, whatever happens to its file."""

import os
import shutil
import zipfile

import numpy as np
import pytest

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.io import images
from docinspect.samples.camera import Shot
from docinspect.samples.photos import photo_of, printed_page
from tests.inbox import decide, jpeg, picture, put, put_tiff, score_quickly, take


def reasons(batch):
    """The reason given for each present capture, by its title."""
    captures = batch.present().values()
    return {each.title: each.decision and each.decision.reason for each in captures}


@pytest.fixture
def decided(day, inbox):
    """A batch whose first capture, `a.jpg`, is rejected."""
    put(inbox / "a.jpg", 0)
    put(inbox / "b.jpg", 2)
    decide(day, take(day, inbox)[0], False, "stained")
    return day


def test_a_renamed_folder_keeps_its_decisions_when_new_photos_take_its_names(inbox):
    today = inbox / "today"
    put(today / "a.jpg", 0)
    with Batch(today / "d.batch", create=True) as batch:
        decide(batch, take(batch, today)[0], False, "stained")
    monday = today.rename(inbox / "monday")
    put(today / "a.jpg", 2)
    with Batch(monday / "d.batch") as batch:
        take(batch)
        assert reasons(batch) == {"a.jpg": "stained"}
        assert [each.path for each in batch.captures.values()] == [monday / "a.jpg"]


def test_a_batch_copied_with_its_photos_works_on_the_copies(decided, tmp_path_factory):
    decided.close()
    copy = shutil.copytree(decided.path.parent, tmp_path_factory.mktemp("backup") / "copy")
    with Batch(copy / "day.batch") as batch:
        assert take(batch, copy / "inbox") == [1, 2]
        assert len(batch.captures) == 2


@pytest.mark.parametrize(
    "save",
    [
        lambda path: put(path, 0, comment="seen"),
        lambda path: path.write_bytes(images.encode(picture(0), quality=80)),
        lambda path: path.write_bytes(images.encode(picture(0), "PNG")),
    ],
)
def test_a_decision_outlives_saving_the_photo_again(decided, inbox, save):
    save(inbox / "a.jpg")
    assert take(decided, inbox) == [1, 2]
    assert reasons(decided) == {"a.jpg": "stained", "b.jpg": None}


def test_a_real_photo_keeps_its_decision_under_new_tags_but_a_blurred_twin_does_not(day, inbox):
    page, path = printed_page(), inbox / "a.jpg"
    path.write_bytes(images.encode(photo_of(page), quality=92))
    decide(day, take(day, inbox)[0], True, "fine")
    path.write_bytes(images.encode(photo_of(page), quality=85, comment="seen"))
    take(day)
    assert reasons(day) == {"a.jpg": "fine"}
    path.write_bytes(images.encode(photo_of(page, Shot(defocus=3)), quality=92))
    take(day)
    assert reasons(day) == {"a.jpg": None}


def test_a_turn_and_corners_follow_a_photo_that_was_turned_in_its_file(decided, inbox):
    decided.change({1: {"turn": 90, "corners": ((0, 0), (48, 0), (48, 32), (0, 32))}})
    decided.score()
    (inbox / "a.jpg").write_bytes(images.encode(np.rot90(picture(0), -1), quality=92))
    take(decided)
    assert decided.captures[1].turn == 0
    assert decided.captures[1].corners == ((96, 0), (128, 0), (128, 48), (96, 48))


def test_decisions_follow_their_pages_when_a_tiff_gains_or_loses_some(day, inbox):
    put_tiff(inbox / "s.tif", 0, 2)
    decide(day, take(day, inbox)[1], False, "two")
    put_tiff(inbox / "s.tif", 0, 2, 6)
    take(day, inbox)
    assert reasons(day)["s.tif, page 2"] == "two"
    put_tiff(inbox / "s.tif", 4, 0, 2, 6)
    assert take(day, inbox) == [4, 1, 2, 3]
    assert reasons(day)["s.tif, page 3"] == "two"
    put_tiff(inbox / "s.tif", 0)
    take(day)
    assert reasons(day) == {"s.tif": None}
    put_tiff(inbox / "s.tif", 0, 2)
    take(day)
    assert reasons(day) == {"s.tif, page 1": None, "s.tif, page 2": "two"}


@pytest.mark.parametrize("name", ["a.jpg", "z.jpg"])
def test_a_decision_on_an_unscored_photo_outlives_a_chmod_and_a_rename(day, inbox, name):
    put(inbox / "a.jpg", 0)
    decide(day, day.add([inbox])[0], False, "stained")
    (inbox / "a.jpg").chmod(0o600)
    (inbox / "a.jpg").rename(inbox / name)
    assert take(day, inbox) == [1]
    assert reasons(day) == {name: "stained"}


@pytest.mark.parametrize("length", [0, 400])
def test_a_file_that_is_empty_or_half_written_for_a_moment_loses_nothing(decided, inbox, length):
    (inbox / "a.jpg").write_bytes(jpeg(0)[:length])
    assert take(decided, inbox) == [1, 2]
    assert decided.results()[0].standing == "error"
    put(inbox / "a.jpg", 0)
    assert take(decided, inbox) == [1, 2]
    assert (decided.results()[0].standing, reasons(decided)["a.jpg"]) == ("accept", "stained")


@pytest.mark.parametrize("name", ["z.jpg", "A.JPG", "alice/a.jpg"])
def test_a_renamed_photo_is_found_without_being_named_again(decided, inbox, name):
    (inbox / name).parent.mkdir(exist_ok=True)
    (inbox / "a.jpg").rename(inbox / name)
    decided.recheck()
    # Where letter case makes no other name, the old spelling still leads to the photo.
    found = {os.path.normcase(each): reason for each, reason in reasons(decided).items()}
    assert found == {os.path.normcase(name): "stained", "b.jpg": None}
    assert decided.unscored() == []


def test_a_renamed_folder_that_is_added_again_keeps_its_decisions(decided, inbox):
    take(decided, inbox.rename(inbox.with_name("monday")))
    assert reasons(decided) == {"a.jpg": "stained", "b.jpg": None}


def test_a_photo_both_renamed_and_retagged_keeps_its_decision(decided, inbox):
    (inbox / "a.jpg").unlink()
    put(inbox / "z.jpg", 0, comment="seen")
    take(decided, inbox)
    assert reasons(decided) == {"b.jpg": None, "z.jpg": "stained"}


def test_swapped_names_swap_nothing_else(decided, inbox):
    put(inbox / "a.jpg", 2)
    put(inbox / "b.jpg", 0)
    take(decided, inbox)
    assert reasons(decided) == {"b.jpg": "stained", "a.jpg": None}


def test_another_picture_under_the_name_is_new_and_the_old_one_can_come_back(decided, inbox):
    put(inbox / "a.jpg", 4)
    assert take(decided, inbox) == [3, 2]
    assert reasons(decided) == {"a.jpg": None, "b.jpg": None}
    assert decided.captures[1].missing
    put(inbox / "a.jpg", 0)
    assert take(decided, inbox) == [1, 2]
    assert reasons(decided) == {"a.jpg": "stained", "b.jpg": None}


def test_a_copy_starts_with_its_originals_decision(decided, inbox):
    shutil.copy(inbox / "a.jpg", inbox / "c.jpg")
    take(decided, inbox)
    assert reasons(decided) == {"a.jpg": "stained", "b.jpg": None, "c.jpg": "stained"}


def test_a_photo_that_is_away_keeps_its_verdict(decided, inbox):
    (inbox / "b.jpg").unlink()
    take(decided)
    assert (decided.captures[2].missing, decided.results()[1].standing) == (True, "accept")


def test_a_photo_replaced_while_it_is_scored_never_gets_the_old_verdict(day, inbox, monkeypatch):
    put(inbox / "a.jpg", 0)
    score_quickly(monkeypatch, meanwhile=lambda: put(inbox / "a.jpg", 1))
    take(day, inbox)
    score_quickly(monkeypatch)
    take(day)
    assert [each.standing for each in day.results()] == ["retake"]


def test_a_photo_replaced_before_it_is_scored_leaves_its_decision_behind(day, inbox):
    put(inbox / "a.jpg", 0)
    decide(day, day.add([inbox])[0], True, "fine")
    put(inbox / "a.jpg", 1)
    day.score()
    assert [(each.standing, each.passes) for each in day.results()] == [("retake", False)]
    assert day.captures[1].decision.reason == "fine"


def test_cases_are_first_subfolders_and_zip_files(day, inbox):
    put(inbox / "loose.jpg", 0)
    put(inbox / "alice" / "march" / "a.jpg", 2)
    with zipfile.ZipFile(inbox / "bob.zip", "w") as archive:
        archive.writestr("bob/a.jpg", jpeg(4))
        archive.writestr("letter.docx", "")
    passed_over = []
    day.add([inbox], passed_over=passed_over.append)
    assert [(each.case, each.subfolder) for each in day.captures.values()] == [
        ("", ""),
        ("alice", "alice/march"),
        ("bob", "bob"),
    ]
    assert day.captures[3].shown_path == inbox / "bob.zip" / "bob" / "a.jpg"
    assert passed_over == [inbox / "bob.zip" / "letter.docx"]


def test_folders_named_together_are_each_a_case(day, inbox):
    folders = [put(inbox / name / "a.jpg", 2 * n).parent for n, name in enumerate(["al", "bo"])]
    take(day, *folders)
    assert list(reasons(day)) == ["al/a.jpg", "bo/a.jpg"]


def test_decisions_follow_photos_through_a_zip_file_sent_again_or_renamed(day, inbox):
    def send(name, *numbers):
        with zipfile.ZipFile(inbox / name, "w") as archive:
            for number in numbers:
                archive.writestr(f"{number}.jpg", jpeg(number))

    (inbox / "bob.zip").write_bytes(b"PK, half copied")
    take(day, inbox)
    assert [each.standing for each in day.results()] == ["error"]
    send("bob.zip", 0)
    decide(day, take(day, inbox)[0], False, "stained")
    send("bob.zip", 0, 2)
    take(day)
    assert reasons(day) == {"bob/0.jpg": "stained", "bob/2.jpg": None}
    (inbox / "bob.zip").rename(inbox / "robert.zip")
    take(day, inbox)
    assert reasons(day) == {"robert/0.jpg": "stained", "robert/2.jpg": None}
    assert len(list(day.path.parent.glob(".day.batch.unpacked/*/*/*.jpg"))) == 2
