"""A very large collection, through the API and the command line."""

import itertools
from functools import partial

import cv2
import numpy as np

import docinspect
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.features.extract import read_lettrine
from docinspect.engine.lettrines.search.rankings import RANKINGS
from tools.benchmarks.speed.filled_store import QUERIES, fill
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import command, say, seconds


def label_time(collection: docinspect.Collection) -> float:
    rows = itertools.count()
    return seconds(lambda: apply(collection, Edit({"letter": {next(rows): "Z"}})), 50)


def measure(inputs: Inputs) -> None:
    cv2.setNumThreads(1)
    store, count, small = inputs.large_store, inputs.images, inputs.fresh("hundred.h5")
    if not store.exists():
        fill(inputs, store, count)
    fill(inputs, small, 100)
    say(f"{count:,} images: the store", f"{store.stat().st_size / count / 1000:.1f} KB an image")
    say("opening it", seconds(lambda: docinspect.Collection(store).close(), 3))
    queries = [read_lettrine(path) for path in inputs.initials()[:QUERIES]]
    matrix = np.random.default_rng(0).random((count, 256), np.float32)
    product = seconds(lambda: np.argpartition(matrix @ matrix[0], -50)[-50:], 30)
    with docinspect.Collection(store) as collection:
        say(
            "the first `zipf` query",
            seconds(lambda: docinspect.search(collection, queries[0], by="zipf")),
        )
        for by in RANKINGS:
            times = [
                seconds(partial(docinspect.search, collection, query, by=by, top=50), 3)
                for query in queries
            ]
            baseline = ("", 0) if by == "block" else ("one matrix product and its top 50", product)
            say(f"ranking by `{by}`", float(np.mean(times)), *baseline)
        with docinspect.Collection(small) as hundred:
            say("saving a label", label_time(collection), "among 100", label_time(hundred))
        folder, table = collection.catalogue.sources.folders[0].path, inputs.fresh("catalogue.csv")
        say("`index` again", seconds(lambda: docinspect.index(collection, [folder])))
        say("exporting the catalogue", seconds(lambda: docinspect.export_labels(collection, table)))
        say("importing it", seconds(lambda: docinspect.import_labels(collection, table)))
    say("`search`, by the command line", command("search", inputs.initials()[0], "--store", store))
