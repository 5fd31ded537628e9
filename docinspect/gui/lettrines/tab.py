"""The Lettrines tab: it wires its screens and actions to the open collection."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr
from docinspect.engine.io.files import is_folder
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import WHOLE, RelativeBox
from docinspect.engine.lettrines.records.block_search import update_blocks
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.actions.collection import SUFFIX, CollectionActions
from docinspect.gui.lettrines.actions.import_export import ImportExportActions
from docinspect.gui.lettrines.actions.labels import LabelActions
from docinspect.gui.lettrines.actions.search import SearchActions
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.inspector.inspector import Inspector
from docinspect.gui.lettrines.model.document import MOST_EXAMPLES, CollectionDocument
from docinspect.gui.lettrines.model.query import Query, QueryImage
from docinspect.gui.lettrines.screens.compare import CompareScreen
from docinspect.gui.lettrines.screens.crop import CropScreen
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable, filled, menu_tool, tool
from docinspect.gui.widgets.screens import Welcome

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class LettrinesTab(Tab):
    document: CollectionDocument
    suffix = SUFFIX

    def __init__(self) -> None:
        super().__init__()
        self.document = document = CollectionDocument(self.runner, self.undo_stack)
        self.browser = browser = CollectionBrowser(document)
        self.collection_actions = collection_actions = CollectionActions(self, document)
        self.label_actions = LabelActions(self, document, browser)
        self.import_export_actions = ImportExportActions(self, document, browser)
        self.search_actions = search_actions = SearchActions(self, document, browser)
        self._make_actions()
        self.welcome = Welcome(
            "format-text-variant-outline",
            tr("Drop a folder of initials, or a single one"),
            tr(
                "A folder becomes a collection that you can browse by style, label, and search"
                " by example.\nA single image shows its curves and patterns."
                " Your files are only ever read."
            ),
            [
                (tr("Index a folder…"), collection_actions.add_folder.trigger),
                (tr("Open a collection…"), collection_actions.open.trigger),
                (tr("Try the samples"), collection_actions.open_samples),
            ],
        )
        tools = [
            *map(
                tool,
                (
                    collection_actions.add_folder,
                    search_actions.with_image,
                    self.compare,
                    self.repeats,
                ),
            ),
            self.location,
        ]
        tools += [
            tool(self.import_export_actions.import_labels),
            menu_tool(self, tr("Export"), "export-variant", self.import_export_actions.exports),
        ]
        browser.lay_out(
            tools,
            Inspector(
                document,
                self.label_actions.form,
                [search_actions.more, search_actions.less, self.show_page],
            ),
        )
        self._make_menus()
        self.screens.addWidget(self.welcome)
        self.screens.addWidget(browser)
        self.attach(document)

        document.selection_changed.connect(self._enable)
        browser.grid.customContextMenuRequested.connect(self._show_context_menu)
        document.request_changed.connect(self.show_home)
        document.view_changed.connect(self._show_cuts)
        self.show_home()

    def load(self, path: Path, job: Job) -> Collection:
        return Collection(path, job=job)

    def take_files(self, paths: Sequence[Path]) -> None:
        tables = [path for path in paths if path.suffix.lower() in _TABLES]
        others = [
            path for path in paths if path not in tables and path.suffix.lower() != ".xml"
        ] or ([] if tables else paths)
        if len(others) > MOST_EXAMPLES or any(map(is_folder, others)):
            self.collection_actions.index(
                others, then=lambda: self.take_files(tables) if tables else None
            )
        elif others:
            self.document.search_files(others, then=self._follow_drop)
        elif self.document.file is None:
            self.notice.tell(tr("Index the images first, then drop their table of labels."))
        else:
            for table in tables:
                self.import_export_actions.read_labels(table)

    def show_home(self) -> None:
        is_busy = self.document.file is not None or self.document.request.query.like
        self.show_screen(self.browser if is_busy else self.welcome)
        self._enable()

    def shut(self) -> None:
        self.label_actions.form.commit()
        super().shut()

    def _make_actions(self) -> None:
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
            tr("&Test the rankings on your styles"),
            self._recognise,
            icon="chart-line",
        )

    def _make_menus(self) -> None:
        collection_actions, label_actions, import_export_actions, browser = (
            self.collection_actions,
            self.label_actions,
            self.import_export_actions,
            self.browser,
        )
        export = filled(QMenu(tr("&Export"), self), import_export_actions.exports)
        samples = Action(self, tr("Open the &samples"), collection_actions.open_samples)
        self.file_menu = [
            collection_actions.new,
            collection_actions.open,
            self.recent_menu(),
            samples,
            None,
            collection_actions.add_folder,
            collection_actions.refresh,
            collection_actions.relink,
            None,
            import_export_actions.import_labels,
            export,
        ]
        self._editing = [
            label_actions.styles,
            label_actions.confirm,
            label_actions.type_labels,
            None,
            label_actions.remove,
            label_actions.restore,
        ]
        self.edit_menu = [*self._editing, None, label_actions.subfolders, label_actions.add_column]
        self.own_menus = {
            tr("&Search"): self.search_actions.menu,
            tr("S&tudy"): [
                self.compare,
                self.show_page,
                self.repeats,
                None,
                browser.inspector.enlarge,
                self.recognise,
                collection_actions.method,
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
            [
                self.search_actions.with_selection,
                self.search_actions.more,
                self.search_actions.less,
                self.compare,
                self.show_page,
                None,
                *self._editing,
            ],
        )

    def _enable(self) -> None:
        document, is_home = self.document, self.sub_screen is None
        is_browsing = is_home and document.view is not None
        for actions in (
            self.collection_actions,
            self.label_actions,
            self.import_export_actions,
            self.search_actions,
        ):
            actions.enable(is_browsing)
        count, is_search = len(document.selection), document.request.is_search
        enable(
            (is_browsing, [self.repeats, self.recognise, self.browser.inspector.enlarge]),
            (is_home and (count or is_search), [self.show_page]),
            (is_browsing and (count == 2 or (count == 1 and is_search)), [self.compare]),
        )

    def _show_context_menu(self, point: QPoint) -> None:
        self._context_menu.popup(self.browser.grid.viewport().mapToGlobal(point))

    def _follow_drop(self) -> None:
        like = self.document.request.query.like
        self.close_sub_screen()
        self.notice.hide()
        if len(like) == 1 and like[0].is_a_page:
            self._cut(like[0].path, None)
        else:
            self._offer_more(like)

    def _offer_more(self, like: Sequence[QueryImage]) -> None:
        def add() -> None:
            self.collection_actions.index([each.path for each in like])
            self.document.visit(Query())

        if self.document.file is None:
            self.notice.tell(
                tr(
                    "These are this image's own curves and patterns."
                    " To find others like it, index a folder of initials."
                ),
                (tr("Index a folder…"), self.collection_actions.add_folder.trigger),
            )
        elif len(like) > 1:
            self.notice.tell(
                tr("Searching with these {n} images together.", n=len(like)),
                (tr("Add them to the collection instead"), add),
            )
        elif like:
            self._offer_to_add(like[0], self.document.file.catalogue)

    def _offer_to_add(self, example: QueryImage, catalogue: Catalogue) -> None:
        def offer(row: int | None) -> None:
            if row is None:
                add = partial(self.collection_actions.add_cut, example.path, example.box)
                self.notice.tell(
                    tr("This image is not in the collection."),
                    (tr("Add it to the collection"), add),
                )

        self.runner.request_latest("offer", lambda job: example.row_in(catalogue), offer)

    def _show_page(self) -> None:
        row, view = self.document.selection.current, self.document.view
        if view and row is not None:
            self._cut(view.catalogue.sources.path(row), view.catalogue.sources.box(row))
        elif like := self.document.request.query.like:
            self._cut(like[0].path, like[0].box)

    def _cut(self, page: Path, box: RelativeBox | None) -> None:
        def searched() -> None:
            self.close_sub_screen()
            self._offer_more(self.document.request.query.like)

        cutter = CropScreen(self.runner, page, None if box == WHOLE else box)
        cutter.searched.connect(lambda box: self.document.search_files([page], box, searched))
        cutter.added.connect(lambda box: self.collection_actions.add_cut(page, box))
        self.open_sub_screen(cutter)
        self._show_cuts()

    def _show_cuts(self) -> None:
        if isinstance(cutter := self.sub_screen, CropScreen) and (view := self.document.view):
            self.runner.request_latest(
                "cuts",
                lambda job: [
                    box
                    for box in view.catalogue.sources.lettrines_of(PageRef(cutter.path))
                    if box != WHOLE
                ],
                cutter.while_here(cutter.show_cuts),
            )

    def _compare(self) -> None:
        rows = self.document.selection.rows.tolist()
        if collection := self.document.file:
            like, view = self.document.request.query.like, self.document.view
            first = (
                rows[0] if len(rows) == 2 else view.asked.get(like[0], like[0]) if view else like[0]
            )
            self.open_sub_screen(CompareScreen(self.document, collection, first, rows[-1]))

    def _find_repeats(self) -> None:
        def show(_: None) -> None:
            self.document.visit(Query())
            self.document.change_request(order="block")

        self.document.run(tr("Finding repeated blocks"), update_blocks, show)

    def _recognise(self) -> None:
        from docinspect.gui.lettrines.screens.evaluation import EvaluationScreen

        self.open_sub_screen(EvaluationScreen(self.document))
