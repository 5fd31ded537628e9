"""What the user is searching with, and the way back through earlier searches."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from PySide6.QtGui import QImage

from docinspect.engine.errors import printable
from docinspect.engine.io import images
from docinspect.engine.io.images import Pixels
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import WHOLE, Lettrine, RelativeBox, analyse
from docinspect.gui.widgets.picture import to_image

_PAGE_SIDE = 1_400
_PAGE_SHAPE = 1.2


@dataclass(frozen=True, eq=False)
class QueryImage:
    name: str
    path: Path
    box: RelativeBox
    size: tuple[int, int]
    lettrine: Lettrine
    thumbnail: QImage
    row: int | None = None
    """None for an image from outside the collection."""

    @classmethod
    def of_file(cls, path: Path, box: RelativeBox, levels: str) -> Self:
        pixels = box.cut_from(images.read_picture(path).pixels)
        lettrine = analyse(pixels, levels)
        return cls(
            printable(path.name),
            path,
            box,
            (pixels.shape[1], pixels.shape[0]),
            lettrine,
            _thumbnail(lettrine),
        )

    @classmethod
    def of_row(cls, collection: Collection, row: int) -> Self:
        sources, lettrine = collection.catalogue.sources, collection.lettrine(row)
        size = sources.box_in_pixels(row)[2:]
        return cls(
            sources.name(row),
            sources.path(row),
            sources.box(row),
            size,
            lettrine,
            _thumbnail(lettrine),
            row,
        )

    @property
    def is_a_page(self) -> bool:
        """Whether it has the size and shape of a whole page rather than of one initial."""
        is_large = max(self.size) >= max(_PAGE_SIDE, _PAGE_SHAPE * min(self.size))
        return self.row is None and self.box == WHOLE and is_large

    def row_in(self, catalogue: Catalogue) -> int | None:
        """Return its row, if it is in the collection. This may scan every row."""
        if self.row is not None:
            return self.row
        return catalogue.sources.lettrines_of(PageRef(self.path)).get(self.box)

    def pixels(self, collection: Collection | None) -> tuple[Pixels, bool]:
        """See `Collection.pixels`."""
        if collection and self.row is not None:
            return collection.pixels(self.row)
        return self.box.cut_from(images.read_picture(self.path).pixels), True


@dataclass(frozen=True)
class Query:
    """With no example, it is the whole collection."""

    like: tuple[QueryImage, ...] = ()
    unlike: tuple[QueryImage, ...] = ()

    def without(self, dropped: Sequence[QueryImage]) -> "Query":
        places = {(each.path, each.box) for each in dropped}
        like, unlike = (
            tuple(e for e in side if (e.path, e.box) not in places)
            for side in (self.like, self.unlike)
        )
        return Query(like, unlike)

    def refined(self, examples: Sequence[QueryImage], *, like: bool) -> "Query":
        rest = self.without(examples)
        return (
            Query((*rest.like, *examples), rest.unlike)
            if like
            else Query(rest.like, (*rest.unlike, *examples))
        )


class History:
    def __init__(self, first: Query | None = None) -> None:
        self._queries = [first or Query()]
        self._place = 0

    @property
    def query(self) -> Query:
        return self._queries[self._place]

    def visit(self, query: Query) -> None:
        self._queries[self._place + 1 :] = [query if query.like else Query()]
        self._place += 1

    def can_step(self, step: int) -> bool:
        return 0 <= self._place + step < len(self._queries)

    def step(self, step: int) -> None:
        self._place += step * self.can_step(step)


def _thumbnail(lettrine: Lettrine) -> QImage:
    return to_image(images.shrink(images.decode(lettrine.thumbnail), 128))
