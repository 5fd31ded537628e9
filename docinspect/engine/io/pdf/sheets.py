"""What a page of our PDFs holds. Lengths are in points, from the page's top left corner."""

import io
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import ExifTags, Image

from docinspect.engine.io.images import Grey
from docinspect.engine.io.pdf import font

POINTS_PER_INCH = 72
MILLIMETRE = POINTS_PER_INCH / 25.4
A4 = (210 * MILLIMETRE, 297 * MILLIMETRE)

_COLOUR_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB"}


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Word(NamedTuple):
    """A word that OCR read, and its place in fractions of the image's width and height.

    Viewers select and copy best if `top` and `bottom` are those of the word's whole line.
    """

    text: str
    left: float
    top: float
    right: float
    bottom: float


class Text(NamedTuple):
    """A line of text, from the left end of its baseline."""

    text: str
    x: float
    y: float
    size: float
    stretch: float = 1


@dataclass(frozen=True)
class EmbeddedImage:
    """Compressed pixels, which go into the PDF as they are."""

    content: bytes
    size: tuple[int, int]
    """Width and height in pixels."""
    coding: str
    """The entries of the PDF's image dictionary that say how to decode `content`."""


@dataclass(frozen=True)
class Sheet:
    size: tuple[float, float]
    images: Sequence[tuple[EmbeddedImage, Rectangle]] = ()
    texts: Sequence[Text] = ()
    hidden_texts: Sequence[Text] = ()
    """Text that can be searched and copied, but is not shown. It may be in any script."""
    rules: Sequence[Rectangle] = ()
    """Filled in black."""
    bookmark: str = ""


def embed_jpeg(jpeg: bytes) -> EmbeddedImage:
    """Take a grey or RGB JPEG file, such as `images.encode` makes."""
    from PIL.JpegImagePlugin import JpegImageFile

    image = JpegImageFile(io.BytesIO(jpeg))
    coding = f"/ColorSpace{_COLOUR_SPACES[image.mode]}/BitsPerComponent 8/Filter/DCTDecode"
    return EmbeddedImage(jpeg, image.size, coding)


def embed_bilevel(grey: Grey) -> EmbeddedImage:
    """Compress a black and white page as a fax machine does. Levels from 128 up are white."""
    from PIL.TiffImagePlugin import TiffImageFile

    file = io.BytesIO()
    Image.fromarray(grey < 128).save(file, "TIFF", compression="group4", strip_size=grey.size)
    file.seek(0)
    tags = TiffImageFile(file).tag_v2
    (start,), (length,) = tags[ExifTags.Base.StripOffsets], tags[ExifTags.Base.StripByteCounts]
    height, width = grey.shape
    coding = (
        "/ColorSpace/DeviceGray/BitsPerComponent 1/Filter/CCITTFaxDecode"
        f"/DecodeParms<</K -1/Columns {width}/Rows {height}>>"
    )
    return EmbeddedImage(file.getvalue()[start : start + length], (width, height), coding)


def scanned_sheet(
    image: EmbeddedImage, size: tuple[float, float], words: Iterable[Word] = (), bookmark: str = ""
) -> Sheet:
    """A page of `size` points that one image fills, with its words hidden where they appear."""
    hidden = [
        _fitted(word, size)
        for word in words
        if font.text_width(word.text) and word.right > word.left and word.bottom > word.top
    ]
    return Sheet(size, [(image, Rectangle(0, 0, *size))], hidden_texts=hidden, bookmark=bookmark)


def _fitted(word: Word, page_size: tuple[float, float]) -> Text:
    width, height = page_size
    size = (word.bottom - word.top) * height
    stretch = (word.right - word.left) * width / (size * font.text_width(word.text))
    # A PDF holds characters as they lie on the page, from left to right.
    reads_leftwards = any(unicodedata.bidirectional(each) in ("R", "AL") for each in word.text)
    text = word.text[::-1] if reads_leftwards else word.text
    baseline = word.bottom * height - font.DESCENT * size
    return Text(text + " ", word.left * width, baseline, size, stretch)
