"""The Capture quality tab: it wires its screens and actions to the desk."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QSplitter

from docinspect.engine.captures.batch import Batch, decision
from docinspect.engine.captures.batch_file import SUFFIX
from docinspect.engine.captures.measures import MEASURES
from docinspect.engine.language import tr
from docinspect.engine.workers import Job
from docinspect.gui import memory, theme
from docinspect.gui.captures.board import Request
from docinspect.gui.captures.deciding import Deciding
from docinspect.gui.captures.desk import Desk
from docinspect.gui.captures.handing import Handing
from docinspect.gui.captures.intake import Intake
from docinspect.gui.captures.overview import Overview
from docinspect.gui.captures.profiles import Profiles
from docinspect.gui.captures.shots import MOST_SHOTS, Shots
from docinspect.gui.captures.verdict_panel import VerdictPanel
from docinspect.gui.captures.viewer import Viewer
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, column, enable, filled, menu_tool, panel, row, tool
from docinspect.gui.widgets.screens import Welcome


class CapturesTab(Tab):
    suffix = SUFFIX

    def __init__(self) -> None:
        super().__init__()
        self.desk = desk = Desk(self.bridge, self.undo_stack)
        self.intake = intake = Intake(self, desk, self._show_added)
        self.profiles = Profiles(self, desk, intake)
        self.handing = Handing(self, desk)
        self.overview = Overview(desk)
        self.table = self.overview.table
        self.deciding = Deciding(self, desk, self.table)
        self._showing: object = None
        self._awaited = 0  # no capture has this key
        self._make_actions()
        self.viewer = Viewer(desk, [self.turn, self.reset_corners])
        self.panel = VerdictPanel(
            [self.deciding.accept, self.deciding.reject], self.deciding.reason
        )
        self._make_menus()
        self._lay_out()
        self.attach(desk)

        bars = self.panel.bars
        bars.normalisation.chosen.connect(
            lambda key: desk.change_profile(tr("Normalisation"), normalisation=key)
        )
        bars.fusion.chosen.connect(lambda key: desk.change_profile(tr("Fusion"), fusion=key))
        bars.measures_chosen.connect(
            lambda codes: desk.change_profile(tr("Focus measures"), measures=codes)
        )
        bars.everything.toggled.connect(self._show_selection)
        desk.revisited.connect(self._go_to)
        self.table.selection_changed.connect(self._show_selection)
        self.table.customContextMenuRequested.connect(self._show_context_menu)
        desk.view_changed.connect(self._go_to_awaited)
        desk.opened.connect(lambda: self._go_to(0))
        self.show_home()

    def load(self, path: Path, job: Job) -> Batch:
        return Batch(path, job=job)

    def take_files(self, paths: Sequence[Path]) -> None:
        suffix = paths[0].suffix.lower() if len(paths) == 1 else ""
        if suffix == ".json":
            self.profiles.load(paths[0])
        elif suffix in (".csv", ".tsv", ".xlsx"):
            self.profiles.show_calibrator(paths[0])
        else:
            self.leave_detour()
            self.intake.add(paths)

    def show_home(self) -> None:
        self.show_screen(self.bench if self.desk.file else self.welcome)
        self._enable()

    def _make_actions(self) -> None:
        desk, table = self.desk, self.table
        self.turn = Action(
            self, tr("&Turn right"), lambda: desk.turn(table.keys, 1), keys="T", icon="rotate-right"
        )
        self.turn_back = Action(
            self, tr("Turn &left"), lambda: desk.turn(table.keys, -1), keys="Shift+T"
        )
        self.reset_corners = Action(
            self,
            tr("Reset the &corners"),
            lambda: desk.change(tr("Reset the corners"), table.keys, corners=None),
            icon="vector-square-remove",
        )
        self.compare = Action(
            self,
            tr("Compare &shots"),
            self._compare,
            keys="C",
            icon="compare",
            tip=tr("Compare from two to eight selected shots"),
        )
        self.remove = Action(
            table,
            tr("&Remove from the batch"),
            lambda: desk.change(tr("Remove"), table.keys, removed=True),
            keys="Del",
            local=True,
        )
        self.next = Action(self, tr("&Next photo"), lambda: table.step(1), keys="N")
        self.previous = Action(self, tr("&Previous photo"), lambda: table.step(-1), keys="P")
        self.next_stage = Action(
            self, tr("Next sta&ge"), lambda: self.viewer.next_stage(), keys="S"
        )
        self.sorts = QMenu(tr("S&ort by"), self)
        for key, title in self.table.sort_titles().items():
            self.sorts.addAction(Action(self, title, partial(desk.ask, sort=key, descending=False)))

    def _make_menus(self) -> None:
        intake, export = self.intake, filled(QMenu(tr("&Export"), self), self.handing.exports)
        samples = Action(self, tr("Open the &samples"), intake.open_samples)
        self.file_menu = [
            intake.new,
            intake.new_at,
            intake.open,
            self.recent_menu(),
            samples,
            None,
            intake.add_photos,
            intake.add_folder,
            intake.watch,
            None,
            export,
        ]
        self.edit_menu = [self.turn, self.turn_back, self.reset_corners, None, self.remove]
        deciding = self.deciding.actions
        self.own_menus = {
            tr("&Triage"): [
                *deciding,
                None,
                self.next,
                self.previous,
                self.compare,
                None,
                self.sorts,
                self.next_stage,
                self.viewer.heat,
            ],
            tr("&Profile"): self.profiles.menu,
        }
        self.unlisted_keys = [("Ctrl+A", tr("Select all"))]
        self._context_menu = filled(
            QMenu(self), [*deciding, None, self.compare, self.turn, self.remove]
        )

    def _lay_out(self) -> None:
        intake = self.intake
        self.welcome = Welcome(
            "camera-document",
            tr("Drop photos of documents, or a folder of them"),
            tr(
                "Each gets a verdict on whether OCR will read it, and the reason if not."
                "\nJPEG, HEIC, PNG, TIFF and PDF all work. Your files are only ever read."
            ),
            [
                (tr("Add photos…"), intake.add_photos.trigger),
                (tr("Add a folder…"), intake.add_folder.trigger),
                (tr("Watch a folder…"), intake.watch.trigger),
                (tr("Try the samples"), intake.open_samples),
            ],
        )
        splitter = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        for part, stretch in ((self.overview, 2), (self.viewer, 4), (self.panel, 1)):
            splitter.addWidget(part)
            splitter.setStretchFactor(splitter.count() - 1, stretch)
        splitter.setSizes([520, 480, 320])
        memory.remember_splitter("captures", splitter)
        tools = [
            *map(
                tool, (intake.new, intake.add_photos, intake.add_folder, intake.watch, self.compare)
            ),
            self.location,
        ]
        tools += [
            menu_tool(self, tr("Profile"), "tune-variant", self.profiles.menu),
            menu_tool(self, tr("Export"), "export-variant", self.handing.exports),
        ]
        self.bench = panel(
            column(row(*tools, gap=2, grow=self.location), splitter, gap=4, grow=splitter)
        )
        self.bench.setFocusProxy(self.table)
        self.screens.addWidget(self.welcome)
        self.screens.addWidget(self.bench)

    def _enable(self) -> None:
        board, is_home = self.desk.view, self.detour is None
        keys = self.table.keys if board and is_home else []
        editing = [
            *self.deciding.actions,
            self.turn,
            self.turn_back,
            self.remove,
        ]
        enable(
            (keys, [*editing, self.next, self.previous, self.next_stage, self.viewer.heat]),
            (
                board and any(board.results[key].capture.corners for key in keys),
                [self.reset_corners],
            ),
            (2 <= len(keys) <= MOST_SHOTS, [self.compare]),
            (board and board.results, [*self.handing.exports, self.sorts.menuAction()]),
        )

    def _show_selection(self) -> None:
        board, key = self.table.results.board, self.table.key
        result = board.results[key] if board and key else None
        profile = board.profile if board else self.desk.settings.profile
        codes = MEASURES if self.panel.bars.everything.isChecked() else ()
        if (showing := (key, result, profile, len(self.table.keys), codes)) != self._showing:
            self._showing = showing  # most new boards change nothing of the photo in view
            self.viewer.show_capture(key)
            self.panel.show_result(result, profile, len(self.table.keys))
        if key:
            self.desk.score_now(key, codes)
        self._enable()

    def _show_added(self, keys: list[int]) -> None:
        """One photo dropped is a question about that photo."""
        if len(keys) == 1:
            self._awaited, kept = keys[0], self.desk.request
            self.desk.request = Request(sort=kept.sort, descending=kept.descending)
            self.desk.ask()

    def _go_to(self, key: int) -> None:
        """Now, or as soon as the table shows it."""
        self._awaited = key
        self._go_to_awaited()

    def _go_to_awaited(self) -> None:
        if (board := self.desk.view) and self._awaited in board.places:
            self.table.go_to(board.places[self._awaited])
            self._awaited = 0

    def _compare(self) -> None:
        def keep(best: int | None) -> None:
            self.leave_detour()
            self.deciding.decide({key: decision(key == best) for key in keys})

        if board := self.desk.view:
            keys = self.table.keys
            shots = Shots(self.bridge, {key: board.results[key] for key in keys})
            shots.kept.connect(keep)
            self.take_detour(shots)

    def _show_context_menu(self, point: QPoint) -> None:
        self._context_menu.popup(self.table.viewport().mapToGlobal(point))
