"""Segments of five images make the twelve drawn initials a large collection."""

import shutil

import numpy as np
import pytest

from docinspect.engine.io.user_dirs import cache_folder
from docinspect.engine.lettrines.collection import idf_cache
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.workers import Job


@pytest.fixture
def ask(store, monkeypatch):
    """Query a store as a new run of the program would. Return R_S, and how many rows were read."""

    def ask(cut=0.2, path=store, segment=5):
        monkeypatch.setattr(idf_cache, "SEGMENT_IMAGES", segment)
        with Collection(path, write=False) as collection:
            read = []

            def counting(spans):
                read.extend(spans)
                return collection.idf_cache._read(spans)

            index = idf_cache.IdfCache(counting, path).index(collection.catalogue, cut, Job())
            return index.compare(next(collection.patterns([0])), cut).shared_ratio, len(read)

    return ask


def remove(store, rows):
    with Collection(store) as collection:
        apply(collection, Edit(removed=dict.fromkeys(rows, True)))


def test_a_later_run_reads_no_patterns_whatever_the_cut(ask):
    ask()
    for cut in (0.05, 0.2, 0.37):
        shared, read = ask(cut)
        assert read == 0
        assert np.array_equal(shared, ask(cut, segment=100)[0])


def test_one_change_rebuilds_one_segment_and_many_weigh_all_again(ask, store):
    ask()
    remove(store, [6])
    shared, read = ask()
    assert (read, shared[6]) == (5, 0)
    remove(store, [7, 8])
    assert np.array_equal(ask()[0], ask(segment=100)[0])
    assert len(list(cache_folder().rglob("*.npy"))) == 4


def test_a_damaged_or_unwritable_cache_only_costs_time(ask):
    expected, _ = ask()
    for path in cache_folder().rglob("*.npy"):
        path.write_bytes(path.read_bytes()[:1000])
    assert np.array_equal(ask()[0], expected)
    shutil.rmtree(cache_folder())
    cache_folder().touch()
    assert np.array_equal(ask()[0], expected)


def test_the_cache_of_a_collection_that_is_gone_is_deleted(ask, store):
    ask()
    ask(path=store.rename(store.with_name("renamed.h5")))
    assert len(list(cache_folder().glob("*/*"))) == 1
