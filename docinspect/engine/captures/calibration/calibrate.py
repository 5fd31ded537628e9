"""Make a profile for one's own photos and OCR, and tell how far it can be trusted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.calibration import fitting
from docinspect.engine.captures.calibration.correlation import lcc, varies
from docinspect.engine.captures.calibration.cross_validation import Choice, Experiment
from docinspect.engine.captures.calibration.mistakes import Mistakes, count_mistakes
from docinspect.engine.captures.calibration.subset_search import PAIRINGS, Pairing
from docinspect.engine.captures.focus.fusion import Statistics
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.captures.legibility.predict import Legibility
from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job

FEWEST_PHOTOS = 8
USABLE = 0.8
"""The true accuracy from which a photo is worth keeping."""

SLOW = frozenset({"LAP3", "WAV1", "WAV2", "WAV3", "STA4", "MIS4", "MIS5", "MIS7"})
"""The measures that each take longer than decoding the photo."""

_LARGEST_OF_LOGARITHMS = 4  # measures in a subset, so that this second search stays quick
_NARROWEST_TRUTH = 0.01  # true accuracies that differ by less than this give nothing to fit


@dataclass(frozen=True)
class CalibrationSample:
    values: Mapping[str, float]
    """All 24 measures, raw."""
    predicted: float | None
    """The model's own accuracy, before any profile's map; None where it saw no text."""
    truth: float
    """The true accuracy, or a clerk's decision: 1 for accepted and 0 for rejected."""
    document: str = ""
    findings: tuple[Finding, ...] = ()

    @property
    def legibility(self) -> Legibility:
        return Legibility(self.predicted, findings=self.findings)


class Point(NamedTuple):
    before: float
    after: float
    """By a map fitted without this photo's document."""
    true: float


@dataclass(frozen=True)
class Calibration:
    table: dict[Pairing, Choice]
    """The paper's Table II for these photos."""
    linear: Choice
    logarithmic: Choice
    """The best choice when the whole experiment is repeated on the measures' logarithms."""
    kept: Choice
    """Of all those, the one with the best cross-validated LCC; a slow one only if asked for."""
    per_document: bool
    """Whether each `Choice.lcc` is a median over documents, or else pooled."""
    split_by_document: bool
    """If not, shots of one document may have been on both sides of the cross-validation."""
    base_lcc: float | None
    """The pooled LCC of the profile that calibration started from."""
    from_decisions: bool
    """The truth was all 0 or 1, so only thresholds were fitted, and the accuracy map was kept."""
    points: tuple[Point, ...]
    profile: Profile
    mistakes_before: Mistakes
    mistakes_after: Mistakes
    """Each photo is judged by a map and thresholds that were fitted without its document."""

    @property
    def is_better(self) -> bool:
        """Whether the profile takes `kept`. If not, its fused score is left as it was."""
        return _beats(self.kept, self.base_lcc)

    @property
    def errors(self) -> tuple[float, float] | None:
        """The predicted accuracy's mean absolute error before and after the fit."""
        if self.from_decisions or not self.points:
            return None
        before, after, true = np.array(self.points).T
        return float(np.abs(before - true).mean()), float(np.abs(after - true).mean())


