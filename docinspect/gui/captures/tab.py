"""The Capture quality tab: it wires its widgets and actions to the open batch."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.sqlite import SUFFIX
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job
from docinspect.gui import settings, theme
from docinspect.gui.captures.actions.batch import BatchActions
from docinspect.gui.captures.actions.decisions import DecisionActions
from docinspect.gui.captures.actions.export import ExportActions
from docinspect.gui.captures.actions.photos import PhotoActions
from docinspect.gui.captures.actions.profiles import ProfileActions
from docinspect.gui.captures.actions.shots import ShotActions
from docinspect.gui.captures.actions.watch import WatchActions
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.filters import SORTS
from docinspect.gui.captures.model.previews import Stage
from docinspect.gui.captures.model.reasons import MOST_OFFERED
from docinspect.gui.captures.panels.decision_box import DecisionBox
from docinspect.gui.captures.panels.overview import Overview
from docinspect.gui.captures.panels.verdict_panel import VerdictPanel
from docinspect.gui.captures.panels.viewer import Viewer
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.number_keys import digit_of
from docinspect.gui.widgets.parts import Action, column, enable, filled, menu_tool, panel, row, tool
from docinspect.gui.widgets.screens import Welcome
from docinspect.gui.widgets.view_switch import ViewSwitch


class CapturesTab(Tab):
    document: BatchDocument
    suffix = SUFFIX

    def __init__(self) -> None:
        super().__init__()
        self.document = document = BatchDocument(self.runner, self.undo_stack)
        self.attach(document)
        self.overview = Overview(document)
        self.table, self.sheet = self.overview.table, self.overview.sheet
        self.batch_actions = BatchActions(self, document)
        self.watch_actions = WatchActions(self, document, self.batch_actions)
        self.profile_actions = ProfileActions(self, document, self.batch_actions)
        self.export_actions = ExportActions(self, document)
        self.decision_actions = decisions = DecisionActions(self, document, self.overview)
        self.shot_actions = ShotActions(self, document, decisions)
        self.photo_actions = PhotoActions(self, document, [self.table, self.sheet])
        self.viewer = Viewer(document, [self.photo_actions.turn, self.photo_actions.reset])
        self.panel = VerdictPanel(
            DecisionBox([decisions.accept, decisions.reject], decisions.reason)
        )
        self._shown: object = None
        self._make_view_actions()
        self._make_menus()
        self._lay_out()
        self._connect()
        self.show_home()

    def load(self, path: Path, job: Job) -> Batch:
        return Batch(path, job=job)

    def take_files(self, paths: Sequence[Path]) -> None:
        suffix = paths[0].suffix.lower() if len(paths) == 1 else ""
        if suffix == ".json":
            self.profile_actions.load(paths[0])
        elif suffix in (".csv", ".tsv", ".xlsx"):
            self.profile_actions.show_calibration(paths[0])
        else:
            self.close_sub_screen()
            self.batch_actions.add(paths)

    def show_home(self) -> None:
        self.show_screen(self.browser if self.document.file else self.welcome)
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A number key that no widget wanted rejects for the reason that it offers."""
        if (digit := digit_of(event)) and not event.isAutoRepeat():
            self.decision_actions.reject_for(digit)
        else:
            super().keyPressEvent(event)

    def _make_view_actions(self) -> None:
        document = self.document
        self.views = ViewSwitch(
            self,
            {
                "list": (tr("List"), "format-list-bulleted", tr("One photo at a time, in full")),
                "sheet": (tr("Sheet"), "view-grid-outline", tr("Many prepared pages at a glance")),
            },
        )
        self.next = Action(self, tr("&Next photo"), lambda: document.step(1), keys="N")
        self.previous = Action(self, tr("&Previous photo"), lambda: document.step(-1), keys="P")
        self.next_stage = Action(self, tr("Next sta&ge"), self.viewer.next_stage, keys="S")
        self.sorts = QMenu(tr("S&ort by"), self)
        for key, sort in SORTS.items():
            choose = partial(document.change_request, sort=key, descending=False)
            self.sorts.addAction(Action(self, tr(sort.title), choose))

    def _make_menus(self) -> None:
        batch, filters, shots = self.batch_actions, self.overview.filters, self.shot_actions
        self.file_menu = [
            *(batch.new, batch.new_at, batch.open, self.recent_menu(), batch.samples),
            None,
            *(batch.add_photos, batch.add_folder, self.watch_actions.watch),
            None,
            *self.export_actions.actions,
        ]
        self.edit_menu = self.photo_actions.menu
        decisions = self.decision_actions.actions
        self.own_menus = {
            tr("&Triage"): [*decisions, None, *shots.actions, None, self.next, self.previous],
            tr("&View"): [
                *self.views.menu_entries,
                None,
                *(*filters.case_steps, filters.start_search, self.sorts, *filters.entries),
                None,
                *(self.next_stage, self.viewer.heat, self.panel.bars.unfold),
            ],
            tr("&Profile"): self.profile_actions.menu,
        }
        self.unlisted_keys = [
            (f"1 – {MOST_OFFERED}", tr("Reject for the reason on that key")),
            ("Ctrl+A", tr("Select all")),
            ("+ −", tr("Larger or smaller pages on the sheet")),
        ]
        self._context_menu = filled(
            QMenu(self), [*decisions, None, *shots.actions, None, *self.photo_actions.menu]
        )

    def _lay_out(self) -> None:
        batch, watch = self.batch_actions, self.watch_actions.watch
        self.welcome = Welcome(
            "camera-document",
            tr("Drop photos of documents, or a folder of them"),
            tr(
                "Each is set upright and flat, and gets a verdict on whether OCR will read it."
                "\nJPEG, HEIC, PNG, TIFF, PDF and ZIP all work. Your files are only ever read."
            ),
            [
                (tr("Add photos…"), batch.add_photos.trigger),
                (tr("Add a folder…"), batch.add_folder.trigger),
                (tr("Watch a folder…"), watch.trigger),
                (tr("Try the samples"), batch.samples.trigger),
            ],
        )
        splitter = QSplitter(childrenCollapsible=False, handleWidth=theme.GAP)
        for part, stretch in ((self.overview, 2), (self.viewer, 4), (self.panel, 0)):
            splitter.addWidget(part)
            splitter.setStretchFactor(splitter.count() - 1, stretch)
        splitter.setSizes([500, 440, 310])
        settings.remember_splitter("captures", splitter)
        add = [batch.add_photos, batch.add_folder, None, batch.new]
        actions = row(
            self.views,
            menu_tool(self, tr("Add"), "image-plus-outline", add),
            *map(tool, (watch, self.shot_actions.compare, self.shot_actions.keep_best)),
            self.location,
            menu_tool(self, tr("Profile"), "tune-variant", self.profile_actions.menu),
            *map(tool, self.export_actions.actions),
            gap=2,
            grow=self.location,
        )
        actions.insertSpacing(1, theme.GAP)
        self.browser = panel(column(actions, splitter, gap=4, grow=splitter))
        self.browser.setFocusProxy(self.overview)
        self.screens.addWidget(self.welcome)
        self.screens.addWidget(self.browser)

    def _connect(self) -> None:
        document, bars = self.document, self.panel.bars
        bars.normalisation.chosen.connect(
            lambda key: document.change_profile(tr("Normalisation"), normalisation=key)
        )
        bars.fusion.chosen.connect(lambda key: document.change_profile(tr("Fusion"), fusion=key))
        bars.measures_chosen.connect(
            lambda codes: document.change_profile(tr("Focus measures"), measures=codes)
        )
        for signal in (bars.expanded, document.selection_changed, document.view_changed):
            signal.connect(self._show_selection)
        document.opened.connect(self._show_selection)
        self.panel.decision.reason_picked.connect(self.decision_actions.reject_for)
        self.views.chosen.connect(self._show_view)
        self.sheet.opened.connect(self._open_page)
        for view in (self.table, self.sheet):
            view.customContextMenuRequested.connect(partial(self._show_context_menu, view))

    def _enable(self) -> None:
        view = self.document.view if self.sub_screen is None else None
        has_current = view is not None and self.document.current is not None
        can_edit = has_current and view is not None and not view.request.removed
        filters = self.overview.filters
        enable(
            (can_edit, self.decision_actions.actions),
            (has_current, [self.next, self.previous]),
            (has_current and self.views.key == "list", [self.next_stage, self.viewer.heat]),
            (view, [*self.views.menu_entries, self.panel.bars.unfold]),
            (view, [*filters.case_steps, filters.start_search, filters.clear]),
            (view and view.photos, self.export_actions.actions),
        )
        self.decision_actions.reason.setEnabled(can_edit)
        self.shot_actions.enable(can_edit)
        self.photo_actions.enable(can_edit)

    def _show_selection(self) -> None:
        document, bars = self.document, self.panel.bars
        result, count = document.current, len(document.selection.keys)
        profile = document.view.profile if document.view else document.settings.profile
        reasons = self.decision_actions.offered_reasons
        if (shown := (result, profile, count, reasons)) != self._shown:
            self._shown = shown  # most new views change nothing of the photo in view
            self.viewer.show_current()
            self.panel.show_result(result, profile.policy)
            self.panel.decision.show_decision(result, count, reasons)
            bars.show_result(result, profile)
        if result:
            document.scorer.score_now(result.key, bars.wanted_codes)
        self._enable()

    def _show_view(self, key: str) -> None:
        """The sheet takes the room of the photo in view as well."""
        self.viewer.setVisible(key == "list")
        self.overview.show_view(self.table if key == "list" else self.sheet)
        self.viewer.show_current()
        self._enable()

    def _open_page(self) -> None:
        self.views.set_key("list")
        self.viewer.show_stage(Stage.PAGE)
        self._show_view("list")

    def _show_context_menu(self, view: QWidget, point: QPoint) -> None:
        self._context_menu.popup(view.mapToGlobal(point))
