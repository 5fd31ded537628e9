"""Bringing any colour mode and depth to 8-bit grey or RGB, as a viewer shows it on white."""

import io
from contextlib import suppress
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile

_GREY_MODES = ("1", "L", "LA", "La")
_DEPTHS = (8, 10, 12, 16, 32)  # a scanner may store its 10 or 12 bits in 16, unshifted
_JPEG_BLOCK = 2**22  # bytes read at a time: libjpeg slows down near the end of each block
_JPEG_2000_SIZE_MARKER = b"\xff\x4f\xff\x51"
_JPEG_2000_HEADERS = 2**21  # bytes, with room for a colour profile


def decode(image: ImageFile.ImageFile, grey: bool) -> np.ndarray:
    """Decode an image that Pillow has opened. A colour JPEG gets a fourth, unused channel."""
    if image.format == "JPEG" and image.mode in ("L", "RGB"):
        return _decode_jpeg(image)
    if image.format == "TIFF":  # given memory to decode into, it skips Pillow's limit on pixels
        tags = image.getexif()
        size = tags[ExifTags.Base.ImageWidth], tags[ExifTags.Base.ImageLength]
        image.im = Image.new(image.mode, size, None).im
    image.load()
    if image.mode.startswith("I") or image.mode == "F":
        return _deep_grey(image)
    return np.asarray(_flattened(image, grey))


def decode_deep_colour(file: BinaryIO, header: bytes = b"", bits: int | None = None) -> np.ndarray:
    """Decode colour of over 8 bits with OpenCV, as Pillow keeps the top 8 at best.

    `header` replaces the file's first bytes. `bits` is the depth, if the file states it truly.
    """
    content = np.memmap(file, mode="c")  # so that one page of a large TIFF is all that is read
    content[: len(header)] = list(header)
    values = cv2.imdecode(content, cv2.IMREAD_UNCHANGED)
    if values is None:
        raise ValueError("OpenCV cannot decode it")
    pixels = _scaled(values, bits)
    if pixels.ndim == 2:
        return pixels
    order = cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB
    return np.asarray(_flattened(Image.fromarray(cv2.cvtColor(pixels, order)), grey=False))


def jpeg_2000_bits(file: BinaryIO) -> int:
    """The depth of a JPEG 2000 file's first channel."""
    file.seek(0)
    codestream = file.read(_JPEG_2000_HEADERS).partition(_JPEG_2000_SIZE_MARKER)[2]
    return (codestream[38] & 0x7F) + 1 if codestream else 8


def _decode_jpeg(image: ImageFile.ImageFile) -> np.ndarray:
    """Decode straight into an array: getting pixels out of Pillow afterwards copies them twice."""
    layout, channels = ("L", ()) if image.mode == "L" else ("RGBX", (4,))
    pixels = np.empty((image.height, image.width, *channels), np.uint8)
    image.im = Image.frombuffer(layout, image.size, pixels, "raw", layout, 0, 1).im
    image.decodermaxblock = _JPEG_BLOCK
    image.load()
    return pixels


def _flattened(image: Image.Image, grey: bool) -> Image.Image:
    mode = "L" if grey or image.mode in _GREY_MODES else "RGB"
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # a profile that does not fit is passed over
            screen = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB")
                or image
            )
    elif image.mode == "LAB":
        image = image.convert("RGB")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == mode else image.convert(mode)


def _deep_grey(image: Image.Image) -> np.ndarray:
    tags, values = getattr(image, "tag_v2", {}), np.asarray(image)
    if image.mode == "I" and tags.get(ExifTags.Base.SampleFormat, (1,)) == (1,):
        values = values.view(np.uint32)
    grey = _scaled(values, 12 if tags.get(ExifTags.Base.BitsPerSample) == (12,) else None)
    white_is_zero = tags.get(ExifTags.Base.PhotometricInterpretation) == 0
    return 255 - grey if white_is_zero else grey


def _scaled(values: np.ndarray, bits: int | None) -> np.ndarray:
    """Without `bits`, white is the top of the smallest usual range that holds every value."""
    if values.dtype == np.uint8:
        return values
    is_float = values.dtype.kind == "f"
    values = np.fmax(values.astype(np.float32), 0)
    highest = float(values.max())
    if is_float and highest < 2:
        white = 1
    else:
        overshoot = 1.2 if is_float else 1  # sharpening takes floats a little beyond white
        fitting = (depth for depth in _DEPTHS if highest < overshoot * 2**depth)
        white = 2 ** (bits or next(fitting, 32)) - 1
    return cv2.convertScaleAbs(values, alpha=255 / white)
