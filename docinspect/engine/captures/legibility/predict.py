"""How much of a capture's text OCR would read, predicted with no OCR."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docinspect.engine.captures.legibility import tiles
from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.captures.legibility.diagnosis import Evidence, diagnose
from docinspect.engine.captures.legibility.text_map import PixelRect, TextMap, find_text
from docinspect.engine.captures.page.outline import Outline
from docinspect.engine.io.images import Grey

MODEL_VERSION = 2
"""Raise it with any change to the geometry, the score or the defects: batches are then rescored."""

_DISBELIEVED, _BELIEVED = 0.6, 0.7
_FEW_AND_MANY, _BELIEF_NEEDED = (300, 1200), (0.72, 0.6)  # a pageful is seldom a mirage
_PLAINLY_READ = 0.85
_FEWEST_CHARACTERS = 3


@dataclass(frozen=True)
class Tile:
    box: PixelRect
    """A part of the text."""
    accuracy: float
    weight: float
    """Its share of the characters."""
    window: PixelRect
    """The square within it, a few letters wide, that was examined."""


@dataclass(frozen=True)
class Legibility:
    accuracy: float | None
    """The share of the visible characters that OCR would read; None where there is no text."""
    tiles: tuple[Tile, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Worst first. `verdict.decide` picks those to show."""


def judge(grey: Grey, outline: Outline) -> Legibility:
    """Judge the text within an outline."""
    legibility = _judged(grey, outline, find_text(grey, outline))
    if legibility.accuracy is None:  # or the type is as large as a sign's
        from_afar = _judged(grey, outline, find_text(grey, outline, distance=4))
        if (from_afar.accuracy or 0) > _PLAINLY_READ:
            return from_afar
    return legibility


def _judged(grey: Grey, outline: Outline, found: TextMap) -> Legibility:
    regions = tiles.divide(found, (grey.shape[1], grey.shape[0]))
    if not regions:
        return Legibility(None)
    cuttings = [tiles.cut(grey, region.window, found.turns) for region in regions]
    scores = tiles.read(cuttings)
    accuracies = tiles.chance(scores.log_odds)
    characters = _characters(regions, scores.text, accuracies)
    if characters.sum() < _FEWEST_CHARACTERS:
        return Legibility(None)
    weights = characters / characters.sum()
    brightness = np.quantile([each.pixels[::2, ::2] for each in cuttings], 0.95, axis=(1, 2))
    evidence = Evidence([region.box for region in regions], weights, scores, brightness)
    return Legibility(
        round(float(accuracies @ weights), 4),
        tuple(
            Tile(region.box, round(float(accuracy), 3), round(float(weight), 4), region.window)
            for region, accuracy, weight in zip(regions, accuracies, weights, strict=True)
            if weight
        ),
        diagnose(grey, outline, found, evidence),
    )


def _characters(
    regions: Sequence[tiles.Region], text: np.ndarray, accuracies: np.ndarray
) -> np.ndarray:
    """How many characters each region holds, going by both networks' belief that it is text.

    The finder has the larger say, because text blurred past reading shows only from afar.
    """
    characters = np.array([region.characters for region in regions])
    belief = 0.8 * np.array([region.certainty for region in regions]) + 0.2 * text
    plainly_read = characters[text * accuracies > _PLAINLY_READ].sum() >= _FEWEST_CHARACTERS
    needed = np.interp(characters.sum(), _FEW_AND_MANY, _BELIEF_NEEDED)
    if not plainly_read and np.average(belief, weights=characters) < needed:
        return np.zeros_like(characters)
    return characters * np.interp(belief, (_DISBELIEVED, _BELIEVED), (0, 1))
