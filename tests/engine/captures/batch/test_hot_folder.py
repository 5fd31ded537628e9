import pytest

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.hot_folder import HotFolder
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.errors import FileError
from docinspect.engine.workers import Job
from tests.inbox import decide, delivered, jpeg, put


@pytest.fixture
def out(inbox):
    return inbox.parent / "out"


def watching(batch, inbox, out):
    return HotFolder(batch, inbox, Export(pages=out, look=Look.PHOTO))


def settle(hot):
    """A file arrives once two polls have seen it unchanged. Return the keys that were scored."""
    return [key for _ in range(2) for keys in hot.poll(Job()) for key in keys]


def test_a_page_is_delivered_in_its_subfolder_once_its_photo_is_whole(day, inbox, out):
    hot = watching(day, inbox, out)
    put(inbox / "alice" / "a.jpg", 0).write_bytes(jpeg(0)[:400])
    put(inbox / "alice" / "dark.jpg", 1)
    assert settle(hot) == [1]
    assert delivered(out) == {}
    put(inbox / "alice" / "a.jpg", 0)
    assert settle(hot) == [2]
    assert delivered(out) == {"alice/a.jpg": 0}


def test_a_restart_repeats_nothing_even_if_the_pages_were_taken_away(day, inbox, out):
    put(inbox / "a.jpg", 0)
    settle(watching(day, inbox, out))
    (out / "a.jpg").unlink()
    day.close()
    put(inbox / "b.jpg", 2)
    with Batch(day.path) as again:
        assert settle(watching(again, inbox, out)) == [2]
    assert delivered(out) == {"b.jpg": 2}


def test_the_output_follows_replacements_and_later_decisions(day, inbox, out):
    hot = watching(day, inbox, out)
    put(inbox / "a.jpg", 0)
    put(inbox / "b.jpg", 3)
    settle(hot)
    put(inbox / "a.jpg", 1)
    settle(hot)
    assert delivered(out) == {}
    decide(day, 2, True)
    settle(hot)
    assert delivered(out) == {"b.jpg": 3}


def test_a_photo_replaced_just_before_delivery_does_not_leave_on_the_old_verdict(day, inbox, out):
    hot = watching(day, inbox, out)
    put(inbox / "a.jpg", 0)
    list(hot.poll(Job()))
    for _ in hot.poll(Job()):
        put(inbox / "a.jpg", 1)
    assert (delivered(out), hot.take_problems()) == ({}, [])


def test_clearing_the_inbox_takes_no_page_back(day, inbox, out):
    hot = watching(day, inbox, out)
    put(inbox / "a.jpg", 0)
    settle(hot)
    (inbox / "a.jpg").unlink()
    put(inbox / "b.jpg", 2)
    day.recheck()
    settle(hot)
    assert delivered(out) == {"a.jpg": 0, "b.jpg": 2}


def test_a_report_that_cannot_be_written_is_told_once_and_stops_nothing(day, inbox, out):
    report = out.parent / "absent" / "r.csv"
    hot = HotFolder(day, inbox, Export(report=report, pages=out, look=Look.PHOTO))
    put(inbox / "a.jpg", 0)
    settle(hot)
    hot.finish()
    assert [problem.path for problem in hot.take_problems()] == [report]
    assert delivered(out) == {"a.jpg": 0}
    report.parent.mkdir()
    hot.finish()
    assert "a.jpg" in report.read_text(encoding="utf-8-sig")


@pytest.mark.parametrize("target", ["pages", "copies"])
def test_nothing_is_delivered_into_the_watched_folder(day, inbox, target):
    with pytest.raises(FileError, match="watched folder"):
        HotFolder(day, inbox, Export(**{target: inbox / "out"}))
