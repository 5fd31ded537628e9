"""The words of the grid: what each card, line and heading says."""

from dataclasses import dataclass
from functools import cached_property

from docinspect.engine.i18n import decimal, number, percent, tr, tr_count
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Relation
from docinspect.engine.lettrines.exchange.captions import size_text
from docinspect.engine.lettrines.records.alphabets import Alphabet
from docinspect.engine.lettrines.records.blocks import block_title
from docinspect.engine.lettrines.records.books import AlphabetShare, Book, Share
from docinspect.engine.lettrines.records.years import short_year
from docinspect.engine.lettrines.search.labels import FILE, SIZE
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.gui.lettrines.browser.card import Card, Heading, Tag
from docinspect.gui.lettrines.model.request import ALPHABETS, LETTRINES
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.lettrines.model.views import Block, Candidates

_MOST_BOOKS_NAMED = 3


@dataclass(frozen=True)
class ViewCaptions:
    view: CollectionViewState

    @property
    def figure_lines(self) -> int:
        if (results := self.view.results) is None:
            return int(self._is_checking_boxes)
        return 1 if results.scores.terms is None else 2

    @cached_property
    def columns(self) -> dict[str, str]:
        request = self.view.request
        is_table = request.as_table and request.view == LETTRINES and not request.is_search
        titles = self.view.sort_keys if is_table else {}
        return {key: titles[key] for key in sorted(titles, key=lambda key: key == "notes")}

    def card(self, place: int) -> Card:
        catalogue, row = self.view.catalogue, int(self.view.arrangement.rows[place])
        is_letter_enough = self.view.request.view == ALPHABETS
        tags = [self._letter(row), None if is_letter_enough else self._style(row)]
        return Card(
            int(catalogue.sources.records["thumbnail"][row][0]),
            catalogue.sources.file_name(row),
            catalogue.column("book")[row],
            short_year(catalogue.column("year")[row]),
            tuple(filter(None, tags)),
            self._figures(row),
            *self._flag(row),
        )

    def cells(self, place: int) -> list[str]:
        catalogue, row = self.view.catalogue, int(self.view.arrangement.rows[place])
        letter, style = self._letter(row), self._style(row)
        computed = {
            FILE: catalogue.sources.file_name(row),
            SIZE: size_text(catalogue, row) or _pixels(*catalogue.sources.box_in_pixels(row)[2:]),
            "letter": letter.text if letter else "",
            "style": style.text if style else "",
        }
        return [computed.get(key) or catalogue.column(key)[row] for key in self.columns]

    def heading(self, section: int) -> Heading:
        arrangement = self.view.arrangement
        count = len(arrangement.rows_of(section))
        match arrangement.subjects[section]:
            case Block(block):
                impressions = tr_count("{n} impression", "{n} impressions", count)
                title = block_title(self.view.catalogue, block)
                return Heading(title, _joined(impressions, self._books_in(section)))
            case Alphabet() as alphabet:
                state = "✓ " + tr("confirmed") if alphabet.confirmed else ""
                blocks = tr_count("{n} block", "{n} blocks", count)
                return Heading(alphabet.title, _joined(state, blocks, self._books_in(section)))
            case Candidates(alphabet, letters):
                title = tr("Candidates for {letters}", letters=", ".join(letters))
                return Heading(title, tr("Space adds one to {alphabet}", alphabet=alphabet.title))
            case Share() as share:
                shared = tr_count("{n} block shared", "{n} blocks shared", len(share.blocks))
                return Heading(share.book.name, _joined(shared, _imprint(share.book)))
            case AlphabetShare() as share:
                title = tr("An alphabet shared with {book}", book=share.book.name)
                return Heading(title, _joined(tr("weaker evidence"), _imprint(share.book)))
            case title:
                return Heading(str(title), number(count))

    @property
    def _is_checking_boxes(self) -> bool:
        return (self.view.request.view, self.view.request.order) == (LETTRINES, "boxes")

    def _books_in(self, section: int) -> str:
        column = self.view.catalogue.column("book")
        rows = self.view.arrangement.rows_of(section)
        books = list(filter(None, dict.fromkeys(column[row] for row in rows)))
        if len(books) > _MOST_BOOKS_NAMED:
            return tr_count("{n} book", "{n} books", len(books))
        return ", ".join(books)

    def _letter(self, row: int) -> Tag | None:
        found = self.view.suggestions
        letter = found.shown_letters[row]
        return _tag(letter, found.letter_confirmed[row], found.letter_confidences[row])

    def _style(self, row: int) -> Tag | None:
        found = self.view.suggestions
        return _tag(style_title(found.shown[row]), found.confirmed[row], found.confidences[row])

    def _figures(self, row: int) -> tuple[str, ...]:
        if (results := self.view.results) is not None:
            figures = [results.words(row)]
            if terms := results.scores.terms:
                shown = (decimal(term, ".2f") for term in terms.at(row))
                figures.append("RL {}  RS {}  D {}".format(*shown))
            return tuple(figures)
        if self._is_checking_boxes:
            confidence = self.view.catalogue.sources.records["confidence"][row]
            return (tr("{share} sure", share=percent(confidence)),)
        return ()

    def _flag(self, row: int) -> tuple[str, str]:
        """Return the words that stand out on a card, and their colour."""
        if (results := self.view.results) is not None:
            if row in results.asked:
                return tr("Query"), "first"
            if relation := results.relation(row):
                tone = "good" if relation == Relation.SAME else "second"
                return tr(RELATION_TITLES[relation]), tone
        if self.view.catalogue.sources.records["missing"][row]:
            return tr("File missing"), "doubt"
        return "", ""


def _tag(label: str, is_confirmed: bool, confidence: float) -> Tag | None:
    if not label:
        return None
    if is_confirmed:
        return Tag(label, True)
    return Tag(tr("{label}?", label=label), False, percent(confidence))


def _pixels(width: int, height: int) -> str:
    return tr("{width} × {height} px", width=width, height=height)


def _imprint(book: Book) -> str:
    return ", ".join(filter(None, map(book.details.get, ("printer", "place", "year"))))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
