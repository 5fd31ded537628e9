"""What is said under the cards, or in their place when there are none."""

from docinspect.engine.i18n import number, tr, tr_count
from docinspect.engine.lettrines.collection.catalogue import Relation
from docinspect.gui.lettrines.model.view_state import CollectionViewState


def summary(view: CollectionViewState) -> str:
    shown = len(view.arrangement)
    total = int(view.catalogue.sources.present.sum())
    if view.results is None:
        whole = tr_count("{n} lettrine", "{n} lettrines", total)
        return (
            whole if shown == total else tr("{shown} of {whole}", shown=number(shown), whole=whole)
        )
    if (verified := view.results.scores.alignments) is not None:
        others = [
            row
            for row in verified.keys() - view.asked.values()
            if view.relation(row) == Relation.SAME
        ]
        if not others:
            return tr("No other impression of this block was verified. These are only the nearest.")
        return tr_count(
            "{n} impression of the same block", "{n} impressions of the same block", len(others)
        )
    if view.results.scores.terms:
        return tr(
            "RL: ratio of the numbers of patterns kept. RS: share kept by both. D:"
            " how their weights differ."
        )
    return tr(
        "The nearest {shown} of {total}",
        shown=number(shown),
        total=number(int(view.filtered.passing.sum())),
    )


def why_empty(view: CollectionViewState) -> str:
    if not view.filtered.passing.any():
        return (
            tr("No lettrine passes the filters.")
            if view.request.filter
            else tr("Drop a folder of initials here to index it.")
        )
    if view.request.filter and view.request.order != "doubt":
        return tr("No lettrine passes the filters.")
    if view.request.order == "pairs":
        return tr("No pair is recorded yet. Select two lettrines, and compare them.")
    if view.request.order == "block":
        return tr(
            "No repeated block is known. “Find repeated blocks” searches the whole collection."
        )
    return tr("Every style is confirmed.")
