import pypdfium2

from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.samples.books import draw_page
from tests.drawn import write_image


def test_a_page_is_searched_by_its_initial_or_by_the_box_that_is_named(run, store, tmp_path):
    page = draw_page("AB", style="crible")
    path = write_image(tmp_path / "page.jpg", page.pixels, "JPEG", quality=90)
    names = [path, f"{path}#xywh=10,20,300,200", f"{path}#xywh=9000,0,5,5", f"{path}#page=2"]
    found, named, outside, absent = run("search", *names, "--store", store, "--json").lines
    x, y, width, height = found["examples"][0]["box"]
    page_height, page_width = page.pixels.shape[:2]
    box = RelativeBox(
        x / page_width, y / page_height, (x + width) / page_width, (y + height) / page_height
    )
    assert max(box.overlap(initial.box) for initial in page.initials) > 0.7
    assert named["examples"][0]["box"] == [10, 20, 300, 200]
    assert outside["error"] == "the box does not lie on the page"
    assert absent["error"] == "the file has no page 2"
    whole = run("search", path, "--store", store, "--json", "--whole-images")
    assert whole.lines[0]["examples"][0]["box"] is None


def test_a_failed_block_search_says_so_before_its_table(run, store, initials):
    out = run("search", initials / "plain" / "A.jpg", "--store", store, "--by", "block").out
    assert out.index("No other impression") < out.index("Rank") < out.index("Look-alikes")


def test_a_plate_takes_its_captions_from_the_command_line(run, store, tmp_path):
    plate = tmp_path / "plate.pdf"
    options = "--store", store, "--title", "Initials", "--one-row-per", "book", "--caption"
    assert run("export", plate, *options, "size, Year").status == 0
    with pypdfium2.PdfDocument(plate) as document:
        text = document[0].get_textpage().get_text_range()
    assert "×" in text
    assert ".jpg" not in text
    assert run("export", plate, *options, "colour").status == 2
