"""Capitals from typefaces, which come in the Debian packages named in docs/model-finder.md."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from docinspect.engine.io.images import Grey

ROMAN = (
    *("Cinzel-Regular", "Cinzel-Bold", "Cinzel-Black", "EBGaramond12-Regular", "Cardob101"),
    *("EBGaramond08-Regular", "EBGaramond12-Bold", "OldStandard-Regular", "OldStandard-Bold"),
    *("IMFeENrm28P", "Spira-ProtoRoman110R", "Rot-ProtoRoman102R"),
    *("Hamlet-Tertia18", "Ptolemy-GreatPrimer18", "Marcellus-Regular", "Frm-Bold", "Cardo104s"),
    *("JunicodeTwoBeta-Bold", "JunicodeTwoBeta-Regular", "Parix-Hybrid111R"),
    *("Almendra-Bold", "CinzelDecorative-Bold", "sqrcb10", "Quattrocento-Bold", "Forum-Regular"),
    *("QTWeise-Bold", "QTOldGoudy-Bold", "QTCaslan", "QTFrizQuad", "QTPalatine-Bold", "QTBodini"),
)
GOTHIC = (
    *("yfrak", "yswab", "ygoth", "Missaali-Regular", "Blankenburg_UNZ1A", "Isabella", "ArtNouvc"),
    *("Zainer-GoticoAntiqua96G", "Fust&Schoeffer-Durandus-GoticoAntiqua118G", "Jessen-Mittel14"),
    *("Rusch-GoticoAntiqua100G", "aunclb10", "QTUSA-Uncial", "QTFraktur", "QTLondonScroll"),
    *("QTDublinIrish", "QTCloisteredMonk", "QTHeidelbergType", "QTLinoscroll", "QTCaligulatype"),
    *("QTArnieB", "QTBlackForest", "Sanremo"),
)
DECORATED = (
    *("Acorn", "AnnSton", "ArtNouv", "Carrickc", "Eichenla", "Eileen", "EileenBl", "Elzevier"),
    *("GotIn", "GoudyIn", "Konanur", "Kramer", "MorrisIn", "Nouveaud", "Romantik", "Rothdn"),
    *("RoyalIn", "Zallman", "Yinit", "Zainer-Initials45mm", "QTStoryTimeCaps", "Kinigcap"),
    *("Typocaps", "QTCaslanOpen"),
)

_SIZE = 160  # pixels


def draw_capitals(fonts: Path, faces: Sequence[str]) -> list[tuple[str, Grey]]:
    """Return each letter of each face, black on white. `fonts` is searched for the files."""
    fonts_of = [ImageFont.truetype(_files(fonts)[face], _SIZE) for face in faces]
    drawn = ((letter, _drawn(letter, font)) for font in fonts_of for letter in ascii_uppercase)
    return [(letter, picture) for letter, picture in drawn if picture.size]


def draw_headings(fonts: Path, face: str, rng: Generator) -> list[Grey]:
    """Return some words of a title. Its capitals are large, but are no initials."""
    font = ImageFont.truetype(_files(fonts)[face], _SIZE // 2)
    words = ["".join(rng.choice([*ascii_lowercase], rng.integers(3, 9))) for _ in range(6)]
    return [_drawn(word.upper() if face in ROMAN else word.title(), font) for word in words] + [
        _drawn(" ".join(word[:5].upper()), font) for word in words[:2]
    ]


def _drawn(text: str, font: ImageFont.FreeTypeFont) -> Grey:
    sheet = Image.new("L", ((3 + len(text)) * _SIZE, 4 * _SIZE))
    ImageDraw.Draw(sheet).text((_SIZE, _SIZE), text, 255, font)
    return 255 - np.asarray(sheet.crop(sheet.getbbox() or (0, 0, 0, 0)))


@cache
def _files(fonts: Path) -> dict[str, Path]:
    paths = sorted(fonts.rglob("*"))
    return {path.stem: path for path in paths if path.suffix in (".otf", ".ttf", ".pfb")}