def calibrate(
    examples: Sequence[CalibrationSample],
    *,
    name: str,
    base: Profile,
    largest: int = 4,
    pairings: Iterable[Pairing] | None = None,
    slow_measures: bool = False,
    job: Job | None = None,
) -> Calibration:
    """Search subsets of up to `largest` measures, and fit the accuracy map and the thresholds.

    The profile takes measures that are `SLOW`, or the weights of all 24, only with `slow_measures`.
    """
    truth = np.array([example.truth for example in examples], float)
    _check(truth, name, largest)
    raw = np.array([[example.values[code] for example in examples] for code in MEASURES])
    plain = Experiment(raw, truth, [example.document for example in examples])
    allowed = [code for code in MEASURES if slow_measures or code not in SLOW]
    logs = replace(plain, logarithmic=True, allowed=allowed)
    pairings = tuple(pairings or PAIRINGS)
    table, linear = plain.table(largest, pairings, job), plain.learned()
    log_table = logs.table(min(largest, _LARGEST_OF_LOGARITHMS), pairings, job)
    if slow_measures:
        logarithmic = _best([*log_table.values(), logs.learned()])
        kept = _best([*table.values(), linear, logarithmic])
    else:
        slow = [pairing for pairing in table if SLOW.intersection(table[pairing].pooled_measures)]
        quick = replace(plain, allowed=allowed).table(largest, slow, job) if slow else {}
        logarithmic = _best(log_table.values())
        kept = _best([*(table | quick).values(), logarithmic])
    source = logs if kept.logarithmic else plain
    base_lcc = lcc([base.fuse(example.values) for example in examples], truth)
    profile = base.for_current_model().changed(name=name.strip())
    if _beats(kept, base_lcc):
        profile = profile.changed(
            measures=kept.pooled_measures,
            logarithmic=kept.logarithmic,
            normalisation=kept.pairing.normalisation,
            fusion=kept.pairing.fusion,
            weights=dict(zip(MEASURES, source.weights.tolist(), strict=True)),
            statistics=dict(zip(MEASURES, map(Statistics.of, source.values), strict=True)),
            cross_validated_lcc=kept.cross_validated_lcc,
        )

    from_decisions = bool(np.isin(truth, (0, 1)).all())
    predicted = np.array([example.predicted for example in examples], float)
    seen, fold_of = ~np.isnan(predicted), plain.fold_of
    before = after = _mapped(base, predicted[seen])
    if seen.any() and not from_decisions:
        after = _held_out_map(profile, predicted[seen], truth[seen], fold_of[seen])
    error_before, error_after = np.abs(np.subtract([before, after], truth[seen])).sum(axis=1)
    takes_map = error_after < error_before

    def fitted(photos: np.ndarray) -> Profile:
        return _fitted(profile, predicted[photos], truth[photos], takes_map=takes_map)

    held_out = {fold: fitted(seen & (fold_of != fold)) for fold in np.unique(fold_of)}
    return Calibration(
        table=table,
        linear=linear,
        logarithmic=logarithmic,
        kept=kept,
        per_document=bool(plain.shots),
        split_by_document=plain.split_by_document,
        base_lcc=base_lcc,
        from_decisions=from_decisions,
        points=tuple(
            map(Point, before.tolist(), after.tolist(), truth[seen].tolist(), strict=False)
        ),
        profile=fitted(seen),
        mistakes_before=_mistakes(examples, [base] * len(examples)),
        mistakes_after=_mistakes(examples, [held_out[fold] for fold in fold_of]),
    )


def _check(truth: np.ndarray, name: str, largest: int) -> None:
    if not name.strip():
        raise DocinspectError(tr("Give the profile a name."))
    if largest < 1:
        raise DocinspectError(tr("A subset must hold at least one measure."))
    if len(truth) < FEWEST_PHOTOS:
        message = tr(
            "Calibrating needs the truth for at least {least} photos, and has it for {n}.",
            least=FEWEST_PHOTOS,
            n=len(truth),
        )
        raise DocinspectError(message)
    if not varies(truth) or np.ptp(truth) < _NARROWEST_TRUTH:
        raise DocinspectError(
            tr("These photos are all equally good. Calibrating needs both good ones and bad ones.")
        )


def _beats(choice: Choice, base_lcc: float | None) -> bool:
    return choice.cross_validated_lcc > max(base_lcc or 0, 0)


def _best(choices: Iterable[Choice]) -> Choice:
    return max(choices, key=lambda choice: choice.cross_validated_lcc)


def _fitted(
    profile: Profile, predicted: np.ndarray, true: np.ndarray, *, takes_map: bool
) -> Profile:
    """The profile with thresholds, and perhaps an accuracy map, that suit these photos."""
    if not len(true):
        return profile
    if takes_map:
        profile = profile.changed(accuracy_map=fitting.fit_map(predicted, true))
    policy = fitting.fit_thresholds(_mapped(profile, predicted), true >= USABLE, profile.policy)
    return profile.changed(policy=policy)


def _mistakes(examples: Sequence[CalibrationSample], profiles: Sequence[Profile]) -> Mistakes:
    return count_mistakes(
        (example.legibility, profile, example.truth >= USABLE)
        for example, profile in zip(examples, profiles, strict=True)
    )


def _held_out_map(
    base: Profile, predicted: np.ndarray, true: np.ndarray, fold_of: np.ndarray
) -> np.ndarray:
    after = np.zeros(len(true))
    for fold in np.unique(fold_of):
        kept = fold_of != fold
        trial = base.changed(accuracy_map=fitting.fit_map(predicted[kept], true[kept]))
        after[~kept] = _mapped(trial, predicted[~kept])
    return after


def _mapped(profile: Profile, predicted: np.ndarray) -> np.ndarray:
    return np.array([profile.calibrated(accuracy) for accuracy in predicted])
