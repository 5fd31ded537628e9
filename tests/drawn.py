"""What the fixtures draw, and small images and layout files for tests to make."""

import numpy as np

from docinspect.engine.io import images
from docinspect.samples.books import sample_books

STYLES = ("crible", "hatched", "plain")
LETTERS = "ABMS"
COUNT = len(STYLES) * len(LETTERS)


def noise(seed=0, shape=(40, 30)):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def write_image(path, pixels=None, format="PNG", **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(images.encode(noise() if pixels is None else pixels, format, **options))
    return path


def row_of(collection, ending):
    (row,) = [
        row
        for row, path in enumerate(collection.catalogue.sources.full_paths)
        if path.replace("\\", "/").endswith(ending)
    ]
    return row


def alto(*zones, size=(200, 300), label="DropCapitalZone"):
    blocks = "".join(
        f'<TextBlock TAGREFS="T1" HPOS="{x}" VPOS="{y}" WIDTH="{w}" HEIGHT="{h}"/>'
        for x, y, w, h in zones
    )
    return f"""<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
      <Tags><OtherTag ID="T1" LABEL="{label}"/><OtherTag ID="T2" LABEL="MainZone"/></Tags>
      <Layout><Page WIDTH="{size[0]}" HEIGHT="{size[1]}"><PrintSpace>{blocks}
        <TextBlock TAGREFS="T2" HPOS="0" VPOS="0" WIDTH="90" HEIGHT="90"/>
      </PrintSpace></Page></Layout></alto>"""


def retag(path, comment=b"edited"):
    """Give a JPEG or PNG file other bytes, and leave its pixels as they are."""
    content = path.read_bytes()
    if content.startswith(b"\xff\xd8"):
        segment = b"\xff\xfe" + (len(comment) + 2).to_bytes(2) + comment
        path.write_bytes(content[:2] + segment + content[2:])
    else:
        path.write_bytes(content + comment)


def sample_row(collection, book, block):
    """The row of a block, such as "herbal-A", in one of the sample books."""
    catalogue = collection.catalogue
    (pages,) = [each.pages for each in sample_books() if each.title == book]
    ((number, box),) = [
        (number, initial.box)
        for number, page in enumerate(pages, start=1)
        for initial in page.initials
        if initial.block == block
    ]
    (row,) = [
        row
        for row in catalogue.rows.tolist()
        if book in catalogue.sources.full_paths[row]
        and catalogue.filled["folio"][row].endswith(str(number))
        and catalogue.sources.box(row).overlap(box) > 0.7
    ]
    return row
