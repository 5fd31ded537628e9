"""Pixels made ready for drawing. That is slow, so it is done away from the GUI thread."""

from dataclasses import dataclass

import cv2
import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from docinspect.engine.io.images import Pixels, shrink
from docinspect.engine.io.page_ref import PageRef

LONGEST = 6_000
"""Larger images are shown reduced."""

_SMALLEST_LEVEL = 128
_SMALLEST_LETTRINE = 400  # pixels: a view that fills the window magnifies this only a few times
_TO_SCREEN = {1: cv2.COLOR_GRAY2BGRA, 3: cv2.COLOR_RGB2BGRA, 4: cv2.COLOR_RGBA2BGRA}


@dataclass(frozen=True, eq=False)
class Drawable:
    levels: tuple[QImage, ...]
    """Each half the size of the last, since Qt's own reduction aliases beyond that."""
    size: tuple[int, int]
    """In the pixels that overlays are measured in."""


def drawable(pixels: Pixels, size: tuple[int, int] | None = None) -> Drawable:
    size = size or (pixels.shape[1], pixels.shape[0])
    pixels = shrink(pixels, LONGEST)
    levels = [to_image(pixels)]
    while max(pixels.shape[:2]) > _SMALLEST_LEVEL:
        pixels = shrink(pixels, max(pixels.shape[:2]) // 2)
        levels.append(to_image(pixels))
    return Drawable(tuple(levels), size)


def drawable_lettrine(pixels: Pixels) -> Drawable:
    """A small cut is enlarged smoothly first, since a view would show its pixels as squares."""
    height, width = pixels.shape[:2]
    if (scale := _SMALLEST_LETTRINE / max(height, width)) > 1:
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    return drawable(pixels, (width, height))


def drawable_page(page: PageRef, longest: int = LONGEST) -> Drawable:
    picture = page.read(longest=longest)
    return drawable(picture.pixels, picture.size)


def png_of(image: QImage) -> bytes:
    file = QBuffer()
    QImageWriter(file, b"png").write(image)
    return bytes(file.data().data())


def to_image(pixels: np.ndarray) -> QImage:
    """Copy grey, RGB or RGBA bytes into the layout that Qt draws fastest."""
    height, width = pixels.shape[:2]
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    image = QImage(
        width, height, QImage.Format.Format_ARGB32 if channels == 4 else QImage.Format.Format_RGB32
    )
    inside = np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4)
    cv2.cvtColor(np.ascontiguousarray(pixels), _TO_SCREEN[channels], dst=inside)
    return image
