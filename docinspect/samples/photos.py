"""Photos of printed pages, made on the spot for the demo and for tests."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from docinspect.engine.io.images import Grey, Pixels
from docinspect.samples.camera import Patch, Shot, corners_in_view, lay, photograph
from docinspect.samples.typesetting import font, stamp, typeset

PAGE = (1400, 1980)
FRAME = (1500, 2000)

_PAPER, _INK = 246, 35
_MARGIN = 130
_HEADLINES = ("Notice of renewal", "Terms of delivery", "Report of inspection", "Tenancy agreement")
_SENTENCES = (
    "Thank you for your letter of 14 March, which reached this office on Monday.",
    "The goods remain the property of the seller until the invoice is paid in full.",
    "Please check the details below and tell us within thirty days if any are wrong.",
    "Either party may end this agreement by giving two months of notice in writing.",
    "Our surveyor found the roof, the gutters and the outer walls in good repair.",
    "A deposit of 1,250.00 is held for the whole term and returned with interest.",
    "Deliveries are made on working days, between eight in the morning and noon.",
    "Keep this page with your records, as you will need it to make a claim.",
    "The meter was read on 2 April and showed 48,913 units, a rise of six per cent.",
    "Any damage must be reported to the carrier before the receipt is signed.",
    "We enclose a copy of the schedule, together with a form for your reply.",
    "Prices include packing and insurance, but not the duty payable at the border.",
)


@dataclass(frozen=True)
class _Sample:
    name: str
    shot: Shot = field(default_factory=Shot)
    lines: int | None = None
    fill: float = 0.88
    centre: tuple[float, float] = (0.5, 0.5)


_SAMPLES = (
    _Sample("sharp"),
    _Sample("short-note", lines=3),
    _Sample("slightly-soft", Shot(defocus=2)),
    _Sample("tilted-phone", Shot(defocus=1, far_defocus=5.5)),
    _Sample("out-of-focus", Shot(defocus=6)),
    _Sample("shaken", Shot(shake=15, shake_angle=25)),
    _Sample("glare", Shot(exposure=0.65, glare=Patch((0.62, 0.42), (0.11, 0.07), 1.6, 30, 0.9))),
    _Sample("dark-room", Shot(exposure=0.012, defocus=2, noise=5)),
    _Sample("cut-off", fill=1.0, centre=(0.72, 0.52)),
    _Sample("blank-page", lines=0),
)


def sample_photos(seed: int = 0) -> Iterator[tuple[str, Pixels]]:
    """Yield the file stem and the RGB pixels of ten photos, from sharp to unreadable."""
    rng = np.random.default_rng(seed)
    desk = wooden_desk(FRAME, seed)
    for number, sample in enumerate(_SAMPLES):
        page = printed_page(seed + number, lines=sample.lines)
        corners = corners_in_view(
            PAGE,
            FRAME,
            fill=sample.fill,
            turn=rng.uniform(-3, 3),
            tilt=(rng.uniform(-10, 0), rng.uniform(-4, 4)),
            centre=sample.centre,
        )
        scene = lay(cv2.cvtColor(page, cv2.COLOR_GRAY2RGB), desk, corners)
        yield sample.name, photograph(scene, sample.shot, rng)


def photo_of(page: Grey, shot: Shot | None = None, *, seed: int = 0, fill: float = 0.88) -> Grey:
    """Photograph a page on a desk, in grey: `photo_of(printed_page(), Shot(defocus=4))`."""
    desk = cv2.cvtColor(wooden_desk(FRAME, seed), cv2.COLOR_RGB2GRAY)
    scene = lay(page, desk, page_corners(fill))
    return photograph(scene, shot or Shot(), np.random.default_rng(seed))


def page_corners(fill: float = 0.88) -> np.ndarray:
    """Where `photo_of` puts the page."""
    return corners_in_view(PAGE, FRAME, fill=fill, turn=1.5, tilt=(-5, 2))


def printed_page(seed: int = 0, *, lines: int | None = None, type_size: int = 30) -> Grey:
    """A letter under a headline. It fills the page unless `lines` is given; 0 leaves it blank."""
    rng = np.random.default_rng(seed)
    page = np.full(PAGE[::-1], _PAPER, np.uint8)
    if lines is None:
        stamp(page, _word(str(rng.choice(_HEADLINES)), 72), _MARGIN, _MARGIN)
    words = (word for _ in range(10_000) for word in rng.choice(_SENTENCES).split())
    word = _word(next(words), type_size)
    tops = range(_MARGIN + 150, PAGE[1] - _MARGIN - type_size, round(1.45 * type_size))
    for line, top in enumerate(tops[:lines]):
        left = _MARGIN
        while line % 8 != 7 and left + word.shape[1] < PAGE[0] - _MARGIN:
            stamp(page, word, left, top)
            left += word.shape[1] + round(0.28 * type_size)
            word = _word(next(words), type_size)
    return page


def wooden_desk(size: tuple[int, int], seed: int = 0) -> Pixels:
    """A desk top of this width and height."""
    rng = np.random.default_rng(seed)
    half = size[0] // 2 + 1, size[1] // 2 + 1
    grain = sum(
        depth
        * cv2.resize(rng.standard_normal(cells, np.float32), half, None, 0, 0, cv2.INTER_CUBIC)
        for cells, depth in (((3, 14), 0.06), ((9, 120), 0.05), ((60, 500), 0.04))
    )
    wood = cv2.merge([cv2.convertScaleAbs(1 + np.asarray(grain), alpha=a) for a in (150, 108, 72)])
    return cv2.resize(wood, size)


def _word(text: str, size: int) -> Grey:
    return typeset(text, font(None, size), round(1.3 * size), _INK, _PAPER)
