"""Bringing in a colleague's collection. Gaps are filled, and mine wins in a conflict."""

import itertools
import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from docinspect.engine.i18n import tr
from docinspect.engine.io.identity import has_left
from docinspect.engine.lettrines.collection.catalogue import (
    ALPHABET,
    RELATION_TITLES,
    Catalogue,
    Pair,
    Relation,
    Wear,
    ordered,
)
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Column
from docinspect.engine.lettrines.collection.edits import Edit, own_column, spellings, together
from docinspect.engine.lettrines.exchange.counterparts import Counterpart, find_counterparts
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.indexing.saving import addresses
from docinspect.engine.lettrines.records.books import books_of
from docinspect.engine.workers import Job

_AT_ONCE = 256  # lettrines to a transaction
_FILE_FIELDS = ("hash", "bytes", "modified", "page", "page_count", "size", "dpi", "missing")
_CUT_FIELDS = ("box", "first_box", "origin", "confidence", "confirmed", "placed_by_hand")
_NUMBERED = re.compile(r"Alphabet \d+")


@dataclass(frozen=True)
class Conflict:
    subject: str
    """The name of a lettrine, of two, or of a book."""
    field: str
    mine: str
    theirs: str

    def __str__(self) -> str:
        return tr(
            "{subject}, {field}: kept “{mine}”, where the other has “{theirs}”.",
            subject=self.subject,
            field=self.field,
            mine=self.mine,
            theirs=self.theirs,
        )


@dataclass(frozen=True)
class Merge:
    edit: Edit
    """All of the merge, so that one undo takes it back."""
    added: int
    matched: int
    """How many of their lettrines I had already."""
    conflicts: tuple[Conflict, ...]


def merging(collection: Collection, other: str | Path, job: Job | None = None) -> Merge:
    """Prepare to bring in another collection, which is only read.

    Their new lettrines are stored at once, but do not show until the edit is applied.
    """
    job = job or Job()
    collection.check_writable()
    with collection.indexing.held(job), Collection(other, write=False, job=job) as theirs:
        collection.update_models(job)
        counterparts = list(find_counterparts(collection, theirs, job))
        matched = {
            theirs_row: row for each in counterparts for theirs_row, row in each.rows.items()
        }
        added = _stage(collection, theirs, counterparts, job)
        _copy_matches(collection, theirs.catalogue, matched, added)
        merger = _Merger(collection.catalogue, theirs, matched, added)
        edit = together(
            [merger.boxes(), merger.labels(), merger.books(), merger.pairs(), merger.wear()]
        )
    present = theirs.catalogue.sources.present
    return Merge(
        edit | _settings(collection.catalogue, theirs.catalogue),
        int(present[list(added)].sum()),
        int(present[list(matched)].sum()),
        tuple(merger.conflicts),
    )


def _stage(
    collection: Collection, theirs: Collection, counterparts: list[Counterpart], job: Job
) -> dict[int, int]:
    """Store the lettrines that only they have, and return my new row for each of theirs."""
    mine, records = collection.catalogue, theirs.catalogue.sources.records
    new: list[tuple[int, str, dict[str, Any]]] = []
    for each in counterparts:
        for row in each.theirs.rows:
            if row in each.rows:
                continue
            if each.mine is None:
                path, file = each.theirs.file.path, records[row].copy()
                file["missing"] = has_left(each.theirs.file)
            elif each.mine.page_row is None:
                path, file = each.mine.file.path, mine.sources.records[each.mine.rows[0]]
            else:
                path, file = each.mine.file.path, mine.pages.records[each.mine.page_row]
            new.append((row, path, {name: file[name] for name in _FILE_FIELDS}))
    new.sort(key=lambda each: each[0])
    hidden = _hidden_rows(mine)
    added: dict[int, int] = {}
    for batch in itertools.batched(new, _AT_ONCE, strict=False):
        job.report(len(added), len(new))
        rows, paths, files = map(list, zip(*batch, strict=True))
        for row, file in zip(rows, files, strict=True):
            if twins := hidden[file["hash"], file["page"], theirs.catalogue.sources.box(row)]:
                added[row] = twins.pop()
        unseen = [row for row in rows if row not in added]
        analyses = theirs.analyses(unseen) if unseen else []
        with collection.changing() as change:
            places = range(len(change.catalogue), len(change.catalogue) + len(unseen))
            added |= zip(unseen, places, strict=True)
            change.set_records(
                [added[row] for row in rows],
                **addresses(change, paths, []),
                **{name: [file[name] for file in files] for name in _FILE_FIELDS},
                **{name: records[name][rows] for name in _CUT_FIELDS},
                removed=True,
                staged=True,
                compared_by=0,
                proposed_by=0,
            )
            change.set_analyses(places, analyses)
    return added


