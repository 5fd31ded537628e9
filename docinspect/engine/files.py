"""Writing files so that a crash, or a name already taken, costs nothing."""

import itertools
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from docinspect.engine.errors import blaming, printable

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    with blaming(path):
        try:
            with draft.open("x+b") as file:
                yield file
                sync(file)
            draft.replace(path)
            sync_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def add_file(folder: Path, name: str, content: bytes) -> Path:
    """Put a file in a folder, never outside it and never over another; its twin is left as it is."""
    wanted = folder / safe_name(name)
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        numbered = (wanted.with_stem(f"{wanted.stem} ({n})") for n in itertools.count(2))
        for path in itertools.chain([wanted], numbered):
            if not os.path.lexists(path):
                with replacing(path) as file:
                    file.write(content)
                break
            if (
                path.is_file()
                and path.stat().st_size == len(content)
                and path.read_bytes() == content
            ):
                break
    return path


def safe_name(name: str) -> str:
    """Make any text into the name of one file, on any system."""
    return _UNSAFE.sub("_", printable(name)).strip(" .") or "_"


def sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a file's creation, renaming or removal outlive a power cut. Windows needs no such step."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
