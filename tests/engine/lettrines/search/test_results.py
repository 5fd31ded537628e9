import shutil
from dataclasses import replace

import pytest

from docinspect.engine.i18n import N_
from docinspect.engine.lettrines.collection.catalogue import Relation
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.evaluation.evaluate import evaluate
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.search.examples import example_of_row
from docinspect.engine.lettrines.search.rankings import RANKINGS, search
from docinspect.engine.lettrines.search.results import Ranking
from docinspect.engine.lettrines.search.scoring import FEW_PATTERNS, Scores
from docinspect.samples.initials import draw_initial
from tests.drawn import COUNT, STYLES, write_image


def headings(results):
    return {group.title.partition(",")[0]: group.rows.tolist() for group in results.groups}


def test_a_failed_block_search_says_so_and_sets_look_alikes_apart(collection, tmp_path):
    stranger = write_image(tmp_path / "new.png", draw_initial("crible", "Q", 99))
    results = search(collection, stranger, by="block", top=3)
    assert results.headline.startswith("This block was not found")
    assert list(headings(results)) == ["Look-alikes"]
    assert {(hit.same_block, hit.words) for hit in results} == {(False, "Only alike")}


def test_what_the_user_recorded_overrules_the_verification(collection, initials):
    twin = write_image(initials / "twin.png", collection.pixels(0)[0][::-1, ::-1])
    index(collection, [twin], whole_images=True)
    results = search(collection, initials / "crible" / "A.jpg", by="block", top=3)
    assert (results.headline, headings(results)["Same block"]) == ("", [0, COUNT])

    apply(collection, Edit(pairs={(0, COUNT): Relation.COPY}))
    results = results.with_catalogue(collection.catalogue)
    assert (results[1].row, results[1].same_block, results[1].words) == (COUNT, False, "Copy")
    assert results.headline.startswith("No other impression")

    apply(collection, Edit(pairs={(0, 9): Relation.SAME, (9, 10): Relation.SAME}))
    results = results.with_catalogue(collection.catalogue)
    assert sorted(headings(results)["Same block"]) == [0, 9, 10]


def test_a_query_is_known_by_its_bytes_and_not_by_its_name(collection, initials, tmp_path):
    first = initials / "crible" / "A.jpg"
    assert search(collection, shutil.copy(first, tmp_path)).asked == {0}
    write_image(first, draw_initial("plain", "Q", 99))
    assert not search(collection, first).asked


def test_a_thin_zipf_ranking_says_so_and_offers_a_cut_that_keeps_more(collection):
    def ranked(cut):
        settings = replace(collection.catalogue.settings, cut=cut)
        catalogue = replace(collection.catalogue, settings=settings)
        return search(collection, example_of_row(collection, 0), by="zipf", catalogue=catalogue)

    thin = ranked(0.95)
    assert "means little" in thin.headline
    better = ranked(thin.lower_cut)
    kept = better.scores.terms.kept
    assert kept >= FEW_PATTERNS
    assert (better.headline, better.lower_cut) == ("", None)
    assert better[0].words == f"{kept} of {kept} patterns"


@pytest.mark.parametrize("by", RANKINGS)
def test_the_best_and_the_worst_hit_are_told_apart_in_words(collection, by):
    results = search(collection, example_of_row(collection, 0), by=by, top=COUNT)
    assert results[0].words != results[-1].words


def test_a_new_ranking_is_one_entry_in_one_table(collection, monkeypatch):
    def by_row(scope, query):
        return Scores(scope.catalogue.rows / COUNT)

    ranking = Ranking(N_("Newest"), N_("The last indexed"), by_row, lambda results, row: "new")
    monkeypatch.setitem(RANKINGS, "newest", ranking)
    assert search(collection, collection.lettrine(0), by="newest")[0].row == COUNT - 1
    apply(collection, Edit({"style": {row: STYLES[row // 4] for row in range(COUNT)}}))
    assert list(evaluate(collection, by=["newest"]).rankings) == ["newest"]
