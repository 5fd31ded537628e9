"""The Zipf index of a very large collection, made of real initials' patterns over and over.

    python -m tools.benchmarks.zipf_index FOLDER_OF_INITIALS [--images 100000]

Patterns are served from memory, so "building" leaves out the reading of the store. The other
figures are whole, since a query reads only the cache.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np

from docinspect.engine.io.images import read_grey
from docinspect.engine.lettrines.collection.catalogue import Settings
from docinspect.engine.lettrines.collection.idf_cache import IdfCache
from docinspect.engine.lettrines.zipf.patterns import Patterns, count_patterns
from docinspect.engine.lettrines.zipf.tfidf import FORMULAS
from docinspect.engine.workers import Job

QUERIES = 20


class LargeCatalogue:
    """Just what the index reads of a catalogue."""

    def __init__(self, count: int) -> None:
        records = np.zeros(count, [("patterns", "i8", 2), ("levels", "S8"), ("hash", "S64")])
        records["patterns"] = np.arange(count)[:, None] + [0, 1]
        records["levels"] = "means"
        self.sources = SimpleNamespace(records=records, present=np.ones(count, bool))
        self.settings = Settings()

    def __len__(self) -> int:
        return len(self.sources.records)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def measure(initials: list[Patterns], count: int, store: Path) -> None:
    queries, catalogue = initials[:: len(initials) // QUERIES], LargeCatalogue(count)

    def read(spans: np.ndarray) -> Iterator[Patterns]:
        return (initials[start % len(initials)] for start in spans[:, 0].tolist())

    def rank(cache: IdfCache, query: Patterns, cut: float) -> None:
        terms = cache.index(catalogue, cut, Job()).compare(query, cut)
        np.argpartition(FORMULAS["product"].score(terms), -50)

    print(f"building: {milliseconds(IdfCache(read, store).prepare, catalogue, Job()):.0f} ms")
    size = sum(path.stat().st_size for path in store.parent.rglob("*.npy"))
    print(f"the cache: {size / count / 1000:.1f} KB an image")
    firsts = [milliseconds(rank, IdfCache(read, store), query, 0.2) for query in queries]
    print(f"a run's first query: median {np.median(firsts):.0f} ms, most {max(firsts):.0f} ms")
    cache = IdfCache(read, store)
    cache.prepare(catalogue, Job())
    for cut in (0.2, 0.05, 0.13, 0.5):
        times = [milliseconds(rank, cache, query, cut) for query in queries]
        print(f"a query at t = {cut}: median {np.median(times):.0f} ms, most {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("initials", type=Path)
    parser.add_argument("--images", type=int, default=100_000)
    arguments = parser.parse_args()
    files = sorted(arguments.initials.rglob("*.jpg"))
    initials = [count_patterns(read_grey(path)) for path in files]
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("platformdirs.user_cache_path", return_value=Path(folder)),
    ):
        store = Path(folder, "large.h5")
        store.touch()
        measure(initials, arguments.images, store)


if __name__ == "__main__":
    main()
