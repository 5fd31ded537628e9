"""Breaking a text into lines of our typeface, and never within a number."""

import re
import unicodedata

from docinspect.engine.io.pdf import font

_GAP = re.compile(r"(?<!\d) | (?!\d{3}\b)")  # a space, but not the one in "12 000"
_NUMBER = r"\d+(?:[ \xa0\u202f.,:/×–-]{1,3}\d+)*(?:[rv]\b|\xa0mm)?"
_PIECES = re.compile(rf"{_NUMBER}[\W_]?|[^\W\d_]{{1,12}}[\u0300-\u036f]*[\W_]?|.")
_OMISSION = "[…]"


def wrapped(text: str, width: float, size: float) -> list[str]:
    """Break a text into lines of up to `width` points, in type of `size` points.

    A word that is too long for a line, such as a file's name, is broken too. A number never is.
    """
    room = width / size
    lines: list[str] = []
    for word in filter(None, _GAP.split(re.sub(r"[^\S\xa0\u202f]+", " ", text).strip())):
        pieces = [word] if font.text_width(word) <= room else _PIECES.findall(word)
        for place, piece in enumerate(pieces):
            joint = "" if place else " "
            if lines and font.text_width(lines[-1] + joint + piece) <= room:
                lines[-1] += joint + piece
            else:
                lines.append(piece)
    return lines


def showable(text: str) -> str:
    """The text with a mark of omission for each run of characters that the typeface lacks."""
    text = unicodedata.normalize("NFC", text)
    if not (missing := re.escape(font.missing_characters(text))):
        return text
    return re.sub(f"[{missing}]+( [{missing}]+)*", _OMISSION, text)
