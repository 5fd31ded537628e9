"""The left-hand side: live counts that filter, the histogram, and the table."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from docinspect.engine.captures.assessment.results import TITLES, Status
from docinspect.engine.captures.legibility.defects import DEFECTS
from docinspect.engine.i18n import N_, number, tr, tr_count
from docinspect.gui.captures.model.document import BatchDocument
from docinspect.gui.captures.model.view_state import DECISIONS, SCORES
from docinspect.gui.captures.panels.histogram import Histogram
from docinspect.gui.captures.panels.table import Table
from docinspect.gui.captures.panels.verdict_icons import MARKS
from docinspect.gui.widgets.parts import Action, Choice, Line, button, column, row, tool
from docinspect.gui.widgets.thumbnails import Thumbnails

_COUNTS = {
    Status.ACCEPT: N_("{n} accept"),
    Status.REVIEW: N_("{n} review"),
    Status.RETAKE: N_("{n} retake"),
    Status.NO_TEXT: N_("{n} no text"),
    Status.ERROR: N_("{n} unreadable"),
}
_ALWAYS = (Status.ACCEPT, Status.REVIEW, Status.RETAKE)


class Overview(QWidget):
    def __init__(self, document: BatchDocument) -> None:
        super().__init__()
        self._document = document
        self._thumbnails = Thumbnails(document.runner)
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
            choice.chosen.connect(lambda key, field=field: document.change_request(**{field: key}))
            choice.chosen.connect(lambda: self.table.setFocus())
        self.progress = Line(tone="quiet")
        self.resume = button(tr("Go on scoring"), document.score)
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

        self.histogram.moved.connect(document.try_thresholds)
        self.histogram.settled.connect(document.keep_thresholds)
        self.table.sorted.connect(
            lambda name, descending: document.change_request(sort=name, descending=descending)
        )
        document.opened.connect(self._start)
        document.request_changed.connect(self._show_request)
        document.view_changed.connect(self._show_board)

    def _start(self) -> None:
        if batch := self._document.file:
            self._thumbnails.read_from(lambda keys: [batch.file.thumbnail(key) for key in keys])
        self.table.show_board(None)
        self.table.is_untouched = True

    def _filter(self) -> None:
        self._document.change_request(
            standings=frozenset(
                standing for standing, action in self.counts.items() if action.isChecked()
            )
        )

    def _show_request(self) -> None:
        request = self._document.request
        self.table.sort_by(request.sort, request.descending)
        for standing, action in self.counts.items():
            action.setChecked(standing in request.standings)
        for field, choice in self.filters.items():
            choice.set_key(getattr(request, field))

    def _show_board(self) -> None:
        if (view_state := self._document.view) is None:
            return
        for standing, action in self.counts.items():
            action.setIconText(tr(_COUNTS[standing], n=number(view_state.counts[standing])))
            self._chips[standing].setVisible(
                standing in _ALWAYS or view_state.counts[standing] > 0 or action.isChecked()
            )
        self.histogram.show_scores(view_state.histogram, view_state.profile.policy)
        self.table.show_board(view_state)
        if self.table.is_untouched and view_state.keys and not view_state.unscored:
            undecided = (
                key for key in view_state.keys if not view_state.results[key].capture.decision
            )
            self.table.go_to(
                view_state.places[next(undecided, view_state.keys[0])]
            )  # the worst still to do
            self.table.is_untouched = False
        parts = [
            tr_count("{n} photo", "{n} photos", len(view_state.results)),
            tr("{n} decided", n=number(view_state.decided)),
        ]
        if len(view_state.keys) < len(view_state.results):
            parts.append(tr("{n} shown", n=number(len(view_state.keys))))
        if view_state.unscored:
            parts.append(tr("{n} waiting", n=number(view_state.unscored)))
        if view_state.settings.watched:
            parts.append(tr("watching {folder}", folder=view_state.settings.watched.name))
        self.progress.setText(" · ".join(parts))
        self.resume.setVisible(view_state.unscored > 1 and self._document.can_resume)
