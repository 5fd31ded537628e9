"""What the Lettrines tab shows of a collection, worked out away from the GUI thread."""

from dataclasses import dataclass, replace

import numpy as np

from docinspect.engine.lettrines.collection.catalogue import Catalogue, Relation
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import known_styles
from docinspect.engine.lettrines.search.facets import Filter, Filtered, narrow
from docinspect.engine.lettrines.search.rankings import search
from docinspect.engine.lettrines.search.results import Results
from docinspect.engine.lettrines.search.sorting import ORDERS
from docinspect.engine.lettrines.styles.suggestions import Suggestions, suggest
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.arrangement import Arrangement
from docinspect.gui.lettrines.model.query import QueryImage
from docinspect.gui.lettrines.model.request import Request

MOST_RESULTS = 1_000


@dataclass(frozen=True)
class CollectionViewState:
    request: Request
    catalogue: Catalogue
    suggestions: Suggestions
    styles: list[str]
    unfiltered: Filtered
    """The counts with no filter, which say what the sidebar lists."""
    filtered: Filtered
    arrangement: Arrangement
    results: Results | None
    asked: dict[QueryImage, int]
    """The row of each wanted example that is itself in the collection."""

    def relation(self, row: int) -> Relation | None:
        """Return a row's relation to the query: as recorded, or else as the ranking verified."""
        pairs = ((min(row, other), max(row, other)) for other in self.asked.values())
        recorded = next(filter(None, map(self.catalogue.pairs.get, pairs)), None)
        is_verified = self.results is not None and row in (self.results.scores.alignments or ())
        return recorded or (Relation.SAME if is_verified else None)


def build_view_state(
    collection: Collection, request: Request, last: CollectionViewState | None, job: Job
) -> CollectionViewState:
    """Answer a request. Whatever still holds of the `last` answer is used again."""
    catalogue = collection.catalogue
    suggestions = suggest(catalogue)
    same = last if last and last.catalogue is catalogue else None
    unfiltered = same.unfiltered if same else narrow(catalogue, suggestions, Filter())
    if same and same.request.filter == request.filter:
        filtered = same.filtered
    else:
        filtered = narrow(catalogue, suggestions, request.filter) if request.filter else unfiltered
    job.check()
    results = None
    if request.is_search:
        results = _search(collection, catalogue, request, filtered.passing, last, job)
        arrangement = Arrangement.of([("", results.rows)])
    else:
        groups = ORDERS[request.order].arrange(catalogue, suggestions, filtered.passing)
        arrangement = Arrangement.of((group.title, group.rows) for group in groups)
    is_same_query = same and same.request.query == request.query
    return CollectionViewState(
        request,
        catalogue,
        suggestions,
        known_styles(catalogue),
        unfiltered,
        filtered,
        arrangement,
        results,
        same.asked if same and is_same_query else _rows_of_examples(catalogue, request),
    )


def _rows_of_examples(catalogue: Catalogue, request: Request) -> dict[QueryImage, int]:
    rows = {each: each.row_in(catalogue) for each in request.query.like}
    return {each: row for each, row in rows.items() if row is not None}


def _search(
    collection: Collection,
    catalogue: Catalogue,
    request: Request,
    among: np.ndarray,
    last: CollectionViewState | None,
    job: Job,
) -> Results:
    if request.cut is not None:
        catalogue = replace(catalogue, settings=replace(catalogue.settings, cut=request.cut))
    if last and last.results is not None:  # labelling a result should not cost a new search
        ranked = last.results.catalogue
        then = last.request.query, last.request.ranking, ranked.sources, ranked.settings
        now = request.query, request.ranking, catalogue.sources, catalogue.settings
        if then == now and np.array_equal(last.filtered.passing, among):
            return last.results
    return search(
        collection,
        *(each.lettrine for each in request.query.like),
        unlike=[each.lettrine for each in request.query.unlike],
        by=request.ranking,
        top=MOST_RESULTS,
        among=among,
        catalogue=catalogue,
        job=job,
    )
