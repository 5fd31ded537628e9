"""A very large collection, through the API and the command line."""

import itertools
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import docinspect
from docinspect.engine.io.files import content_hash, stamp_of
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.collection.sources import Folder
from docinspect.engine.lettrines.features.descriptors import Descriptors
from docinspect.engine.lettrines.features.extract import WHOLE, Lettrine, read_lettrine
from docinspect.engine.lettrines.search.rankings import RANKINGS
from docinspect.engine.workers import parallel_map
from tools.benchmarks.speed.inputs import Inputs
from tools.benchmarks.speed.timing import command, say, seconds

QUERIES = 10
_AT_ONCE = 1_000


def build(inputs: Inputs, store: Path, count: int) -> None:
    """Fill a labelled store from the initials over and over, with their descriptors blended.

    The first few initials are left out, to serve as queries.
    """
    files = inputs.initials()[QUERIES:]
    folder, random = inputs.many("large", files, count), np.random.default_rng(0)
    originals, hashes = list(parallel_map(read_lettrine, files)), list(map(content_hash, files))
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.glob("*/*"))

    def varied(lettrine: Lettrine) -> Lettrine:
        ours, theirs = lettrine.descriptors, originals[random.integers(len(originals))].descriptors
        blend = {
            each.name: 0.7 * getattr(ours, each.name) + 0.3 * getattr(theirs, each.name)
            for each in fields(ours)
        }
        return replace(lettrine, descriptors=Descriptors(**blend))

    with docinspect.Collection(store, create=True) as collection:
        for start in range(0, count, _AT_ONCE):
            rows = range(start, min(start + _AT_ONCE, count))
            which = [row % len(files) for row in rows]
            sizes, times = zip(*(stamp_of(folder / paths[row]) for row in rows), strict=True)
            with collection.changing() as change:
                change.set_folders([Folder(folder, True)])
                lettrines = [varied(originals[each]) for each in which]
                record = {
                    "hash": [hashes[each] for each in which],
                    "bytes": sizes,
                    "modified": times,
                    "size": (400, 400),
                }
                change.set_lettrines(
                    rows,
                    lettrines,
                    path=paths[start : rows.stop],
                    box=WHOLE,
                    levels="means",
                    **record,
                )
        labels = {"letter": lambda row: chr(65 + row % 23), "book": lambda row: f"Book {row // 40}"}
        apply(
            collection,
            Edit({name: {row: text(row) for row in range(count)} for name, text in labels.items()}),
        )


def label_time(collection: docinspect.Collection) -> float:
    rows = itertools.count()
    return seconds(lambda: apply(collection, Edit({"letter": {next(rows): "Z"}})), 50)


def measure(inputs: Inputs) -> None:
    cv2.setNumThreads(1)
    store, count, small = inputs.large_store, inputs.images, inputs.fresh("hundred.h5")
    if not store.exists():
        build(inputs, store, count)
    build(inputs, small, 100)
    say(f"{count:,} images: the store", f"{store.stat().st_size / count / 1000:.1f} KB an image")
    say("opening it", seconds(lambda: docinspect.Collection(store).close(), 3))
    queries = [read_lettrine(path) for path in inputs.initials()[:QUERIES]]
    matrix = np.random.default_rng(0).random((count, 256), np.float32)
    product = seconds(lambda: np.argpartition(matrix @ matrix[0], -50)[-50:], 30)
    with docinspect.Collection(store) as collection:
        say(
            "the first `zipf` query, which builds its index",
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
