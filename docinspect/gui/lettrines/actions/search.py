"""The actions that search the collection by example."""

from functools import partial

from PySide6.QtWidgets import QMenu

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.search.rankings import RANKINGS
from docinspect.gui import file_dialogs
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.tab import Entries, Tab
from docinspect.gui.widgets.parts import Action, enable


class SearchActions:
    def __init__(self, tab: Tab, document: CollectionDocument, browser: CollectionBrowser) -> None:
        self._tab, self._document, self._browser = tab, document, browser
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
            *(self.with_image, self.with_selection, self.more, self.less, self.rankings, None),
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
            (is_searching, [self.rankings.menuAction(), *self.rankings.actions()]),
            (has_selection, [self.with_selection, self.more]),
            (has_selection and is_searching, [self.less]),
        )

    def _rank_by(self, ranking: str) -> None:
        self._document.change_request(ranking=ranking)
        if ranking == "zipf":
            self._browser.inspector.turn_to_curves()

    def _pick_image(self) -> None:
        title = tr("Search with an image")
        if paths := file_dialogs.files(self._tab, title, file_dialogs.image_kinds()):
            self._tab.take(paths)
