"""What libraries add: stamps, and a credit, a colour chart or a ruler beside an initial."""

from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import resized

_INITIAL = 200  # pixels high
_RADIUS = 100  # of a stamp
_SHIELD = np.array([[10, 4], [70, 4], [70, 48], [60, 66], [40, 76], [20, 66], [10, 48]])


def card(initial: Grey, rng: Generator) -> tuple[Grey, tuple[int, int, int, int]]:
    """Return the photograph, and the initial's left, top, right and bottom on it."""
    width = min(round(_INITIAL * initial.shape[1] / initial.shape[0]), 2 * _INITIAL)
    card_width = round(width * rng.uniform(1.9, 3.6))
    card_height = round(_INITIAL * rng.uniform(1.5, 3))
    paper = int(rng.integers(200, 256))
    picture = np.full((card_height, card_width), paper, np.uint8)
    left = int(rng.uniform(0.04, 0.55) * (card_width - width))
    top = int(rng.uniform(0.03, 0.3) * (card_height - _INITIAL))
    right, bottom = left + width, top + _INITIAL
    picture[top:bottom, left:right] = resized(initial, width, _INITIAL) * (paper / 255)
    below = picture[bottom + rng.integers(6, 24) :, 8:-8]
    (_credit if rng.random() < 0.6 else _ruler)(below, rng)
    if rng.random() < 0.5:
        _chart(picture[top:bottom, right + rng.integers(12, 30) : -4], rng)
    return picture, (left, top, right, bottom)


def stamp(emblems: list[Grey], rng: Generator) -> Grey:
    """Draw a round or oval stamp, with words along its rim and an emblem within them."""
    unrolled = np.full((_RADIUS, round(rng.uniform(4, 7) * _RADIUS)), 255, np.uint8)  # rim on top
    words = "".join(rng.choice([*ascii_uppercase, *" " * 5], 80))
    height, pen = int(rng.integers(24, 38)), int(rng.integers(1, 4))
    cv2.putText(unrolled, words, (0, height), 0, (height - 8) / 24, 0, pen, cv2.LINE_AA)
    for ring in (0, 6, height + 6, height + 11):
        if not ring or rng.random() < 0.45:
            unrolled[ring : ring + rng.integers(2, 6)] = 0
    picture = 255 - cv2.warpPolar(
        255 - cv2.rotate(unrolled, cv2.ROTATE_90_CLOCKWISE),
        (2 * _RADIUS, 2 * _RADIUS),
        (_RADIUS, _RADIUS),
        _RADIUS,
        cv2.WARP_INVERSE_MAP | cv2.WARP_FILL_OUTLIERS | cv2.INTER_LINEAR,
    )
    picture[60:140, 60:140] &= _emblem(resized(emblems[rng.integers(len(emblems))], 80, 80), rng)
    turn = cv2.getRotationMatrix2D((_RADIUS, _RADIUS), rng.normal(0, 15), 1)
    picture = cv2.warpAffine(picture, turn, picture.shape, borderValue=255)
    return resized(picture, 2 * _RADIUS * rng.choice([1, 1, 1, 0.75, 1.45]), 2 * _RADIUS)


def _emblem(ornament: Grey, rng: Generator) -> Grey:
    """The ornament, a coat of arms, some words or nothing."""
    emblem = np.full_like(ornament, 255)
    match rng.integers(6):
        case 0 | 1:
            return ornament
        case 2 | 3:
            shield = (_SHIELD + rng.normal(0, 2, _SHIELD.shape)).astype(np.int32)
            field = shield[rng.permutation(len(shield))[:3]]
            cv2.copyTo(ornament, cv2.fillConvexPoly(np.zeros_like(emblem), field, 1), emblem)
            cv2.polylines(emblem, [shield], True, 0, int(rng.integers(2, 5)), cv2.LINE_AA)
        case 4:
            _credit(emblem, rng)
    return emblem


def _credit(room: Grey, rng: Generator) -> None:
    size = rng.uniform(0.5, 1.1)
    for line in range(1, rng.integers(3, 7)):
        text = "".join(rng.choice([*ascii_lowercase, *" " * 5], 80))
        cv2.putText(room, text, (0, round(line * 34 * size)), 0, size, 0, 1, cv2.LINE_AA)


def _ruler(room: Grey, rng: Generator) -> None:
    pitch = int(rng.integers(4, 9))
    cv2.rectangle(room, (0, 0), (room.shape[1] - 1, 60), 0)
    room[:12, ::pitch] = room[:24, :: 10 * pitch] = 0
    for number, x in enumerate(range(0, room.shape[1], 10 * pitch)):
        cv2.putText(room, str(number), (x, 46), 0, 0.6, 0)


def _chart(room: Grey, rng: Generator) -> None:
    side, gap = int(rng.integers(22, 50)), int(rng.integers(0, 7))
    chart = room[:, : side * rng.integers(1, 5) + gap]
    chart[:] = 25
    for y in range(gap, chart.shape[0], side):
        for x in range(gap, chart.shape[1], side):
            chart[y : y + side - gap, x : x + side - gap] = rng.integers(40, 250)
