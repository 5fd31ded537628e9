"""The curve from the mean of a page's tiles to its accuracy: `predict._POOLING`."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import curve_fit
from scipy.special import expit

from docinspect.engine.captures.legibility import tiles
from docinspect.engine.captures.legibility.predict import pooled
from docinspect.engine.networks import run_network
from tools.training.legibility.lessons import Lesson

_FEWEST_TILES, _MOST_TILES = 12, 32


def fit_pooling(lessons: Iterable[Lesson]) -> np.ndarray:
    """The slope and the offset that suit the tile judge that is in the package."""
    accuracy = tiles.OUTPUTS.index("accuracy")
    pages = []
    for lesson in lessons:
        rows = np.flatnonzero(np.isfinite(lesson.truth[:, accuracy]))
        if len(rows) >= _FEWEST_TILES:
            inputs = lesson.inputs[rows[:_MOST_TILES]].astype(np.float32)
            (outputs,) = run_network(tiles.MODEL, inputs, "readings")
            pages.append((expit(outputs[:, accuracy]).mean(), lesson.truth[rows, accuracy].mean()))
    means, truths = np.array(pages, float).T
    return curve_fit(pooled, means, truths, (1, 0))[0]
