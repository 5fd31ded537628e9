"""From what the networks saw to named defects.

A severity is a measure divided by the limit at which its defect is evident, so that it is 1 there.
Lower limits name a defect on more of the photos that have it, and on more of those that do not.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.captures.legibility.edges import cut_off
from docinspect.engine.captures.legibility.evidence import Evidence
from docinspect.engine.captures.legibility.places import photo_boxes, place_of
from docinspect.engine.captures.legibility.text_map import TextMap
from docinspect.engine.captures.page.outline import Outline
from docinspect.engine.io.images import Grey

# Limits on a tile, in the units of `TileScores`.
_DEFOCUS, _SHAKE = 0.11, 0.21
_FAINT, _NOISY, _SMALL = 0.3, 0.06, 10.5
_MARKS, _HANDWRITING = 0.25, 0.5
_STREAK, _STRUCK_OUT_SHARE = 0.55, 0.1  # marks that hide letters, and on how much of the text
_DARK = 62  # the grey level of the paper
_BROKEN_PRINT = 0.45  # the severity of `faint` for print that reads badly with no other cause
_BADLY_READ = 0.9
_THROUGHOUT = 0.6  # of the characters: a defect on more of them is not given a place

# Limits on the maps, in the units of `TextMap`.
_SHADOW, _SHADED_SHARE = 0.5, 0.08
_GLARE, _GLARED_SHARE = 0.35, 0.0045
_OUTSHINING = 1.1  # glare is so much brighter than the rest of the paper
_DAZZLING_SHARE = 0.15  # of the text's area: beside this much glare, the rest only seems shaded
_FEWEST_CELLS = 9  # of glare or shadow
_COVERED, _COVERED_CELLS = 0.4, 10
_DAMAGED, _DAMAGED_CELLS = 0.6, 4.5
_TRACE_OF_TEXT = 0.25  # without one, a gap in a table would pass for erased print
_MOSTLY_READ = 0.5  # where less is read, no one part stands out as unreadable
_CREASES, _BENDING = 0.2, 3.4  # either alone is evident; the bending is in degrees


class _Sign(NamedTuple):
    """A defect as it shows on the prepared page."""

    defect: str
    severity: float
    box: np.ndarray
    """The top left and the bottom right (x, y)."""
    is_throughout: bool = False


def diagnose(grey: Grey, outline: Outline, evidence: Evidence) -> tuple[Finding, ...]:
    """The evident defects, worst first, and always the likeliest cause of poor reading."""
    causes = [*_in_tiles(evidence), _crumpled(evidence)]
    likeliest = max(causes, key=lambda each: each.severity)
    signs = [
        *causes,
        _handwriting(evidence),
        *_in_light(evidence),
        *_covered(evidence),
        *_unreadable_area(evidence),
    ]
    findings = [
        *(_in_photo(evidence, each) for each in signs if each.severity >= 1 or each is likeliest),
        *_other_page(evidence),
        *cut_off(grey, outline, evidence),
    ]
    return tuple(sorted(findings, key=lambda each: -each.severity))


def _in_photo(evidence: Evidence, sign: _Sign) -> Finding:
    geometry = evidence.geometry
    place = "everywhere" if sign.is_throughout else place_of(geometry, sign.box.mean(axis=0))
    (box,) = photo_boxes(geometry, sign.box[None])
    return Finding(sign.defect, box, (place,), math.floor(100 * sign.severity) / 100)


def _in_tiles(evidence: Evidence) -> Iterator[_Sign]:
    scores = evidence.scores
    defocus, shake = scores.defocus / _DEFOCUS, scores.shake / _SHAKE
    # Much of one blur looks like a little of the other.
    defocus, shake = defocus * (2 * defocus > shake), shake * (2 * shake > defocus)
    pixels = evidence.tiles.pixels[:, ::4, ::4].reshape(len(shake), -1)
    paper = np.sort(pixels)[:, int(0.95 * pixels.shape[1])] + 1.0
    faint = np.maximum(
        (_FAINT / scores.contrast) ** 2, _BROKEN_PRINT * (scores.accuracy < _BADLY_READ)
    )
    # Each with the share of the characters that must have it. The powers bring the severities of
    # a sound photo to about 0.3, so that they can be compared.
    severities = {
        "out-of-focus": (defocus, 0.25),
        "motion-blur": (shake, 0.5),
        "too-dark": ((_DARK / paper) ** 2, 0.7),
        "faint": (faint, 0.4),
        "noisy": (scores.noise / _NOISY, 0.5),
        "text-too-small": ((_SMALL / scores.size) ** 3, 0.5),
        "marked": (scores.marks / _MARKS, 0.25),
    }
    return (_on_tiles(evidence, defect, *rule) for defect, rule in severities.items())


def _handwriting(evidence: Evidence) -> _Sign:
    return _on_tiles(evidence, "handwriting", evidence.scores.handwriting / _HANDWRITING, 0.5)


def _on_tiles(evidence: Evidence, defect: str, by_tile: np.ndarray, share: float) -> _Sign:
    """A sign as severe as this `share` of the characters reach."""
    weights = evidence.weights
    order = np.argsort(-by_tile)
    severity = float(by_tile[order[np.searchsorted(weights[order].cumsum(), share)]])
    is_affected = (by_tile >= min(1, 0.9 * severity)) & (weights > 0)
    corners = evidence.regions.boxes[is_affected].reshape(-1, 2)
    box = np.array([corners.min(axis=0), corners.max(axis=0)])
    return _Sign(defect, severity, box, weights[is_affected].sum() > _THROUGHOUT)


def _on_cells(evidence: Evidence, defect: str, cells: np.ndarray, severity: float) -> _Sign:
    """A sign around the cells that are set in a mask."""
    return _Sign(defect, float(severity), evidence.found.around(*np.nonzero(cells)))


def _crumpled(evidence: Evidence) -> _Sign:
    """Placed on the most creased part of the text."""
    found = evidence.found
    creases = cv2.blur(found.creases * found.is_text, (9, 9))
    severity = evidence.creases / _CREASES + evidence.geometry.bending / _BENDING
    worst, _ = _strongest_patch(creases, 0.7 * creases.max())
    return _on_cells(evidence, "crumpled", worst, severity**2)


def _in_light(evidence: Evidence) -> Iterator[_Sign]:
    found = evidence.found
    text_cells = found.is_text.sum()
    glared = _glared(found)
    is_dazzled = glared.sum() > _DAZZLING_SHARE * text_cells
    for defect, cells, least in (
        ("glare", glared, _GLARED_SHARE),
        ("shadow", _shaded(found) & ~is_dazzled, _SHADED_SHARE),
    ):
        if cells.any():
            extent = cells.sum() / max(_FEWEST_CELLS, least * text_cells)
            yield _on_cells(evidence, defect, cells, extent**0.25)


def _glared(found: TextMap) -> np.ndarray:
    """The network also suspects any gap in well-lit text. True glare outshines the page."""
    paper = float(np.median(found.level[found.is_text]))
    halfway_to_white = (paper + 255) / 2 + 2  # never reached on a scan, whose paper is white
    shines = found.level >= min(_OUTSHINING * paper, halfway_to_white)
    return shines & (found.glare > _GLARE) & _grown(found.is_text, 9)


def _shaded(found: TextMap) -> np.ndarray:
    """Unlike a tinted panel, a shadow falls on bare paper too."""
    is_dim, is_text = found.shadow > _SHADOW, found.is_text
    is_bare = ~_grown(is_text, 3)
    is_dim_paper = (found.shadow > _SHADOW / 2) & is_bare
    dims_paper = is_dim_paper.sum() >= _SHADED_SHARE * (is_dim & is_text).sum()
    return is_dim & is_text & dims_paper


def _covered(evidence: Evidence) -> Iterator[_Sign]:
    cells, extent = _strongest_patch(evidence.found.covered, _COVERED)
    if extent >= _COVERED_CELLS:
        yield _on_cells(evidence, "covered", cells, (extent / _COVERED_CELLS) ** 0.25)


def _unreadable_area(evidence: Evidence) -> Iterator[_Sign]:
    """Print that is damaged or struck out, on a page that otherwise reads."""
    if evidence.tile_accuracy < _MOSTLY_READ:
        return
    found, scores = evidence.found, evidence.scores
    has_other_cause = (found.level < _DARK) | _grown(_glared(found) | (found.object > 0.5), 5)
    damaged = found.damaged * (found.text > _TRACE_OF_TEXT) * ~has_other_cause
    cells, extent = _strongest_patch(damaged, _DAMAGED)
    if extent >= _DAMAGED_CELLS:
        yield _on_cells(evidence, "unreadable-area", cells, (extent / _DAMAGED_CELLS) ** 0.25)
    elif np.median(scores.marks) < _MARKS:
        yield _on_tiles(evidence, "unreadable-area", scores.marks / _STREAK, _STRUCK_OUT_SHARE)


def _other_page(evidence: Evidence) -> Iterator[Finding]:
    geometry = evidence.geometry
    if box := geometry.other_text:
        centre = geometry.to_page(np.add(box[:2], np.divide(box[2:], 2))[None])[0]
        yield Finding("several-pages", box, (place_of(geometry, centre),))


def _grown(cells: np.ndarray, side: int) -> np.ndarray:
    return cv2.dilate(cells.view(np.uint8), np.ones((side, side), np.uint8)) > 0


def _strongest_patch(values: np.ndarray, least: float) -> tuple[np.ndarray, float]:
    """Of the patches of cells that reach `least`, the mask and the sum of the strongest."""
    is_high = values >= least
    patches: np.ndarray = cv2.connectedComponents(is_high.view(np.uint8))[1]
    sums = np.bincount(patches.ravel(), (values * is_high).ravel())
    strongest = patches.flat[np.argmax(sums[patches] + is_high)]
    return is_high & (patches == strongest), float(sums.max())
