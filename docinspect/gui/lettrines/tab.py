"""The Lettrines tab: it wires its screens and actions to the open collection."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.actions.alphabets import AlphabetActions
from docinspect.gui.lettrines.actions.blocks import BlockActions
from docinspect.gui.lettrines.actions.collection import SUFFIX, CollectionActions
from docinspect.gui.lettrines.actions.drops import Drops
from docinspect.gui.lettrines.actions.import_export import ImportExportActions
from docinspect.gui.lettrines.actions.labels import LabelActions
from docinspect.gui.lettrines.actions.search import SearchActions
from docinspect.gui.lettrines.actions.sidebar import SidebarActions
from docinspect.gui.lettrines.actions.study import StudyActions
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.browser.view_bars import RecordBar, block_choice
from docinspect.gui.lettrines.inspector.inspector import Inspector
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS
from docinspect.gui.tab import Entries, Tab
from docinspect.gui.widgets.parts import Action, Hint, filled, menu_tool, tool
from docinspect.gui.widgets.screens import Welcome


class LettrinesTab(Tab):
    document: CollectionDocument
    suffix = SUFFIX

    def __init__(self) -> None:
        super().__init__()
        self.document = document = CollectionDocument(self.runner, self.undo_stack)
        self.browser = browser = CollectionBrowser(document)
        self.collection_actions = CollectionActions(self, document)
        self.label_actions = LabelActions(self, document, browser)
        self.import_export_actions = ImportExportActions(self, document, browser)
        self.search_actions = SearchActions(
            self, document, browser, self.collection_actions.add_cut
        )
        self.study_actions = StudyActions(self, document, self.search_actions.correct_box)
        self.block_actions = BlockActions(self, document, browser)
        self.alphabet_actions = AlphabetActions(self, document, browser)
        self.sidebar_actions = SidebarActions(
            document, browser.facets, self.label_actions.set_removed
        )
        self._drops = Drops(
            self, document, self.collection_actions, self.import_export_actions, self.search_actions
        )
        self._query = document.request.query
        self.welcome = self._make_welcome()
        self._lay_out_browser()
        self._make_menus()
        self.screens.addWidget(self.welcome)
        self.screens.addWidget(browser)
        self.attach(document)

        document.closing.connect(document.finish_edits)  # after the screens have made their last
        document.selection_changed.connect(self._enable)
        document.request_changed.connect(self._follow_request)
        browser.grid.customContextMenuRequested.connect(self._show_context_menu)
        self.show_home()

    def load(self, path: Path, job: Job) -> Collection:
        return Collection(path, wait=False, job=job)

    def take_files(self, paths: Sequence[Path]) -> None:
        self._drops.take(paths)

    def take_address(self, url: str) -> None:
        self.collection_actions.fetch(url)

    def show_home(self) -> None:
        has_content = self.document.file is not None or self.document.request.is_search
        self.show_screen(self.browser if has_content else self.welcome)
        self._enable()

    def shut(self) -> None:
        """What is still being typed or cut is saved first."""
        self.label_actions.form.commit()
        self.browser.books.commit()
        self.close_sub_screen()
        self.document.finish_edits()
        super().shut()

    def _make_welcome(self) -> Welcome:
        actions = self.collection_actions
        return Welcome(
            "format-text-variant-outline",
            tr("Drop a book, a folder of initials, or one photo"),
            tr(
                "A book can be a PDF or a folder of pages: its initials are found for you."
                "\nYou can also paste a library's IIIF address. Your files are only ever read."
            ),
            [
                (tr("Index a PDF…"), actions.add_files.trigger),
                (tr("Index a folder…"), actions.add_folder.trigger),
                (tr("Open a collection…"), actions.open.trigger),
                (tr("Try the samples"), actions.open_samples),
            ],
        )

    @property
    def _additions(self) -> Entries:
        collection, imports = self.collection_actions, self.import_export_actions
        return [
            *(collection.add_folder, collection.add_files, collection.download, None),
            *(imports.import_labels, imports.merge),
        ]

    def _lay_out_browser(self) -> None:
        search, study = self.search_actions, self.study_actions
        tools = [
            menu_tool(self, tr("Add"), "book-plus-outline", self._additions),
            tool(search.with_image),
            tool(study.compare),
            self.location,
            menu_tool(self, tr("Export"), "export-variant", self.import_export_actions.exports),
        ]
        bars = {
            BLOCKS: RecordBar(
                block_choice(self.document), [study.near_misses, *self.block_actions.tools]
            ),
            ALPHABETS: RecordBar(Hint(tr("Click a gap to fill it.")), self.alphabet_actions.tools),
        }
        on_picture = [search.more, search.less, study.show_page]
        self.browser.lay_out(
            tools, bars, Inspector(self.document, self.label_actions.form, on_picture)
        )

    def _make_menus(self) -> None:
        collection, labels, study = self.collection_actions, self.label_actions, self.study_actions
        search, browser = self.search_actions, self.browser
        samples = Action(self, tr("Open the &samples"), collection.open_samples)
        self.file_menu = [
            *(collection.new, collection.open, self.recent_menu(), samples, None),
            *self._additions,
            *(None, collection.refresh, collection.ornaments, collection.add_whole),
            *(collection.relink, None),
            filled(QMenu(tr("&Export"), self), self.import_export_actions.exports),
        ]
        editing = [labels.styles, labels.confirm, labels.type_labels, None]
        editing += [labels.remove, labels.restore]
        self.edit_menu = [
            *editing,
            *(None, labels.subfolders, labels.add_column, self.sidebar_actions.rename),
        ]
        blocks = [*self.block_actions.tools, study.near_misses]
        records = [
            filled(QMenu(tr("Blocks"), self), blocks),
            filled(QMenu(tr("Alphabets"), self), self.alphabet_actions.tools),
        ]
        self.own_menus = {
            tr("&View"): [
                *browser.views.menu_entries,
                *(None, browser.bar.browsing.as_table, browser.bar.browsing.reverse),
                *(None, browser.inspector.enlarge),
            ],
            tr("&Search"): search.menu,
            tr("S&tudy"): [
                *(study.compare, study.show_page, None),
                *(*records, self.block_actions.update, None),
                *(study.evaluate, collection.method),
            ],
        }
        escape = QKeySequence("Esc").toString(QKeySequence.SequenceFormat.NativeText)
        self.unlisted_keys = [
            ("A … Z", tr("Set the letter")),
            ("1 … 9", tr("Set the style")),
            (escape, tr("Select nothing")),
            ("Ctrl+A", tr("Select all")),
        ]
        self._context_menu = filled(
            QMenu(self),
            [
                *(search.with_selection, search.more, search.less, None),
                *(study.compare, study.show_page, *records, None),
                *editing,
            ],
        )

    def _follow_request(self) -> None:
        """A new query is answered in the browser, whatever screen it was made on."""
        if self.document.request.query != self._query:
            self._query = self.document.request.query
            self.close_sub_screen()
        self.show_home()

    def _enable(self) -> None:
        is_browsing = self.sub_screen is None and self.document.view is not None
        for actions in (
            self.browser,
            self.collection_actions,
            self.label_actions,
            self.import_export_actions,
            self.search_actions,
            self.study_actions,
            self.block_actions,
            self.alphabet_actions,
            self.sidebar_actions,
        ):
            actions.enable(is_browsing)

    def _show_context_menu(self, point: QPoint) -> None:
        self._context_menu.popup(self.browser.grid.viewport().mapToGlobal(point))
