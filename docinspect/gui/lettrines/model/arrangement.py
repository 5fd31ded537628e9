"""The lettrines that a view shows, in reading order and in sections."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from docinspect.engine.lettrines.collection.column import Rows

GAP = -1
"""Stands in place of a row where an alphabet lacks some letters."""


@dataclass(frozen=True, eq=False)
class Arrangement:
    """A lettrine's *place* is its number in reading order; its *row*, that in the collection."""

    subjects: Sequence[object] = ()
    """What each section is about: a title, or a record such as a block."""
    rows: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    """The row at each place."""
    starts: np.ndarray = field(default_factory=lambda: np.zeros(1, int))
    """The first place of each section, and then the number of places."""
    gaps: Mapping[int, str] = field(default_factory=dict)
    """The missing letters, at each place that holds `GAP`."""
    paired: int = 0
    """How many of the first places go two by two, so that no line may end between them."""

    @classmethod
    def of(cls, sections: Iterable[tuple[object, Rows]]) -> Self:
        """Lay sections end to end. Each is a subject and its rows; empty ones are left out."""
        filled = [(subject, rows) for subject, rows in sections if len(rows)]
        return cls(
            [subject for subject, _ in filled],
            np.concatenate([np.empty(0, int), *(rows for _, rows in filled)], dtype=int),
            np.cumsum([0, *(len(rows) for _, rows in filled)]),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def section_at(self, place: int) -> int:
        return int(np.searchsorted(self.starts, place, side="right")) - 1

    def subject_at(self, place: int | None) -> object:
        return None if place is None else self.subjects[self.section_at(place)]

    def rows_of(self, section: int) -> np.ndarray:
        rows = self.rows[self.starts[section] : self.starts[section + 1]]
        return rows[rows != GAP]

    def place_of(self, row: int | None) -> int | None:
        """Return the first place that shows a row, or None."""
        if row is None:
            return None
        places = np.flatnonzero(self.rows == row)
        return int(places[0]) if len(places) else None

    def subjects_holding(self, rows: Rows) -> list[object]:
        places = np.flatnonzero(np.isin(self.rows, rows))
        sections = np.unique(np.searchsorted(self.starts, places, side="right") - 1)
        return [self.subjects[section] for section in map(int, sections)]
