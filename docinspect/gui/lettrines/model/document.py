"""The Lettrines tab's model: the open collection, what is asked of it, and the edits made to it."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack

from docinspect.engine.i18n import tr
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import Catalogue, Settings
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.engine.lettrines.search.examples import read_example
from docinspect.engine.lettrines.search.facets import Facet
from docinspect.engine.workers import Job
from docinspect.gui.document import Document
from docinspect.gui.lettrines.model.arrangement import GAP
from docinspect.gui.lettrines.model.query import History, Query, QueryImage
from docinspect.gui.lettrines.model.request import BOOKS, LETTRINES, Request
from docinspect.gui.lettrines.model.selection import Selection
from docinspect.gui.lettrines.model.view_state import CollectionViewState, build_view_state
from docinspect.gui.task_runner import TaskRunner

MOST_EXAMPLES = 20


class CollectionDocument(Document[Collection, Request, CollectionViewState]):
    selection_changed = Signal()

    def __init__(self, runner: TaskRunner, undo_stack: QUndoStack) -> None:
        super().__init__(runner, undo_stack, Request())
        self.history = History()
        self.selection = Selection()
        self._slow_edits: dict[Job, tuple[str, Callable[[], Edit]]] = {}
        self._making_edit = threading.Lock()

    @property
    def settings(self) -> Settings:
        return self.file.catalogue.settings if self.file else Settings()

    @property
    def is_writable(self) -> bool:
        return self.file is not None and self.file.writable

    @property
    def cut(self) -> float:
        return self.settings.cut if self.request.cut is None else self.request.cut

    @property
    def shown_rows(self) -> np.ndarray:
        """The lettrines of the view, each once, in reading order."""
        return Selection.of(self.view.arrangement.rows if self.view else ()).rows

    def start(self) -> None:
        """A query from outside, made before there was a collection, is asked of the new one."""
        query = self.request.query if self.view is None else Query()
        self.history, self.view = History(query), None
        self.request = Request(query=query, ranking=self.request.ranking)
        self.select(Selection())
        self.change_request()

    def view_builder(self, collection: Collection) -> Callable[[Job], CollectionViewState]:
        return partial(build_view_state, collection, self.request, self.view)

    def refresh_from_job(self) -> None:
        """`refresh`, for any thread."""
        self.runner.post(self.refresh)

    def select(self, selection: Selection) -> None:
        self.selection = selection
        self.selection_changed.emit()

    def select_next(self) -> None:
        """Go on to the lettrine after the current one, if there is one."""
        shown = self.view.arrangement if self.view else None
        if shown and (place := shown.place_of(self.selection.current)) is not None:
            following = shown.rows[place + 1 :]
            if len(following := following[following != GAP]):
                self.select(Selection.of(following[:1]))

    def turn_to(self, view: str) -> None:
        """Change the view. Books opens at the book of the selected lettrine."""
        book, current = self.request.book, self.selection.current
        if view == BOOKS and self.view and current is not None:
            book = self.view.catalogue.column("book")[current] or book
        self.change_request(view=view, book=book, gap=None)

    def sort_by(self, order: str) -> None:
        """Asking for the same order again reverses it."""
        is_reversed = order == self.request.order and not self.request.descending
        self.change_request(order=order, descending=is_reversed)

    def tick(self, facet: Facet, value: str, is_ticked: bool) -> None:
        """Add a value to the filter, or take it out."""
        wanted = self.request.filter
        others = wanted.chosen.get(facet, frozenset()) - {value}
        chosen = {**wanted.chosen, facet: others | {value} if is_ticked else others}
        self.change_request(filter=replace(wanted, chosen=chosen))

    def untick(self, facet: Facet, value: str | None) -> None:
        """Take a value out of the filter; with None, all the values of a facet."""
        for each in self.request.filter.chosen.get(facet, ()):
            if value in (None, each):
                self.tick(facet, each, False)

    def filter_by_text(self, text: str) -> None:
        self.change_request(filter=replace(self.request.filter, text=text))

    def visit(self, query: Query) -> None:
        self.history.visit(query)
        self.change_request(view=LETTRINES, query=self.history.query)

    def step(self, step: int) -> None:
        self.history.step(step)
        self.change_request(view=LETTRINES, query=self.history.query)

    def search_part(self, page: PageRef, part: Quad | None) -> None:
        """Search with a part of a page, or with all of it."""
        levels = self.settings.levels

        def read(job: Job) -> Query:
            example = read_example(
                page.path, page.page, quad=part, whole=part is None, levels=levels
            )
            return Query((QueryImage.of(example),))

        self.runner.request_latest("query", read, self.visit)

    def search_rows(self, rows: Rows, *, like: bool | None = None) -> None:
        """Search with these lettrines, or add them to the query as wanted or unwanted examples."""

        def found(examples: list[QueryImage]) -> None:
            self.visit(
                Query(tuple(examples))
                if like is None
                else self.request.query.refined(examples, like=like)
            )

        def read(collection: Collection, job: Job) -> list[QueryImage]:
            collection.update_models(job)  # or the query would keep an old model's descriptors
            return [QueryImage.of_row(collection, int(row)) for row in rows[:MOST_EXAMPLES]]

        if self.file and len(rows):
            self.runner.request_latest("query", partial(read, self.file), found)

    def edit(self, title: str, make: Callable[[Catalogue], Edit], row: int | None = None) -> None:
        if collection := self.file:
            self.push(title, partial(apply, collection), lambda: make(collection.catalogue), row)

    def edit_slowly(
        self,
        title: str,
        make: Callable[[Collection], Edit],
        then: Callable[[], None] = lambda: None,
    ) -> None:
        """Make an edit that has to decode a page: as a job, so that no save waits for it."""
        if (collection := self.file) is None:
            return
        make_once = cache(partial(make, collection))

        def made() -> Edit:
            with self._making_edit:
                return make_once()

        def push(edit: Edit) -> None:
            self.edit(title, lambda _: edit)
            then()

        waiting = {job: each for job, each in self._slow_edits.items() if self.is_running(job)}
        if job := self.run(title, lambda collection, job: made(), push):
            self._slow_edits = waiting | {job: (title, made)}

    def finish_edits(self) -> None:
        """Before the collection closes: its jobs will be dropped, but these edits must not be."""

        def save(title: str, made: Callable[[], Edit]) -> None:
            self.edit(title, lambda _: made())

        waiting, self._slow_edits = self._slow_edits, {}
        for job, (title, made) in waiting.items():
            if self.is_running(job):
                save(title, made)

    def edit_settings(self, title: str, **changes: Any) -> None:
        self.edit(title, lambda catalogue: Edit(settings=replace(catalogue.settings, **changes)))

    def try_cut(self, cut: float) -> None:
        """Rank by Zipf at this cut. A ranking under way is finished, so a drag shows each step."""
        ranking = "zipf" if self.request.is_search else self.request.ranking
        self.request = replace(self.request, cut=cut, ranking=ranking)
        self.request_changed.emit()
        self.refresh()

    def set_cut(self, cut: float) -> None:
        self.try_cut(cut)
        if self.is_writable:
            self.edit_settings(tr("Move the cut"), cut=cut)
            self.when_saved(
                lambda: self.change_request(cut=None) if self.request.cut == cut else None
            )
