import numpy as np
import pytest
from PIL import Image

from docinspect.engine import ocr
from docinspect.engine.captures.assessment.results import assess_all
from docinspect.engine.captures.calibration.ground_truth import (
    Truth,
    from_table,
    from_transcriptions,
)
from docinspect.engine.captures.export.pages import prepared_page
from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.io import images

LETTER = "Dear Madam, we have your letter"
PAGE = np.full((20, 20), 255, np.uint8)


def table(folder, text):
    (folder / "truth.csv").write_text(text, encoding="utf-8")
    return folder / "truth.csv"


def column(folder, cells):
    return table(folder, "file;accuracy\n" + "".join(f"a.jpg;{cell}\n" for cell in cells))


@pytest.fixture
def reader(monkeypatch):
    """An OCR that always reads the letter. It keeps the pages that it is shown."""
    shown = []
    monkeypatch.setattr(ocr, "installed_languages", lambda: ["eng"])
    monkeypatch.setattr(ocr, "read_text", lambda grey, *options: shown.append(grey) or LETTER)
    return shown


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0.93", "0,93", "93%", "93,5 %", "1", "0", "5e-2"], [0.93] * 3 + [0.935, 1, 0, 0.05]),
        (["93", "1", "0.5", "100", "40%"], [0.93, 0.01, 0.005, 1, 0.4]),
        (["0.5", ""], [0.5]),
    ],
)
def test_accuracies_are_read_as_people_type_them(tmp_path, cells, expected):
    assert [row.accuracy for row in from_table(column(tmp_path, cells))] == pytest.approx(expected)


@pytest.mark.parametrize("cell", ["good", "nan", "-0.1", "1.02", "101", "120%", "1e999"])
def test_a_wrong_accuracy_is_named_by_its_line(tmp_path, cell):
    with pytest.raises(FileError, match="line 3"):
        from_table(column(tmp_path, ["0.5", cell]))


def test_files_are_relative_to_the_table_whichever_system_typed_it(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.pdf").touch()
    path = table(tmp_path, "File,Accuracy,Document,Page\nin\\a.pdf,0.5,lease,2\nb.jpg,1,,\n")
    assert from_table(path) == [
        Truth(tmp_path / "in" / "a.pdf", 2, 0.5, "lease"),
        Truth(tmp_path / "b.jpg", 1, 1.0, ""),
    ]


@pytest.mark.parametrize(
    ("row", "words"), [("a.pdf,1,0", "page number"), (",1,1", "no file"), ("a.pdf,,1", "no row")]
)
def test_an_unusable_table_says_why(tmp_path, row, words):
    with pytest.raises(FileError, match=words):
        from_table(table(tmp_path, f"file,accuracy,page\n{row}\n"))


def test_the_page_that_is_read_is_the_one_that_is_handed_on(photos, reader):
    (photos / "sharp.txt").write_text(LETTER)
    list(from_transcriptions([photos / "sharp.jpg"]))
    (result,) = assess_all([photos / "sharp.jpg"])
    assert np.array_equal(reader[0], images.to_grey(prepared_page(result.capture).pixels))


def test_a_missing_language_is_refused_before_any_work(photos, reader):
    (photos / "sharp.txt").write_text(LETTER)
    with pytest.raises(DocinspectError, match="lacks the language 'fra'"):
        list(from_transcriptions([photos / "sharp.jpg"], "eng+fra"))
    assert not reader


def test_pages_are_grouped_by_their_text(tmp_path, reader):
    photos = [tmp_path / f"{name}.png" for name in "abcde"]
    for photo in photos:
        Image.fromarray(PAGE).save(photo)
    (tmp_path / "a.txt").write_text(LETTER)
    (tmp_path / "b.gt.txt").write_text(LETTER + "\n", encoding="utf-16")
    (tmp_path / "c.txt").write_text("0123456789")
    (tmp_path / "d.txt").write_text("")

    a, b, c, d = from_transcriptions(photos)

    assert [(row.path, row.accuracy) for row in (a, b, c)] == list(
        zip(photos, [1, 1, 0], strict=False)
    )
    assert a.document == b.document != c.document
    assert "d.txt: the transcription is too short" in str(d)


def test_form_feeds_part_the_pages_of_a_scan(tmp_path, reader):
    page = Image.fromarray(PAGE)
    page.save(tmp_path / "scan.tif", save_all=True, append_images=[page, page])
    (tmp_path / "scan.txt").write_text(f"0123456789\f\f{LETTER}\f")
    found = from_transcriptions([tmp_path / "scan.tif"])
    assert [(row.page, row.accuracy) for row in found] == [(1, 0), (3, 1)]


def test_with_no_transcription_the_error_says_where_to_put_one(tmp_path):
    with pytest.raises(DocinspectError, match=r"photo\.txt"):
        list(from_transcriptions([tmp_path / "a.jpg"]))
