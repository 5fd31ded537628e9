"""The ways to rank a collection against a query. A new one is one more entry in `RANKINGS`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import N_, tr, tr_count
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Catalogue
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.features.extract import Lettrine
from docinspect.engine.lettrines.search import scoring
from docinspect.engine.lettrines.search.examples import Example, example_of_file
from docinspect.engine.lettrines.search.results import Ranking, Results
from docinspect.engine.lettrines.search.scoring import Scope, Scores
from docinspect.engine.workers import Job

DEFAULT_RANKING = "style"

QueryInput = Example | Lettrine | str | Path


def _bands(words_from: dict[float, str], otherwise: str) -> Callable[[Results, int], str]:
    """Words for a score, by the least score that deserves each, from the highest down."""

    def words(results: Results, row: int) -> str:
        score = results.scores.values[row]
        return tr(next((each for least, each in words_from.items() if score >= least), otherwise))

    return words


def _block_words(results: Results, row: int) -> str:
    relation = results.relation(row)
    return tr(RELATION_TITLES[relation]) if relation else tr("Only alike")


def _block_headline(results: Results) -> str:
    if results.same_block_rows - results.asked:
        return ""
    if results.asked:
        return tr("No other impression of this block was found. The rest only look like it.")
    return tr("This block was not found. The lettrines below only look like it.")


_mixed_zipf_words = _bands({0.4: N_("Many patterns shared")}, N_("Few patterns shared"))


def _zipf_words(results: Results, row: int) -> str:
    if (terms := results.scores.terms) is None:
        return _mixed_zipf_words(results, row)
    shared = int(terms.shared[row])
    return tr_count(
        "{shared} of {n} pattern", "{shared} of {n} patterns", terms.kept, shared=shared
    )


def _zipf_headline(results: Results) -> str:
    terms = results.scores.terms
    if terms is None or terms.kept >= scoring.FEW_PATTERNS:
        return ""
    if not terms.kept:
        return tr("Zipf keeps no pattern of this image, so this ranking means nothing.")
    warning = tr_count(
        "Zipf keeps only {n} pattern of this image, so this ranking means little.",
        "Zipf keeps only {n} patterns of this image, so this ranking means little.",
        terms.kept,
    )
    if results.lower_cut is None:
        return warning
    return warning + " " + tr("A lower cut, t = {cut:.2f}, keeps more.", cut=results.lower_cut)


# docs/method-lettrines.md says how often the words of each band are right.
RANKINGS = {
    "style": Ranking(
        N_("Style"),
        N_("The same kind of ground, whatever the letter or the book"),
        partial(scoring.by_descriptor, "style"),
        _bands({0.75: N_("Likely this style"), 0.4: N_("Perhaps this style")}, N_("Another style")),
    ),
    "look": Ranking(
        N_("Look"),
        N_("The closest in manner: finds the rest of an alphabet, and suits any graphic"),
        partial(scoring.by_descriptor, "look"),
        _bands({0.5: N_("Very alike"), 0.3: N_("Somewhat alike")}, N_("Little alike")),
    ),
    "block": Ranking(
        N_("Block"),
        N_("Other impressions of the same woodblock, verified line by line"),
        scoring.by_alignment,
        _block_words,
        _block_headline,
        combine=scoring.best_of,
        verifies=True,
    ),
    "zipf": Ranking(
        N_("Zipf"),
        N_("Coustaty and Ogier’s method: the same peculiar 3×3 patterns"),
        scoring.by_patterns,
        _zipf_words,
        _zipf_headline,
        is_learned=False,
    ),
}


def search(
    collection: Collection,
    *like: QueryInput,
    unlike: QueryInput | Sequence[QueryInput] = (),
    by: str = DEFAULT_RANKING,
    top: int = 10,
    among: np.ndarray | None = None,
    catalogue: Catalogue | None = None,
    job: Job | None = None,
) -> Results:
    """Rank a collection against one or more images. A page or a photo stands for its initial.

    `unlike` gives unwanted examples, and `among` marks the rows that may be found.
    `catalogue` stands in for the collection's latest, to rank under other settings.
    """
    if by not in RANKINGS or not like or top < 1:
        raise DocinspectError(
            tr(
                "Give an image, a top of 1 or more, and a ranking: {names}.",
                names=", ".join(RANKINGS),
            )
        )
    ranking = RANKINGS[by]
    catalogue = collection.catalogue if catalogue is None else catalogue
    among = catalogue.sources.present if among is None else among
    scope = Scope(collection, catalogue, among, job or Job())
    unlike = [unlike] if isinstance(unlike, QueryInput) else unlike
    examples = [
        each if isinstance(each, Example | Lettrine) else example_of_file(catalogue, Path(each))
        for each in (*like, *unlike)
    ]
    if not among.any():
        return Results(ranking, Scores(np.zeros(len(among))), catalogue, among, top)
    scored = [
        ranking.score(scope, each.lettrine if isinstance(each, Example) else each)
        for each in examples
    ]
    wanted, unwanted = scored[: len(like)], scored[len(like) :]
    scores = scored[0] if len(scored) == 1 else ranking.combine(wanted, unwanted)
    rows = (each.row_in(catalogue) for each in examples[: len(like)] if isinstance(each, Example))
    asked = frozenset(row for row in rows if row is not None)
    return Results(ranking, scores, catalogue, among, top, asked)
