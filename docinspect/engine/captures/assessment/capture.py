"""One page of one file, with what we have measured of it and what the clerk has said of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from docinspect.engine.captures.assessment.assess import (
    Corners,
    Framing,
    Measurements,
    measure_capture,
    with_measures,
)
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.errors import FileError, printable
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import Stamp
from docinspect.engine.io.identity import read_identified
from docinspect.engine.io.images import Picture
from docinspect.engine.io.page_ref import PageRef
from docinspect.engine.workers import Job, parallel_map


class Basis(StrEnum):
    """What a decision rests on. Only the clerk's own look says anything new about a photo."""

    OWN = "own"
    VERDICT = "verdict"
    REPEAT = "repeat"
    """One shot of a page was kept, and the others rejected."""


@dataclass(frozen=True, slots=True)
class Decision:
    """What the clerk said, whatever the program's verdict."""

    accepted: bool
    time: str
    """ISO 8601, with the offset from UTC."""
    reason: str = ""
    basis: Basis = Basis.OWN

    @property
    def word(self) -> str:
        """For files and scripts, whatever the user's language."""
        return "accepted" if self.accepted else "rejected"


@dataclass(frozen=True, slots=True)
class Group:
    """Which page a capture shows. Shots of one page in one case share a number."""

    number: int
    case: str
    """The case whose photos it was compared with."""
    confirmed: bool = False
    """Whether the clerk said so. We then never move the capture to another group."""


@dataclass(frozen=True, slots=True)
class Capture:
    path: Path
    """The file that is read. For a photo in a ZIP file, that is our unpacked copy."""
    page: int = 1
    pages: int = 1
    stamp: Stamp = (0, 0)
    hash: bytes = b""
    """Of the bytes that were scored or decided on; empty before either."""
    subfolder: str = ""
    """Where it lies below the folder that was added, with `/`. A ZIP file counts as a folder."""
    archive: Path | None = None
    member: str = ""
    """Its name within `archive`."""
    reading: Measurements | None = None
    error: str = ""
    """Why the file could not be read the last time, in a few words."""
    missing: bool = False
    """Its file is gone, or holds another picture now."""
    replaced: bool = False
    """Another capture has taken its place. It is kept for the clerk's work, and may come back."""
    group: Group | None = None
    """None until it has been compared with the other photos of its case."""

    # The rest is the clerk's work.
    corners: Corners | None = None
    turn: int | None = None
    """Degrees clockwise."""
    chosen_case: str | None = None
    decision: Decision | None = None
    removed: bool = False

    @property
    def source(self) -> PageRef:
        return PageRef(self.path, self.page)

    @property
    def shown_path(self) -> Path:
        """The path by which the user knows it: through its ZIP file, if it came in one."""
        return self.archive / self.member if self.archive else self.path

    @property
    def name(self) -> str:
        name = printable(self.path.name)
        return tr("{name}, page {n}", name=name, n=self.page) if self.pages > 1 else name

    @property
    def case(self) -> str:
        """Whose photo it is: by default, its first subfolder. Empty for none."""
        return self.subfolder.partition("/")[0] if self.chosen_case is None else self.chosen_case

    @property
    def title(self) -> str:
        """Its name, told apart from that of another sender's photo."""
        return f"{self.case}/{self.name}" if self.case else self.name

    @property
    def upright_turn(self) -> int:
        """The clockwise degrees that set it upright: the clerk's, or else ours."""
        if self.turn is not None:
            return self.turn
        return self.reading.upright_turn if self.reading else 0

    @property
    def geometry(self) -> PageGeometry | None:
        """How to make its page, with the clerk's turn even before it is scored again."""
        geometry = self.reading.geometry if self.reading else None
        return geometry.turned(self.upright_turn) if geometry else None

    @property
    def is_present(self) -> bool:
        return not self.removed and not self.replaced

    def pixel_count(self) -> int:
        return self.source.pixel_count()

    def is_scored(self, codes: Collection[str], framing: Framing) -> bool:
        """Whether there is nothing more to learn from its file, for these measures."""
        if self.error or self.missing:
            return True
        reading = self.reading_for(framing)
        return reading is not None and all(code in reading.measures for code in codes)

    def reading_for(self, framing: Framing) -> Measurements | None:
        """The reading, unless the model, the part to judge or the turn has changed since."""
        if self.reading and self.reading.is_current(framing, self.corners, self.turn):
            return self.reading
        return None

    def read(self, *, longest: int | None = None) -> Picture:
        """Decode the very picture that was scored, with no side over `longest` pixels."""
        picture, version = read_identified(self.path, lambda: self.source.read(longest=longest))
        self.check_hash(version.hash)
        return picture

    def check_hash(self, found: bytes) -> None:
        """Refuse to hand on, under this capture's verdict, a file that has other bytes now."""
        if self.hash and found != self.hash:
            cause = tr("the file has changed since it was scored")
            raise FileError(self.shown_path, cause, tr("Export again."))


def score_capture(
    capture: Capture, codes: Collection[str], framing: Framing
) -> tuple[Capture, Pyramid | None]:
    """Give a capture a reading with the measures `codes`, or an error.

    It takes the stamp and the hash of the bytes that were decoded. Their pixels come with it if
    the whole reading is new.
    """
    if capture.is_scored(codes, framing):
        return capture, None
    try:
        photo, version = read_identified(
            capture.path, lambda: Pyramid.read(capture.path, capture.page)
        )
    except FileError as error:
        return replace(capture, error=error.cause), None
    known = capture.reading_for(framing) if version.hash == capture.hash else None
    if known:
        reading = with_measures(known, photo.grey.pixels, codes)
    else:
        reading = measure_capture(photo, codes, framing, capture.corners, capture.turn)
    scored = replace(capture, reading=reading, stamp=version.stamp, hash=version.hash)
    return scored, None if known else photo


def score_captures(
    captures: Sequence[Capture], codes: Collection[str], framing: Framing, job: Job | None = None
) -> Iterator[Capture]:
    """Give each a reading or an error, in order, on all cores. What one has already is kept."""
    return parallel_map(
        lambda capture: score_capture(capture, codes, framing)[0],
        captures,
        job,
        pixels=Capture.pixel_count,
    )
