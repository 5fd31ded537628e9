"""Initials to learn letters from: real ones, altered, and capitals drawn over real grounds."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from docinspect.engine.io.images import Grey
from docinspect.engine.lettrines.features.preprocess import resized, stretch, trimmed
from docinspect.engine.lettrines.letters.reader import LETTERS, SIDE, canonical_letter, squared
from docinspect.samples.initials import SAMPLE_STYLES, random_manner
from docinspect.samples.woodcuts import cut_block
from tools.training.finder import typefaces
from tools.training.finder.lombardic import draw_lombardic
from tools.training.finder.scanning import rescanned
from tools.training.finder.sources import Material
from tools.training.pictures import log_uniform, pick, smooth_noise

_LARGE = 2 * SIDE  # initials are composed at this size, and then halved
_LARGE_BOOK = 40  # initials; those of a larger book are seen less often
_ROUND = set("CDOQ")  # the middle of these initials shows a scene, and none of the letter
_UNSEEN = 12  # added to each letter's count among the real initials, so that rare ones are drawn
_FLIPS = {"I": (0, 1, -1), "O": (0, 1, -1), "S": (-1,), "C": (0,), "E": (0,), "M": (1,)}
"""The flips, as OpenCV names them, that leave a letter what it was."""
_MANNERS = {"white": 56, "black": 12, "filled": 12, "figures": 11, "plain": 6, "small": 3}
_BLANK = np.full((_LARGE, _LARGE), 255, np.uint8)
_PIXELS = np.indices((_LARGE, _LARGE), np.float32)[::-1].transpose(1, 2, 0)

Lettered = list[tuple[str, Grey]]


class Letterer:
    def __init__(self, material: Material, rng: Generator) -> None:
        self._rng = rng
        cuts = [cut for cut in material.cuts if cut.kind in ("initial", "plain")]
        sizes = Counter(cut.book for cut in cuts)
        self._real = [
            lettered
            for cut in cuts
            for lettered in _known([(cut.letter, trimmed(cut.grey))])
            for _ in range(3 if sizes[cut.book] < _LARGE_BOOK else 1)
        ]
        counts = Counter(letter for letter, _ in self._real)
        self._chances = {
            letter: (counts[letter] + _UNSEEN) / (max(counts.values()) + _UNSEEN)
            for letter in LETTERS
        }
        self._scenes = [
            picture[40:-40, 48:-48] for letter, picture in self._real if letter in _ROUND
        ]
        self._pages = [page.grey for page in material.pages]
        self._decorated = _known(
            typefaces.draw_capitals(material.fonts, typefaces.DECORATED)
            + [
                (letter, trimmed(cut_block(random_manner(style, rng), letter, rng)))
                for letter in LETTERS
                for style in SAMPLE_STYLES[:-1]
            ]
        )
        self._shapes = [
            _known(typefaces.draw_capitals(material.fonts, typefaces.ROMAN)),
            _known(draw_lombardic(180, rng)),
            _known(typefaces.draw_capitals(material.fonts, typefaces.GOTHIC)),
        ]
        self._grounds = [
            resized(trimmed(cut.grey), *np.array(cut.grey.shape[::-1]) * zoom)
            for cut in material.cuts
            if cut.kind in ("initial", "ornament") and min(cut.grey.shape) > 90
            for zoom in [(1 if cut.kind == "initial" else 1.2) * _LARGE / min(cut.grey.shape)]
        ]
        self._warps = [_warp(depth, rng) for depth in np.linspace(0, 1, 600).tolist()]
        self._patches = [
            (smooth_noise(rng, _BLANK.shape, (cells, cells)) > 1.1).view(np.uint8)
            for cells in rng.integers(4, 14, 200)
        ]

    def example(self, side: int = SIDE) -> tuple[str, Grey, Grey | None]:
        """Return a letter, an initial `side` pixels square, and the letter's mask if known."""
        rng = self._rng
        source = pick(rng, {"real": 26, "decorated": 9, "drawn": 65})
        if source == "drawn":
            letter, capital = self._any(self._shapes[pick(rng, {0: 40, 1: 45, 2: 15})])
            picture, mask = self._over_ground(capital)
        else:
            is_real = source == "real"
            letter, picture = self._one_of(self._real) if is_real else self._any(self._decorated)
            picture, mask = self._altered(letter, picture, is_typeface=not is_real), None
        loose = rng.random() < 0.15  # cropped with some of the text around it
        scale = rng.uniform(0.7, 0.95) if loose else 1
        matrix = cv2.getRotationMatrix2D((SIDE, SIDE), rng.normal(0, 2.5), scale)
        matrix[:, :2] += np.diag(rng.normal(0, 0.05, 2))
        matrix[:, 2] = SIDE - matrix[:, :2] @ [SIDE, SIDE] + rng.normal(0, 9 if loose else 5, 2)
        around = self._text() if loose else _BLANK.copy()
        picture = cv2.warpAffine(
            picture, matrix, _BLANK.shape, around, borderMode=cv2.BORDER_TRANSPARENT
        )
        if mask is not None:
            mask = cv2.warpAffine(mask, matrix, _BLANK.shape)
        if rng.random() < 0.3:  # heavier or lighter inking
            picture = (cv2.erode if rng.random() < 0.5 else cv2.dilate)(picture, np.ones((2, 2)))
        picture = resized(picture, side, side)
        if rng.random() < 0.15:  # a coarse scan
            coarse = rng.uniform(45, 80)
            picture = resized(resized(picture, coarse, coarse), side, side)
        return letter, stretch(rescanned(picture, rng)), mask

    def unframed(self) -> Grey:
        """Return an initial with no block around it."""
        _, capital = self._any(self._one_of(self._shapes))
        return trimmed(self._of_figures(self._mask(capital, "figures")))

    def _one_of[Item](self, items: Sequence[Item]) -> Item:
        return items[self._rng.integers(len(items))]

    def _any(self, lettered: Lettered) -> tuple[str, Grey]:
        """A letter comes about as often as it begins a chapter."""
        while True:
            letter, picture = self._one_of(lettered)
            if self._rng.random() < self._chances[letter]:
                return letter, picture

    def _text(self) -> Grey:
        page = self._one_of(self._pages)
        side = self._rng.integers(40, 130)
        top, left = (np.array(page.shape) * self._rng.uniform(0.2, 0.6, 2)).astype(int)
        return stretch(resized(page[top : top + side, left : left + side], _LARGE, _LARGE))

    def _warped(self, picture: Grey, border: int) -> Grey:
        return cv2.remap(
            picture, self._one_of(self._warps), None, cv2.INTER_LINEAR, borderValue=border
        )

    def _with_scene(self, picture: Grey, width: int, height: int) -> Grey:
        """Return a copy with the scene from a real initial over its middle."""
        scene = resized(self._one_of(self._scenes), width, height)
        top, left = (_LARGE - height) // 2, (_LARGE - width) // 2
        picture = picture.copy()
        picture[top : top + height, left : left + width] = scene[:, :: self._one_of((1, -1))]
        return picture

    def _cover(self, picture: Grey, cover: Grey) -> None:
        """Hide some patches of a picture."""
        cv2.copyTo(cover, self._one_of(self._patches), picture)

    def _altered(self, letter: str, picture: Grey, is_typeface: bool) -> Grey:
        rng = self._rng
        if letter in _FLIPS and rng.random() < 0.4:
            picture = cv2.flip(picture, int(rng.choice(_FLIPS[letter])))
        picture = self._warped(picture, 255)
        if rng.random() < (0.55 if is_typeface else 0.1):
            picture = 255 - picture
        if rng.random() < 0.45:
            self._cover(picture, self._ground())
        elif rng.random() < 0.4:
            ground, share = self._ground(), rng.uniform(0.15, 0.4)
            picture = cv2.addWeighted(picture, 1 - share, ground, share, 0)
        return picture

    def _ground(self) -> Grey:
        """Four pieces of a real woodcut, turned so that its own letter cannot be read."""
        rng = self._rng
        source = self._one_of(self._grounds)
        places = (rng.random((4, 2)) * (np.array(source.shape) - SIDE)).astype(int)
        pieces = [source[top : top + SIDE, left : left + SIDE] for top, left in places]
        if rng.random() < 0.15:  # bolder
            pieces = [
                resized(piece[: 2 * SIDE // 3, : 2 * SIDE // 3], SIDE, SIDE) for piece in pieces
            ]
        if rng.random() < 0.3:  # an arabesque
            half = np.vstack([pieces[0], pieces[0][::-1]])
            return np.hstack([half, half[:, ::-1]])
        return np.vstack([np.hstack([pieces[0].T, pieces[1][::-1]]), np.hstack(pieces[2:])[::-1]])

    def _over_ground(self, capital: Grey) -> tuple[Grey, Grey]:
        rng = self._rng
        manner = pick(rng, _MANNERS)
        mask = self._mask(capital, manner)
        if manner == "plain":
            return 255 - mask, mask
        if manner == "figures":
            return self._of_figures(mask), mask
        picture = self._ground()
        if rng.random() < 0.4:
            picture = self._with_scene(picture, *rng.integers(110, 170, 2))
        around = pick(rng, {"same": 5, "dark": 2.8, "blank": 1.1, "other": 1.1})
        if around != "same":  # a scene within the letter, and something else around it
            outside = _BLANK.copy()
            cv2.fillConvexPoly(outside, cv2.convexHull(cv2.findNonZero(mask[::4, ::4])) * 4, 0)
            surround = _BLANK if around == "blank" else self._ground()
            if around == "dark":
                surround = cv2.erode(surround, np.ones((rng.integers(3, 12),) * 2))
            cv2.copyTo(surround, outside, picture)
        elif rng.random() < 0.25:
            picture = cv2.erode(picture, np.ones((rng.integers(2, 5),) * 2))
        if around != "blank" and rng.random() < 0.85:
            for inset, tone, pen in ((0, 255, 14), (1, 0, 3), (8, 0, 2))[rng.integers(2) :]:
                cv2.rectangle(picture, (inset,) * 2, (_LARGE - 1 - inset,) * 2, tone, pen)
        ground = picture.copy()
        outline = cv2.dilate(mask, np.ones((2 * rng.integers(1, 5) + 1,) * 2))
        if rng.random() < 0.15:  # a shadow
            outline |= np.roll(outline, rng.integers(-2, 6, 2), axis=(0, 1))
        if manner == "black" or (manner == "small" and rng.random() < 0.7):
            picture = cv2.subtract(cv2.max(picture, outline), mask)
        else:
            picture = cv2.max(cv2.subtract(picture, outline), mask)
        if manner == "filled":
            core = cv2.erode(mask, np.ones((2 * rng.integers(1, 6) + 1,) * 2))
            cv2.copyTo(self._ground(), core, picture)
        elif rng.random() < 0.25:  # a line engraved along the thick strokes
            core = cv2.erode(mask, np.ones((2 * rng.integers(2, 7) + 1,) * 2))
            line = cv2.subtract(core, cv2.erode(core, np.ones((rng.integers(3, 7),) * 2)))
            picture = cv2.absdiff(picture, line)
        if rng.random() < 0.12:  # a figure that stands in front of the middle
            figure = np.zeros_like(mask)
            place = rng.normal(SIDE, 8, 2).tolist(), rng.uniform((30, 60), (70, 120)).tolist(), 0
            cv2.copyTo(ground, cv2.ellipse(figure, place, 1, cv2.FILLED), picture)
        if rng.random() < 0.3:  # figures and stems that pass in front of the letter
            self._cover(picture, ground)
        return picture, mask

    def _of_figures(self, mask: Grey) -> Grey:
        """A letter that is itself made of faces, leaves or pen strokes, on bare paper."""
        rng = self._rng
        body = cv2.dilate(mask, np.ones((rng.integers(3, 10),) * 2))
        near = cv2.dilate(body, np.ones((rng.integers(9, 40),) * 2))
        growths = near * (self._one_of(self._patches) | self._one_of(self._patches))
        shape = cv2.threshold(cv2.blur(body | growths, (7, 7)), 127, 255, cv2.THRESH_BINARY)[1]
        pen = np.ones((rng.integers(2, 5),) * 2)
        filling = self._ground()
        if rng.random() < 0.6:  # fewer and thinner lines
            filling = cv2.dilate(resized(filling[:120, :120], _LARGE, _LARGE), pen)
        outlined = self._one_of((shape, shape, body))
        outline = cv2.morphologyEx(outlined, cv2.MORPH_GRADIENT, pen)
        if rng.random() < 0.4:
            outline |= cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, pen)
        return cv2.subtract(filling | ~shape, outline)

    def _mask(self, capital: Grey, manner: str) -> Grey:
        """Place a capital, white on black, and vary its weight and shape."""
        rng = self._rng
        share = {"plain": 1, "figures": 0.9, "small": rng.uniform(0.3, 0.55)}.get(
            manner, rng.triangular(0.55, 0.88, 0.96)
        )
        size = (_LARGE * share * np.array([log_uniform(rng, 0.85, 1.1), 1])).clip(max=_LARGE)
        width, height = size.astype(int)
        leeway = 0.2
        if rng.random() < 0.2:  # narrower, and to one side, to leave room for a figure
            width, leeway = int(width * rng.uniform(0.6, 0.9)), 0.5
        slack = _LARGE - np.array([width, height])
        left, top = (slack * (0.5 + rng.uniform(-leeway, leeway, 2))).astype(int)
        mask = np.zeros_like(_BLANK)
        mask[top : top + height, left : left + width] = 255 - resized(capital, width, height)
        is_narrow = not (mask[:, : _LARGE // 4].any() or mask[:, -_LARGE // 4 :].any())
        if is_narrow and rng.random() < 0.6:  # an I is often off centre
            mask = np.roll(mask, rng.integers(-_LARGE // 4, _LARGE // 4), axis=1)
        heavier = int(rng.integers(1, 1 + 8 * share))
        return self._warped(cv2.dilate(mask, np.ones((rng.integers(1, heavier + 1), heavier))), 0)


def _warp(depth: float, rng: Generator) -> np.ndarray:
    """Where each pixel comes from: bent at random, and with the middle of the letter enlarged."""
    bends = np.dstack([smooth_noise(rng, _BLANK.shape, (4, 4)) for _ in "xy"])
    swelling = rng.uniform(-6, 14, 2) * np.sin(2 * np.pi * _PIXELS / _LARGE)
    shift = rng.normal(0, 7, 2) * np.sin(np.pi * _PIXELS / _LARGE)
    return (_PIXELS + depth * (4.5 * bends + swelling + shift)).astype(np.float32)


def _known(lettered: Lettered) -> Lettered:
    """Square up the pictures of the letters that the network can name."""
    named = ((canonical_letter(letter), picture) for letter, picture in lettered)
    return [(letter, squared(each, _LARGE)) for letter, each in named if letter in set(LETTERS)]
