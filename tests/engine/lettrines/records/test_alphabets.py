import pytest

from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.records import proposals
from docinspect.engine.lettrines.records.alphabets import (
    alphabet_numbers,
    alphabets_of,
    by_letter,
    candidates,
    confirming_alphabet,
    joining_alphabets,
    placing,
    splitting_alphabet,
    taking_out,
)
from docinspect.engine.lettrines.records.books import evidence
from docinspect.engine.lettrines.records.proposals import update_alphabets
from docinspect.samples.books import sample_books
from tests.drawn import sample_row


@pytest.fixture
def blocks(library):
    """The name of each row's block, such as "herbal-A". Their letters are confirmed."""
    names = {
        sample_row(library, book.title, initial.block): initial.block
        for book in sample_books()
        for page in book.pages
        for initial in page.initials
    }
    apply(library, Edit({"letter": {row: name[-1] for row, name in names.items()}}))
    return names


def alphabet_of(library, book, block):
    number = alphabet_numbers(library.catalogue)[sample_row(library, book, block)]
    return alphabets_of(library.catalogue)[number - 1] if number else None


def sets(library, blocks):
    """For each alphabet, the drawn sets that its blocks come from."""
    found = alphabets_of(library.catalogue)
    return sorted(sorted({blocks[row][:-2] for row in each.rows}) for each in found)


def test_each_drawn_alphabet_is_proposed_across_its_books(library, blocks):
    assert sets(library, blocks) == [["almanac"], ["herbal"], ["sermons"]]
    herbal = alphabet_of(library, "Almanac", "herbal-A")
    row = by_letter(library.catalogue, herbal, library.catalogue.column("letter"))
    assert "".join(letter * len(rows) for letter, rows in row.items()) == "ADEMPS"
    assert (len(row), herbal.confirmed) == (24, False)


def test_a_large_collection_is_grouped_a_part_at_a_time(library, blocks, monkeypatch):
    monkeypatch.setattr(proposals, "_NEW_AT_ONCE", 3)
    monkeypatch.setattr(proposals, "_OLD_AT_ONCE", 9)
    apply(library, Edit(fields={"proposed_by": dict.fromkeys(blocks, 0)}))
    update_alphabets(library)
    assert sets(library, blocks) == [["almanac"], ["herbal"], ["sermons"]]


def test_a_gap_offers_the_block_that_was_taken_out_and_no_model_puts_it_back(library, blocks):
    apply(
        library, confirming_alphabet(library.catalogue, alphabet_of(library, "Herbal", "herbal-A"))
    )
    row, stranger = (
        sample_row(library, "Herbal", "herbal-D"),
        sample_row(library, "Sermons", "sermons-B"),
    )
    apply(
        library, taking_out(library.catalogue, [row]) | Edit({"letter": {row: "D", stranger: "B"}})
    )
    apply(library, Edit(fields={"proposed_by": dict.fromkeys(blocks, 0)}))
    update_alphabets(library)
    herbal, catalogue = alphabet_of(library, "Herbal", "herbal-A"), library.catalogue
    assert (herbal.name, alphabet_of(library, "Herbal", "herbal-D")) == ("Alphabet 1", None)
    assert candidates(catalogue, herbal, "BD", catalogue.column("letter")).tolist() == [
        row,
        stranger,
    ]
    apply(library, placing(catalogue, [row], herbal))
    assert alphabet_of(library, "Herbal", "herbal-D").name == "Alphabet 1"


def test_alphabets_are_split_and_joined_by_whole_blocks(library, blocks):
    apply(
        library, splitting_alphabet(library.catalogue, [sample_row(library, "Herbal", "herbal-A")])
    )
    assert len(alphabet_of(library, "Almanac", "herbal-A").rows) == 2
    both = [
        alphabet_of(library, "Sermons", "sermons-B"),
        alphabet_of(library, "Herbal", "herbal-A"),
    ]
    apply(library, joining_alphabets(library.catalogue, both))
    assert alphabet_of(library, "Sermons", "sermons-R").name == "Alphabet 1"
    assert sets(library, blocks) == [["almanac"], ["herbal"], ["herbal", "sermons"]]


def test_a_shared_alphabet_is_weaker_evidence(library):
    apply(library, Edit({"book": {sample_row(library, "Herbal", "herbal-D"): "Fragment"}}))
    study = evidence(library.catalogue, "Fragment")
    assert [share.book.name for share in study.alphabet_shares] == ["Herbal", "Almanac"]
    assert study.sentences == [
        "Its only block was found in no other book.",
        "Weaker evidence: 2 books have none of its blocks, but seem to share an alphabet.",
    ]
