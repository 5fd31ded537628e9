"""Train the network that tells pages, initials, other graphics and unrelated pictures apart."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.detection.subject import SIDE, SUBJECT_FILE, Subject, letterboxed
from docinspect.engine.lettrines.features.preprocess import resized, signal, stretch
from docinspect.samples.photos import printed_page
from tools.training.finder.layers import Patches, stage
from tools.training.finder.pasting import Paster
from tools.training.finder.rounds import Round
from tools.training.finder.scanning import rescanned
from tools.training.finder.sources import Material
from tools.training.networks import export
from tools.training.pictures import log_uniform, pick, random_picture

_BATCH = 64
_PAGES = 600  # pasted once, as pasting is slower than learning


def train(rounds: Sequence[Round]) -> None:
    network = nn.Sequential(
        *(Patches(4), stage(16, 32, 1), stage(32, 64, 1), stage(64, 96, 1)),
        *(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(96, len(Subject))),
    )
    for each in rounds:
        batches = each.batches(_Examples(each.material, each.rng).draw, _BATCH)
        each.fit(network, ((signal(pictures), truth) for pictures, truth in batches), _losses)
        export(network, torch.zeros(1, 1, SIDE, SIDE), "logits", each.folder / SUBJECT_FILE, {})


def _losses(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(logits, truth.long(), label_smoothing=0.02)[None]


class _Examples:
    def __init__(self, material: Material, rng: Generator) -> None:
        self._rng = rng
        self._paster = Paster(material, rng)
        self._pages = [self._paster.page(rng.choice([0, 0, 1, 3, 6])) for _ in range(_PAGES)]
        self._small_pages = [cv2.pyrDown(cv2.pyrDown(page)) for page, _ in self._pages]
        self._letters = [resized(printed_page(seed), 180, 254) for seed in range(6)]
        self._as_cut = {
            kind: [cut.grey for cut in material.cuts if cut.kind == kind]
            for kind in ("initial", "plain", "ornament", "text")
        }
        self._others = [
            random_picture(rng, (180, int(log_uniform(rng, 110, 280)))) for _ in range(1000)
        ]
        self._kinds = {
            (Subject.PAGE, self._page): 22,
            (Subject.PAGE, self._spread): 4,
            (Subject.PAGE, lambda: self._beside_text(1.55, 5)): 12,
            (Subject.INITIAL, lambda: self._beside_text(1.02, 1.25)): 3,
            (Subject.PAGE, lambda: self._paster.card()[0]): 2,
            (Subject.PAGE, lambda: self._any(self._letters)): 0.5,
            (Subject.INITIAL, lambda: self._cut("initial")): 26,
            (Subject.INITIAL, lambda: self._cut("plain")): 7,
            (Subject.GRAPHIC, lambda: self._cut("ornament")): 17,
            (Subject.GRAPHIC, self._type_sample): 5,
            (Subject.OTHER, lambda: self._any(self._others)): 6,
        }

    def draw(self) -> tuple[Grey, int]:
        subject, draw = pick(self._rng, self._kinds)
        return self._seen(draw())[None], list(Subject).index(subject)

    def _seen(self, picture: Grey) -> Grey:
        rng = self._rng
        scale = SIDE / max(picture.shape)
        width, height = scale * np.array(picture.shape[::-1]) * rng.uniform(0.85, 1.1, 2)
        picture = rescanned(stretch(resized(picture, max(width, 4), max(height, 4))), rng)
        if rng.random() < 0.3:
            picture = cv2.flip(picture, 1)
        if rng.random() < 0.04:
            picture = cv2.rotate(picture, int(rng.integers(3)))
        return letterboxed(255 - picture if rng.random() < 0.03 else picture)

    def _any(self, pictures: list[Grey]) -> Grey:
        return pictures[self._rng.integers(len(pictures))]

    def _page(self) -> Grey:
        page = self._any(self._small_pages)
        if self._rng.random() < 0.04:  # a blank leaf
            page = cv2.blur(cv2.dilate(page, np.ones((7, 7))), (5, 5))
        margins = self._rng.uniform(-0.09, 0.06, 4) * self._rng.choice([0, 1, 1])
        return self._framed(page, margins, self._rng.choice([1, 8], p=[0.85, 0.15]), None)

    def _spread(self) -> Grey:
        return np.hstack([resized(self._page(), 110, 160) for _ in range(2)])

    def _beside_text(self, closest: float, furthest: float) -> Grey:
        """An initial on its page, in a picture whose shorter side is so many times its own."""
        rng = self._rng
        zones = []
        while not zones:
            page, zones = self._pages[rng.integers(_PAGES)]
            zones = [zone for zone in zones if zone.kind == "initial"]
        start, end = np.reshape(zones[rng.integers(len(zones))].rectangle, (2, 2))
        side = (end - start).max() * log_uniform(rng, closest, furthest)
        freedom = min(furthest - 1, 1)  # a close crop is also square and straight
        size = rng.permutation([190, round(190 * (1 + freedom * rng.uniform(0, 0.6)))])
        centre = (start + end) / 2 + rng.uniform(-0.3, 0.45, 2) * (side - (end - start).max())
        matrix = cv2.getRotationMatrix2D(centre.tolist(), rng.normal(0, 11 * freedom), 190 / side)
        matrix[:, 2] += size / 2 - centre
        return cv2.warpAffine(page, matrix, size.tolist(), borderValue=int(rng.integers(256)))

    def _cut(self, kind: str) -> Grey:
        rng = self._rng
        picture = self._any((self._as_cut if rng.random() < 0.6 else self._paster.stock)[kind])
        if kind == "ornament" and rng.random() < 0.3:  # a detail, so that shape alone does not tell
            side = min(picture.shape)
            top, left = rng.integers(np.array(picture.shape) - side + 1)
            picture = picture[top : top + side, left : left + side]
        scale = min(1, log_uniform(rng, 70, 300) / max(picture.shape))
        picture = resized(picture, scale * picture.shape[1] + 4, scale * picture.shape[0] + 4)
        margins = rng.uniform(-0.2, 1, 4) * pick(rng, {0: 4, 0.08: 4, 0.3: 1.5})
        surround = int(np.quantile(picture[::4, ::4], 0.9)) if rng.random() < 0.85 else None
        picture = self._framed(picture, margins, 3 * margins.max(initial=0) ** 0.3, surround)
        if rng.random() < 0.04:  # on a black cloth
            return self._framed(picture, rng.uniform(0.05, 0.4, 4), 1, 15)
        return picture

    def _type_sample(self) -> Grey:
        """Some lines from the middle of a page, with no margin and no initial."""
        rng = self._rng
        while rng.random() < 0.8:
            page, zones = self._pages[rng.integers(_PAGES)]
            side = int(rng.integers(110, 300))
            top, left = (np.array(page.shape) * rng.uniform(0.35, 0.6, 2) - side / 2).astype(int)
            sample = page[top : top + side, left : left + side]
            if not zones and sample.size and sample[: side // 4].std() > 12:
                return sample
        return self._any(self._as_cut["text"])

    def _framed(self, picture: Grey, margins: np.ndarray, tilt: float, tone: int | None) -> Grey:
        """Add or remove margins, given as shares, and turn by about `tilt` degrees."""
        size = np.array(picture.shape[::-1])
        matrix = cv2.getRotationMatrix2D((size / 2).tolist(), self._rng.normal(0, tilt), 1)
        matrix[:, 2] += size * margins[:2]
        framed_size = np.maximum(size * (1 + margins[:2] + margins[2:]), 4).astype(int).tolist()
        tone = int(self._rng.choice([15, 40, 120, 255])) if tone is None else tone
        return cv2.warpAffine(picture, matrix, framed_size, borderValue=tone)
