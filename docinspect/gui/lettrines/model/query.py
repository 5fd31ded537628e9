"""What the user is searching with, and the way back through earlier searches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from PySide6.QtGui import QImage

from docinspect.engine.errors import printable
from docinspect.engine.io import images
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.search.examples import Example, example_of_row
from docinspect.gui.widgets.picture import to_image

_THUMBNAIL_SIDE = 128


@dataclass(frozen=True, eq=False)
class QueryImage:
    """An example to search with, and how the window names and draws it."""

    example: Example
    name: str
    thumbnail: QImage

    @classmethod
    def of(cls, example: Example) -> Self:
        small = images.shrink(images.decode(example.lettrine.thumbnail), _THUMBNAIL_SIDE)
        return cls(example, printable(example.path.name), to_image(small))

    @classmethod
    def of_row(cls, collection: Collection, row: int) -> Self:
        return cls.of(example_of_row(collection, row))

    @property
    def row(self) -> int | None:
        """None for an image from outside the collection."""
        return self.example.row

    @property
    def page(self) -> PageRef:
        return PageRef(self.example.path, self.example.page)

    @property
    def place(self) -> object:
        """What two examples share if they are the same."""
        return self.page, self.example.quad


@dataclass(frozen=True)
class Query:
    """With no example, it is the whole collection."""

    like: tuple[QueryImage, ...] = ()
    unlike: tuple[QueryImage, ...] = ()

    def without(self, dropped: Sequence[QueryImage]) -> Query:
        places = [each.place for each in dropped]
        like, unlike = (
            tuple(each for each in side if each.place not in places)
            for side in (self.like, self.unlike)
        )
        return Query(like, unlike)

    def refined(self, examples: Sequence[QueryImage], *, like: bool) -> Query:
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
        if self.can_step(step):
            self._place += step
