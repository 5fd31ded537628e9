"""A profile: everything that turns raw measures into a score, and a score into a verdict."""

import json
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from docinspect.engine.captures.assessment.verdict import Policy, Verdict
from docinspect.engine.captures.focus.fusion import (
    FUSIONS,
    LINEAR,
    NORMALISATIONS,
    PLAIN_FUSIONS,
    Statistics,
    on_scale,
)
from docinspect.engine.captures.focus.measures import MEASURES
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.captures.legibility.predict import MODEL_VERSION
from docinspect.engine.errors import FileError, as_file_error
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import atomic_write
from docinspect.engine.io.upgrades import latest_version, upgrade
from docinspect.engine.networks import model_bytes

FORMAT = "docinspect-profile"
SHIPPED = "profile.json"

_UNCHANGED = ((0, 0), (1, 1))  # the accuracy map of a profile that was never calibrated
_DEFECTS_NEW_IN_2 = ("covered", "several-pages", "handwriting", "unreadable-area", "crumpled")
_MOST_BYTES = 1_000_000  # far more than any profile holds
_LARGEST_SCORE = 1e12  # keeps a product of 24 finite, whatever the stored statistics

_Share = Annotated[float, Field(ge=0, le=1)]


def _from_version_1(fields: dict[str, Any]) -> None:
    """Mark the calibration as the first model's, and have the new defects force a review."""
    fields["score_model"] = 1
    policy = fields.get("policy")
    if isinstance(policy, dict) and isinstance(policy.get("forced"), dict):
        forced = dict.fromkeys(_DEFECTS_NEW_IN_2, Verdict.REVIEW) | policy["forced"]
        fields["policy"] = policy | {"forced": forced}


_UPGRADES = (_from_version_1,)
VERSION = latest_version(_UPGRADES)


