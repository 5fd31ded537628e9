"""Recognising a picture whose file has other bytes, where `identity` cannot.

New tags, another page appended, saving again, a quarter turn or a light retouch leave the picture
what it was. Anything more makes it another picture, which never takes over the old one's work.
"""

import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import cv2
import numpy as np

from docinspect.engine.io import images
from docinspect.engine.io.images import Grey, Pixels

_THUMBNAIL_SIDE = 256
_SHARPNESS_SIDE = 1024
_MINIATURE_SIDE = 12  # of the tiny copy by which likely pictures are picked from many
_LIKELY_CORRELATION = 0.97  # of two miniatures; lower misses fewer pictures, and compares more
_MOST_COMPARED = 8  # for each new picture: all the pages of one form have likely miniatures
_SAME_SHAPE = 1.03  # ratio of two aspect ratios
_SAME_SHARPNESS = 1.15  # lower takes a recompressed photo for another; higher misses a blurred one
_JPEG_START = b"\xff\xd8"


class Retouch(NamedTuple):
    """How much of a picture may change while it stays the same picture."""

    level: float
    """The difference from which a pixel has changed, as a share of the picture's contrast."""
    area: float
    """The share of the pixels that may have changed."""


DOCUMENT_RETOUCH = Retouch(0.06, 0.0003)
"""A speck, but not another name on a form."""
ORNAMENT_RETOUCH = Retouch(0.3, 0.012)
"""A cleaned stain, but not another letter on the same ground."""


@dataclass(frozen=True)
class Fingerprint:
    thumbnail: bytes
    """A JPEG file of the whole picture, of any small size."""
    sharpness: float = 0
    """Tells a shot from its blurred twin, which a thumbnail cannot. 0 if it is not known."""

    @classmethod
    def of(cls, pixels: Pixels) -> Self:
        """`pixels` may be a reduced copy, of 1,024 pixels or more along its longer side."""
        fine = images.to_grey(images.shrink(pixels, _SHARPNESS_SIDE))
        coarse = images.shrink(fine, _THUMBNAIL_SIDE)
        sharpness = (_edge_strength(fine) + 1) / (_edge_strength(coarse) + 1)
        return cls(images.encode(coarse, quality=88), sharpness)

    def to_bytes(self) -> bytes:
        return b"F" + struct.pack("<d", self.sharpness) + self.thumbnail

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        """Read what `to_bytes` made, or a bare JPEG thumbnail."""
        if stored.startswith(_JPEG_START):
            return cls(stored)
        return cls(stored[9:], *struct.unpack("<d", stored[1:9]))

    def grey(self) -> Grey:
        return images.to_grey(images.decode(self.thumbnail))


class Claim(NamedTuple):
    key: int
    turns: int
    """Quarter turns clockwise that take the old picture to the new one."""
    is_copy: bool
    """Another file has claimed the row already: start a new row with the same work."""


class PictureIndex:
    """The pictures whose files have changed or gone, for newly read pictures to claim."""

    def __init__(self, fingerprints: Mapping[int, Fingerprint], retouch: Retouch) -> None:
        self._fingerprints = fingerprints
        self._retouch = retouch
        self.claimed: set[int] = set()

    def claim(self, new: Fingerprint, same_path: Iterable[int] = ()) -> Claim | None:
        """Find the picture that `new` is, or None if it is a new one.

        `same_path` are the keys of the pictures that its file held before, the likeliest first.
        Only those may have been retouched: under another name, a picture must be untouched.
        """
        untouched = self._retouch._replace(area=0)
        tries = [(key, self._retouch) for key in same_path if key in self._fingerprints]
        claim = self._first_match(new, tries)
        if not claim or claim.is_copy:
            claim = self._first_match(new, [(key, untouched) for key in self._likely(new)]) or claim
        if claim:
            self.claimed.add(claim.key)
        return claim

    def _first_match(self, new: Fingerprint, tries: list[tuple[int, Retouch]]) -> Claim | None:
        for key, retouch in sorted(tries, key=lambda each: each[0] in self.claimed):
            if (turns := turns_to_match(self._fingerprints[key], new, retouch)) is not None:
                return Claim(key, turns, key in self.claimed)
        return None

    def _likely(self, new: Fingerprint) -> list[int]:
        if not self._fingerprints:
            return []
        keys, miniatures = self._miniatures
        turned = np.stack([np.rot90(_miniature(new), turns).ravel() for turns in range(4)])
        correlations = (miniatures @ turned.T).max(axis=1)
        likely = np.flatnonzero(correlations >= _LIKELY_CORRELATION)
        return [keys[i] for i in likely[np.argsort(-correlations[likely])][:_MOST_COMPARED]]

    @cached_property
    def _miniatures(self) -> tuple[list[int], np.ndarray]:
        keys = list(self._fingerprints)
        return keys, np.stack([_miniature(self._fingerprints[key]).ravel() for key in keys])


