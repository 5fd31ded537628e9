import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from docinspect.engine.io import images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.indexing.layouts import layouts_beside, match_layouts
from tests.drawn import alto, noise, write_image
from tests.engine.io.test_images import STORED

ZONE = (20, 60, 40, 30)
BOX = pytest.approx((0.1, 0.2, 0.3, 0.3))
BLOCK = '<Illustration TYPE="dropcap" HPOS="20" VPOS="60" WIDTH="40" HEIGHT="30"/>'


def page(seed=0, size=(200, 300)):
    return cv2.resize(noise(seed, (12, 8)), size)


def naming(image, *pages):
    """An ALTO file whose pages are each given as attributes and content."""
    pages = pages or [('WIDTH="200" HEIGHT="300"', BLOCK)]
    body = "".join(f"<Page {attributes}>{content}</Page>" for attributes, content in pages)
    return f"<alto><Description><fileName>{image}</fileName></Description>{body}</alto>"


@pytest.fixture
def match(tmp_path):
    """Write files, and return the zones by file and page, and the problems' causes."""

    def run(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            if isinstance(content, str):
                (tmp_path / name).write_text(content, "utf-8")
            else:
                write_image(tmp_path / name, content)
        paths = [path for path in tmp_path.rglob("*.*") if path.suffix != ".xml"]
        found = match_layouts(tmp_path.rglob("*.xml"), paths)
        zones = {
            (ref.path.relative_to(tmp_path).as_posix(), ref.page): list(boxes)
            for ref, boxes in found.zones.items()
        }
        return zones, " ".join(problem.cause for problem in found.problems)

    return run


@pytest.mark.parametrize("label", ["Initiales", "Initial", "Initiale_ornée", "Lettres ornées"])
def test_zones_go_by_many_names(match, label):
    assert match({"f.png": page(), "f.xml": alto(ZONE, label=label)}) == ({("f.png", 1): [BOX]}, "")


def test_ordinary_ocr_says_nothing_of_its_page(match):
    assert match({"f.png": page(), "f.xml": alto(ZONE, label="Initialized")}) == ({}, "")


def test_page_2010_gives_points_as_elements(match):
    xml = """<PcGts><Page imageFilename="f.png" imageWidth="200" imageHeight="300">
      <TextRegion type="drop-capital"><Coords><Point x="20" y="60"/><Point x="60" y="90"/></Coords>
      </TextRegion></Page></PcGts>"""
    assert match({"f.png": page(), "page/f.xml": xml}) == ({("f.png", 1): [BOX]}, "")


def test_with_no_page_size_zones_are_in_the_images_pixels(match):
    xml = naming("f.png", ("", BLOCK))
    assert match({"f.png": page(), "f.xml": xml}) == ({("f.png", 1): [BOX]}, "")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"1.png": page(), "2.png": page(1), "alto/1.xml": naming("2.png")}, "describes 2.png"),
        ({"bookA/f.xml": naming("f.png"), "bookB/f.png": page()}, "not found"),
        ({"alto/f.xml": naming("f.png"), "a/f.png": page(), "b/f.png": page(1)}, "several"),
        ({"f.xml": naming("f.png"), "f.png": page(size=(300, 200))}, "another shape"),
        ({"f.xml": naming("f.png", ("", BLOCK), ("", "")), "f.png": page()}, "cannot be paired"),
        ({"f.xml": naming("f.png")[:-9], "f.png": page()}, "broken"),
    ],
)
def test_a_layout_in_doubt_is_reported_and_cuts_nothing(match, files, cause):
    zones, problems = match(files)
    assert not zones
    assert cause in problems


@pytest.mark.parametrize(("xml", "named"), [("other.xml", "F.tif"), ("f.xml", "old name.png")])
def test_either_name_finds_the_image(match, xml, named):
    assert match({"f.png": page(), xml: naming(named)}) == ({("f.png", 1): [BOX]}, "")


def test_of_two_sizes_the_large_one_is_cut_and_the_small_one_passed_over(match):
    large, small = page(size=(400, 600)), page(size=(50, 75))
    zones, _ = match({"alto/f.xml": naming("f.png"), "big/f.png": large, "a/f.png": small})
    assert zones == {("big/f.png", 1): [BOX], ("a/f.png", 1): []}


@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
@pytest.mark.parametrize("drawn_on", ["stored", "upright"])
def test_a_zone_finds_its_initial_in_a_turned_image(tmp_path, orientation, drawn_on):
    upright = np.zeros((300, 200), np.uint8)
    upright[60:90, 20:60] = 255
    stored = np.ascontiguousarray(STORED[orientation](upright))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    image = write_image(tmp_path / "f.png", stored, exif=exif)
    seen = stored if drawn_on == "stored" else upright
    (tmp_path / "f.xml").write_text(alto(cv2.boundingRect(seen), size=seen.shape[::-1]))
    (box,) = match_layouts(layouts_beside(image), [image]).zones[PageRef(image)]
    assert np.array_equal(box.cut_from(images.read_grey(image)), np.full((30, 40), 255))


def test_a_layout_of_several_pages_follows_the_images_in_order(match):
    files = {f"p{n}.png": page(n) for n in (9, 10, 11)}
    xml = naming("", ("", ""), ("", BLOCK), ("", ""))
    assert match({**files, "book.xml": xml}) == ({("p10.png", 1): [BOX]}, "")


@pytest.mark.parametrize(
    "pages", [[("", ""), ("", BLOCK), ("", "")], [('PHYSICAL_IMG_NR="2"', BLOCK)]]
)
def test_a_layout_finds_its_page_in_a_file_of_several(match, tmp_path, pages):
    others = [Image.fromarray(page(n)) for n in (1, 2)]
    write_image(tmp_path / "book.tif", page(), "TIFF", save_all=True, append_images=others)
    assert match({"book.xml": naming("book.tif", *pages)}) == ({("book.tif", 2): [BOX]}, "")
