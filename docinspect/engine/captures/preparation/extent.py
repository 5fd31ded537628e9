"""Which part of a photo goes on the prepared page. In doubt, more does.

A box is two rows: the least (x, y) and the greatest.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from docinspect.engine.captures.page.outline import Outline
from docinspect.engine.captures.preparation.lines import CELL
from docinspect.engine.captures.preparation.masks import parts_of
from docinspect.engine.captures.preparation.perspective import project
from docinspect.engine.captures.preparation.view import Sighting, View

_BLOCK_CELLS = 4  # of sure text in a block: fewer may be the grain of a desk
_SHEET_CELLS = 20  # of text on a second sheet: a few lines
_FACING_SHARE = 0.25  # of the page's text: more than this beside its outline is another page
_SLIVER = 0.3  # of the width of the page's text: less, cut by the frame, is a facing page's edge
_CUT_LINES = 0.4  # of the page's height: how much of such an edge the frame must cut
_GUTTER = 0.8  # of the paper's brightness: a strip as dark as this parts two pages
_TEXT_MARGIN = 2 * CELL  # the least paper that is kept around text
_OUTLINE_ERROR = 2.5 * CELL  # paper that goes on no further past a side does not move it
_SURE_PAPER = 0.8
_FLAP_WIDTH = 0.6  # of a side: narrower paper beyond it is more likely a patch of the desk
_SIDE_POINTS = 15
_OUTWARD = np.array([[-1], [1]])  # added to a box, this widens it


@dataclass(frozen=True)
class Contents:
    """What a photo shows, as the (x, y) of its cells."""

    own: np.ndarray
    """On the page itself, with any flap that its outline missed."""
    other: np.ndarray
    """On a second sheet."""
    slivers: np.ndarray
    """On the edge of a facing page. This alone is left out."""
    paper: np.ndarray
    """The cells of the page's own sheet, with or without text."""

    @property
    def kept(self) -> np.ndarray:
        return np.concatenate([self.own, self.other])


def box_of(points: np.ndarray) -> np.ndarray:
    x, y = points.T
    return np.array([(x.min(), y.min()), (x.max(), y.max())])


def is_within(outline: Outline, places: np.ndarray) -> np.ndarray:
    """For each (x, y), whether it lies inside the outline."""
    corners = np.array(outline.corners)
    across, down = (np.roll(corners, -1, axis=0) - corners).T
    inward = np.stack([-down, across])
    depths = inward.T @ places.reshape(-1, 2).T - (corners * inward.T).sum(axis=1, keepdims=True)
    return (depths >= 0).all(axis=0).reshape(places.shape[:-1])


def border_of(outline: Outline) -> np.ndarray:
    """Points along the top, right, bottom and left sides, as (4, points, 2)."""
    corners = np.array(outline.corners)
    return np.linspace(corners, np.roll(corners, -1, axis=0), _SIDE_POINTS, axis=1)


def text_blocks(seen: Sighting) -> np.ndarray:
    """A number for each cell: that of its block of text, or 0. Specks are left out."""
    is_text = seen.lines.is_text & (seen.lines.paper > 0.3)
    blocks = parts_of(cv2.dilate(is_text.view(np.uint8), np.ones((2, 2))) > 0)
    sure_cells = np.bincount(blocks.ravel(), seen.lines.is_sure_text.ravel())
    return blocks * (is_text & (sure_cells[blocks] >= _BLOCK_CELLS))


def sort_text(whole: Sighting, outline: Outline, plane: np.ndarray) -> Contents:
    """Tell the page's own text from the rest, given a sighting of the whole photo."""
    blocks = text_blocks(whole)
    is_inside = is_within(outline, whole.places)
    sheets = parts_of(whole.lines.paper > 0.3, connectivity=4)
    text_on_sheet = np.bincount(sheets[blocks > 0], minlength=sheets.max() + 1)
    main_sheet = np.bincount(sheets[(blocks > 0) & is_inside], minlength=1).argmax()
    is_apart = (sheets != main_sheet) & (text_on_sheet[sheets] >= _SHEET_CELLS)
    is_own = np.isin(blocks, blocks[is_inside & ~is_apart]) & (blocks > 0)
    paper = whole.places[(sheets == main_sheet) & (whole.lines.paper > _SURE_PAPER)]
    if not is_own.any():
        return Contents(whole.places[blocks > 0], paper[:0], paper[:0], paper)

    cells = project(np.linalg.inv(plane), whole.places) * whole.view.scale / CELL
    x, y = cells[..., 0], cells[..., 1]
    is_sliver = _beyond_gutter(whole, is_own, x, y) | _beyond_gutter(whole, is_own, -x, y)
    is_own &= ~is_sliver
    left, right = x[is_own].min(), x[is_own].max()
    is_rest = (blocks > 0) & ~is_own
    is_other = is_rest & is_apart
    for is_beside in (is_rest & (x < left), is_rest & (x > right)):
        if not is_beside.any():
            continue
        is_narrow = np.ptp(x[is_beside]) < _SLIVER * (right - left)
        if is_narrow and _is_cut_column(whole, is_beside, is_own, y):
            is_sliver |= is_beside
        elif is_beside.sum() > max(_SHEET_CELLS, _FACING_SHARE * is_own.sum()):
            is_other |= is_beside
    is_other &= ~is_sliver
    is_own |= is_rest & (sheets == main_sheet) & ~is_other & ~is_sliver
    return Contents(whole.places[is_own], whole.places[is_other], whole.places[is_sliver], paper)


