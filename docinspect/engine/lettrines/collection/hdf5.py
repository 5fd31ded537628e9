"""The one module that knows HDF5: named, growing columns in a crash-safe file."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import h5py
import numpy as np

from docinspect.engine.errors import FileError, as_file_error, damaged
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import atomic_write, retrying
from docinspect.engine.io.upgrades import latest_version, upgrade
from docinspect.engine.lettrines.collection import journal

FORMAT = "docinspect collection"

_LIBVER = ("v110", "v110")  # the first layout with checksums on all of its own records
_CHUNK_BYTES = 32_768
_HDF5_FAULTS = (OSError, KeyError, RuntimeError, ValueError, TypeError, OverflowError, IndexError)


@contextmanager
def as_damage(path: Path) -> Iterator[None]:
    """Report what fails in this block as damage to the file. Keep other logic out of it."""
    try:
        yield
    except _HDF5_FAULTS as error:
        raise damaged(path) from error


class Columns:
    """The store's datasets, for the length of one transaction.

    What HDF5 cannot read is damage. Wrong values to write are our own fault, and raise as such.
    """

    def __init__(self, path: Path, file: h5py.File) -> None:
        self._path = path
        self._file = file
        self._opened: dict[str, h5py.Dataset] = {}

    def length(self, name: str) -> int:
        with as_damage(self._path):
            return len(self._dataset(name)) if name in self._opened or name in self._file else 0

    def names(self, group: str) -> list[str]:
        with as_damage(self._path):
            return list(self._file.get(group, ()))

    def read(self, name: str, start: int = 0, stop: int | None = None) -> np.ndarray:
        with as_damage(self._path):
            return self._dataset(name)[start:stop]

    def texts(self, name: str) -> list[str]:
        content = self.read(name).tobytes() if self.length(name) else b""
        return content.decode(errors="surrogateescape").split("\0")[:-1]

    def append_texts(self, name: str, texts: Iterable[str]) -> np.ndarray:
        """Add texts, each ending with a zero byte, and return where each starts.

        HDF5's own strings cannot be given a checksum.
        """
        joined = "".join(text.replace("\0", "") + "\0" for text in texts)
        content = np.frombuffer(joined.encode(errors="surrogateescape"), np.uint8)
        start = self.append(name, content)
        return start + np.append(0, np.flatnonzero(content == 0) + 1)[:-1]

    def append(self, name: str, values: np.ndarray, *, compress: bool = False) -> int:
        """Add values at a column's end, and return where they start."""
        start = self.length(name)
        self._write(self._grown(name, values, start + len(values), compress), start, values)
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
                block = self.read(name, start, stop)
                block[rows[run] - start] = values[run]
            self._write(dataset, start, block)

    def rename(self, old: str, new: str) -> None:
        with as_damage(self._path):
            self._file.move(old, new)
        self._opened.clear()

    def delete(self, name: str) -> None:
        with as_damage(self._path):
            del self._file[name]
        self._opened.clear()

    def _write(self, dataset: h5py.Dataset, start: int, values: np.ndarray) -> None:
        try:
            dataset[start : start + len(values)] = values
        except OSError as error:  # a chunk that it had to read first fails its checksum
            raise damaged(self._path) from error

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
        with as_damage(self._path):
            is_new = name not in self._opened and name not in self._file
        if is_new:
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
        with as_damage(self._path):
            dataset = self._dataset(name)
            if len(dataset) < length:
                dataset.resize(length, axis=0)
        return dataset


class Store:
    """An `.h5` file. It is open only during a transaction, so others can read it in between.

    `steps` upgrade the older formats. Whichever way it is opened, its columns are of the latest.
    """

    def __init__(self, path: Path, steps: Sequence[Callable[[Columns], None]]) -> None:
        self.path = path
        self._steps = steps
        self._lock = threading.RLock()

    def create(self) -> None:
        with as_file_error(self.path):
            retrying(lambda: journal.journal_of(self.path).unlink(missing_ok=True))
        with atomic_write(self.path) as file, h5py.File(file, "w", libver=_LIBVER) as h5:
            h5.attrs.update(format=np.bytes_(FORMAT), version=latest_version(self._steps))

    def recover(self) -> None:
        """Undo on the disk what a crash left half done, so that plain h5py can read it too."""
        with self._lock, as_file_error(self.path):
            journal.recover(self.path)

    def is_old(self) -> bool:
        with self._committed() as overlay, self._opened(overlay, "r") as (_, version):
            return version < latest_version(self._steps)

    @contextmanager
    def reading(self) -> Iterator[Columns]:
        """An old file is upgraded in memory, and stays as it is on the disk."""
        with self._committed() as overlay:
            with self._opened(overlay, "r") as (file, version):
                if version == latest_version(self._steps):
                    yield Columns(self.path, file)
                    return
            with self._upgraded(overlay) as columns:
                yield columns

    @contextmanager
    def reading_pictures(self) -> Iterator[Columns]:
        """For thumbnails and patterns alone, which every format keeps in the same place."""
        with self._committed() as overlay, self._opened(overlay, "r") as (file, _):
            yield Columns(self.path, file)

    @contextmanager
    def writing(self) -> Iterator[Columns]:
        """When the block ends, all of its changes are on the disk. If it raises, none is."""
        with (
            self._lock,
            as_file_error(self.path),
            journal.writing(self.path) as overlay,
            self._upgraded(overlay) as columns,
        ):
            yield columns

    @contextmanager
    def _committed(self) -> Iterator[journal.PageOverlay]:
        """The file as its last finished transaction left it, to be read."""
        with self._lock, as_file_error(self.path), journal.reading(self.path) as overlay:
            yield overlay

    @contextmanager
    def _upgraded(self, overlay: journal.PageOverlay) -> Iterator[Columns]:
        with self._opened(overlay, "r+") as (file, version):
            columns = Columns(self.path, file)
            if version != latest_version(self._steps):
                upgrade(self.path, columns, version, self._steps)
                file.attrs["version"] = latest_version(self._steps)
            yield columns

    @contextmanager
    def _opened(self, overlay: journal.PageOverlay, mode: str) -> Iterator[tuple[h5py.File, int]]:
        """The file, and the version of its format."""
        overlay.seek(0)
        if overlay.read(8) != b"\x89HDF\r\n\x1a\n":
            raise self._foreign()
        with as_damage(self.path):
            file = h5py.File(overlay, mode, libver=_LIBVER)
        with file:
            with as_damage(self.path):
                if not np.array_equal(file.attrs.get("format"), FORMAT.encode()):
                    raise self._foreign()
                version = int(file.attrs["version"])
            yield file, version

    def _foreign(self) -> FileError:
        cause = tr("the file is not a docinspect collection")
        return FileError(self.path, cause, tr("It was left as it is. Choose another."))
