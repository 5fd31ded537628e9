"""The actions that change how a batch is judged."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from docinspect.engine.captures.assessment import FRAMING_TITLES, Framing
from docinspect.engine.captures.calibration import Calibration
from docinspect.engine.captures.profile import Profile, default_profile, load_profile, save_profile
from docinspect.engine.errors import printable
from docinspect.engine.files import checked_suffix
from docinspect.engine.language import tr
from docinspect.gui import pickers
from docinspect.gui.captures.desk import Desk
from docinspect.gui.captures.intake import Intake
from docinspect.gui.captures.policy_dialog import PolicyDialog
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action


class Profiles:
    def __init__(self, tab: Tab, desk: Desk, intake: Intake) -> None:
        self._tab, self._desk, self._intake = tab, desk, intake
        self._last_calibration: Calibration | None = None
        self.policy = Action(tab, tr("&Policy…"), self._edit_policy)
        self.calibrate = Action(tab, tr("&Calibrate to your own OCR…"), self.show_calibrator)
        self.open = Action(tab, tr("&Open a profile…"), self._pick)
        self.save = Action(
            tab, tr("&Save the profile as…"), lambda: self._save(desk.settings.profile)
        )
        self.reset = Action(
            tab, tr("Go back to the &shipped profile"), lambda: self._use(default_profile())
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
        desk.view_changed.connect(self._show_settings)
        self._show_settings()

    def load(self, path: Path) -> None:
        self._tab.bridge.ask("profile", lambda job: load_profile(path), self._use)

    def show_calibrator(self, table: Path | None = None) -> None:
        from docinspect.gui.captures.calibrator import Calibrator

        def keep(calibration: Calibration) -> None:
            self._last_calibration = calibration

        calibrator = Calibrator(self._desk, self._last_calibration)
        calibrator.calibrated.connect(keep)
        calibrator.started.connect(self._tab.notice.hide)
        calibrator.concluded.connect(self._tab.conclude)
        calibrator.chosen.connect(self._save)
        self._tab.take_detour(calibrator)
        if table:
            calibrator.from_table(table)

    def _use(self, profile: Profile) -> None:
        def use() -> None:
            self._desk.use_profile(profile)
            self._tab.notice.tell(
                tr("The batch is now judged by the profile “{name}”.", name=profile.name)
            )

        self._tab.leave_detour()
        self._intake.with_batch(use)

    def _pick(self) -> None:
        if path := pickers.file(self._tab, tr("Open a profile"), {tr("Profiles"): ".json"}):
            self.load(path)

    def _save(self, profile: Profile) -> None:
        def write(path: Path) -> Profile:
            checked_suffix(path, ".json")
            named = profile.changed(name=printable(path.stem))
            save_profile(named, path)
            return named

        if path := pickers.new_file(
            self._tab,
            tr("Save the profile under its name"),
            tr("Our profile"),
            {tr("Profiles"): ".json"},
        ):
            self._tab.bridge.save(lambda: write(path), self._use)

    def _edit_policy(self) -> None:
        def keep() -> None:
            policy = dialog.policy
            self._intake.with_batch(
                lambda: self._desk.change_profile(tr("Change the policy"), policy=policy)
            )

        dialog = PolicyDialog(self._tab, self._desk.settings.profile.policy)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(keep)
        dialog.open()

    def _frame(self, framing: Framing) -> None:
        self._intake.with_batch(
            lambda: self._desk.change_settings(
                tr("Change how the page is found"), lambda old: replace(old, framing=framing)
            )
        )

    def _show_settings(self) -> None:
        settings = self._desk.settings
        self._framings[settings.framing].setChecked(True)
        self._name.setText(tr("In use: {name}", name=settings.profile.name).replace("&", "&&"))
