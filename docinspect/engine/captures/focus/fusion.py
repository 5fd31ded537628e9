"""From raw measures to one score: the paper's normalisations and fusions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.i18n import N_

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
    def of(cls, values: np.ndarray) -> Statistics:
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
        N_("Min-max"),
        N_("0 for the lowest value among the profile's photos, and 1 for the highest."),
        lambda values, of: _scaled(values, of.minimum, of.maximum - of.minimum),
    ),
    Normalisation(
        "z-score",
        N_("Z-score"),
        N_("How many standard deviations above the average of the profile's photos."),
        lambda values, of: _scaled(values, of.mean, of.deviation),
    ),
    Normalisation(
        "tanh",
        N_("Tanh"),
        N_("The z-score squeezed between 0 and 1, the average being 0.5."),
        lambda values, of: (np.tanh(0.01 * _scaled(values, of.mean, of.deviation)) + 1) / 2,
    ),
    Normalisation(
        "mad",
        N_("Median deviation (MAD)"),
        N_("Like the z-score, but built on medians, so that a few odd photos do not sway it."),
        lambda values, of: _scaled(values, of.median, of.median_deviation),
    ),
)
_FUSIONS = (
    Fusion("max", N_("Maximum"), N_("The most hopeful measure decides."), np.max, True),
    Fusion("min", N_("Minimum"), N_("The most doubtful measure decides."), np.min, True),
    Fusion("sum", N_("Sum"), N_("The measures are added up."), np.sum),
    Fusion("product", N_("Product"), N_("The measures are multiplied."), np.prod),
    Fusion("mean", N_("Mean"), N_("The measures are averaged."), np.mean),
    Fusion("median", N_("Median"), N_("The middle measure decides."), np.median, True),
    Fusion(
        LINEAR,
        N_("Learned weights"),
        N_("The measures are added up, each with the weight that calibration gave it."),
        np.sum,
    ),
)
NORMALISATIONS = {each.key: each for each in _NORMALISATIONS}
FUSIONS = {each.key: each for each in _FUSIONS}
PLAIN_FUSIONS = tuple(key for key in FUSIONS if key != LINEAR)
"""The paper's six, which need no weights."""


def on_scale(values: ArrayLike, logarithmic: bool) -> np.ndarray:
    """The measures as they are, or their logarithms: by asinh, which also takes 0 and below."""
    numbers = np.asarray(values, float)
    return np.arcsinh(numbers) if logarithmic else numbers


def normalise(table: np.ndarray, normalisation: str) -> np.ndarray:
    """Normalise each row of a (measures, photos) table by that row's own statistics."""
    apply = NORMALISATIONS[normalisation].apply
    return np.array([apply(row, Statistics.of(row)) for row in table])
