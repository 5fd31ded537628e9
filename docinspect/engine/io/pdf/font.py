"""The typeface of our PDFs, Noto Serif, which has the abbreviation signs of early printing."""

import io
import threading
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any

ASCENT, DESCENT = 0.8, 0.2
"""How far a line of text reaches above and below its baseline, as shares of the type's size."""

_subsetting = threading.Lock()  # the parser keeps its place in the font file


def text_width(text: str) -> float:
    """The width of a text at size 1."""
    font = _font()
    return float(sum(font.charWidths.get(ord(each), font.defaultWidth) for each in text)) / 1000


def missing_characters(text: str) -> str:
    """The characters of a text that the font cannot show, each once."""
    return "".join(each for each in dict.fromkeys(text) if ord(each) not in _font().charToGlyph)


def subset(characters: Sequence[str]) -> tuple[bytes, list[int]]:
    """Make a TrueType file of these characters alone. Return it, and each one's glyph in it."""
    font, codes = _font(), [ord(each) for each in characters]
    # The subset numbers glyphs in the order of their first use, after the sign for "missing".
    new_number = {0: 0}
    glyphs = [
        new_number.setdefault(font.charToGlyph.get(code, 0), len(new_number)) for code in codes
    ]
    with _subsetting:
        return font.makeSubset(codes), glyphs


@cache
def _font() -> Any:
    from reportlab.pdfbase.ttfonts import TTFontFile

    content = (resources.files("docinspect") / "fonts" / "NotoSerif.ttf").read_bytes()
    return TTFontFile(io.BytesIO(content))
