"""The actions that name, join and split blocks, and the job that finds blocks and alphabets."""

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.records.blocks import (
    joining_blocks,
    naming_block,
    splitting_block,
)
from docinspect.engine.lettrines.records.proposals import update_records
from docinspect.engine.workers import Job
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS
from docinspect.gui.lettrines.model.views import Block
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, ask_for_text, enable


class BlockActions:
    def __init__(self, tab: Tab, document: CollectionDocument, browser: CollectionBrowser) -> None:
        self._tab, self._document, self._browser = tab, document, browser
        self._job: Job | None = None
        self._stopped_at: int | None = None
        """The number of rows when the job was cancelled or failed. It then waits for more."""
        self.name = Action(
            tab, tr("Name the block…"), self._name, keys="Ctrl+E", icon="tag-outline"
        )
        self.join = Action(
            tab, tr("Record as one block"), self._join, keys="Ctrl+J", icon="call-merge"
        )
        self.split = Action(
            tab, tr("Split from the block"), self._split, keys="Ctrl+Shift+J", icon="call-split"
        )
        self.update = Action(tab, tr("Find &repeated blocks and alphabets"), self._update)
        self.tools = [self.name, self.join, self.split]
        for action, short in zip(self.tools, (tr("Name"), tr("Join"), tr("Split")), strict=True):
            action.setIconText(short)
        browser.grid.dragged_to.connect(self._drop)
        document.view_changed.connect(self._keep_up_to_date)
        document.opened.connect(self._allow_update)

    def enable(self, is_browsing: bool) -> None:
        document, view = self._document, self._document.view
        rows, here = document.selection.rows, is_browsing and document.request.view != ALPHABETS
        numbers = view.blocks.numbers[rows] if view else rows[:0]
        is_chosen = here and len(numbers) and numbers.all()
        is_one_block = is_chosen and numbers.min() == numbers.max()
        enable(
            (is_one_block, [self.name]),
            (is_chosen and not is_one_block, [self.join]),
            (is_one_block and view and len(rows) < view.blocks.sizes[rows[0]], [self.split]),
            (is_browsing and view and not view.records_are_current, [self.update]),
        )

    def _keep_up_to_date(self) -> None:
        document, view = self._document, self._document.view
        if (
            view is None
            or view.records_are_current
            or document.has_jobs
            or not document.is_writable
        ):
            return
        is_latest = document.file is not None and view.catalogue is document.file.catalogue
        if is_latest and self._stopped_at != len(view.catalogue):
            self._update()

    def _update(self) -> None:
        document = self._document

        def update(collection: Collection, job: Job) -> bool:
            before = collection.catalogue
            update_records(collection, job, on_saved=document.refresh_from_job)
            return collection.catalogue is not before

        def updated(has_changed: bool) -> None:
            if has_changed:
                self._allow_update()

        if document.view and not document.is_running(self._job):
            self._stopped_at = len(document.view.catalogue)
            self._job = document.run(tr("Finding repeated blocks"), update, updated)

    def _allow_update(self) -> None:
        self._stopped_at = None

    def _name(self) -> None:
        view, row = self._document.view, self._document.selection.current
        if view is None or row is None:
            return
        number, old = int(view.blocks.numbers[row]), view.block_names[row]
        name = ask_for_text(self._tab, tr("Name the block"), tr("Name or catalogue number:"), old)
        if name is not None:
            self._document.edit(
                tr("Name the block"), lambda catalogue: naming_block(catalogue, number, name), row
            )

    def _join(self, *others: int) -> None:
        rows = [*others, *self._document.selection.rows.tolist()]
        self._document.edit(
            tr("Join blocks"), lambda catalogue: joining_blocks(catalogue, rows), rows[-1]
        )
        if self._document.is_writable:
            self._tab.offer_undo(tr("They are now recorded as impressions of one block."))

    def _split(self) -> None:
        rows = self._document.selection.rows.tolist()
        self._document.edit(
            tr("Split a block"), lambda catalogue: splitting_block(catalogue, rows), rows[0]
        )

    def _drop(self, section: int) -> None:
        shown = self._browser.grid.shown
        target = shown.subjects[section]
        is_elsewhere = shown.subjects_holding(self._document.selection.rows) != [target]
        if self._document.request.view == BLOCKS and isinstance(target, Block) and is_elsewhere:
            self._join(int(shown.rows_of(section)[0]))
