"""Reading a catalogue from the store's columns. `docs/format-collection.md` specifies them."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.io.files import content_hash, relative_path
from docinspect.engine.lettrines.collection.analysis import MODELS, Model, Vectors, with_room
from docinspect.engine.lettrines.collection.catalogue import (
    MATCH,
    Catalogue,
    Mark,
    Relation,
    Settings,
    Wear,
)
from docinspect.engine.lettrines.collection.column import Column
from docinspect.engine.lettrines.collection.hdf5 import Columns
from docinspect.engine.lettrines.collection.sources import (
    PAGE_RECORD,
    RECORD,
    Folder,
    Locations,
    Pages,
    Sources,
)
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.lettrines.zipf.patterns import Patterns
from docinspect.engine.workers import parallel_map

_PROBES = 10  # files to look for when deciding where a folder now is
_SLAB = 8192  # rows read at once: few enough to stay in the processor's cache


def read_catalogue(columns: Columns, home: Path) -> Catalogue:
    """Read all but thumbnails and patterns. `home` is the folder that holds the store."""
    paths = columns.texts("paths")
    ends = np.flatnonzero(columns.read("paths") == 0) if paths else np.empty(0)

    def located(records: np.ndarray) -> tuple[Locations, np.ndarray]:
        numbers = np.searchsorted(ends, records["path"]).tolist()
        return Locations((), records["folder"].copy(), [paths[n] for n in numbers]), records

    sources = Sources(*located(_table(columns, "images", RECORD)))
    pages = Pages(*located(_table(columns, "pages", PAGE_RECORD)))
    folders = _folders(columns, home, [sources, pages])
    settings = _latest(columns, "settings") or {}
    lists = {name: tuple(settings.get(name, ())) for name in ("styles", "columns")}
    return Catalogue(
        replace(sources, locations=replace(sources.locations, folders=folders)),
        replace(pages, locations=replace(pages.locations, folders=folders)),
        _vectors(columns, len(sources)),
        _labels(columns, "labels"),
        _labels(columns, "filled"),
        {name: details for (name,), details in _entries(columns, "books").items()},
        _table(columns, "matches", MATCH),
        {(a, b): Relation(relation) for (a, b), relation in _entries(columns, "pairs").items()},
        {row: _wear(*wear) for (row,), wear in _entries(columns, "wear").items()},
        Settings(**settings | lists),
    )


def read_results(columns: Columns, model: Model, version: str) -> dict[str, np.ndarray]:
    """What one version of a model has given so far, for the first rows or for all."""
    matrices = {}
    for name in model.outputs:
        dataset = f"{model.name}/{version}/{name}"
        if length := columns.length(dataset):
            matrices[name] = _matrix(columns, dataset, length)
    return matrices


def read_thumbnails(columns: Columns, spans: np.ndarray) -> list[bytes]:
    return [columns.read("thumbnails", start, stop).tobytes() for start, stop in spans.tolist()]


def read_patterns(columns: Columns, spans: np.ndarray) -> list[Patterns]:
    """Read each run of neighbouring spans in one go, as they share compressed chunks."""
    found = []
    for run in np.split(spans, np.flatnonzero(spans[1:, 0] != spans[:-1, 1]) + 1):
        if len(run):
            first, last = run[0, 0], run[-1, 1]
            ids, counts = (
                columns.read(f"patterns/{name}", first, last) for name in ("ids", "counts")
            )
            found += [
                Patterns(ids[start:stop], counts[start:stop])
                for start, stop in (run - first).tolist()
            ]
    return found


def folders_are_current(columns: Columns, home: Path, folders: Sequence[Folder]) -> bool:
    return (_latest(columns, "folders") or []) == [folder_entry(each, home) for each in folders]


def folder_entry(folder: Folder, home: Path) -> dict[str, object]:
    return {
        "path": folder.path.as_posix(),
        "relative": relative_path(folder.path, home),
        "whole": folder.whole,
    }


def _matrix(columns: Columns, dataset: str, length: int) -> np.ndarray:
    """One thread reads a slab while others widen theirs to float32."""
    matrix = with_room(length, columns.read(dataset, 0, 1))

    def fill(start: int) -> None:
        stored, slab = columns.read(dataset, start, start + _SLAB), matrix[start : start + _SLAB]
        if stored.dtype == np.float16:  # OpenCV converts seven times faster than NumPy
            cv2.add(stored, np.zeros(1), dst=slab, dtype=cv2.CV_32F)
        else:
            slab[:] = stored

    list(parallel_map(fill, range(0, length, _SLAB)))
    return matrix


def _table(columns: Columns, group: str, dtype: np.dtype) -> np.ndarray:
    names = dtype.names or ()
    records = np.zeros(columns.length(f"{group}/{names[0]}"), dtype)
    for start in range(0, len(records), _SLAB):
        slab = records[start : start + _SLAB]
        for name in names:
            slab[name] = columns.read(f"{group}/{name}", start, start + _SLAB)
    return records


def _vectors(columns: Columns, length: int) -> Vectors:
    """Each model's results: this version's if they are complete, or else an earlier one's."""
    matrices: dict[str, np.ndarray] = {}
    versions = {}
    for model in MODELS:
        for version in (model.version, *columns.names(model.name)):
            lengths = {columns.length(f"{model.name}/{version}/{name}") for name in model.outputs}
            if lengths == {length}:
                matrices |= read_results(columns, model, version)
                versions[model.name] = version
                break
    return Vectors(matrices, versions)


