"""Safe exports: none overwrites a user's own file, and we keep a list of what we have written."""

import os
import secrets
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ValidationError

from docinspect.engine.errors import FileError, as_file_error, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io import files, locks
from docinspect.engine.io.files import Stamp

LIST_NAME = ".docinspect-written"
PDF_MARK = "docinspect"
"""The creator that our PDFs name, within their first or last `_MARK_WITHIN` bytes."""

_FIRST_PDF_MARK = b"/Creator(PDFium)"  # that of the pages which version 0.1.0 exported
_MARK_WITHIN = 4096
_STORE_SIGNATURES = (b"\x89HDF\r\n\x1a\n", b"SQLite format 3\0")
_TIMEOUT = 120  # seconds to wait for another export into the same folder
_DRAFT_PREFIX = ".docinspect-draft-"


def check_target(target: Path, sources: Iterable[str | Path] = ()) -> None:
    """Refuse to write over one of `sources`, a collection, a batch, or a PDF that is not ours."""
    with as_file_error(target):
        if not target.is_file():
            return
        if _is_among(target, sources):
            raise FileError(target, tr("this is one of the originals"), tr("Choose another name."))
        if locks.is_open_here(target) or _start_of(target).startswith(_STORE_SIGNATURES):
            cause = tr("this is a collection or a batch")
            raise FileError(target, cause, tr("Choose another name."))
        start = _start_of(target)
        if start.startswith(b"%PDF-") and _FIRST_PDF_MARK not in start and not is_our_pdf(target):
            cause = tr("this PDF was not made by docinspect")
            raise FileError(target, cause, tr("Choose another name, or delete it first."))


def _inside_the_folder(name: str) -> str:
    if not name or _safe_path(name) != name:
        raise ValueError(name)
    return name


class Written(BaseModel, frozen=True):
    """A line of an output folder's list."""

    key: str
    """What the file was made from."""
    name: Annotated[str, AfterValidator(_inside_the_folder)]
    """Its path within the folder."""
    wanted_name: str = ""
    """The name that was asked for, which another file may have had."""
    version: str = ""
    """Changes with anything that changes the content."""
    owner: str = ""
    """The batch or collection that wrote it: several may share a folder."""
    size: int = 0
    hash: str = ""
    """Empty if an equal file was there already, which is then not ours to remove."""
    draft: str = ""
    withdrawn: bool = False


class OutputFolder:
    """A folder that we export into, in a `with` block. It keeps a list of what we wrote there.

    Only those files are ever replaced or withdrawn, only while they are unchanged, and never if
    they are among `sources`. A file is written as a draft, then listed, then renamed: after a crash
    it has been delivered exactly if it is listed and its draft is gone.
    """

    def __init__(
        self,
        folder: Path,
        owner: str = "",
        sources: Iterable[str | Path] = (),
        is_orphan: Callable[[str], bool] = lambda key: False,
    ) -> None:
        """`is_orphan` says that a key's source has gone. An equal file then takes its place."""
        self._is_orphan = is_orphan
        self.folder = folder
        self.written: dict[str, Written] = {}
        self._owner = owner
        self._sources = _ByName(sources)
        self._list = folder / LIST_NAME
        self._holders: dict[str, str] = {}  # by a name in lower case, the key that last got it
        self._held = ExitStack()

    def __enter__(self) -> Self:
        with as_file_error(self.folder), ExitStack() as held:
            self.folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(locks.owning(self._list, self.folder, _TIMEOUT))
            self._recover()
            self._held = held.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def was_delivered(self, key: str, name: str, version: str) -> bool:
        """Whether we wrote this version, even if the file has been taken away since."""
        entry = self.written.get(printable(key))
        return bool(entry and (entry.wanted_name, entry.version) == (_safe_path(name), version))

    def is_current(self, key: str, name: str, version: str) -> bool:
        """Whether we wrote this version, and a file is still there."""
        if not self.was_delivered(key, name, version):
            return False
        entry = self.written[printable(key)]
        return self._has_its_name(entry) and (self.folder / entry.name).is_file()

    def put(self, key: str, name: str, version: str, content: bytes | Path) -> Path:
        """Write the file for `key`, in place of its earlier one. Return where it went.

        `name` may hold subfolders, with `/`; it is numbered if another file has it.
        A `content` that is a path is a finished file in this folder, which is moved into place.
        """
        key, name = printable(key), _safe_path(name)
        draft = self.folder / f"{_DRAFT_PREFIX}{secrets.token_hex(6)}"
        with as_file_error(self.folder / name):
            try:
                _write_draft(draft, content)
                entry = Written(
                    key=key,
                    name=name,
                    wanted_name=name,
                    version=version,
                    owner=self._owner,
                    size=draft.stat().st_size,
                    hash=_hash_of(draft),
                    draft=draft.name,
                )
                return self._deliver(entry, draft)
            except BaseException:
                with suppress(OSError, FileError):  # the next opening recovers otherwise
                    self._recover()
                raise

    def withdraw(self, key: str) -> bool:
        """Remove the file for `key`, if it is still as we wrote it. Return whether it was."""
        if not (entry := self.written.get(printable(key))):
            return False
        path = self.folder / entry.name
        with as_file_error(path):
            if is_removed := self._may_remove(entry):
                files.retrying(path.unlink)
                for parent in PurePosixPath(entry.name).parents[:-1]:
                    with suppress(OSError):  # it holds other files
                        (self.folder / parent).rmdir()
            self._append(entry.model_copy(update={"withdrawn": True}))
        return is_removed

    def _deliver(self, entry: Written, draft: Path) -> Path:
        old = self.written.get(entry.key)
        if old and old.wanted_name == entry.wanted_name and self._may_remove(old):
            entry = entry.model_copy(update={"name": old.name})
        else:
            self.withdraw(entry.key)
            entry = self._with_free_name(entry)
        path = self.folder / entry.name
        path.parent.mkdir(parents=True, exist_ok=True)
        self._append(entry)
        if entry.hash:
            files.move_into_place(draft, path)
        else:
            draft.unlink()
        return path

    def _with_free_name(self, entry: Written) -> Written:
        for path in files.numbered(self.folder / entry.name):
            name = path.relative_to(self.folder).as_posix()
            if not os.path.lexists(path):
                return entry.model_copy(update={"name": name})
            holder = self._holders.get(name.casefold())
            if holder is None and _holds(path, entry):
                return entry.model_copy(update={"name": name, "hash": ""})
            if holder and self._is_orphan(holder) and _holds(path, entry) and self.withdraw(holder):
                return entry.model_copy(update={"name": name})
        raise AssertionError("numbers do not run out")

    def _has_its_name(self, entry: Written) -> bool:
        """False once its file was taken away and the name went to another."""
        return self._holders.get(entry.name.casefold()) == entry.key

    def _may_remove(self, entry: Written) -> bool:
        path = self.folder / entry.name
        return (
            self._has_its_name(entry)
            and _holds(path, entry)
            and path.resolve().is_relative_to(self.folder.resolve())
            and not _is_among(path, self._sources.named_like(path))
        )

    def _append(self, entry: Written) -> None:
        is_new = not self._list.exists()
        with files.retrying(lambda: self._list.open("ab")) as file:
            file.write(_line(entry))
            files.sync(file)
        if is_new:
            _hide(self._list)
        if (old := self.written.pop(entry.key, None)) and self._has_its_name(old):
            del self._holders[old.name.casefold()]
        if not entry.withdrawn:
            self.written[entry.key] = entry
            self._holders[entry.name.casefold()] = entry.key

    def _recover(self) -> None:
        """Read the list, drop from it what a crash cut short, and delete the drafts."""
        drafts = list(self.folder.glob(f"{_DRAFT_PREFIX}*"))
        stored = self._list.read_bytes() if self._list.exists() else b""
        self.written = _parse_list(stored, {draft.name for draft in drafts})
        self._holders = {entry.name.casefold(): key for key, entry in self.written.items()}
        if (tidy := b"".join(map(_line, self.written.values()))) != stored:
            with files.atomic_write(self._list) as file:
                file.write(tidy)
            _hide(self._list)
        for draft in drafts:
            draft.unlink()


