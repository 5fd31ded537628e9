"""Texts and numbers in the user's language: gettext translates, and Babel formats.

Everything stays English until the window or the command line calls `use_language`.
"""

import gettext
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter

from babel import Locale, negotiate_locale, numbers

DOMAIN = "docinspect"
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"
LANGUAGES = {"en": "English", "fr": "Français"}

_program_language = "en"
_thread_language = ContextVar("language", default="")


def use_language(preferred: Iterable[str]) -> str:
    """Use the first language that we have among these, such as `fr_CA`. Return its code."""
    global _program_language
    code = negotiate_locale([name.replace("-", "_") for name in preferred], [*LANGUAGES]) or "en"
    _program_language = code.lower()
    return _program_language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another of `LANGUAGES` within the block, on this thread alone. "" is the program's."""
    token = _thread_language.set(code)
    try:
        yield
    finally:
        _thread_language.reset(token)


def language() -> str:
    """The code of the language in use."""
    return _thread_language.get() or _program_language


def tr(text: str, /, **values: object) -> str:
    """Translate a text, then fill in its `{fields}`."""
    translated = _translations(language()).gettext(text) if text else ""
    return _LocalFormatter().format(translated, **values) if values else translated


def tr_count(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that counts something as `{n}`, by the language's rule for plurals."""
    return _LocalFormatter().format(
        _translations(language()).ngettext(one, many, n), n=number(n), **values
    )


def N_(text: str) -> str:
    """Mark a text in a module-level table for translation. Pass it to `tr` where it is shown."""
    return text


def number(n: int) -> str:
    """Write a count with the language's thousands separator."""
    return numbers.format_decimal(int(n), locale=_locale(language()))


def decimal(value: float, format_spec: str) -> str:
    """Write a number as `format` does, with the language's decimal mark."""
    return format(value, format_spec).replace(".", numbers.get_decimal_symbol(_locale(language())))


def percent(share: float | None) -> str:
    """Write a share of 1, rounded down so that a score never seems to reach a threshold."""
    if share is None:
        return ""
    return numbers.format_percent(
        math.floor(100 * float(share) + 1e-4) / 100, locale=_locale(language())
    )


@cache
def _translations(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE_FOLDER, [code], fallback=True)


_locale = cache(Locale)


class _LocalFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, float):
            return decimal(value, format_spec)
        return format(value, format_spec)
