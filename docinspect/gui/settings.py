"""What the window remembers from one run to the next."""

import json
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter

_RECENT = 8


def stored() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "docinspect", "window")


def recent(kind: str) -> list[Path]:
    """Kept as JSON, which holds any file name, even one with undecodable bytes."""
    return [Path(path) for path in json.loads(str(stored().value(f"recent/{kind}", "[]")))]


def add_recent(kind: str, path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent(kind)]))[:_RECENT]
    stored().setValue(f"recent/{kind}", json.dumps(list(map(str, paths))))


def remember_splitter(name: str, splitter: QSplitter) -> None:
    if isinstance(state := stored().value(f"layout/{name}"), QByteArray):
        splitter.restoreState(state)
    splitter.splitterMoved.connect(
        lambda: stored().setValue(f"layout/{name}", splitter.saveState())
    )
