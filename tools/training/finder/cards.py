"""What libraries add: stamps, and a credit, a colour chart or a ruler beside an initial."""

from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import resized

_INITIAL = 200  # pixels high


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
    """Draw a round or oval stamp, with words between its rings and an emblem within them."""
    radius = 100
    unrolled = np.full((radius, 7 * radius), 255, np.uint8)  # its rim is at the top
    words = "".join(rng.choice([*ascii_uppercase, *" " * 5], 60))
    cv2.putText(unrolled, words, (0, 30), 0, rng.uniform(0.7, 1.1), 0, 2, cv2.LINE_AA)
    for ring in (0, 6, 36, 41):
        if not ring or rng.random() < 0.55:
            unrolled[ring : ring + rng.integers(2, 5)] = 0
    picture = 255 - cv2.warpPolar(
        255 - cv2.rotate(unrolled, cv2.ROTATE_90_CLOCKWISE),
        (2 * radius, 2 * radius),
        (radius, radius),
        radius,
        cv2.WARP_INVERSE_MAP | cv2.WARP_FILL_OUTLIERS | cv2.INTER_LINEAR,
    )
    picture[60:140, 60:140] = resized(emblems[rng.integers(len(emblems))], 80, 80)
    return resized(picture, 2 * radius * rng.choice([1, 1, 0.75, 1.45]), 2 * radius)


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
