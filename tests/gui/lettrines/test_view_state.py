"""What the tab shows, worked out without a window."""

import h5py

from docinspect.engine.lettrines.collection.analysis import DESCRIPTORS
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.search.examples import read_example
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.model.query import Query, QueryImage
from docinspect.gui.lettrines.model.request import Request
from docinspect.gui.lettrines.model.view_state import build_view_state


def test_a_query_is_never_compared_with_an_older_models_descriptors(initials, tmp_path):
    files, store = sorted(initials.rglob("*.*"))[:2], tmp_path / "old.h5"
    with Collection(store, create=True) as collection:
        index(collection, files, whole_images=True)
    with h5py.File(store, "r+") as file:
        file["descriptors"].move(*file["descriptors"], "older")
        for name in DESCRIPTORS:  # this model takes each of the two for the other
            values = file[f"descriptors/older/{name}"]
            values[:] = values[:][::-1]

    query = Query((QueryImage.of(read_example(files[0], whole=True)),))
    with Collection(store, write=False, wait=False) as collection:
        view = build_view_state(collection, Request(query=query, ranking="look"), None, Job())
    assert view.results[0].path.name == files[0].name
