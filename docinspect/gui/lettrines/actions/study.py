"""The actions that open a screen for looking closely: comparing, a book's pages, the evaluation."""

from collections.abc import Sequence

from docinspect.engine.i18n import tr, tr_count
from docinspect.engine.lettrines.records.blocks import repeated_blocks
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.request import BLOCKS
from docinspect.gui.lettrines.screens.compare import CompareScreen
from docinspect.gui.lettrines.screens.near_misses import NearMissScreen
from docinspect.gui.lettrines.screens.pages import PagesScreen
from docinspect.gui.lettrines.screens.wear import WearScreen
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import Action, enable


class StudyActions:
    def __init__(self, tab: Tab, document: CollectionDocument, correct_box: Action) -> None:
        self._tab, self._document, self._correct_box = tab, document, correct_box
        self.compare = Action(
            tab,
            tr("&Compare"),
            self._compare,
            keys="Ctrl+K",
            icon="compare",
            tip=tr("Compare two lettrines, one with the query, or all the impressions of a block"),
        )
        self.show_page = Action(
            tab,
            tr("Show on its &page"),
            self._show_page,
            keys="Ctrl+G",
            icon="book-open-page-variant-outline",
        )
        self.near_misses = Action(
            tab,
            tr("Near misses"),
            self._answer_near_misses,
            keys="Ctrl+Shift+M",
            icon="help-circle-outline",
            tip=tr("Pairs that almost match: say whether each is one block, a copy, or different"),
        )
        self.evaluate = Action(
            tab, tr("&Test the rankings on your styles"), self._evaluate, icon="chart-line"
        )

    def enable(self, is_browsing: bool) -> None:
        document, view = self._document, self._document.view
        count, current = len(document.selection), document.selection.current
        is_repeated = view and current is not None and view.blocks.sizes[current] > 1
        has_partner = count > 1 or document.request.is_search or is_repeated
        misses = len(view.near_misses) if view else 0
        self.near_misses.setText(
            tr_count("{n} near miss", "{n} near misses", misses) if misses else tr("Near misses")
        )
        enable(
            (is_browsing, [self.evaluate]),
            ((is_browsing and count) or self._correct_box.isEnabled(), [self.show_page]),
            (is_browsing and count and has_partner, [self.compare]),
            (is_browsing and misses, [self.near_misses]),
        )

    def _compare(self) -> None:
        document, collection, view = self._document, self._document.file, self._document.view
        if collection is None or view is None:
            return
        rows, like = document.selection.rows, document.request.like
        is_one_block = (
            document.request.view == BLOCKS
            and len(rows) == 2
            and (view.blocks.numbers[rows[0]] == view.blocks.numbers[rows[1]])
        )
        if len(rows) > 2 or is_one_block:
            self._show_wear(rows.tolist())
        elif len(rows) == 2 or like:
            screen = CompareScreen(document, collection, tr("Compare"))
            screen.wear_asked.connect(self._show_block)
            screen.show_pair(int(rows[0]) if len(rows) == 2 else like[0], int(rows[-1]))
            self._tab.open_sub_screen(screen)
        else:
            self._show_block(int(rows[0]))

    def _show_block(self, row: int) -> None:
        if view := self._document.view:
            number = int(view.blocks.numbers[row])
            self._document.runner.request_latest(
                "block", lambda job: repeated_blocks(view.catalogue).get(number), self._show_wear
            )

    def _show_wear(self, rows: Sequence[int] | None) -> None:
        if rows is not None and (collection := self._document.file):
            screen = WearScreen(self._document, collection, list(map(int, rows)))
            screen.saved.connect(self._tab.tell_saved)
            self._tab.open_sub_screen(screen)

    def _answer_near_misses(self) -> None:
        if (collection := self._document.file) and (view := self._document.view):
            self._tab.open_sub_screen(NearMissScreen(self._document, collection, view.near_misses))

    def _show_page(self) -> None:
        document, row = self._document, self._document.selection.current
        if document.file and document.view and row is not None:
            page = document.view.catalogue.sources.page(row)
            screen = PagesScreen(document, document.file, page, row)
            screen.searched.connect(lambda row: document.search_rows([row]))
            self._tab.open_sub_screen(screen)
        else:
            self._correct_box.trigger()

    def _evaluate(self) -> None:
        from docinspect.gui.lettrines.screens.evaluation import EvaluationScreen

        self._tab.open_sub_screen(EvaluationScreen(self._document))
