import itertools
import re

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw

from docinspect.engine.errors import FileError
from docinspect.engine.io import images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import ALPHABET, Relation
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.exchange.image_files import write_images
from docinspect.engine.lettrines.exchange.plates import PlateDesign, preview_plate, write_plate
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.cuts import cutting
from docinspect.engine.lettrines.indexing.indexer import index
from tests.drawn import COUNT, noise, write_image

MM = 25.4 / 72


class Printed:
    """A PDF plate as a viewer reads it. Boxes are left, bottom, right and top, in millimetres."""

    def __init__(self, path, collection, rows, **design):
        self.remarks = write_plate(path, collection, rows, PlateDesign(**design))
        with pypdfium2.PdfDocument(path) as document:
            self.text = "".join(page.get_textpage().get_text_range() for page in document)
            self.text = self.text.replace("\xa0", " ")
            self.pages = [
                [(each.type, np.multiply(each.get_bounds(), MM)) for each in page.get_objects()]
                for page in document
            ]

    def boxes(self, kind=raw.FPDF_PAGEOBJ_IMAGE):
        return [box for each, box in self.pages[0] if each == kind]


@pytest.fixture
def plate(collection, tmp_path):
    return lambda rows, **design: Printed(tmp_path / "plate.pdf", collection, rows, **design)


@pytest.fixture
def block(collection, tmp_path):
    """Index a block of 30 by 20 mm, or of no known size, and return its row."""

    def block(**options):
        path = write_image(tmp_path / "block.png", noise(shape=(200, 300)), **options)
        index(collection, [path], whole_images=True)
        return COUNT

    return block


def test_a_30_mm_block_measures_30_mm_beside_a_true_scale_bar(plate, block):
    printed = plate([block(dpi=(254, 254))])
    ((left, bottom, right, top),) = printed.boxes()
    assert (right - left, top - bottom) == pytest.approx((30, 20), abs=0.02)
    assert np.ptp(printed.boxes(raw.FPDF_PAGEOBJ_PATH)[0][::2]) == pytest.approx(50, abs=0.02)
    assert "30 × 20 mm" in printed.text
    assert "50 mm" in printed.text
    assert not printed.remarks


def test_html_has_the_true_size_too(collection, block, tmp_path):
    write_plate(tmp_path / "a.html", collection, [block(dpi=(254, 254))], PlateDesign())
    width = re.search(r'style="width: ([\d.]+)pt', (tmp_path / "a.html").read_text("utf-8"))
    assert float(width[1]) * MM == pytest.approx(30, abs=0.02)


def test_what_is_not_to_scale_says_so(plate, block, collection):
    unsized = block()
    apply(collection, Edit({"dpi": {1: "10"}}))
    printed = plate([0, 1, unsized])
    assert printed.text.count("(not to scale)") == printed.text.count("(reduced to") == 1
    assert "1 lettrine is not at true size" in printed.remarks[0]
    assert not plate([unsized]).boxes(raw.FPDF_PAGEOBJ_PATH)
    assert not plate([0], true_size=False).boxes(raw.FPDF_PAGEOBJ_PATH)


