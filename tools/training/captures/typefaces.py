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

from tools.training.pictures import clouds

DRAWN_SIZES = (12, 24, 48)
WORD_HEIGHT = 4 / 3  # of the size

_FORTUNES = Path("/usr/share/games/fortunes")
_PROSE = {
    "en": (("education", "law", "literature", "science", "work"), r"[A-Za-z][a-z]{0,13}[.,;:]?"),
    "ru": (("ru/education", "ru/knowledge", "ru/time"), r"[А-Яа-я][а-я]{0,13}[.,;:]?"),
}
_FIGURES = ("{}.{:02}", "${}.{:02}", "{}/{:02}/2019", "{},{:03}", "{}{:04}", "{}:{:02}", "({}.{})")
_VOCABULARY = 260
_MOST_PINS = 12


@dataclass(frozen=True)
class Face:
    file: str
    language: str = "en"
    dots: int = 0
    """For a till's printer, the size in dots that the face is drawn at."""
    handwritten: bool = False

    @property
    def has_pins(self) -> bool:
        """Whether it is struck by pins, so that its dots stand apart."""
        return 0 < self.dots <= _MOST_PINS


def _faces(files: str, language: str = "en", dots: int = 0) -> tuple[Face, ...]:
    return tuple(Face(file.strip(), language, dots) for file in files.split(","))


BOOK_FACES = _faces(
    "LiberationSerif-Regular, LiberationSerif-Bold, LiberationSerif-Italic, NimbusRoman-Regular,"
    "FreeSerif, C059-Roman, C059-Italic, P052-Roman, URWBookman-Light, Caladea-Regular, cmunrm,"
    "cmunbx, EBGaramond12-Regular, EBGaramond08-Regular, OldStandard-Regular, DejaVuSerif,"
    "NotoSerif-Regular, LiberationSans-Regular, LiberationSans-Bold, LiberationSans-Italic,"
    "NimbusSans-Regular, NimbusSans-Bold, FreeSans, LiberationSansNarrow-Regular, Carlito-Regular,"
    "Carlito-Bold, DejaVuSans, DejaVuSans-Bold, OpenSans-Regular, OpenSans-Light, Roboto-Regular,"
    "RobotoCondensed-Regular, URWGothic-Book, cmunss, Courier Prime, NimbusMonoPS-Regular, cmuntt,"
    "RobotoSlab-Regular, RobotoSlab-Bold, Lato-Regular, Lato-Light, Lato-Black, OpenSans-Bold"
) + _faces(
    "LiberationSerif-Regular, LiberationSerif-Italic, LiberationSans-Regular, Carlito-Regular", "ru"
)
TILL_FACES = (
    *_faces("DejaVuSansMono, DejaVuSansMono-Bold, LiberationMono-Regular, Inconsolata, OCRB"),
    *_faces("3270-Regular, DotGothic16-Regular, NimbusMonoPS-Bold, Courier Prime Sans"),
    *_faces("LeagueMono-Condensed, LeagueMono-CondensedLight, Monoid-Regular"),
    *_faces("LeagueMono-Condensed, LeagueMono-NarrowLight, Monoid-Regular", dots=24),
    *_faces("terminus-normal, terminus-bold, DejaVuSansMono, LiberationMono-Regular", dots=24),
    *_faces("terminus-normal, DejaVuSansMono, DotGothic16-Regular", dots=16),
    *_faces("terminus-normal, terminus-bold, DejaVuSansMono, Inconsolata", dots=20),
    *_faces("terminus-normal, DejaVuSansMono, LiberationMono-Regular", dots=12),
    *_faces("terminus-normal", dots=14),
    *(
        Face(f"{name}-ISO8859-1", dots=int(name.split("x")[1]))
        for name in ("5x8", "6x9", "6x10", "7x14", "9x15", "9x18", "10x20")
    ),
    Face("12x24", dots=24),
)
HAND_FACES = tuple(
    Face(file, handwritten=True)
    for file in (
        *("Delphine", "SteveHand", "Kristi", "dkg", "dkgIt", "dkgBd", "Ecolier-court", "Breip"),
        *("Rufscript010", "femkeklaver", "DancingScript-Regular"),
        *(f"BecauseWe{verb}-Regular" for verb in ("Build", "Connect", "Create", "Learn", "Mentor")),
    )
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
    """The words of a face, each face having others.

    `kind` is prose, capitals, figures, or items: the clipped words of a receipt.
    """
    rng = np.random.default_rng(zlib.crc32(f"{face} {kind}".encode()))
    words = _words(face.language)
    if kind == "figures" and face.language in _PROSE:
        return [str(rng.choice(_FIGURES)).format(*rng.integers(1, 60, 2)) for _ in range(60)]
    chosen = [words[index] for index in rng.integers(len(words), size=_VOCABULARY)]
    if kind == "items":
        clipped = [word[:1] + re.sub("[aeiou]", "", word[1:], count=1)[:6] for word in chosen[:120]]
        return [word.upper() if rng.random() < 0.6 else word.title() for word in clipped]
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
        if face.has_pins:
            cover = _struck_by_pins(cover)
        if face.handwritten:
            cover = _written(cover, np.random.default_rng(zlib.crc32(word.encode())))
    width = max(1, round(cover.shape[1] * height / cover.shape[0]))
    return cv2.resize(cover, (width, height), interpolation=cv2.INTER_AREA)


def _struck_by_pins(bitmap: np.ndarray) -> np.ndarray:
    """Give each dot of a bitmap a round mark of its own."""
    pin = np.zeros((6, 6), np.uint8)
    pin[:5, :5] = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    return np.kron(bitmap, pin)


def _written(cover: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Slant and bend a word, so that no two letters are alike and the baseline wanders."""
    height, width = cover.shape
    y, x = np.indices(cover.shape, np.float32)
    x += rng.uniform(-0.1, 0.4) * (y - height / 2) + 2 * clouds(rng, (width, height), 18)
    y += rng.normal(0, 0.03) * (x - width / 2) + 2.5 * clouds(rng, (width, height), 30)
    return cv2.remap(cover, x, y, cv2.INTER_LINEAR)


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
    folder = Path("/usr/share/fonts")
    paths = sorted([*folder.rglob("*.[ot]t[fb]"), *folder.rglob("*.pcf.gz")])
    return {path.name.split(".")[0]: path for path in paths}


@cache
def _words(language: str) -> list[str]:
    if language in _PROSE:
        files, pattern = _PROSE[language]
        text = " ".join((_FORTUNES / name).read_text("utf-8") for name in files)
        return [word for word in text.split() if re.fullmatch(pattern, word)]
    countries = gettext.translation("iso_3166-1", "/usr/share/locale", [language])
    names = " ".join(name for english, name in vars(countries)["_catalog"].items() if english)
    return [word for word in names.split() if len(word) < 12 and min(word) > "ÿ"]
