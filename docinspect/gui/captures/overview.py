"""The left-hand side: live counts that filter, the histogram, and the table."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from docinspect.engine.captures.defects import DEFECTS
from docinspect.engine.captures.triage import TITLES, Standing
from docinspect.engine.language import number, phrase, tr, tr_count
from docinspect.gui.captures.board import DECISIONS, SCORES
from docinspect.gui.captures.desk import Desk
from docinspect.gui.captures.histogram import Histogram
from docinspect.gui.captures.marks import MARKS
from docinspect.gui.captures.table import Table
from docinspect.gui.widgets.parts import Action, Choice, Line, button, column, row, tool
from docinspect.gui.widgets.thumbnails import Thumbnails

_COUNTS = {
    Standing.ACCEPT: phrase("{n} accept"),
    Standing.REVIEW: phrase("{n} review"),
    Standing.RETAKE: phrase("{n} retake"),
    Standing.NO_TEXT: phrase("{n} no text"),
    Standing.ERROR: phrase("{n} unreadable"),
}
_ALWAYS = (Standing.ACCEPT, Standing.REVIEW, Standing.RETAKE)


class Overview(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._thumbnails = Thumbnails(desk.bridge)
        self.table = Table(self._thumbnails)
        self.histogram = Histogram()
        self.counts = {
            standing: Action(
                self,
                tr(TITLES[standing]),
                self._filter,
                icon=MARKS[standing][0],
                tone=MARKS[standing][1],
                tip=tr("Show only these: {verdict}", verdict=tr(TITLES[standing])),
            )
            for standing in _COUNTS
        }
        self._chips = {standing: tool(action) for standing, action in self.counts.items()}
        for action in self.counts.values():
            action.setCheckable(True)
        self.filters = {
            "defect": Choice(
                tr("Defect"),
                {"any": tr("Any defect")} | {code: tr(each.name) for code, each in DEFECTS.items()},
            ),
            "score": Choice(tr("Score"), {key: tr(title) for key, (title, _) in SCORES.items()}),
            "decision": Choice(
                tr("Decision"), {key: tr(title) for key, (title, _) in DECISIONS.items()}
            ),
        }
        for field, choice in self.filters.items():
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.chosen.connect(lambda key, field=field: desk.ask(**{field: key}))
            choice.chosen.connect(lambda: self.table.setFocus())
        self.progress = Line(tone="quiet")
        self.resume = button(tr("Go on scoring"), desk.score)
        footer = row(self.progress, self.resume, grow=self.progress)
        self.setLayout(
            column(
                row(*self._chips.values(), None, gap=0),
                self.histogram,
                row(*self.filters.values(), gap=4),
                self.table,
                footer,
                gap=4,
            )
        )
        self.setMinimumWidth(400)

        self.histogram.moved.connect(desk.try_thresholds)
        self.histogram.settled.connect(desk.keep_thresholds)
        self.table.sorted.connect(
            lambda name, descending: desk.ask(sort=name, descending=descending)
        )
        desk.opened.connect(self._start)
        desk.request_changed.connect(self._show_request)
        desk.view_changed.connect(self._show_board)

    def _start(self) -> None:
        if batch := self._desk.file:
            self._thumbnails.read_from(lambda keys: [batch.file.thumbnail(key) for key in keys])
        self.table.show_board(None)
        self.table.is_untouched = True

    def _filter(self) -> None:
        self._desk.ask(
            standings=frozenset(
                standing for standing, action in self.counts.items() if action.isChecked()
            )
        )

    def _show_request(self) -> None:
        request = self._desk.request
        self.table.sort_by(request.sort, request.descending)
        for standing, action in self.counts.items():
            action.setChecked(standing in request.standings)
        for field, choice in self.filters.items():
            choice.set_key(getattr(request, field))

    def _show_board(self) -> None:
        if (board := self._desk.view) is None:
            return
        for standing, action in self.counts.items():
            action.setIconText(tr(_COUNTS[standing], n=number(board.counts[standing])))
            self._chips[standing].setVisible(
                standing in _ALWAYS or board.counts[standing] > 0 or action.isChecked()
            )
        self.histogram.show_scores(board.histogram, board.profile.policy)
        self.table.show_board(board)
        if self.table.is_untouched and board.keys and not board.unscored:
            undecided = (key for key in board.keys if not board.results[key].capture.decision)
            self.table.go_to(board.places[next(undecided, board.keys[0])])  # the worst still to do
            self.table.is_untouched = False
        parts = [
            tr_count("{n} photo", "{n} photos", len(board.results)),
            tr("{n} decided", n=number(board.decided)),
        ]
        if len(board.keys) < len(board.results):
            parts.append(tr("{n} shown", n=number(len(board.keys))))
        if board.unscored:
            parts.append(tr("{n} waiting", n=number(board.unscored)))
        if board.settings.watched:
            parts.append(tr("watching {folder}", folder=board.settings.watched.name))
        self.progress.setText(" · ".join(parts))
        self.resume.setVisible(board.unscored > 1 and self._desk.can_resume)
