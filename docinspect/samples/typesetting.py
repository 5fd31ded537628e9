"""Setting words on a page. Each is drawn once and stamped many times, which is much faster."""

import io
from functools import lru_cache
from importlib import resources

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docinspect.engine.io.images import Grey

type Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@lru_cache(maxsize=32)
def font(name: str | None, size: int) -> Font:
    """One of the package's fonts, or with None, Pillow's own."""
    if name is None:
        return ImageFont.load_default(size)
    file = resources.files("docinspect") / "fonts" / name
    return ImageFont.truetype(io.BytesIO(file.read_bytes()), size)


@lru_cache(maxsize=512)
def typeset(text: str, face: Font, height: int, ink: int = 0, paper: int = 255) -> Grey:
    image = Image.new("L", (round(face.getlength(text)) + 1, height), paper)
    ImageDraw.Draw(image).text((0, 0), text, ink, face)
    return np.asarray(image)


def stamp(page: Grey, picture: Grey, left: int, top: int) -> None:
    page[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
