"""The words of the grid: what each card and each heading says."""

from dataclasses import dataclass

from docinspect.engine.i18n import decimal, number, percent, tr
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Relation
from docinspect.engine.lettrines.styles.suggestions import style_title
from docinspect.gui.lettrines.browser.card import Card, Heading, Tag
from docinspect.gui.lettrines.model.view_state import CollectionViewState


@dataclass(frozen=True)
class ViewCaptions:
    view: CollectionViewState

    @property
    def has_figures(self) -> bool:
        return self.view.results is not None

    @property
    def has_terms(self) -> bool:
        return self.view.results is not None and self.view.results.scores.terms is not None

    def card(self, place: int) -> Card:
        catalogue, row = self.view.catalogue, int(self.view.arrangement.rows[place])
        return Card(
            int(catalogue.sources.records["thumbnail"][row][0]),
            catalogue.sources.name(row).partition("#")[0],
            catalogue.column("book")[row],
            catalogue.column("year")[row],
            self._tags(row),
            self._figures(place),
            *self._flag(row),
        )

    def heading(self, section: int) -> Heading:
        arrangement = self.view.arrangement
        return Heading(
            str(arrangement.subjects[section]), number(len(arrangement.rows_of(section)))
        )

    def _tags(self, row: int) -> tuple[Tag, ...]:
        suggestions, letter = self.view.suggestions, self.view.catalogue.column("letter")[row]
        tags = [Tag(letter, True)] if letter else []
        style = style_title(suggestions.shown[row])
        if suggestions.confirmed[row]:
            tags.append(Tag(style, True))
        elif style:
            confidence = percent(suggestions.confidences[row])
            tags.append(Tag(tr("{label}?", label=style), False, confidence))
        return tuple(tags)

    def _figures(self, place: int) -> tuple[str, ...]:
        if self.view.results is None:
            return ()
        hit = self.view.results[place]
        figures = [tr("#{rank}   {score:.3f}", rank=place + 1, score=hit.score)]
        if hit.terms:
            terms = (decimal(term, ".2f") for term in hit.terms)
            figures.append("RL {}  RS {}  D {}".format(*terms))
        return tuple(figures)

    def _flag(self, row: int) -> tuple[str, str]:
        """Return the words that stand out on a card, and their colour."""
        view = self.view
        if view.results is not None and row in view.asked.values():
            return tr("Query"), "first"
        if view.results is not None and (relation := view.relation(row)):
            return tr(RELATION_TITLES[relation]), "good" if relation == Relation.SAME else "second"
        if view.catalogue.sources.records["missing"][row]:
            return tr("File missing"), "doubt"
        return "", ""
