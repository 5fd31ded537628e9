"""The Capture quality tab: it wires its screens and actions to the desk."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QSplitter

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.edits import decision
from docinspect.engine.captures.batch.sqlite import SUFFIX
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui import settings, theme
from docinspect.gui.captures.actions.batch import BatchActions
from docinspect.gui.captures.actions.decisions import DecisionActions
from docinspect.gui.captures.actions.export import ExportActions
from docinspect.gui.captures.actions.profiles import ProfileActions
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.view_state import Request
from docinspect.gui.captures.panels.overview import Overview
from docinspect.gui.captures.panels.verdict_panel import VerdictPanel
from docinspect.gui.captures.panels.viewer import Viewer
from docinspect.gui.captures.screens.compare import MOST_SHOTS, CompareScreen
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, column, enable, filled, menu_tool, panel, row, tool
from docinspect.gui.widgets.screens import Welcome


class CapturesTab(Tab):
    document: BatchDocument
    suffix = SUFFIX

    def __init__(self) -> None:
        super().__init__()
        self.document = document = BatchDocument(self.runner, self.undo_stack)
        self.batch_actions = batch_actions = BatchActions(self, document, self._show_added)
        self.profiles = ProfileActions(self, document, batch_actions)
        self.export_actions = ExportActions(self, document)
        self.overview = Overview(document)
        self.table = self.overview.table
        self.decision_actions = DecisionActions(self, document, self.table)
        self._showing: object = None
        self._awaited = 0  # no capture has this key
        self._make_actions()
        self.viewer = Viewer(document, [self.turn, self.reset_corners])
        self.panel = VerdictPanel(
            [self.decision_actions.accept, self.decision_actions.reject],
            self.decision_actions.reason,
        )
        self._make_menus()
        self._lay_out()
        self.attach(document)

        bars = self.panel.bars
        bars.normalisation.chosen.connect(
            lambda key: document.change_profile(tr("Normalisation"), normalisation=key)
        )
        bars.fusion.chosen.connect(lambda key: document.change_profile(tr("Fusion"), fusion=key))
        bars.measures_chosen.connect(
            lambda codes: document.change_profile(tr("Focus measures"), measures=codes)
        )
        bars.everything.toggled.connect(self._show_selection)
        document.revisited.connect(self._go_to)
        self.table.selection_changed.connect(self._show_selection)
        self.table.customContextMenuRequested.connect(self._show_context_menu)
        document.view_changed.connect(self._go_to_awaited)
        document.opened.connect(lambda: self._go_to(0))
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
            self.close_sub_screen()
            self.batch_actions.add(paths)

    def show_home(self) -> None:
        self.show_screen(self.browser if self.document.file else self.welcome)
        self._enable()

    def _make_actions(self) -> None:
        document, table = self.document, self.table
        self.turn = Action(
            self,
            tr("&Turn right"),
            lambda: document.turn(table.keys, 1),
            keys="T",
            icon="rotate-right",
        )
        self.turn_back = Action(
            self, tr("Turn &left"), lambda: document.turn(table.keys, -1), keys="Shift+T"
        )
        self.reset_corners = Action(
            self,
            tr("Reset the &corners"),
            lambda: document.change(tr("Reset the corners"), table.keys, corners=None),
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
            lambda: document.change(tr("Remove"), table.keys, removed=True),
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
            self.sorts.addAction(
                Action(self, title, partial(document.change_request, sort=key, descending=False))
            )

    def _make_menus(self) -> None:
        batch_actions, export = (
            self.batch_actions,
            filled(QMenu(tr("&Export"), self), self.export_actions.exports),
        )
        samples = Action(self, tr("Open the &samples"), batch_actions.open_samples)
        self.file_menu = [
            batch_actions.new,
            batch_actions.new_at,
            batch_actions.open,
            self.recent_menu(),
            samples,
            None,
            batch_actions.add_photos,
            batch_actions.add_folder,
            batch_actions.watch,
            None,
            export,
        ]
        self.edit_menu = [self.turn, self.turn_back, self.reset_corners, None, self.remove]
        decision_actions = self.decision_actions.actions
        self.own_menus = {
            tr("&Triage"): [
                *decision_actions,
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
            QMenu(self), [*decision_actions, None, self.compare, self.turn, self.remove]
        )

    def _lay_out(self) -> None:
        batch_actions = self.batch_actions
        self.welcome = Welcome(
            "camera-document",
            tr("Drop photos of documents, or a folder of them"),
            tr(
                "Each gets a verdict on whether OCR will read it, and the reason if not."
                "\nJPEG, HEIC, PNG, TIFF and PDF all work. Your files are only ever read."
            ),
            [
                (tr("Add photos…"), batch_actions.add_photos.trigger),
                (tr("Add a folder…"), batch_actions.add_folder.trigger),
                (tr("Watch a folder…"), batch_actions.watch.trigger),
                (tr("Try the samples"), batch_actions.open_samples),
            ],
        )
        splitter = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        for part, stretch in ((self.overview, 2), (self.viewer, 4), (self.panel, 1)):
            splitter.addWidget(part)
            splitter.setStretchFactor(splitter.count() - 1, stretch)
        splitter.setSizes([520, 480, 320])
        settings.remember_splitter("captures", splitter)
        tools = [
            *map(
                tool,
                (
                    batch_actions.new,
                    batch_actions.add_photos,
                    batch_actions.add_folder,
                    batch_actions.watch,
                    self.compare,
                ),
            ),
            self.location,
        ]
        tools += [
            menu_tool(self, tr("Profile"), "tune-variant", self.profiles.menu),
            menu_tool(self, tr("Export"), "export-variant", self.export_actions.exports),
        ]
        self.browser = panel(
            column(row(*tools, gap=2, grow=self.location), splitter, gap=4, grow=splitter)
        )
        self.browser.setFocusProxy(self.table)
        self.screens.addWidget(self.welcome)
        self.screens.addWidget(self.browser)

    def _enable(self) -> None:
        view_state, is_home = self.document.view, self.sub_screen is None
        keys = self.table.keys if view_state and is_home else []
        editing = [
            *self.decision_actions.actions,
            self.turn,
            self.turn_back,
            self.remove,
        ]
        enable(
            (keys, [*editing, self.next, self.previous, self.next_stage, self.viewer.heat]),
            (
                view_state and any(view_state.results[key].capture.corners for key in keys),
                [self.reset_corners],
            ),
            (2 <= len(keys) <= MOST_SHOTS, [self.compare]),
            (
                view_state and view_state.results,
                [*self.export_actions.exports, self.sorts.menuAction()],
            ),
        )

    def _show_selection(self) -> None:
        view_state, key = self.table.results.view_state, self.table.key
        result = view_state.results[key] if view_state and key else None
        profile = view_state.profile if view_state else self.document.settings.profile
        codes = MEASURES if self.panel.bars.everything.isChecked() else ()
        if (showing := (key, result, profile, len(self.table.keys), codes)) != self._showing:
            self._showing = showing  # most new boards change nothing of the photo in view
            self.viewer.show_capture(key)
            self.panel.show_result(result, profile, len(self.table.keys))
        if key:
            self.document.score_now(key, codes)
        self._enable()

    def _show_added(self, keys: list[int]) -> None:
        """One photo dropped is a question about that photo."""
        if len(keys) == 1:
            self._awaited, kept = keys[0], self.document.request
            self.document.request = Request(sort=kept.sort, descending=kept.descending)
            self.document.change_request()

    def _go_to(self, key: int) -> None:
        """Now, or as soon as the table shows it."""
        self._awaited = key
        self._go_to_awaited()

    def _go_to_awaited(self) -> None:
        if (view_state := self.document.view) and self._awaited in view_state.places:
            self.table.go_to(view_state.places[self._awaited])
            self._awaited = 0

    def _compare(self) -> None:
        def keep(best: int | None) -> None:
            self.close_sub_screen()
            self.decision_actions.decide({key: decision(key == best) for key in keys})

        if view_state := self.document.view:
            keys = self.table.keys
            shots = CompareScreen(self.runner, {key: view_state.results[key] for key in keys})
            shots.kept.connect(keep)
            self.open_sub_screen(shots)

    def _show_context_menu(self, point: QPoint) -> None:
        self._context_menu.popup(self.table.viewport().mapToGlobal(point))
