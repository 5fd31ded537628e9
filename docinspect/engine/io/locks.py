"""Sharing a file between processes. The system drops a lock when its process dies."""

import os
import platform
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self, cast

import portalocker
from portalocker import LockFlags

from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.i18n import tr

_PATIENCE = 20  # seconds to wait for another process's transaction


class SingleWriterFile:
    """A file that one process at a time may change. Use it in a `with` block, or `close` it.

    If someone else has it, or its disk is read-only, it still opens, and `read_only` says why.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).resolve()
        self.read_only: FileError | None = None
        self.writable = False
        self._held = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.writable = False
        self._held.close()

    def check_writable(self) -> None:
        if not self.writable:
            raise self.read_only or FileError(self.path, tr("it is closed, or open only to read"))

    @contextmanager
    def opening(self, create: Callable[[], None] | None, *, write: bool = True) -> Iterator[None]:
        """Take the file, or `create` it if it is absent. Let go of it if the block fails."""
        with ExitStack() as failing:
            failing.callback(self.close)
            if write:
                self._take(create)
            yield
            failing.pop_all()

    def _take(self, create: Callable[[], None] | None) -> None:
        exists = os.path.lexists(self.path)
        try:
            with as_file_error(self.path):
                if exists or not create:
                    self.path.open("r+b").close()
                else:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(_owning(self.path))
        except FileError as error:
            if not exists:
                raise
            self.read_only = error
            return
        self.writable = True
        if create and not os.path.lexists(self.path):
            create()


@contextmanager
def _owning(path: Path) -> Iterator[None]:
    sign = path.with_name(path.name + ".lock")
    with ExitStack() as stack:
        with as_file_error(path):
            try:
                file = stack.enter_context(portalocker.TemporaryFileLock(sign))
            except portalocker.LockException:
                raise _owned(path, sign) from None
            user = os.environ.get("USER") or os.environ.get("USERNAME") or ""
            with suppress(OSError):  # a full disk must not keep the owner out
                os.write(file.fileno(), f"{user}@{platform.node()}, PID {os.getpid()}".encode())
        yield


@contextmanager
def opened_locked(path: Path, *, write: bool) -> Iterator[BinaryIO]:
    """Open a file, unbuffered, for one transaction: many may read at once, or one may write."""
    flags = LockFlags.NON_BLOCKING | (LockFlags.EXCLUSIVE if write else LockFlags.SHARED)
    lock = portalocker.Lock(
        path, "r+b" if write else "rb", _PATIENCE, 0.005, flags=flags, buffering=0
    )
    try:
        file = lock.acquire()
    except portalocker.LockException:
        cause = tr("another program is holding the file open")
        raise FileError(path, cause, tr("Close it there and try again.")) from None
    try:
        yield cast(BinaryIO, file)
    finally:
        lock.release()


def _owned(path: Path, sign: Path) -> FileError:
    owner = "?"
    with suppress(OSError):
        owner = sign.read_text(errors="replace")[:100].lstrip("@") or owner
    cause = tr("it is open in another docinspect window or command ({owner})", owner=owner)
    return FileError(path, cause, tr("Close it there to make changes here."))
