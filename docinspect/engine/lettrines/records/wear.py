"""A block's wear: its impressions laid over each other, and what the user notes on them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from docinspect.engine.io import images
from docinspect.engine.io.files import atomic_write, checked_suffix
from docinspect.engine.io.images import Pixels
from docinspect.engine.io.outputs import check_target
from docinspect.engine.lettrines.blocks.overlay import Laid, align_all, overlay_of
from docinspect.engine.lettrines.collection.catalogue import Catalogue, Mark, Wear
from docinspect.engine.lettrines.collection.collection import Collection
from docinspect.engine.lettrines.collection.column import Rows
from docinspect.engine.lettrines.collection.edits import Edit, tidy
from docinspect.engine.lettrines.features.extract import RelativeBox
from docinspect.engine.workers import Job, parallel_map

_PANELS_A_ROW = 4
_GUTTER = 0.03  # of a panel's width


class PlacedMark(NamedTuple):
    row: int
    """The impression that it was made on."""
    place: int
    """Among that impression's marks."""
    box: RelativeBox
    """On any of the stack's pictures."""
    note: str


@dataclass(frozen=True)
class Stack:
    """Impressions of one block, each laid over the first, so that a spot is the same on all."""

    rows: list[int]
    laid: list[Laid]

    @property
    def pictures(self) -> list[Pixels]:
        return [each.pixels for each in self.laid]

    @property
    def aligned(self) -> list[bool]:
        """False for an impression that could only be stretched to the first one's size."""
        return [each.aligned for each in self.laid]

    def marks(self, catalogue: Catalogue) -> list[PlacedMark]:
        placed = []
        for row, laid in zip(self.rows, self.laid, strict=True):
            origin, size = _frame(catalogue.sources.box(row))
            for place, mark in enumerate(catalogue.wear.get(row, Wear()).marks):
                on_cut = (_corners(mark.box) - origin) / size
                box = RelativeBox.around(np.array([laid.to_canvas(*point) for point in on_cut]))
                placed.append(PlacedMark(row, place, box, mark.note))
        return placed

    def marking(self, catalogue: Catalogue, row: int, box: RelativeBox, note: str = "") -> Edit:
        """Mark a crack or a break that an impression shows within a box on its picture."""
        laid, wear = self.laid[self.rows.index(row)], catalogue.wear.get(row, Wear())
        origin, size = _frame(catalogue.sources.box(row))
        on_cut = np.array([laid.from_canvas(*point) for point in _corners(box)])
        mark = Mark(RelativeBox.around(origin + on_cut * size), tidy(note))
        return Edit(wear={row: wear._replace(marks=(*wear.marks, mark))})


def stack(collection: Collection, rows: Rows, job: Job | None = None) -> Stack:
    """Read these impressions at full size and align them."""
    rows = list(map(int, rows))
    sources = collection.catalogue.sources
    read = parallel_map(
        lambda row: collection.pixels(row)[0].copy(), rows, job, pixels=sources.pixel_count
    )
    return Stack(rows, align_all(list(read)))


def unmarking(catalogue: Catalogue, row: int, place: int) -> Edit:
    wear = catalogue.wear.get(row, Wear())
    return Edit(wear={row: wear._replace(marks=wear.marks[:place] + wear.marks[place + 1 :])})


def ordering(catalogue: Catalogue, rows: Rows) -> Edit:
    """Record the order of a block's impressions, the freshest first."""
    ranks = {int(row): rank for rank, row in enumerate(rows, start=1)}
    return Edit(
        wear={row: catalogue.wear.get(row, Wear())._replace(rank=n) for row, n in ranks.items()}
    )


def noting(catalogue: Catalogue, row: int, text: str) -> Edit:
    return Edit(wear={row: catalogue.wear.get(row, Wear())._replace(note=tidy(text))})


def write_overlay(path: Path, collection: Collection, stacked: Stack) -> None:
    """Write a PNG file with the first impression laid over each of the others, in order.

    Ink that both have is black, ink of the first alone is red, and of the other alone cyan.
    """
    checked_suffix(path, ".png")
    check_target(path, collection.catalogue.source_paths())
    first, *others = stacked.laid
    panels = [overlay_of(first, other) for other in others or [first]]
    gutter = round(_GUTTER * panels[0].shape[1])
    panels = [np.pad(each, ((gutter,), (gutter,), (0,)), constant_values=255) for each in panels]
    across = min(len(panels), _PANELS_A_ROW)
    panels += [np.full_like(panels[0], 255)] * (-len(panels) % across)
    sheet = np.vstack([np.hstack(panels[n : n + across]) for n in range(0, len(panels), across)])
    with atomic_write(path) as file:
        file.write(images.encode(sheet, "PNG"))


def _frame(box: RelativeBox) -> tuple[np.ndarray, np.ndarray]:
    start, end = np.reshape(box, (2, 2))
    return start, end - start


def _corners(box: RelativeBox) -> np.ndarray:
    left, top, right, bottom = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
