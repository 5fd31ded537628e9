"""How a catalogue is laid out in the store's columns. `docs/format-collection.md` specifies it."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, fields, replace
from pathlib import Path

import numpy as np

from docinspect.engine.lettrines.catalogue import (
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
from docinspect.engine.lettrines.descriptors import MODEL_VERSION, Descriptors
from docinspect.engine.lettrines.lettrine import Lettrine
from docinspect.engine.lettrines.patterns import Patterns
from docinspect.engine.lettrines.store import Columns

_FIELDS = RECORD.names or ()
_VECTORS = tuple(field.name for field in fields(Descriptors))
_DESCRIPTORS = f"descriptors/{MODEL_VERSION}"
_PROBES = 20  # files to look for when deciding where a folder now is


def read_catalogue(columns: Columns, home: Path) -> Catalogue:
    """Read all but thumbnails and patterns. `home` is the folder that holds the store."""
    records = np.zeros(columns.length("images/path"), RECORD)
    for name in _FIELDS if len(records) else ():
        stored = f"images/{name}"
        records[name] = _texts(columns, stored) if name == "path" else columns.read(stored)
    labels = {
        name: Column(columns.read(f"labels/codes/{n}"), tuple(_texts(columns, f"labels/texts/{n}")))
        for n, name in enumerate(_texts(columns, "labels/names"))
    }
    relations = _texts(columns, "pairs/relation")
    pairs = (
        dict(zip(map(tuple, columns.read("pairs/rows").tolist()), relations, strict=True))
        if relations
        else {}
    )
    settings = json.loads((_texts(columns, "settings") or ["{}"])[0])
    described = columns.length(f"{_DESCRIPTORS}/{_VECTORS[0]}")
    return Catalogue(
        Sources(_folders(columns, home, records), records),
        Vectors(
            {
                name: columns.read(f"{_DESCRIPTORS}/{name}").astype(np.float32)
                for name in _VECTORS
                if described
            }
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
    stored = zip(_texts(columns, "folders/path"), _texts(columns, "folders/relative"), strict=True)
    return list(stored) == [_addresses(folder, home) for folder in folders]


def with_descriptors(vectors: Vectors, rows: Rows, descriptors: Sequence[Descriptors]) -> Vectors:
    """Set rows in memory, rounded as the store would hold them."""
    return Vectors(
        {
            name: _with_rows(vectors.matrices.get(name), np.asarray(rows), values)
            for name, values in _stacked(descriptors).items()
        }
    )


class Change:
    """One transaction: each method writes to the store and makes the next catalogue alike."""

    def __init__(self, columns: Columns, home: Path, catalogue: Catalogue) -> None:
        self._columns = columns
        self._home = home
        self.catalogue = catalogue

    def set_folders(self, folders: Sequence[Folder]) -> None:
        rows = np.arange(len(folders))
        addresses = [_addresses(folder, self._home) for folder in folders]
        self._columns.put("folders/path", rows, _encoded([path for path, _ in addresses]))
        self._columns.put("folders/relative", rows, _encoded([path for _, path in addresses]))
        self._columns.put("folders/whole", rows, np.array([folder.whole for folder in folders]))
        self._set(sources=replace(self.catalogue.sources, folders=tuple(folders)))

    def set_records(self, rows: Rows, **values: object) -> None:
        """Set some fields of some rows. New rows follow the last, and start with zeros."""
        rows, old = np.asarray(rows, int), self.catalogue.sources.records
        if not len(rows):
            return
        records = np.concatenate([old, np.zeros(max(rows.max() + 1 - len(old), 0), RECORD)])
        for name, value in values.items():
            records[name][rows] = value
        for name in _FIELDS if len(records) > len(old) else values:
            stored = records[name][rows]
            self._columns.put(
                f"images/{name}", rows, _encoded(stored) if name == "path" else stored
            )
        self._set(sources=replace(self.catalogue.sources, records=records))

    def set_lettrines(self, rows: Rows, lettrines: Sequence[Lettrine], **values: object) -> None:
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
            self._columns.append("labels/names", _encoded([name]))
            self._columns.append(f"labels/texts/{len(labels)}", _encoded(old.texts))
        number = [*labels, name].index(name)
        texts, code_of = old.texts, old.code_of
        if new := [text for text in dict.fromkeys(text_of.values()) if text not in code_of]:
            self._columns.append(f"labels/texts/{number}", _encoded(new))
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
            self._columns.append("pairs/rows", np.array(list(relations), np.int32))
            self._columns.append(
                "pairs/relation", _encoded([each or "" for each in relations.values()])
            )
            pairs = {**self.catalogue.pairs, **relations}
            self._set(pairs={pair: relation for pair, relation in pairs.items() if relation})

    def set_settings(self, settings: Settings) -> None:
        self._columns.put("settings", np.array([0]), _encoded([json.dumps(asdict(settings))]))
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


def _folders(columns: Columns, home: Path, records: np.ndarray) -> tuple[Folder, ...]:
    """Find each folder: it either moved together with the store, or stayed where it was."""
    folders = []
    addresses = zip(
        _texts(columns, "folders/path"), _texts(columns, "folders/relative"), strict=True
    )
    for number, (absolute, relative) in enumerate(addresses):
        stayed, moved = Path(absolute), Path(os.path.normpath(home / relative))
        if moved != stayed:
            probes = records["path"][records["folder"] == number][:_PROBES]
            there, here = (
                sum(os.access(root / path, os.F_OK) for path in probes) for root in (stayed, moved)
            )
            stayed = moved if here and here >= there else stayed
        folders.append(Folder(stayed, bool(columns.read("folders/whole")[number])))
    return tuple(folders)


def _addresses(folder: Folder, home: Path) -> tuple[str, str]:
    relative = folder.path
    with suppress(ValueError):  # on another drive
        relative = Path(os.path.relpath(folder.path, home))
    return folder.path.as_posix(), relative.as_posix()


def _encoded(texts: Sequence[str] | np.ndarray) -> np.ndarray:
    return np.array([text.encode(errors="surrogateescape") for text in texts], object)


def _texts(columns: Columns, name: str) -> list[str]:
    return [text.decode(errors="surrogateescape") for text in columns.texts(name)]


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
