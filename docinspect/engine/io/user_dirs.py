"""Where we keep the files that a user has not chosen a place for."""

import os
from pathlib import Path

import platformdirs

from docinspect.engine.errors import FileError
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import numbered, safe_name

_NAME = "docinspect"


def data_folder() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(_NAME, appauthor=False)


def documents_folder() -> Path:
    """Where new collections, batches and downloaded books go, so that backups find them."""
    return platformdirs.user_documents_path() / _NAME


def log_file() -> Path:
    return platformdirs.user_log_path(_NAME, appauthor=False) / "docinspect.log"


def unused(path: Path) -> Path:
    """Return the path for a new collection or batch. Refuse one that would replace a file."""
    if os.path.lexists(path):
        raise FileError(
            path, tr("a file of this name exists"), tr("Open it, or choose another name.")
        )
    return path


def new_document(stem: str, suffix: str) -> Path:
    """A path in `documents_folder` that is not taken yet."""
    paths = numbered(documents_folder() / (safe_name(stem) + suffix))
    return next(path for path in paths if not os.path.lexists(path))
