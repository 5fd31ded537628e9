import pytest

from docinspect.engine.errors import DocinspectError
from docinspect.engine.lettrines.collection.catalogue import typed_dpi
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import (
    Edit,
    adding_column,
    apply,
    labelling,
    renaming_column,
    renaming_value,
)


def test_an_empty_column_is_still_there_after_a_restart(collection):
    apply(collection, adding_column(collection.catalogue, "Workshop"))
    assert "Workshop" in Collection(collection.path, write=False).catalogue.columns


def test_a_french_style_name_means_the_english_one(collection):
    typed = dict(enumerate(["Hachuré", "fond noir", "criblée", "Fleuri", "fleuri"]))
    assert list(labelling(collection.catalogue, {"style": typed}).labels["style"].values()) == [
        *("hatched", "black", "crible", "Fleuri", "Fleuri")
    ]


def test_a_value_is_renamed_on_lettrines_and_in_books_at_once(collection):
    apply(
        collection,
        Edit({"printer": {0: "Petit"}, "book": {1: "B"}}, books={"B": {"printer": "Petit"}}),
    )
    apply(collection, renaming_value(collection.catalogue, "printer", "Petit", "Jean Petit"))
    assert collection.catalogue.column("printer").items() == {0: "Jean Petit", 1: "Jean Petit"}


def test_a_column_is_renamed_but_never_over_other_labels(collection):
    apply(collection, Edit({"Atelier": {0: "Lyon"}, "notes": {0: "worn"}}))
    with pytest.raises(DocinspectError, match="holds other labels"):
        renaming_column(collection.catalogue, "Atelier", "notes")
    undo = apply(collection, renaming_column(collection.catalogue, "Atelier", "Workshop"))
    assert collection.catalogue.columns[4:] == ["Workshop"]
    assert collection.catalogue.column("Workshop")[0] == "Lyon"
    apply(collection, undo)
    assert collection.catalogue.columns[4:] == ["Atelier"]


@pytest.mark.parametrize(
    ("text", "dpi"),
    [("1,200", 1200), ("1 200 dpi", 1200), ("299,5 ppp", 299.5), ("72.000", 72), ("1.2", None)],
)
def test_a_resolution_is_read_as_it_was_meant(text, dpi):
    assert typed_dpi(text) == dpi
