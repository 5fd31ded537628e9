import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docinspect.engine.io import images
from docinspect.engine.lettrines.blocks.overlay import compare
from docinspect.engine.lettrines.collection.catalogue import Relation
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.records.block_search import update_blocks
from docinspect.engine.lettrines.records.blocks import repeated_blocks
from docinspect.engine.lettrines.search.facets import REMOVED, BuiltIn, Filter, narrow
from docinspect.engine.lettrines.search.rankings import RANKINGS, search
from docinspect.engine.lettrines.search.sorting import ORDERS
from docinspect.engine.lettrines.styles.suggestions import suggest
from tests.drawn import COUNT, row_of, write_image


@pytest.mark.parametrize("by", RANKINGS)
def test_an_indexed_file_finds_itself_first(collection, initials, by):
    first = search(collection, initials / "hatched" / "M.jpg", by=by)[0]
    assert first.path == initials / "hatched" / "M.jpg"
    assert first.score == pytest.approx(1, abs=0.02)
    assert first.same_block is (True if by == "block" else None)


@settings(max_examples=30)
@given(
    st.sampled_from(["style", "look", "zipf"]),
    st.integers(0, COUNT - 1),
    st.lists(st.booleans(), min_size=COUNT, max_size=COUNT),
    st.integers(1, 20),
)
def test_a_filter_and_a_top_only_leave_results_out(collection, by, row, among, top):
    whole = search(collection, collection.lettrine(row), by=by, top=COUNT)
    assert [hit.score for hit in whole] == sorted((hit.score for hit in whole), reverse=True)
    narrowed = search(collection, collection.lettrine(row), by=by, top=top, among=np.array(among))
    assert narrowed.rows.tolist() == [each for each in whole.rows if among[each]][:top]


def test_more_like_this_pulls_and_less_like_this_pushes(collection):
    query, other = collection.lettrine(0), collection.lettrine(COUNT - 1)

    def rank_of_other(*like, unlike=()):
        return (
            search(collection, *like, unlike=unlike, by="look", top=COUNT)
            .rows.tolist()
            .index(COUNT - 1)
        )

    assert (
        rank_of_other(query, other)
        < rank_of_other(query)
        <= rank_of_other(query, unlike=[other])
        == COUNT - 1
    )


def test_facets_count_what_each_further_choice_would_leave(collection):
    apply(
        collection,
        Edit(
            {
                "letter": {0: "A", 4: "A"} | dict.fromkeys([2, 3, 5, 6, 7, 8], "B"),
                "notes": {4: "Très usé"},
            },
            removed={1: True},
        ),
    )
    catalogue = collection.catalogue

    def narrowed(text="", **chosen):
        facets = {"folder": BuiltIn.FOLDER, "status": BuiltIn.STATUS}
        return narrow(
            catalogue,
            suggest(catalogue),
            Filter({facets.get(k, k): frozenset([v]) for k, v in chosen.items()}, text),
        )

    found = narrowed(letter="A", folder="initials/hatched")
    assert np.flatnonzero(found.passing).tolist() == [4]
    assert found.counts["letter"] == {"A": 1, "B": 3}
    assert found.counts[BuiltIn.FOLDER] == {
        "initials": 2,
        "initials/crible": 1,
        "initials/hatched": 1,
    }
    assert np.flatnonzero(narrowed("USE a.jpg").passing).tolist() == [4]
    assert np.flatnonzero(narrowed(status=REMOVED).passing).tolist() == [1]


@pytest.mark.parametrize("order", ["file", "style", "doubt"])
def test_an_order_shows_each_passing_lettrine_once(collection, order):
    shown = np.arange(COUNT) % 3 > 0
    groups = ORDERS[order].arrange(collection.catalogue, suggest(collection.catalogue), shown)
    assert sorted(row for group in groups for row in group.rows) == np.flatnonzero(shown).tolist()


def test_the_users_own_styles_are_suggested_for_the_rest(collection):
    apply(
        collection,
        Edit({"style": dict.fromkeys([0, 1, 2], "dotted") | dict.fromkeys([8, 9, 10], "bare")}),
    )
    suggestions = suggest(collection.catalogue)
    assert (suggestions.shown[3], suggestions.shown[11]) == ("dotted", "bare")
    assert suggestions.confirmed.tolist()[:4] == [True, True, True, False]


def test_repeats_are_found_ordered_by_year_and_overruled_by_the_user(collection, initials):
    first = row_of(collection, "crible/B.jpg")
    index(
        collection,
        [write_image(initials / "upside down.png", collection.pixels(first)[0][::-1, ::-1])],
    )
    update_blocks(collection)
    apply(collection, Edit({"year": {first: "c. 1540", COUNT: "1512?"}}))
    assert repeated_blocks(collection.catalogue) == {first + 1: [COUNT, first]}
    apply(collection, Edit(pairs={(first, COUNT): Relation.COPY, (5, 6): Relation.SAME}))
    assert repeated_blocks(collection.catalogue) == {6: [5, 6]}


def test_a_crack_is_all_that_shows_in_colour_between_two_impressions(collection):
    whole = images.to_grey(collection.pixels(0)[0])
    cracked = whole.copy()
    cracked[60:68] = 230
    comparison = compare(
        whole, images.shrink(np.ascontiguousarray(np.rot90(cracked, 2)), max(whole.shape) * 4 // 5)
    )
    redness = (comparison.overlay[..., 0].astype(int) - comparison.overlay[..., 1]).mean(axis=1)
    assert comparison.same_block
    assert 60 <= redness.argmax() < 68
    assert comparison.size_difference(300, 240) == pytest.approx(0, abs=0.01)
    assert comparison.size_difference(300, 300) == pytest.approx(0.25, abs=0.02)
