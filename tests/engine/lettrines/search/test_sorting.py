import numpy as np
import pytest

from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.search.facets import Filter, narrow
from docinspect.engine.lettrines.search.labels import SIZE
from docinspect.engine.lettrines.search.sorting import arrange_by, sort_keys
from docinspect.engine.lettrines.styles.suggestions import suggest
from tests.drawn import COUNT


def arranged(collection, rows, *sort_by, **options):
    catalogue, shown = collection.catalogue, np.isin(np.arange(COUNT), rows)
    groups = arrange_by(catalogue, suggest(catalogue), shown, *sort_by, **options)
    return [(group.title, group.rows.tolist()) for group in groups]


@pytest.mark.parametrize(
    ("column", "texts"),
    [
        ("year", ["c. 1499", "1518-24", "M.D.L.", "1551", "s.d."]),
        ("folio", ["2r", "2v", "10r", "100r", "A1"]),
        ("printer", ["Badius", "estienne", "Étienne", "Froben", "Petit"]),
    ],
)
def test_labels_sort_as_a_reader_would_and_gaps_come_last(collection, column, texts):
    rows = [3, 5, 1, 4, 2]
    apply(collection, Edit({column: dict(zip(rows, texts, strict=True))}))
    assert arranged(collection, range(6), column) == [("", [*rows, 0])]
    assert arranged(collection, range(6), column, descending=True) == [("", [*rows[::-1], 0])]


def test_groups_are_titled_and_sorted_within(collection):
    labels = {"book": {0: "Psalter", 1: "Hours", 2: "Psalter"}, "dpi": {0: "150", 2: "600"}}
    apply(collection, Edit(labels))
    assert arranged(collection, range(4), SIZE, group_by="book") == [
        ("Hours", [1]),
        ("Psalter", [2, 0]),
        ("Book: not known", [3]),
    ]
    for title, (row,) in arranged(collection, [0, 2], group_by=SIZE):
        least, _, most, *_ = title.split()
        assert int(least) <= round(collection.catalogue.millimetres(row)[1]) <= int(most)


def test_every_key_shows_each_lettrine_once(collection):
    for key in sort_keys(collection.catalogue):
        groups = arranged(collection, range(COUNT), key, group_by=key)
        assert sorted(row for _, rows in groups for row in rows) == list(range(COUNT))
        assert not arranged(collection, [], key, group_by=key)


def test_a_filter_takes_suggested_letters_and_u_for_v(collection):
    apply(collection, Edit({"letter": {0: "U", 1: "V"}}))
    catalogue = collection.catalogue
    suggestions = suggest(catalogue)

    def with_letter(letter):
        return narrow(catalogue, suggestions, Filter({"letter": frozenset(letter)})).passing

    assert with_letter("U")[:2].all()
    assert with_letter("v")[:2].all()
    assert with_letter(suggestions.letters[6])[6]
