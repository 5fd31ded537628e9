"""The action that watches a folder, and may deliver its pages as they arrive."""

from pathlib import Path

from docinspect.engine.captures.batch.hot_folder import check_watch
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.i18n import tr
from docinspect.gui import file_dialogs
from docinspect.gui.captures.actions.batch import BatchActions
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.screens.export_dialog import FORMS, NOTHING, WatchDialog
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action


class WatchActions:
    def __init__(self, tab: Tab, document: BatchDocument, batch_actions: BatchActions) -> None:
        self._tab, self._document, self._batch_actions = tab, document, batch_actions
        self.watch = Action(
            tab,
            tr("&Watch a folder…"),
            self._start_or_stop,
            icon="folder-eye-outline",
            tip=tr("Score photos as they arrive in a folder, and deliver their pages"),
        )
        self.watch.setCheckable(True)
        document.view_changed.connect(self._show_watching)

    def _start_or_stop(self) -> None:
        self._show_watching()
        if self._document.settings.watched:
            self._document.change_settings(tr("Stop watching"), watched=None, delivery=None)
        elif folder := file_dialogs.folder(self._tab, tr("Watch a folder")):
            self._ask_what_to_deliver(folder)

    def _ask_what_to_deliver(self, folder: Path) -> None:
        def go_on() -> None:
            if dialog.key == NOTHING:
                self._start(folder, None)
                return
            form, export = FORMS[dialog.key], dialog.export
            if target := file_dialogs.folder(self._tab, tr("Deliver into")):
                self._start(folder, form.aimed(export, target))

        dialog = WatchDialog(self._tab, folder, self._document.look)
        dialog.accepted.connect(go_on)
        dialog.open()

    def _start(self, folder: Path, delivery: Export | None) -> None:
        def save() -> None:
            self._document.change_settings(tr("Watch a folder"), watched=folder, delivery=delivery)

        self._tab.runner.request_latest(
            "watch",
            lambda job: check_watch(folder, delivery),
            lambda _: self._batch_actions.with_batch(save),
        )

    def _show_watching(self) -> None:
        is_watching = self._document.settings.watched is not None
        self.watch.setChecked(is_watching)
        self.watch.setText(tr("Stop &watching") if is_watching else tr("&Watch a folder…"))
