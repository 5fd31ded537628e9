"""How a catalogue is laid out in the store's columns. `docs/format-collection.md` specifies it."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from docinspect.engine.errors import FileError
from docinspect.engine.io.files import content_hash, relative_path
from docinspect.engine.lettrines.collection.catalogue import (
    RECORD,
    Catalogue,
    Column,
    Folder,
    Pair,
    Relation,
    Rows,
    Settings,
    Sources,
    Vectors,
)
from docinspect.engine.lettrines.collection.hdf5 import Columns
from docinspect.engine.lettrines.features.descriptors import MODEL_VERSION, Descriptors
from docinspect.engine.lettrines.features.extract import Lettrine
from docinspect.engine.lettrines.zipf.patterns import Patterns

_FIELDS = RECORD.names or ()
_VECTORS = tuple(field.name for field in fields(Descriptors))
_DESCRIPTORS = f"descriptors/{MODEL_VERSION}"
_PROBES = 10  # files to look for when deciding where a folder now is


def read_catalogue(columns: Columns, home: Path) -> Catalogue:
    """Read all but thumbnails and patterns. `home` is the folder that holds the store."""
    records = np.zeros(columns.length("images/hash"), RECORD)
    for name in _FIELDS if len(records) else ():
        records[name] = columns.read(f"images/{name}")
    ends = np.flatnonzero(columns.read("paths") == 0) if len(records) else np.empty(0)
    every_path = columns.texts("paths")
    sources = Sources(
        (), records, [every_path[n] for n in np.searchsorted(ends, records["path"]).tolist()]
    )
    labels = {
        name: Column(columns.read(f"labels/codes/{n}"), tuple(columns.texts(f"labels/texts/{n}")))
        for n, name in enumerate(columns.texts("labels/names"))
    }
    pairs = {(a, b): relation for a, b, relation in map(json.loads, columns.texts("pairs"))}
    settings = _latest(columns, "settings") or {}
    described = _VECTORS if columns.length(f"{_DESCRIPTORS}/{_VECTORS[0]}") else ()
    return Catalogue(
        replace(sources, folders=_folders(columns, home, sources)),
        Vectors(
            {name: columns.read(f"{_DESCRIPTORS}/{name}").astype(np.float32) for name in described}
        ),
        labels,
        {pair: Relation(relation) for pair, relation in pairs.items() if relation},
        Settings(**settings | {"styles": tuple(settings.get("styles", ()))}),
    )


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
    return (_latest(columns, "folders") or []) == [_address(folder, home) for folder in folders]


def with_descriptors(vectors: Vectors, rows: Rows, descriptors: Sequence[Descriptors]) -> Vectors:
    """Set rows in memory, rounded as the store would hold them."""
    return Vectors(
        {
            name: _with_rows(vectors.matrices.get(name), np.asarray(rows), values)
            for name, values in _stacked(descriptors).items()
        }
    )


class Transaction:
    """One transaction: each method writes to the store and makes the next catalogue alike."""

    def __init__(self, columns: Columns, home: Path, catalogue: Catalogue) -> None:
        self._columns = columns
        self._home = home
        self.catalogue = catalogue

    def set_folders(self, folders: Sequence[Folder]) -> None:
        self._columns.append_texts(
            "folders", [json.dumps([_address(each, self._home) for each in folders])]
        )
        self._set(sources=replace(self.catalogue.sources, folders=tuple(folders)))

    def set_records(self, rows: Rows, path: Sequence[str] = (), **values: object) -> None:
        """Set some fields of some rows. New rows follow the last, and start with zeros."""
        rows, sources = np.asarray(rows, int), self.catalogue.sources
        if not len(rows):
            return
        more = max(rows.max() + 1 - len(sources), 0)
        records, paths = np.concatenate([sources.records, np.zeros(more, RECORD)]), sources.paths
        if path:
            start = self._columns.length("paths")
            self._columns.append_texts("paths", path)
            ends = start + np.flatnonzero(self._columns.read("paths", start) == 0)
            values["path"], paths = np.append(start, ends[:-1] + 1), [*paths, *[""] * more]
            for row, text in zip(rows.tolist(), path, strict=True):
                paths[row] = text
        for name, value in values.items():
            records[name][rows] = value
        for name in _FIELDS if more else values:
            self._columns.put(f"images/{name}", rows, records[name][rows])
        self._set(sources=replace(sources, records=records, paths=paths))

    def set_lettrines(self, rows: Rows, lettrines: Sequence[Lettrine], **values: Any) -> None:
        """Store what was computed from some images, and `set_records`."""
        thumbnails = [np.frombuffer(each.thumbnail, np.uint8) for each in lettrines]
        self._heap("patterns/counts", [each.patterns.counts for each in lettrines], compress=True)
        self.set_records(
            rows,
            thumbnail=self._heap("thumbnails", thumbnails),
            patterns=self._heap(
                "patterns/ids", [each.patterns.ids for each in lettrines], compress=True
            ),
            **values,
        )
        self.set_descriptors(rows, [each.descriptors for each in lettrines])

    def set_descriptors(self, rows: Rows, descriptors: Sequence[Descriptors]) -> None:
        for model in set(self._columns.names("descriptors")) - {MODEL_VERSION}:
            self._columns.delete(f"descriptors/{model}")
        for name, values in _stacked(descriptors).items():
            self._columns.put(f"{_DESCRIPTORS}/{name}", np.asarray(rows), values)
        self._set(vectors=with_descriptors(self.catalogue.vectors, rows, descriptors))

    def set_labels(self, name: str, text_of: Mapping[int, str]) -> None:
        if not text_of:
            return
        labels, old = dict(self.catalogue.labels), self.catalogue.column(name)
        if name not in labels:
            self._columns.append_texts("labels/names", [name])
            self._columns.append_texts(f"labels/texts/{len(labels)}", old.texts)
        number = [*labels, name].index(name)
        texts, code_of = old.texts, old.code_of
        if new := [text for text in dict.fromkeys(text_of.values()) if text not in code_of]:
            self._columns.append_texts(f"labels/texts/{number}", new)
            code_of = code_of | {text: len(texts) + n for n, text in enumerate(new)}
            texts += tuple(new)
        rows, codes = np.fromiter(text_of, int), old.padded(len(self.catalogue))
        codes[rows] = [code_of[text] for text in text_of.values()]
        self._columns.put(f"labels/codes/{number}", rows, codes[rows])
        labels[name] = column = Column(codes, texts)
        vars(column)["code_of"] = (
            code_of  # rebuilding it would make a label's cost grow with the column
        )
        self._set(labels=labels)

    def set_pairs(self, relations: Mapping[Pair, Relation | None]) -> None:
        if relations:
            self._columns.append_texts(
                "pairs", (json.dumps([int(a), int(b), each]) for (a, b), each in relations.items())
            )
            pairs = {**self.catalogue.pairs, **relations}
            self._set(pairs={pair: relation for pair, relation in pairs.items() if relation})

    def set_settings(self, settings: Settings) -> None:
        self._columns.append_texts("settings", [json.dumps(asdict(settings))])
        self._set(settings=settings)

    def _set(self, **parts: object) -> None:
        self.catalogue = replace(self.catalogue, **parts)  # type: ignore[arg-type]

    def _heap(
        self, name: str, pieces: Sequence[np.ndarray], *, compress: bool = False
    ) -> np.ndarray:
        """Append pieces of any length, and return each one's start and stop."""
        start = self._columns.append(name, np.concatenate(pieces), compress=compress)
        bounds = np.cumsum([start, *map(len, pieces)])
        return np.column_stack([bounds[:-1], bounds[1:]])


