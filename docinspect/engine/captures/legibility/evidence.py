"""All that the two networks see in a page, from which its score and its defects are worked out."""

from dataclasses import dataclass

import numpy as np

from docinspect.engine.captures.legibility import tiles
from docinspect.engine.captures.legibility.text_map import TextMap, find_text
from docinspect.engine.captures.legibility.tiles import TileScores
from docinspect.engine.captures.preparation.geometry import PageGeometry
from docinspect.engine.captures.preparation.pyramid import Pyramid

# Lower beliefs find more of the text that is blurred past reading, and take more textures for text.
_DISBELIEVED, _BELIEVED = 0.6, 0.7  # of one region
_FEW_AND_MANY = 300, 1200  # characters
_BELIEF_NEEDED = 0.72, 0.6  # with many characters, a lower belief is enough to call it text
_JUDGES_YES = 0.7  # how much it counts against the finder's word
# Blurred text shows only from afar, so the judge's no counts fully only where the page reads.
_SHARES_READ, _JUDGES_NO = (0.1, 0.5), (0.2, 0.8)
_PLAINLY_READ = 0.85
_FEWEST_CHARACTERS = 2
_SIGN_DISTANCE = 4
_SHOW_THROUGH = 0.3  # the contrast below which mirrored print is on the other side of the sheet


@dataclass(frozen=True)
class Evidence:
    geometry: PageGeometry
    found: TextMap
    regions: tiles.Regions
    tiles: tiles.Tiles
    scores: TileScores
    weights: np.ndarray
    """Each region's share of the characters."""

    @property
    def tile_accuracy(self) -> float:
        """The share of the characters that OCR reads, going by the tiles alone."""
        return float(self.scores.accuracy @ self.weights)

    @property
    def creases(self) -> float:
        """How crumpled the paper is where it holds text, from 0 to 1."""
        return float(self.found.creases[self.found.is_text].mean())


def examine(photo: Pyramid, geometry: PageGeometry) -> Evidence | None:
    """Look at a page; None if it has no text."""
    if evidence := _examined(photo.grey, geometry, find_text(photo, geometry)):
        return evidence
    sign = _examined(photo.grey, geometry, find_text(photo, geometry, _SIGN_DISTANCE))
    return sign if sign and sign.tile_accuracy > _PLAINLY_READ else None


def _examined(grey: Pyramid, geometry: PageGeometry, found: TextMap) -> Evidence | None:
    if not found.is_text.any():
        return None
    regions = tiles.divide(found)
    cut = tiles.cut(grey, geometry, regions.centres, regions.sizes)
    scores = tiles.score(cut)
    characters = _believed_characters(regions, scores)
    if characters.sum() < _FEWEST_CHARACTERS:
        return None
    weights = characters / characters.sum()
    if geometry.mirrored and scores.contrast @ weights < _SHOW_THROUGH:
        return None
    return Evidence(geometry, found, regions, cut, scores, weights)


def _believed_characters(regions: tiles.Regions, scores: tiles.TileScores) -> np.ndarray:
    """How many characters each region holds, going by both networks' belief that it is text."""
    characters = regions.characters
    difference = scores.text - regions.certainty
    plainly_read = characters[scores.text * scores.accuracy > _PLAINLY_READ].sum()
    judges_no = np.interp(plainly_read / characters.sum(), _SHARES_READ, _JUDGES_NO)
    belief = regions.certainty + difference * np.where(difference > 0, _JUDGES_YES, judges_no)
    needed = np.interp(characters.sum(), _FEW_AND_MANY, _BELIEF_NEEDED)
    if plainly_read < _FEWEST_CHARACTERS and np.average(belief, weights=characters) < needed:
        return np.zeros_like(characters)
    return characters * np.interp(belief, (_DISBELIEVED, _BELIEVED), (0, 1))
