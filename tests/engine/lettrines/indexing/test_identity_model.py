"""Under any order of changes on the disk, no label is lost or put on another picture."""

import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from docinspect.engine.io.tables import read_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.exchange.label_tables import export_labels
from docinspect.engine.lettrines.features.extract import analyse
from docinspect.engine.lettrines.indexing.indexer import index
from tests.drawn import noise, retag, write_image

FOLDERS = st.sampled_from(["today", "monday"])
NAMES = st.builds("{}/{}".format, FOLDERS, st.sampled_from(["a.png", "b.png", "c.png"]))
PICKS = st.integers(0, 5)
HAS_FILES = precondition(lambda self: self.files)


class Pictures(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.root = self.home / "images"
        self.collection = Collection(self.home / "c.h5", create=True)
        self.files = {}  # by name, the seed of its picture; None if it is empty
        self.seed_of = {}  # by thumbnail
        self.labels = {}  # by row
        self.clock = count(2_000_000_000)

    def teardown(self):
        try:
            self.index_and_export(add=True)
        finally:
            self.collection.close()
            shutil.rmtree(self.home)

    def pick(self, number):
        return sorted(self.files)[number % len(self.files)]

    def touch(self, name):
        os.utime(self.root / name, (next(self.clock),) * 2)

    @initialize()
    def start_with_labelled_pictures(self):
        for seed, name in enumerate(["today/a.png", "today/b.png"]):
            self.write(name, seed)
        self.index_and_export(add=True)

    @rule(name=NAMES, seed=PICKS)
    def write(self, name, seed):
        write_image(self.root / name, noise(seed))
        self.touch(name)
        self.files[name] = self.seed_of[analyse(noise(seed)).thumbnail] = seed

    @HAS_FILES
    @rule(pick=PICKS, new=NAMES, copy=st.booleans())
    def rename_or_copy(self, pick, new, copy):
        if (old := self.pick(pick)) != new:
            (self.root / new).parent.mkdir(exist_ok=True)
            (shutil.copy if copy else os.replace)(self.root / old, self.root / new)
            self.touch(new)
            self.files[new] = self.files[old] if copy else self.files.pop(old)

    @HAS_FILES
    @rule(pick=PICKS)
    def retag(self, pick):
        if self.files[name := self.pick(pick)] is not None:
            retag(self.root / name)
            self.touch(name)

    @HAS_FILES
    @rule(pick=PICKS, delete=st.booleans())
    def empty_or_delete(self, pick, delete):
        name = self.pick(pick)
        (self.root / name).write_bytes(b"")
        self.files[name] = None
        if delete:
            (self.root / name).unlink()
            del self.files[name]

    @rule()
    def rename_today_to_monday(self):
        if (self.root / "today").exists():
            shutil.rmtree(self.root / "monday", ignore_errors=True)
            (self.root / "today").rename(self.root / "monday")
            kept = {name: seed for name, seed in self.files.items() if name.startswith("today")}
            self.files = {name.replace("today", "monday"): seed for name, seed in kept.items()}

    @rule(add=st.booleans())
    def index_and_export(self, add):
        """Each lettrine is labelled with the seed of its picture, when it is first seen."""
        index(self.collection, [self.root], add=add, whole_images=True)
        catalogue = self.collection.catalogue
        sources, notes = catalogue.sources, catalogue.column("notes")
        seeds = [str(self.seed_of[each]) for each in self.collection.thumbnails(catalogue.rows)]
        assert all(notes[row] == seeds[row] == text for row, text in self.labels.items())
        assert all(notes[row] in ("", seed) for row, seed in enumerate(seeds))

        readable = {name: str(seed) for name, seed in self.files.items() if seed is not None}
        there = [
            (name, seeds[row])
            for row in catalogue.rows
            if not sources.records["missing"][row]
            and self.files[name := sources.path(row).relative_to(self.root).as_posix()] is not None
        ]
        assert len(set(there)) == len(there)
        assert set(there) == readable.items() if add else set(there) <= readable.items()
        # A picture that is back has its labels back, unless an empty file still holds its row.
        if None not in self.files.values():
            labelled = {notes[row] for row in catalogue.rows if not sources.records["missing"][row]}
            assert set(self.labels.values()) & set(readable.values()) <= labelled

        self.labels = dict(enumerate(seeds))
        apply(self.collection, Edit({"notes": self.labels}))
        export_labels(self.collection, self.root / "labels.csv")
        lines = read_table(self.root / "labels.csv", ["file"]).rows
        assert [line.cells["notes"] for line in lines] == seeds
        assert len({line.cells["file"] for line in lines}) == len(lines)


TestPictures = Pictures.TestCase
TestPictures.settings = settings(max_examples=12, stateful_step_count=16)
