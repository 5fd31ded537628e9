"""Zipf's law fitted to an image's patterns: occurrences = constant * rank ** exponent."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

_SHORTEST_SEGMENT = 2  # points: a line needs two
_LARGEST_EXPONENT = 700  # that `np.exp` takes without overflow


@dataclass(frozen=True)
class PowerLaw:
    exponent: float
    constant: float
    first_rank: int
    last_rank: int

    def at(self, ranks: np.ndarray) -> np.ndarray:
        return self.constant * ranks.astype(float) ** self.exponent


@dataclass(frozen=True)
class ZipfFit:
    occurrences: np.ndarray
    """By rank: the commonest pattern's first."""
    whole: PowerLaw | None
    segments: tuple[PowerLaw, ...]
    """Three laws, or none where the image has too few patterns."""


def fit_zipf(counts: np.ndarray) -> ZipfFit:
    """Fit by least squares of log occurrences against log rank. `counts` has any order."""
    occurrences = np.sort(counts)[::-1]
    n = len(occurrences)
    x, y = np.log(np.arange(1, n + 1)), np.log(occurrences.astype(float))

    def law(start: int, stop: int) -> PowerLaw:
        exponent, intercept = np.polyfit(x[start:stop], y[start:stop], 1)
        return PowerLaw(
            float(exponent), float(np.exp(min(intercept, _LARGEST_EXPONENT))), start + 1, stop
        )

    whole = law(0, n) if n >= _SHORTEST_SEGMENT else None
    bounds = (0, *_breakpoints(x, y), n) if n >= 3 * _SHORTEST_SEGMENT else ()
    return ZipfFit(occurrences, whole, tuple(law(*span) for span in pairwise(bounds)))


def _breakpoints(x: np.ndarray, y: np.ndarray) -> tuple[int, int]:
    """The two places to break a line so that three separate fits leave the least squared error."""
    n, gap = len(x), _SHORTEST_SEGMENT
    x, y = x - x.mean(), y - y.mean()
    # Running sums give any segment's error in constant time.
    sums = np.pad(np.cumsum([np.ones(n), x, y, x * x, x * y, y * y], axis=1), ((0, 0), (1, 0)))

    def error(starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        count, sx, sy, sxx, sxy, syy = sums[:, stops] - sums[:, starts]
        spread = np.maximum(sxx - sx * sx / count, 1e-12)
        return np.maximum(syy - sy * sy / count - (sxy - sx * sy / count) ** 2 / spread, 0)

    firsts, seconds = np.arange(gap, n - 2 * gap + 1), np.arange(2 * gap, n - gap + 1)
    heads, tails = error(np.array([0]), firsts), error(seconds, np.array([n]))
    least, best = np.inf, (gap, 2 * gap)
    for at, first in enumerate(firsts.tolist()):
        if heads[at] >= least:  # a longer head only fits worse
            break
        promising = at + np.flatnonzero(tails[at:] < least - heads[at])
        if promising.size:
            totals = heads[at] + error(firsts[[at]], seconds[promising]) + tails[promising]
            if totals.min() < least:
                least, best = totals.min(), (first, int(seconds[promising[totals.argmin()]]))
    return best