class Profile(BaseModel):
    """It stores its own statistics, so that a photo scores the same alone and in any batch."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: str = FORMAT
    version: int = Field(VERSION, ge=1, le=VERSION)
    name: str = Field(min_length=1)
    measures: tuple[str, ...] = Field(min_length=1)
    logarithmic: bool = False
    """Whether the measures' logarithms take their place, in `statistics` too."""
    normalisation: str
    fusion: str
    weights: dict[str, Annotated[float, Field(ge=-_LARGEST_SCORE, le=_LARGEST_SCORE)]] = {}
    """What the `linear` fusion multiplies each normalised measure by; 0 for one not named."""
    statistics: dict[str, Statistics]
    accuracy_map: tuple[tuple[_Share, _Share], ...] = Field(_UNCHANGED, min_length=2)
    """Points of a rising curve from the model's predicted accuracy to the user's own OCR's."""
    score_model: int = Field(MODEL_VERSION, ge=1)
    """The version of the model that `accuracy_map` and the thresholds were fitted to."""
    cross_validated_lcc: float | None = Field(None, ge=-1, le=1)
    policy: Policy = Field(default_factory=Policy)

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, fields: Any, info: ValidationInfo) -> Any:
        """It is done here because batches hold profiles too. The context is the file's path."""
        if isinstance(fields, dict) and isinstance(version := fields.get("version"), int):
            fields = fields | {"version": VERSION}
            upgrade(info.context or Path(SHIPPED), fields, version, _UPGRADES)
        return fields

    @model_validator(mode="after")
    def _check(self) -> Self:
        steps = list(pairwise(self.accuracy_map))
        sound = {
            "measures": len(MEASURES.keys() & self.measures) == len(self.measures),
            "normalisation": self.normalisation in NORMALISATIONS,
            "fusion": self.fusion in self.fusions,
            "weights": self.weights.keys() <= MEASURES.keys(),
            "statistics": self.statistics.keys() == MEASURES.keys(),
            "accuracy_map": all(x < next_x and y <= next_y for (x, y), (next_x, next_y) in steps),
            "policy": 0 <= self.policy.retake_below <= self.policy.accept_from <= 1
            and self.policy.forced.keys() <= DEFECTS.keys()
            and Verdict.NO_TEXT not in self.policy.forced.values(),
        }
        if faults := [field for field in sound if not sound[field]]:
            raise ValueError(", ".join(faults))
        return self

    @property
    def fusions(self) -> tuple[str, ...]:
        """The fusions that can be chosen: `linear` only once there are weights."""
        return tuple(FUSIONS) if self.weights else PLAIN_FUSIONS

    @property
    def needs_calibration(self) -> bool:
        """Whether it was calibrated for another model, whose scores meant something else."""
        was_calibrated = self.accuracy_map != _UNCHANGED or self.cross_validated_lcc is not None
        return was_calibrated and self.score_model != MODEL_VERSION

    def calibration_notice(self) -> str:
        """What to tell the user of a profile that `needs_calibration`; empty for any other."""
        if not self.needs_calibration:
            return ""
        return tr(
            "The profile “{name}” was calibrated for an earlier score, and should be calibrated "
            "again. Until then, its thresholds apply to the uncalibrated score.",
            name=self.name,
        )

    def for_current_model(self) -> Profile:
        """The profile to start a calibration from: any other model's accuracy map is dropped."""
        if self.score_model == MODEL_VERSION:
            return self
        return self.changed(accuracy_map=_UNCHANGED, score_model=MODEL_VERSION)

    def changed(self, **fields: Any) -> Profile:
        """A validated copy with some fields replaced."""
        return Profile(**(dict(self) | fields))

    def normalised(self, values: Mapping[str, float]) -> dict[str, float]:
        """Normalise the given raw measures, including those that the profile does not fuse."""
        apply = NORMALISATIONS[self.normalisation].apply
        scores = [
            apply(on_scale(value, self.logarithmic), self.statistics[code])
            for code, value in values.items()
        ]
        bounded = np.clip(scores, -_LARGEST_SCORE, _LARGEST_SCORE)
        return dict(zip(values, bounded.tolist(), strict=True))

    def fuse(self, values: Mapping[str, float]) -> float:
        """The paper's score, from raw values of at least the profile's own measures."""
        return float(FUSIONS[self.fusion].apply(self._terms(values)))

    def deciding(self, values: Mapping[str, float]) -> str | None:
        """The code of the measure that gives the fused score, or None if several are combined.

        Where the median falls between two measures, it is the lower one.
        """
        fusion = FUSIONS[self.fusion]
        if not fusion.selects:
            return None
        terms = self._terms(values)
        return self.measures[np.where(terms <= fusion.apply(terms), terms, -np.inf).argmax()]

    def calibrated(self, accuracy: float) -> float:
        """Turn the model's predicted accuracy into that of the OCR this profile was fitted to."""
        if self.needs_calibration:
            return accuracy
        predicted, true = zip(*self.accuracy_map, strict=True)
        return float(np.interp(accuracy, predicted, true))

    def _terms(self, values: Mapping[str, float]) -> np.ndarray:
        scores = self.normalised({code: values[code] for code in self.measures})
        if self.fusion == LINEAR:
            return np.array([score * self.weights.get(code, 0) for code, score in scores.items()])
        return np.array(list(scores.values()))


@cache
def default_profile() -> Profile:
    """The paper's best choice: the minimum of the z-scores of GRA1, GRA2, GRA4 and STA8."""
    return Profile.model_validate_json(model_bytes(SHIPPED))


def load_profile(path: str | Path) -> Profile:
    """Read a profile of any version up to this one. `docs/format-profile.md` specifies it."""
    path = Path(path)
    with as_file_error(path), path.open("rb") as file:
        content = file.read(_MOST_BYTES)
    remedy = tr("Choose a profile saved by docinspect, or calibrate again.")
    try:
        fields = json.loads(content)
    except ValueError, RecursionError:
        raise FileError(path, tr("the file is damaged, or is not a profile"), remedy) from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FileError(path, tr("the file is not a profile"), remedy)
    try:
        return Profile.model_validate({"version": 1} | fields, context=path)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or fault["ctx"]["error"]
        cause = tr("the profile has a missing or wrong value for {field}", field=place)
        raise FileError(path, cause, remedy) from None


def save_profile(profile: Profile, path: Path) -> None:
    with atomic_write(path) as file:
        file.write(profile.model_dump_json(indent=2).encode() + b"\n")
