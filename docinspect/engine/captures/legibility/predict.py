"""How much of a capture's text OCR reads from its prepared page, predicted with no OCR."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from docinspect.engine.captures.legibility.defects import Finding, PixelRect
from docinspect.engine.captures.legibility.diagnosis import diagnose
from docinspect.engine.captures.legibility.evidence import Evidence, examine
from docinspect.engine.captures.legibility.places import boxes_around, photo_boxes
from docinspect.engine.captures.page.outline import Outline
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid
from docinspect.engine.scipy_parts import scipy_part

MODEL_VERSION = 3
"""Raise it with any change to the geometry, the score or the defects: batches are then rescored."""

_POOLING = 1.23, -0.33  # from `python -m tools.training.legibility judge`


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
    """The share of the text that OCR reads from the prepared page; None where there is no text."""
    tiles: tuple[Tile, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Worst first. `verdict.decide` picks those to show."""


def judge(photo: Pyramid, outline: Outline, geometry: PageGeometry) -> Legibility:
    """Judge the page that a geometry makes of a photo."""
    evidence = examine(photo, geometry)
    if evidence is None:
        return Legibility(None)
    findings = diagnose(photo.grey.pixels, outline, evidence)
    accuracy = float(pooled(evidence.tile_accuracy, *_POOLING))
    return Legibility(round(accuracy, 4), _tiles(evidence), findings)


def pooled(mean: ArrayLike, slope: float, offset: float) -> np.ndarray:
    """A page's accuracy from the mean of its tiles', by a line in log odds.

    One tile shows little, so its accuracy is cautious. Many that agree allow a bolder one.
    """
    special = scipy_part("special")
    return special.expit(slope * special.logit(np.clip(mean, 0, 1)) + offset)


def _tiles(evidence: Evidence) -> tuple[Tile, ...]:
    geometry, cut = evidence.geometry, evidence.tiles
    corners = cut.centres[:, None] + np.multiply.outer(cut.windows, [[-0.5], [0.5]])
    columns = (
        photo_boxes(geometry, evidence.regions.boxes),
        evidence.scores.accuracy.round(3).tolist(),
        evidence.weights.round(4).tolist(),
        boxes_around(corners, geometry.photo_size),
    )
    return tuple(tile for tile in map(Tile, *columns, strict=False) if tile.weight)
