"""What the user has asked the Lettrines tab to show."""

from dataclasses import dataclass, field
from typing import NamedTuple

from docinspect.engine.lettrines.search.facets import Filter
from docinspect.engine.lettrines.search.rankings import DEFAULT_RANKING
from docinspect.gui.lettrines.model.query import Query, QueryImage

LETTRINES, BOOKS, BLOCKS, ALPHABETS = "lettrines", "books", "blocks", "alphabets"


class Gap(NamedTuple):
    """Some letters in a row that an alphabet lacks."""

    alphabet: int
    letters: str


@dataclass(frozen=True)
class Request:
    view: str = LETTRINES
    filter: Filter = field(default_factory=Filter)

    query: Query = field(default_factory=Query)
    ranking: str = DEFAULT_RANKING
    cut: float | None = None
    """The cut t while it is being dragged, in place of the collection's."""

    order: str = "file"
    """A key to sort by, or one of the queues of things to check."""
    descending: bool = False
    group_by: str = ""
    as_table: bool = False

    book: str = ""
    """The book whose evidence is shown."""
    blocks: str = "repeated"
    """Which blocks are listed."""
    gap: Gap | None = None
    """The gap whose candidates are shown."""

    @property
    def like(self) -> tuple[QueryImage, ...]:
        """The examples being searched with. In the other views, the query waits."""
        return self.query.like if self.view == LETTRINES else ()

    @property
    def is_search(self) -> bool:
        return bool(self.like)
