"""The actions that change how a batch is judged."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from docinspect.engine.captures.assessment.assess import FRAMING_TITLES, Framing
from docinspect.engine.captures.assessment.profile import (
    Profile,
    default_profile,
    load_profile,
    save_profile,
)
from docinspect.engine.captures.calibration.calibrate import Calibration
from docinspect.engine.errors import printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import checked_suffix
from docinspect.gui import file_dialogs
from docinspect.gui.captures.actions.batch import BatchActions
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.screens.policy_dialog import PolicyDialog
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action


class ProfileActions:
    def __init__(self, tab: Tab, document: BatchDocument, batch_actions: BatchActions) -> None:
        self._tab, self._document, self._batch_actions = tab, document, batch_actions
        self._last_calibration: Calibration | None = None
        self.policy = Action(tab, tr("&Policy…"), self._edit_policy)
        self.calibrate = Action(tab, tr("&Calibrate to your own OCR…"), self.show_calibration)
        self.open = Action(tab, tr("&Open a profile…"), self._pick)
        self.save = Action(
            tab, tr("&Save the profile as…"), lambda: self._save(document.settings.profile)
        )
        self.reset = Action(
            tab, tr("Go &back to the shipped profile"), lambda: self._use(default_profile())
        )
        self.framings = QMenu(tr("&Find the page by"), tab)
        self._framings = {
            framing: Action(tab, tr(title), partial(self._frame, framing))
            for framing, title in FRAMING_TITLES.items()
        }
        group = QActionGroup(tab)
        for action in self._framings.values():
            action.setCheckable(True)
            self.framings.addAction(group.addAction(action))
        self._warned_of: object = None
        self._name = Action(tab, "", lambda: None)
        self._name.setEnabled(False)
        self.menu = [
            self._name,
            None,
            self.policy,
            self.framings,
            self.calibrate,
            None,
            self.open,
            self.save,
            self.reset,
        ]
        document.view_changed.connect(self._show_settings)
        self._show_settings()

    def load(self, path: Path) -> None:
        self._tab.runner.request_latest("profile", lambda job: load_profile(path), self._use)

    def show_calibration(self, table: Path | None = None) -> None:
        from docinspect.gui.captures.screens.calibration import CalibrationScreen

        def keep(calibration: Calibration) -> None:
            self._last_calibration = calibration

        screen = CalibrationScreen(self._document, self._last_calibration)
        screen.calibrated.connect(keep)
        screen.started.connect(self._tab.notice.hide)
        screen.concluded.connect(self._tab.conclude)
        screen.chosen.connect(self._save)
        self._tab.open_sub_screen(screen)
        if table:
            screen.from_table(table)

    def _use(self, profile: Profile) -> None:
        def use() -> None:
            self._document.use_profile(profile)
            self._tab.notice.tell(
                tr("The batch is now judged by the profile “{name}”.", name=profile.name)
            )

        self._tab.close_sub_screen()
        self._batch_actions.with_batch(use)

    def _pick(self) -> None:
        if path := file_dialogs.file(self._tab, tr("Open a profile"), {tr("Profiles"): ".json"}):
            self.load(path)

    def _save(self, profile: Profile) -> None:
        def write(path: Path) -> Profile:
            checked_suffix(path, ".json")
            named = profile.changed(name=printable(path.stem))
            save_profile(named, path)
            return named

        if path := file_dialogs.new_file(
            self._tab,
            tr("Save the profile under its name"),
            tr("Our profile"),
            {tr("Profiles"): ".json"},
        ):
            self._tab.runner.queue_write(lambda: write(path), self._use)

    def _edit_policy(self) -> None:
        def keep() -> None:
            policy = dialog.policy
            self._batch_actions.with_batch(
                lambda: self._document.change_profile(tr("Change the policy"), policy=policy)
            )

        dialog = PolicyDialog(self._tab, self._document.settings.profile.policy)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(keep)
        dialog.open()

    def _frame(self, framing: Framing) -> None:
        self._batch_actions.with_batch(
            lambda: self._document.change_settings(
                tr("Change how the page is found"), framing=framing
            )
        )

    def _show_settings(self) -> None:
        settings = self._document.settings
        self._framings[settings.framing].setChecked(True)
        self._name.setText(tr("In use: {name}", name=settings.profile.name).replace("&", "&&"))
        self._warn_if_outdated(settings.profile)

    def _warn_if_outdated(self, profile: Profile) -> None:
        """Say once that a profile was calibrated for an older model. The menu goes on saying it."""
        is_outdated = profile.needs_calibration
        self.calibrate.setText(
            tr("&Calibrate again: the model has changed…")
            if is_outdated
            else tr("&Calibrate to your own OCR…")
        )
        subject = self._document.file, profile.name, is_outdated
        if is_outdated and subject != self._warned_of:
            offer = tr("Calibrate"), self.show_calibration
            self._tab.notice.warn(profile.calibration_notice(), offer)
        self._warned_of = subject
