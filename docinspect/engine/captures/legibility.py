"""How much of a capture's text OCR would read, predicted with no OCR."""

from dataclasses import dataclass

import numpy as np

from docinspect.engine.captures import tiles
from docinspect.engine.captures.defects import Finding
from docinspect.engine.captures.diagnosis import Evidence, diagnose
from docinspect.engine.captures.outline import Outline
from docinspect.engine.captures.text_map import Box, find_text
from docinspect.engine.images import Grey

_NOT_TEXT = 0.2  # a tile whose chance of being text is lower is dropped
_FEWEST_CHARACTERS = 4


@dataclass(frozen=True)
class Tile:
    box: Box
    """A part of the text."""
    accuracy: float
    weight: float
    """Its share of the characters."""
    window: Box
    """The square within it, a few letters wide, that was examined."""


@dataclass(frozen=True)
class Legibility:
    accuracy: float | None
    """The share of the visible characters that OCR would read; None where there is no text."""
    tiles: tuple[Tile, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Worst first. `verdict.decide` picks those to show."""

    @property
    def worst_tile(self) -> Tile | None:
        return min(self.tiles, key=lambda tile: tile.accuracy, default=None)


def judge(grey: Grey, outline: Outline) -> Legibility:
    """Judge the text within an outline."""
    found = find_text(grey, outline)
    regions = tiles.divide(found, (grey.shape[1], grey.shape[0]))
    if not regions:
        return Legibility(None)
    cuttings = [tiles.cut(grey, region.window, found.turns) for region in regions]
    readings = tiles.read(cuttings)
    characters = np.array([region.characters for region in regions])
    characters *= readings.text * (readings.text > _NOT_TEXT)
    if characters.sum() < _FEWEST_CHARACTERS:
        return Legibility(None)
    weights = characters / characters.sum()
    accuracies = tiles.chance(readings.log_odds)
    brightness = np.quantile([each.pixels[::2, ::2] for each in cuttings], 0.95, axis=(1, 2))
    evidence = Evidence([region.box for region in regions], weights, readings, brightness)
    return Legibility(
        round(float(accuracies @ weights), 4),
        tuple(
            Tile(region.box, round(float(accuracy), 3), round(float(weight), 4), region.window)
            for region, accuracy, weight in zip(regions, accuracies, weights, strict=True)
            if weight
        ),
        diagnose(grey, outline, found, evidence),
    )