def _latest(columns: Columns, name: str) -> Any:
    return json.loads((columns.texts(name) or ["null"])[-1])


def _address(folder: Folder, home: Path) -> dict[str, object]:
    return {
        "path": folder.path.as_posix(),
        "relative": relative_path(folder.path, home),
        "whole": folder.whole,
    }


def _folders(columns: Columns, home: Path, sources: Sources) -> tuple[Folder, ...]:
    """Find each folder: it either moved together with the store, or stayed where it was."""
    folders = []
    for number, address in enumerate(_latest(columns, "folders") or []):
        place, moved = Path(address["path"]), Path(os.path.normpath(home / address["relative"]))
        if moved != place:
            rows = np.flatnonzero(sources.records["folder"] == number)
            missing = sources.records["missing"][rows]
            rows = rows if missing.all() else rows[~missing]
            probes = {
                sources.paths[row]: sources.records["hash"][row]
                for row in rows[:: len(rows) // _PROBES + 1]
            }
            if _holds(moved, probes) >= max(_holds(place, probes), 1):
                place = moved
        folders.append(Folder(place, address["whole"]))
    return tuple(folders)


def _holds(folder: Path, hashes: Mapping[str, bytes]) -> int:
    """How many of these very files are in a folder."""
    held = 0
    for path, known in hashes.items():
        with suppress(FileError):
            held += content_hash(folder / path) == known
    return held


def _stacked(descriptors: Sequence[Descriptors]) -> dict[str, np.ndarray]:
    return {
        name: np.array([getattr(each, name) for each in descriptors], np.float16)
        for name in _VECTORS
    }


def _with_rows(matrix: np.ndarray | None, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Leave `matrix` as it is for its readers; new rows go into spare room behind it, uncopied."""
    matrix = np.empty((0, values.shape[1]), np.float32) if matrix is None else matrix
    length = max(len(matrix), int(rows.max()) + 1)
    room = matrix.base
    if room is None or len(room) < length or rows.min() < len(matrix):
        room = np.empty((length * 3 // 2, matrix.shape[1]), np.float32)
        room[: len(matrix)] = matrix
    room[rows] = values
    return room[:length]
