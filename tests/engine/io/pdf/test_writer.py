import io
import re
import shutil
import subprocess

import numpy as np
import pypdfium2
import pytest

from docinspect.engine.io import images
from docinspect.engine.io.pdf.sheets import (
    Sheet,
    Text,
    Word,
    embed_bilevel,
    embed_jpeg,
    scanned_sheet,
)
from docinspect.engine.io.pdf.writer import write_pdf
from tests.drawn import noise

BLANK = embed_jpeg(images.encode(np.full((30, 20), 255, np.uint8)))
WORDS = [
    Word("Reçu", 0.1, 0.1, 0.25, 0.15),
    Word("(n°12)", 0.28, 0.1, 0.5, 0.15),
    Word("Договор", 0.5, 0.5, 0.9, 0.56),
    Word("合同", 0.1, 0.8, 0.25, 0.85),
]


def written(sheets, **options):
    write_pdf(file := io.BytesIO(), sheets, **options)
    return file.getvalue()


def test_each_page_is_in_the_file_before_the_next_is_made():
    file, sizes = io.BytesIO(), []
    image = embed_jpeg(images.encode(noise()))

    def sheets():
        for _ in range(5):
            sizes.append(file.tell())
            yield scanned_sheet(image, (100, 100))

    assert write_pdf(file, sheets()) == 5
    assert np.diff(sizes).min() > len(image.content)


def test_no_pages_make_no_file():
    assert written([]) == b""


def test_pages_keep_their_order_sizes_and_bookmarks():
    names = {0: "première (1).jpg", 70: "a\\b)", 129: "last"}
    sheets = [scanned_sheet(BLANK, (100 + n, 200), bookmark=names.get(n, "")) for n in range(130)]
    with pypdfium2.PdfDocument(written(sheets, title="Dossier Müller")) as document:
        assert [page.get_width() for page in document] == list(range(100, 230))
        assert {m.get_dest().get_index(): m.get_title() for m in document.get_toc()} == names
        assert document.get_metadata_value("Title") == "Dossier Müller"
        assert pypdfium2.raw.FPDF_DocumentHasValidCrossReferenceTable(document)


def test_a_black_and_white_page_comes_back_bit_for_bit(tmp_path):
    grey = noise(shape=(1201, 803))
    sheet = scanned_sheet(embed_bilevel(grey), (803 / 4, 1201 / 4))
    (tmp_path / "a.pdf").write_bytes(written([sheet]))
    assert np.array_equal(images.read_grey(tmp_path / "a.pdf"), (grey >= 128) * 255)


def test_hidden_words_are_found_and_not_seen():
    with pypdfium2.PdfDocument(written([scanned_sheet(BLANK, (200, 300), WORDS)])) as document:
        assert document[0].render().to_numpy().min() == 255
        assert document[0].get_textpage().get_text_range().split() == [w.text for w in WORDS]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_pdftotext_finds_each_word_where_it_appears(tmp_path):
    (tmp_path / "a.pdf").write_bytes(written([scanned_sheet(BLANK, (200, 300), WORDS)]))
    run = subprocess.run(["pdftotext", "-bbox", tmp_path / "a.pdf", "-"], capture_output=True)
    assert not run.stderr
    pattern = r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)<'
    found = {text: list(map(float, box)) for *box, text in re.findall(pattern, run.stdout.decode())}
    for text, *box in WORDS:
        assert found[text] == pytest.approx(np.multiply(box, [200, 300, 200, 300]), abs=0.5)


def test_each_visible_character_has_its_own_glyph():
    def drawn(*lines):
        texts = [Text(line, 5, 25 + 50 * n, 24) for n, line in enumerate(lines)]
        with pypdfium2.PdfDocument(written([Sheet((80, 40), texts=texts)])) as document:
            return document[0].render().to_numpy().tobytes()

    assert len({drawn(each) for each in ("", "ꝑ", "⁊", "é", "ס")}) == 5
    assert drawn("é", "ꝑ⁊") == drawn("é")
