"""The historian's records on a very large collection, and what one more book costs."""

import shutil
from pathlib import Path

import cv2

import docinspect
from docinspect.engine.lettrines.records.alphabets import alphabets_of, by_letter
from docinspect.engine.lettrines.records.blocks import near_misses, repeated_blocks
from docinspect.engine.lettrines.records.books import books_of, evidence
from docinspect.engine.lettrines.records.proposals import update_records
from docinspect.engine.lettrines.styles.suggestions import suggest
from docinspect.samples.books import sample_books
from tools.benchmarks.speed.filled_store import PER_BOOK, fill
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import say, seconds


def one_more_book(inputs: Inputs, store: Path) -> float:
    """The time to update the blocks and alphabets of a copy of the store, after indexing a book."""
    book, copy = inputs.fresh("book.pdf"), shutil.copy(store, inputs.fresh("records.h5"))
    sample_books()[0].write_pdf(book)
    with docinspect.Collection(copy) as collection:
        docinspect.index(collection, [book])
        time = seconds(lambda: update_records(collection))
    collection.path.unlink()
    return time


def measure(inputs: Inputs) -> None:
    cv2.setNumThreads(1)
    store, count, tenth = inputs.large_store, inputs.images, inputs.fresh("tenth.h5")
    if not store.exists():
        fill(inputs, store, count)
    fill(inputs, tenth, count // 10)
    views = {
        "the suggestions": suggest,
        "the books": books_of,
        "one book's evidence": lambda catalogue: evidence(catalogue, "Book 7"),
        "the blocks and near misses": lambda each: (repeated_blocks(each), near_misses(each)),
        "the alphabets, by letter": lambda each: [
            by_letter(each, alphabet, suggest(each).shown_letters)
            for alphabet in alphabets_of(each)
        ],
    }
    for name, view in views.items():
        catalogue = docinspect.Collection(store, write=False).catalogue  # with nothing worked out
        time = seconds(lambda: view(catalogue))  # noqa: B023
        say(f"{count:,} lettrines in {count // PER_BOOK:,} books: {name}", time)
    say(
        "blocks and alphabets after one more book",
        one_more_book(inputs, store),
        f"among {count // 10:,}",
        one_more_book(inputs, tenth),
    )