def _is_cut_column(
    whole: Sighting, is_column: np.ndarray, is_page: np.ndarray, y: np.ndarray
) -> bool:
    """Whether the frame cuts many lines that run the page's way. A note in a margin is not so."""
    turns = np.exp(2j * whole.lines.line_angle)
    is_alike = (turns * turns[is_page].mean().conjugate()).real > 0.3
    is_cut = is_column & whole.is_at_frame & is_alike
    cut_rows, page_rows = (np.unique(y[cells] // 2) for cells in (is_cut, is_page))
    return len(cut_rows) > max(4, _CUT_LINES * len(page_rows))


def _beyond_gutter(
    whole: Sighting, is_text: np.ndarray, x: np.ndarray, y: np.ndarray
) -> np.ndarray:
    """The cells of a narrow column of text, at the least x, that is a facing page's edge.

    The frame cuts it, and a gutter's shadow runs beside it. A column of prices has no such shadow.
    `x` and `y` give each cell's place along the lines and down them, in cells.
    """
    nothing = np.zeros_like(is_text)
    columns = np.floor(x - x[is_text].min()).astype(int)
    counts = np.bincount(columns[is_text])
    is_gap = counts <= 0.05 * counts.max()
    gaps = np.flatnonzero(is_gap & (counts.cumsum() >= _SHEET_CELLS))
    if not len(gaps) or gaps[0] > _SLIVER * (len(counts) - gaps[0]):
        return nothing
    is_beyond = is_text & (columns <= gaps[0])
    if not _is_cut_column(whole, is_beyond, is_text, y):
        return nothing
    gap_end = gaps[0] + is_gap[gaps[0] :].argmin()
    unruled = cv2.morphologyEx(whole.picture, cv2.MORPH_CLOSE, np.ones((3, 3)))
    darkest = cv2.erode(unruled, np.ones((CELL, CELL)))[CELL // 2 :: CELL, CELL // 2 :: CELL]
    is_between = (columns >= gaps[0] - 1) & (columns <= gap_end)
    is_between &= (y >= y[is_text].min()) & (y <= y[is_text].max())
    is_shadow = is_between & (darkest < _GUTTER * np.quantile(darkest[is_between], 0.9))
    shaded_rows, rows = (np.unique(y[cells] // 2) for cells in (is_shadow, is_between))
    return is_beyond if len(shaded_rows) > 0.85 * len(rows) else nothing


def _outline_box(flat: View, outline: Outline) -> np.ndarray:
    """The box that an outline's sides lie within in a view, but for the tips of its corners."""
    sides = flat.from_photo(border_of(outline))
    return box_of(np.quantile(sides, [0.1, 0.9], axis=1).reshape(-1, 2))


def page_box(flat: View, near: Sighting, outline: Outline, contents: Contents) -> np.ndarray:
    """The part of a flat view to keep: the outline, any paper that it missed, and all the text."""
    cells = flat.from_photo(near.places)
    if outline.found and not len(contents.other):
        box = _outline_box(flat, outline)
        paper = _grown(box, cells[near.lines.paper > _SURE_PAPER])
        is_missed = (paper - box) * _OUTWARD > _OUTLINE_ERROR
        box = np.where(is_missed, paper, box)
    else:
        frame = box_of(flat.from_photo(border_of(outline).reshape(-1, 2)))
        box = _paper_box(cells, near.lines.paper > 0.2, frame) + CELL * _OUTWARD
    is_near = ((cells > box[0] - _TEXT_MARGIN) & (cells < box[1] + _TEXT_MARGIN)).all(axis=-1)
    text = np.concatenate(
        [flat.from_photo(contents.kept), cells[is_near & (text_blocks(near) > 0)]]
    )
    if len(text):
        box = box_of(np.concatenate([box, text - _TEXT_MARGIN, text + _TEXT_MARGIN]))
    if len(contents.slivers):
        kept, slivers = (flat.from_photo(each)[:, 0] for each in (contents.kept, contents.slivers))
        left, right = kept.min() - _TEXT_MARGIN, kept.max() + _TEXT_MARGIN
        is_left = slivers < kept.mean()
        box[0, 0] = min(left, (slivers[is_left] + _TEXT_MARGIN).max(initial=box[0, 0]))
        box[1, 0] = max(right, (slivers[~is_left] - _TEXT_MARGIN).min(initial=box[1, 0]))
    return box


def _grown(box: np.ndarray, paper: np.ndarray) -> np.ndarray:
    """Move each side of a box outward, for as long as cells of paper lie all along it."""
    grown, step = box.copy(), 2 * CELL
    for axis, other in ((0, 1), (1, 0)):
        is_abreast = (paper[:, other] > box[0, other]) & (paper[:, other] < box[1, other])
        enough = max(1, _FLAP_WIDTH * np.ptp(box[:, other]) * step / CELL**2)
        for side, outward in enumerate((-1, 1)):
            beyond = outward * (paper[is_abreast, axis] - box[side, axis])
            counts = np.bincount((beyond[beyond > 0] // step).astype(int))
            steps = np.argmin(np.append(counts, 0) >= enough)
            grown[side, axis] += outward * step * (steps + 0.5)
    return grown


def _paper_box(cells: np.ndarray, is_paper: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
    """The box around the paper, but for thin tips and specks."""
    if is_paper.sum() < _SHEET_CELLS:
        return otherwise
    return np.quantile(cells[is_paper], [0.004, 0.996], axis=0) + CELL / 2 * _OUTWARD