def turns_to_match(old: Fingerprint, new: Fingerprint, retouch: Retouch) -> int | None:
    """Quarter turns clockwise that take the old picture to the new; None if it is another."""
    if old.sharpness and new.sharpness and _ratio(old.sharpness, new.sharpness) > _SAME_SHARPNESS:
        return None
    before, after = old.grey(), new.grey()
    return next(
        (n for n in range(4) if is_same_picture(np.rot90(before, -n), after, retouch)), None
    )


def is_same_picture(old: Grey, new: Grey, retouch: Retouch) -> bool:
    """Whether two small images show the same thing, whatever their size and tone curve."""
    if _ratio(old.shape[0] / old.shape[1], new.shape[0] / new.shape[1]) > _SAME_SHAPE:
        return False
    size = min(old.shape, new.shape)[::-1]
    before, after = _smoothed(old, size), _smoothed(new, size)
    contrast = max(float(np.ptp(before)), 32)
    toned = np.empty_like(after)  # `after` with the histogram of `before`
    toned[np.argsort(after, kind="stable")] = np.sort(before)
    changed = np.abs(toned - before) > retouch.level * contrast
    # Toning could make a blank page look like anything, so the contrasts must be alike too.
    is_alike_in_contrast = _ratio(before.std() + 2, after.std() + 2) < 3
    return bool(is_alike_in_contrast and changed.mean() <= retouch.area)


def locate(part: Grey, whole: Grey, retouch: Retouch) -> tuple[int, int] | None:
    """Where `part` lies in `whole`, as the x and y of its corner; None if it is not there.

    Both are at the same scale. This follows a picture that was trimmed.
    """
    height, width = part.shape
    if height > whole.shape[0] or width > whole.shape[1]:
        return None
    x, y = cv2.minMaxLoc(cv2.matchTemplate(whole, part, cv2.TM_CCOEFF_NORMED))[3]
    return (x, y) if is_same_picture(part, whole[y : y + height, x : x + width], retouch) else None


def _smoothed(grey: Grey, size: tuple[int, ...]) -> np.ndarray:
    """The pixels in one row, without the noise of JPEG and of resampling."""
    resized = cv2.resize(grey.astype(np.float32), size, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(resized, (0, 0), 1.0).ravel()


def _miniature(fingerprint: Fingerprint) -> np.ndarray:
    """A tiny copy of mean 0 and norm 1, so that a dot product is a correlation."""
    size = _MINIATURE_SIDE, _MINIATURE_SIDE
    tiny = cv2.resize(fingerprint.grey().astype(np.float32), size, interpolation=cv2.INTER_AREA)
    centred = tiny - float(tiny.mean())
    return centred / (np.linalg.norm(centred) + 1e-6)


def _edge_strength(grey: Grey) -> float:
    """The root of the mean squared gradient."""
    return float(np.hypot(*map(cv2.norm, cv2.spatialGradient(grey))) / np.sqrt(grey.size))


def _ratio(a: float, b: float) -> float:
    return max(a, b) / min(a, b)
