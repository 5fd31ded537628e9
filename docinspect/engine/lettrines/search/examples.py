"""What a query is made of: a lettrine of the collection, a cut image, or any photo or page."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from docinspect.engine.errors import as_file_error
from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.io.files import content_hash, stamp_of
from docinspect.engine.io.images import Pixels, read_picture
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.detection.photos import initials_in_photo
from docinspect.engine.lettrines.detection.quads import Quad
from docinspect.engine.lettrines.detection.subject import Subject, subject_of
from docinspect.engine.lettrines.features.extract import WHOLE, Lettrine, RelativeBox, analyse
from docinspect.engine.lettrines.indexing.planning import SAME_PLACE
from docinspect.engine.lettrines.letters.reader import Reading, read_letter


@dataclass(frozen=True, eq=False)
class Example:
    lettrine: Lettrine
    path: Path
    page: int
    page_size: tuple[int, int]
    """Width and height in pixels."""
    quad: Quad | None
    """Where the lettrine lies on the page. None if it is the whole image."""
    size: tuple[int, int]
    """The lettrine's width and height in pixels, once it is squared up."""
    subject: Subject
    choices: tuple[Quad, ...] = ()
    """All the initials that were found on the page, the likeliest to be meant first."""
    reading: Reading | None = None
    """None for an image that is no initial."""
    row: int | None = None
    """None unless it was taken from the collection."""

    @property
    def is_initial(self) -> bool:
        return self.subject is Subject.INITIAL

    @property
    def is_page(self) -> bool:
        """Whether the image holds more than a lettrine, even if only some text around it."""
        return self.subject is Subject.PAGE or bool(self.choices)

    @property
    def box(self) -> RelativeBox:
        return self.quad.box if self.quad else WHOLE

    @property
    def remark(self) -> str:
        """What the user should know of how the image was taken, or ""."""
        if self.subject is Subject.PAGE:
            return tr("No initial was found on this page, so all of it is the query.")
        if not self.is_initial:
            return tr("This image does not look like an initial, so it has no style or letter.")
        if len(self.choices) > 1:
            return tr_count(
                "The image shows {n} other initial, which you can choose instead.",
                "The image shows {n} other initials, which you can choose instead.",
                len(self.choices) - 1,
            )
        return ""

    def pixels(self, collection: Collection | None) -> tuple[Pixels, bool]:
        """The lettrine at full size and True, or its thumbnail and False if its file is away."""
        if collection is not None and self.row is not None:
            return collection.pixels(self.row)
        page = read_picture(self.path, self.page).pixels
        pixels = self.quad.cut_from(page) if self.quad else page
        return pixels, True

    def row_in(self, catalogue: Catalogue) -> int | None:
        """The lettrine of a collection that this is, if it is one."""
        if self.row is not None:
            return self.row
        overlaps = {
            row: self.box.overlap(catalogue.sources.box(row))
            for row in _rows_from(catalogue, self.path, self.page)
        }
        best = max(overlaps, key=overlaps.__getitem__, default=None)
        return best if best is not None and overlaps[best] >= SAME_PLACE else None


def read_example(
    path: Path,
    page: int = 1,
    *,
    quad: Quad | RelativeBox | None = None,
    whole: bool = False,
    levels: str = "means",
) -> Example:
    """Read an image as a query. In a page or a close-up, the initial is found and squared up.

    `quad` is the user's own choice of place. `whole` takes the image as it is.
    `levels` names how the collection's three grey levels are set.
    """
    picture = read_picture(path, page)
    choices = () if whole else tuple(initials_in_photo(picture.pixels))
    if isinstance(quad, RelativeBox):
        quad = Quad.of(quad)
    quad = quad or next(iter(choices), None)
    pixels = quad.cut_from(picture.pixels) if quad else picture.pixels
    lettrine = analyse(pixels, levels)
    subject = Subject.INITIAL if quad in choices else subject_of(lettrine.grey)
    if subject is Subject.PAGE and quad:
        subject = Subject.INITIAL  # a loose box looks like a page, but was meant as an initial
    elif subject is Subject.PAGE and whole:
        subject = Subject.OTHER
    reading = read_letter(lettrine.grey) if subject is Subject.INITIAL else None
    size = pixels.shape[1], pixels.shape[0]
    return Example(lettrine, path, page, picture.size, quad, size, subject, choices, reading)


def example_of_file(
    catalogue: Catalogue, path: Path, page: int = 1, *, whole: bool = False
) -> Example:
    """Read an image as a query of this collection. One that it holds uncut stays so."""
    is_held_whole = not catalogue.sources.is_cut[_rows_from(catalogue, path, page)].all()
    return read_example(path, page, whole=whole or is_held_whole, levels=catalogue.settings.levels)


def example_of_row(collection: Collection, row: int) -> Example:
    """A lettrine as it was indexed, which needs no source file."""
    sources, lettrine = collection.catalogue.sources, collection.lettrine(row)
    page, is_initial = sources.page(row), collection.catalogue.is_initial[row]
    width, height = sources.records["size"][row].tolist()
    return Example(
        lettrine,
        page.path,
        page.page,
        (width, height),
        Quad.of(sources.box(row)) if sources.is_cut[row] else None,
        sources.box_in_pixels(row)[2:],
        Subject.INITIAL if is_initial else Subject.GRAPHIC,
        reading=read_letter(lettrine.grey) if is_initial else None,
        row=row,
    )


def _rows_from(catalogue: Catalogue, path: Path, page: int) -> list[int]:
    """The lettrines from this page of a file with these very bytes; first those under this name."""
    sources = catalogue.sources
    if not path.is_file():
        return []
    with as_file_error(path):
        size, modified = stamp_of(path)
    rows = np.flatnonzero(sources.records["bytes"] == size)
    rows = rows[(sources.records["page"][rows] == page) & sources.present[rows]]
    file = path.resolve()
    named = [row for row in rows.tolist() if sources.path(row) == file]
    if unchanged := [row for row in named if sources.records["modified"][row] == modified]:
        return unchanged
    if not len(rows):
        return []
    copies = rows[sources.records["hash"][rows] == content_hash(path)].tolist()
    return sorted(copies, key=lambda row: row not in named)
