"""Drawn examples, made in seeded lots that are kept on disk so that a run can resume."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import joblib
import numpy as np

_LOT = 50


@dataclass(frozen=True)
class Stock:
    folder: Path
    seed: int = 0

    def examples[T](self, make: Callable[[np.random.Generator], T], count: int) -> Iterator[T]:
        """The first `count` results of a maker. Its name seeds it, so a new name gives others."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for lot in range(count // _LOT):
            path = self.folder / f"{make.__name__}-{self.seed}-{lot}.joblib"
            if not path.exists():
                rng = np.random.default_rng([self.seed, zlib.crc32(make.__name__.encode()), lot])
                joblib.dump([make(rng) for _ in range(_LOT)], unfinished := path.with_suffix(""))
                unfinished.replace(path)
            yield from joblib.load(path)
