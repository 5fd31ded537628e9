"""A TIFF's pages, each opened at once rather than by reading the tags of all those before it."""

import struct
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

from PIL import ExifTags
from PIL.TiffImagePlugin import ImageFileDirectory_v2

from docinspect.engine.io.files import Stamp

_REDUCED_COPY = 1  # a bit of NewSubfileType
_MOST_IMAGES_A_PAGE = 8  # a page and its reduced copies
_FLOAT, _UNCOMPRESSED, _PLANE_BY_PLANE = 3, 1, 2  # values of tags


@lru_cache(maxsize=16)
def page_offsets(path: Path, stamp: Stamp, most: int) -> list[int]:
    """Where the tags of each page lie, up to `most` pages. Reduced copies are not pages."""
    is_page: dict[int, bool] = {}
    with path.open("rb") as file:
        tags = ImageFileDirectory_v2(_header(file))
        for _ in range(most * _MOST_IMAGES_A_PAGE):
            offset = tags.next
            if not offset or offset in is_page:  # the end, or a loop in a damaged file
                break
            file.seek(offset)
            tags.load(file)
            is_page[offset] = not tags.get(ExifTags.Base.NewSubfileType, 0) & _REDUCED_COPY
    pages = [offset for offset in is_page if is_page[offset]]
    return pages[:most] if pages else list(is_page)[:1]


class TiffPage:
    """A TIFF file that reads as if it began with one of its pages."""

    def __init__(self, file: BinaryIO, offset: int) -> None:
        self._file = file
        header = _header(file)
        byte_order = "<" if header.startswith(b"II") else ">"
        pointer = struct.pack(byte_order + ("I" if len(header) == 8 else "Q"), offset)
        self.header = header[: -len(pointer)] + pointer
        self.tags = ImageFileDirectory_v2(self.header)
        file.seek(offset)
        self.tags.load(file)

    def read(self, size: int = -1) -> bytes:
        start = self._file.tell()
        content = self._file.read(size)
        patch = self.header[start : start + len(content)]
        return patch + content[len(patch) :] if patch else content

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    @property
    def is_float_colour(self) -> bool:
        """Pillow does not read these."""
        formats = self.tags.get(ExifTags.Base.SampleFormat, ())
        return _FLOAT in formats and self.tags.get(ExifTags.Base.SamplesPerPixel, 1) > 1

    @property
    def is_scrambled(self) -> bool:
        """Pillow and OpenCV both garble some deep colour that is stored plane by plane."""
        is_deep = self.tags.get(ExifTags.Base.BitsPerSample) == (16, 16, 16)
        is_plain = self.tags.get(ExifTags.Base.Compression) == _UNCOMPRESSED
        is_planar = self.tags.get(ExifTags.Base.PlanarConfiguration) == _PLANE_BY_PLANE
        return is_planar and ((is_deep and is_plain) or self.is_float_colour)


def _header(file: BinaryIO) -> bytes:
    file.seek(0)
    start = file.read(16)
    is_big_tiff = b"+" in start[2:4]
    return start if is_big_tiff else start[:8]
