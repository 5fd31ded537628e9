"""What the user has asked the Lettrines tab to show."""

from dataclasses import dataclass, field

from docinspect.engine.lettrines.search.facets import Filter
from docinspect.engine.lettrines.search.rankings import DEFAULT_RANKING
from docinspect.gui.lettrines.model.query import Query


@dataclass(frozen=True)
class Request:
    query: Query = field(default_factory=Query)
    ranking: str = DEFAULT_RANKING
    order: str = "file"
    filter: Filter = field(default_factory=Filter)
    cut: float | None = None
    """The cut t while it is being dragged, in place of the collection's."""

    @property
    def is_search(self) -> bool:
        return bool(self.query.like)
