"""Lombardic capitals, drawn stroke by stroke: the typefaces at hand have few of their forms."""

import cv2
import numpy as np
from numpy.random import Generator
from scipy.interpolate import make_interp_spline

from docinspect.engine.io.images import Grey

# A stroke is a sign and the points that it passes through, each as two digits: x, then y, from 0
# at the top left to 9. `(` swells in its middle, `|` is a stem with a waist, `-` is a hairline.
_LEFT_BOWL, _RIGHT_BOWL = "(50 21 04 17 59", "(40 71 94 87 49"
_WIDE_BOWL = "(60 30 11 04 18 39 69"  # as round as a circle, to hold a scene
_RING = f"{_LEFT_BOWL},{_RIGHT_BOWL}"
_STEM = "|20 29,-00 40,-09 49"
_FORMS = {
    "A": (
        "|70 79,-00 40 90,(40 24 27 09,-25 75,-59 99",
        "|70 79,-10 90,(50 22 14 26 09,-24 56 74,-09 99",
        "|50 89,(50 34 19,-10 90,-26 76,-09 39,-69 99",
        "|80 89,-00 40 90,(30 13 16 09,-22 82,-69 99",
        "|80 89,(80 40 12 05 19,-13 83,-09 99",
        "|60 79,(00 30 60,(50 44 28 09,-35 65,-69 99",
    ),
    "B": (f"{_STEM},(20 60 82 63 44,(44 74 96 78 29", f"{_STEM},(21 50 82 54,(54 96 69 28,-24 54"),
    "C": (
        f"{_LEFT_BOWL},-50 71 90,-59 78 99,-90 84 99",
        f"{_LEFT_BOWL},-50 81,-59 88,|80 89",
        f"{_WIDE_BOWL},-60 91,-69 98,|90 99",
        f"{_WIDE_BOWL},(60 81 92,(69 88 97",
    ),
    "D": (
        f"{_STEM},(20 61 94 78 29",
        "(41 13 06 28 59,(00 30 72 95 78 49",
        f"{_RIGHT_BOWL},|11 18,-00 21 40,-09 28 49",
        "(51 22 05 28 59,(00 20 61 94 88 59",
        "|10 19,-00 40,-09 49,(30 60 81 94 88 69 39",
    ),
    "E": (
        f"{_LEFT_BOWL},-50 71 90,-59 78 99,-90 84 99,-14 84",
        f"{_LEFT_BOWL},-50 81,-59 88,|80 89,-14 84",
        f"{_LEFT_BOWL},(50 71 92,(59 78 97,-14 74",
        f"{_WIDE_BOWL},-60 91,-69 98,|90 99,-14 94",
    ),
    "F": (f"{_STEM},-20 60 90,-24 84,-90 84 99", f"{_STEM},-20 80,-24 84,|80 88"),
    "G": (f"{_LEFT_BOWL},-50 71 90,(49 78 86 64 45", f"{_LEFT_BOWL},(40 70 91,(59 88 95 63 45 56"),
    "H": (f"{_STEM},(24 52 84 87 69,-69 99", f"{_STEM},(23 52 85 78 99"),
    "I": ("|40 49,-10 41 80,-19 48 89", "|50 59,-20 80,-29 89,(34 74"),
    "K": (f"{_STEM},(25 53 71 90,(34 66 78 99", f"{_STEM},(23 61 73 35,(35 67 99"),
    "L": (f"{_STEM},-29 58 99,(99 86 93", f"{_STEM},-29 89,|82 89"),
    "M": (
        "|41 49,(41 20 03 16 29,(41 70 93 86 69,-09 99",
        "|51 59,(51 20 04 18 39,(51 80 94 87 99,-39 69",
        "|40 49,(40 11 04 28 09,(40 81 94 78 99,-29 69",
    ),
    "N": (
        f"{_STEM},(22 50 83 86 69,-69 99",
        f"{_STEM},(21 50 93 77 99",
        f"{_STEM},(21 60 94 69,-09 99",
    ),
    "O": (_RING, f"{_WIDE_BOWL},(30 60 81 94 88 69 39"),
    "P": (
        f"{_STEM},(21 60 93 66 26",
        "|10 19,-00 30,-09 39,(11 50 93 67 17",
        "|10 19,-00 20,-09 29,(12 40 81 94 77 48 16",
        "|30 38,(38 19 08,(31 60 92 75 35,(00 20 31",
    ),
    "Q": ("(50 21 04 26 58,(40 71 94 76 48,(19 48 79 98", f"{_RING},(47 68 99"),
    "R": (f"{_STEM},(21 50 82 64 35,(44 76 78 99", f"{_STEM},(20 60 82 44,(44 75 88 99"),
    "S": (
        "(50 21 23 54 86 78 49,-50 71 90,-49 28 09,-90 93,-06 09",
        "(80 30 12 44 86 69 19,|80 83,|16 19",
    ),
    "T": (
        "(00 21 50 81 90,(51 23 16 49 78,-78 95 74",
        "|40 49,-00 90,(00 04,(90 94,-19 79",
        "-00 90,(50 13 17 59,-59 88,|83 89",
    ),
    "V": (
        "(00 21 14 17 49,-49 78,|80 89,-60 90,-69 99",
        "(10 04 17 49,(80 94 87 49,-00 30,-60 90",
        "|10 49,(80 75 49,-00 30,-60 90",
    ),
    "X": ("|10 89,-80 19,-00 30,-69 99,-60 90,-09 39",),
    "Y": ("|10 55,(80 65 48 19,-00 30,-60 90",),
    "Z": ("|80 19,(01 20 80,(19 79 98",),
}
_SIDE, _MARGIN = 160, 30
_ALONG = np.linspace(0, 1, 40)


