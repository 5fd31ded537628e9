"""A collection against a plain model of it, under any order of edits and changes on the disk."""

import os
import shutil
import tempfile
from copy import deepcopy
from pathlib import Path

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from docinspect.engine.lettrines.collection.catalogue import Relation
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.indexing.indexer import index
from docinspect.engine.lettrines.zipf.patterns import PATTERN_COUNT, count_patterns
from docinspect.engine.lettrines.zipf.tfidf import inverse_frequencies
from docinspect.engine.workers import Job
from tests.drawn import noise, write_image

NAMES = st.sampled_from(["a.png", "b.png", "sub/a.png", "sub/é 😀.png"])
PICKS = st.integers(0, 100)
SHAPE = (24, 24)


class Collections(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        (self.home / "images").mkdir()
        self.collection = Collection(self.home / "c.h5", create=True)
        self.rows = []  # of [name, the seed of its picture, whether its file is missing]
        self.said = {"labels": {}, "removed": set(), "pairs": {}}
        self.undoing = []
        self.seeds = iter(range(10_000))

    def teardown(self):
        self.collection.close()
        shutil.rmtree(self.home)

    def row_at(self, name):
        rows = [row for row in self.rows if row[0] == name]
        return min(rows, key=lambda row: row[2], default=None)

    def edit(self, edit):
        self.undoing.append((apply(self.collection, edit), deepcopy(self.said)))

    @rule(name=NAMES)
    def write_a_file(self, name):
        seed = next(self.seeds)
        write_image(self.home / "images" / name, noise(seed, SHAPE))
        os.utime(self.home / "images" / name, (seed, seed))
        if (row := self.row_at(name)) and not row[2]:
            row[2] = True
        self.rows.append([name, seed, False])
        index(self.collection, [self.home / "images"], whole_images=True)

    @rule(old=NAMES, new=NAMES)
    def rename_a_file_perhaps_over_another(self, old, new):
        if old != new and (row := self.row_at(old)) and not row[2]:
            (self.home / "images" / "sub").mkdir(exist_ok=True)
            (self.home / "images" / old).replace(self.home / "images" / new)
            if lost := self.row_at(new):
                lost[2] = True
            row[0] = new
            index(self.collection, [self.home / "images"], whole_images=True)

    @rule(name=NAMES)
    def delete_a_file(self, name):
        if row := self.row_at(name):
            (self.home / "images" / name).unlink(missing_ok=True)
            row[2] = True
            index(self.collection, [self.home / "images"], whole_images=True)

    @precondition(lambda self: self.rows)
    @rule(
        picks=st.sets(PICKS, max_size=3),
        column=st.sampled_from(["style", "a/b", "."]),
        text=st.text("é=\n ", max_size=3),
    )
    def label(self, picks, column, text):
        rows = {pick % len(self.rows) for pick in picks}
        self.edit(Edit({column: dict.fromkeys(rows, text)}))
        self.said["labels"] |= {(column, row): text for row in rows}

    @precondition(lambda self: self.rows)
    @rule(pick=PICKS)
    def remove_or_restore(self, pick):
        row = pick % len(self.rows)
        self.edit(Edit(removed={row: row not in self.said["removed"]}))
        self.said["removed"] ^= {row}

    @precondition(lambda self: len(self.rows) > 1)
    @rule(pick=PICKS, relation=st.sampled_from([None, *Relation]))
    def record_a_pair(self, pick, relation):
        pair = 0, 1 + pick % (len(self.rows) - 1)
        self.edit(Edit(pairs={pair: relation}))
        self.said["pairs"][pair] = relation

    @precondition(lambda self: self.undoing)
    @rule()
    def undo(self):
        inverse, self.said = self.undoing.pop()
        apply(self.collection, inverse)

    @rule(move=st.booleans())
    def reopen(self, move):
        self.collection.close()
        if move and not all(missing for *_, missing in self.rows):  # only its files show the way
            self.home = self.home.rename(f"{self.home}m")
        self.collection = Collection(self.home / "c.h5")

    @invariant()
    def memory_and_disk_both_agree_with_the_model(self):
        patterns = [count_patterns(noise(seed, SHAPE)) for _, seed, _ in self.rows]
        for collection in (self.collection, Collection(self.home / "c.h5", write=False)):
            catalogue, rows = collection.catalogue, range(len(collection.catalogue))
            assert [
                (catalogue.sources.path(row), catalogue.sources.records["missing"][row])
                for row in rows
            ] == [(self.home / "images" / name, missing) for name, _, missing in self.rows]
            assert [each.ids.tolist() for each in collection.patterns(rows)] == [
                each.ids.tolist() for each in patterns
            ]
            assert set(rows) - set(catalogue.rows) == self.said["removed"]
            assert catalogue.pairs == {
                pair: relation for pair, relation in self.said["pairs"].items() if relation
            }
            labels = {
                (name, row): column[row]
                for name, column in catalogue.labels.items()
                for row in rows
                if column[row]
            }
            assert labels == {place: text for place, text in self.said["labels"].items() if text}
        holders = np.bincount(
            [n for row in catalogue.rows for n in patterns[row].ids], minlength=PATTERN_COUNT
        )
        assert np.array_equal(
            self.collection.idf_cache.idf(self.collection.catalogue, Job()),
            inverse_frequencies(holders, len(catalogue.rows)),
        )


TestCollections = Collections.TestCase
TestCollections.settings = settings(max_examples=15, stateful_step_count=25)
