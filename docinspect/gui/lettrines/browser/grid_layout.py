"""Where each card and heading of the grid lies, in pixels from the top of all its content."""

import numpy as np
from PySide6.QtCore import QRect, QSize

from docinspect.gui.lettrines.model.arrangement import Arrangement

PADDING = 6


class GridLayout:
    def __init__(self, shown: Arrangement, width: int, card: QSize, heading_height: int) -> None:
        """`card` is the least size of a card: cards are widened to fill the `width`."""
        self._shown = shown
        self._inner_width = width - 2 * PADDING
        self.card_height, self.heading_height = card.height(), heading_height
        across = self._inner_width // card.width()
        self.across = max(across - across % 2 if shown.paired else across, 1)
        self._card_width = self._inner_width // self.across
        lines = np.ceil(np.diff(shown.starts) / self.across).astype(int)
        self._tops = np.cumsum(np.r_[PADDING, heading_height + lines * card.height()])
        self.height = int(self._tops[-1]) + PADDING

    def card(self, place: int) -> QRect:
        section = self._shown.section_at(place)
        line, position = divmod(place - int(self._shown.starts[section]), self.across)
        top = int(self._tops[section]) + self.heading_height + line * self.card_height
        left = PADDING + position * self._card_width
        return QRect(left, top, self._card_width, self.card_height)

    def heading(self, section: int) -> QRect:
        return QRect(PADDING, int(self._tops[section]), self._inner_width, self.heading_height)

    def section_at(self, y: int) -> int:
        """Return the section at this height, or the nearest."""
        section = int(np.searchsorted(self._tops, y, side="right")) - 1
        return min(max(section, 0), len(self._shown.subjects) - 1)

    def sections_between(self, top: int, height: int) -> range:
        if not len(self._shown):
            return range(0)
        return range(self.section_at(top), self.section_at(top + height) + 1)

    def places_between(self, top: int, height: int) -> range:
        if not len(self._shown):
            return range(0)
        return range(self._line_start(top), self._line_start(top + height, lines_on=1))

    def place_beside(self, place: int, step: int) -> int:
        """Return the place above (`step` -1) or below (1), or the nearest to it on that line."""
        line = self.places_between(self.card(place).top(), 0)
        neighbour = line.start - 1 if step < 0 else line.stop
        if not 0 <= neighbour < len(self._shown):
            return place
        there = self.places_between(self.card(neighbour).top(), 0)
        return min(there.start + place - line.start, there.stop - 1)

    def _line_start(self, y: int, lines_on: int = 0) -> int:
        """Return the first place of the line at this height, or of a later one in its section."""
        section, starts = self.section_at(y), self._shown.starts
        below_heading = y - int(self._tops[section]) - self.heading_height
        line = max(below_heading // self.card_height + lines_on, 0)
        return min(int(starts[section]) + line * self.across, int(starts[section + 1]))
