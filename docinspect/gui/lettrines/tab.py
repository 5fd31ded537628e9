"""The Lettrines tab: it wires its screens and actions to the study."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from docinspect.engine.files import is_folder
from docinspect.engine.language import tr
from docinspect.engine.lettrines.collection import Collection
from docinspect.engine.lettrines.lettrine import WHOLE, Box
from docinspect.engine.lettrines.rankings import RANKINGS
from docinspect.engine.lettrines.repeats import find_repeats
from docinspect.engine.workers import Job
from docinspect.gui import pickers
from docinspect.gui.lettrines.bench import Bench
from docinspect.gui.lettrines.compare import Compare
from docinspect.gui.lettrines.cutter import Cutter
from docinspect.gui.lettrines.inspector import Inspector
from docinspect.gui.lettrines.keeping import SUFFIX, Keeping
from docinspect.gui.lettrines.labelling import Labelling
from docinspect.gui.lettrines.query import Example, Query
from docinspect.gui.lettrines.study import MOST_EXAMPLES, Study
from docinspect.gui.lettrines.transfers import Transfers
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable, filled, menu_tool, tool
from docinspect.gui.widgets.screens import Welcome

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class LettrinesTab(Tab):
    suffix = SUFFIX

    def __init__(self) -> None:
        super().__init__()
        self.study = study = Study(self.bridge, self.undo_stack)
        self.bench = bench = Bench(study)
        self.keeping = keeping = Keeping(self, study)
        self.labelling = Labelling(self, study, bench)
        self.transfers = Transfers(self, study, bench)
        self._make_actions()
        self._make_menus()
        self.welcome = Welcome(
            "format-text-variant-outline",
            tr("Drop a folder of initials, or a single one"),
            tr(
                "A folder becomes a collection that you can browse by style, label, and search"
                " by example.\nA single image shows its curves and patterns."
                " Your files are only ever read."
            ),
            [
                (tr("Index a folder…"), keeping.add_folder.trigger),
                (tr("Open a collection…"), keeping.open.trigger),
                (tr("Try the samples"), keeping.open_samples),
            ],
        )
        tools = [
            *map(
                tool,
                (keeping.add_folder, self.pick_query, self.compare, self.repeats, self.recognise),
            ),
            self.location,
        ]
        tools += [
            tool(self.transfers.import_labels),
            menu_tool(self, tr("Export"), "export-variant", self.transfers.exports),
        ]
        bench.lay_out(
            tools, Inspector(study, self.labelling.form, [self.more, self.less, self.show_page])
        )
        self.screens.addWidget(self.welcome)
        self.screens.addWidget(bench)
        self.attach(study)

        bench.grid.activated.connect(self.search.trigger)
        bench.grid.selection_changed.connect(self._enable)
        bench.grid.customContextMenuRequested.connect(self._show_context_menu)
        study.request_changed.connect(self.show_home)
        study.view_changed.connect(self._show_cuts)
        self.show_home()

    def load(self, path: Path, job: Job) -> Collection:
        return Collection(path, job=job)

    def take_files(self, paths: Sequence[Path]) -> None:
        tables = [path for path in paths if path.suffix.lower() in _TABLES]
        others = [
            path for path in paths if path not in tables and path.suffix.lower() != ".xml"
        ] or ([] if tables else paths)
        if len(others) > MOST_EXAMPLES or any(map(is_folder, others)):
            self.keeping.index(others, then=lambda: self.take_files(tables) if tables else None)
        elif others:
            self.study.search_files(others, then=self._follow_drop)
        elif self.study.file is None:
            self.notice.tell(tr("Index the images first, then drop their table of labels."))
        else:
            for table in tables:
                self.transfers.read_labels(table)

    def show_home(self) -> None:
        is_busy = self.study.file is not None or self.study.request.query.like
        self.show_screen(self.bench if is_busy else self.welcome)
        self._enable()

    def shut(self) -> None:
        self.labelling.form.commit()
        super().shut()

    def _make_actions(self) -> None:
        study, bench, grid = self.study, self.bench, self.bench.grid
        self.pick_query = Action(
            self,
            tr("Search with an &image…"),
            self._pick_query,
            keys="Ctrl+Shift+F",
            icon="image-search-outline",
        )
        self.search = Action(
            grid,
            tr("&Search with the selection"),
            lambda: study.search_rows(grid.selection),
            keys=("Return", "Enter"),
            local=True,
        )
        self.more = Action(
            grid,
            tr("&More like this"),
            lambda: study.search_rows(grid.selection, like=True),
            keys=("+", "="),
            icon="thumb-up-outline",
            local=True,
        )
        self.less = Action(
            grid,
            tr("&Less like this"),
            lambda: study.search_rows(grid.selection, like=False),
            keys="-",
            icon="thumb-down-outline",
            local=True,
        )
        self.find_text = Action(
            self, tr("Search &names and labels"), bench.search.setFocus, keys="Ctrl+F"
        )
        self.compare = Action(
            self,
            tr("&Compare"),
            self._compare,
            keys="Ctrl+K",
            icon="compare",
            tip=tr("Compare two selected lettrines, or one with the query"),
        )
        self.show_page = Action(
            self,
            tr("Show on its &page, or cut from it"),
            self._show_page,
            keys="Ctrl+G",
            icon="crop",
        )
        self.repeats = Action(
            self, tr("Find &repeated blocks"), self._find_repeats, icon="content-duplicate"
        )
        self.recognise = Action(
            self,
            tr("Recognition"),
            self._recognise,
            icon="chart-line",
            tip=tr("How well your labels are recognised"),
        )
        self.rankings = QMenu(tr("Find &by"), self)
        for number, (key, ranking) in enumerate(RANKINGS.items(), start=1):
            self.rankings.addAction(
                Action(
                    self,
                    tr(ranking.title),
                    partial(bench.rank_by, key),
                    keys=f"Alt+{number}",
                )
            )

    def _make_menus(self) -> None:
        keeping, labelling, transfers, bench = (
            self.keeping,
            self.labelling,
            self.transfers,
            self.bench,
        )
        export = filled(QMenu(tr("&Export"), self), transfers.exports)
        samples = Action(self, tr("Open the &samples"), keeping.open_samples)
        self.file_menu = [
            keeping.new,
            keeping.open,
            self.recent_menu(),
            samples,
            None,
            keeping.add_folder,
            keeping.refresh,
            keeping.relink,
            None,
            transfers.import_labels,
            export,
        ]
        self._editing = [
            labelling.styles,
            labelling.confirm,
            labelling.type_labels,
            None,
            labelling.remove,
            labelling.restore,
        ]
        self.edit_menu = [*self._editing, None, labelling.subfolders, labelling.add_column]
        self.own_menus = {
            tr("&Search"): [
                self.pick_query,
                self.search,
                self.more,
                self.less,
                self.rankings,
                None,
                bench.back,
                bench.forward,
                bench.browse,
                None,
                self.find_text,
            ],
            tr("S&tudy"): [
                self.compare,
                self.show_page,
                self.repeats,
                self.recognise,
                None,
                keeping.method,
            ],
        }
        self.unlisted_keys = [
            ("A … Z", tr("Set the letter")),
            ("1 … 9", tr("Set the style")),
            (
                QKeySequence("Esc").toString(QKeySequence.SequenceFormat.NativeText),
                tr("Select nothing"),
            ),
            ("Ctrl+A", tr("Select all")),
        ]
        self._context_menu = filled(
            QMenu(self),
            [self.search, self.more, self.less, self.compare, self.show_page, None, *self._editing],
        )

    def _enable(self) -> None:
        view, rows, like = self.study.view, self.bench.grid.selection, self.study.request.query.like
        keeping, labelling, transfers = self.keeping, self.labelling, self.transfers
        is_home = self.detour is None
        is_open, selected = (
            is_home and view is not None,
            is_home and view is not None and len(rows) > 0,
        )
        present = view.catalogue.sources.present[rows] if view else rows[:0]
        enable(
            (
                is_open,
                [
                    keeping.refresh,
                    keeping.relink,
                    keeping.method.menuAction(),
                    transfers.import_labels,
                    transfers.catalogue,
                    labelling.subfolders.menuAction(),
                ],
            ),
            (
                is_open,
                [self.repeats, self.recognise, self.find_text, labelling.styles.menuAction()],
            ),
            (
                is_open and len(self.bench.grid.rows),
                [transfers.table, transfers.plate, transfers.images],
            ),
            (is_open and like, [self.rankings.menuAction(), *self.rankings.actions()]),
            (is_home and (selected or like), [self.show_page, transfers.curves]),
            (
                selected,
                [
                    self.search,
                    self.more,
                    labelling.confirm,
                    labelling.type_labels,
                    labelling.add_column,
                ],
            ),
            (selected and like, [self.less]),
            (selected and (len(rows) == 2 or (len(rows) == 1 and like)), [self.compare]),
            (selected and present.any(), [labelling.remove]),
            (selected and not present.all(), [labelling.restore]),
        )

    def _show_context_menu(self, point: QPoint) -> None:
        self._context_menu.popup(self.bench.grid.viewport().mapToGlobal(point))

    def _pick_query(self) -> None:
        if paths := pickers.files(self, tr("Search with an image"), pickers.image_kinds()):
            self.take(paths)

    def _follow_drop(self) -> None:
        like = self.study.request.query.like
        self.leave_detour()
        self.notice.hide()
        if len(like) == 1 and like[0].is_a_page:
            self._cut(like[0].path, None)
        else:
            self._offer_more(like)

    def _offer_more(self, like: Sequence[Example]) -> None:
        def add() -> None:
            self.keeping.index([each.path for each in like])
            self.study.visit(Query())

        if self.study.file is None:
            self.notice.tell(
                tr(
                    "These are this image's own curves and patterns."
                    " To find others like it, index a folder of initials."
                ),
                (tr("Index a folder…"), self.keeping.add_folder.trigger),
            )
        elif len(like) > 1:
            self.notice.tell(
                tr("Searching with these {n} images together.", n=len(like)),
                (tr("Add them to the collection instead"), add),
            )
        elif like and like[0].box not in self.study.file.catalogue.sources.lettrines_of(
            like[0].path
        ):
            add_one = partial(self.keeping.add_cut, like[0].path, like[0].box)
            self.notice.tell(
                tr("This image is not in the collection."),
                (tr("Add it to the collection"), add_one),
            )

    def _show_page(self) -> None:
        row, view = self.bench.grid.current, self.study.view
        if view and row is not None:
            self._cut(view.catalogue.sources.path(row), view.catalogue.sources.box(row))
        elif like := self.study.request.query.like:
            self._cut(like[0].path, like[0].box)

    def _cut(self, page: Path, box: Box | None) -> None:
        def searched() -> None:
            self.leave_detour()
            self._offer_more(self.study.request.query.like)

        cutter = Cutter(self.bridge, page, None if box == WHOLE else box)
        cutter.searched.connect(lambda box: self.study.search_files([page], box, searched))
        cutter.added.connect(lambda box: self.keeping.add_cut(page, box))
        self.take_detour(cutter)
        self._show_cuts()

    def _show_cuts(self) -> None:
        if isinstance(cutter := self.detour, Cutter) and (view := self.study.view):
            self.bridge.ask(
                "cuts",
                lambda job: [
                    box for box in view.catalogue.sources.lettrines_of(cutter.path) if box != WHOLE
                ],
                cutter.while_here(cutter.show_cuts),
            )

    def _compare(self) -> None:
        rows = self.bench.grid.selection.tolist()
        if collection := self.study.file:
            like, view = self.study.request.query.like, self.study.view
            first = (
                rows[0] if len(rows) == 2 else view.asked.get(like[0], like[0]) if view else like[0]
            )
            self.take_detour(Compare(self.study, collection, first, rows[-1]))

    def _find_repeats(self) -> None:
        def show(_: None) -> None:
            self.study.visit(Query())
            self.study.ask(order="block")

        self.study.run(tr("Finding repeated blocks"), find_repeats, show)

    def _recognise(self) -> None:
        from docinspect.gui.lettrines.recognition import Recognition

        self.take_detour(Recognition(self.study))
