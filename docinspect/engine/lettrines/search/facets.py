"""Narrowing a collection by its labels, and counting what each further choice would leave."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from enum import Enum
from itertools import accumulate

import numpy as np

from docinspect.engine.i18n import N_
from docinspect.engine.io.tables import folded
from docinspect.engine.lettrines.collection.catalogue import Catalogue
from docinspect.engine.lettrines.collection.column import Column
from docinspect.engine.lettrines.letters.reader import canonical_letter
from docinspect.engine.lettrines.search.labels import shown_column
from docinspect.engine.lettrines.styles.suggestions import Suggestions


class BuiltIn(Enum):
    """Facets that are no label column."""

    STATUS = N_("Status")
    FOLDER = N_("Folder")


type Facet = str | BuiltIn

CONFIRMED, SUGGESTED, MISSING, REMOVED = (
    N_("Style confirmed"),
    N_("Style suggested"),
    N_("File missing"),
    N_("Removed"),
)


@dataclass(frozen=True)
class Filter:
    chosen: Mapping[Facet, frozenset[str]] = field(default_factory=dict)
    """A lettrine passes with any chosen value of a facet, and must pass every facet."""
    text: str = ""
    """Words that must all occur in its name or labels."""

    def __bool__(self) -> bool:
        return any(self.chosen.values()) or bool(self.text.strip())


@dataclass(frozen=True)
class Filtered:
    passing: np.ndarray
    """True for each row that passes."""
    counts: dict[Facet, dict[str, int]]
    """For each value, how many lettrines have it and pass all the other facets."""
    confirmed: dict[str, int]
    """The part of each style's count that the user has labelled."""


def narrow(catalogue: Catalogue, suggestions: Suggestions, wanted: Filter) -> Filtered:
    """Apply a filter. Removed lettrines pass only if their status is chosen."""
    sources, length = catalogue.sources, len(catalogue)
    labels = {name: shown_column(catalogue, suggestions, name) for name in catalogue.columns}
    columns: dict[Facet, Column] = {"style": labels["style"], BuiltIn.FOLDER: sources.directories}
    columns |= {name: column for name, column in labels.items() if name != "notes"}
    present, confirmed = sources.present, suggestions.confirmed
    statuses = {
        CONFIRMED: present & confirmed,
        SUGGESTED: present & ~confirmed & (suggestions.styles.padded(length) > 0),
        MISSING: present & sources.records["missing"],
        REMOVED: sources.removed,
    }
    masks: dict[Facet, np.ndarray] = {BuiltIn.STATUS: present}
    for facet, chosen in wanted.chosen.items():
        if chosen and facet == BuiltIn.STATUS:
            masks[facet] = np.any([statuses[status] for status in chosen], axis=0)
        elif chosen and facet == BuiltIn.FOLDER:
            masks[facet] = rows_in_folder(catalogue, chosen)
        elif chosen and facet == "letter":
            masks[facet] = columns[facet].among(set(map(canonical_letter, chosen)), length)
        elif chosen:
            masks[facet] = columns.get(facet, Column()).among(chosen, length)
    worded = _holding_words(catalogue, labels.values(), wanted.text)

    def passing(but: Facet | None = None) -> np.ndarray:
        return np.all([worded, *(mask for facet, mask in masks.items() if facet != but)], axis=0)

    counts = {facet: column.counts(passing(facet)) for facet, column in columns.items()}
    folders: Counter[str] = Counter()
    for directory, count in counts[BuiltIn.FOLDER].items():
        folders.update(dict.fromkeys(_lineage(directory), count))
    counts[BuiltIn.FOLDER] = {name: count for name, count in folders.items() if name}
    others = passing(BuiltIn.STATUS)
    status_counts = {
        status: count for status, mask in statuses.items() if (count := int((mask & others).sum()))
    }
    counts = {"style": counts.pop("style"), BuiltIn.STATUS: status_counts, **counts}
    return Filtered(passing(), counts, suggestions.shown.counts(passing("style") & confirmed))


def rows_in_folder(catalogue: Catalogue, chosen: Set[str]) -> np.ndarray:
    """Which rows lie in any of these folders, or below one."""
    directories = catalogue.sources.directories
    below = {text for text in directories.texts if not chosen.isdisjoint(_lineage(text))}
    return directories.among(below, len(catalogue))


def _lineage(directory: str) -> list[str]:
    """A folder and those above it: "a" and "a/b" for "a/b"."""
    return list(accumulate(directory.split("/"), "{}/{}".format))


def _holding_words(catalogue: Catalogue, labels: Iterable[Column], text: str) -> np.ndarray:
    """Which rows have each of a text's words in their name, their folder or their labels."""
    passing = np.ones(len(catalogue), bool)
    for word in folded(text).split():
        found = np.zeros_like(passing)
        for column in (catalogue.sources.names, catalogue.sources.directories, *labels):
            holds_word = np.array([word in each for each in column.searchable])
            found |= holds_word[column.padded(len(catalogue))]
        passing &= found
    return passing
