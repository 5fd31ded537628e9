"""A text for each lettrine, and lettrines grouped by a value."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from docinspect.engine.io.tables import folded

type Rows = Sequence[int] | np.ndarray
"""A lettrine is known by its row, which it keeps for life."""


@dataclass(frozen=True, eq=False)
class Column:
    """A text for each row, as codes into the distinct texts. Rows past the end have none."""

    codes: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    texts: tuple[str, ...] = ("",)

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        code_of = {"": 0}
        codes = [code_of.setdefault(text, len(code_of)) for text in texts]
        return cls(np.array(codes, np.int32), tuple(code_of))

    def __getitem__(self, row: int) -> str:
        return self.texts[self.codes[row]] if row < len(self.codes) else ""

    def padded(self, length: int) -> np.ndarray:
        """The codes of the first `length` rows, as a new array."""
        return np.pad(self.codes[:length], (0, max(length - len(self.codes), 0)))

    def at(self, rows: Rows) -> np.ndarray:
        """The texts of these rows."""
        rows = np.asarray(rows, int)
        return np.array(self.texts, object)[self.padded(rows.max(initial=-1) + 1)[rows]]

    def among(self, texts: Collection[str], length: int) -> np.ndarray:
        """Which of the first `length` rows hold one of these texts."""
        return np.array([text in texts for text in self.texts])[self.padded(length)]

    def counts(self, shown: np.ndarray) -> dict[str, int]:
        """How many of the rows marked in `shown` hold each text."""
        counts = np.bincount(self.padded(len(shown))[shown])
        return {self.texts[code]: int(counts[code]) for code in np.flatnonzero(counts)}

    def items(self) -> dict[int, str]:
        """The text of each row that has one."""
        rows = np.flatnonzero(self.codes)
        return dict(zip(rows.tolist(), self.at(rows), strict=True))

    def mapped(self, change: Callable[[str], str]) -> Column:
        """The column with `change` applied to each text that is not empty."""
        changed = Column.of(text and change(text) for text in self.texts)
        return Column(changed.codes[self.codes], changed.texts)

    def over(self, other: Column) -> Column:
        """This column, with its gaps filled from another."""
        if not other.codes.any():
            return self
        both = Column.of(self.texts + other.texts)
        length = max(len(self.codes), len(other.codes))
        ours = both.codes[self.padded(length)]
        theirs = both.codes[len(self.texts) + other.padded(length)]
        return Column(np.where(ours > 0, ours, theirs), both.texts)

    @cached_property
    def code_of(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self.texts)}

    @cached_property
    def searchable(self) -> list[str]:
        return [folded(text) for text in self.texts]


NO_LABELS = Column()


class Groups:
    """The rows that have each number. Rows whose number is 0 are in no group."""

    def __init__(self, numbers: np.ndarray) -> None:
        rows = np.flatnonzero(numbers)
        self._rows = rows[np.argsort(numbers[rows], kind="stable")]
        self._numbers = numbers[self._rows].astype(np.int64)

    def __getitem__(self, number: int) -> np.ndarray:
        start, stop = self._numbers.searchsorted([number, number + 1])
        return self._rows[start:stop]


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One number for each pair of 32-bit numbers, which sorts as the pair does."""
    return first.astype(np.int64) << 32 | second


def distinct_pairs(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, ...]:
    """The distinct pairs in two arrays of numbers, and how often each occurs. They come sorted.

    Pairs with a 0 on either side are left out.
    """
    kept = (first > 0) & (second > 0)
    keys, counts = np.unique(pair_keys(first[kept], second[kept]), return_counts=True)
    return keys >> 32, keys & 0xFFFFFFFF, counts


def commonest(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the commonest value in its group other than 0; or 0 if there is none."""
    numbers, found, counts = distinct_pairs(groups, values)
    order = np.lexsort((found, -counts, numbers))
    numbers, firsts = np.unique(numbers[order], return_index=True)
    winners = np.zeros(groups.max(initial=0) + 1, np.int32)
    winners[numbers] = found[order][firsts]
    return winners[groups]
