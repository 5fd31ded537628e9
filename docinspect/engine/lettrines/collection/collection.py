"""An open collection: its latest catalogue, its pictures, and the one way to change it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.io import images
from docinspect.engine.io.files import stamp_of
from docinspect.engine.io.fingerprints import ORNAMENT_RETOUCH, is_same_picture
from docinspect.engine.io.images import Grey, Pixels
from docinspect.engine.io.locks import SingleWriterFile
from docinspect.engine.lettrines.collection import schema
from docinspect.engine.lettrines.collection.analysis import (
    DESCRIPTORS,
    MODELS,
    Analysis,
    Model,
    Vectors,
    stacked,
    with_rows,
)
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.collection.hdf5 import Store, as_damage
from docinspect.engine.lettrines.collection.idf_cache import IdfCache
from docinspect.engine.lettrines.collection.transaction import Transaction
from docinspect.engine.lettrines.collection.upgrades import STEPS
from docinspect.engine.lettrines.features.descriptors import Descriptors
from docinspect.engine.lettrines.features.extract import Lettrine, grey_thumbnail
from docinspect.engine.lettrines.zipf.patterns import Patterns
from docinspect.engine.workers import Job, parallel_map

_AT_ONCE = 256  # rows to a transaction, so that long reads let a save through


class CancellableLock:
    """A lock for long work. Whoever waits for it can still be cancelled."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    @contextmanager
    def held(self, job: Job) -> Iterator[None]:
        while not self._lock.acquire(timeout=0.1):
            job.check()
        try:
            yield
        finally:
            self._lock.release()


