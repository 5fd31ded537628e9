"""Colours, icons and spacing, for a light or a dark desktop."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources

import qtawesome
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPalette

GAP = 8

_ICON_SIDES = (16, 96)

_TONES = {  # on light, on dark
    "good": ("#1a7f37", "#56d364"),
    "doubt": ("#9a6700", "#e3b341"),
    "bad": ("#cf222e", "#ff7b72"),
    "first": ("#0b62c4", "#6cb6ff"),
    "second": ("#c75100", "#ffa657"),
    "chosen": ("#c4dcf7", "#2f6aa8"),
    "cyan": ("#00808c", "#39d0dc"),
    "quiet": ("#656d76", "#a4adb8"),
}


_paper: list[QPalette] = []


@contextmanager
def on_paper() -> Iterator[None]:
    """Within the block, colours are those for a white page."""
    _paper.append(QPalette(QColor("white")))
    try:
        yield
    finally:
        _paper.pop()


def palette() -> QPalette:
    return _paper[-1] if _paper else QGuiApplication.palette()


def with_clear_boxes() -> QPalette:
    """For a list with check boxes, whose edges Fusion draws in a darkened window colour."""
    adjusted = QPalette()
    if is_dark():
        adjusted.setColor(QPalette.ColorRole.Window, QColor("#a0a0a0"))
    return adjusted


def is_dark() -> bool:
    return palette().window().color().lightness() < 128


def tone(name: str, alpha: int = 255) -> QColor:
    return translucent(QColor(_TONES[name][is_dark()]), alpha)


def colour(role: QPalette.ColorRole, alpha: int = 255) -> QColor:
    return translucent(palette().color(role), alpha)


def text(alpha: int = 255) -> QColor:
    return colour(QPalette.ColorRole.Text, alpha)


def translucent(base: QColor, alpha: int) -> QColor:
    return QColor(base.red(), base.green(), base.blue(), alpha)


def icon(name: str, tone_name: str = "") -> QIcon:
    """One of the Material Design icons."""
    return _drawn(name, (tone(tone_name) if tone_name else text(215)).rgba(), text(70).rgba())


@cache
def _drawn(name: str, ink: int, faded: int) -> QIcon:
    """qtawesome's own icons are painted by Python, anew each time that they are shown."""
    glyph = qtawesome.icon(
        f"mdi6.{name}", color=QColor.fromRgba(ink), color_disabled=QColor.fromRgba(faded)
    )
    drawn = QIcon()
    for side in _ICON_SIDES:
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled):
            drawn.addPixmap(glyph.pixmap(side, mode), mode)
    return drawn


def application_icon() -> QIcon:
    return QIcon(str(resources.files("docinspect.gui") / "icon.svg"))


def font(scale: float = 1, *, bold: bool = False, italic: bool = False) -> QFont:
    chosen = QGuiApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    chosen.setBold(bold)
    chosen.setItalic(italic)
    return chosen