def _labels(columns: Columns, group: str) -> dict[str, Column]:
    return {
        name: Column(columns.read(f"{group}/codes/{n}"), tuple(columns.texts(f"{group}/texts/{n}")))
        for n, name in enumerate(columns.texts(f"{group}/names"))
    }


def _entries(columns: Columns, name: str) -> dict[tuple[Any, ...], Any]:
    """Read a log of `[key..., value]`. A key's last entry holds, and null takes it away."""
    log = json.loads(f"[{','.join(columns.texts(name))}]")
    latest = {tuple(key): value for *key, value in log}
    return {key: value for key, value in latest.items() if value}


def _wear(rank: int, note: str, marks: list[Any]) -> Wear:
    return Wear(rank, note, tuple(Mark(RelativeBox(*box), text) for box, text in marks))


def _latest(columns: Columns, name: str) -> Any:
    """The last entry of a log, or None."""
    log = columns.texts(name)
    return json.loads(log[-1]) if log else None


def _folders(columns: Columns, home: Path, tables: Sequence[Pages]) -> tuple[Folder, ...]:
    """Find each folder: it either moved together with the store, or stayed where it was."""
    folders = []
    for number, entry in enumerate(_latest(columns, "folders") or []):
        place, moved = Path(entry["path"]), Path(os.path.normpath(home / entry["relative"]))
        if moved != place:
            probes = next(filter(None, (_probes(table, number) for table in tables)), {})
            if _holds(moved, probes) >= max(_holds(place, probes), 1):
                place = moved
        folders.append(Folder(place, entry["whole"]))
    return tuple(folders)


def _probes(table: Pages, folder: int) -> dict[str, bytes]:
    """A few of a folder's files, with their hashes."""
    rows = np.flatnonzero(table.locations.folder_numbers == folder)
    missing = table.records["missing"][rows]
    rows = rows if missing.all() else rows[~missing]
    spread = rows[:: len(rows) // _PROBES + 1].tolist()
    return {table.paths[row]: table.records["hash"][row] for row in spread}


def _holds(folder: Path, hashes: Mapping[str, bytes]) -> int:
    """How many of these very files are in a folder."""
    held = 0
    for path, known in hashes.items():
        with suppress(FileError):
            held += content_hash(folder / path) == known
    return held
