import shutil

import pytest

from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.records.proposals import update_records
from docinspect.samples.books import sample_books


@pytest.fixture(scope="session")
def drawn_books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    for book in sample_books():
        book.write_pdf(folder / f"{book.title}.pdf")
    with Collection(folder / "books.h5", create=True) as collection:
        index(collection, [folder / f"{book.title}.pdf" for book in sample_books()])
        update_records(collection)
    return folder


@pytest.fixture
def books(drawn_books, tmp_path):
    """A folder with `Herbal.pdf`, `Sermons.pdf`, `Almanac.pdf` and their collection, `books.h5`."""
    return shutil.copytree(drawn_books, tmp_path / "books")


@pytest.fixture
def historian(user, books):
    """A user who has opened the collection of the three books."""
    user.drop(books / "books.h5")
    return user
