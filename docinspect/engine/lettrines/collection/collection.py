"""An open collection: its latest catalogue, its pictures, and the one way to change it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.io import images
from docinspect.engine.io.files import is_folder
from docinspect.engine.io.images import Grey, Pixels
from docinspect.engine.io.locks import SingleWriterFile
from docinspect.engine.lettrines.collection import schema
from docinspect.engine.lettrines.collection.catalogue import Rows
from docinspect.engine.lettrines.collection.hdf5 import Store
from docinspect.engine.lettrines.collection.idf_cache import IdfCache
from docinspect.engine.lettrines.features.descriptors import Descriptors, describe
from docinspect.engine.lettrines.features.extract import Lettrine, grey_thumbnail
from docinspect.engine.lettrines.zipf.patterns import Patterns
from docinspect.engine.workers import Job, parallel_map

_AT_ONCE = 256  # rows to a transaction, so that long reads let a save through


class Collection(SingleWriterFile):
    """A store of lettrines, for any thread. `write=False` leaves others free to change it."""

    def __init__(
        self, path: str | Path, *, create: bool = False, write: bool = True, job: Job | None = None
    ) -> None:
        super().__init__(path)
        self.idf_cache = IdfCache(self._patterns_at, self.path)
        self._store = Store(self.path)
        self._changing = threading.Lock()
        self.indexing = threading.Lock()
        """Held for a whole run, as two at once would each add the same new files."""
        with self.opening(self._store.create if create else None, write=write):
            with self._store.reading() as columns:
                self.catalogue = schema.read_catalogue(columns, self.path.parent)
                folders = self.catalogue.sources.folders
                settled = schema.folders_are_current(columns, self.path.parent, folders)
            if self.writable:
                self._store.recover()
            if self.writable and not settled and all(is_folder(each.path) for each in folders):
                with suppress(FileError), self.changing() as change:  # a full disk can wait
                    change.set_folders(folders)
            self._describe_the_rest(job or Job())

    @contextmanager
    def changing(self) -> Iterator[schema.Transaction]:
        """When the block ends its changes are on the disk, and only then in `catalogue`."""
        with self._changing:
            self.check_writable()
            with self._store.writing() as columns:
                change = schema.Transaction(columns, self.path.parent, self.catalogue)
                yield change
            self.catalogue = change.catalogue

    def thumbnails(self, rows: Rows) -> list[bytes]:
        """JPEG files."""
        spans = self.catalogue.sources.records["thumbnail"][np.asarray(rows, int)]
        with self._store.reading() as columns:
            return schema.read_thumbnails(columns, spans)

    def grey_thumbnails(self, rows: Rows) -> list[Grey]:
        return [grey_thumbnail(thumbnail) for thumbnail in self.thumbnails(rows)]

    def patterns(self, rows: Rows) -> Iterator[Patterns]:
        return self._patterns_at(self.catalogue.sources.records["patterns"][np.asarray(rows, int)])

    def lettrine(self, row: int) -> Lettrine:
        """A lettrine as it was indexed, which needs no source file."""
        vectors = self.catalogue.vectors
        descriptors = Descriptors(
            **{each.name: vectors[each.name][row] for each in fields(Descriptors)}
        )
        return Lettrine(self.thumbnails([row])[0], next(self.patterns([row])), descriptors)

    def pixels(self, row: int) -> tuple[Pixels, bool]:
        """A lettrine at full size and True, or its thumbnail and False if its file is away."""
        sources = self.catalogue.sources
        if not sources.records["missing"][row]:
            try:
                return sources.box(row).cut_from(
                    images.read_picture(sources.path(row)).pixels
                ), True
            except FileError:
                pass
        return images.decode(self.thumbnails([row])[0]), False

    def _patterns_at(self, spans: np.ndarray) -> Iterator[Patterns]:
        for start in range(0, len(spans), _AT_ONCE):
            with self._store.reading() as columns:
                patterns = schema.read_patterns(columns, spans[start : start + _AT_ONCE])
            yield from patterns

    def _describe_the_rest(self, job: Job) -> None:
        """Compute from the thumbnails whatever descriptors this version's model has not made."""
        first, total = len(self.catalogue.vectors), len(self.catalogue)
        for start in range(first, total, _AT_ONCE):
            job.report(start - first, total - first)
            rows = np.arange(start, min(start + _AT_ONCE, total))
            descriptors = list(parallel_map(describe, self.grey_thumbnails(rows)))
            if self.writable:
                with self.changing() as change:
                    change.set_descriptors(rows, descriptors)
            else:
                vectors = schema.with_descriptors(self.catalogue.vectors, rows, descriptors)
                self.catalogue = replace(self.catalogue, vectors=vectors)
