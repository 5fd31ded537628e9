"""Fit four straight sides to a region, and snap them to the edges that a picture shows.

A quadrilateral is four (x, y), clockwise, and a side is its two ends. The frame spans 0 to 1.
"""

import cv2
import numpy as np

_ON_FRAME = 0.005  # a border point this near the frame is the frame's, and says nothing of the page
_REACH = 12  # how many pixels a side may move when it is snapped
_PIECES = 32  # a side is judged in so many stretches, so that a thumb or a pen spoils only a few
_OFFSETS = np.arange(-_REACH, _REACH + 1)
_MOVES = np.stack(np.meshgrid(_OFFSETS, _OFFSETS), axis=-1).reshape(-1, 2)
_PATHS = np.linspace(_MOVES[:, 0], _MOVES[:, 1], _PIECES).round().astype(int) + _REACH
_PRIOR = np.exp(-((_MOVES / _REACH) ** 2).sum(axis=1) / 2)


def area(polygon: np.ndarray) -> float:
    return cv2.contourArea(polygon.astype(np.float32))


def shared_area(first: np.ndarray, second: np.ndarray) -> float:
    return cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0]


def fitted(border: np.ndarray, picture: np.ndarray) -> np.ndarray | None:
    """The quadrilateral that follows the points of a region's border in a square picture.

    Where the region runs off the picture, a side follows the frame or a corner lies beyond it.
    """
    hull = cv2.convexHull(border.astype(np.float32)) if len(border) else border
    if len(hull) < 4:
        return None
    rough = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(float)
    sides = _sides(rough)
    is_seen = (np.minimum(border, 1 - border) > _ON_FRAME).all(axis=1)
    nearest = np.argmin([np.abs(_beyond(side, border)) for side in sides], axis=0)
    for index, side in enumerate(sides):
        own = nearest == index
        seen = border[own & is_seen]
        if len(seen) > max(4, 0.3 * own.sum()):
            side[:] = _snapped(_through(seen, side) * len(picture), picture) / len(picture)
        else:
            side += _outward(side) * _ON_FRAME
    return _meeting_points(sides, otherwise=rough)


def enclosing(corners: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Push each side out until none of the points lies beyond it."""
    sides = _sides(corners)
    for side in sides:
        side += _outward(side) * _beyond(side, points).max(initial=0)
    return _meeting_points(sides, otherwise=corners)


def _sides(corners: np.ndarray) -> np.ndarray:
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)


def _beyond(side: np.ndarray, points: np.ndarray) -> np.ndarray:
    return (points - side[0]) @ _outward(side)


def _outward(side: np.ndarray) -> np.ndarray:
    x, y = side[1] - side[0]
    return np.array([y, -x]) / max(np.hypot(x, y), 1e-6)


def _through(points: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Move a side's ends on to the line that most of the points follow."""
    line = cv2.fitLine(points.astype(np.float32), cv2.DIST_HUBER, 0.005, 0.001, 0.01)
    direction, origin = line.reshape(2, 2)
    return origin + np.outer((side - origin) @ direction, direction)


def _snapped(side: np.ndarray, picture: np.ndarray) -> np.ndarray:
    """Move a side's ends to the nearby line along which brightness steps most steadily."""
    outward, length = _outward(side), _PIECES * 8
    axes = np.c_[(side[1] - side[0]) / length, outward, side[0] - 0.5 - (_REACH + 1) * outward]
    strip = cv2.warpAffine(
        picture,
        axes,
        (length, 2 * _REACH + 3),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    profiles = strip.reshape(len(strip), _PIECES, -1).mean(axis=2)
    steps = profiles[:-2] - profiles[2:]
    votes = np.sign(steps) * np.sqrt(np.abs(steps))
    support = votes[_PATHS, np.arange(_PIECES)[:, None]].mean(axis=0)
    # Paper is mostly brighter than what it lies on, and than its own shadow.
    scores = (np.maximum(support, -0.6 * support) + 0.1) * _PRIOR
    return side + np.outer(_MOVES[scores.argmax()], outward)


def _meeting_points(sides: np.ndarray, otherwise: np.ndarray) -> np.ndarray:
    """Where neighbouring sides cross, unless they are so near parallel that this is far astray."""
    ends = np.concatenate([sides, np.ones((4, 2, 1))], axis=2)
    lines = np.cross(ends[:, 0], ends[:, 1])
    points = np.cross(np.roll(lines, 1, axis=0), lines)
    with np.errstate(divide="ignore", invalid="ignore"):
        corners = points[:, :2] / points[:, 2:]
    is_near = np.abs(corners - otherwise).max() < 0.4
    return corners if is_near and cv2.isContourConvex(corners.astype(np.float32)) else otherwise
