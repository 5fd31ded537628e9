import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docinspect.engine.io import images
from docinspect.engine.lettrines.collection.catalogue import MATCH, Catalogue, Relation, ordered
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.collection.sources import RECORD, Sources
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.cuts import moving_cut
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.records import block_search, wear
from docinspect.engine.lettrines.records.block_search import update_blocks
from docinspect.engine.lettrines.records.blocks import (
    block_title,
    blocks_of,
    crossing_books,
    joining_blocks,
    naming_block,
    near_misses,
    repeated_blocks,
    splitting_block,
)
from docinspect.engine.lettrines.styles.suggestions import confirming, suggest
from docinspect.samples.books import sample_books
from tests.drawn import sample_row, write_image

SHARED = {"herbal-A": "Herbal", "herbal-M": "Herbal", "herbal-S": "Herbal", "sermons-C": "Sermons"}
ROWS = st.integers(0, 6)
PAIRS = st.tuples(ROWS, ROWS).filter(lambda pair: pair[0] < pair[1])


def impressions(library, block):
    return [sample_row(library, book, block) for book in (SHARED[block], "Almanac")]


def catalogue_of(matches, pairs):
    """Seven lettrines, with a score for some of their pairs."""
    found = np.array([(*pair, score, score > 0.45) for pair, score in matches.items()], MATCH)
    pairs = {pair: relation for pair, relation in pairs.items() if relation}
    return Catalogue(Sources(records=np.zeros(7, RECORD)), matches=found, pairs=pairs)


def test_the_blocks_that_the_books_share_are_found_and_no_others(library):
    expected = [sorted(impressions(library, block)) for block in SHARED]
    assert sorted(map(sorted, repeated_blocks(library.catalogue).values())) == sorted(expected)
    assert crossing_books(library.catalogue).sum() == 2 * len(SHARED)


def test_only_a_new_lettrine_is_compared(library, tmp_path, monkeypatch):
    page = sample_books()[0].pages[0]
    index(library, [write_image(tmp_path / "A.png", page.initials[0].box.cut_from(page.pixels))])
    compared, match = [], block_search.match
    monkeypatch.setattr(block_search, "match", lambda *pair: compared.append(pair) or match(*pair))
    update_blocks(library)
    update_blocks(library)
    assert len(compared) == 5
    assert blocks_of(library.catalogue).sizes[-1] == 3


def test_a_box_that_is_moved_off_its_initial_leaves_its_block(library):
    first, second = impressions(library, "herbal-A")
    apply(library, moving_cut(library, second, RelativeBox(0.6, 0.8, 0.8, 0.9)))
    update_blocks(library)
    assert blocks_of(library.catalogue).sizes[first] == 1


@settings(max_examples=60)
@given(
    st.dictionaries(PAIRS, st.floats(0.5, 1)),
    st.dictionaries(PAIRS, st.sampled_from(Relation), max_size=4),
    st.sets(ROWS, min_size=1),
)
def test_splitting_and_joining_do_what_was_asked_whatever_was_found(matches, pairs, rows):
    before = catalogue_of(matches, pairs)
    numbers = blocks_of(before).numbers
    joined = catalogue_of(matches, pairs | joining_blocks(before, list(rows)).pairs)
    assert len(set(blocks_of(joined).numbers[blocks_of(before).impressions(list(rows))])) == 1

    block = set(blocks_of(before).rows(numbers[min(rows)]).tolist())
    split = catalogue_of(matches, pairs | splitting_block(before, list(rows & block)).pairs)
    after = blocks_of(split).numbers
    parts = [set(after[list(part)]) for part in (block & rows, block - rows) if part]
    assert [len(part) for part in parts] == [1] * len(set.union(*parts))


def test_a_recorded_copy_overrules_a_match_even_through_a_third_impression():
    matches = {(0, 1): 0.9, (1, 2): 0.6, (0, 2): 0.5}
    assert repeated_blocks(catalogue_of(matches, {(0, 2): Relation.COPY})) == {1: [0, 1]}


def test_near_misses_are_asked_once_for_two_blocks_the_likeliest_first():
    matches = {(0, 1): 0.9, (0, 2): 0.35, (1, 2): 0.32, (3, 4): 0.4}
    assert [miss[:2] for miss in near_misses(catalogue_of(matches, {}))] == [(3, 4), (0, 2)]
    answered = catalogue_of(matches, {(0, 2): Relation.COPY, (3, 4): Relation.SAME})
    assert near_misses(answered) == []


def test_a_name_stays_with_the_block_when_an_impression_leaves(library):
    first, second = sorted(impressions(library, "herbal-A"))
    apply(library, naming_block(library.catalogue, first + 1, "Lenoir 12"))
    apply(library, splitting_block(library.catalogue, [first]))
    titles = [block_title(library.catalogue, row + 1) for row in (first, second)]
    assert titles == [f"Block {first + 1}", "Lenoir 12"]
    assert library.catalogue.pairs == {ordered(first, second): Relation.DIFFERENT}


def test_what_is_said_of_one_impression_is_suggested_for_the_others(library):
    first, second = impressions(library, "herbal-A")
    apply(library, Edit({"letter": {first: "Æ"}, "style": {first: "fleuri"}}))
    suggestions = suggest(library.catalogue)
    assert (suggestions.shown_letters[second], suggestions.shown[second]) == ("Æ", "fleuri")
    assert not suggestions.letter_confirmed[second]
    apply(library, confirming(library.catalogue, [second]))
    assert library.catalogue.own("letter")[second] == "Æ"
    assert not library.catalogue.sources.unconfirmed[second]


def test_impressions_go_by_year_until_the_user_orders_them(library):
    herbal, almanac = impressions(library, "herbal-A")
    apply(library, Edit(books={"Herbal": {"year": "M.D.XVIII"}, "Almanac": {"year": "1530"}}))
    assert [herbal, almanac] in repeated_blocks(library.catalogue).values()
    apply(library, wear.ordering(library.catalogue, [almanac, herbal]))
    assert [almanac, herbal] in repeated_blocks(library.catalogue).values()


def test_a_mark_shows_on_the_same_spot_of_the_block_however_each_was_cut(library, tmp_path):
    first, second = impressions(library, "herbal-A")
    spot, box = RelativeBox(0.5, 0.25, 0.75, 0.5), library.catalogue.sources.box(second)
    apply(library, moving_cut(library, second, box._replace(left=box.left - 0.03)))
    stack = wear.stack(library, [first, second])
    apply(library, stack.marking(library.catalogue, second, spot, "crack"))
    (on_page,) = library.catalogue.wear[second].marks
    assert on_page.box.left == pytest.approx((box.left + box.right) / 2, abs=0.005)
    (mark,) = stack.marks(library.catalogue)
    assert (mark.row, mark.note, mark.box) == (second, "crack", pytest.approx(spot, abs=0.01))
    wear.write_overlay(tmp_path / "overlay.png", library, stack)
    red, green, _ = images.read_picture(tmp_path / "overlay.png").pixels.T.astype(int)
    assert (np.abs(red - green) > 128).mean() < 0.05 < (red < 64).mean()
    apply(library, wear.unmarking(library.catalogue, second, mark.place))
    assert library.catalogue.wear == {}
