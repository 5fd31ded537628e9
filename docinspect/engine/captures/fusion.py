"""From raw measures to one score: the paper's normalisations and fusions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.language import phrase

LINEAR = "linear"


@dataclass(frozen=True)
class Statistics:
    """How one measure was spread over the photos that a profile was made from."""

    minimum: float
    maximum: float
    mean: float
    deviation: float
    median: float
    median_deviation: float

    @classmethod
    def of(cls, values: np.ndarray) -> "Statistics":
        median = np.median(values)
        spread = np.median(np.abs(values - median))
        figures = values.min(), values.max(), values.mean(), values.std(), median, spread
        return cls(*map(float, figures))


@dataclass(frozen=True)
class Normalisation:
    key: str
    name: str
    tooltip: str
    apply: Callable[[np.ndarray, Statistics], np.ndarray]


@dataclass(frozen=True)
class Fusion:
    key: str
    name: str
    tooltip: str
    apply: Callable[..., np.ndarray]
    """Takes normalised values and the `axis` along which their measures lie."""
    selects: bool = False
    """Whether the score is one measure's value, so that this measure can be said to decide."""


def _scaled(values: np.ndarray, origin: float, unit: float) -> np.ndarray:
    """A measure that never varied has no unit to go by, and keeps its own."""
    return (values - origin) / (unit if unit > 1e-12 * max(1, abs(origin)) else 1)


_NORMALISATIONS = (
    Normalisation(
        "min-max",
        phrase("Min-max"),
        phrase("0 for the lowest value among the profile's photos, and 1 for the highest."),
        lambda values, of: _scaled(values, of.minimum, of.maximum - of.minimum),
    ),
    Normalisation(
        "z-score",
        phrase("Z-score"),
        phrase("How many standard deviations above the average of the profile's photos."),
        lambda values, of: _scaled(values, of.mean, of.deviation),
    ),
    Normalisation(
        "tanh",
        phrase("Tanh"),
        phrase("The z-score squeezed between 0 and 1, the average being 0.5."),
        lambda values, of: (np.tanh(0.01 * _scaled(values, of.mean, of.deviation)) + 1) / 2,
    ),
    Normalisation(
        "mad",
        phrase("Median deviation (MAD)"),
        phrase("Like the z-score, but built on medians, so that a few odd photos do not sway it."),
        lambda values, of: _scaled(values, of.median, of.median_deviation),
    ),
)
_FUSIONS = (
    Fusion("max", phrase("Maximum"), phrase("The most hopeful measure decides."), np.max, True),
    Fusion("min", phrase("Minimum"), phrase("The most doubtful measure decides."), np.min, True),
    Fusion("sum", phrase("Sum"), phrase("The measures are added up."), np.sum),
    Fusion("product", phrase("Product"), phrase("The measures are multiplied."), np.prod),
    Fusion("mean", phrase("Mean"), phrase("The measures are averaged."), np.mean),
    Fusion("median", phrase("Median"), phrase("The middle measure decides."), np.median, True),
    Fusion(
        LINEAR,
        phrase("Learned weights"),
        phrase("The measures are added up, each with the weight that calibration gave it."),
        np.sum,
    ),
)
NORMALISATIONS = {each.key: each for each in _NORMALISATIONS}
FUSIONS = {each.key: each for each in _FUSIONS}
PLAIN_FUSIONS = tuple(key for key in FUSIONS if key != LINEAR)
"""The paper's six, which need no weights."""


def on_scale(values: ArrayLike, logarithmic: bool) -> np.ndarray:
    """The measures as they are, or their logarithms: by asinh, which also takes 0 and below."""
    return np.arcsinh(values) if logarithmic else np.asarray(values, float)


def normalise(table: np.ndarray, normalisation: str) -> np.ndarray:
    """Normalise each row of a (measures, photos) table by that row's own statistics."""
    apply = NORMALISATIONS[normalisation].apply
    return np.array([apply(row, Statistics.of(row)) for row in table])
