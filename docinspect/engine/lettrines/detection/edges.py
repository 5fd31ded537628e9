"""Bring a box to the block's own edge, so that its size on paper is the block's."""

import cv2
import numpy as np

from docinspect.engine.io.images import Pixels, shrink, to_grey
from docinspect.engine.lettrines.detection.quads import UNIT_SQUARE, Quad
from docinspect.engine.lettrines.features.extract import RelativeBox

_REACH = 0.15
"""How far a side may move outward, as a share of the box. More mends worse boxes, but takes in
more of a letter that touches the block."""
_FLOURISH_REACH = 1.0  # the same, for ink that is of one piece with the block, and ends by then
_DETAIL = 308  # pixels along the box
_FAINT = 0.5  # of the way from the middle tone to the paper; more keeps thin rules, and stains
_WITHIN = 0.6  # the share of a patch that must lie in the box
_SPECK = 0.0004  # of the box's area: a smaller patch of ink is dirt
_RULE_REACH = 0.07  # of the box's shorter side
_LEAST_OVERLAP = 0.55  # with the given box; the ink is otherwise something else
_FOUR_SIDED = 0.93  # the share of a block's outline that its four corners must span


def tightened(page: Pixels, box: RelativeBox) -> RelativeBox:
    """Return the box around the patches of ink that lie mostly within `box`."""
    return RelativeBox.around(_outline(page, box))


def block_corners(page: Pixels, box: RelativeBox) -> np.ndarray:
    """Return the corners, in pixels, of the block in `box`, which may be seen from one side.

    An initial that has no four sides gets the corners of its tightened box.
    """
    size = page.shape[1::-1]
    outline = _outline(page, box)
    corners = outline[(outline * size @ (UNIT_SQUARE - 0.5).T).argmax(axis=0)]
    spanned, whole = (cv2.contourArea(each.astype(np.float32)) for each in (corners, outline))
    if spanned < _FOUR_SIDED * whole:
        corners = np.array(Quad.of(RelativeBox.around(outline)).corners)
    return corners * size


def _outline(page: Pixels, box: RelativeBox) -> np.ndarray:
    """The convex outline of the block's ink, in fractions of the page; failing that, the box's."""
    ink = _Ink(page, box, _REACH)
    if ink.open_margins and (outline := _with_flourishes(page, box)) is not None:
        return outline
    for margin in ink.open_margins:  # it is the text or the page's edge: the box is a better guide
        margin.fill(0)
    if ink.mask.any():
        outline = ink.outline()
        if RelativeBox.around(outline).overlap(box) >= _LEAST_OVERLAP:
            return outline
    return np.array(Quad.of(box).corners, float)


def _with_flourishes(page: Pixels, box: RelativeBox) -> np.ndarray | None:
    """The outline of an initial that sprawls well into the left margin, if this one does."""
    ink = _Ink(page, box, _FLOURISH_REACH)
    if ink.open_margins or not ink.mask.any():
        return None
    outline = ink.outline()
    return outline if outline[:, 0].min() < box.left - _REACH * (box.right - box.left) else None


class _Ink:
    """A block's ink, as far as `reach` around its box."""

    def __init__(self, page: Pixels, box: RelativeBox, reach: float) -> None:
        self._page_size = np.array(page.shape[1::-1])
        start, end = np.reshape(box, (2, 2)) * self._page_size
        margin = reach * np.minimum(end - start, 2 * (end - start).min()) + 2
        self._origin = origin = np.maximum(start - margin, 0).astype(int)
        limit = np.minimum(np.ceil(end + margin), self._page_size).astype(int)
        around = page[origin[1] : limit[1], origin[0] : limit[0]]
        region = to_grey(shrink(around, round(_DETAIL * (1 + 2 * reach))))
        self._scale = region.shape[::-1] / (limit - origin)
        corners = (np.stack([start, end]) - origin) * self._scale
        left, top, right, bottom = corners.round().astype(int).flat
        inside = np.s_[top:bottom, left:right]
        mask = _block_ink(region, inside) if region[inside].size else np.zeros_like(region)
        self.mask = mask
        margins = (mask[:top], mask[bottom:], mask[:, :left], mask[:, right:])
        rims = (mask[0], mask[-1], mask[:, 0], mask[:, -1])
        self.open_margins = [each for each, rim in zip(margins, rims, strict=True) if rim.any()]
        """The parts of `mask` beside the box in which the ink runs on, out of reach."""

    def outline(self) -> np.ndarray:
        pixels = cv2.convexHull(cv2.findNonZero(self.mask)).reshape(-1, 1, 2)
        hull = cv2.convexHull((pixels + UNIT_SQUARE).reshape(-1, 2).astype(np.int32))
        return (self._origin + hull.reshape(-1, 2) / self._scale) / self._page_size


def _block_ink(region: np.ndarray, inside: tuple[slice, slice]) -> np.ndarray:
    """The mask of the patches of ink that lie mostly `inside`, and of the rules around them."""
    threshold, _ = cv2.threshold(region[inside], 0, 255, cv2.THRESH_OTSU)
    if (paper := region[region > threshold]).size:
        threshold += _FAINT * (paper.mean() - threshold)
    count, labels, patches, _ = cv2.connectedComponentsWithStats(
        (region <= threshold).view(np.uint8)
    )
    areas = patches[:, cv2.CC_STAT_AREA]
    within = np.bincount(labels[inside].ravel(), minlength=count)
    ours = (within > _WITHIN * areas) & (areas > _SPECK * labels[inside].size)
    ours[0] = False  # the paper
    if ours.any():
        ours[1:] |= _are_rules(patches[1:], patches[ours])
    return ours.view(np.uint8)[np.asarray(labels, np.int32)]


def _are_rules(patches: np.ndarray, block: np.ndarray) -> np.ndarray:
    """Which patches are long lines close around those of a block: its frame often stands clear."""
    start, end = block[:, :2].min(axis=0), (block[:, :2] + block[:, 2:4]).max(axis=0)
    side = (end - start).min()
    corners, sizes = patches[:, :2], patches[:, 2:4]
    reach = _RULE_REACH * side
    close = (corners >= start - reach) & (corners + sizes <= end + reach)
    return close.all(axis=1) & (sizes.max(axis=1) > side / 2)
