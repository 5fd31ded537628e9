"""Where paper and text are in a reduced picture, and which way the lines run at each place."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from docinspect.engine.io.images import Grey
from docinspect.engine.networks import run_network

MODEL = "line_finder.onnx"
CELL = 8
"""The side of a cell of the maps, in pixels of the reduced picture."""
STRIDE = 32
"""The picture's sides must be multiples of this."""

_SURE_TEXT = 0.7
_NEARLY_LEVEL = 0.1  # radians: steeper lines are left to the network alone
_REFINING_CELLS = 9  # the side of the window: more is steadier, and corrects less locally
_SLOPE_GAIN = 1.18  # smeared words are a little more level than their line: measured on drawn pages
_PULL = 0.12  # towards the whole page's correction, where a window holds little text
_FEWEST_CELLS = 6  # of sure text: about two words
LOG_LEVELS = np.log(np.arange(6, 262, dtype=np.float32))


@dataclass(frozen=True)
class LineMap:
    """One value for each cell. Angles are in radians, clockwise, from -90° to 90°."""

    paper: np.ndarray
    text: np.ndarray
    """The probabilities of paper and of text."""
    type_size: np.ndarray
    """About the em, in pixels of the reduced picture."""
    line_angle: np.ndarray
    """Of the lines of text and the rules, from the horizontal."""
    margin_angle: np.ndarray
    """Of the margins and the columns, from the vertical."""
    line_error: np.ndarray
    margin_error: np.ndarray
    """How far the network expects each of its two angles to be from the truth."""

    @property
    def is_text(self) -> np.ndarray:
        return self.text > 0.5

    @property
    def is_sure_text(self) -> np.ndarray:
        return self.text > _SURE_TEXT

    @property
    def has_text(self) -> bool:
        return bool(np.count_nonzero(self.is_sure_text) >= _FEWEST_CELLS)

    def usual_type_size(self) -> float:
        """The median em, in pixels of the reduced picture."""
        return float(np.median(self.type_size[self.is_text]))

    def runs_sideways(self) -> bool:
        """Whether most of the text runs down the picture, and not across it."""
        return bool(np.cos(2 * self.line_angle[self.is_text]).sum() < 0)

    @property
    def centres(self) -> np.ndarray:
        """The (x, y) of each cell's centre, in pixels of the reduced picture."""
        rows, columns = np.indices(self.text.shape)
        return (np.dstack([columns, rows]) + 0.5) * CELL


def find_lines(small: Grey) -> LineMap:
    """Map a picture whose type is from 3 to 30 pixels tall. About 7 is best."""
    (maps,) = run_network(MODEL, network_input(small)[None], "maps")
    paper, text, log_size, line_cos, line_sin, margin_cos, margin_sin, *log_errors = maps[0]
    # A line has no head or tail, so the network works with twice its angle.
    line_error, margin_error = np.exp(np.clip(log_errors, -6, 2)) / 2
    # Torn between two directions, as in a column of prices, it gives a short vector.
    line_error = np.maximum(line_error, 0.4 - 0.5 * np.hypot(line_cos, line_sin))
    return LineMap(
        _probability(paper),
        _probability(text),
        np.exp(log_size.clip(0.5, 4.5)),
        np.arctan2(line_sin, line_cos) / 2,
        np.arctan2(margin_sin, margin_cos) / 2,
        line_error,
        margin_error,
    )


def _probability(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def refined(lines: LineMap, small: Grey) -> LineMap:
    """Correct the angles of nearly level lines, which the network has only to about half a degree.

    Smeared along their length, lines of text become stripes, whose gradient gives their slope.
    """
    if not lines.has_text:
        return lines
    smear = round(lines.usual_type_size()) * 2 + 1, 1
    stripes = cv2.blur(cv2.blur(cv2.LUT(small, LOG_LEVELS), smear), smear)
    across, down = (cv2.Sobel(stripes, -1, *order) for order in ((1, 0), (0, 1)))
    grid = lines.text.shape[::-1]
    mixed, energy = (
        cv2.resize(each * down, grid, interpolation=cv2.INTER_AREA) for each in (across, down)
    )
    is_used = lines.is_text & (np.abs(lines.line_angle) < _NEARLY_LEVEL)
    if not is_used.any():
        return lines
    # A band's edge or a rule must not outweigh the text around it.
    weights = is_used / (energy + np.median(energy[is_used]) + np.float32(1e-9))
    errors = (-_SLOPE_GAIN * mixed - lines.line_angle * energy) * weights
    local_errors, local_weights = (
        cv2.blur(each, (_REFINING_CELLS,) * 2) for each in (errors, energy * weights)
    )
    overall = errors.sum() / ((energy * weights).sum() + _FEWEST_CELLS)
    correction = (local_errors + _PULL * overall) / (local_weights + _PULL)
    return replace(lines, line_angle=lines.line_angle + correction)


def network_input(small: Grey) -> np.ndarray:
    """Two planes that exposure does not change: fine detail, and brightness against the paper's."""
    level = cv2.LUT(small, LOG_LEVELS)
    around = cv2.blur(level, (9, 9))
    detail = level - around
    paper = np.quantile(around[::CELL, ::CELL], 0.8)
    return np.stack([detail / (np.abs(detail) + 0.1), level - paper], dtype=np.float32)
