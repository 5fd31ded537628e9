import base64
import re

import pytest

from docinspect.engine.captures.batch import edits
from docinspect.engine.captures.export.notes import note_text, write_note
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.io import images
from tests.inbox import decide, number_in, put, take

ALS_DARK, ALS_GOOD, BOS_DARK = 1, 2, 3


@pytest.fixture
def batch(day, inbox):
    for name, number in {"alice/IMG_1": 1, "alice/IMG_2": 2, "robert/IMG_1": 3}.items():
        put(inbox / f"{name}.jpg", number)
    take(day, inbox)
    return day


def thumbnails(note):
    return [base64.b64decode(each) for each in re.findall(r'base64,([^"]+)', note)]


def test_a_note_shows_only_its_senders_photos_with_the_place_marked(batch, tmp_path):
    batch.export(Export(notes=tmp_path / "notes"))
    note = (tmp_path / "notes" / "alice.html").read_text(encoding="utf-8")
    assert "robert" not in note
    assert "IMG_2" not in note
    assert "Too dark at the top left. Turn on a light" in note
    (thumbnail,) = thumbnails(note)
    red, green, _ = images.decode(thumbnail)[10, 25].tolist()
    assert red > green + 60
    (tmp_path / "shown.jpg").write_bytes(thumbnail)
    assert number_in(tmp_path / "shown.jpg") == 1


def test_a_note_is_withdrawn_once_its_case_is_settled(batch, tmp_path):
    batch.export(Export(notes=tmp_path / "notes"))
    batch.change(edits.stack_together(batch, [ALS_DARK, ALS_GOOD]))
    batch.export(Export(notes=tmp_path / "notes"))
    assert sorted(each.name for each in tmp_path.glob("notes/[!.]*")) == [
        "robert.html",
        "robert.txt",
    ]


def test_a_note_never_shows_the_photo_that_has_taken_a_files_name(batch, inbox, tmp_path):
    put(inbox / "alice" / "IMG_1.jpg", 3)
    write_note(tmp_path / "note.html", batch.results(), "alice")
    assert thumbnails((tmp_path / "note.html").read_text(encoding="utf-8")) == []


def test_the_text_gives_the_clerks_reason_in_the_senders_language(batch):
    decide(batch, ALS_GOOD, False, "Glare")
    text = note_text(batch.results(), "alice", "fr")
    assert "2 de vos photos" in text
    assert "2. IMG_2.jpg\n   Reflet" in text
    assert "Glare" not in text
    assert note_text(batch.results(), "nobody") == ""


def test_a_reason_stays_text(batch, tmp_path):
    decide(batch, ALS_DARK, False, "<script>")
    write_note(tmp_path / "note.html", batch.results(), "alice")
    assert "&lt;script&gt;" in (tmp_path / "note.html").read_text(encoding="utf-8")
