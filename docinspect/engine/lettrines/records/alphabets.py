"""Alphabets: sets of blocks that were cut to go together. The user's are named; ours proposed."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from docinspect.engine.i18n import tr
from docinspect.engine.lettrines.collection.catalogue import ALPHABET, Catalogue
from docinspect.engine.lettrines.collection.column import Column, Groups, Rows, commonest
from docinspect.engine.lettrines.collection.edits import Edit, labelling_all, tidy
from docinspect.engine.lettrines.collection.memo import per_catalogue
from docinspect.engine.lettrines.letters.reader import LETTERS, canonical_letter
from docinspect.engine.lettrines.records.blocks import blocks_of, by_block
from docinspect.engine.lettrines.records.kinship import kinship, traits_of

_CANDIDATES = 12
_canonical = cache(canonical_letter)


@dataclass(frozen=True, eq=False)
class Alphabet:
    number: int
    """From 1, in the order of their first lettrines."""
    name: str
    """Empty while it is only proposed."""
    rows: np.ndarray
    """All the impressions of its blocks."""

    @property
    def confirmed(self) -> bool:
        return bool(self.name)

    @property
    def title(self) -> str:
        return self.name or tr("Proposed alphabet {n}", n=self.number)


@per_catalogue
def alphabet_names(catalogue: Catalogue) -> Column:
    """The alphabet that the user put each row's block in."""
    return by_block(catalogue, catalogue.own(ALPHABET))


@per_catalogue
def alphabet_numbers(catalogue: Catalogue) -> np.ndarray:
    """Each row's alphabet, or 0. A proposal needs two blocks that the user has not placed."""
    blocks, names = blocks_of(catalogue).numbers, alphabet_names(catalogue)
    named = names.padded(len(blocks)) * (blocks > 0)
    proposals = _proposals(catalogue) * (named == 0)
    block_counts = np.bincount(proposals, blocks_of(catalogue).is_first, minlength=1)
    is_proposed = (proposals > 0) & (block_counts[proposals] > 1)
    keys = np.where(is_proposed, len(names.texts) + proposals, named)
    # Number the keys in the order of their first rows. The 0 that is put in front stays 0.
    _, firsts, places = np.unique(np.pad(keys, (1, 0)), return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[places[1:]]


@per_catalogue
def alphabets_of(catalogue: Catalogue) -> list[Alphabet]:
    """In the order of their numbers."""
    numbers, names = alphabet_numbers(catalogue), alphabet_names(catalogue)
    groups = Groups(numbers)
    members = {n: groups[n] for n in range(1, numbers.max(initial=0) + 1)}
    return [Alphabet(n, names[rows[0]], rows) for n, rows in members.items()]


@per_catalogue
def likely_alphabets(catalogue: Catalogue) -> np.ndarray:
    """Like `alphabet_numbers`, but a block that was proposed with a named set counts as in it."""
    numbers, proposals = alphabet_numbers(catalogue), _proposals(catalogue)
    is_named = alphabet_names(catalogue).padded(len(numbers)) > 0
    beside = commonest(proposals, numbers * is_named)
    return np.where(is_named | (beside == 0), numbers, beside)


def by_letter(catalogue: Catalogue, alphabet: Alphabet, letters: Column) -> dict[str, list[int]]:
    """One impression of each block, under its letter. Every letter from A to Z is a key."""
    found: dict[str, list[int]] = {letter: [] for letter in LETTERS}
    rows = alphabet.rows[blocks_of(catalogue).is_first[alphabet.rows]]
    for row in rows.tolist():
        found.setdefault(_canonical(letters[row]), []).append(row)
    return found


def candidates(
    catalogue: Catalogue, alphabet: Alphabet, wanted: str, letters: Column
) -> np.ndarray:
    """The lettrines that best fit an alphabet: one for each block, the best first.

    `wanted` holds the letters that it lacks, such as "QR", and `letters` each lettrine's letter.
    """
    length, lacking = len(catalogue), set(map(_canonical, wanted))
    spellings = {text for text in letters.texts if _canonical(text) in lacking}
    is_free = (alphabet_names(catalogue).padded(length) == 0) & catalogue.is_initial
    is_free &= blocks_of(catalogue).is_first
    is_free[alphabet.rows] = False
    rows = np.flatnonzero(is_free & letters.among(spellings, length))
    members = alphabet.rows[:: len(alphabet.rows) // 64 + 1]
    fit = kinship(traits_of(catalogue, rows), traits_of(catalogue, members)).mean(axis=1)
    return rows[np.argsort(-fit, kind="stable")[:_CANDIDATES]]


def confirming_alphabet(catalogue: Catalogue, alphabet: Alphabet, name: str = "") -> Edit:
    """Keep an alphabet as it is, under this name, or else under its own or a numbered one."""
    name = tidy(name) or alphabet.name or _unused_name(catalogue)
    return labelling_all(catalogue, alphabet.rows, ALPHABET, name)


def placing(catalogue: Catalogue, rows: Rows, alphabet: Alphabet) -> Edit:
    """Put these lettrines' blocks in an alphabet, which this confirms."""
    members = np.union1d(alphabet.rows, blocks_of(catalogue).impressions(rows))
    return labelling_all(catalogue, members, ALPHABET, alphabet.name or _unused_name(catalogue))


def joining_alphabets(catalogue: Catalogue, alphabets: Sequence[Alphabet]) -> Edit:
    """Make them one, with the first name that any of them has."""
    if len(alphabets) < 2:
        return Edit()
    kept = max(alphabets, key=lambda each: each.confirmed)
    return placing(catalogue, np.concatenate([each.rows for each in alphabets]), kept)


def splitting_alphabet(catalogue: Catalogue, rows: Rows) -> Edit:
    """Put these lettrines' blocks in a new alphabet."""
    members = blocks_of(catalogue).impressions(rows)
    return labelling_all(catalogue, members, ALPHABET, _unused_name(catalogue))


def taking_out(catalogue: Catalogue, rows: Rows) -> Edit:
    """Take these lettrines' blocks out of their alphabet. They are not proposed for one again."""
    members = blocks_of(catalogue).impressions(rows).tolist()
    return Edit(
        {ALPHABET: dict.fromkeys(members, "")},
        fields={"placed_by_hand": dict.fromkeys(members, True)},
    )


def _proposals(catalogue: Catalogue) -> np.ndarray:
    blocks, records = blocks_of(catalogue).numbers, catalogue.sources.records
    was_taken_out = commonest(blocks, records["placed_by_hand"]) > 0
    return commonest(blocks, records["proposal"]) * ~was_taken_out


def _unused_name(catalogue: Catalogue) -> str:
    taken = catalogue.own(ALPHABET).counts(np.ones(len(catalogue), bool))
    names = (tr("Alphabet {n}", n=n) for n in itertools.count(1))
    return next(name for name in names if name not in taken)