def listed_sizes(folder: Path) -> dict[str, int]:
    """The size of each file that we wrote into a folder, by its full path."""
    with suppress(OSError):
        return _listed_sizes(folder, files.stamp_of(folder / LIST_NAME))
    return {}


@lru_cache(maxsize=16)  # a watched folder is walked every second
def _listed_sizes(folder: Path, stamp: Stamp) -> dict[str, int]:
    entries = _parse_list((folder / LIST_NAME).read_bytes(), set()).values()
    return {os.path.normpath(folder / entry.name): entry.size for entry in entries if entry.hash}


def is_our_pdf(path: Path) -> bool:
    with suppress(OSError):
        return _is_our_pdf(path, files.stamp_of(path))
    return False


@lru_cache(maxsize=4096)
def _is_our_pdf(path: Path, stamp: Stamp) -> bool:
    with path.open("rb") as file:
        start = file.read(_MARK_WITHIN)
        file.seek(max(stamp[0] - _MARK_WITHIN, 0))
        return f"({PDF_MARK})".encode() in start + file.read(_MARK_WITHIN)


class _ByName:
    """Paths by their file's name, so that few of them need be compared on the disk."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._paths: dict[str, list[str | Path]] = {}
        for path in paths:
            self._paths.setdefault(Path(path).name.casefold(), []).append(path)

    def named_like(self, path: Path) -> list[str | Path]:
        return self._paths.get(path.name.casefold(), [])


def _parse_list(stored: bytes, drafts: set[str]) -> dict[str, Written]:
    entries: dict[str, Written] = {}
    for line in stored.splitlines():
        with suppress(ValidationError):  # a line that a crash cut short
            entry = Written.model_validate_json(line)
            if entry.draft not in drafts:
                entries.pop(entry.key, None)  # keep the order of writing
                entries[entry.key] = entry
    return {key: entry for key, entry in entries.items() if not entry.withdrawn}


def _line(entry: Written) -> bytes:
    return entry.model_dump_json(exclude_defaults=True).encode() + b"\n"


def _write_draft(draft: Path, content: bytes | Path) -> None:
    if isinstance(content, Path):
        files.retrying(lambda: content.replace(draft))
        return
    with draft.open("xb") as file:
        file.write(content)
        files.sync(file)


def _safe_path(name: str) -> str:
    return "/".join(files.safe_name(part) for part in name.split("/"))


def _holds(path: Path, entry: Written) -> bool:
    return path.is_file() and path.stat().st_size == entry.size and _hash_of(path) == entry.hash


def _hash_of(path: Path) -> str:
    return files.content_hash(path).decode()


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MARK_WITHIN)


def _is_among(path: Path, others: Iterable[str | Path]) -> bool:
    status = path.stat()
    for other in set(others):
        with suppress(OSError):  # it is away
            if os.path.samestat(status, Path(other).stat()):
                return True
    return False


def _hide(path: Path) -> None:
    """Elsewhere, the dot that begins its name does this."""
    if sys.platform == "win32":
        import ctypes
        import stat

        ctypes.windll.kernel32.SetFileAttributesW(str(path), stat.FILE_ATTRIBUTE_HIDDEN)
