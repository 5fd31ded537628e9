"""The selected captures. The list and the sheet both show this one selection."""

from dataclasses import dataclass

from docinspect.gui.captures.model.view_state import BatchViewState


@dataclass(frozen=True)
class Selection:
    keys: frozenset[int] = frozenset()
    current: int | None = None
    """The capture in view. It is one of `keys`."""
    anchor: int | None = None
    """Where a range that is selected with Shift begins."""

    @classmethod
    def of(cls, key: int) -> Selection:
        return cls(frozenset([key]), key, key)

    def toggled(self, key: int) -> Selection:
        """With this capture added or taken out. The last one cannot be taken out."""
        if key not in self.keys:
            return Selection(self.keys | {key}, key, key)
        others = self.keys - {key}
        if not others:
            return self
        current = self.current if self.current in others else min(others)
        return Selection(others, current, current)

    def extended(self, key: int, view: BatchViewState) -> Selection:
        """All that is shown from the anchor to this capture."""
        anchor = self.anchor or key
        first, last = sorted((view.places[anchor], view.places[key]))
        return Selection(frozenset(view.keys[first : last + 1]), key, anchor)

    def carried_over(self, before: BatchViewState | None, view: BatchViewState) -> Selection:
        """What is still shown of it; if nothing is, the capture that took its place."""
        if kept := frozenset(view.places.keys() & self.keys):
            current = (
                self.current if self.current in kept else min(kept, key=view.places.__getitem__)
            )
            return Selection(kept, current, self.anchor if self.anchor in kept else current)
        if not view.keys:
            return Selection()
        place = before.places[self.current] if before and self.current else 0
        return Selection.of(view.keys[min(place, len(view.keys) - 1)])
