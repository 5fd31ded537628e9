"""Opening an image by its first bytes, and leaving Pillow's settings for the process as they were.

`Image.open` would try every format that Pillow knows, so each format's own class is called here.
"""

import importlib
import io
import re
import struct
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from PIL import ExifTags, Image, ImageFile, UnidentifiedImageError

from docinspect.engine.io.decoders.resolution import stated_dpi

MAX_PIXELS = 300_000_000

_AVIF = rb"....ftyp(avi[fs]|m[is]f1....(....){0,8}avi[fs])"
_HEIF = rb"....ftyp(he[iv][cxms]|m[is]f1)"
_JPEG_2000 = rb"\xff\x4f\xff\x51|\0\0\0\x0cjP  "
_FORMATS = {  # Pillow's name: how the file begins, and the module and class that read it
    "JPEG": (rb"\xff\xd8\xff", "PIL.JpegImagePlugin", "JpegImageFile"),
    "PNG": (rb"\x89PNG\r\n", "PIL.PngImagePlugin", "PngImageFile"),
    "TIFF": (rb"(II|MM)(\0[*+]|[*+]\0)", "PIL.TiffImagePlugin", "TiffImageFile"),
    "WEBP": (rb"RIFF....WEBP", "PIL.WebPImagePlugin", "WebPImageFile"),
    "AVIF": (_AVIF, "PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIF": (_HEIF, "pillow_heif", "HeifImageFile"),
    "JPEG2000": (_JPEG_2000, "PIL.Jpeg2KImagePlugin", "Jpeg2KImageFile"),
    "BMP": (rb"BM....\0\0\0\0", "PIL.BmpImagePlugin", "BmpImageFile"),
    "GIF": (rb"GIF8[79]a", "PIL.GifImagePlugin", "GifImageFile"),
    "PPM": (rb"P[1-6][ \t]*[\s#]\s*[\d#]", "PIL.PpmImagePlugin", "PpmImageFile"),
}
_PDF = rb"(\xef\xbb\xbf)?\s*%PDF-"
_PNG_SIGNATURE = 8  # bytes
_PNG_TEXT = (b"zTXt", b"iTXt")

_limit_lock = threading.Lock()


def format_of(file: BinaryIO) -> str:
    """Pillow's name for the file's format, or "PDF". Raises UnidentifiedImageError."""
    file.seek(0)
    start = file.read(64)
    file.seek(0)
    if re.match(_PDF, start):
        return "PDF"
    for name, (signature, _, _) in _FORMATS.items():
        if re.match(signature, start, re.DOTALL):
            return name
    raise UnidentifiedImageError


def open_image(file: BinaryIO, format: str) -> ImageFile.ImageFile:
    """Read the header. The pixels are decoded by the image's `load`."""
    _, module, name = _FORMATS[format]
    if format == "PNG":
        file = _without_long_texts(file)
    file.seek(0)
    reader = getattr(importlib.import_module(module), name)
    with _our_limit_on_pixels():
        image: ImageFile.ImageFile = reader(file)
    return image


def read_tags(image: Image.Image) -> dict[int, Any]:
    """The EXIF tags. Broken ones are no reason to refuse sound pixels.

    The camera's are slow to parse, and are read only where they must tell whether a dpi is true.
    """
    tags: dict[int, Any] = {}
    with suppress(Exception):
        exif = Image.Image.getexif(image)  # a PNG's own method would decode its pixels first
        tags.update(exif)
        if stated_dpi(image.info, tags):
            tags.update(exif.get_ifd(ExifTags.IFD.Exif))
    return tags


@contextmanager
def _our_limit_on_pixels() -> Iterator[None]:
    """Pillow's own limit would refuse a 200-megapixel phone's photos as it reads their headers.

    It can only be changed for the whole process, so it is changed for that moment alone.
    """
    with _limit_lock:
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = theirs


def _without_long_texts(png: BinaryIO) -> BinaryIO:
    """Leave out texts that Pillow would refuse as too long, such as Photoshop's history."""
    from PIL.PngImagePlugin import MAX_TEXT_CHUNK

    unwanted = []
    place = png.seek(_PNG_SIGNATURE)
    while len(head := png.read(8)) == 8:
        length, kind = struct.unpack(">I4s", head)
        end = place + length + 12  # with its length, kind and checksum
        if kind == b"IEND":
            break
        # Deflate packs at most about 1,000 bytes into one.
        if kind in _PNG_TEXT and length > MAX_TEXT_CHUNK // 1100:
            text = png.read(min(length, MAX_TEXT_CHUNK))
            if length > MAX_TEXT_CHUNK or _inflates_beyond(text, kind, MAX_TEXT_CHUNK):
                unwanted.append(slice(place, end))
        place = png.seek(end)
    if not unwanted:
        return png
    png.seek(0)
    content = bytearray(png.read())
    for chunk in reversed(unwanted):
        del content[chunk]
    return io.BytesIO(content)


def _inflates_beyond(chunk: bytes, kind: bytes, limit: int) -> bool:
    after_keyword = chunk.partition(b"\0")[2]
    # An iTXt chunk has two flags, a language and a translated keyword; zTXt has one flag.
    packed = after_keyword[2:].split(b"\0", 2)[-1] if kind == b"iTXt" else after_keyword[1:]
    try:
        return len(zlib.decompressobj().decompress(packed, limit)) == limit
    except zlib.error:  # it is not compressed
        return False
