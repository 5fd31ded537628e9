"""Where figures, captions and headings go on a plate's A4 pages. Lengths are in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from docinspect.engine.i18n import tr
from docinspect.engine.io.pdf import font
from docinspect.engine.io.pdf.lines import showable, wrapped
from docinspect.engine.io.pdf.sheets import A4, MILLIMETRE, Rectangle, Text

MARGIN = 18 * MILLIMETRE
WIDTH = A4[0] - 2 * MARGIN
LARGEST_FIGURE = WIDTH, 170 * MILLIMETRE
"""The height leaves room on a page for a heading and the longest caption."""
COLUMN_WIDTH = 31 * MILLIMETRE
"""Five to a row. A caption is wrapped to this, or to its picture's width if that is more."""
CAPTION_SIZE = 6.5
MOST_CAPTION_LINES = 16
SCALE_MILLIMETRES = 50

_TITLE_SIZE, _HEADING_SIZE, _FOOTER_SIZE = 14, 9, 7.5
_MOST_HEADING_LINES = 3
_LEADING = 1.3  # times the type's size
_COLUMN_GAP, _ROW_GAP, _CAPTION_GAP = 4.5 * MILLIMETRE, 5 * MILLIMETRE, 1.5 * MILLIMETRE
_FOOTER = A4[1] - 13 * MILLIMETRE  # its baseline
_FOOT = _FOOTER - 8 * MILLIMETRE  # which figures stay above
_HAIRLINE = 0.4


@dataclass(frozen=True)
class Figure:
    row: int
    width: float
    height: float
    lines: Sequence[str]
    """Its caption, already wrapped."""
    is_true_size: bool

    @property
    def cell_width(self) -> float:
        return max([self.width, *(_width(line, CAPTION_SIZE) for line in self.lines)])


@dataclass(frozen=True)
class Section:
    """Figures that begin a new row, under a heading if it is not empty."""

    heading: str
    figures: Sequence[Figure]


@dataclass
class PlatePage:
    pictures: list[tuple[Figure, Rectangle]] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    rules: list[Rectangle] = field(default_factory=list)
    filled_to: float = MARGIN


def lay_out(title: str, sections: Sequence[Section]) -> list[PlatePage]:
    """Fill pages row by row. A page with a figure at true size gets a scale bar."""
    pages = [PlatePage()]
    if title:
        _add_lines(pages[0], _heading_lines(title, _TITLE_SIZE), _TITLE_SIZE, centred=True)
        pages[0].filled_to += 2 * _ROW_GAP
    for section in sections:
        heading = _heading_lines(section.heading, _HEADING_SIZE)
        for cells in _rows(section.figures):
            figures = [figure for figure, _ in cells]
            needed = _row_height(figures) + len(heading) * _LEADING * _HEADING_SIZE + _ROW_GAP
            if pages[-1].filled_to + needed > _FOOT and pages[-1].filled_to > MARGIN:
                pages.append(PlatePage())
                if section.heading and not heading:
                    continued = tr("{heading} (continued)", heading=section.heading)
                    heading = _heading_lines(continued, _HEADING_SIZE)
            if heading:
                _add_heading(pages[-1], heading)
                heading = []
            _add_row(pages[-1], cells, centred=not section.heading)
    for number, page in enumerate(pages, 1):
        if any(figure.is_true_size for figure, _ in page.pictures):
            _add_scale_bar(page)
        if len(pages) > 1:
            text = f"{number} / {len(pages)}"
            x = MARGIN + WIDTH - _width(text, _FOOTER_SIZE)
            page.texts.append(Text(text, x, _FOOTER, _FOOTER_SIZE))
    return pages


def _rows(figures: Sequence[Figure]) -> Iterator[list[tuple[Figure, float]]]:
    """Each row's figures, with their cells' widths. Those that fit a column share one width."""
    widths = [figure.cell_width for figure in figures]
    column = max((width for width in widths if width <= COLUMN_WIDTH + 1), default=0)
    row: list[tuple[Figure, float]] = []
    for figure, own_width in zip(figures, widths, strict=True):
        width = max(own_width, column)
        if row and sum(each + _COLUMN_GAP for _, each in row) + width > WIDTH:
            yield row
            row = []
        row.append((figure, width))
    if row:
        yield row


def _row_height(figures: Sequence[Figure]) -> float:
    caption = max(len(figure.lines) for figure in figures) * _LEADING * CAPTION_SIZE
    return max(figure.height for figure in figures) + _CAPTION_GAP + caption


def _add_row(page: PlatePage, cells: Sequence[tuple[Figure, float]], *, centred: bool) -> None:
    """The pictures stand on one line, as type does, and their captions hang below it."""
    figures = [figure for figure, _ in cells]
    spare = WIDTH + _COLUMN_GAP - sum(width + _COLUMN_GAP for _, width in cells)
    left = MARGIN + (spare / 2 if centred else 0)
    ground = page.filled_to + max(figure.height for figure in figures)
    for figure, width in cells:
        middle = left + width / 2
        corner = middle - figure.width / 2, ground - figure.height
        page.pictures.append((figure, Rectangle(*corner, figure.width, figure.height)))
        for number, line in enumerate(map(showable, figure.lines), 1):
            x = middle - _width(line, CAPTION_SIZE) / 2
            baseline = ground + _CAPTION_GAP + number * _LEADING * CAPTION_SIZE
            page.texts.append(Text(line, x, baseline, CAPTION_SIZE))
        left += width + _COLUMN_GAP
    page.filled_to += _row_height(figures) + _ROW_GAP


def _heading_lines(text: str, size: float) -> list[str]:
    lines = wrapped(showable(text), WIDTH - size, size)
    if len(lines) > _MOST_HEADING_LINES:
        lines[_MOST_HEADING_LINES - 1 :] = [lines[_MOST_HEADING_LINES - 1] + "…"]
    return lines


def _add_lines(page: PlatePage, lines: Sequence[str], size: float, *, centred: bool) -> None:
    for line in lines:
        page.filled_to += _LEADING * size
        x = MARGIN + ((WIDTH - _width(line, size)) / 2 if centred else 0)
        page.texts.append(Text(line, x, page.filled_to, size))


def _add_heading(page: PlatePage, lines: Sequence[str]) -> None:
    _add_lines(page, lines, _HEADING_SIZE, centred=False)
    page.rules.append(Rectangle(MARGIN, page.filled_to + _CAPTION_GAP, WIDTH, _HAIRLINE))
    page.filled_to += _ROW_GAP


def _add_scale_bar(page: PlatePage) -> None:
    """A ruler whose centimetres are black and white in turn."""
    centimetre, length, height = 10 * MILLIMETRE, SCALE_MILLIMETRES * MILLIMETRE, 1.5 * MILLIMETRE
    top = _FOOTER - height
    page.rules += [Rectangle(MARGIN, y, length, _HAIRLINE) for y in (top, _FOOTER - _HAIRLINE)]
    page.rules += [
        Rectangle(MARGIN + step * centimetre, top, centimetre, height)
        for step in range(0, SCALE_MILLIMETRES // 10, 2)
    ]
    page.texts.append(Text(scale_text(), MARGIN + length + _COLUMN_GAP / 2, _FOOTER, _FOOTER_SIZE))


def scale_text() -> str:
    return tr("{n} mm", n=SCALE_MILLIMETRES)


def _width(text: str, size: float) -> float:
    return font.text_width(text) * size
