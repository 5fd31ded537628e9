"""How the grid draws a lettrine's card, a gap in an alphabet, and a section's heading."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPalette, QPen, QPixmap

from docinspect.gui import theme
from docinspect.gui.widgets.parts import elide_words
from docinspect.gui.widgets.thumbnails import paint_fitted

_MARGIN = 6
_SMALL = 0.88  # of the usual font size
_PILL_PADDING = 12
_PILL_GAP = 3
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Tag(NamedTuple):
    """A label on a card: the user's own, or else a suggestion."""

    text: str
    confirmed: bool
    confidence: str = ""
    """Left out where the card is too narrow."""

    @property
    def in_full(self) -> str:
        return f"{self.text} {self.confidence}".strip()


@dataclass(frozen=True)
class Card:
    version: int
    """Changes when its thumbnail does."""
    name: str
    book: str
    year: str
    tags: tuple[Tag, ...]
    figures: tuple[str, ...] = ()
    """Lines that come first: a result's likeness, and the terms of its score."""
    flag: str = ""
    """Drawn in colour, in place of the first line."""
    flag_tone: str = ""

    @property
    def spoken(self) -> str:
        origin = ", ".join(filter(None, [self.book, self.year]))
        tags = [tag.in_full for tag in self.tags]
        return "\n".join(filter(None, [self.name, origin, *tags, *self.figures, self.flag]))


class Heading(NamedTuple):
    title: str
    detail: str = ""


def card_height(side: int, extra_lines: int) -> int:
    return side + (2 + extra_lines) * _line_height() + 3 * _MARGIN + 2


def paint_highlight(painter: QPainter, box: QRect, *, selected: bool, focused: bool) -> None:
    if selected or focused:
        highlight = QPalette.ColorRole.Highlight
        painter.setPen(QPen(theme.colour(highlight), 2 if focused else 1))
        painter.setBrush(theme.colour(highlight, 60 if selected else 0))
        painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)


def paint_pair(painter: QPainter, box: QRect) -> None:
    """Put one ground under two cards."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.text(16))
    painter.drawRoundedRect(box.adjusted(2, 2, -2, -2), 6, 6)


def paint_card(
    painter: QPainter, box: QRect, side: int, card: Card, thumbnail: QPixmap | None
) -> None:
    frame = _frame(box, side)
    if thumbnail is None:
        painter.fillRect(frame, theme.text(14))
    else:
        paint_fitted(painter, frame, thumbnail)

    line = QRect(box.left() + 3, frame.bottom() + 4, box.width() - 6, _line_height())
    painter.setFont(theme.font(_SMALL))
    texts = [*card.figures, _origin(card, painter.fontMetrics(), line.width())]
    for position, text in enumerate(texts):
        if position == 0 and card.flag:
            _paint_flag(painter, line, card)
        else:
            is_figure = position == 0 and bool(card.figures)
            painter.setFont(theme.font(_SMALL, bold=is_figure))
            painter.setPen(theme.text() if is_figure else theme.tone("quiet"))
            painter.drawText(line, _CENTRED, elide_words(text, painter.fontMetrics(), line.width()))
        line.translate(0, line.height())
    _paint_tags(painter, line.translated(0, 2), card.tags)


def paint_gap(painter: QPainter, box: QRect, side: int, letters: str) -> None:
    frame = _frame(box, side)
    painter.setPen(QPen(theme.text(70), 1, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(frame).adjusted(2, 2, -2, -2), 4, 4)
    painter.setPen(theme.tone("quiet"))
    painter.setFont(theme.font(side / 64))
    shown = " ".join(letters) if len(letters) <= 3 else f"{letters[0]} – {letters[-1]}"
    painter.drawText(frame, _CENTRED, shown)


def paint_heading(painter: QPainter, box: QRect, heading: Heading) -> None:
    line = box.adjusted(_MARGIN, 0, 0, -_MARGIN)
    for text, font, ink in (
        (heading.title, theme.font(1.05, bold=True), theme.text()),
        (heading.detail, theme.font(), theme.tone("quiet")),
    ):
        painter.setFont(font)
        painter.setPen(ink)
        fitted = elide_words(text, painter.fontMetrics(), line.width())
        painter.drawText(line, Qt.AlignmentFlag.AlignBottom, fitted)
        line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(fitted) + 2 * _MARGIN)


def _frame(box: QRect, side: int) -> QRect:
    return QRect(box.center().x() - side // 2 + 1, box.top() + _MARGIN, side, side)


def _origin(card: Card, metrics: QFontMetrics, width: int) -> str:
    """Say the book, or else the file, and the year. The year is never shortened."""
    year = f", {card.year}" if card.year else ""
    room = width - metrics.horizontalAdvance(year)
    if card.book:
        return elide_words(card.book, metrics, room) + year
    return metrics.elidedText(card.name, Qt.TextElideMode.ElideMiddle, room) + year


def _paint_flag(painter: QPainter, line: QRect, card: Card) -> None:
    painter.setFont(theme.font(_SMALL, bold=True))
    text = elide_words(card.flag, painter.fontMetrics(), line.width() - _PILL_PADDING)
    pill = QRectF(0, 0, _pill_width(painter, text), line.height())
    pill.moveCenter(QRectF(line).center())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.tone(card.flag_tone))
    _paint_pill(painter, pill, text, theme.colour(QPalette.ColorRole.Base))


def _paint_tags(painter: QPainter, line: QRect, tags: tuple[Tag, ...]) -> None:
    """The last tag gives up its confidence, and then its last words, for all to fit."""
    if not tags:
        return
    painter.setFont(theme.font(_SMALL))
    texts = [f"✓ {tag.text}" if tag.confirmed and tag is tags[-1] else tag.text for tag in tags]
    room = line.width() - sum(_pill_width(painter, text) + _PILL_GAP for text in texts[:-1])
    if tags[-1].confidence and _pill_width(painter, tags[-1].in_full) <= room:
        texts[-1] = tags[-1].in_full
    texts[-1] = elide_words(texts[-1], painter.fontMetrics(), room - _PILL_PADDING + 1)
    widths = [_pill_width(painter, text) for text in texts]
    left = line.center().x() - (sum(widths) + _PILL_GAP * (len(tags) - 1)) / 2
    for tag, text, width in zip(tags, texts, widths, strict=True):
        if tag.confirmed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tone("first", 60))
        else:
            painter.setPen(QPen(theme.text(90), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
        ink = theme.text() if tag.confirmed else theme.tone("quiet")
        _paint_pill(painter, QRectF(left, line.top(), width, line.height()), text, ink)
        left += width + _PILL_GAP


def _pill_width(painter: QPainter, text: str) -> int:
    return painter.fontMetrics().horizontalAdvance(text) + _PILL_PADDING


def _paint_pill(painter: QPainter, pill: QRectF, text: str, ink: QColor) -> None:
    """The painter's pen and brush give the pill's edge and fill."""
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
    painter.setPen(ink)
    painter.drawText(pill, _CENTRED, text)


def _line_height() -> int:
    return QFontMetrics(theme.font(_SMALL)).height() + 2
