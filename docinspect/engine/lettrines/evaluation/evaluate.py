"""How well each ranking recognises a collection's labels, and the cut t that does it best."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from docinspect.engine.errors import DocinspectError, FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io.tables import read_table
from docinspect.engine.lettrines.collection.catalogue import Catalogue, Settings
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.evaluation.knn import held_out_votes, recognition_rates
from docinspect.engine.lettrines.evaluation.metrics import Retrieval, retrieval, same, strangers
from docinspect.engine.lettrines.exchange.label_tables import import_labels
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.search.rankings import RANKINGS
from docinspect.engine.lettrines.search.scoring import Scope
from docinspect.engine.lettrines.zipf.pattern_index import PatternIndex
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS
from docinspect.engine.workers import Job, parallel_map

MOST_IMAGES = 2_000
"""Beyond this many labelled images, a seeded sample of them is scored."""
CUTS = tuple(step / 20 for step in range(1, 20))
"""The values of t that are tried."""
VOTERS = 5
"""The k of the confusion matrix, and of the search for the best t."""


@dataclass(frozen=True)
class Figures:
    rates: list[list[float]]
    """See `recognition_rates`."""
    confusion: list[list[int]]
    """Counts by true style, then by the vote of the `VOTERS` nearest from other books."""
    style: Retrieval | None
    book: Retrieval | None
    block: Retrieval | None


@dataclass(frozen=True)
class Evaluation:
    styles: dict[str, int]
    """How many images have each, in the order of the tables' rows."""
    rankings: dict[str, Figures]
    block: Retrieval | None
    """How the `block` ranking finds the twins that the `block` column names."""


def evaluate(
    collection: Collection, job: Job | None = None, by: Sequence[str] = tuple(RANKINGS)
) -> Evaluation:
    """Let each lettrine that the user has given a style query the others, `by` these rankings."""
    job, catalogue = job or Job(), collection.catalogue
    rows, styles, classes, books = _labelled(catalogue)
    blocks = catalogue.column("block").at(rows)
    among = np.isin(np.arange(len(catalogue)), rows)
    scope = Scope(collection, catalogue, among, Job())

    def score_matrix(name: str, asking: np.ndarray) -> np.ndarray:
        def scored(row: int) -> np.ndarray:
            return RANKINGS[name].score(scope, collection.lettrine(row)).values[rows]

        # What a ranking builds at its first query is built here, where that can be cancelled.
        RANKINGS[name].score(replace(scope, job=job), collection.lettrine(rows[0]))
        matrix = np.zeros((len(rows), len(rows)), np.float32)
        matrix[asking] = list(parallel_map(scored, rows[asking].tolist(), job))
        return matrix

    def figures(scores: np.ndarray) -> Figures:
        votes = held_out_votes(scores, classes, strangers(books), VOTERS)
        confusion = np.zeros((len(styles), len(styles)), int)
        np.add.at(confusion, (classes[votes >= 0], votes[votes >= 0]), 1)
        return Figures(
            recognition_rates(scores, classes).tolist(),
            confusion.tolist(),
            retrieval(scores, styles[classes], books),
            retrieval(scores, books),
            retrieval(scores, blocks),
        )

    # A ranking that verifies is slow, so only the images that have a twin to find ask it.
    everyone, twins = np.ones(len(rows), bool), same(blocks).sum(axis=1) > 1
    verifying = next((name for name in by if RANKINGS[name].verifies), None)
    return Evaluation(
        dict(zip(styles, np.bincount(classes).tolist(), strict=True)),
        {name: figures(score_matrix(name, everyone)) for name in by if name != verifying},
        retrieval(score_matrix(verifying, twins), blocks) if verifying and twins.any() else None,
    )


def learn_cut(collection: Collection, job: Job | None = None) -> tuple[float, dict[float, float]]:
    """Return the best t, and each t's recognition rate with one book (or image) left out."""
    job, catalogue = job or Job(), collection.catalogue
    rows, _, classes, books = _labelled(catalogue)
    idf, patterns = collection.idf_cache.idf(catalogue, job), list(collection.patterns(rows))
    score, allowed = FORMULAS[catalogue.settings.formula].score, strangers(books)
    pattern_index, rates = PatternIndex.build(patterns, idf, CUTS), {}
    for step, cut in enumerate(CUTS):
        scores = []
        for done, query in enumerate(patterns, start=step * len(rows)):
            job.report(done, len(CUTS) * len(rows))
            scores.append(score(pattern_index.compare(query, cut)))
        rates[cut] = float(
            np.mean(held_out_votes(np.array(scores), classes, allowed, VOTERS) == classes)
        )
    return max(rates, key=rates.__getitem__), rates


@contextmanager
def collection_of(
    table: Path, settings: Settings, job: Job
) -> Iterator[tuple[Collection, Sequence[FileError]]]:
    """Index and label the files that a table lists, in a collection that is not kept."""
    files = [
        row.cells["file"].replace("\\", "/") for row in read_table(table, ["file", "style"]).rows
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        Collection(Path(folder, "table.h5"), create=True) as collection,
    ):
        apply(collection, Edit(settings=settings))
        paths = [table.parent / file for file in files if file]
        report = index(collection, paths, job, whole_images=True)
        import_labels(collection, table)
        yield collection, report.problems


def _labelled(catalogue: Catalogue) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The rows to score, the styles' names, and each row's style number and book."""
    rows = catalogue.labelled()
    if len(rows) > MOST_IMAGES:
        rows = np.sort(np.random.default_rng(0).choice(rows, MOST_IMAGES, replace=False))
    styles, classes = np.unique(catalogue.column("style").at(rows), return_inverse=True)
    if (np.bincount(classes) >= 2).sum() < 2:
        raise DocinspectError(tr("Label at least two lettrines in each of two styles first."))
    books = catalogue.column("book").at(rows)
    return rows, styles, classes, books if len(set(books)) > 1 else np.full(len(rows), "", object)
