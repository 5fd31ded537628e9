"""From what the networks saw to named defects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.legibility.defects import Finding
from docinspect.engine.captures.legibility.text_map import PixelRect, TextMap
from docinspect.engine.captures.legibility.tiles import SURE_TEXT, TileScores
from docinspect.engine.captures.page.outline import SIDES, Outline
from docinspect.engine.io.images import Grey

# Where each defect becomes evident.
DEFOCUS, SHAKE = 0.11, 0.21  # as in `TileScores`
DARK = 62  # grey level of the paper
FAINT, NOISY, SMALL = 0.3, 0.06, 10.5  # as in `TileScores`
SHADOW = 0.5  # share of the light

_WORST_SHARE = 0.25  # of the characters: a defect must reach this many
_GLARED_SHARE, _DAZZLING_SHARE, _SHADED_SHARE = 0.004, 0.3, 0.08  # of the text's area
_FEWEST_CELLS = 7
_GLARE_CHANCE, _OUTSHINING, _NEARLY_WHITE = 0.2, 1.2, 240
_CUT_STROKES = 5
_UNFILLED = 128
_LINE_GAP = 0.4  # of the type's size: where the page runs on, text this near the edge does too
_NINTHS = (
    ("top-left", "top", "top-right"),
    ("left", "middle", "right"),
    ("bottom-left", "bottom", "bottom-right"),
)


@dataclass(frozen=True)
class Evidence:
    """One item a tile."""

    boxes: Sequence[PixelRect]
    weights: np.ndarray
    scores: TileScores
    brightness: np.ndarray


def diagnose(
    grey: Grey, outline: Outline, found: TextMap, evidence: Evidence
) -> tuple[Finding, ...]:
    """The evident defects, worst first; always with the likeliest cause of poor reading."""
    page = _around([(*corner, 0, 0) for corner in outline.corners])
    likeliest, *others = sorted(_in_tiles(evidence, page), key=lambda each: -each.severity)
    others += [*_in_light(found, page), *_at_edges(grey, outline, found)]
    findings = [likeliest, *(each for each in others if each.severity >= 1)]
    return tuple(sorted(findings, key=lambda each: -each.severity))


def _in_tiles(evidence: Evidence, page: PixelRect) -> Iterator[Finding]:
    scores, weights = evidence.scores, evidence.weights
    defocus, shake = scores.defocus / DEFOCUS, scores.shake / SHAKE
    # Much of one blur looks like a little of the other.
    defocus, shake = defocus * (2 * defocus > shake), shake * (2 * shake > defocus)
    severities = {  # squared where that brings a sound photo's to about 0.3, as the others' are
        "out-of-focus": (defocus, _WORST_SHARE),
        "motion-blur": (shake, 0.5),
        "too-dark": ((DARK / (evidence.brightness + 1)) ** 2, 0.7),
        "faint": ((FAINT / scores.contrast) ** 2, 0.5),
        "noisy": (scores.noise / NOISY, 0.5),
        "text-too-small": ((SMALL / scores.size) ** 2, 0.5),
    }
    for defect, (by_tile, share) in severities.items():
        severity = float(np.quantile(by_tile, 1 - share, weights=weights, method="inverted_cdf"))
        affected = by_tile >= min(1, 0.9 * severity)
        box = _around([box for box, hit in zip(evidence.boxes, affected, strict=True) if hit])
        place = "everywhere" if weights[affected].sum() > 0.6 else _place(box, page)
        yield Finding(defect, box, (place,), round(severity, 2))


def _in_light(found: TextMap, page: PixelRect) -> Iterator[Finding]:
    text = found.text > SURE_TEXT
    glared = _glared(found, text)
    dazzled = glared.sum() > _DAZZLING_SHARE * text.sum()  # beside which the rest seems shaded
    for defect, cells, least in (
        ("glare", glared, _GLARED_SHARE),
        ("shadow", _shaded(found, text) & ~dazzled, _SHADED_SHARE),
    ):
        if cells.any():
            box = found.box(*np.nonzero(cells))
            severity = cells.sum() / max(_FEWEST_CELLS, least * text.sum())
            yield Finding(defect, box, (_place(box, page),), round(float(severity) ** 0.25, 2))


def _glared(found: TextMap, text: np.ndarray) -> np.ndarray:
    """The network also suspects any gap in well-lit text. True glare outshines the page."""
    shining = found.level >= min(_NEARLY_WHITE, _OUTSHINING * np.quantile(found.level[text], 0.9))
    return shining & (found.glare > _GLARE_CHANCE)


def _shaded(found: TextMap, text: np.ndarray) -> np.ndarray:
    """Unlike a tinted panel, a shadow falls on bare paper too."""
    dim = found.shadow > SHADOW
    bare = cv2.dilate(text.astype(np.uint8), np.ones((3, 3), np.uint8)) == 0
    return dim & text & ((dim & bare).sum() >= _SHADED_SHARE * (dim & text).sum())


def _at_edges(grey: Grey, outline: Outline, found: TextMap) -> Iterator[Finding]:
    height, width = grey.shape
    reach = max(1, min(width, height) // 25)
    strips = {
        "top": (0, 0, width, reach),
        "right": (width - reach, 0, reach, height),
        "bottom": (0, height - reach, width, reach),
        "left": (0, 0, reach, height),
    }
    through_text = tuple(
        side
        for side in SIDES
        if _strokes_at(grey, found, side, _LINE_GAP * (side in outline.cut_sides)) >= _CUT_STROKES
        or _is_unfilled(grey, side)
    )
    through_page = outline.cut_sides or (through_text if outline.found else ())
    for defect, sides in (("text-cut-off", through_text), ("page-cut-off", through_page)):
        if sides:
            yield Finding(defect, _around([strips[side] for side in sides]), sides)


def _is_unfilled(grey: Grey, side: str) -> bool:
    """A JPEG that was cut and then closed properly decodes, and ends in pure grey."""
    rows = grey.T if side in ("left", "right") else grey
    near, far = (rows[0], rows[-1]) if side in ("top", "left") else (rows[-1], rows[0])
    return bool((near == _UNFILLED).all() and not (far == _UNFILLED).all())


def _strokes_at(grey: Grey, found: TextMap, side: str, gap: float) -> int:
    """How many strokes of text come within `gap` sizes of their type of one side of the frame."""
    end = 0 if side in ("top", "left") else -1
    text, size, along, across = found.text, found.size, found.x, found.y
    if side in ("left", "right"):
        grey, text, size, along, across = grey.T, text.T, size.T, across, along
    near = text[end] > SURE_TEXT
    if across[end] != (len(grey) if end else 0) or not near.any():
        return 0
    type_size = max(3, round(float(np.median(size[end][near]))))
    rows = np.s_[-2 * type_size :] if end else np.s_[: 2 * type_size]
    band = np.ascontiguousarray(grey[rows, round(along[0]) : round(along[-1])])
    band = cv2.blur(band, (type_size // 10 + 1,) * 2)
    band = band[:, np.repeat(near, np.diff(along.round().astype(int)))]
    if band.mean() > np.median(band):  # light text on dark
        band = cv2.bitwise_not(band)
    kernel = np.ones((1, type_size | 1), np.uint8)
    ink = cv2.morphologyEx(np.ascontiguousarray(band), cv2.MORPH_BLACKHAT, kernel)
    edge = (ink[::-1] if end else ink)[: 1 + round(gap * type_size)].max(axis=0)
    inked = edge > max(6, 0.5 * np.quantile(ink, 0.98))
    return int(np.count_nonzero(inked[1:] & ~inked[:-1]))


def _around(boxes: Sequence[Sequence[float]]) -> PixelRect:
    corners = np.array(boxes)
    first, last = corners[:, :2].min(axis=0), (corners[:, :2] + corners[:, 2:]).max(axis=0)
    x, y, width, height = np.round([*first, *np.maximum(1, last - first)]).astype(int).tolist()
    return x, y, width, height


def _place(box: PixelRect, page: PixelRect) -> str:
    centre = (np.add(box[:2], np.divide(box[2:], 2)) - page[:2]) / page[2:]
    column, row = np.digitize(centre, (0.38, 0.62))
    return _NINTHS[row][column]
