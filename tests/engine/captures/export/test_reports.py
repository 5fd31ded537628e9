import csv

import openpyxl
import pytest

from docinspect.engine.captures.export.plan import Export
from tests.inbox import decide, put, take


@pytest.fixture
def batch(day, inbox):
    put(inbox / "=1+1.jpg", 0)
    put(inbox / "al" / "a&b.jpg", 1)
    put(inbox / "bo" / "a&b.jpg", 3)
    decide(day, take(day, inbox)[1], False, "<script>")
    return day


def test_names_stay_text_in_tables(batch, inbox):
    for suffix in ("csv", "xlsx"):
        batch.export(Export(report=inbox / f"report.{suffix}"))
    with (inbox / "report.csv").open(encoding="utf-8-sig") as file:
        assert [(row["file"], row["verdict"], row["case"]) for row in csv.DictReader(file)] == [
            ("'=1+1.jpg", "accept", ""),
            ("al/a&b.jpg", "retake", "al"),
            ("bo/a&b.jpg", "retake", "bo"),
        ]
    cell = openpyxl.load_workbook(inbox / "report.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1.jpg", "s")


def test_the_retake_list_tells_two_senders_photos_apart(batch, inbox):
    batch.export(Export(report=inbox / "report.html"))
    html = (inbox / "report.html").read_text(encoding="utf-8")
    retakes = html[html.index("<ol>") : html.index("</ol>")]
    assert "al/a&amp;b.jpg" in retakes
    assert "bo/a&amp;b.jpg" in retakes
    assert "1+1" not in retakes
    assert "<script" not in html
    assert html.count("data:image/jpeg") == 3
