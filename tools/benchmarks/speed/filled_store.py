"""A very large collection, made in a minute or two from a few hundred initials."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import docinspect
from docinspect.engine.io import images
from docinspect.engine.io.files import content_hash, stamp_of
from docinspect.engine.lettrines.collection.analysis import (
    DESCRIPTORS,
    MODELS,
    Analysis,
    analysed,
    stacked,
)
from docinspect.engine.lettrines.collection.catalogue import MATCH
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.collection.sources import Folder
from docinspect.engine.lettrines.collection.transaction import Transaction
from docinspect.engine.lettrines.features.extract import WHOLE
from docinspect.engine.lettrines.records.block_search import COMPARED_BY
from docinspect.engine.lettrines.records.proposals import PROPOSED_BY
from docinspect.engine.lettrines.zipf.patterns import count_patterns
from docinspect.engine.workers import Job, parallel_map
from tools.benchmarks.speed.inputs import PER_FOLDER, Inputs

QUERIES = 10
"""The first few initials are left out, to serve as queries."""
PER_BOOK = 50

_PER_ALPHABET = 25
_REPEATED = 0.3  # the share of the lettrines that are another impression of an earlier one
_SMALL_SIDE = 32  # pixels
_AT_ONCE = 5_000


def fill(inputs: Inputs, store: Path, count: int, *, small: bool = False) -> None:
    """Use the initials over and over, with their descriptors blended, in books with records.

    If `small`, thumbnails and patterns come from tiny copies, and the files are not there.
    """
    files, random = inputs.initials()[QUERIES:][:count], np.random.default_rng(0)
    folder = inputs.work / "absent" if small else inputs.many("large", files, count)
    originals = list(parallel_map(lambda path: _analysed(path, small), files))
    hashes = np.array(list(map(content_hash, files)))
    with docinspect.Collection(store, create=True) as collection:
        with collection.changing() as change:
            change.set_folders([Folder(folder, True)])
        for start in range(0, count, _AT_ONCE):
            rows = np.arange(start, min(start + _AT_ONCE, count))
            which = rows % len(files)
            paths = [
                f"{row // PER_FOLDER:03}/{row:06}{files[row % len(files)].suffix}" for row in rows
            ]
            stamps = np.array([(0, 0) if small else stamp_of(folder / path) for path in paths])
            with collection.changing() as change:
                change.set_records(
                    rows,
                    path=paths,
                    hash=hashes[which],
                    bytes=stamps[:, 0],
                    modified=stamps[:, 1],
                    thumbnail=change.add_thumbnails([originals[n].thumbnail for n in which]),
                    patterns=change.add_patterns([originals[n].patterns for n in which]),
                    proposal=rows - rows % _PER_ALPHABET + 1,
                    page=1,
                    page_count=1,
                    size=(400, 400),
                    dpi=300,
                    box=WHOLE,
                    levels="means",
                    compared_by=COMPARED_BY,
                    proposed_by=PROPOSED_BY,
                )
                _store_blends(change, rows, originals, random)
        with collection.changing() as change:
            change.set_matches(_matches(count, len(files), random))
        apply(collection, _labels(count))
        collection.idf_cache.prepare(collection.catalogue, Job())


def _analysed(path: Path, small: bool) -> Analysis:
    pixels = images.read_picture(path).pixels
    analysis = analysed(pixels, "means")
    if not small:
        return analysis
    tiny = images.to_grey(images.shrink(pixels, _SMALL_SIDE))
    return replace(analysis, thumbnail=images.encode(tiny), patterns=count_patterns(tiny))


def _store_blends(
    change: Transaction, rows: np.ndarray, originals: list[Analysis], random: np.random.Generator
) -> None:
    which, others = rows % len(originals), random.integers(len(originals), size=len(rows))
    for model in MODELS:
        results = stacked([each.results for each in originals], model.outputs)
        for name, values in results.items():
            if name in DESCRIPTORS:
                exact = values.astype(np.float32)
                results[name] = (0.7 * exact[which] + 0.3 * exact[others]).astype(values.dtype)
            else:
                results[name] = values[which]
        change.store_results(model, rows, results)


def _matches(count: int, period: int, random: np.random.Generator) -> np.ndarray:
    """Match some rows with the last that came from the same initial. One in ten is a near miss."""
    rows = period + np.flatnonzero(random.random(max(count - period, 0)) < _REPEATED)
    matches = np.zeros(len(rows), MATCH)
    matches["first"], matches["second"] = rows - period, rows
    matches["same_block"] = random.random(len(rows)) > 0.1
    matches["score"] = np.where(matches["same_block"], 0.8, 0.4)
    return matches


def _labels(count: int) -> Edit:
    labels = {
        "letter": {row: chr(ord("A") + row % 23) for row in range(count)},
        "book": {row: f"Book {row // PER_BOOK}" for row in range(count)},
    }
    books = {
        f"Book {n}": {"printer": f"Printer {n // 20}", "year": str(1480 + n % 120)}
        for n in range(count // PER_BOOK)
    }
    return Edit(labels, books=books)
