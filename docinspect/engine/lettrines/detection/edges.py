"""Bring a box to the block's own edge, so that its size on paper is the block's."""

import cv2
import numpy as np

from docinspect.engine.io.images import Pixels, shrink, to_grey
from docinspect.engine.lettrines.detection.quads import UNIT_SQUARE, Quad
from docinspect.engine.lettrines.features.extract import RelativeBox

_REACH = 0.15
"""How far a side may move outward, as a share of the box. More mends worse boxes, but takes in
more of a letter that touches the block."""
_DETAIL = 400  # pixels along the box and its reach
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
    as_given = np.array(Quad.of(box).corners, float)
    page_size = np.array(page.shape[1::-1])
    start, end = np.reshape(box, (2, 2)) * page_size
    reach = _REACH * np.minimum(end - start, 2 * (end - start).min()) + 2
    origin = np.maximum(start - reach, 0).astype(int)
    limit = np.minimum(np.ceil(end + reach), page_size).astype(int)
    region = to_grey(shrink(page[origin[1] : limit[1], origin[0] : limit[0]], _DETAIL))
    scale = region.shape[::-1] / (limit - origin)
    left, top, right, bottom = ((np.stack([start, end]) - origin) * scale).round().astype(int).flat
    inside = np.s_[top:bottom, left:right]
    if not region[inside].size or not (ink := _block_ink(region, inside)).any():
        return as_given

    # Where the ink runs on into the text or the page's edge, the box is the better guide.
    sides = (ink[:top], ink[bottom:], ink[:, :left], ink[:, right:])
    rims = (ink[0], ink[-1], ink[:, 0], ink[:, -1])
    for beyond in [side for side, rim in zip(sides, rims, strict=True) if rim.any()]:
        beyond.fill(0)
    pixels = cv2.convexHull(cv2.findNonZero(ink)).reshape(-1, 1, 2)
    hull = cv2.convexHull((pixels + UNIT_SQUARE).reshape(-1, 2).astype(np.int32)).reshape(-1, 2)
    outline = (origin + hull / scale) / page_size
    return outline if RelativeBox.around(outline).overlap(box) >= _LEAST_OVERLAP else as_given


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
