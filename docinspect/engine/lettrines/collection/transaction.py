"""Writing to the store's columns. `docs/format-collection.md` specifies them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from docinspect.engine.lettrines.collection.analysis import (
    MODELS,
    Analysis,
    Model,
    Vectors,
    stacked,
    with_rows,
)
from docinspect.engine.lettrines.collection.catalogue import MATCH, Catalogue, Settings
from docinspect.engine.lettrines.collection.column import NO_LABELS, Column, Rows, pair_keys
from docinspect.engine.lettrines.collection.hdf5 import Columns
from docinspect.engine.lettrines.collection.schema import folder_entry
from docinspect.engine.lettrines.collection.sources import Folder, Locations, Pages
from docinspect.engine.lettrines.zipf.patterns import Patterns


class Transaction:
    """Each method writes to the store, and makes the same change to `catalogue`."""

    def __init__(self, columns: Columns, home: Path, catalogue: Catalogue) -> None:
        self._columns = columns
        self._home = home
        self.catalogue = catalogue

    def set_folders(self, folders: Sequence[Folder]) -> None:
        entries = [folder_entry(folder, self._home) for folder in folders]
        self._columns.append_texts("folders", [json.dumps(entries)])
        for name in ("sources", "pages"):
            table = getattr(self.catalogue, name)
            locations = replace(table.locations, folders=tuple(folders))
            self._set(**{name: replace(table, locations=locations)})

    def set_records(self, rows: Rows, **values: Any) -> None:
        """Set some fields of some lettrines. New rows follow the last, and start with zeros.

        `path` takes texts, and comes together with `folder`.
        """
        if len(rows):
            self._set(sources=self._changed("images", self.catalogue.sources, rows, values))

    def set_pages(self, rows: Rows, **values: Any) -> None:
        """Like `set_records`, for the table of pages."""
        if len(rows):
            self._set(pages=self._changed("pages", self.catalogue.pages, rows, values))

    def add_thumbnails(self, thumbnails: Sequence[bytes]) -> np.ndarray:
        """Store JPEG files, and return the value of `thumbnail` for each."""
        return self._append_pieces(
            "thumbnails", [np.frombuffer(each, np.uint8) for each in thumbnails]
        )

    def add_patterns(self, patterns: Sequence[Patterns]) -> np.ndarray:
        """Store pattern counts, and return the value of `patterns` for each."""
        self._append_pieces("patterns/counts", [each.counts for each in patterns], compress=True)
        return self._append_pieces("patterns/ids", [each.ids for each in patterns], compress=True)

    def set_analyses(self, rows: Rows, analyses: Sequence[Analysis], **values: Any) -> None:
        """Store what the current models computed from some pictures, and `set_records`."""
        if not len(rows):
            return
        self.set_records(
            rows,
            thumbnail=self.add_thumbnails([each.thumbnail for each in analyses]),
            patterns=self.add_patterns([each.patterns for each in analyses]),
            levels=[each.levels for each in analyses],
            **values,
        )
        rows, vectors = np.asarray(rows, int), self.catalogue.vectors
        matrices = dict(vectors.matrices)
        for model in MODELS:
            results = stacked([each.results for each in analyses], model.outputs)
            self.store_results(model, rows, results)
            for name, new in results.items():
                matrices[name] = with_rows(matrices.get(name), rows, new)
        self._set(vectors=Vectors(matrices, vectors.versions))

    def store_results(
        self, model: Model, rows: np.ndarray, results: Mapping[str, np.ndarray]
    ) -> None:
        """Write a model's results, without putting them in the catalogue."""
        for name, values in results.items():
            self._columns.put(f"{model.name}/{model.version}/{name}", rows, values)

    def drop_other_versions(self, model: Model) -> None:
        for version in set(self._columns.names(model.name)) - {model.version}:
            self._columns.delete(f"{model.name}/{version}")

    def set_labels(self, name: str, text_of: Mapping[int, str], group: str = "labels") -> None:
        """Set a column's text for some rows. `group` may also be "filled"."""
        if not text_of:
            return
        labels: dict[str, Column] = dict(getattr(self.catalogue, group))
        old = labels.get(name, NO_LABELS)
        if name not in labels:
            self._columns.append_texts(f"{group}/names", [name])
            self._columns.append_texts(f"{group}/texts/{len(labels)}", old.texts)
        number = list(labels).index(name) if name in labels else len(labels)
        texts, code_of = old.texts, old.code_of
        if new := [text for text in dict.fromkeys(text_of.values()) if text not in code_of]:
            self._columns.append_texts(f"{group}/texts/{number}", new)
            code_of = code_of | {text: len(texts) + n for n, text in enumerate(new)}
            texts += tuple(new)
        rows, codes = np.fromiter(text_of, int), old.padded(len(self.catalogue))
        codes[rows] = [code_of[text] for text in text_of.values()]
        self._columns.put(f"{group}/codes/{number}", rows, codes[rows])
        labels[name] = column = Column(codes, texts)
        # Handed on, as building it again would make a label's cost grow with the column.
        vars(column)["code_of"] = code_of
        self._set(**{group: labels})

    def set_entries(self, name: str, values: Mapping[Any, Any]) -> None:
        """Set some of the catalogue's `pairs`, `books` or `wear`. None takes an entry away."""
        if not values:
            return
        entries = (
            [*(key if isinstance(key, tuple) else [key]), value or None]
            for key, value in values.items()
        )
        self._columns.append_texts(name, (json.dumps(each, default=int) for each in entries))
        merged = {**getattr(self.catalogue, name), **values}
        self._set(**{name: {key: value for key, value in merged.items() if value}})

    def set_matches(self, found: np.ndarray) -> None:
        """Record comparisons, each in place of any earlier one of its pair."""
        old = self.catalogue.matches
        old_keys, keys = (pair_keys(each["first"], each["second"]) for each in (old, found))
        earlier = np.flatnonzero(np.isin(old_keys, keys))
        place_of = dict(zip(old_keys[earlier].tolist(), earlier.tolist(), strict=True))
        places = np.array([place_of.get(key, -1) for key in keys.tolist()], int)
        is_new = (places < 0) & (found["score"] > 0)
        places[is_new] = len(old) + np.arange(is_new.sum())
        found, places = found[places >= 0], places[places >= 0]
        if len(found):
            matches = _grown(old, len(old) + int(is_new.sum()))
            matches[places] = found
            for name in MATCH.names or ():
                self._columns.put(f"matches/{name}", places, found[name])
            self._set(matches=matches)

    def set_settings(self, settings: Settings) -> None:
        self._columns.append_texts("settings", [json.dumps(asdict(settings))])
        self._set(settings=settings)

    def _set(self, **parts: Any) -> None:
        self.catalogue = replace(self.catalogue, **parts)

    def _changed[Table: Pages](
        self, group: str, table: Table, rows: Rows, values: dict[str, Any]
    ) -> Table:
        rows = np.asarray(rows, int)
        more = max(int(rows.max()) + 1 - len(table), 0)
        records, locations = _grown(table.records, len(table) + more), table.locations
        texts = values.get("path")
        if texts is not None:
            distinct = list(dict.fromkeys(texts))
            starts = dict(zip(distinct, self._columns.append_texts("paths", distinct), strict=True))
            values = values | {"path": [starts[text] for text in texts]}
        for name, value in values.items():
            records[name][rows] = value
        every_field = records.dtype.names or ()
        for name in every_field if more else values:  # a new row must be in every column
            self._columns.put(f"{group}/{name}", rows, records[name][rows])
        if texts is not None:
            paths = [*table.paths, *[""] * more]
            for row, text in zip(rows.tolist(), texts, strict=True):
                paths[row] = text
            locations = Locations(table.folders, records["folder"].copy(), paths)
        return replace(table, locations=locations, records=records)

    def _append_pieces(
        self, name: str, pieces: Sequence[np.ndarray], *, compress: bool = False
    ) -> np.ndarray:
        """Append pieces of any length, and return each one's start and stop."""
        start = self._columns.append(name, np.concatenate(pieces), compress=compress)
        bounds = np.cumsum([start, *map(len, pieces)])
        return np.column_stack([bounds[:-1], bounds[1:]])


def _grown(records: np.ndarray, length: int) -> np.ndarray:
    """A copy, with rows of zeros added. As bytes it is copied far faster than field by field."""
    grown = np.zeros(length, records.dtype)
    grown.view(np.uint8)[: records.nbytes] = records.view(np.uint8)
    return grown
