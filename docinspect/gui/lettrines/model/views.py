"""The tab's four views. Each arranges the same filtered lettrines in its own way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from docinspect.engine.i18n import N_, tr
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.records.alphabets import (
    Alphabet,
    alphabets_of,
    by_letter,
    candidates,
)
from docinspect.engine.lettrines.records.blocks import crossing_books, repeated_blocks
from docinspect.engine.lettrines.records.books import (
    Book,
    Evidence,
    books_of,
    evidence,
    rows_of_book,
)
from docinspect.engine.lettrines.search.rankings import search
from docinspect.engine.lettrines.search.results import Results
from docinspect.engine.lettrines.search.sorting import ORDERS, Group, arrange_by
from docinspect.engine.lettrines.styles.suggestions import Suggestions
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.arrangement import GAP, Arrangement
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS, BOOKS, LETTRINES, Request

MOST_RESULTS = 1_000
QUEUES = ("boxes", "doubt")
"""The orders that list only what is left to check."""
BLOCK_LISTS = {
    "repeated": N_("Every repeated block"),
    "crossing": N_("Blocks found in several books"),
    "pairs": N_("The pairs that you recorded"),
}


class Block(NamedTuple):
    number: int


class Candidates(NamedTuple):
    """The lettrines that might fill a gap in an alphabet."""

    alphabet: Alphabet
    letters: str


@dataclass(frozen=True)
class Contents:
    arrangement: Arrangement
    results: Results | None = None
    books: Sequence[Book] = ()
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Question:
    """All that a view is made from."""

    collection: Collection
    catalogue: Catalogue
    suggestions: Suggestions
    passing: np.ndarray
    """Which rows pass the filters."""
    request: Request
    known_results: Results | None
    """The last search, if nothing that it rests on has changed."""
    job: Job


def _lettrines(question: Question) -> Contents:
    request, shown = question.request, (question.catalogue, question.suggestions, question.passing)
    if request.is_search:
        results = _search(question)
        return Contents(_of_groups(results.groups), results)
    if request.order in QUEUES:
        groups = ORDERS[request.order].arrange(*shown)
    elif (request.group_by, request.order) == ("style", "file"):
        groups = ORDERS["style"].arrange(*shown)  # it also puts look-alikes side by side
    else:
        groups = arrange_by(
            *shown, request.order, descending=request.descending, group_by=request.group_by
        )
    return Contents(_of_groups(groups))


def _search(question: Question) -> Results:
    request, catalogue = question.request, question.catalogue
    if request.cut is not None:
        catalogue = replace(catalogue, settings=replace(catalogue.settings, cut=request.cut))
    if (known := question.known_results) and known.catalogue.settings == catalogue.settings:
        return known.with_catalogue(catalogue)
    return search(
        question.collection,
        *(each.example for each in request.query.like),
        unlike=[each.example for each in request.query.unlike],
        by=request.ranking,
        top=MOST_RESULTS,
        among=question.passing,
        catalogue=catalogue,
        job=question.job,
    )


def _books(question: Question) -> Contents:
    catalogue, request = question.catalogue, question.request
    passing = catalogue.column("book").counts(question.passing)
    books = [
        book for book in books_of(catalogue).values() if book.name in passing or not request.filter
    ]
    if not books:
        return Contents(Arrangement())
    name = max(books, key=lambda book: (book.name == request.book, book.lettrines > 0)).name
    found, own = evidence(catalogue, name), rows_of_book(catalogue, name)
    sections: list[tuple[object, Rows]] = [
        *((share, np.ravel(share.blocks)) for share in found.shares),
        *((share, [*share.my_rows, *share.their_rows]) for share in found.alphabet_shares),
        (tr("The lettrines of {book}", book=name), own[question.passing[own]]),
    ]
    paired = 2 * sum(len(share.blocks) for share in found.shares)
    arrangement = replace(Arrangement.of(sections), paired=paired)
    return Contents(arrangement, books=books, evidence=found)


def _blocks(question: Question) -> Contents:
    """A block is shown whole if any of its impressions passes the filters."""
    catalogue, passing = question.catalogue, question.passing
    if question.request.blocks == "pairs":
        pairs = ORDERS["pairs"].arrange(catalogue, question.suggestions, passing)
        return Contents(_of_groups(pairs))
    if question.request.blocks == "crossing":
        passing = passing & crossing_books(catalogue)
    blocks = repeated_blocks(catalogue).items()
    return Contents(
        Arrangement.of((Block(number), rows) for number, rows in blocks if passing[rows].any())
    )


def _alphabets(question: Question) -> Contents:
    catalogue, gap = question.catalogue, question.request.gap
    letters = question.suggestions.shown_letters
    sections: list[tuple[object, Rows]] = []
    missing: list[str] = []
    for alphabet in alphabets_of(catalogue):
        if not question.passing[alphabet.rows].any():
            continue
        question.job.check()
        sections.append((alphabet, list(_a_to_z(by_letter(catalogue, alphabet, letters), missing))))
        if gap and gap.alphabet == alphabet.number:
            offered = candidates(catalogue, alphabet, gap.letters, letters)
            sections.append((Candidates(alphabet, gap.letters), offered))
    shown = Arrangement.of(sections)
    places = np.flatnonzero(shown.rows == GAP).tolist()
    return Contents(replace(shown, gaps=dict(zip(places, missing, strict=True))))


def _a_to_z(rows_by_letter: dict[str, list[int]], missing: list[str]) -> Iterator[int]:
    """Yield the rows, with one `GAP` for each run of absent letters, which `missing` is given."""
    for is_present, run in groupby(rows_by_letter, lambda letter: bool(rows_by_letter[letter])):
        if is_present:
            yield from (row for letter in run for row in rows_by_letter[letter])
        elif letters := "".join(run):
            missing.append(letters)
            yield GAP


def _of_groups(groups: Sequence[Group]) -> Arrangement:
    return Arrangement.of((group.title, group.rows) for group in groups)


@dataclass(frozen=True)
class View:
    title: str
    icon: str
    tip: str
    contents: Callable[[Question], Contents]
    thumbnail_side: int = 128
    """In pixels, until the user changes it."""


VIEWS = {
    LETTRINES: View(
        N_("Lettrines"), "view-grid-outline", N_("Browse, label and search"), _lettrines
    ),
    BOOKS: View(
        N_("Books"), "bookshelf", N_("Which other books share a book's woodblocks"), _books, 104
    ),
    BLOCKS: View(N_("Blocks"), "stamper", N_("The woodblocks printed more than once"), _blocks),
    ALPHABETS: View(
        N_("Alphabets"), "alphabetical-variant", N_("Sets of blocks, from A to Z"), _alphabets, 72
    ),
}
