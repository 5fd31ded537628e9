"""The actions that search the collection by example."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.detection.photos import Quad
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.search.rankings import RANKINGS
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.query import QueryImage
from docinspect.gui.lettrines.screens.photo import PhotoScreen
from docinspect.gui.tab import Entries, Tab
from docinspect.gui.widgets.parts import Action, enable


class SearchActions:
    def __init__(
        self,
        tab: Tab,
        document: CollectionDocument,
        browser: CollectionBrowser,
        add_cut: Callable[[PageRef, RelativeBox], None],
    ) -> None:
        self._tab, self._document, self._browser = tab, document, browser
        self._add_cut = add_cut
        self.correct_box = Action(
            tab,
            tr("Choose or correct the query's bo&x"),
            self._correct_box,
            keys="Ctrl+Shift+G",
            icon="crop",
        )
        self.with_image = Action(
            tab,
            tr("Search with an &image…"),
            self._pick_image,
            keys="Ctrl+Shift+F",
            icon="image-search-outline",
        )
        self.with_selection = Action(
            browser,
            tr("&Search with the selection"),
            lambda: document.search_rows(document.selection.rows),
            keys=("Return", "Enter"),
        )
        self.more = Action(
            browser,
            tr("&More like this"),
            lambda: document.search_rows(document.selection.rows, like=True),
            keys=("+", "="),
            icon="thumb-up-outline",
        )
        self.less = Action(
            browser,
            tr("&Less like this"),
            lambda: document.search_rows(document.selection.rows, like=False),
            keys="-",
            icon="thumb-down-outline",
        )
        for action in (self.with_selection, self.more, self.less):
            browser.add_card_key(action)
        self.by_text = Action(
            tab, tr("Search &names and labels"), browser.search.setFocus, keys="Ctrl+F"
        )
        self.rankings = QMenu(tr("Find &by"), tab)
        for digit, (key, ranking) in enumerate(RANKINGS.items(), start=1):
            choose = partial(self._rank_by, key)
            self.rankings.addAction(Action(tab, tr(ranking.title), choose, keys=f"Alt+{digit}"))
        bar = browser.bar
        self.menu: Entries = [
            *(self.with_image, self.correct_box, self.with_selection, self.more, self.less),
            *(self.rankings, None),
            *(bar.back, bar.forward, bar.browse, None),
            self.by_text,
        ]
        bar.ranking.chosen.connect(self._rank_by)
        browser.grid.activated.connect(self.with_selection.trigger)

    def enable(self, is_browsing: bool) -> None:
        has_selection = is_browsing and self._document.selection
        is_searching = is_browsing and self._document.request.is_search
        enable(
            (is_browsing, [self.by_text]),
            (self._tab.sub_screen is None and self._document.request.is_search, [self.correct_box]),
            (is_searching, [self.rankings.menuAction(), *self.rankings.actions()]),
            (has_selection, [self.with_selection, self.more]),
            (has_selection and is_searching, [self.less]),
        )

    def _rank_by(self, ranking: str) -> None:
        self._document.change_request(ranking=ranking)
        if ranking == "zipf":
            self._browser.inspector.turn_to_curves()

    def _correct_box(self) -> None:
        query = self._document.request.like[0]
        screen = PhotoScreen(self._tab.runner, query)
        screen.searched.connect(partial(self._document.search_part, query.page))
        screen.added.connect(partial(self._add_unless_held, query))
        self._tab.open_sub_screen(screen)

    def _add_unless_held(self, query: QueryImage, quad: Quad) -> None:
        def add(row: int | None) -> None:
            if row is None:
                self._add_cut(query.page, quad.box)
            else:
                self._tab.notice.tell(tr("This initial is already in the collection."))

        example = replace(query.example, quad=quad, row=None)
        catalogue = self._document.file.catalogue if self._document.file else Catalogue()
        self._tab.runner.request_latest("held", lambda job: example.row_in(catalogue), add)

    def _pick_image(self) -> None:
        title = tr("Search with an image")
        if paths := file_dialogs.files(self._tab, title, file_dialogs.image_kinds()):
            self._tab.take(paths)
