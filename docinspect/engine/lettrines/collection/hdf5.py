"""The one module that knows HDF5: named, growing columns in a crash-safe file."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import h5py
import numpy as np

from docinspect.engine.errors import FileError, as_file_error, damaged, newer_version
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import atomic_write
from docinspect.engine.lettrines.collection import journal

FORMAT = "docinspect collection"
VERSION = 1

_LIBVER = ("v110", "v110")  # the first layout with checksums on all of its own records
_CHUNK_BYTES = 32_768
_HDF5_FAULTS = (OSError, KeyError, RuntimeError, ValueError, TypeError, OverflowError, IndexError)


class Columns:
    """The store's datasets, for the length of one transaction."""

    def __init__(self, file: h5py.File) -> None:
        self._file = file
        self._opened: dict[str, h5py.Dataset] = {}

    def length(self, name: str) -> int:
        return len(self._dataset(name)) if name in self._opened or name in self._file else 0

    def names(self, group: str) -> list[str]:
        return list(self._file.get(group, ()))

    def read(self, name: str, start: int = 0, stop: int | None = None) -> np.ndarray:
        return self._dataset(name)[start:stop]

    def texts(self, name: str) -> list[str]:
        content = self.read(name).tobytes() if self.length(name) else b""
        return content.decode(errors="surrogateescape").split("\0")[:-1]

    def append_texts(self, name: str, texts: Iterable[str]) -> None:
        """Each ends with a zero byte. HDF5's own strings cannot be given a checksum."""
        content = "".join(text.replace("\0", "") + "\0" for text in texts).encode(
            errors="surrogateescape"
        )
        self.append(name, np.frombuffer(content, np.uint8))

    def append(self, name: str, values: np.ndarray, *, compress: bool = False) -> int:
        """Add values at a column's end, and return where they start."""
        start = self.length(name)
        self._grown(name, values, start + len(values), compress)[start:] = values
        return start

    def put(self, name: str, rows: np.ndarray, values: np.ndarray) -> None:
        """Set some rows of a column, which grows to hold them. Only their chunks are rewritten."""
        if not len(rows):
            return
        order = np.argsort(rows, kind="stable")
        dataset = self._grown(name, values, int(rows.max()) + 1)
        for run in np.split(order, np.flatnonzero(np.diff(rows[order]) > dataset.chunks[0]) + 1):
            start, stop = int(rows[run[0]]), int(rows[run[-1]]) + 1
            if len(run) == stop - start:
                block = values[run]
            else:
                block = dataset[start:stop]
                block[rows[run] - start] = values[run]
            dataset[start:stop] = block

    def delete(self, name: str) -> None:
        del self._file[name]

    def _dataset(self, name: str) -> h5py.Dataset:
        if name not in self._opened:
            dataset = self._file[name]
            if dataset.file != self._file or dataset.external or dataset.is_virtual:
                raise KeyError(name)  # it would have us read or write some other file
            self._opened[name] = dataset
        return self._opened[name]

    def _grown(
        self, name: str, like: np.ndarray, length: int, compress: bool = False
    ) -> h5py.Dataset:
        if name not in self._opened and name not in self._file:
            row = like.shape[1:]
            self._file.create_dataset(
                name,
                (0, *row),
                like.dtype,
                maxshape=(None, *row),
                chunks=(max(_CHUNK_BYTES // (like.itemsize * int(np.prod(row))), 1), *row),
                fletcher32=True,
                **({"shuffle": True, "compression": 1} if compress else {}),
            )
        dataset = self._dataset(name)
        if len(dataset) < length:
            dataset.resize(length, axis=0)
        return dataset


class Store:
    """An `.h5` file. It is open only during a transaction, so others can read it in between."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.RLock()

    def create(self) -> None:
        with as_file_error(self.path):
            journal.journal_of(self.path).unlink(missing_ok=True)
        with atomic_write(self.path) as file, h5py.File(file, "w", libver=_LIBVER) as h5:
            h5.attrs.update(format=np.bytes_(FORMAT), version=VERSION)

    def recover(self) -> None:
        """Undo on the disk what a crash left half done, so that plain h5py can read it too."""
        with self._turn, as_file_error(self.path):
            journal.recover(self.path)

    @contextmanager
    def reading(self) -> Iterator[Columns]:
        with (
            self._turn,
            as_file_error(self.path),
            journal.reading(self.path) as draft,
            self._columns(draft, "r") as columns,
        ):
            yield columns

    @contextmanager
    def writing(self) -> Iterator[Columns]:
        """When the block ends, all of its changes are on the disk. If it raises, none is."""
        with (
            self._turn,
            as_file_error(self.path),
            journal.writing(self.path) as draft,
            self._columns(draft, "r+") as columns,
        ):
            yield columns

    @contextmanager
    def _columns(self, draft: journal.PageOverlay, mode: str) -> Iterator[Columns]:
        if draft.read(8) != b"\x89HDF\r\n\x1a\n":
            raise self._foreign()
        try:
            with h5py.File(draft, mode, libver=_LIBVER) as file:
                if not np.array_equal(file.attrs.get("format"), FORMAT.encode()):
                    raise self._foreign()
                if file.attrs["version"] > VERSION:
                    raise newer_version(self.path)
                yield Columns(file)
        except _HDF5_FAULTS as error:
            raise damaged(self.path) from error

    def _foreign(self) -> FileError:
        cause = tr("the file is not a docinspect collection")
        return FileError(self.path, cause, tr("It was left as it is. Choose another."))
