"""One lettrine in the grid: what is said of it, and how that is drawn."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPalette, QPen, QPixmap

from docinspect.engine.i18n import decimal, tr
from docinspect.engine.lettrines.collection.catalogue import RELATION_TITLES, Relation
from docinspect.engine.lettrines.styles.suggestions import style_title, suggestion_title
from docinspect.gui import theme
from docinspect.gui.lettrines.model.view_state import CollectionViewState

_MARGIN = 6
_SMALL = 0.88


@dataclass(frozen=True)
class Card:
    version: int
    """Changes when its thumbnail does."""
    name: str
    style: str
    confirmed: bool
    figures: tuple[str, ...]
    """A result's rank and score, and the terms of that score."""
    flag: str
    flag_tone: str

    @property
    def spoken(self) -> str:
        return "\n".join(filter(None, [self.name, self.style, *self.figures, self.flag]))


def extra_lines(view: CollectionViewState) -> int:
    if view.results is None:
        return int(view.request.order in ("block", "pairs"))
    return 2 if view.results.scores.terms else 1


def card(view: CollectionViewState, row: int, place: int) -> Card:
    catalogue, suggestions = view.catalogue, view.suggestions
    record, confirmed = catalogue.sources.records[row], bool(suggestions.confirmed[row])
    style = style_title(suggestions.shown[row])
    if not confirmed:
        style = suggestion_title(suggestions.shown[row], suggestions.confidences[row])
    flag, tone = (tr("File missing"), "doubt") if record["missing"] else ("", "")
    figures = []
    if view.results is not None:
        hit = view.results[place]
        figures.append(tr("#{rank}   {score:.3f}", rank=place + 1, score=hit.score))
        if hit.terms:
            figures.append(
                "RL {}  RS {}  D {}".format(*(decimal(term, ".2f") for term in hit.terms))
            )
        if row in view.asked.values():
            flag, tone = tr("Query"), "first"
        elif relation := view.relation(row):
            flag, tone = (
                tr(RELATION_TITLES[relation]),
                "good" if relation == Relation.SAME else "second",
            )
    elif view.request.order in ("block", "pairs"):
        figures.append(
            " · ".join(filter(None, (catalogue.column(name)[row] for name in ("year", "book"))))
        )
    name = " · ".join(
        filter(
            None,
            [catalogue.column("letter")[row], catalogue.sources.name(row).partition("#xywh")[0]],
        )
    )
    return Card(int(record["thumbnail"][0]), name, style, confirmed, tuple(figures), flag, tone)


def card_height(side: int, extra_lines: int) -> int:
    return side + (2 + extra_lines) * _line_height() + 3 * _MARGIN + 2


def paint_card(
    painter: QPainter,
    box: QRect,
    side: int,
    card: Card,
    thumbnail: QPixmap | None,
    selected: bool,
    focused: bool,
) -> None:
    if selected or focused:
        highlight = QPalette.ColorRole.Highlight
        painter.setPen(QPen(theme.colour(highlight), 2 if focused else 1))
        painter.setBrush(theme.colour(highlight, 60 * selected))
        painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
    frame = QRect(box.center().x() - side // 2 + 1, box.top() + _MARGIN, side, side)
    if thumbnail is None:
        painter.fillRect(frame, theme.text(14))
    else:
        target = QRect(
            frame.topLeft(),
            thumbnail.size().scaled(QSize(side, side), Qt.AspectRatioMode.KeepAspectRatio),
        )
        target.moveCenter(frame.center())
        painter.drawPixmap(target, thumbnail)

    line = QRect(box.left() + 3, frame.bottom() + 4, box.width() - 6, _line_height())
    if card.flag:
        corner = QRect(line.left(), frame.bottom() - line.height() - 2, line.width(), line.height())
        painter.setFont(theme.font(_SMALL, bold=True))
        _pill(
            painter,
            corner,
            card.flag,
            theme.colour(QPalette.ColorRole.Base),
            theme.tone(card.flag_tone),
            QPen(Qt.PenStyle.NoPen),
        )
    for number, text in enumerate([*card.figures, card.name]):
        is_score = number == 0 and bool(card.figures)
        painter.setFont(theme.font(_SMALL, bold=is_score))
        painter.setPen(theme.text() if is_score else theme.tone("quiet"))
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, _fitted(painter, text, line.width()))
        line.translate(0, line.height())
    painter.setFont(theme.font(_SMALL, italic=not card.confirmed))
    line.translate(0, 2)
    if card.confirmed:
        _pill(
            painter,
            line,
            f"✓ {card.style}",
            theme.text(),
            theme.tone("first", 60),
            QPen(Qt.PenStyle.NoPen),
        )
    else:
        _pill(
            painter,
            line,
            card.style,
            theme.tone("quiet"),
            theme.text(0),
            QPen(theme.text(90), 1, Qt.PenStyle.DashLine),
        )


def _pill(painter: QPainter, line: QRect, text: str, ink: QColor, fill: QColor, edge: QPen) -> None:
    text = _fitted(painter, text, line.width() - 14)
    pill = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 14, line.height())
    pill.moveCenter(QRectF(line).center())
    painter.setPen(edge)
    painter.setBrush(fill)
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
    painter.setPen(ink)
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


def _fitted(painter: QPainter, text: str, width: int) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width)


def _line_height() -> int:
    return QFontMetrics(theme.font(_SMALL)).height() + 2