class Collection(SingleWriterFile):
    """A store of lettrines, for any thread. `write=False` leaves others free to change it.

    If a model has changed since it was saved, opening it computes that model's results again.
    With `wait=False` the old results serve until `update_models` has run.
    """

    catalogue: Catalogue

    def __init__(
        self,
        path: str | Path,
        *,
        create: bool = False,
        write: bool = True,
        wait: bool = True,
        job: Job | None = None,
    ) -> None:
        super().__init__(path)
        self._store = Store(self.path, STEPS)
        # Not a method: that would make a cycle, and keep a closed collection in memory.
        self.idf_cache = IdfCache(partial(_patterns_at, self._store), self.path)
        self.indexing = CancellableLock()
        """Held for a whole run, as two at once would each add the same new files."""
        self.comparing = CancellableLock()
        """Likewise for bringing the blocks and alphabets up to date."""
        self._changing = threading.Lock()
        self._updating = CancellableLock()
        with self.opening(self._store.create if create else None, write=write):
            self._load()
            if wait or "descriptors" not in self.catalogue.vectors.versions:
                self.update_models(job)

    @contextmanager
    def changing(self) -> Iterator[Transaction]:
        """When the block ends its changes are on the disk, and only then in `catalogue`."""
        with self._changing:
            self.check_writable()
            with self._store.writing() as columns:
                change = Transaction(columns, self.path.parent, self.catalogue)
                yield change
            self.catalogue = change.catalogue

    def thumbnails(self, rows: Rows) -> list[bytes]:
        """JPEG files."""
        records = self.catalogue.sources.records
        return self.thumbnails_at(records["thumbnail"][np.asarray(rows, int)])

    def thumbnails_at(self, spans: np.ndarray) -> list[bytes]:
        """JPEG files, by the `thumbnail` field of lettrines or of pages."""
        found = []
        for start in range(0, len(spans), _AT_ONCE):
            with self._store.reading_pictures() as columns:
                found += schema.read_thumbnails(columns, spans[start : start + _AT_ONCE])
        return found

    def grey_thumbnails(self, rows: Rows) -> list[Grey]:
        return [grey_thumbnail(thumbnail) for thumbnail in self.thumbnails(rows)]

    def patterns(self, rows: Rows) -> Iterator[Patterns]:
        return _patterns_at(
            self._store, self.catalogue.sources.records["patterns"][np.asarray(rows, int)]
        )

    def lettrine(self, row: int) -> Lettrine:
        """A lettrine as it was indexed, which needs no source file."""
        vectors = self.catalogue.vectors
        descriptors = Descriptors(**{name: vectors[name][row] for name in DESCRIPTORS})
        return Lettrine(self.thumbnails([row])[0], next(self.patterns([row])), descriptors)

    def analyses(self, rows: Rows) -> list[Analysis]:
        """All that is stored of these lettrines' pictures."""
        catalogue = self.catalogue
        levels = catalogue.sources.records["levels"]
        stored = zip(rows, self.thumbnails(rows), self.patterns(rows), strict=True)
        return [
            Analysis(thumbnail, patterns, levels[row].decode(), catalogue.vectors.of_row(row))
            for row, thumbnail, patterns in stored
        ]

    def pixels(self, row: int) -> tuple[Pixels, bool]:
        """A lettrine at full size and True, or its thumbnail and False if its picture is away."""
        sources = self.catalogue.sources
        record, page = sources.records[row], sources.page(row)
        if not record["missing"]:
            with suppress(FileError), as_file_error(page.path):
                pixels = sources.box(row).cut_from(page.read().pixels)
                if stamp_of(page.path) == (record["bytes"], record["modified"]):
                    return pixels, True
                (stored,) = self.grey_thumbnails([row])
                if is_same_picture(stored, images.to_grey(pixels), ORNAMENT_RETOUCH):
                    return pixels, True
        return images.decode(self.thumbnails([row])[0]), False

    def outdated_models(self) -> list[Model]:
        versions = self.catalogue.vectors.versions
        return [model for model in MODELS if versions.get(model.name) != model.version]

    def update_models(self, job: Job | None = None) -> None:
        """Run each model that has changed on the thumbnails. Nothing that a user typed changes.

        Call it before comparing a new picture with the lettrines, or adding one to them.
        """
        job = job or Job()
        with self._updating.held(job):
            for model in self.outdated_models():
                self._update(model, job)

    def _load(self) -> None:
        home = self.path.parent
        with self._store.reading() as columns, as_damage(self.path):
            self.catalogue = schema.read_catalogue(columns, home)
            folders = self.catalogue.sources.folders
            has_moved = not schema.folders_are_current(columns, home, folders)
        if not self.writable:
            return
        self._store.recover()
        has_moved = has_moved and all(each.path.is_dir() for each in folders)
        if has_moved or self._store.is_old():
            # On a full disk this can wait: any later transaction upgrades the file first.
            with suppress(FileError), self.changing() as change:
                if has_moved:
                    change.set_folders(folders)

    def _update(self, model: Model, job: Job) -> None:
        """Results of two versions cannot be compared, so the new ones come in all together."""
        with self._store.reading() as columns:
            matrices = schema.read_results(columns, model, model.version)
        total = len(self.catalogue)
        first = min(len(matrices.get(name, ())) for name in model.outputs)
        for start in range(first, total, _AT_ONCE):
            job.report(start - first, total - first)
            rows = np.arange(start, min(start + _AT_ONCE, total))
            found = list(parallel_map(model.run, self.grey_thumbnails(rows)))
            results = stacked(found, model.outputs)
            for name, values in results.items():
                matrices[name] = with_rows(matrices.get(name), rows, values)
            if self.writable:
                with self.changing() as change:
                    change.store_results(model, rows, results)
                    if rows[-1] == total - 1:
                        change.drop_other_versions(model)
        with self._changing:
            old = self.catalogue.vectors
            vectors = Vectors(
                {**old.matrices, **matrices}, {**old.versions, model.name: model.version}
            )
            self.catalogue = replace(self.catalogue, vectors=vectors)


def _patterns_at(store: Store, spans: np.ndarray) -> Iterator[Patterns]:
    for start in range(0, len(spans), _AT_ONCE):
        with store.reading_pictures() as columns:
            patterns = schema.read_patterns(columns, spans[start : start + _AT_ONCE])
        yield from patterns
