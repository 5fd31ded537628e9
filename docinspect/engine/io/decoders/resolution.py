"""What a file's tags truly say of the size of its pixels on the paper."""

import re
from collections.abc import Mapping
from typing import Any

from PIL.ExifTags import Base as Tag

PLACEHOLDER_DPI = 96
"""Software that does not know the true size writes this dpi, or a lower one."""

_INCHES = {2: 1.0, 3: 1 / 2.54}  # in a ResolutionUnit
_MOST_STRETCH = 4.5  # a fax's pixels are at most about four times as high as wide
_NOMINAL_DPI = (150, 180, 240, 300, 314, 350, 480)  # what cameras write, whatever they point at
_EXPOSURE = (Tag.ExposureTime, Tag.FNumber, Tag.FocalLength, Tag.ISOSpeedRatings)
_CAMERA_MAKERS = re.compile(
    "nikon|canon|sony|olympus|om digital|fujifilm|panasonic|pentax|leica|sigma|hasselblad"
    "|apple|google|samsung|huawei|xiaomi",
    re.IGNORECASE,
)
_SCANNER_MODELS = re.compile(r"scan|lide|series|pixma|runner|\b(dr|ir|kv|mf)[-\d]", re.IGNORECASE)


def stated_dpi(info: Mapping[Any, Any], tags: Mapping[int, Any]) -> tuple[float, float] | None:
    """The dpi across and down, from a format's own header or else from its EXIF tags."""
    in_tags = None
    if inches := _INCHES.get(tags.get(Tag.ResolutionUnit, 2)):
        across = tags.get(Tag.XResolution, 0)
        in_tags = _pair((across, tags.get(Tag.YResolution, across)), inches)
    stated = (_pair(info.get("dpi"), 1), in_tags)
    return next((dpi for dpi in stated if dpi and max(dpi) > PLACEHOLDER_DPI + 0.5), None)


def is_nominal(dpi: float, tags: Mapping[int, Any]) -> bool:
    """Whether a camera wrote this. A studio that measures its copy stand writes another figure."""
    device = f"{tags.get(Tag.Make, '')} {tags.get(Tag.Model, '')}"
    is_camera = any(tag in tags for tag in _EXPOSURE) or (
        bool(_CAMERA_MAKERS.match(device)) and not _SCANNER_MODELS.search(device)
    )
    return is_camera and round(dpi) in _NOMINAL_DPI


def _pair(stated: Any, inches: float) -> tuple[float, float] | None:
    try:
        across, down = (float(each) / inches for each in stated)
        return (across, down) if 1 / _MOST_STRETCH < across / down < _MOST_STRETCH else None
    except TypeError, ValueError, ZeroDivisionError:
        return None
