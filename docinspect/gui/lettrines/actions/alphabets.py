"""The actions that confirm, name, join, split and complete alphabets."""

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.records.alphabets import (
    Alphabet,
    confirming_alphabet,
    joining_alphabets,
    placing,
    splitting_alphabet,
    taking_out,
)
from docinspect.gui.lettrines.browser.browser import CollectionBrowser
from docinspect.gui.lettrines.model.document import CollectionDocument
from docinspect.gui.lettrines.model.request import ALPHABETS, Gap
from docinspect.gui.lettrines.model.views import Candidates
from docinspect.gui.tab import Tab
from docinspect.gui.widgets.parts import REMOVE_KEYS, Action, ask_for_text, enable


class AlphabetActions:
    def __init__(self, tab: Tab, document: CollectionDocument, browser: CollectionBrowser) -> None:
        self._tab, self._document, self._browser = tab, document, browser
        self.confirm = browser.add_card_key(
            Action(tab, tr("Confirm the alphabet"), self._confirm, keys="Space", icon="check")
        )
        self.name = Action(
            tab, tr("Name the alphabet…"), self._name, keys="Ctrl+E", icon="tag-outline"
        )
        self.join = Action(
            tab, tr("Join the alphabets"), self._join, keys="Ctrl+J", icon="call-merge"
        )
        self.split = Action(
            tab,
            tr("Make an alphabet of the selection"),
            self._split,
            keys="Ctrl+U",
            icon="call-split",
        )
        self.take_out = browser.add_card_key(
            Action(
                tab, tr("Take out of the alphabet"), self._take_out, keys=REMOVE_KEYS, icon="close"
            )
        )
        short_titles = {
            self.confirm: tr("Confirm"),
            self.name: tr("Name"),
            self.join: tr("Join"),
            self.split: tr("Split"),
            self.take_out: tr("Take out"),
        }
        for action, short in short_titles.items():
            action.setIconText(short)
        self.tools = list(short_titles)
        browser.grid.gap_opened.connect(self._offer_candidates)
        browser.grid.dragged_to.connect(
            lambda section: self._place(browser.grid.shown.subjects[section])
        )

    def enable(self, is_browsing: bool) -> None:
        is_chosen = is_browsing and self._document.selection
        is_here = is_chosen and self._document.request.view == ALPHABETS
        enable(
            (is_chosen, [self.split]),
            (is_here, [self.confirm]),
            (is_here and isinstance(self._browser.subject, Alphabet), [self.name, self.take_out]),
            (is_here and len(self._selected()) > 1, [self.join]),
        )

    def _selected(self) -> list[Alphabet]:
        subjects = self._browser.grid.shown.subjects_holding(self._document.selection.rows)
        return [each for each in subjects if isinstance(each, Alphabet)]

    def _confirm(self) -> None:
        subject = self._browser.subject
        if isinstance(subject, Candidates):
            self._place(subject.alphabet)
        elif isinstance(subject, Alphabet) and not subject.confirmed:
            self._document.edit(
                tr("Confirm the alphabet"),
                lambda catalogue: confirming_alphabet(catalogue, subject),
            )

    def _name(self) -> None:
        if not isinstance(alphabet := self._browser.subject, Alphabet):
            return
        if name := ask_for_text(self._tab, tr("Name the alphabet"), tr("Name:"), alphabet.name):
            self._document.edit(
                tr("Name the alphabet"),
                lambda catalogue: confirming_alphabet(catalogue, alphabet, name),
            )

    def _join(self) -> None:
        alphabets = self._selected()
        self._document.edit(
            tr("Join the alphabets"), lambda catalogue: joining_alphabets(catalogue, alphabets)
        )

    def _split(self) -> None:
        rows = self._document.selection.rows
        self._document.edit(
            tr("New alphabet"), lambda catalogue: splitting_alphabet(catalogue, rows)
        )
        if self._document.request.view != ALPHABETS:
            self._document.when_saved(lambda: self._document.turn_to(ALPHABETS))

    def _take_out(self) -> None:
        rows = self._document.selection.rows
        self._document.edit(
            tr("Take out of the alphabet"),
            lambda catalogue: taking_out(catalogue, rows),
            int(rows[0]),
        )

    def _place(self, target: object) -> None:
        rows = self._document.selection.rows
        is_offered = isinstance(self._browser.subject, Candidates)
        if isinstance(target, Alphabet) and (is_offered or self._selected() != [target]):
            self._document.edit(
                tr("Add to an alphabet"), lambda catalogue: placing(catalogue, rows, target)
            )
            self._document.change_request(gap=None)

    def _offer_candidates(self, place: int) -> None:
        """A gap whose candidates are already shown closes again."""
        shown = self._browser.grid.shown
        if isinstance(alphabet := shown.subject_at(place), Alphabet):
            gap = Gap(alphabet.number, shown.gaps[place])
            self._document.change_request(gap=None if gap == self._document.request.gap else gap)
