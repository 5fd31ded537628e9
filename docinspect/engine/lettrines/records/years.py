"""Reading a year as a title page or a catalogue gives it."""

import re
from typing import NamedTuple

import numpy as np

from docinspect.engine.lettrines.collection.column import Column

_ARABIC = re.compile(
    r"""(?<!\d) (?:
        (?P<decade> 1\d\d ) (?: [-.?x_](?!\d) | 0'?s\b )
      | (?P<century> 1\d ) [-.?x_]{2} (?!\d)
      | (?P<year> 1\d{3} | 20\d\d ) (?!\d) (?: \s*[-–—/]\s* (?P<end> \d\d? ) (?![\d/-]) )?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_OLD_NUMERALS = {"CIƆ": "M", "IƆ": "D", "CIↃ": "M", "IↃ": "D", "ↀ": "M"}
_ROMAN = re.compile(r"\bM[MDCLXVIJ.,·\s]*(?<![.,·\s])\b")
_WELL_FORMED = re.compile(r"M(CM|CD|D?C{0,5})(XC|XL|L?X{0,4})(IX|IV|V?I{0,4})")
_VALUES = {"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}
_FIRST_PRINTED = 1400  # an earlier "year" in letters is somebody's initials
_LONGEST_SHORT_YEAR = len("[ca. 1535?]")


class Years(NamedTuple):
    first: int
    last: int


def read_years(text: str) -> Years | None:
    """The span of the years in a text such as "1518-24", "[ca. 1520?]", "152-" or "M.D.L."."""
    years = [year for match in _ARABIC.finditer(text) for year in _span(match)] or _roman(text)
    return Years(min(years), max(years)) if years else None


def short_year(text: str) -> str:
    """A year for a small caption: "M.D.L." in figures, and a long date cut down to its years."""
    years = read_years(text)
    has_figures = any(map(str.isdecimal, text))
    if years is None or (has_figures and len(text) <= _LONGEST_SHORT_YEAR):
        return text
    span = "–".join(map(str, dict.fromkeys(years)))
    return f"{span}…" if has_figures else span


def first_years(column: Column, length: int) -> np.ndarray:
    """The earliest year that each of the first `length` rows gives; NaN where it gives none."""
    spans = map(read_years, column.texts)
    return np.array([span.first if span else np.nan for span in spans])[column.padded(length)]


def _span(match: re.Match[str]) -> tuple[int, int]:
    if known := match["decade"] or match["century"]:
        return int(known.ljust(4, "0")), int(known.ljust(4, "9"))
    year, end = match["year"], match["end"] or ""
    return int(year), max(int(year), int(year[: 4 - len(end)] + end))


def _roman(text: str) -> list[int]:
    text = text.upper()
    for old, new in _OLD_NUMERALS.items():
        text = text.replace(old, new)
    years = []
    for written in _ROMAN.findall(text):
        numeral = re.sub(r"\W", "", written).replace("J", "I")  # a last I was often printed as J
        if _WELL_FORMED.fullmatch(numeral):
            values = [_VALUES[letter] for letter in numeral]
            pairs = zip(values, [*values[1:], 0], strict=True)
            years.append(sum(-value if value < following else value for value, following in pairs))
    return [year for year in years if year >= _FIRST_PRINTED]
