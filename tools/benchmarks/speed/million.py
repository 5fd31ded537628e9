"""A million lettrines, with tiny thumbnails and no files. The store takes 3 GB, and its index 4."""

import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2

import docinspect
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.features.extract import read_lettrine
from tools.benchmarks.speed.filled_store import QUERIES, fill
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import megabytes, say, seconds

COUNT = 1_000_000


def measure(inputs: Inputs) -> None:
    cv2.setNumThreads(1)
    store = inputs.work / "million.h5"
    if not store.exists():  # in another process, whose memory does not count
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            process.submit(fill, inputs, store, COUNT, small=True).result()
    say(f"{COUNT:,} lettrines: opening", seconds(lambda: docinspect.Collection(store).close(), 3))
    queries = [read_lettrine(path) for path in inputs.initials()[:QUERIES]]
    with docinspect.Collection(store) as collection:
        for by in ("style", "look", "zipf"):  # `block` would verify thumbnails of unreal size
            times = [
                seconds(partial(docinspect.search, collection, query, by=by, top=50))
                for query in queries
            ]
            say(f"ranking by `{by}`", statistics.median(times))
        say("saving a label", seconds(lambda: apply(collection, Edit({"notes": {7: "worn"}})), 9))
    say("peak memory for all of that", f"{megabytes():.0f} MB")
