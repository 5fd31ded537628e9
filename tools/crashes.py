"""Kill the program at random moments, and check that nothing shown as saved is lost.

    python -m tools.crashes --kills 200

A victim process does one kind of work, step after step, and says when each step is saved. After
SIGKILL, the files must hold every such step, and of the step under way either all or nothing.
"""

import argparse
import itertools
import multiprocessing
import random
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import h5py
import numpy as np

from docinspect.engine.captures.batch.batch import Batch
from docinspect.engine.captures.batch.edits import decision
from docinspect.engine.io import images
from docinspect.engine.io.tables import read_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply
from docinspect.engine.lettrines.exchange.label_tables import export_labels
from docinspect.engine.lettrines.indexing import indexer
from docinspect.engine.lettrines.zipf.patterns import count_patterns

IMAGES = 24
Saved = Callable[[int], None]


def _labels(step: int) -> Edit:
    """An edit that spreads over several datasets, and sometimes makes one."""
    texts = {row: f"{step} {'é' * (step * row % 300)}".strip() for row in range(IMAGES)}
    return Edit({"notes": texts, "step": {0: str(step)}, f"column {step // 5}": {1: str(step)}})


def _step_of(collection: Collection) -> int:
    catalogue = collection.catalogue
    step = int(catalogue.column("step")[0] or 0)
    for name, texts in _labels(step).labels.items() if step else ():
        assert {row: catalogue.column(name)[row] for row in texts} == texts, "half of an edit"
    return step


def _index(home: Path, saved: Saved) -> None:
    indexer.SAVE_EVERY = 0.01
    with Collection(home / "new.h5", create=True) as collection:
        indexer.index(
            collection, [home.parent / "images"], on_saved=lambda: saved(len(collection.catalogue))
        )


def _check_index(home: Path, saved: int) -> None:
    with Collection(home / "new.h5") as collection:
        kept = len(collection.catalogue)
        assert kept >= saved, "indexed images were lost"
        report = indexer.index(collection, [home.parent / "images"])
        assert (report.unchanged, report.added) == (kept, IMAGES - kept), "work was done again"
        for row in range(IMAGES):
            grey, lettrine = (
                images.read_grey(collection.catalogue.sources.path(row)),
                collection.lettrine(row),
            )
            assert np.array_equal(lettrine.patterns.counts, count_patterns(grey).counts)
            assert lettrine.grey.shape == grey.shape


def _label(home: Path, saved: Saved) -> None:
    with Collection(home / "full.h5") as collection:
        for step in itertools.count(1):
            apply(collection, _labels(step))
            saved(step)


def _check_labels(home: Path, saved: int) -> None:
    for write in (False, True):  # a reader must cope before anyone has mended the file
        with Collection(home / "full.h5", write=write) as collection:
            assert collection.writable == write, "a dead process still holds the lock"
            step = _step_of(collection)
            assert step in (saved, saved + 1), "a saved edit was lost"
    with h5py.File(home / "full.h5") as file:
        assert len(file["images/path"]) == IMAGES
    with Collection(home / "full.h5") as collection:
        apply(collection, _labels(step + 1))
        assert _step_of(collection) == step + 1


def _export(home: Path, saved: Saved) -> None:
    with Collection(home / "full.h5") as collection:
        for step in itertools.count(1):
            apply(collection, _labels(step))
            export_labels(collection, home / "catalogue.csv")
            saved(step)


def _check_export(home: Path, saved: int) -> None:
    rows = read_table(home / "catalogue.csv", ["file"]).rows
    assert len(rows) == IMAGES, "half of a table"
    assert int(rows[0].cells["step"]) in (saved, saved + 1), "a saved table was lost"


def _triage(home: Path, saved: Saved) -> None:
    with Batch(home / "photos.batch", create=True) as batch:
        keys = batch.add([home.parent / "images"])
        for step in itertools.count(1):
            batch.score(batch.unscored(keys=keys[:step]))
            batch.change({key: {"decision": decision(True, str(step))} for key in keys})
            saved(step)


def _check_triage(home: Path, saved: int) -> None:
    with Batch(home / "photos.batch") as batch:
        assert batch.writable, "a dead process still holds the lock"
        reasons = {each.decision and each.decision.reason for each in batch.captures.values()}
        assert reasons in ({str(saved)}, {str(saved + 1)}), "a decision was lost, or half saved"
        assert len(batch.unscored()) <= max(IMAGES - saved, 0), "scores were lost"


@dataclass(frozen=True)
class Scenario:
    work: Callable[[Path, Saved], None]
    check: Callable[[Path, int], None]


SCENARIOS = {
    "indexing": Scenario(_index, _check_index),
    "labelling": Scenario(_label, _check_labels),
    "exporting": Scenario(_export, _check_export),
    "triage": Scenario(_triage, _check_triage),
}


def _victim(name: str, home: Path, pipe: Connection) -> None:
    SCENARIOS[name].work(home, pipe.send)


def kill_at_random(kills: int, seed: int, folder: Path) -> Counter[str]:
    """Return how many kills each scenario had, and how many left a write half done."""
    (folder / "images").mkdir()
    for number in range(IMAGES):
        noise = np.random.default_rng(number).integers(0, 256, (96, 96), np.uint8)
        (folder / "images" / f"{number}.png").write_bytes(images.encode(noise, "PNG"))
    with Collection(folder / "full.h5", create=True) as collection:
        indexer.index(collection, [folder / "images"])

    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    context.set_forkserver_preload([Batch.__module__, export_labels.__module__])
    chance, counts = random.Random(seed), Counter[str]()
    for number, name in zip(range(kills), itertools.cycle(SCENARIOS)):
        home = folder / str(number)
        home.mkdir()
        shutil.copy(folder / "full.h5", home)
        ours, theirs = context.Pipe(duplex=False)
        victim = context.Process(target=_victim, args=(name, home, theirs))
        victim.start()
        theirs.close()
        saved = ours.recv()
        time.sleep(chance.uniform(0, 0.15))
        victim.kill()
        victim.join()
        with suppress(EOFError):
            while True:
                saved = ours.recv()
        counts[name] += 1
        counts["in the middle of a write"] += any(
            path.name.endswith(("-journal", ".part")) for path in home.iterdir()
        )
        SCENARIOS[name].check(home, saved)
        shutil.rmtree(home)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = kill_at_random(options.kills, options.seed, Path(folder))
    print(
        f"{options.kills} kills, nothing lost:",
        ", ".join(f"{n} {name}" for name, n in counts.items()),
    )


if __name__ == "__main__":
    main()
