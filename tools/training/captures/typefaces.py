"""Words in many faces and scripts, from the Debian packages in docs/model-legibility.md.

A word is drawn once and stamped many times. Its picture is ink cover: 0 for bare paper.
"""

import gettext
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

DRAWN_SIZES = (12, 24, 48)
WORD_HEIGHT = 4 / 3  # of the size

_FORTUNES = Path("/usr/share/games/fortunes")
_PROSE = {
    "en": (("education", "law", "literature", "science", "work"), r"[A-Za-z][a-z]{0,13}[.,;:]?"),
    "ru": (("ru/education", "ru/knowledge", "ru/time"), r"[А-Яа-я][а-я]{0,13}[.,;:]?"),
}
_FIGURES = ("{}.{:02}", "${}.{:02}", "{}/{:02}/2019", "{},{:03}", "{}{:04}", "{}:{:02}", "({}.{})")
_VOCABULARY = 260


@dataclass(frozen=True)
class Face:
    file: str
    language: str = "en"
    dots: int = 0
    """For a till's printer, the size in dots that the face is drawn at."""


def _faces(files: str, language: str = "en", dots: int = 0) -> tuple[Face, ...]:
    return tuple(Face(file.strip(), language, dots) for file in files.split(","))


BOOK_FACES = _faces(
    "LiberationSerif-Regular, LiberationSerif-Bold, LiberationSerif-Italic, NimbusRoman-Regular,"
    "FreeSerif, C059-Roman, C059-Italic, P052-Roman, URWBookman-Light, Caladea-Regular, cmunrm,"
    "cmunbx, EBGaramond12-Regular, EBGaramond08-Regular, OldStandard-Regular, DejaVuSerif,"
    "NotoSerif-Regular, LiberationSans-Regular, LiberationSans-Bold, LiberationSans-Italic,"
    "NimbusSans-Regular, NimbusSans-Bold, FreeSans, LiberationSansNarrow-Regular, Carlito-Regular,"
    "Carlito-Bold, DejaVuSans, DejaVuSans-Bold, OpenSans-Regular, OpenSans-Light, Roboto-Regular,"
    "RobotoCondensed-Regular, URWGothic-Book, cmunss, Courier Prime, NimbusMonoPS-Regular, cmuntt"
) + _faces(
    "LiberationSerif-Regular, LiberationSerif-Italic, LiberationSans-Regular, Carlito-Regular", "ru"
)
TILL_FACES = (
    *_faces("DejaVuSansMono, DejaVuSansMono-Bold, LiberationMono-Regular, Inconsolata, OCRB"),
    *_faces("3270-Regular, DotGothic16-Regular, NimbusMonoPS-Bold, Courier Prime Sans"),
    *_faces("terminus-normal, terminus-bold, DejaVuSansMono, LiberationMono-Regular", dots=24),
    *_faces("terminus-normal, DejaVuSansMono, DotGothic16-Regular", dots=16),
)
OTHER_SCRIPTS = (
    Face("NotoNaskhArabic-Regular", "ar"),
    Face("NotoSansArabic-Regular", "ar"),
    Face("NotoSansDevanagari-Regular", "hi"),
    Face("NotoSansHebrew-Regular", "he"),
    Face("NotoSerifThai-Regular", "th"),
    Face("NotoSerif-Regular", "el"),
    Face("DroidSansFallbackFull", "zh_CN"),
    Face("DroidSansFallbackFull", "ja"),
)


@cache
def vocabulary(face: Face, kind: str) -> list[str]:
    """The words of a face, each face having others. `kind` is prose, capitals or figures."""
    rng = np.random.default_rng(zlib.crc32(f"{face} {kind}".encode()))
    words = _words(face.language)
    if kind == "figures" and face.language in _PROSE:
        return [str(rng.choice(_FIGURES)).format(*rng.integers(1, 60, 2)) for _ in range(60)]
    chosen = [words[index] for index in rng.integers(len(words), size=_VOCABULARY)]
    return [word.upper() for word in chosen if len(word) > 3] if kind == "capitals" else chosen


@cache
def drawn(face: Face, word: str, size: int) -> np.ndarray:
    """A word at one of the `DRAWN_SIZES`, at which all faces look equally large."""
    largest = DRAWN_SIZES[-1]
    height = round(WORD_HEIGHT * size)
    if size < largest:
        cover = drawn(face, word, largest)
    else:
        font, true_size = _font(face)
        canvas = round(font.getlength(word)) + 1, round(WORD_HEIGHT * true_size)
        image = Image.new("1" if face.dots else "L", canvas)
        ImageDraw.Draw(image).text((0, round(true_size)), word, 255, font, "ls")
        cover = np.asarray(image.convert("L"))
    width = max(1, round(cover.shape[1] * height / cover.shape[0]))
    return cv2.resize(cover, (width, height), interpolation=cv2.INTER_AREA)


@cache
def _font(face: Face) -> tuple[ImageFont.FreeTypeFont, float]:
    """The font, and its size going by its letters: 'x' and 'H' together are 1.18 sizes tall."""
    path = _font_files()[face.file]
    if face.language not in _PROSE:
        return ImageFont.truetype(path, DRAWN_SIZES[-1]), DRAWN_SIZES[-1]
    font = ImageFont.truetype(path, face.dots or DRAWN_SIZES[-1], 0, "", ImageFont.Layout.BASIC)
    return font, sum(-font.getbbox(letter, anchor="ls")[1] for letter in "xH") / 1.18


@cache
def _font_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path("/usr/share/fonts").rglob("*.[ot]t[fb]"))}


@cache
def _words(language: str) -> list[str]:
    if language in _PROSE:
        files, pattern = _PROSE[language]
        text = " ".join((_FORTUNES / name).read_text("utf-8") for name in files)
        return [word for word in text.split() if re.fullmatch(pattern, word)]
    countries = gettext.translation("iso_3166-1", "/usr/share/locale", [language])
    names = " ".join(name for english, name in vars(countries)["_catalog"].items() if english)
    return [word for word in names.split() if len(word) < 12 and min(word) > "ÿ"]
