"""What is said above the cards, under them, or in their place when there are none."""

from docinspect.engine.i18n import number, tr, tr_count
from docinspect.engine.lettrines.records.alphabets import Alphabet
from docinspect.gui.lettrines.model.request import ALPHABETS, BLOCKS, BOOKS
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
    request, shown = view.request, view.arrangement
    if request.view == BOOKS:
        return tr_count("{n} book", "{n} books", len(view.contents.books))
    if request.view == BLOCKS and request.blocks == "pairs":
        return tr_count("{n} pair", "{n} pairs", len(shown.subjects))
    if request.view == BLOCKS:
        return tr_count("{n} block", "{n} blocks", len(shown.subjects))
    if request.view == ALPHABETS:
        count = sum(isinstance(each, Alphabet) for each in shown.subjects)
        return tr_count("{n} alphabet", "{n} alphabets", count)
    if view.results is None:
        total = int(view.unfiltered.passing.sum())
        whole = tr_count("{n} lettrine", "{n} lettrines", total)
        if len(shown) == total:
            return whole
        return tr("{shown} of {whole}", shown=number(len(shown)), whole=whole)
    if view.results.scores.terms:
        return tr(
            "RL: ratio of the numbers of patterns kept. RS: share kept by both. D:"
            " how their weights differ."
        )
    total = int(view.filtered.passing.sum())
    if len(shown) == total:
        return tr_count("{n} lettrine", "{n} lettrines", total)
    return tr("The nearest {shown} of {total}", shown=number(len(shown)), total=number(total))


def why_empty(view: CollectionViewState) -> str:
    request = view.request
    if not view.unfiltered.passing.any() and not request.filter:
        return tr("Drop a book here, as a PDF or a folder of pages, or a folder of initials.")
    if view.contents.evidence:
        return ""
    if request.filter:
        return tr("Nothing here passes the filters.")
    if request.view == BOOKS:
        return tr(
            "No lettrine has a book yet. Type one in its labels, import a table,"
            " or choose Edit › Use subfolder names as › Book."
        )
    if request.view == BLOCKS and request.blocks == "pairs":
        return tr("No pair is recorded yet. Select two lettrines, and compare them.")
    if request.view in (BLOCKS, ALPHABETS) and not view.records_are_current:
        return tr("Some lettrines have not been compared yet.")
    if request.view == BLOCKS and request.blocks == "crossing":
        return tr("No block was found in more than one book.")
    if request.view == BLOCKS:
        return tr("No block was found twice.")
    if request.view == ALPHABETS:
        return tr(
            "No alphabet was found. To start one, select its lettrines and use the Study menu."
        )
    return tr("Nothing is left to check.")
