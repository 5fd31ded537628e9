"""Asking for files and folders."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from docinspect.engine.i18n import tr
from docinspect.engine.io import images
from docinspect.engine.io.files import safe_name
from docinspect.gui import settings

Kinds = Mapping[str, str]
"""For each title, the suffixes with spaces between."""


def image_kinds(*more: str) -> Kinds:
    return {tr("Images"): " ".join([*sorted(images.SUFFIXES), *more]), tr("All files"): ""}


def table_kinds() -> Kinds:
    return {tr("Tables"): ".csv .tsv .txt .xlsx"}


def files(parent: QWidget, title: str, kinds: Kinds) -> list[Path]:
    return _pick(_dialog(parent, title, QFileDialog.FileMode.ExistingFiles, kinds))


def file(parent: QWidget, title: str, kinds: Kinds) -> Path | None:
    return next(iter(_pick(_dialog(parent, title, QFileDialog.FileMode.ExistingFile, kinds))), None)


def folder(parent: QWidget, title: str) -> Path | None:
    return next(iter(_pick(_dialog(parent, title, QFileDialog.FileMode.Directory, {}))), None)


def new_file(
    parent: QWidget, title: str, stem: str, kinds: Kinds, *, replace: bool = True
) -> Path | None:
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
    suffix_of = dict(zip(dialog.nameFilters(), kinds.values(), strict=True))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffix_of.get(chosen, "")))
    dialog.setDefaultSuffix(next(iter(kinds.values())))
    dialog.selectFile(safe_name(stem) + next(iter(kinds.values())))
    return next(iter(_pick(dialog)), None)


def _dialog(parent: QWidget, title: str, mode: QFileDialog.FileMode, kinds: Kinds) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(settings.stored().value("folder", str(Path.home()))))
    dialog.setFileMode(mode)
    patterns = {
        name: " ".join(f"*{suffix}" for suffix in suffixes.split()) or "*"
        for name, suffixes in kinds.items()
    }
    dialog.setNameFilters([f"{name} ({pattern})" for name, pattern in patterns.items()])
    return dialog


def _pick(dialog: QFileDialog) -> list[Path]:
    paths = [Path(path) for path in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings.stored().setValue("folder", str(paths[0].parent))
    return paths
