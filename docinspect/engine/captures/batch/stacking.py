"""Stacking the shots of each page: every new photo is compared with the likeliest of its case."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from docinspect.engine.captures.assessment.capture import Capture, Group
from docinspect.engine.captures.batch import pictures
from docinspect.engine.captures.repeats.alignment import count_coherent, match
from docinspect.engine.captures.repeats.comparison import compare
from docinspect.engine.captures.repeats.signature import Landmarks, sketch_distances
from docinspect.engine.io import images
from docinspect.engine.workers import Job

_LIKELIEST, _LATEST = 6, 2  # photos whose landmarks are matched: by their sketch, and by arrival
_FEWEST_LANDMARKS = 20  # in common: unrelated pages share up to about a dozen
_MOST_COMPARED = 4  # each comparison takes about a quarter of the time of scoring a photo
_LEGIBLE = 0.6  # predicted accuracy: a worse shot may look like any filling of its form
_HIDING_WORDS = frozenset({"glare", "covered", "unreadable-area"})


def is_ungrouped(capture: Capture) -> bool:
    """Whether it is scored, and has yet to be compared with the other photos of its case."""
    group = capture.group
    if not capture.is_present or not capture.reading or not capture.reading.geometry:
        return False
    return group is None or (group.case != capture.case and not group.confirmed)


@dataclass
class _Case:
    """The photos of one case that have been placed."""

    keys: list[int] = field(default_factory=list)
    sketches: bytearray = field(default_factory=bytearray)
    groups: dict[int, Group] = field(default_factory=dict)

    def add(self, key: int, sketch: bytes, group: Group) -> None:
        self.keys.append(key)
        self.sketches += sketch
        self.groups[key] = group

    def shots_of(self, number: int) -> list[int]:
        return [key for key, group in self.groups.items() if group.number == number]


class Stacker:
    """It serves one thread at a time. `new_number` gives a group number that is not in use."""

    def __init__(
        self,
        read_pictures: Callable[[Iterable[int], str], dict[int, bytes]],
        new_number: Callable[[], int],
    ) -> None:
        self._read, self._new_number = read_pictures, new_number
        self._sketches: dict[int, tuple[object, bytes]] = {}  # with the reading that each is of

    def place(
        self, captures: Mapping[int, Capture], keys: Sequence[int], job: Job
    ) -> dict[int, Group]:
        """The groups of those among `keys` that have none, and of any others that they join."""
        waiting = [key for key in keys if is_ungrouped(captures[key])]
        if not waiting:
            return {}
        names = {captures[key].case for key in waiting}
        peers = {key: each for key, each in captures.items() if each.case in names}
        self._read_sketches(peers)
        cases = self._placed(peers)
        changed = {}
        for key in waiting:
            job.check()
            name, sketch = captures[key].case, self._sketches[key][1]
            case = cases[name]
            numbers = self._pages_shown(key, sketch, case, captures) if sketch else []
            changed[key] = group = Group(numbers[0] if numbers else self._new_number(), name)
            for number in numbers[1:]:
                shots = case.shots_of(number)
                if not any(case.groups[shot].confirmed for shot in shots):
                    case.groups |= dict.fromkeys(shots, group)
                    changed |= dict.fromkeys(shots, group)
            if sketch:
                case.add(key, sketch, group)
        return changed

    def _read_sketches(self, captures: Mapping[int, Capture]) -> None:
        """A page with no text has an empty one."""
        stale = [
            key
            for key, capture in captures.items()
            if key not in self._sketches or self._sketches[key][0] is not capture.reading
        ]
        for key, sketch in self._read(stale, pictures.SKETCH).items():
            self._sketches[key] = captures[key].reading, sketch

    def _placed(self, captures: Mapping[int, Capture]) -> dict[str, _Case]:
        cases: dict[str, _Case] = defaultdict(_Case)
        for key, capture in captures.items():
            _, sketch = self._sketches[key]
            if sketch and capture.group and capture.is_present and not is_ungrouped(capture):
                cases[capture.case].add(key, sketch, capture.group)
        return cases

    def _pages_shown(
        self, key: int, sketch: bytes, case: _Case, captures: Mapping[int, Capture]
    ) -> list[int]:
        """The numbers of the groups whose page this photo shows, the surest first."""
        conflicts: dict[int, float] = {}
        compared = 0
        for other, shared in self._candidates(key, sketch, case, captures):
            number = case.groups[other].number
            if number in conflicts:
                continue
            inks = self._read([key, other], pictures.INK).values()
            if all(inks):
                first, second = map(images.decode, inks)
                comparison = compare(first, second, *shared)
                is_hidden = _hides_words(captures[key]), _hides_words(captures[other])
                if comparison.is_one_page(is_hidden):
                    conflicts[number] = comparison.conflict
            if (compared := compared + 1) == _MOST_COMPARED:
                break
        numbers = sorted(conflicts, key=conflicts.__getitem__)
        return numbers if _is_clear(captures[key]) else numbers[:1]

    def _candidates(
        self, key: int, sketch: bytes, case: _Case, captures: Mapping[int, Capture]
    ) -> Iterator[tuple[int, tuple[np.ndarray, np.ndarray]]]:
        """The photos that share landmarks with this one, with those landmarks; the most first."""
        nearest = np.argsort(sketch_distances(sketch, bytes(case.sketches)))[:_LIKELIEST]
        likely = {*(case.keys[n] for n in nearest), *case.keys[-_LATEST:]}
        spokesmen = sorted({_clear_shot_of(each, case, captures) for each in likely})
        others = [each for each in spokesmen if captures[each].path != captures[key].path]
        if not others:
            return
        own, *theirs = map(
            Landmarks.from_bytes, self._read([key, *others], pictures.LANDMARKS).values()
        )
        shared = {other: match(own, each) for other, each in zip(others, theirs, strict=True)}
        counts = {other: count_coherent(*points) for other, points in shared.items()}
        fewest = max(_FEWEST_LANDMARKS, max(counts.values()) / 3)
        for other in sorted(counts, key=counts.__getitem__, reverse=True):
            if counts[other] >= fewest:
                yield other, shared[other]


def _clear_shot_of(key: int, case: _Case, captures: Mapping[int, Capture]) -> int:
    """A clear shot of the same page, if there is one: a poor one must not link two fillings."""
    if _is_clear(captures[key]):
        return key
    shots = case.shots_of(case.groups[key].number)
    return next((shot for shot in shots if _is_clear(captures[shot])), key)


def _is_clear(capture: Capture) -> bool:
    """Whether all of the page's words can be made out."""
    accuracy = capture.reading.legibility.accuracy if capture.reading else None
    is_whole = not _evident_defects(capture) & {*_HIDING_WORDS, "text-cut-off"}
    return is_whole and (accuracy or 0) >= _LEGIBLE


def _hides_words(capture: Capture) -> bool:
    return bool(_evident_defects(capture) & _HIDING_WORDS)


def _evident_defects(capture: Capture) -> set[str]:
    findings = capture.reading.legibility.findings if capture.reading else ()
    return {finding.defect for finding in findings if finding.severity >= 1}
