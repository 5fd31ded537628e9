"""What can go wrong with a user's files, in words that the user can act on."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docinspect.engine.i18n import N_, tr


class DocinspectError(Exception):
    """A problem that is no bug: show its message, never a traceback."""


class FileError(DocinspectError):
    """A file cannot be used. `cause` starts in lower case; `remedy` is a whole sentence."""

    def __init__(self, path: Path, cause: str, remedy: str = "") -> None:
        super().__init__(path, cause, remedy)
        self.path = path
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        name = printable(self.path.name or str(self.path))
        return tr(
            "{name}: {cause}. {remedy}", name=name, cause=self.cause, remedy=self.remedy
        ).strip()


_SYSTEM_CAUSES = {
    errno.ENOENT: (N_("no such file or folder"), N_("Check that its disk is connected.")),
    errno.EACCES: (N_("permission was refused"), N_("Check who may read and change it.")),
    errno.EROFS: (N_("the disk is read-only"), N_("Choose another folder.")),
    errno.ENOSPC: (N_("the disk is full"), N_("Free some space and try again.")),
    errno.EISDIR: (N_("this is a folder"), N_("Name a file instead.")),
}


_WINDOWS_SHARING_ERRORS = (32, 33)


def system_error(path: Path, error: OSError) -> FileError:
    if getattr(error, "winerror", None) in _WINDOWS_SHARING_ERRORS:
        return in_use(path)
    if error.errno not in _SYSTEM_CAUSES:
        return FileError(path, (error.strerror or str(error)).lower())
    cause, remedy = _SYSTEM_CAUSES[error.errno]
    return FileError(path, tr(cause), tr(remedy))


@contextmanager
def as_file_error(path: Path) -> Iterator[None]:
    """Report what the operating system refuses as a problem with this file."""
    try:
        yield
    except OSError as error:
        raise system_error(path, error) from error


def printable(text: str) -> str:
    """Replace the undecodable bytes that a file name may hold, which no encoder accepts."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def in_use(path: Path) -> FileError:
    cause = tr("another program is holding the file open")
    return FileError(path, cause, tr("Close it there and try again."))


def damaged(path: Path) -> FileError:
    remedy = tr("It was left as it is. Restore it from a backup.")
    return FileError(path, tr("the file is damaged"), remedy)


def damaged_or_cut_short(path: Path) -> FileError:
    return FileError(path, tr("the file is damaged or cut short"), tr("Copy it again."))


def being_written(path: Path) -> FileError:
    return FileError(path, tr("the file is still being written"), tr("Try again in a moment."))


def newer_version(path: Path) -> FileError:
    cause = tr("a newer version of docinspect saved this file")
    return FileError(path, cause, tr("Update docinspect to open it."))
