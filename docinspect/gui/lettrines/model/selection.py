"""The selected lettrines, which every view of the tab shares."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from docinspect.engine.lettrines.collection.column import Rows
from docinspect.gui.lettrines.model.arrangement import GAP, Arrangement


@dataclass(frozen=True, eq=False)
class Selection:
    rows: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    """In the order in which they were shown, each once."""
    current: int | None = None
    """The one that the inspector shows."""

    @classmethod
    def of(cls, rows: Rows, current: int | None = None) -> Self:
        """Select some rows. Unless `current` is one of them, the first is current."""
        listed = np.asarray(rows, int)
        listed = listed[listed != GAP]
        if not len(listed):
            return cls()
        if np.bincount(listed).max() > 1:  # a view may show a lettrine twice
            listed = listed[np.sort(np.unique(listed, return_index=True)[1])]
        is_kept = current is not None and current in listed
        return cls(listed, current if is_kept else int(listed[0]))

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, row: int) -> bool:
        return 0 <= row < len(self._marks) and bool(self._marks[row])

    def following(self, before: Arrangement, after: Arrangement) -> Selection:
        """Follow an edit: keep what is still shown, or else select what has taken its place."""
        place = before.place_of(self.current)
        if place is None or np.array_equal(before.rows, after.rows):
            return self
        if len(kept := self.rows[np.isin(self.rows, after.rows)]):
            return Selection.of(kept, self.current)
        return Selection.of(after.rows[min(place, len(after) - 1) :][:1])

    @cached_property
    def _marks(self) -> np.ndarray:
        return np.bincount(self.rows)
