"""Words that a user reads. They stay English until the window plugs in a translator."""

from collections.abc import Callable
from string import Formatter

_translate: Callable[[str], str] = str


class _Local(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return (
            decimal(value, format_spec) if isinstance(value, float) else format(value, format_spec)
        )


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """Translate a text, then fill in its `{fields}`."""
    translated = _translate(text)
    return _Local().format(translated, **values) if values else translated


def tr_count(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that counts something as `{n}`."""
    return tr(one if n == 1 else many, n=number(n), **values)


def number(n: int) -> str:
    """Write a count with the language's thousands separator."""
    return f"{n:,}".replace(",", tr("1,000")[1])


def decimal(value: float, format_spec: str) -> str:
    """Write a number with the language's decimal mark."""
    return format(value, format_spec).replace(".", tr("0.5")[1])


def percent(share: float | None) -> str:
    """Rounded down, so that a score under a threshold never shows as that threshold."""
    return "" if share is None else tr("{percent}%", percent=int(100 * float(share) + 1e-4))


def N_(text: str) -> str:
    """Mark a text in a module-level table for translation. Pass it to `tr` where it is shown."""
    return text
