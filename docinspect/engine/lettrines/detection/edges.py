"""Bring a box to the block's own edge, so that its size on paper is the block's."""

import cv2
import numpy as np

from docinspect.engine.io.images import Pixels, shrink, to_grey
from docinspect.engine.lettrines.features.extract import RelativeBox

_REACH = 0.15
"""How far a side may move outward, as a share of the box. More mends worse boxes, but takes in
more of a letter that touches the block."""
_DETAIL = 400  # pixels along the box and its reach
_SPECK = 0.0004  # of the box's area: a smaller patch of ink is dirt
_RULE_REACH = 0.07  # of the box's shorter side
_LEAST_OVERLAP = 0.55  # with the given box; the ink is otherwise something else


def tightened(page: Pixels, box: RelativeBox) -> RelativeBox:
    """Return the box around the patches of ink that lie mostly within `box`.

    A side where the ink runs on into the text or the page's edge stays where it was.
    """
    page_size = np.array(page.shape[1::-1])
    start, end = np.reshape(box, (2, 2)) * page_size
    reach = _REACH * np.minimum(end - start, 2 * (end - start).min()) + 2
    origin = np.maximum(start - reach, 0).astype(int)
    limit = np.minimum(np.ceil(end + reach), page_size).astype(int)
    region = to_grey(shrink(page[origin[1] : limit[1], origin[0] : limit[0]], _DETAIL))
    region_size = np.array(region.shape[::-1])
    scale = region_size / (limit - origin)
    left, top, right, bottom = ((np.stack([start, end]) - origin) * scale).round().astype(int).flat

    inside = np.s_[top:bottom, left:right]
    if not region[inside].size:
        return box
    threshold, _ = cv2.threshold(region[inside], 0, 255, cv2.THRESH_OTSU)
    count, labels, patches, _ = cv2.connectedComponentsWithStats(
        (region <= threshold).view(np.uint8)
    )
    areas = patches[:, cv2.CC_STAT_AREA]
    within = np.bincount(labels[inside].ravel(), minlength=count)
    ours = (within > 0.6 * areas) & (areas > _SPECK * labels[inside].size)
    ours[0] = False  # the paper
    if not ours.any():
        return box
    ours[1:] |= _are_rules(patches[1:], *_extent(patches[ours]))
    ink_start, ink_end = _extent(patches[ours])
    start = np.where(ink_start > 0, origin + ink_start / scale, start)
    end = np.where(ink_end < region_size, origin + ink_end / scale, end)
    tight = RelativeBox.around(np.stack([start, end]) / page_size)
    return tight if tight.overlap(box) >= _LEAST_OVERLAP else box


def _extent(patches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The top left and bottom right corners of the box around these patches."""
    return patches[:, :2].min(axis=0), (patches[:, :2] + patches[:, 2:4]).max(axis=0)


def _are_rules(patches: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Which patches are long lines close around the box: a block's frame often stands clear."""
    side = (end - start).min()
    corners, sizes = patches[:, :2], patches[:, 2:4]
    reach = _RULE_REACH * side
    close = (corners >= start - reach) & (corners + sizes <= end + reach)
    return close.all(axis=1) & (sizes.max(axis=1) > side / 2)