def test_nothing_overlaps_or_leaves_the_paper(plate, collection):
    labels = {"dpi": {0: "10", 3: "100", 5: "2000"}, "book": {2: "Long title " * 99, 4: "x" * 200}}
    apply(collection, Edit(labels))
    printed = plate([*range(COUNT)] * 3, title="A title " * 99)
    assert sum(kind == raw.FPDF_PAGEOBJ_IMAGE for page in printed.pages for kind, _ in page) == 36
    for page in printed.pages:
        boxes = [box for kind, box in page if kind != raw.FPDF_PAGEOBJ_PATH]
        assert all(min(box) > 10 and box[2] < 200 and box[3] < 287 for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            assert (np.maximum(a[:2], b[:2]) >= np.minimum(a[2:], b[2:])).any()
    assert "cut short" in printed.remarks[0]


def test_a_cut_is_captioned_without_its_coordinates(plate, collection, tmp_path):
    page = PageRef(write_image(tmp_path / "leaf.png", noise(shape=(300, 200))))
    apply(collection, cutting(collection, page, RelativeBox(0.1, 0.1, 0.6, 0.5)))
    text = plate([COUNT]).text
    assert "leaf.png" in text
    assert "xywh" not in text


def test_captions_show_the_chosen_fields_and_no_suggestion(plate, collection):
    apply(collection, Edit({"year": {0: "1521"}, "folio": {0: "12r"}, "book": {0: "Hours"}}))
    text = plate([0], fields=["letter", "style", "year", "folio"], true_size=False).text
    assert text.split() == ["1.", "1521", "f.", "12r"]


def test_each_block_or_alphabet_has_a_row_of_its_own(plate, collection):
    letters = {0: "S", 1: "A", 2: "M", 4: "B", 5: "C"}
    alphabets = {0: "Lyon", 1: "Lyon", 2: "Lyon", 4: "Paris", 5: "Paris"}
    pairs = {(6, 9): Relation.SAME}
    apply(collection, Edit({"letter": letters, ALPHABET: alphabets}, pairs=pairs))
    printed = plate([4, 0, 1, 2, 5], fields=["letter"], one_row_per="alphabet")
    assert re.findall(r"Lyon|Paris|\b[A-Z]\b", printed.text) == ["Lyon", *"AMS", "Paris", *"BC"]
    grounds = [round(box[1]) for box in plate([6, 7, 9], one_row_per="block").boxes()]
    assert grounds[0] == grounds[1] > grounds[2]


def test_a_group_that_runs_over_is_named_again_on_the_next_page(plate, collection):
    apply(collection, Edit({"book": {0: "Hours"}}))
    assert "Hours (continued)" in plate([0] * 50, fields=[], one_row_per="book").text


def test_abbreviation_signs_are_printed_and_a_missing_script_is_named(plate, collection):
    apply(collection, Edit({"letter": {0: "ꝑ"}, "book": {0: "⁊ ספר"}}))
    printed = plate([0])
    assert "ꝑ" in printed.text
    assert "⁊ […]" in printed.text
    assert "ס פ ר" in printed.remarks[0]


def test_a_plate_shows_the_users_text_as_text(plate, collection, tmp_path):
    apply(collection, Edit({"book": {0: "<b>Ψαλτήριον & co"}}))
    write_plate(tmp_path / "plate.html", collection, range(5), PlateDesign("<i>Plate"))
    html = (tmp_path / "plate.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Ψαλτήριον &amp; co" in html
    assert "<i>" not in html
    assert html.count('src="data:image/jpeg') == html.count("src=") == 5
    text = plate(range(5), title="<i>Plate").text
    assert "<b>Ψαλτήριον & co" in text
    assert "<i>Plate" in text


def test_the_preview_is_the_page_that_is_printed(plate, collection, tmp_path):
    rows = [*range(COUNT)] * 5
    printed = plate(rows, title="Initials")
    preview = preview_plate(collection, rows, PlateDesign("Initials"), page=2, longest=421)
    with pypdfium2.PdfDocument(tmp_path / "plate.pdf") as document:
        page = document[1].render(421 / document[1].get_height(), grayscale=True).to_pil()
    assert preview.pages == len(printed.pages) > 1
    assert np.abs(images.to_grey(preview.pixels) - np.asarray(page, int)[:421]).mean() < 4


def test_a_plate_never_lands_on_a_source(collection, tmp_path):
    source = write_image(tmp_path / "book.pdf", format="PDF")
    index(collection, [source], whole_images=True)
    with pytest.raises(FileError, match="originals"):
        write_plate(source, collection, [0], PlateDesign())


def test_images_of_one_name_are_all_exported_at_full_size_and_once(collection, tmp_path):
    for _ in range(2):
        write_images(tmp_path / "out", collection, [0, 4])
    assert sorted(path.name for path in (tmp_path / "out").glob("*.png")) == ["A (2).png", "A.png"]
    exported = images.read_picture(tmp_path / "out" / "A (2).png")
    assert np.array_equal(exported.pixels, collection.pixels(4)[0])
    assert exported.dpi == pytest.approx(300, abs=0.1)


def test_a_thumbnail_never_replaces_a_full_picture(collection, initials, tmp_path):
    write_images(tmp_path / "out", collection, [0])
    (initials / "crible" / "A.jpg").unlink()
    assert "only a thumbnail" in write_images(tmp_path / "out", collection, [0])[0]
    assert {path.name for path in (tmp_path / "out").glob("*.png")} == {"A.png", "A_thumbnail.png"}


def test_a_caption_repeats_no_heading_and_its_number_joins_no_other(plate, collection):
    apply(collection, Edit({"book": {0: "Hours"}, "shelfmark": {0: "4° B 12"}}))
    text = plate([0], fields=["book", "shelfmark"], one_row_per="book", true_size=False).text
    assert text.splitlines() == ["Hours", "1.", "4° B 12"]