def _hidden_rows(mine: Catalogue) -> dict[tuple[bytes, int, RelativeBox], list[int]]:
    """The rows that an undone or cancelled merge has left, by file, page and box, to use again."""
    records, hidden = mine.sources.records, defaultdict(list)
    for row in reversed(np.flatnonzero(records["staged"]).tolist()):
        hidden[records["hash"][row], records["page"][row], mine.sources.box(row)].append(row)
    return hidden


def _copy_matches(
    collection: Collection, theirs: Catalogue, matched: dict[int, int], added: dict[int, int]
) -> None:
    """Their blocks then show at once. Like any match of a new lettrine, each is proved again."""
    row_of = matched | added
    copied = [
        (*ordered(row_of[first], row_of[second]), score, same_block)
        for first, second, score, same_block in theirs.matches.tolist()
        if first in row_of and second in row_of and (first in added or second in added)
    ]
    if copied:
        with collection.changing() as change:
            change.set_matches(np.array(copied, theirs.matches.dtype))


class _Merger:
    """Makes each part of the edit, and notes the conflicts. Rows are mapped from theirs to mine."""

    def __init__(
        self, mine: Catalogue, theirs: Collection, matched: dict[int, int], added: dict[int, int]
    ) -> None:
        self._mine, self._theirs, self._other = mine, theirs.catalogue, theirs
        self._matched, self._added, self._row_of = matched, added, matched | added
        self.conflicts: list[Conflict] = []
        self._new_names = {
            "book": self._renamed("book", books_of(mine)),
            ALPHABET: self._alphabet_names(),
        }

    def boxes(self) -> Edit:
        """Show the new lettrines. A box that they confirmed replaces one that I have not."""
        mine, theirs = self._mine.sources, self._theirs.sources
        checked = {}
        for their_row, row in self._matched.items():
            if mine.present[row] != theirs.present[their_row]:
                states = {True: tr("present"), False: tr("removed")}
                texts = states[mine.present[row]], states[theirs.present[their_row]]
                self._conflict(mine.name(row), tr("state"), *texts)
            elif mine.unconfirmed[row] and theirs.records["confirmed"][their_row]:
                checked[row] = their_row
        moved = {row: each for row, each in checked.items() if mine.box(row) != theirs.box(each)}
        return Edit(
            removed={row: not theirs.present[each] for each, row in self._added.items()},
            fields={
                "staged": dict.fromkeys(self._added.values(), False),
                "confirmed": dict.fromkeys(checked, True),
                "box": {row: theirs.box(each) for row, each in moved.items()},
            },
            analyses=dict(zip(moved, self._other.analyses(list(moved.values())), strict=True)),
        )

    def labels(self) -> Edit:
        labels: dict[str, dict[int, str]] = defaultdict(dict)
        filled: dict[str, dict[int, str]] = defaultdict(dict)
        for their_name, column in self._theirs.labels.items():
            name = own_column(self._mine, their_name)
            # A folio that was only filled in is a gap. Their name for my book would split it.
            shown = self._mine.own(name) if name == "folio" else self._mine.column(name)
            for row, text in self._in_my_terms(name, column).items():
                if not shown[row]:
                    labels[name][row] = text
                else:
                    self._conflict(self._mine.sources.name(row), name, shown[row], text)
        for name, column in self._theirs.filled.items():
            shown, texts = self._mine.column(name), self._in_my_terms(name, column)
            filled[name] = {row: text for row, text in texts.items() if not shown[row]}
        return Edit(labels, filled=filled)

    def books(self) -> Edit:
        known, merged = books_of(self._mine), dict[str, dict[str, str]]()
        for their_name, details in self._theirs.books.items():
            name = self._new_names["book"].get(their_name, their_name)
            held = {**(known[name].details if name in known else {}), **merged.get(name, {})}
            for field, text in details.items():
                if field in held:
                    self._conflict(name, field, held[field], text)
                else:
                    merged.setdefault(name, dict(self._mine.books.get(name, {})))[field] = text
        return Edit(books=merged)

    def pairs(self) -> Edit:
        pairs: dict[Pair, Relation | None] = {}
        for (first, second), relation in self._theirs.pairs.items():
            if first not in self._row_of or second not in self._row_of:
                continue
            pair = ordered(self._row_of[first], self._row_of[second])
            if held := self._mine.pairs.get(pair):
                titles = tr(RELATION_TITLES[held]), tr(RELATION_TITLES[relation])
                self._conflict(" / ".join(map(self._mine.sources.name, pair)), tr("pair"), *titles)
            else:
                pairs[pair] = relation
        return Edit(pairs=pairs)

    def wear(self) -> Edit:
        wear = {}
        for their_row, theirs in self._theirs.wear.items():
            if (row := self._row_of.get(their_row)) is None:
                continue
            mine, name = self._mine.wear.get(row, Wear()), self._mine.sources.name(row)
            if mine.rank and theirs.rank:
                self._conflict(name, tr("order of wear"), str(mine.rank), str(theirs.rank))
            if mine.note and theirs.note:
                self._conflict(name, tr("note on wear"), mine.note, theirs.note)
            marks = (*mine.marks, *(mark for mark in theirs.marks if mark not in mine.marks))
            if (both := Wear(mine.rank or theirs.rank, mine.note or theirs.note, marks)) != mine:
                wear[row] = both
        return Edit(wear=wear)

    def _conflict(self, subject: str, field: str, mine: str, theirs: str) -> None:
        if mine != theirs:
            self.conflicts.append(Conflict(subject, field, mine, theirs))

    def _in_my_terms(self, name: str, column: Column) -> dict[int, str]:
        """Their texts by my rows, with my names for their books, alphabets and styles."""
        renamed = self._new_names.get(name, {})
        if name == "style":
            renamed = spellings(self._mine, name, list(column.texts))
        texts = column.items().items()
        return {self._row_of[r]: renamed.get(text, text) for r, text in texts if r in self._row_of}

    def _my_names(self, column: str) -> dict[str, str]:
        """For each of their texts, mine, where all the lettrines that we share agree on it."""
        mine, theirs = self._mine.column(column), self._theirs.column(column)
        found = defaultdict(set)
        for their_row, row in self._matched.items():
            if theirs[their_row] and mine[row]:
                found[theirs[their_row]].add(mine[row])
        return {name: names.pop() for name, names in found.items() if len(names) == 1}

    def _alphabet_names(self) -> dict[str, str]:
        """Both may have an "Alphabet 1", which says nothing of their being the same."""
        used = self._mine.own(ALPHABET).counts(self._mine.sources.present)
        names = self._theirs.own(ALPHABET).texts
        clashes = [name for name in names if name in used and _NUMBERED.fullmatch(name)]
        apart = {name: f"{name} ({self._other.path.stem})" for name in clashes}
        return apart | self._renamed(ALPHABET, used.keys() - apart.keys())

    def _renamed(self, column: str, in_use: Container[str]) -> dict[str, str]:
        """Their names that give way to mine for the same thing. One that I use too stays."""
        renamed = {old: new for old, new in self._my_names(column).items() if old not in in_use}
        for old, new in renamed.items():
            if old in self._theirs.own(column).code_of:
                self._conflict(new, column, new, old)
        return renamed


def _settings(mine: Catalogue, theirs: Catalogue) -> Edit:
    columns = (own_column(mine, name) for name in theirs.settings.columns)
    styles = spellings(mine, "style", list(theirs.settings.styles)).values()
    settings = replace(
        mine.settings,
        styles=tuple(dict.fromkeys([*mine.settings.styles, *styles])),
        columns=tuple(dict.fromkeys([*mine.settings.columns, *columns])),
    )
    return Edit() if settings == mine.settings else Edit(settings=settings)
