"""Sharing a file between processes. The system drops a lock when its process dies."""

import errno
import os
import platform
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, Literal, Self, cast

import portalocker
from portalocker import LockFlags

from docinspect.engine.errors import FileError, as_file_error, in_use
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import retrying

_TIMEOUT = 20  # seconds to wait for another process's transaction
_SIDE_FILE_ENDINGS = ("", ".lock", "-journal", "-wal", "-shm")
_SPARE_BYTE = 2**30 - 1  # just before those that SQLite locks

_open_here: list[Path] = []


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
            _open_here.append(self.path)
            self._held.callback(_open_here.remove, self.path)
            if write:
                self._take(create)
            yield
            failing.pop_all()

    def _take(self, create: Callable[[], None] | None) -> None:
        exists = os.path.lexists(self.path)
        try:
            with as_file_error(self.path):
                if create and not exists:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                elif _open_here.count(self.path) == 1:
                    self.path.open("r+b").close()  # to learn why, if it cannot be written
            self._held.enter_context(owning(self.path))
        except FileError as error:
            if not exists:
                raise
            self.read_only = error
            return
        self.writable = True
        if create and not os.path.lexists(self.path):
            create()


def is_open_here(path: Path) -> bool:
    """Whether this process has the file open as a collection or a batch, or as its journal.

    Such a file must not be opened a second time: closing it again would drop SQLite's locks.
    """
    return any(
        path.name.startswith(held.name)
        and path.name.removeprefix(held.name) in _SIDE_FILE_ENDINGS
        and path.parent.resolve() == held.parent
        for held in _open_here.copy()
    )


@contextmanager
def owning(path: Path, shown_as: Path | None = None, timeout: float = 0) -> Iterator[None]:
    """Be the one process that changes `path`, by a lock on a file beside it.

    Wait `timeout` seconds for another process to let go. Errors name `shown_as`, if given.
    """
    lock_path = path.with_name(path.name + ".lock")
    lock = portalocker.TemporaryFileLock(lock_path, timeout, fail_when_locked=not timeout)
    with ExitStack() as stack:
        with as_file_error(shown_as or path):
            try:
                file = stack.enter_context(lock)
            except portalocker.AlreadyLocked:
                raise _owned(shown_as or path, lock_path) from None
            except portalocker.LockException:  # a network share that has no locks
                stack.callback(lock_path.unlink, missing_ok=True)
            else:
                user = os.environ.get("USER") or os.environ.get("USERNAME") or ""
                with suppress(OSError):  # the lock holds even if a full disk refuses our name
                    os.write(file.fileno(), f"{user}@{platform.node()}, PID {os.getpid()}".encode())
        yield


@contextmanager
def opened_locked(path: Path, *, write: bool) -> Iterator[BinaryIO]:
    """Open a file, unbuffered, for one transaction: many may read at once, or one may write."""
    mode: Literal["r+b", "rb"] = "r+b" if write else "rb"
    flags = LockFlags.NON_BLOCKING | (LockFlags.EXCLUSIVE if write else LockFlags.SHARED)
    lock = portalocker.Lock(path, mode, _TIMEOUT, 0.005, flags=flags, buffering=0)
    with ExitStack() as stack:
        try:
            file = retrying(lambda: stack.enter_context(lock))
        except portalocker.AlreadyLocked:
            raise in_use(path) from None
        except portalocker.LockException:  # a network share that has no locks
            file = stack.enter_context(path.open(mode, buffering=0))
        yield cast(BinaryIO, file)


@cache  # asked once, before SQLite has the file: closing it here would drop SQLite's locks
def has_no_locks(path: Path) -> bool:
    """Whether a file lies on a network share that refuses the kind of lock that SQLite takes."""
    with as_file_error(path), retrying(lambda: path.open("rb", buffering=0)) as file:
        try:
            _lock_spare_byte(file)
        except OSError as error:
            return error.errno not in (errno.EACCES, errno.EAGAIN)  # those mean that it is taken
    return False


def _lock_spare_byte(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(_SPARE_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1, _SPARE_BYTE)


def _owned(path: Path, lock_path: Path) -> FileError:
    owner = ""
    with suppress(OSError):  # on Windows the lock keeps readers out too
        owner = lock_path.read_text(errors="replace")[:100].lstrip("@")
    cause = tr("it is open in another docinspect window or command")
    if owner:
        cause += f" ({owner})"
    return FileError(path, cause, tr("Close it there to make changes here."))