def draw_lombardic(variants: int, rng: Generator) -> list[tuple[str, Grey]]:
    """Return so many variants of each letter, black on white."""
    return [
        (letter, _drawn(forms[number % len(forms)], rng))
        for letter, forms in _FORMS.items()
        for number in range(variants)
    ]


def _drawn(form: str, rng: Generator) -> Grey:
    sheet = np.zeros((_SIDE + 2 * _MARGIN,) * 2, np.uint8)
    hair, thick = rng.uniform(1.5, 5), rng.uniform(9, 22)
    grid = np.indices((10, 10)).transpose(1, 2, 0) + rng.normal(0, 0.14, (10, 10, 2))
    swellings = {
        "(": np.sin(np.pi * _ALONG) ** rng.uniform(1, 2.5),
        "|": 0.8 - rng.uniform(0, 0.3) * np.sin(np.pi * _ALONG),
        "-": 0 * _ALONG,
    }
    beaded = rng.random() < 0.4
    for stroke in form.split(","):
        points = np.array([grid[int(x), int(y)] for x, y in stroke[1:].split()])
        knots = np.linspace(0, 1, len(points))
        path = make_interp_spline(knots, points, k=min(len(points) - 1, 3))(_ALONG)
        length = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
        radii = hair + (thick - hair) * min(length / 9, 1) * swellings[stroke[0]]
        heading = np.gradient(path, axis=0)
        across = heading[:, ::-1] * [1, -1] / np.linalg.norm(heading, axis=1, keepdims=True)
        path = _MARGIN + path * _SIDE / 9
        sides = path + radii[:, None] * across, (path - radii[:, None] * across)[::-1]
        cv2.fillPoly(sheet, [np.vstack(sides).round().astype(np.int32)], 255, cv2.LINE_AA)
        if beaded and length > 8 and (stroke[0] != "-" or rng.random() < 0.4):
            bead = path[20] + rng.choice([-1, 1]) * radii[20] * across[20]
            cv2.circle(sheet, bead.astype(int).tolist(), 8, 255, cv2.FILLED)
    joined = cv2.GaussianBlur(sheet, (0, 0), rng.uniform(1.5, 4)) > 90  # brackets the serifs
    x, y, width, height = cv2.boundingRect(joined.view(np.uint8))
    return np.where(joined, 0, 255).astype(np.uint8)[y : y + height, x : x + width]
