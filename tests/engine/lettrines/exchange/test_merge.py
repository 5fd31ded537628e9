import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.lettrines.collection.catalogue import ALPHABET, Relation, Wear, ordered
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply, renaming_value
from docinspect.engine.lettrines.exchange.merge import merging
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.cuts import cutting, moving_cut
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.records.blocks import repeated_blocks
from docinspect.engine.lettrines.records.books import books_of
from tests.drawn import COUNT, noise, retag, row_of, sample_row, write_image

NAMES = st.sampled_from(["a.png", "b.png", "c.png", "d.png"])
TEXTS = st.sampled_from(["x", "y"])
STUDIES = st.fixed_dictionaries(
    {
        "files": st.sets(NAMES, min_size=1),
        "labels": st.dictionaries(
            st.tuples(NAMES, st.sampled_from(["notes", "year", "book", ALPHABET])), TEXTS
        ),
        "pairs": st.dictionaries(
            st.frozensets(NAMES, min_size=2, max_size=2), st.sampled_from(Relation)
        ),
        "books": st.dictionaries(TEXTS, st.fixed_dictionaries({"printer": TEXTS})),
        "wear": st.dictionaries(NAMES, TEXTS),
        "removed": st.sets(NAMES, max_size=1),
    }
)


def made(folder, study):
    for name in study["files"]:
        write_image(folder / name, noise(ord(name[0])))
    collection = Collection(folder / "c.h5", create=True)
    index(collection, [folder], whole_images=True)
    rows, labels = {name: row_of(collection, name) for name in study["files"]}, {}
    for (name, column), text in study["labels"].items():
        if name in rows:
            labels.setdefault(column, {})[rows[name]] = text
    pairs = {
        ordered(*map(rows.get, names)): relation
        for names, relation in study["pairs"].items()
        if names <= rows.keys()
    }
    wear = {rows[name]: Wear(note=text) for name, text in study["wear"].items() if name in rows}
    removed = {rows[name]: True for name in study["removed"] & rows.keys()}
    apply(collection, Edit(labels, removed, pairs, books=study["books"], wear=wear))
    return collection


def facts(collection):
    """All that a user said, by file name."""
    catalogue = Collection(collection.path, write=False).catalogue
    sources, name = catalogue.sources, catalogue.sources.name
    held = [row for row in range(len(sources)) if sources.present[row] or sources.removed[row]]
    assert len({name(row) for row in held}) == len(held)
    return {
        **{(name(row), "state"): "present" if sources.present[row] else "removed" for row in held},
        **{
            (name(row), column): text
            for column, labels in catalogue.labels.items()
            for row, text in labels.items().items()
        },
        **{(frozenset(map(name, pair)), "pair"): each for pair, each in catalogue.pairs.items()},
        **{(name(row), "note on wear"): wear.note for row, wear in catalogue.wear.items()},
        **{(book, "printer"): details["printer"] for book, details in catalogue.books.items()},
    }


@settings(max_examples=12)
@given(STUDIES, STUDIES)
def test_merging_loses_nothing_is_idempotent_and_is_undone_at_once(my_study, their_study):
    with (
        tempfile.TemporaryDirectory() as folder,
        made(Path(folder, "mine"), my_study) as mine,
        made(Path(folder, "theirs"), their_study) as theirs,
    ):
        before, their_bytes = facts(mine), theirs.path.read_bytes()
        merged = merging(mine, theirs.path)
        assert facts(mine) == before
        undo = apply(mine, merged.edit)
        after = facts(mine)
        assert before.items() <= after.items()
        listed = {(each.field, each.theirs.lower()) for each in merged.conflicts}
        new_name = {each.theirs: each.mine for each in merged.conflicts if each.field == "book"}
        for (subject, field), text in facts(theirs).items():
            held = after.get((subject, field)), after.get((new_name.get(subject), field))
            assert text in held or (field, text) in listed
        assert not merging(mine, theirs.path).edit
        apply(mine, undo)
        assert facts(mine) == before
        assert theirs.path.read_bytes() == their_bytes


def test_merging_again_after_an_undo_stores_nothing_twice(empty, store):
    with Collection(store) as theirs:
        apply(theirs, Edit({"letter": {3: "S"}}))
    undo = apply(empty, merging(empty, store).edit)
    thumbnails = empty.catalogue.sources.records["thumbnail"].tolist()
    apply(empty, undo)
    apply(empty, merging(empty, store).edit)
    assert empty.catalogue.sources.present.tolist() == [True] * COUNT
    assert empty.catalogue.own("letter").items() == {row_of(empty, "crible/S.jpg"): "S"}
    assert empty.catalogue.sources.records["thumbnail"].tolist() == thumbnails


@pytest.fixture
def colleague(library, tmp_path):
    with Collection(shutil.copy(library.path, tmp_path / "colleague.h5")) as collection:
        yield collection


def test_an_image_with_other_tags_and_another_name_is_the_same(
    collection, initials, empty, tmp_path
):
    retag(copy := Path(shutil.copy(initials / "plain" / "M.jpg", tmp_path / "theirs.jpg")))
    index(empty, [copy])
    apply(empty, Edit({"letter": {0: "M"}}))
    merged = merging(collection, empty.path)
    apply(collection, merged.edit)
    assert (merged.added, merged.matched, len(collection.catalogue)) == (0, 1, COUNT)
    assert collection.catalogue.column("letter").items() == {row_of(collection, "plain/M.jpg"): "M"}


def test_cuts_are_matched_by_overlap_or_made_on_my_own_page(library, colleague):
    row = sample_row(library, "Herbal", "herbal-A")
    page, box = library.catalogue.sources.page(row), library.catalogue.sources.box(row)
    wider = box._replace(right=box.right + 0.02)
    apply(colleague, moving_cut(colleague, row, wider) | Edit({"notes": {row: "cracked"}}))
    apply(colleague, cutting(colleague, PageRef(page.path, 2), RelativeBox(0.1, 0.1, 0.3, 0.2)))
    apply(colleague, renaming_value(colleague.catalogue, "book", "Herbal", "Herbarius"))
    apply(colleague, Edit(books={"Herbarius": {"year": "1518"}}))
    count = len(library.catalogue)
    merged = merging(library, colleague.path)
    apply(library, merged.edit)
    catalogue = library.catalogue
    assert (merged.added, merged.matched) == (1, count)
    assert (catalogue.sources.box(row), catalogue.column("notes")[row]) == (wider, "cracked")
    assert catalogue.sources.page(count) == PageRef(page.path, 2)
    assert [catalogue.column(name)[count] for name in ("book", "year")] == ["Herbal", "1518"]
    assert not merging(library, colleague.path).edit


def test_books_whose_files_i_lack_come_with_their_blocks(library, empty):
    shutil.rmtree(library.path.parent / "books")
    apply(empty, merging(empty, library.path).edit)
    assert list(books_of(empty.catalogue)) == ["Almanac", "Herbal", "Sermons"]
    assert repeated_blocks(empty.catalogue) == repeated_blocks(library.catalogue) != {}
    assert empty.catalogue.sources.records["missing"].all()
    assert empty.thumbnails([3]) == library.thumbnails([3])


def test_two_alphabets_that_only_share_a_number_stay_two(library, colleague):
    apply(library, Edit({ALPHABET: {0: "Alphabet 1"}}))
    apply(colleague, Edit({ALPHABET: {9: "Alphabet 1"}}))
    apply(library, merging(library, colleague.path).edit)
    assert library.catalogue.own(ALPHABET).items() == {0: "Alphabet 1", 9: "Alphabet 1 (colleague)"}
    assert not merging(library, colleague.path).edit
