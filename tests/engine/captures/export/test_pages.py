import csv
from dataclasses import replace

import openpyxl
import pytest
from PIL import ExifTags, Image

from docinspect.engine.captures.assessment.profile import default_profile
from docinspect.engine.captures.assessment.results import assess_all, result_of
from docinspect.engine.captures.batch.batch import decision
from docinspect.engine.captures.export.pages import copy_by_decision, write_pages
from docinspect.engine.captures.export.reports import write_report
from docinspect.engine.errors import FileError
from docinspect.engine.io import images
from docinspect.samples.photos import PAGE


def changed(result, **fields):
    return result_of(replace(result.capture, **fields), default_profile())


def test_names_and_reasons_stay_text_in_every_report(photos):
    (photos / "sharp.jpg").rename(photos / "=1+1.jpg")
    (photos / "blurred.jpg").rename(photos / "<b>x.jpg")
    blurred, sharp, _ = assess_all([photos])
    results = [changed(blurred, decision=decision(False, "<script>")), sharp]
    for suffix in ("csv", "xlsx", "html"):
        write_report(photos / f"report.{suffix}", results)
    with (photos / "report.csv").open(encoding="utf-8-sig") as file:
        assert [(row["file"], row["verdict"]) for row in csv.DictReader(file)] == [
            ("<b>x.jpg", "retake"),
            ("'=1+1.jpg", "accept"),
        ]
    cell = openpyxl.load_workbook(photos / "report.xlsx").active["A3"]
    assert (cell.value, cell.data_type) == ("=1+1.jpg", "s")
    html = (photos / "report.html").read_text(encoding="utf-8")
    retakes = html[html.index("<ol>") : html.index("</ol>")]
    assert "&lt;b&gt;x.jpg" in retakes
    assert "1+1" not in retakes
    assert "<b>x" not in html
    assert "<script" not in html
    assert html.count("data:image/jpeg") == 2


def test_copies_are_sorted_by_decision_and_the_originals_stay(photos, tmp_path):
    before = {path: path.read_bytes() for path in photos.iterdir()}
    blank, blurred, sharp = assess_all([photos])
    copy_by_decision(
        tmp_path / "out",
        [
            blank,
            changed(blurred, decision=decision(False)),
            changed(sharp, decision=decision(True), turns=1),
        ],
    )
    assert (tmp_path / "out" / "rejected" / "blurred.jpg").read_bytes() == before[
        photos / "blurred.jpg"
    ]
    assert (tmp_path / "out" / "undecided" / "no-text" / "blank.jpg").exists()
    assert (
        images.read_picture(tmp_path / "out" / "accepted" / "sharp.jpg").size
        == sharp.capture.reading.size[::-1]
    )
    assert {path: path.read_bytes() for path in photos.iterdir()} == before


def test_a_folder_is_not_sorted_in_two_ways(photos, tmp_path):
    (result,) = assess_all([photos / "sharp.jpg"])
    for _ in range(2):
        copy_by_decision(tmp_path / "out", [result])
    with pytest.raises(FileError, match="under undecided/accept"):
        copy_by_decision(tmp_path / "out", [changed(result, decision=decision(False))])
    assert len(list((tmp_path / "out").rglob("*.jpg"))) == 1


def test_pages_come_out_rectified_turned_and_without_their_location(photos):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    original = images.encode(images.read_grey(photos / "sharp.jpg"), quality=92, exif=exif)
    (photos / "sharp.jpg").write_bytes(original)
    results = [changed(each, turns=1) for each in assess_all([photos])]
    write_pages(photos, results)
    write_pages(photos / "pages.pdf", results)
    assert (photos / "sharp.jpg").read_bytes() == original
    with Image.open(photos / "sharp (2).jpg") as page:
        assert page.height / page.width == pytest.approx(PAGE[0] / PAGE[1], rel=0.04)
        assert not page.getexif()
        assert images.read_picture(photos / "pages.pdf").size == page.size
    assert images.count_pages(photos / "pages.pdf") == 1
    with pytest.raises(FileError, match="one of the originals"):
        write_pages(photos / "pages.pdf", list(assess_all([photos / "pages.pdf"])))
