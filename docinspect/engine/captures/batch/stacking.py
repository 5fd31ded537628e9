"""Stacking the shots of each page, one new photo at a time."""

from collections.abc import Callable, Mapping, Sequence

from docinspect.engine.captures.assessment.capture import Capture, Group
from docinspect.engine.workers import Job


def is_ungrouped(capture: Capture) -> bool:
    """Whether it has text, and has yet to be compared with the other photos of its case."""
    reading, group = capture.reading, capture.group
    if not capture.is_present or not reading or reading.legibility.accuracy is None:
        return False
    return group is None or (group.case != capture.case and not group.confirmed)


class Stacker:
    def __init__(
        self, read_picture: Callable[[int, str], bytes], new_number: Callable[[], int]
    ) -> None:
        self._read_picture, self._new_number = read_picture, new_number

    def place(
        self, captures: Mapping[int, Capture], keys: Sequence[int], job: Job
    ) -> dict[int, Group]:
        """The groups of those among `keys` that have none. Each is a page of its own so far."""
        waiting = [key for key in keys if is_ungrouped(captures[key])]
        return {key: Group(self._new_number(), captures[key].case) for key in waiting}
