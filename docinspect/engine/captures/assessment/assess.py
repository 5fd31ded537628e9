"""From a photo to its result: what is read from the pixels, then what a profile makes of that."""

from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

import numpy as np

from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.assessment.verdict import Verdict, decide
from docinspect.engine.captures.focus.measures import MEASURES, measure
from docinspect.engine.captures.legibility.defects import Finding, PixelRect
from docinspect.engine.captures.legibility.predict import MODEL_VERSION as MODEL_VERSION
from docinspect.engine.captures.legibility.predict import Legibility, judge
from docinspect.engine.captures.page.outline import Outline, find_outline, outline_at, whole_frame
from docinspect.engine.captures.page.segmentation import LONGEST, segment
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.captures.preparation.survey import find_geometry, geometry_without_text
from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import N_
from docinspect.engine.io.images import Grey, Pixels

type Corners = tuple[tuple[float, float], ...]


class Framing(StrEnum):
    """Which part of a photo is judged."""

    OUTLINE = "outline"
    BOX = "box"
    WHOLE = "whole"


FRAMING_TITLES = {
    Framing.OUTLINE: N_("Four corners"),
    Framing.BOX: N_("The box of Rusiñol et al."),
    Framing.WHOLE: N_("The whole image"),
}


@dataclass(frozen=True)
class Measurements:
    """All that comes from the pixels. No profile affects it, and no other photo."""

    size: tuple[int, int]
    framing: Framing
    corners: Corners | None
    """Those that were set by hand."""
    box: PixelRect
    """The paper's crop, on which `measures` are taken: x, y, width and height."""
    outline: Outline
    measures: dict[str, float]
    legibility: Legibility
    turn: int | None = None
    """The turn that was set by hand, in degrees clockwise."""
    model: int = 1
    """The `MODEL_VERSION` that made these measurements."""
    geometry: PageGeometry | None = None
    """How to make the prepared page. The first model's readings have none."""

    @property
    def upright_turn(self) -> int:
        """The clockwise degrees that set the photo upright."""
        return self.geometry.turn if self.geometry else self.turn or 0

    def is_current(self, framing: Framing, corners: Corners | None, turn: int | None) -> bool:
        """Whether measuring the same pixels again, with these settings, would change nothing."""
        made_with = self.model, self.framing, self.corners, self.turn
        return made_with == (MODEL_VERSION, framing, corners, turn)


@dataclass(frozen=True)
class Assessment:
    reading: Measurements
    fused: float | None
    """The paper's score; None until the reading has all of the profile's measures."""
    accuracy: float | None
    """The share of the visible text that OCR should read; None where there is no text."""
    verdict: Verdict
    findings: tuple[Finding, ...]

    @property
    def defects(self) -> list[str]:
        return list(dict.fromkeys(finding.defect for finding in self.findings))


def measure_capture(
    photo: Pyramid | Pixels,
    codes: Iterable[str],
    framing: Framing = Framing.OUTLINE,
    corners: Corners | None = None,
    turn: int | None = None,
    spare: Executor | None = None,
) -> Measurements:
    """Take the measures named by `codes`, find the page of a grey or RGB photo, and judge it.

    `corners` (in pixels) and `turn` (in degrees clockwise) are the user's, and overrule ours.
    Given a `spare` thread, the paper's part of the work is done there meanwhile.
    """
    colour = photo if isinstance(photo, Pyramid) else Pyramid(photo)
    grey, size = colour.grey.pixels, colour.size
    reduced, _ = colour.grey.level(max(size) / LONGEST)

    def papers_part() -> tuple[PixelRect, dict[str, float]]:
        box = (0, 0, *size) if framing == Framing.WHOLE else segment(reduced, size).box
        return box, _measured(grey, box, codes, {})

    paper = spare.submit(papers_part).result if spare else cache(papers_part)
    if corners:
        outline = outline_at(corners, size)
    else:
        outline = find_outline(grey) if framing == Framing.OUTLINE else _around(paper()[0], size)
    is_given = bool(corners) or framing != Framing.OUTLINE
    geometry = find_geometry(colour.grey, outline, is_set_by_hand=is_given)
    if turn is not None:
        geometry = geometry.turned(turn)
    legibility = judge(colour, outline, geometry)
    if legibility.accuracy is None:
        geometry = geometry_without_text(size, outline, is_given).turned(turn or 0)
    box, measures = paper()
    return Measurements(
        size, framing, corners, box, outline, measures, legibility, turn, MODEL_VERSION, geometry
    )


def with_measures(reading: Measurements, grey: Grey, codes: Iterable[str]) -> Measurements:
    return replace(reading, measures=_measured(grey, reading.box, codes, reading.measures))


def _measured(
    grey: Grey, box: PixelRect, codes: Iterable[str], known: dict[str, float]
) -> dict[str, float]:
    x, y, width, height = box
    lacking = [code for code in codes if code not in known]
    values = known | measure(grey[y : y + height, x : x + width], lacking)
    return {code: values[code] for code in MEASURES if code in values}


def _around(box: PixelRect, size: tuple[int, int]) -> Outline:
    x, y, width, height = box
    if (width, height) == size:
        return whole_frame(size)
    return outline_at([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], size)


def apply_profile(reading: Measurements, profile: Profile) -> Assessment:
    accuracy = reading.legibility.accuracy
    accuracy = None if accuracy is None else profile.calibrated(accuracy)
    verdict, findings = decide(reading.legibility, profile.policy, accuracy)
    measured = reading.measures.keys() >= set(profile.measures)
    return Assessment(
        reading, profile.fuse(reading.measures) if measured else None, accuracy, verdict, findings
    )


def checked_request(
    profile: Profile, measures: Iterable[str], framing: str
) -> tuple[set[str], Framing]:
    """The measures to take and the framing, from what a programmer passed."""
    codes = {
        *profile.measures,
        *(code.upper() for code in ([measures] if isinstance(measures, str) else measures)),
    }
    if not codes <= MEASURES.keys() or framing not in tuple(Framing):
        raise DocinspectError(
            f"The measures are {', '.join(MEASURES)}; the framings, {', '.join(Framing)}."
        )
    return codes, Framing(framing)


def assess(
    photo: str | Path | Pixels,
    profile: Profile | None = None,
    *,
    page: int = 1,
    measures: Iterable[str] = (),
    framing: Framing | str = Framing.OUTLINE,
) -> Assessment:
    """Judge a file, or an array of grey or RGB bytes. `measures` are taken beside the profile's."""
    profile = profile or default_profile()
    request = checked_request(profile, measures, framing)
    if isinstance(photo, str | Path):
        pyramid = Pyramid.read(Path(photo), page)
    elif (
        photo.dtype == np.uint8 and photo.size and photo.ndim > 1 and photo.shape[2:] in ((), (3,))
    ):
        pyramid = Pyramid(photo)
    else:
        raise DocinspectError("An array must be of uint8, in grey or RGB.")
    with ThreadPoolExecutor(1) as spare:
        return apply_profile(measure_capture(pyramid, *request, spare=spare), profile)
