"""The paper's 24 focus measures. Most grow as an image gets sharper."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from docinspect.engine.captures.focus.moments import ratio
from docinspect.engine.captures.focus.responses import Responses
from docinspect.engine.i18n import N_
from docinspect.engine.io.images import Grey


class Family(StrEnum):
    GRADIENT = N_("Gradient")
    LAPLACIAN = N_("Laplacian")
    WAVELET = N_("Wavelet")
    STATISTICS = N_("Statistics")
    OTHER = N_("Miscellaneous")


@dataclass(frozen=True)
class Measure:
    code: str
    name: str
    family: Family
    tooltip: str
    value: Callable[[Responses], float]


_TABLE = (
    Measure(
        "GRA1",
        N_("Gaussian derivative"),
        Family.GRADIENT,
        N_("How strong the edges are once fine noise has been smoothed away."),
        lambda page: page.gaussian_energy,
    ),
    Measure(
        "GRA2",
        N_("Gradient energy"),
        Family.GRADIENT,
        N_("How much neighbouring pixels differ, across and down, with large steps counting most."),
        lambda page: page.gradient_energy,
    ),
    Measure(
        "GRA3",
        N_("Thresholded absolute gradient"),
        Family.GRADIENT,
        N_("The average step between neighbouring pixels, where there is one."),
        lambda page: page.strong_gradient,
    ),
    Measure(
        "GRA4",
        N_("Squared gradient"),
        Family.GRADIENT,
        N_("How much neighbouring pixels differ from left to right only."),
        lambda page: page.strong_energy_across,
    ),
    Measure(
        "GRA6",
        N_("Tenengrad"),
        Family.GRADIENT,
        N_("The average strength of the edges that a Sobel filter finds."),
        lambda page: page.sobel_energy.mean,
    ),
    Measure(
        "GRA7",
        N_("Tenengrad variance"),
        Family.GRADIENT,
        N_("How far the strongest edges stand out from the rest of the page."),
        lambda page: page.sobel_energy.variance,
    ),
    Measure(
        "LAP1",
        N_("Energy of Laplacian"),
        Family.LAPLACIAN,
        N_("How much each pixel differs from those around it, which noise also raises."),
        lambda page: page.laplacian.mean_square,
    ),
    Measure(
        "LAP2",
        N_("Modified Laplacian"),
        Family.LAPLACIAN,
        N_("How abruptly the edges begin and end, across and down."),
        lambda page: page.straight_bends,
    ),
    Measure(
        "LAP3",
        N_("Diagonal Laplacian"),
        Family.LAPLACIAN,
        N_("How abruptly the edges begin and end, along the diagonals too."),
        lambda page: page.straight_bends + page.diagonal_bends / math.sqrt(2),
    ),
    Measure(
        "LAP4",
        N_("Variance of Laplacian"),
        Family.LAPLACIAN,
        N_("The most common test of blur: the spread of the finest detail."),
        lambda page: page.laplacian.variance,
    ),
    Measure(
        "WAV1",
        N_("Sum of wavelet coefficients"),
        Family.WAVELET,
        N_("The average amount of detail at the finest scale."),
        lambda page: sum(band.mean for band in page.wavelets.details),
    ),
    Measure(
        "WAV2",
        N_("Variance of wavelet coefficients"),
        Family.WAVELET,
        N_("How unevenly the finest detail is spread over the page."),
        lambda page: sum(band.variance for band in page.wavelets.details),
    ),
    Measure(
        "WAV3",
        N_("Ratio of wavelet coefficients"),
        Family.WAVELET,
        N_("The strength of the finest detail, relative to the page's brightness."),
        lambda page: ratio(
            sum(band.mean_square for band in page.wavelets.details),
            sum(band.mean for band in page.wavelets.approximations),
        ),
    ),
    Measure(
        "STA3",
        N_("Grey-level variance"),
        Family.STATISTICS,
        N_("The page's overall contrast, as the standard deviation of its greys."),
        lambda page: math.sqrt(page.levels.variance),
    ),
    Measure(
        "STA4",
        N_("Grey-level local variance"),
        Family.STATISTICS,
        N_("How much the contrast of small patches varies over the page."),
        lambda page: page.local_variance.variance,
    ),
    Measure(
        "STA5",
        N_("Normalised grey-level variance"),
        Family.STATISTICS,
        N_("The page's overall contrast, relative to its brightness."),
        lambda page: ratio(page.levels.variance, page.levels.mean),
    ),
    Measure(
        "STA7",
        N_("Histogram entropy"),
        Family.STATISTICS,
        N_("How many different greys the page makes use of."),
        lambda page: page.entropy,
    ),
    Measure(
        "STA8",
        N_("Histogram range"),
        Family.STATISTICS,
        N_("The gap between the darkest and the brightest pixel."),
        lambda page: page.level_range,
    ),
    Measure(
        "MIS2",
        N_("Brenner's measure"),
        Family.OTHER,
        N_("How much pixels differ from those two places away."),
        lambda page: page.wide_gradient.mean_square,
    ),
    Measure(
        "MIS4",
        N_("Image curvature"),
        Family.OTHER,
        N_("How steep and curved the page is, taking brightness as height."),
        lambda page: page.curvature,
    ),
    Measure(
        "MIS5",
        N_("Helmli and Scherer's mean"),
        Family.OTHER,
        N_("How many times brighter or darker a pixel is than its surroundings."),
        lambda page: page.local_contrast.mean,
    ),
    Measure(
        "MIS7",
        N_("Steerable filters"),
        Family.OTHER,
        N_("The strength of smoothed edges, each taken in its own direction."),
        lambda page: page.steered.mean,
    ),
    Measure(
        "MIS8",
        N_("Spatial frequency"),
        Family.OTHER,
        N_("The average steepness of the change from one pixel to the next."),
        lambda page: page.gradient_size.mean,
    ),
    Measure(
        "MIS9",
        N_("Vollath's autocorrelation"),
        Family.OTHER,
        N_("How much more a row resembles the next row than the one after."),
        lambda page: page.autocorrelation.mean,
    ),
)
MEASURES = {each.code: each for each in _TABLE}


def measure(grey: Grey, codes: Iterable[str] = MEASURES, threshold: float = 0) -> dict[str, float]:
    """The raw values of some measures. `threshold` is that of GRA3 and GRA4, in grey levels."""
    page = Responses(grey, threshold)
    return {code: float(MEASURES[code].value(page)) for code in codes}
