"""What the Lettrines tab shows of a collection, worked out away from the GUI thread."""

from dataclasses import dataclass

import numpy as np

from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Column
from docinspect.engine.lettrines.collection.edits import known_styles
from docinspect.engine.lettrines.records.block_search import blocks_are_current
from docinspect.engine.lettrines.records.blocks import (
    Blocks,
    NearMiss,
    block_names,
    blocks_of,
    near_misses,
)
from docinspect.engine.lettrines.records.proposals import alphabets_are_current
from docinspect.engine.lettrines.search.facets import Filter, Filtered, narrow
from docinspect.engine.lettrines.search.results import Results
from docinspect.engine.lettrines.search.sorting import sort_keys
from docinspect.engine.lettrines.styles.suggestions import Suggestions, suggest
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.arrangement import Arrangement
from docinspect.gui.lettrines.model.request import BLOCKS, Request
from docinspect.gui.lettrines.model.views import VIEWS, Contents, Question


@dataclass(frozen=True)
class Overview:
    """What holds of a catalogue, whatever is asked of it."""

    catalogue: Catalogue
    suggestions: Suggestions
    is_unconfirmed: np.ndarray
    """Which rows have a style, a letter or a box that is only suggested."""
    styles: list[str]
    columns: list[str]
    sort_keys: dict[str, str]
    unfiltered: Filtered
    """The counts with no filter, which say what the sidebar lists."""
    blocks: Blocks
    block_names: Column
    records_are_current: bool
    """Whether blocks and alphabets have been sought among all of the lettrines."""


@dataclass(frozen=True)
class CollectionViewState(Overview):
    request: Request
    filtered: Filtered
    contents: Contents
    near_misses: list[NearMiss]

    @property
    def arrangement(self) -> Arrangement:
        return self.contents.arrangement

    @property
    def results(self) -> Results | None:
        return self.contents.results


def build_view_state(
    collection: Collection, request: Request, last: CollectionViewState | None, job: Job
) -> CollectionViewState:
    """Answer a request. Whatever still holds of the `last` answer is used again."""
    if request.is_search:  # the query's descriptors are the latest model's
        collection.update_models(job)
    catalogue = collection.catalogue
    same = last if last and last.catalogue is catalogue else None
    overview = same or _overview(catalogue)
    if same and same.request.filter == request.filter:
        filtered = same.filtered
    elif request.filter:
        filtered = narrow(catalogue, overview.suggestions, request.filter)
    else:
        filtered = overview.unfiltered
    job.check()
    passing = filtered.passing
    known = last.results if last and _is_same_search(last, request, catalogue, passing) else None
    question = Question(collection, catalogue, overview.suggestions, passing, request, known, job)
    misses = near_misses(catalogue) if request.view == BLOCKS else []
    return CollectionViewState(
        **{name: getattr(overview, name) for name in Overview.__dataclass_fields__},
        request=request,
        filtered=filtered,
        contents=VIEWS[request.view].contents(question),
        near_misses=[each for each in misses if passing[each.first] or passing[each.second]],
    )


def _overview(catalogue: Catalogue) -> Overview:
    suggestions = suggest(catalogue)
    return Overview(
        catalogue,
        suggestions,
        _unconfirmed(catalogue, suggestions),
        known_styles(catalogue),
        catalogue.columns,
        sort_keys(catalogue),
        narrow(catalogue, suggestions, Filter()),
        blocks_of(catalogue),
        block_names(catalogue),
        blocks_are_current(catalogue) and alphabets_are_current(catalogue),
    )


def _unconfirmed(catalogue: Catalogue, found: Suggestions) -> np.ndarray:
    style = (found.styles.padded(len(catalogue)) > 0) & ~found.confirmed
    letter = (found.letters.padded(len(catalogue)) > 0) & ~found.letter_confirmed
    return style | letter | catalogue.sources.unconfirmed


def _is_same_search(
    last: CollectionViewState, request: Request, catalogue: Catalogue, passing: np.ndarray
) -> bool:
    """Labelling a result should not cost a new search."""
    return (
        (last.request.query, last.request.ranking) == (request.query, request.ranking)
        and last.catalogue.vectors is catalogue.vectors
        and np.array_equal(last.filtered.passing, passing)
    )
