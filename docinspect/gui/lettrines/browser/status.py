"""What is said above the cards, under them, or in their place when there are none."""

from collections.abc import Callable
from dataclasses import dataclass

from docinspect.engine.i18n import N_, number, tr, tr_count
from docinspect.engine.lettrines.records.alphabets import Alphabet
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS, BOOKS, LETTRINES
from docinspect.gui.lettrines.model.view_state import CollectionViewState
from docinspect.gui.lettrines.model.views import Candidates


def headline(view: CollectionViewState) -> str:
    """What must be read before the cards."""
    if evidence := view.contents.evidence:
        return " ".join(evidence.sentences)
    if view.results is not None:
        remarks = [each.example.remark for each in view.request.like]
        return " ".join(filter(None, dict.fromkeys([view.results.headline, *remarks])))
    gap = view.request.gap
    if gap and not any(isinstance(each, Candidates) for each in view.arrangement.subjects):
        return tr("The collection has no likely {letters}.", letters=", ".join(gap.letters))
    return ""


def summary(view: CollectionViewState) -> str:
    return _words_of(view).summary(view)


def why_empty(view: CollectionViewState) -> str:
    if not view.unfiltered.passing.any() and not view.request.filter:
        return tr("Drop a book here, as a PDF or a folder of pages, or a folder of initials.")
    if view.contents.evidence:
        return ""
    if view.request.filter:
        return tr("Nothing here passes the filters.")
    words = _words_of(view)
    if words.needs_comparing and not view.records_are_current:
        return tr("Some lettrines have not been compared yet.")
    return tr(words.when_empty)


def _count_lettrines(view: CollectionViewState) -> str:
    if view.results is not None and view.results.scores.terms:
        return tr(
            "RL: ratio of the numbers of patterns kept. RS: share kept by both. D:"
            " how their weights differ."
        )
    among = view.unfiltered if view.results is None else view.filtered
    shown, total = len(view.arrangement), int(among.passing.sum())
    whole = tr_count("{n} lettrine", "{n} lettrines", total)
    if shown == total:
        return whole
    if view.results is None:
        return tr("{shown} of {whole}", shown=number(shown), whole=whole)
    return tr("The nearest {shown} of {total}", shown=number(shown), total=number(total))


def _count_blocks(view: CollectionViewState) -> str:
    return tr_count("{n} block", "{n} blocks", len(view.arrangement.subjects))


def _count_alphabets(view: CollectionViewState) -> str:
    count = sum(isinstance(each, Alphabet) for each in view.arrangement.subjects)
    return tr_count("{n} alphabet", "{n} alphabets", count)


@dataclass(frozen=True)
class _Words:
    summary: Callable[[CollectionViewState], str]
    when_empty: str
    needs_comparing: bool = False
    """Whether the view is complete only once the lettrines have been compared."""


# By view; for Blocks, by each of its lists.
_WORDS = {
    LETTRINES: _Words(_count_lettrines, N_("Nothing is left to check.")),
    BOOKS: _Words(
        lambda view: tr_count("{n} book", "{n} books", len(view.contents.books)),
        N_(
            "No lettrine has a book yet. Type one in its labels, import a table,"
            " or choose Edit › Use subfolder names as › Book."
        ),
    ),
    "repeated": _Words(_count_blocks, N_("No block was found twice."), needs_comparing=True),
    "crossing": _Words(
        _count_blocks, N_("No block was found in more than one book."), needs_comparing=True
    ),
    "pairs": _Words(
        lambda view: tr_count("{n} pair", "{n} pairs", len(view.arrangement.subjects)),
        N_("No pair is recorded yet. Select two lettrines, and compare them."),
    ),
    ALPHABETS: _Words(
        _count_alphabets,
        N_("No alphabet was found. To start one, select its lettrines and use the Study menu."),
        needs_comparing=True,
    ),
}


def _words_of(view: CollectionViewState) -> _Words:
    request = view.request
    return _WORDS[request.blocks if request.view == BLOCKS else request.view]
