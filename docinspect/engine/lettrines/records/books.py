"""Books, and the evidence that ties one to others: the blocks and alphabets that they share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from docinspect.engine.i18n import number, tr, tr_count
from docinspect.engine.io.folders import natural_key
from docinspect.engine.io.tables import folded
from docinspect.engine.lettrines.collection.catalogue import BOOK_FIELDS, Catalogue, Details
from docinspect.engine.lettrines.collection.column import distinct_pairs
from docinspect.engine.lettrines.collection.memo import per_catalogue
from docinspect.engine.lettrines.records.alphabets import Alphabet, alphabets_of, likely_alphabets
from docinspect.engine.lettrines.records.block_search import blocks_are_current
from docinspect.engine.lettrines.records.blocks import blocks_of, crossing_books
from docinspect.engine.lettrines.records.years import Years, read_years
from docinspect.engine.scipy_parts import scipy_part


@dataclass(frozen=True)
class Book:
    name: str
    details: Details
    """Its own record. A field that this lacks lists what its lettrines were given."""
    lettrines: int
    blocks: int
    shared_blocks: int
    """How many of its blocks are also in another book."""

    @property
    def years(self) -> Years | None:
        return read_years(self.details.get("year", ""))

    @property
    def citation(self) -> str:
        """Such as "Herbal (Paris, Jean Petit, 1518)"."""
        imprint = ", ".join(filter(None, map(self.details.get, ("place", "printer", "year"))))
        return f"{self.name} ({imprint})" if imprint else self.name


@dataclass(frozen=True)
class Share:
    book: Book
    blocks: list[tuple[int, int]]
    """For each shared block, its first impression in the book under study and in this one."""


@dataclass(frozen=True)
class AlphabetShare:
    """Other blocks of one alphabet: weaker evidence, since alphabets were copied."""

    book: Book
    alphabet: Alphabet
    my_rows: list[int]
    their_rows: list[int]


@dataclass(frozen=True)
class Evidence:
    book: Book
    sentences: list[str]
    shares: list[Share]
    """The book that shares most comes first."""
    alphabet_shares: list[AlphabetShare]


@per_catalogue
def books_of(catalogue: Catalogue) -> dict[str, Book]:
    """Every book that has a lettrine or a record, by name, in natural order."""
    column, codes = catalogue.column("book"), _book_codes(catalogue)
    numbers, size = blocks_of(catalogue).numbers, len(column.texts)
    counts = np.column_stack(
        [
            np.bincount(codes, minlength=size),
            np.bincount(distinct_pairs(codes, numbers)[0], minlength=size),
            np.bincount(
                distinct_pairs(codes, numbers * crossing_books(catalogue))[0], minlength=size
            ),
        ]
    ).tolist()
    given: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for field in BOOK_FIELDS:
        own = catalogue.own(field)
        for book, code, _ in zip(*distinct_pairs(codes, own.padded(len(codes))), strict=True):
            given[column.texts[book]][field].append(own.texts[code])
    held = {name: each for name, each in zip(column.texts, counts, strict=True) if name and each[0]}

    def book_named(name: str) -> Book:
        listed = {field: "; ".join(sorted(texts)) for field, texts in given[name].items()}
        return Book(name, {**listed, **catalogue.books.get(name, {})}, *held.get(name, (0, 0, 0)))

    return {name: book_named(name) for name in sorted({*held, *catalogue.books}, key=natural_key)}


def rows_of_book(catalogue: Catalogue, name: str) -> np.ndarray:
    in_book = catalogue.column("book").among({name}, len(catalogue))
    return np.flatnonzero(in_book & catalogue.sources.present)


def shared_counts(catalogue: Catalogue) -> dict[str, dict[str, int]]:
    """For every book, how many blocks it shares with each other book, the most first."""
    names = catalogue.column("book").texts
    books, blocks, _ = distinct_pairs(_book_codes(catalogue), blocks_of(catalogue).numbers)
    shape = len(names), len(catalogue) + 1
    holds = scipy_part("sparse").csr_array((np.ones(len(books), int), (books, blocks)), shape)
    shared = (holds @ holds.T).tocoo()
    counts: dict[str, dict[str, int]] = {name: {} for name in books_of(catalogue)}
    for place in np.lexsort((shared.col, -shared.data)):
        if shared.row[place] != shared.col[place]:
            counts[names[shared.row[place]]][names[shared.col[place]]] = int(shared.data[place])
    return counts


def evidence(catalogue: Catalogue, name: str) -> Evidence:
    """What ties a book to others. The historian concludes, as blocks were lent and sold."""
    books, numbers = books_of(catalogue), blocks_of(catalogue).numbers
    book, mine = books.get(name, Book(name, {}, 0, 0, 0)), rows_of_book(catalogue, name)
    names = catalogue.column("book")
    is_elsewhere = _book_codes(catalogue) > 0
    is_elsewhere[mine] = False
    is_my_block = np.isin(numbers, numbers[mine])

    my_row_of = {int(numbers[row]): row for row in reversed(mine.tolist())}
    impressions: dict[str, dict[int, int]] = defaultdict(dict)
    for row in np.flatnonzero(is_elsewhere & is_my_block).tolist():
        impressions[names[row]].setdefault(my_row_of[int(numbers[row])], row)
    shares = [Share(books[other], sorted(rows.items())) for other, rows in impressions.items()]
    shares.sort(key=lambda share: (-len(share.blocks), natural_key(share.book.name)))

    sets, alphabets = likely_alphabets(catalogue), alphabets_of(catalogue)
    in_my_set = (sets > 0) & np.isin(sets, sets[mine])
    siblings = defaultdict(list)
    for row in np.flatnonzero(is_elsewhere & in_my_set & ~is_my_block).tolist():
        siblings[names[row], sets[row]].append(row)
    alphabet_shares = [
        AlphabetShare(books[other], alphabets[n - 1], mine[sets[mine] == n].tolist(), rows)
        for (other, n), rows in siblings.items()
    ]
    alphabet_shares.sort(key=lambda share: (not share.alphabet.confirmed, -len(share.their_rows)))

    sentences = [*_block_sentences(book, shares), *_alphabet_sentences(shares, alphabet_shares)]
    is_bookless = catalogue.sources.present & (_book_codes(catalogue) == 0)
    if count := len(np.unique(numbers[is_bookless & is_my_block])):
        sentences.append(
            tr_count(
                "{n} of its blocks is among the lettrines that have no book yet.",
                "{n} of its blocks are among the lettrines that have no book yet.",
                count,
            )
        )
    if not blocks_are_current(catalogue):
        sentences.append(tr("Some lettrines have not been compared yet."))
    return Evidence(book, sentences, shares, alphabet_shares)


def _book_codes(catalogue: Catalogue) -> np.ndarray:
    return catalogue.column("book").padded(len(catalogue)) * catalogue.sources.present


def _block_sentences(book: Book, shares: list[Share]) -> Iterator[str]:
    """One for each printer, the one with most of the book's blocks first."""
    if not book.blocks:
        yield tr("The collection has no lettrine from this book.")
    elif not shares:
        yield tr_count(
            "Its only block was found in no other book.",
            "None of its {n} blocks was found in another book.",
            book.blocks,
        )
    by_printer = defaultdict(list)
    for share in shares:
        by_printer[folded(share.book.details.get("printer", ""))].append(share)
    counted = [
        (len({row for share in group for row, _ in share.blocks}), [each.book for each in group])
        for group in by_printer.values()
    ]
    for count, others in sorted(counted, key=lambda each: -each[0]):
        if book.blocks == 1:
            yield tr("Its only block is in {books}.", books=_books_phrase(others))
        else:
            yield tr_count(
                "{n} of its {total} blocks is in {books}.",
                "{n} of its {total} blocks are in {books}.",
                count,
                total=number(book.blocks),
                books=_books_phrase(others),
            )


def _alphabet_sentences(shares: list[Share], siblings: list[AlphabetShare]) -> Iterator[str]:
    if others := {each.book.name for each in siblings} - {each.book.name for each in shares}:
        yield tr_count(
            "Weaker evidence: {n} book has none of its blocks, but seems to share an alphabet.",
            "Weaker evidence: {n} books have none of its blocks, but seem to share an alphabet.",
            len(others),
        )


def _books_phrase(books: Sequence[Book]) -> str:
    """Such as "2 books of Jean Petit, 1518 to 1524", for books of one printer."""
    if printer := books[0].details.get("printer"):
        phrase = tr_count(
            "{n} book of {printer}", "{n} books of {printer}", len(books), printer=printer
        )
    else:
        phrase = tr_count(
            "{n} book of no known printer", "{n} books of no known printer", len(books)
        )
    years = [year for book in books for year in book.years or ()]
    if not years:
        return phrase
    if min(years) == max(years):
        return f"{phrase}, {years[0]}"
    return tr("{books}, {first} to {last}", books=phrase, first=min(years), last=max(years))
