"""What the Lettrines tab shows of a collection, worked out away from the GUI thread."""

from dataclasses import dataclass, field, replace

import numpy as np

from docinspect.engine.lettrines.collection.catalogue import Catalogue, Relation
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import known_styles
from docinspect.engine.lettrines.search.facets import Filter, Filtered, narrow
from docinspect.engine.lettrines.search.rankings import DEFAULT_RANKING, Results, search
from docinspect.engine.lettrines.search.sorting import ORDERS, Group
from docinspect.engine.lettrines.styles.suggestions import Suggestions, suggest
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.query import Query, QueryImage

MOST_RESULTS = 1_000


@dataclass(frozen=True)
class Request:
    query: Query = field(default_factory=Query)
    ranking: str = DEFAULT_RANKING
    order: str = "file"
    filter: Filter = field(default_factory=Filter)
    cut: float | None = None
    """The cut t while it is being dragged, in place of the collection's."""


@dataclass(frozen=True)
class CollectionViewState:
    request: Request
    catalogue: Catalogue
    suggestions: Suggestions
    styles: list[str]
    filtered: Filtered
    groups: list[Group]
    results: Results | None
    asked: dict[QueryImage, int]
    """The row of each wanted example that is itself in the collection."""

    def relation(self, row: int) -> Relation | None:
        """To the query: as the user recorded it, or else as the ranking verified it."""
        pairs = ((min(row, other), max(row, other)) for other in self.asked.values())
        recorded = next(filter(None, map(self.catalogue.pairs.get, pairs)), None)
        is_verified = self.results is not None and row in (self.results.scores.alignments or ())
        return recorded or (Relation.SAME if is_verified else None)


def build_view_state(
    collection: Collection, request: Request, last: CollectionViewState | None, job: Job
) -> CollectionViewState:
    catalogue = collection.catalogue
    if request.cut is not None:
        catalogue = replace(catalogue, settings=replace(catalogue.settings, cut=request.cut))
    suggestions = suggest(catalogue)
    filtered = narrow(catalogue, suggestions, request.filter)
    job.check()
    results = None
    if not request.query.like:
        groups = ORDERS[request.order].arrange(catalogue, suggestions, filtered.passing)
    else:
        results = _still_valid(last, request, catalogue, filtered) or search(
            collection,
            *(each.lettrine for each in request.query.like),
            unlike=[each.lettrine for each in request.query.unlike],
            by=request.ranking,
            top=MOST_RESULTS,
            among=filtered.passing,
            catalogue=catalogue,
            job=job,
        )
        groups = [Group("", results.rows)]
    rows = {
        each: catalogue.sources.lettrines_of(each.path).get(each.box)
        if each.row is None
        else each.row
        for each in request.query.like
    }
    asked = {each: row for each, row in rows.items() if row is not None}
    return CollectionViewState(
        request, catalogue, suggestions, known_styles(catalogue), filtered, groups, results, asked
    )


def _still_valid(
    last: CollectionViewState | None, request: Request, catalogue: Catalogue, filtered: Filtered
) -> Results | None:
    """Labelling a result should not cost a new search."""
    if last is None:
        return None
    then = last.request.query, last.request.ranking, last.catalogue.sources, last.catalogue.settings
    now = request.query, request.ranking, catalogue.sources, catalogue.settings
    return (
        last.results
        if then == now and np.array_equal(last.filtered.passing, filtered.passing)
        else None
    )
