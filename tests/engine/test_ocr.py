import shutil
import subprocess

import numpy as np
import pytest

from docinspect.engine import ocr
from docinspect.engine.errors import DocinspectError

TEXT = "abcdefghij\nKLMNO PQRST\n42"
PAGE = np.full((40, 40), 200, np.uint8)


@pytest.fixture
def tesseract(monkeypatch):
    """Stands in for the program, and answers by page segmentation mode."""
    answers = {}

    def run(command, **options):
        return subprocess.CompletedProcess(command, *answers[command[command.index("--psm") + 1]])

    monkeypatch.setattr(shutil, "which", lambda *names, **options: "tesseract")
    monkeypatch.setattr(subprocess, "run", run)
    return answers


@pytest.mark.parametrize(
    ("read", "share"),
    [
        ("klmnopqrst ABC DEFGHIJ", 1),
        ("abcdXfghij klmnopqrst", 0.95),
        ("abcdefghij", 0.5),
        ("abc", 0),
        ("", 0),
    ],
)
def test_the_share_read_ignores_case_spaces_order_and_scraps(read, share):
    assert ocr.share_read(TEXT, read) == pytest.approx(share)


def test_scraps_alone_cannot_be_scored():
    with pytest.raises(DocinspectError, match="too short"):
        ocr.share_read("42\nTotal", "42 Total")


def test_a_page_taken_for_a_picture_is_read_again_as_one_block(tesseract):
    tesseract.update({"3": (0, b"", b""), "6": (0, b"abcdefghij", b"")})
    assert ocr.ocr_accuracy(PAGE, TEXT) == 0.5


def test_a_missing_language_is_named(tesseract):
    tesseract["3"] = 1, b"", b"Failed loading language 'fra'"
    with pytest.raises(DocinspectError, match="lacks the language 'fra'"):
        ocr.read_text(PAGE, "fra")


def test_without_tesseract_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *names, **options: None)
    with pytest.raises(DocinspectError, match=r"Linux.*macOS.*Windows"):
        ocr.read_text(PAGE)


def test_one_missing_language_of_two_is_an_error_though_tesseract_only_warns(tesseract):
    tesseract["3"] = 0, b"text", b"Failed loading language 'fra'"
    with pytest.raises(DocinspectError, match="lacks the language 'fra'"):
        ocr.read_text(PAGE, "eng+fra")


def test_each_word_is_as_high_as_its_line(tesseract):
    rows = [
        "level left top width height text",
        "4 4 10 32 10 ",
        '5 4 12 8 6 "a',
        "5 20 10 16 10 Tip",
    ]
    tesseract["3"] = 0, "\n".join(rows).replace(" ", "\t").encode(), b""
    assert ocr.read_words(PAGE) == [('"a', 0.1, 0.25, 0.3, 0.5), ("Tip", 0.5, 0.25, 0.9, 0.5)]
