import shutil

import pytest

from docinspect.engine.io.images import to_grey
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.descriptors import describe
from docinspect.engine.lettrines.features.preprocess import reduce
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.records.proposals import update_records
from docinspect.samples.books import sample_books


@pytest.fixture(scope="session")
def sampled_thumbnails(sampled):
    return [to_grey(reduce(sample.pixels)) for sample in sampled]


@pytest.fixture(scope="session")
def sampled_descriptors(sampled_thumbnails):
    return [describe(thumbnail) for thumbnail in sampled_thumbnails]


@pytest.fixture
def empty(tmp_path):
    with Collection(tmp_path / "empty.h5", create=True) as collection:
        yield collection


@pytest.fixture(scope="session")
def drawn_library(tmp_path_factory):
    """The sample books, indexed and compared: two as PDFs, and one as a folder of pages."""
    folder = tmp_path_factory.mktemp("library")
    herbal, sermons, almanac = sample_books()
    sermons.write_pages(folder / "books" / "Sermons")
    for book in (herbal, almanac):
        book.write_pdf(folder / "books" / f"{book.title}.pdf")
    with Collection(folder / "library.h5", create=True) as collection:
        index(collection, [folder / "books"])
        update_records(collection)
    return folder


@pytest.fixture
def library(drawn_library, tmp_path):
    """A copy of that collection and its `books`, which the test may change."""
    folder = shutil.copytree(drawn_library, tmp_path / "library")
    with Collection(folder / "library.h5") as collection:
        yield collection
