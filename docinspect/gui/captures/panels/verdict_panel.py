"""The right-hand side: the verdict and its reasons, the clerk's decision, and the paper's bars."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QWidget

from docinspect.engine.captures.assessment.profile import Profile
from docinspect.engine.captures.assessment.results import TITLES, CaptureResult, Status
from docinspect.engine.captures.export.reports import decision_title
from docinspect.engine.captures.legibility.defects import DEFECTS, where
from docinspect.engine.i18n import N_, percent, tr
from docinspect.gui import theme
from docinspect.gui.captures.panels.measure_bars import Bars
from docinspect.gui.captures.panels.verdict_icons import MARKS
from docinspect.gui.widgets.parts import Label, Line, column, panel, row, scrolled, tool

_PLAIN = {
    Status.ACCEPT: N_("OCR should read this photo well enough."),
    Status.NO_TEXT: N_("No printed text was found: a blank page, or a picture."),
    Status.WAITING: N_("This photo has not been scored yet."),
}


class VerdictPanel(QWidget):
    def __init__(self, decisions: Sequence[QAction], reason: QLineEdit) -> None:
        super().__init__()
        self.name = Line(bold=True)
        self.verdict, self.accuracy = Label(scale=1.7, bold=True), Label(scale=1.2)
        self.accuracy.setToolTip(
            tr(
                "The share of the visible characters that OCR should read, predicted without"
                " running it."
            )
        )
        self.decision = Label(wrap=True)
        self.bars = Bars()
        self._mark = Label()
        self._standing: Status | None = None
        self.reasons = [
            (Label(bold=True, wrap=True), Label(tone="quiet", wrap=True)) for _ in DEFECTS
        ]
        reasons = scrolled(
            panel(column(*(label for pair in self.reasons for label in pair), None, gap=2))
        )
        reasons.setMinimumHeight(5 * self.fontMetrics().height())
        buttons = [tool(action, flat=False) for action in decisions]
        for each in buttons:
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            each.setMinimumHeight(32)
        rules = [
            QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
            for _ in range(2)
        ]
        headline = row(self._mark, column(self.verdict, self.accuracy, gap=0), None, gap=10)
        layout = column(
            self.name,
            headline,
            reasons,
            rules[0],
            self.decision,
            row(*buttons, gap=4),
            reason,
            rules[1],
            self.bars,
            gap=6,
        )
        layout.setStretchFactor(reasons, 2)
        layout.setStretchFactor(self.bars, 3)
        self.bars.everything.toggled.connect(
            lambda on: layout.setStretchFactor(self.bars, 9 if on else 3)
        )
        self.setLayout(layout)
        self.setMinimumWidth(300)

    def show_result(self, result: CaptureResult | None, profile: Profile, selected: int) -> None:
        self._standing = result.standing if result else None
        self.retheme()
        self.name.setText(result.capture.name if result else "")
        self.verdict.setText(tr(TITLES[result.standing]) if result else "")
        share = percent(result.accuracy) if result else ""
        self.accuracy.setText(tr("{share} readable", share=share) if share else "")
        reasons = _reasons(result) if result else []
        for number, pair in enumerate(self.reasons):
            for label, text in zip(
                pair, reasons[number] if number < len(reasons) else ("", ""), strict=True
            ):
                label.setText(text)
                label.setVisible(bool(text))
        self.decision.setText(
            tr("Your decision will apply to the {n} selected photos.", n=selected)
            if selected > 1
            else _decision(result)
        )
        self.bars.show_result(result, profile)

    def retheme(self) -> None:
        self._mark.setVisible(self._standing is not None)
        if self._standing:
            self._mark.setPixmap(theme.icon(*MARKS[self._standing]).pixmap(46))
            self.verdict.set_tone(MARKS[self._standing][1])


def _reasons(result: CaptureResult) -> list[tuple[str, str]]:
    """What is wrong, and what to do about it."""
    if result.standing == Status.ERROR:
        return [
            (
                result.capture.error[:1].upper() + result.capture.error[1:],
                tr("Mend or replace the file, then drop it here again."),
            )
        ]
    findings = result.findings
    reasons = [
        (f"{tr(DEFECTS[each.defect].name)} {where(each)}", tr(DEFECTS[each.defect].advice))
        for each in findings
    ]
    return reasons or [("", tr(_PLAIN[result.standing]) if result.standing in _PLAIN else "")]


def _decision(result: CaptureResult | None) -> str:
    if result is None or (decision := result.capture.decision) is None:
        return tr("Your decision: none yet")
    moment = QDateTime.fromSecsSinceEpoch(int(datetime.fromisoformat(decision.time).timestamp()))
    return tr(
        "Your decision: {decision}, {time}",
        decision=decision_title(result).lower(),
        time=QLocale().toString(moment, QLocale.FormatType.ShortFormat),
    )
