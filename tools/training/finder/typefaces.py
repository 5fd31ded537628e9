"""Capitals from typefaces, which come in the Debian packages named in docs/model-finder.md."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docinspect.engine.io.images import Grey

ROMAN = (
    *("Cinzel-Regular", "Cinzel-Bold", "Cinzel-Black", "EBGaramond12-Regular", "Cardob101"),
    *("EBGaramond08-Regular", "EBGaramond12-Bold", "OldStandard-Regular", "OldStandard-Bold"),
    *("IMFeENrm28P", "Spira-ProtoRoman110R", "Rot-ProtoRoman102R"),
    *("Hamlet-Tertia18", "Ptolemy-GreatPrimer18", "Marcellus-Regular", "Frm-Bold", "Cardo104s"),
    *("JunicodeTwoBeta-Bold", "JunicodeTwoBeta-Regular", "Parix-Hybrid111R"),
)
GOTHIC = (
    *("yfrak", "yswab", "ygoth", "Missaali-Regular", "Blankenburg_UNZ1A", "Isabella", "ArtNouvc"),
    *("Zainer-GoticoAntiqua96G", "Fust&Schoeffer-Durandus-GoticoAntiqua118G", "Jessen-Mittel14"),
    *("Rusch-GoticoAntiqua100G", "aunclb10"),
)
DECORATED = (
    *("Acorn", "AnnSton", "ArtNouv", "Carrickc", "Eichenla", "Eileen", "EileenBl", "Elzevier"),
    *("GotIn", "GoudyIn", "Konanur", "Kramer", "MorrisIn", "Nouveaud", "Romantik", "Rothdn"),
    *("RoyalIn", "Zallman", "Yinit", "Zainer-Initials45mm"),
)

_SIZE = 160  # pixels


def draw_capitals(fonts: Path, faces: Sequence[str]) -> list[tuple[str, Grey]]:
    """Return each letter of each face, black on white. `fonts` is searched for the files."""
    files = {
        path.stem: path
        for path in sorted(fonts.rglob("*"))
        if path.suffix in (".otf", ".ttf", ".pfb")
    }
    capitals = []
    for face in faces:
        font = ImageFont.truetype(files[face], _SIZE)
        for letter in ascii_uppercase:
            sheet = Image.new("L", (4 * _SIZE, 4 * _SIZE))
            ImageDraw.Draw(sheet).text((_SIZE, _SIZE), letter, 255, font)
            if box := sheet.getbbox():
                capitals.append((letter, 255 - np.asarray(sheet.crop(box))))
    return capitals
