"""A profile: everything that turns raw measures into a score, and a score into a verdict."""

import json
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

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
from docinspect.engine.errors import FileError, as_file_error, newer_version
from docinspect.engine.i18n import tr
from docinspect.engine.io.files import atomic_write
from docinspect.engine.networks import model_bytes

FORMAT = "docinspect-profile"
VERSION = 1
SHIPPED = "profile.json"

_MOST_BYTES = 1_000_000
_LARGEST_SCORE = 1e12  # keeps a product of 24 finite, whatever the stored statistics

_Share = Annotated[float, Field(ge=0, le=1)]


class Profile(BaseModel):
    """Statistics are stored, so that a photo scores the same alone and in any batch."""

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
    accuracy_map: tuple[tuple[_Share, _Share], ...] = Field(((0, 0), (1, 1)), min_length=2)
    """Points of a rising curve from the model's predicted accuracy to the user's own OCR's."""
    cross_validated_lcc: float | None = Field(None, ge=-1, le=1)
    policy: Policy = Field(default_factory=Policy)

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

    def changed(self, **fields: Any) -> "Profile":
        """A validated copy with some fields replaced."""
        return Profile(**(dict(self) | fields))

    def normalised(self, values: Mapping[str, float]) -> dict[str, float]:
        """Normalise whichever raw measures are given, be they fused or not."""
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
        """The measure that the score is taken from; of two middle ones, the lower."""
        fusion = FUSIONS[self.fusion]
        if not fusion.selects:
            return None
        terms = self._terms(values)
        return self.measures[np.where(terms <= fusion.apply(terms), terms, -np.inf).argmax()]

    def calibrated(self, accuracy: float) -> float:
        """Turn the model's predicted accuracy into that of the OCR this profile was fitted to."""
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
    path = Path(path)
    with as_file_error(path), path.open("rb") as file:
        content = file.read(_MOST_BYTES)
    remedy = tr("Choose a profile saved by docinspect, or calibrate again.")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise FileError(path, tr("the file is damaged, or is not a profile"), remedy) from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FileError(path, tr("the file is not a profile"), remedy)
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise newer_version(path)
    try:
        return Profile.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or fault["ctx"]["error"]
        cause = tr("the profile has a missing or wrong value for {field}", field=place)
        raise FileError(path, cause, remedy) from None


def save_profile(profile: Profile, path: Path) -> None:
    with atomic_write(path) as file:
        file.write(profile.model_dump_json(indent=2).encode() + b"\n")
