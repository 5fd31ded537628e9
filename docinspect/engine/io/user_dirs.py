"""Where we keep the files that a user has not chosen a place for."""

import itertools
import os
from pathlib import Path

import platformdirs

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import safe_name

_NAME = "docinspect"


def data_folder() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(_NAME, appauthor=False)


def log_file() -> Path:
    return platformdirs.user_log_path(_NAME, appauthor=False) / "docinspect.log"


def unused(path: Path) -> Path:
    """Insist that a new document's name is free: years of work may lie under it."""
    if os.path.lexists(path):
        raise FileError(
            path, tr("a file of this name exists"), tr("Open it, or choose another name.")
        )
    return path


def new_document(stem: str, suffix: str) -> Path:
    """A name not yet taken, among the user's documents, where backups will find it."""
    folder, stem = platformdirs.user_documents_path() / _NAME, safe_name(stem)
    names = itertools.chain([stem], (f"{stem} ({n})" for n in itertools.count(2)))
    return next(path for name in names if not os.path.lexists(path := folder / (name + suffix)))
