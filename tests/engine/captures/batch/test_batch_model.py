"""Whatever happens on the disk, no decision is lost or moves, and the output matches the batch."""

import shutil
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.captures.preparation.render import Look
from docinspect.engine.errors import DocinspectError, FileError
from tests.inbox import decide, delivered, number_in, put, score_quickly, take

NAMES = st.sampled_from(["a.jpg", "b.jpg", "al/a.jpg", "al/b.jpg", "bo/a.jpg"])
FOLDERS = st.sampled_from(["al", "bo"])


class Clerk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.patches = pytest.MonkeyPatch()
        score_quickly(self.patches)
        self.top = Path(tempfile.mkdtemp()).resolve()
        self.home = self.top / "0"
        self.batch = Batch(self.home / "day.batch", create=True)
        self.decided = {}  # whether it was accepted, by the picture's number
        self.twinned = set()  # pictures that have been in two files at once
        self.steps = 0

    def teardown(self):
        self.batch.close()
        self.patches.undo()
        shutil.rmtree(self.top)

    def path(self, name):
        (self.home / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        return self.home / "in" / name

    def number(self, path):
        with suppress(FileError):
            return number_in(path)
        return None

    @initialize()
    def start(self):
        for number, name in enumerate(["a.jpg", "al/a.jpg", "bo/a.jpg"]):
            put(self.path(name), number)
        self.decide("a.jpg", False)

    @rule(name=NAMES, number=st.integers(0, 5))
    def write_or_replace(self, name, number):
        put(self.path(name), number)

    @rule(name=NAMES)
    def retag(self, name):
        self.steps += 1
        if (number := self.number(self.path(name))) is not None:
            put(self.path(name), number, comment=f"tag {self.steps}")

    @rule(name=NAMES)
    def empty(self, name):
        self.path(name).write_bytes(b"")

    @rule(name=NAMES)
    def delete(self, name):
        self.path(name).unlink(missing_ok=True)

    @rule(old=NAMES, new=NAMES, how=st.sampled_from([Path.replace, shutil.copy]))
    def rename_or_copy(self, old, new, how):
        if old != new and self.path(old).exists():
            how(self.path(old), self.path(new))

    @rule(old=FOLDERS, new=FOLDERS)
    def rename_folder(self, old, new):
        if old != new and self.path(old).exists():
            shutil.rmtree(self.path(new), ignore_errors=True)
            self.path(old).rename(self.path(new))

    @rule()
    def move_everything_and_reuse_the_names(self):
        self.steps += 1
        self.batch.close()
        old, self.home = self.home, self.home.rename(self.top / str(self.steps))
        put(old / "in" / "a.jpg", 40)
        self.batch = Batch(self.home / "day.batch")

    @rule(name=NAMES, accepted=st.booleans())
    def decide(self, name, accepted):
        """Decide on a picture once, in all the files that hold it."""
        self.take_in()
        number = self.number(self.path(name))
        if number is not None and number not in self.decided:
            self.decided[number] = accepted
            for key, capture in self.here().items():
                if number_in(capture.path) == number:
                    decide(self.batch, key, accepted, str(number))

    def here(self):
        captures = self.batch.present().items()
        return {key: each for key, each in captures if not each.missing and not each.error}

    @rule()
    def take_in(self):
        take(self.batch, self.path("a.jpg").parent)
        here = self.here().values()
        on_disk = [path for path in self.home.glob("in/**/*.jpg") if path.stat().st_size]
        assert sorted(each.path for each in here) == sorted(on_disk)
        kept = {each.decision.reason for each in self.batch.captures.values() if each.decision}
        assert kept == set(map(str, self.decided))
        self.twinned |= {n for n, count in Counter(map(number_in, on_disk)).items() if count > 1}
        for capture in here:
            number = number_in(capture.path)
            assert (capture.reading.legibility.accuracy > 0.5) == (number % 2 == 0)
            assert capture.decision is None or capture.decision.reason == str(number)
            assert capture.decision or number not in self.decided.keys() - self.twinned

    @rule()
    def export(self):
        self.take_in()
        pages, copies = self.top / "pages", self.top / "copies"
        with suppress(DocinspectError):  # no page passes
            self.batch.export(Export(pages=pages, copies=copies, look=Look.PHOTO))
        here, results = self.here(), self.batch.results()
        passing = [each.capture for each in results if each.passes]
        expected = {each.title: number_in(each.path) for each in passing if not each.missing}
        found = delivered(pages)
        assert len(found) <= len(passing)
        assert set(expected.values()) <= set(found.values())
        undecided = {number_in(each.path) for each in here.values() if not each.decision}
        away = any(each.missing and not each.decision for each in passing)
        for number in found.values():
            is_good = number % 2 == 0
            assert self.decided.get(number, is_good) or (is_good and (number in undecided or away))
        for word, accepted in (("accepted", True), ("rejected", False)):
            numbers = set(map(self.number, (copies / word).rglob("*.jpg"))) - {None}
            assert all(self.decided[number] == accepted for number in numbers)


TestClerk = Clerk.TestCase
TestClerk.settings = settings(max_examples=12, stateful_step_count=20, phases=[Phase.generate])
