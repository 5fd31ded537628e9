"""The Lettrines tab's model: the open collection, what is asked of it, and the edits made to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QUndoStack

from docinspect.engine.language import tr
from docinspect.engine.lettrines.catalogue import Catalogue, Rows, Settings
from docinspect.engine.lettrines.collection import Collection
from docinspect.engine.lettrines.edits import Edit, apply
from docinspect.engine.lettrines.lettrine import WHOLE, Box
from docinspect.engine.workers import Job
from docinspect.gui.bridge import Bridge
from docinspect.gui.document import Document
from docinspect.gui.lettrines.query import Example, History, Query
from docinspect.gui.lettrines.view import Request, View, look

MOST_EXAMPLES = 20


class Study(Document[Collection, Request, View]):
    def __init__(self, bridge: Bridge, undo_stack: QUndoStack) -> None:
        super().__init__(bridge, undo_stack, Request())
        self.history = History()

    @property
    def settings(self) -> Settings:
        return self.file.catalogue.settings if self.file else Settings()

    @property
    def cut(self) -> float:
        return self.settings.cut if self.request.cut is None else self.request.cut

    def start(self) -> None:
        """A query from outside, made before there was a collection, is asked of the new one."""
        query = self.request.query if self.view is None else Query()
        self.history, self.view = History(query), None
        self.request = Request(query, self.request.ranking)
        self.ask()

    def viewer(self, collection: Collection) -> Callable[[Job], View]:
        return partial(look, collection, self.request, self.view)

    def visit(self, query: Query) -> None:
        self.history.visit(query)
        self.ask(query=self.history.query)

    def step(self, step: int) -> None:
        self.history.step(step)
        self.ask(query=self.history.query)

    def search_files(
        self, paths: Sequence[Path], box: Box = WHOLE, then: Callable[[], None] = lambda: None
    ) -> None:
        def found(examples: list[Example]) -> None:
            self.visit(Query(tuple(examples)))
            then()

        levels = self.settings.levels
        self.bridge.ask(
            "query", lambda job: [Example.of_file(path, box, levels) for path in paths], found
        )

    def search_rows(self, rows: Rows, *, like: bool | None = None) -> None:
        """Search with these lettrines, or add them to the query as wanted or unwanted examples."""

        def found(examples: list[Example]) -> None:
            self.visit(
                Query(tuple(examples))
                if like is None
                else self.request.query.refined(examples, like=like)
            )

        if (collection := self.file) and len(rows):
            self.bridge.ask(
                "query",
                lambda job: [Example.of_row(collection, int(row)) for row in rows[:MOST_EXAMPLES]],
                found,
            )

    def edit(self, title: str, make: Callable[[Catalogue], Edit], row: int | None = None) -> None:
        if collection := self.file:
            self.push(title, partial(apply, collection), lambda: make(collection.catalogue), row)

    def edit_settings(self, title: str, **changes: Any) -> None:
        self.edit(title, lambda catalogue: Edit(settings=replace(catalogue.settings, **changes)))

    def try_cut(self, cut: float) -> None:
        """The cut belongs to the paper's ranking, so moving it turns to that."""
        self.ask(cut=cut, ranking="zipf" if self.request.query.like else self.request.ranking)

    def set_cut(self, cut: float) -> None:
        self.try_cut(cut)
        if self.file and self.file.writable:
            self.edit_settings(tr("Move the cut"), cut=cut)
            self.when_saved(lambda: self.ask(cut=None) if self.request.cut == cut else None)
