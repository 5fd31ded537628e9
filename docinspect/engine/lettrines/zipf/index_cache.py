"""A large collection's index, kept in the user's cache folder from one run to the next.

All of it can be worked out again: a file that is absent, damaged or unwritable only costs time.
"""

import hashlib
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.io.files import atomic_write
from docinspect.engine.io.user_dirs import cache_folder

type Arrays = Mapping[str, np.ndarray]

_OWNER = "collection.txt"


def name_for(*parts: np.ndarray | bytes) -> str:
    """A file's name that changes with anything that its content was made from."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else part.tobytes())
    return digest.hexdigest()[:32]


class IndexCache:
    """Named sets of arrays, for the collection at `store`."""

    def __init__(self, store: Path) -> None:
        self._store = os.fsencode(store.absolute())
        self._folder = cache_folder() / "zipf-1" / name_for(self._store)

    def load(self, name: str) -> Arrays | None:
        """Map a file into memory, so that only the parts that are used are ever read."""
        try:
            record = np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))
        except OSError, ValueError, EOFError:
            return None
        return {field: record[field][0] for field in record.dtype.names or ()}

    def save(self, name: str, arrays: Arrays) -> None:
        layout = [(field, array.dtype, array.shape) for field, array in arrays.items()]
        record = np.array([tuple(arrays.values())], np.dtype(layout, align=True))
        with suppress(OSError, FileError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / _OWNER).write_bytes(self._store)
            with atomic_write(self._folder / f"{name}.npy") as file:
                np.save(file, record)

    def keep_only(self, names: Collection[str]) -> None:
        """Delete this collection's other files, and all those of collections that are gone."""
        for path in self._folder.glob("*.npy"):
            if path.stem not in names:
                with suppress(OSError):  # Windows refuses while the file is mapped
                    path.unlink()
        for owner in self._folder.parent.glob(f"*/{_OWNER}"):
            with suppress(OSError):
                if not os.path.lexists(owner.read_bytes()):
                    shutil.rmtree(owner.parent)
