"""Photos whose true OCR accuracy is known, measured for evaluating or for calibrating."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from docinspect.engine.captures.assessment.assess import Framing, Measurements, apply_profile
from docinspect.engine.captures.assessment.capture import Basis, Capture, score_captures
from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.verdict import Verdict
from docinspect.engine.captures.calibration.calibrate import CalibrationSample
from docinspect.engine.captures.calibration.correlation import Agreement, agreement
from docinspect.engine.captures.calibration.ground_truth import Truth
from docinspect.engine.errors import FileError
from docinspect.engine.workers import Job

BANDS = {"0.90 and over": 0.9, "0.70 to 0.90": 0.7, "under 0.70": 0.0}
"""Of true accuracy, each with its least."""


@dataclass(frozen=True)
class MeasuredTruth:
    truth: Truth
    reading: Measurements

    @property
    def example(self) -> CalibrationSample:
        truth, legibility = self.truth, self.reading.legibility
        return CalibrationSample(
            self.reading.measures,
            legibility.accuracy,
            truth.accuracy,
            truth.document,
            legibility.findings,
        )


@dataclass(frozen=True)
class Evaluation:
    predicted: Agreement
    """A photo in which no text is seen counts as predicted 0."""
    fused: Agreement
    verdicts: dict[str, dict[Verdict, int]]
    """How the photos in each of `BANDS` were judged."""


def from_decisions(captures: Iterable[Capture]) -> list[Truth]:
    """The clerk's own decisions. Following the verdict, or dropping a repeat, teaches nothing."""
    return [
        Truth(each.path, each.page, float(each.decision.accepted))
        for each in captures
        if each.decision and each.decision.basis == Basis.OWN
    ]


def read_known(
    truths: Iterable[Truth | FileError],
    codes: Collection[str],
    framing: Framing = Framing.OUTLINE,
    job: Job | None = None,
    batch: Iterable[Capture] = (),
) -> tuple[list[MeasuredTruth], list[FileError]]:
    """Measure the photos, but for what `batch` has measured already."""
    found = list(truths)
    problems = [each for each in found if isinstance(each, FileError)]
    sound = [each for each in found if isinstance(each, Truth)]
    held = {(each.path, each.page): replace(each, missing=False) for each in batch}
    places = [(Path(truth.path).absolute(), truth.page) for truth in sound]
    captures = [held.get(place, Capture(*place)) for place in places]
    known = []
    for truth, capture in zip(sound, score_captures(captures, codes, framing, job), strict=True):
        if capture.reading and not capture.error:
            known.append(MeasuredTruth(truth, capture.reading))
        else:
            problems.append(FileError(capture.shown_path, capture.error))
    return known, problems


def evaluate(known: Sequence[MeasuredTruth], profile: Profile) -> Evaluation:
    assessments = [apply_profile(each.reading, profile) for each in known]
    true = [each.truth.accuracy for each in known]
    documents = [each.truth.document for each in known]
    verdicts = {band: dict.fromkeys(Verdict, 0) for band in BANDS}
    for accuracy, assessment in zip(true, assessments, strict=True):
        band = next(band for band, least in BANDS.items() if accuracy >= least)
        verdicts[band][assessment.verdict] += 1
    return Evaluation(
        agreement([each.accuracy or 0 for each in assessments], true, documents),
        agreement([each.fused or 0 for each in assessments], true, documents),
        verdicts,
    )
