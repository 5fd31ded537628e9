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
from docinspect.engine.captures.export.plan import Export
from docinspect.engine.io import images
from docinspect.engine.io.outputs import LIST_NAME
from docinspect.engine.io.tables import read_table
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.edits import Edit, apply, describing_book
from docinspect.engine.lettrines.exchange.label_tables import export_labels
from docinspect.engine.lettrines.exchange.merge import merging
from docinspect.engine.lettrines.indexing import indexer
from docinspect.engine.lettrines.zipf.patterns import count_patterns
from docinspect.engine.workers import Job

IMAGES = 24
FORMATS = Path(__file__).parent.parent / "tests" / "formats"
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


def _accept_some(batch: Batch, keys: list[int], step: int) -> None:
    batch.change({key: {"decision": decision(n % 3 != step % 3)} for n, key in enumerate(keys)})


def _deliver(home: Path, saved: Saved) -> None:
    with Batch(home / "photos.batch", create=True) as batch:
        keys = batch.add(sorted((home.parent / "images").iterdir())[:6])
        for step in itertools.count(1):
            _accept_some(batch, keys, step)
            batch.export(Export(pages=home / "pages", copies=home / "sorted"))
            saved(step)


def _check_delivery(home: Path, saved: int) -> None:
    with Batch(home / "photos.batch") as batch:
        _accept_some(batch, list(batch.captures), saved + 2)
        batch.export(Export(pages=home / "pages", copies=home / "sorted"))
        accepted = {each.capture.path.stem for each in batch.results() if each.passes}
    for folder in (home / "pages", home / "sorted" / "accepted"):
        held = sorted(path.stem for path in folder.iterdir() if path.name != LIST_NAME)
        assert held == sorted(accepted), "a page was lost, doubled or left behind"


def _merge(home: Path, saved: Saved) -> None:
    theirs = shutil.copy(home / "full.h5", home / "theirs.h5")
    with Collection(theirs) as colleague:
        apply(colleague, _labels(1) | describing_book(colleague.catalogue, "A", {"year": "1520"}))
    with Collection(home / "mine.h5", create=True) as collection:
        for step in itertools.count(1):
            undo = apply(collection, merging(collection, theirs, Job()).edit)
            saved(step)
            apply(collection, undo)


def _check_merge(home: Path, saved: int) -> None:
    with Collection(home / "mine.h5") as collection:
        assert len(collection.catalogue.rows) in (0, IMAGES), "half of a merge"
        apply(collection, merging(collection, home / "theirs.h5", Job()).edit)
        catalogue = collection.catalogue
    notes = catalogue.column("notes").at(catalogue.rows).tolist()
    assert notes == list(_labels(1).labels["notes"].values()), "a merge lost or doubled a label"
    assert catalogue.books == {"A": {"year": "1520"}}, "a merge lost a book"


def _users_work(folder: Path, *, write: bool) -> object:
    """What was typed into a pair of version 1 files, which opening them to write upgrades."""
    with Collection(folder / "collection-1.h5", write=write) as collection:
        catalogue = collection.catalogue
        labels = {
            name: catalogue.own(name).at(catalogue.rows).tolist() for name in catalogue.columns
        }
    with Batch(folder / "batch-1.batch", write=write) as batch:
        captures = [(each.name, each.decision, each.corners) for each in batch.captures.values()]
    return labels, catalogue.pairs, captures


def _upgrade(home: Path, saved: Saved) -> None:
    for step in itertools.count(1):
        folder = shutil.copytree(FORMATS, home / str(step))
        saved(step)
        _users_work(folder, write=True)


def _check_upgrade(home: Path, saved: int) -> None:
    before = _users_work(shutil.copytree(FORMATS, home / "untouched"), write=False)
    for write in (False, True):
        assert _users_work(home / str(saved), write=write) == before, "an upgrade lost work"


@dataclass(frozen=True)
class Scenario:
    work: Callable[[Path, Saved], None]
    check: Callable[[Path, int], None]


SCENARIOS = {
    "indexing": Scenario(_index, _check_index),
    "labelling": Scenario(_label, _check_labels),
    "exporting": Scenario(_export, _check_export),
    "triage": Scenario(_triage, _check_triage),
    "delivering": Scenario(_deliver, _check_delivery),
    "merging": Scenario(_merge, _check_merge),
    "upgrading": Scenario(_upgrade, _check_upgrade),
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
            path.name.endswith(("-journal", ".part")) for path in home.rglob("*")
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
